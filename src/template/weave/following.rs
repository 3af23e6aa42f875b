//! What the author wrote after a value: closing markup, then perhaps a suffix, then perhaps a clitic.

use std::ops::Range;

use crate::document::marker;
use crate::turkish::casing;
use crate::turkish::suffix::{APOSTROPHES, Chain, Clitic, leading_word};

/// A closer is looked for this far, which keeps a long line from being searched once for each value.
const REACH: usize = 2000;

/// A suffix as written.
pub(super) struct Written<'a> {
    /// From its apostrophe, if it has one.
    pub range: Range<usize>,
    pub letters: &'a str,
    pub has_apostrophe: bool,
    pub is_ordinal: bool,
}

/// Passes closing emphasis, code, math, links, HTML tags and footnote marks; and, before an apostrophe, closing
/// brackets and quotes.
pub(super) fn skip_closers(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start_matches(['*', '_', '~', '$', '`']);
        at = text.len() - rest.len();
        let rest = &rest[..rest.floor_char_boundary(REACH)];
        let pairs = [("](", ')'), ("][", ']'), ("[^", ']'), ("</", '>')];
        let end_of = |(opener, closer): (&str, char)| {
            let inside = rest.strip_prefix(opener)?;
            inside
                .find([closer, '\n'])
                .filter(|&end| inside[end..].starts_with(closer))
                .map(|end| opener.len() + end + 1)
        };
        let after = |closers: &[char], next: &[char]| {
            Some(rest.trim_start_matches(closers))
                .filter(|more| more.starts_with(next) && more.len() < rest.len())
                .map(|more| rest.len() - more.len())
        };
        let length = pairs.into_iter().find_map(end_of).or_else(|| after(&[')', '"', '”'], &APOSTROPHES));
        // The closing brace of `x^{ … }$`.
        match length.or_else(|| after(&['}', ' '], &['$']).filter(|&length| rest[..length].contains('}'))) {
            Some(length) => at += length,
            None => return at,
        }
    }
}

pub(super) fn suffix_at(text: &str, at: usize) -> Option<Written<'_>> {
    let is_ordinal = text[at..].strip_prefix('.').is_some_and(|rest| rest.starts_with(APOSTROPHES));
    let start = at + usize::from(is_ordinal);
    let rest = &text[start..];
    // `{{ n }} 'den` is a slip, while `{{ n }} 'de' sözcüğü` is a quotation.
    let is_slip = |rest: &&str| {
        Chain::parse(leading_word(rest)).is_ok() && !rest[leading_word(rest).len()..].starts_with(APOSTROPHES)
    };
    let after_space = rest.strip_prefix(' ').and_then(|rest| rest.strip_prefix(APOSTROPHES)).filter(is_slip);
    let after_apostrophe = rest.strip_prefix('\\').unwrap_or(rest).strip_prefix(APOSTROPHES).or(after_space);
    let letters = leading_word(after_apostrophe.unwrap_or(rest));
    let end = text.len() - after_apostrophe.unwrap_or(rest).len() + letters.len();
    // In `{{ a }}_x` the mark is no closer, and the letters are no suffix.
    let is_attached = after_apostrophe.is_some() || text[..start].ends_with([marker::CLOSE, '*']);
    let written = Written { range: start..end, letters, has_apostrophe: after_apostrophe.is_some(), is_ordinal };
    (letters.starts_with(char::is_alphabetic) && is_attached).then_some(written)
}

pub(super) fn clitic_at(text: &str, at: usize) -> Option<(Range<usize>, Clitic)> {
    let rest = &text[skip_closers(text, at)..];
    let rest = rest.strip_prefix([' ', '\n', '\u{a0}']).or(rest.strip_prefix("&nbsp;"))?.trim_start_matches([' ', '>']);
    let rest = if rest.starts_with("* ") { rest } else { rest.trim_start_matches(['*', '_']) };
    let (word, start) = (leading_word(rest), text.len() - rest.len());
    let (after, is_shouted) = (&rest[word.len()..], !word.contains(char::is_lowercase));
    // Unless it asks, “müdür” is the manager.
    let is_clitic = !after.starts_with([marker::OPEN, '-']) && (word != "müdür" || after.starts_with('?'));
    let clitic = if is_shouted { Clitic::parse(&casing::lower(word)) } else { Clitic::parse(word) };
    Some((start..start + word.len(), clitic.filter(|_| is_clitic)?))
}
