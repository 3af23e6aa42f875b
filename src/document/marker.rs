//! In a document's source, a marker stands for each thing that was computed: its index between two Unicode
//! noncharacters. A marker parses as a word, so no value can change a lesson's structure.

use std::ops::Range;

/// Opens the marker of a value.
pub(crate) const VALUE: char = '\u{fdd0}';
/// Opens the marker of a plot or a listing.
pub(crate) const EMBED: char = '\u{fdd2}';
pub(crate) const CLOSE: char = '\u{fdd1}';
/// Of each of them in UTF-8. Hardly any other character of a lesson starts with it.
const FIRST_BYTE: u8 = 0xEF;

pub(crate) fn push(text: &mut String, opener: char, index: usize) {
    text.push(opener);
    text.push_str(itoa::Buffer::new().format(index));
    text.push(CLOSE);
}

pub(crate) fn of_value(index: usize) -> String {
    let mut marker = String::new();
    push(&mut marker, VALUE, index);
    marker
}

/// A typed digit, or a part of a value's marker.
pub(crate) fn is_numeric(character: char) -> bool {
    character.is_ascii_digit() || character == VALUE || character == CLOSE
}

/// The range and index of each marker that `opener` opens.
pub(crate) fn find(text: &str, opener: char) -> impl Iterator<Item = (Range<usize>, usize)> {
    memchr::memchr_iter(FIRST_BYTE, text.as_bytes()).filter_map(move |start| {
        let digits = text[start..].strip_prefix(opener)?;
        let length = digits.bytes().take_while(u8::is_ascii_digit).count();
        let index = digits[..length].parse().ok().filter(|_| digits[length..].starts_with(CLOSE))?;
        Some((start..start + opener.len_utf8() + length + CLOSE.len_utf8(), index))
    })
}

/// `text` with each value's marker replaced.
pub(crate) fn fill(text: &str, value: impl Fn(usize) -> String) -> String {
    let (mut filled, mut done) = (String::new(), 0);
    for (range, index) in find(text, VALUE) {
        filled.extend([&text[std::mem::replace(&mut done, range.end)..range.start], &value(index)]);
    }
    filled + &text[done..]
}

/// Where `text` holds a marker's opener, as itself or as an entity that a parser would decode.
pub(crate) fn forged(text: &str) -> Option<usize> {
    let decodes = |at: &usize| {
        let rest = &text[at + 2..];
        let (digits, radix) = rest.strip_prefix(['x', 'X']).map_or((rest, 10), |hex| (hex, 16));
        let length = digits.chars().take_while(|digit| digit.is_digit(radix)).count();
        u32::from_str_radix(&digits[..length], radix).is_ok_and(|code| [VALUE as u32, EMBED as u32].contains(&code))
    };
    let typed = memchr::memchr_iter(FIRST_BYTE, text.as_bytes()).find(|&at| text[at..].starts_with([VALUE, EMBED]));
    typed.or_else(|| memchr::memmem::find_iter(text.as_bytes(), "&#").find(decodes))
}
