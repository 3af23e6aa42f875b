//! A sentence as words with senses, and the amounts among them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::units;
use super::vocabulary::{self, Meaning, Sense, Senses, ends_like, without_harmony};
use crate::document::{Document, Object, Sentence, Value};
use crate::turkish::numerals::{self, Token};
use crate::value::{Notation, Quantity, Raw, Style};

/// In bytes, for a guess at how many words a text has.
const SHORT_WORD: usize = 5;

pub(super) struct Words<'a> {
    pub sentence: &'a Sentence,
    pub words: Vec<Word<'a>>,
    /// Those of all its words.
    pub senses: Senses,
    first_standard: OnceLock<Option<usize>>,
}

pub(super) struct Word<'a> {
    /// In lower case. Empty for an amount, a formula and a value that is a name.
    pub text: Cow<'a, str>,
    /// In the sentence's text.
    pub range: Range<usize>,
    pub meaning: Meaning,
    pub amount: Option<Amount<'a>>,
    /// It is part of a phrase, which is true at every value.
    pub is_phrase: bool,
    pub in_parentheses: bool,
}

pub(super) struct Amount<'a> {
    /// As a reader takes it, with any `bin` or `milyon` after it.
    pub size: f64,
    /// The value that printed it; none if it is typed.
    pub value: Option<(usize, &'a Quantity)>,
    pub is_share: bool,
    /// It may be an everyday word.
    pub is_doubtful: bool,
    /// Without harmony.
    pub suffix: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    /// `-den`.
    From,
    /// `-e`.
    To,
    /// `-in`.
    Of,
    /// `-i`, as an object.
    Object,
    /// `-si`.
    Its,
    /// `-le`.
    With,
}

impl Case {
    /// Whether a suffix, or a whole noun, may end in it.
    pub(super) fn ends(self, letters: &str) -> bool {
        match self {
            Self::From => ends_like(letters, "DAn"),
            Self::To => ends_like(letters, "A"),
            Self::Of => ends_like(letters, "In"),
            Self::Object => ends_like(letters, "I"),
            Self::With => ends_like(letters, "lA"),
            Self::Its => {
                let letters = without_harmony(letters);
                letters.starts_with("sI") || letters == "I" || letters.starts_with("InD") || letters == "InI"
            }
        }
    }
}

