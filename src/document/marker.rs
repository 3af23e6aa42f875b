//! Markers in a skeleton: a slot's index between two Unicode noncharacters, which no source may hold.

use std::ops::Range;

pub(crate) const OPEN: char = '\u{fdd0}';
pub(crate) const CLOSE: char = '\u{fdd1}';

pub(crate) enum Piece<'a> {
    Text(&'a str),
    Slot(usize),
}

pub(crate) fn of(index: usize) -> String {
    format!("{OPEN}{index}{CLOSE}")
}

/// Each marker's range and slot.
pub(crate) fn find(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    text.match_indices(OPEN).filter_map(|(start, _)| {
        let digits = &text[start + OPEN.len_utf8()..];
        let length = digits.bytes().take_while(u8::is_ascii_digit).count();
        let index = digits[..length].parse().ok().filter(|_| digits[length..].starts_with(CLOSE))?;
        Some((start..start + OPEN.len_utf8() + length + CLOSE.len_utf8(), index))
    })
}

pub(crate) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut done = 0;
    let markers = find(text).map(|(range, index)| (range, Some(Piece::Slot(index))));
    markers.chain([(text.len()..text.len(), None)]).flat_map(move |(range, slot)| {
        let before = &text[std::mem::replace(&mut done, range.end)..range.start];
        (!before.is_empty()).then_some(Piece::Text(before)).into_iter().chain(slot)
    })
}

/// The slot, if `text` starts with its marker.
pub(crate) fn leading(text: &str) -> Option<usize> {
    text.starts_with(OPEN).then(|| find(text).next()).flatten().map(|(_, index)| index)
}

/// Where `text` holds a marker's character, as itself or as an entity that the Markdown parser would decode.
pub(crate) fn forged(text: &str) -> Option<usize> {
    let decodes = |(at, _): &(usize, &str)| {
        let rest = &text[at + 2..];
        let (digits, radix) = rest.strip_prefix(['x', 'X']).map_or((rest, 10), |hex| (hex, 16));
        let length = digits.bytes().take_while(u8::is_ascii_hexdigit).count();
        u32::from_str_radix(&digits[..length], radix).is_ok_and(|code| code == OPEN as u32)
    };
    text.find(OPEN).or_else(|| text.match_indices("&#").find(decodes).map(|(at, _)| at))
}
