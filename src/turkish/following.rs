//! Reads what follows a word or a number in running text: perhaps a suffix, and then perhaps a clitic.

use std::ops::Range;

use super::casing;
use super::suffix::{APOSTROPHES, Chain, Clitic, leading_word};

/// Brackets and quotes, which are not spoken.
pub(super) const CLOSERS: [char; 5] = [')', ']', '"', '”', '»'];

/// A suffix as written.
pub struct Written<'a> {
    /// From its apostrophe, if it has one.
    pub range: Range<usize>,
    /// Without the apostrophe.
    pub letters: &'a str,
    /// Whether one parts it from its word.
    pub has_apostrophe: bool,
    /// It follows the dot of an ordinal: `3.’sü`.
    pub is_ordinal: bool,
    /// A closing quote or bracket parts it from its word: `“6”dır`.
    pub is_enclosed: bool,
}

fn past_closers(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(CLOSERS).len()
}

/// The suffix on the word that ends at `end`.
pub fn suffix_at(text: &str, end: usize) -> Option<Written<'_>> {
    let at = past_closers(text, end);
    let is_ordinal = text[at..].strip_prefix('.').is_some_and(|rest| rest.starts_with(APOSTROPHES));
    let start = at + usize::from(is_ordinal);
    let rest = &text[start..];
    // `6 'den` is a slip, while `6 'de' sözcüğü` is a quotation.
    let is_slip = |rest: &&str| {
        Chain::parse(leading_word(rest)).is_ok() && !rest[leading_word(rest).len()..].starts_with(APOSTROPHES)
    };
    let after_space = rest.strip_prefix(' ').and_then(|rest| rest.strip_prefix(APOSTROPHES)).filter(is_slip);
    let after_apostrophe = rest.strip_prefix(APOSTROPHES).or(after_space);
    let letters = leading_word(after_apostrophe.unwrap_or(rest));
    let range = start..text.len() - after_apostrophe.unwrap_or(rest).len() + letters.len();
    let (has_apostrophe, is_enclosed) = (after_apostrophe.is_some(), at > end);
    letters.starts_with(char::is_alphabetic).then_some(Written {
        range,
        letters,
        has_apostrophe,
        is_ordinal,
        is_enclosed,
    })
}

/// The clitic after the word that ends at `end`.
pub fn clitic_at(text: &str, end: usize) -> Option<(Range<usize>, Clitic)> {
    let rest = &text[past_closers(text, end)..];
    let rest = rest.strip_prefix([' ', '\n', '\u{a0}']).or(rest.strip_prefix("&nbsp;"))?.trim_start_matches(' ');
    let (word, start) = (leading_word(rest), text.len() - rest.len());
    let (after, is_shouted) = (&rest[word.len()..], !word.contains(char::is_lowercase));
    // Unless it asks, “müdür” is the manager. U+FFFC stands for something that is no text.
    let is_clitic = !after.starts_with(['\u{fffc}', '-']) && (word != "müdür" || after.starts_with('?'));
    let clitic = if is_shouted { Clitic::parse(&casing::lower(word)) } else { Clitic::parse(word) };
    Some((start..start + word.len(), clitic.filter(|_| is_clitic)?))
}
