//! Splits a paragraph into sentences.

use std::ops::Range;

use super::casing;

const ABBREVIATIONS: [&str; 12] = ["bkz", "örn", "ör", "krş", "dr", "prof", "doç", "sn", "no", "s", "yak", "çev"];

/// The sentences of one paragraph, without the space between them.
pub fn split(paragraph: &str) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = paragraph.len() - paragraph.trim_start().len();
    // Bytes are quicker to search than letters.
    for (at, _) in paragraph.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'.' | b'!' | b'?' | b':' | 0xE2)) {
        let mark = &paragraph[at..paragraph.ceil_char_boundary(at + 1)];
        if !mark.is_ascii() && mark != "…" {
            continue;
        }
        let rest = paragraph[at + mark.len()..].trim_start_matches(['*', '_', ')', '"', '”', '’']);
        let next = rest.trim_start();
        if next.len() == rest.len() || next.is_empty() || at < start {
            continue;
        }
        let ends_line = rest[..rest.len() - next.len()].contains('\n');
        let word = paragraph[start..at].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_initial = word.chars().count() == 1 && word.contains(char::is_uppercase);
        let abbreviates = mark == "." && (is_initial || ABBREVIATIONS.contains(&casing::lower(word).as_str()));
        if !next.starts_with(char::is_lowercase) && (ends_line || (mark != ":" && !abbreviates)) {
            sentences.push(start..paragraph.len() - rest.len());
            start = paragraph.len() - next.len();
        }
    }
    let end = paragraph.trim_end().len();
    sentences.extend((start < end).then_some(start..end));
    sentences
}
