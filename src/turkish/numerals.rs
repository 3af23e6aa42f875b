//! Reads the numbers that running text spells out or types: `1.200`, `%40`, `bir buçuk`, `dörtte üçü`, `yarıdan`.

use std::borrow::Cow;
use std::ops::Range;

use super::number::Number;
use super::suffix::{APOSTROPHES, Chain, Unreadable};
use super::{casing, words};

/// A word, a number with its sign and suffix, or a punctuation mark.
pub struct Token<'a> {
    /// In lower case, without an apostrophe and what follows it.
    pub text: Cow<'a, str>,
    /// What follows its apostrophe.
    pub suffix: &'a str,
    /// Where it stands, suffix and all.
    pub range: Range<usize>,
}

/// A number in one or more tokens.
pub struct Numeral<'a> {
    /// A percentage is its fraction.
    pub value: f64,
    /// How many tokens it has.
    pub length: usize,
    /// The suffix of its last token.
    pub suffix: &'a str,
    /// A percentage or a fraction.
    pub is_share: bool,
    /// It is also an everyday word: `bir`, `onu`, `yüzden`.
    pub is_doubtful: bool,
}

const FRACTIONS: [(&str, f64); 9] = [
    ("yarı", 0.5),
    ("yarım", 0.5),
    ("çeyrek", 0.25),
    ("çeyreğ", 0.25),
    ("½", 0.5),
    ("¼", 0.25),
    ("¾", 0.75),
    ("⅓", 1.0 / 3.0),
    ("⅔", 2.0 / 3.0),
];

/// The tokens of a text, whose offsets count from `start`.
pub fn tokens(text: &str, start: usize) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (first, at) = (rest.chars().next()?, start + text.len() - rest.len());
        let unsigned = rest.strip_prefix('%').unwrap_or(rest);
        let unusual = rest.trim_start_matches(casing::is_small);
        let small = rest.len() - unusual.len();
        let length = if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            let digits = unsigned.split(|c: char| !c.is_alphanumeric() && c != '.' && c != ',').next()?;
            rest.len() - unsigned.len() + digits.trim_end_matches(['.', ',']).len()
        } else {
            (rest.len() - unusual.trim_start_matches(|c| casing::is_small(c) || c.is_alphanumeric()).len())
                .max(first.len_utf8())
        };
        let (word, after) = rest.split_at(length);
        let tail = after.strip_prefix(APOSTROPHES).unwrap_or_default();
        let suffix = &tail[..tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len())];
        rest = if suffix.is_empty() { after } else { &tail[suffix.len()..] };
        let lower = if word[small..].contains(char::is_uppercase) { casing::lower(word).into() } else { word.into() };
        Some(Token { text: lower, suffix, range: at..start + text.len() - rest.len() })
    })
}

fn is_suffix(letters: &str) -> bool {
    match Chain::parse(letters) {
        Ok(chain) => !chain.is_ordinal() && !chain.derives(),
        Err(fault) => letters.is_empty() || fault == Unreadable::Ambiguous,
    }
}

/// A number word's value and suffix.
fn number_word(word: &str) -> Option<(i128, &str)> {
    let softened = word.strip_prefix("dörd").map(|suffix| (4, suffix));
    softened.or_else(|| words::leading(word)).filter(|(_, suffix)| is_suffix(suffix))
}

/// The number that these tokens start with.
pub fn read<'a>(tokens: &'a [Token]) -> Option<Numeral<'a>> {
    let first = tokens.first()?;
    let fraction =
        |&(stem, value): &(&str, f64)| Some((value, first.text.strip_prefix(stem).filter(|rest| is_suffix(rest))?));
    if let Some((value, suffix)) = FRACTIONS.iter().find_map(fraction) {
        let suffix = if suffix.is_empty() { first.suffix } else { suffix };
        return Some(Numeral { value, length: 1, suffix, is_share: true, is_doubtful: false });
    }
    let whole = plain(tokens)?;
    let is_locative = ["da", "de", "ta", "te"].contains(&whole.suffix) && !whole.is_share;
    match plain(&tokens[whole.length..])
        .filter(|part| is_locative && (part.value < whole.value || whole.value == 100.0))
    {
        Some(part) if whole.value < 1000.0 || !first.text.starts_with(|c: char| c.is_ascii_digit()) => Some(Numeral {
            value: part.value / whole.value,
            length: whole.length + part.length,
            suffix: part.suffix,
            is_share: true,
            is_doubtful: false,
        }),
        _ => Some(whole),
    }
}

/// `1.200`, `2,5 milyon`, `on iki`, `bir buçuk`.
fn plain<'a>(tokens: &'a [Token]) -> Option<Numeral<'a>> {
    let first = tokens.first()?;
    let (digits, is_share) = first.text.strip_prefix('%').map_or((&*first.text, false), |digits| (digits, true));
    let mut numeral = if digits.starts_with(|c: char| c.is_ascii_digit()) {
        let value = Number::parse(digits)?.shifted(if is_share { -2 } else { 0 }).to_f64();
        Numeral { value, length: 1, suffix: first.suffix, is_share, is_doubtful: false }
    } else {
        spelled(tokens)?
    };
    while let Some(next) = tokens.get(numeral.length).filter(|_| numeral.suffix.is_empty()) {
        let half = next.text.strip_prefix("buçu").and_then(|rest| rest.strip_prefix(['k', 'ğ']));
        match (half, scale_word(&next.text)) {
            (Some(suffix), _) => (numeral.value, numeral.suffix) = (numeral.value + 0.5, suffix),
            (_, Some((scale, suffix))) => (numeral.value, numeral.suffix) = (numeral.value * scale, suffix),
            _ => break,
        }
        (numeral.length, numeral.is_doubtful) = (numeral.length + 1, false);
    }
    Some(numeral)
}

/// The size and the suffix of `bin`, `milyonu` and the like.
pub fn scale_word(word: &str) -> Option<(f64, &str)> {
    number_word(word).filter(|(value, _)| *value >= 1000).map(|(value, suffix)| (value as f64, suffix))
}

fn spelled<'a>(tokens: &'a [Token]) -> Option<Numeral<'a>> {
    let (mut values, mut best) = (Vec::new(), None);
    for (value, suffix) in tokens.iter().map_while(|token| number_word(&token.text)) {
        values.push(value);
        let Some(number) = words::combine(&values).or((values.len() == 1).then_some(value)) else { break };
        let is_everyday = value == 1
            || (matches!(value, 10 | 100 | 1000) && !suffix.is_empty())
            || (value == 6 && suffix.starts_with('n'));
        let (length, is_doubtful) = (values.len(), values.len() == 1 && is_everyday);
        best = Some(Numeral { value: number as f64, length, suffix, is_share: false, is_doubtful });
        if !suffix.is_empty() {
            break;
        }
    }
    best
}