impl Word<'_> {
    pub(super) fn is(&self, sense: Sense) -> bool {
        self.meaning.senses.has(sense)
    }

    /// A word of letters.
    pub(super) fn is_plain(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

impl<'a> Words<'a> {
    pub(super) fn of(sentence: &'a Sentence, document: &'a Document) -> Self {
        let words = Vec::with_capacity(sentence.text.len() / SHORT_WORD);
        let mut all = Self { sentence, words, senses: Senses::default(), first_standard: OnceLock::new() };
        let mut done = 0;
        for (range, object) in &sentence.objects {
            let value = match *object {
                Object::Value(index) => Some(index),
                Object::Formula(index) => match &document.formulas[index].terms[..] {
                    [.., last, rest] if rest.tex.trim().is_empty() && document.formulas[index].terms.len() == 3 => {
                        last.value
                    }
                    _ => None,
                },
            };
            let value = value.map(|index| (index, &document.values[index]));
            // The words that a branch chose are read like any others.
            if range.start < done || value.is_some_and(|(_, value)| value.printed.is_wording() && !value.is_phrase) {
                continue;
            }
            all.add_text(done..range.start);
            done = all.add_object(range.clone(), value);
        }
        all.add_text(done..sentence.text.len());
        let mut depth = 0;
        for word in &mut all.words {
            depth += i32::from(word.text == "(") - i32::from(word.text == ")");
            word.in_parentheses = depth > 0;
        }
        all
    }

    /// Returns where it ends, with its suffix.
    fn add_object(&mut self, mut range: Range<usize>, value: Option<(usize, &'a Value)>) -> usize {
        let after = &self.sentence.text[range.end..];
        range.end +=
            after.strip_prefix('’').map_or(0, |rest| after.len() - rest.trim_start_matches(char::is_alphabetic).len());
        let amount = value.filter(|(_, value)| !value.is_phrase).and_then(|(index, value)| {
            let quantity = value.printed.quantity()?;
            let is_share = matches!(quantity.format.style, Style::Percent { .. })
                || quantity.format.notation == Notation::Fraction;
            let suffix = value.chain.as_ref().map(|chain| without_harmony(&chain.canonical())).unwrap_or_default();
            Some(Amount {
                size: quantity.as_read(),
                value: Some((index, quantity)),
                is_share,
                is_doubtful: false,
                suffix,
            })
        });
        let is_phrase = value.is_some_and(|(_, value)| value.is_phrase);
        let (text, meaning, end) = ("".into(), Meaning::default(), range.end);
        self.words.push(Word { text, range, meaning, amount, is_phrase, in_parentheses: false });
        end
    }

    fn push(&mut self, text: Cow<'a, str>, range: Range<usize>, meaning: Meaning, amount: Option<Amount<'a>>) {
        self.senses = self.senses.with(meaning.senses);
        self.words.push(Word { text, range, meaning, amount, is_phrase: false, in_parentheses: false });
    }

    fn add_text(&mut self, range: Range<usize>) {
        let mut tokens: Vec<Token> = Vec::with_capacity(range.len() / SHORT_WORD);
        tokens.extend(numerals::tokens(&self.sentence.text[range.clone()], range.start));
        let mut rest = &tokens[..];
        // `{{ n }} milyona`.
        if let Some(Word { amount: Some(amount), range, .. }) = self.words.last_mut()
            && let Some((scale, suffix)) = rest.first().and_then(|next| numerals::scale_word(&next.text))
        {
            (amount.size, amount.suffix, range.end) = (amount.size * scale, without_harmony(suffix), rest[0].range.end);
            rest = &rest[1..];
        }
        while let Some(first) = rest.first() {
            // `küçük bir bölümü`.
            let article = usize::from(rest.len() > 2 && rest[1].text == "bir");
            let meaning = vocabulary::look_up(&first.text, rest.get(1 + article).map_or("", |next| &next.text));
            let numeral =
                numerals::read(rest).filter(|numeral| !(numeral.is_doubtful && meaning.senses.has(Sense::Below)));
            let length =
                numeral.as_ref().map_or(if meaning.takes_next { 2 + article } else { 1 }, |numeral| numeral.length);
            let range = first.range.start..rest[length - 1].range.end;
            match numeral {
                Some(numerals::Numeral { value: size, is_share, is_doubtful, suffix, .. }) => {
                    let amount = Amount { size, value: None, is_share, is_doubtful, suffix: without_harmony(suffix) };
                    self.push("".into(), range, Meaning::default(), Some(amount));
                }
                None if first.suffix.is_empty() => self.push(rest[length - 1].text.clone(), range, meaning, None),
                None => self.push(format!("{}{}", first.text, first.suffix).into(), range, meaning, None),
            }
            rest = &rest[length..];
        }
    }

    pub(super) fn text(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.text)
    }

    pub(super) fn has(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.text == text)
    }

    pub(super) fn is(&self, at: usize, sense: Sense) -> bool {
        self.words.get(at).is_some_and(|word| word.is(sense))
    }

    /// As the reader sees some of its words.
    pub(super) fn quote(&self, words: Range<usize>) -> &str {
        &self.sentence.text[self.words[words.start].range.start..self.words[words.end - 1].range.end]
    }

    /// Each with its position.
    pub(super) fn amounts(&self) -> impl DoubleEndedIterator<Item = (usize, &Amount<'a>)> {
        self.words.iter().enumerate().filter_map(|(at, word)| Some((at, word.amount.as_ref()?)))
    }

    /// If the amount at `at` is in this case, itself or by one of the `reach` nouns after it: the position after that.
    pub(super) fn after_case(&self, at: usize, case: Case, reach: usize) -> Option<usize> {
        let amount = self.words[at].amount.as_ref()?;
        if !amount.suffix.is_empty() {
            return case.ends(&amount.suffix).then_some(at + 1);
        }
        let nouns = self.words[at + 1..].iter().take(reach).take_while(|word| word.is_plain() || word.text == "/");
        let is_bare_unit =
            |word: &Word| word.is(Sense::Unit) && word.text == word.meaning.stem && units::name(&word.text) != "ay";
        // In `iki kentin toplamından` the number counts the owner, and the case is another noun's.
        let owns = |noun: &Word| case == Case::From && Case::Of.ends(&noun.text) && !is_bare_unit(noun);
        nouns
            .take_while(|noun| !owns(noun))
            .position(|noun| case.ends(&noun.text) && !is_bare_unit(noun))
            .map(|position| at + position + 2)
    }

    /// Whether a word before `at` ends as in `…den büyük`.
    pub(super) fn has_standard(&self, at: usize) -> bool {
        let is_standard =
            |word: &Word| Case::From.ends(word.amount.as_ref().map_or(&word.text, |amount| &amount.suffix));
        self.first_standard.get_or_init(|| self.words.iter().position(is_standard)).is_some_and(|first| first < at)
    }

    /// What the amount at `at` counts, where that is known.
    pub(super) fn unit(&self, at: usize) -> &str {
        let Some(amount) = &self.words[at].amount else { return "" };
        match amount.value.map(|(_, quantity)| &quantity.format.style) {
            _ if amount.is_share => "%",
            Some(Style::Bytes(_)) => "bayt",
            Some(Style::Unit(unit)) => units::name(unit),
            _ if amount.suffix.is_empty() && self.is(at + 1, Sense::Unit) => {
                units::name(self.words[at + 1].meaning.stem)
            }
            _ => "",
        }
    }

    /// The first position from `at` on that is neither an aside in parentheses nor one of these words.
    pub(super) fn skip(&self, mut at: usize, fillers: &[&str]) -> usize {
        let is_filler = |word: &Word| {
            word.in_parentheses || word.text == ")" || (word.is_plain() && fillers.contains(&&*word.text))
        };
        while self.words.get(at).is_some_and(is_filler) {
            at += 1;
        }
        at
    }

    /// Whether the word at `at` is denied, by its own ending or by a `değil` after it.
    pub(super) fn is_denied(&self, at: usize) -> bool {
        let next = self.skip(at + 1, &["de", "da"]);
        let is_helper = self.is(next, Sense::Report) || self.text(next).starts_with("kal");
        let helper_denies = is_helper && (self.words[next].meaning.is_negated || self.text(next).starts_with("kalma"));
        self.words[at].meaning.is_negated || self.is(next, Sense::Not) || helper_denies
    }

    /// Whether the clause ends with the word at `at`, or with a helping verb after it.
    pub(super) fn ends_clause(&self, at: usize) -> bool {
        let next = self.skip(at + 1, &[]);
        let is_helper =
            ["ol", "kal", "çık", "değil", "seyr", "yer"].iter().any(|stem| self.text(next).starts_with(stem));
        is_helper || matches!(self.text(next), "." | "," | ";" | ":" | "!" | "ve" | "ama") || next == self.words.len()
    }

    /// `en hızlı`, `en az kazandıran`, but not `en az üç`.
    pub(super) fn is_superlative(&self) -> bool {
        self.words.iter().enumerate().any(|(at, word)| {
            let is_bound = || self.words.get(at + 1).is_some_and(|next| next.amount.is_some());
            word.text == "en" || ((word.is(Sense::AtLeast) || word.is(Sense::AtMost)) && !is_bound())
        })
    }

    pub(super) fn is_question(&self) -> bool {
        self.sentence.text.ends_with('?')
    }
}

/// The numbers that a value prints: its own, or its list's.
pub(super) fn quantities(value: &Value) -> Vec<&Quantity> {
    match &value.printed.raw {
        Raw::List(items) => items.iter().filter_map(|item| item.quantity()).collect(),
        _ => value.printed.quantity().into_iter().collect(),
    }
}
