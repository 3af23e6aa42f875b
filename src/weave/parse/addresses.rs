//! Finds the bare web and mail addresses that git hosts turn into links.

use std::ops::Range;

use crate::turkish::suffix::APOSTROPHES;

/// Each one's range and whole address. A Turkish suffix is no part of one.
pub(super) fn find(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let may_have_one = |text: &str| {
        let mut signs = memchr::memchr3_iter(b':', b'w', b'@', text.as_bytes());
        signs.any(|at| ["://", "www.", "@"].iter().any(|sign| text[at..].starts_with(sign)))
    };
    let ends_word = |c: char| c.is_whitespace() || "<>[]\"“”".contains(c) || APOSTROPHES.contains(&c);
    let words = if may_have_one(text) { text } else { "" }.split(ends_word);
    words.filter(move |word| may_have_one(word)).filter_map(move |word| {
        let (found, scheme) = web(word).or_else(|| mail(word))?;
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        Some((start + found.start..start + found.end, format!("{scheme}{}", &word[found])))
    })
}

fn web(word: &str) -> Option<(Range<usize>, &'static str)> {
    let starts =
        ["https://", "http://", "ftp://", "www."].into_iter().filter_map(|opener| Some((word.find(opener)?, opener)));
    let (start, opener) = starts.min().filter(|(start, _)| !word[..*start].ends_with(char::is_alphanumeric))?;
    let mut address = &word[start..];
    let mut surplus = address.matches(')').count().saturating_sub(address.matches('(').count());
    loop {
        address = address.trim_end_matches(['.', ',', ':', ';', '!', '?', '*', '_', '~']);
        match address.strip_suffix(')').filter(|_| surplus > 0) {
            Some(shorter) => (address, surplus) = (shorter, surplus - 1),
            None => break,
        }
    }
    let scheme = if opener == "www." { "http://" } else { "" };
    (address.len() > opener.len()).then_some((start..start + address.len(), scheme))
}

fn mail(word: &str) -> Option<(Range<usize>, &'static str)> {
    let (before, after) = word.split_once('@')?;
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || ".+-_".contains(c)).len();
    let domain = after.split(|c: char| !c.is_ascii_alphanumeric() && !".-_".contains(c)).next()?.trim_end_matches('.');
    let is_address = start < before.len() && domain.contains('.') && domain.ends_with(char::is_alphabetic);
    is_address.then_some((start..before.len() + 1 + domain.len(), "mailto:"))
}
