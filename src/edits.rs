//! Replacements in a text, collected first and applied at once, so that all offsets refer to the original.

use std::collections::BTreeMap;
use std::ops::Range;

/// By the start and end of what they replace.
#[derive(Debug, Default)]
pub(crate) struct Edits(BTreeMap<(usize, usize), String>);

/// Translates offsets between a text and its edited form.
#[derive(Debug, Default)]
pub(crate) struct Shifts(Vec<(Range<usize>, Range<usize>)>);

impl Edits {
    pub(crate) fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.0.insert((range.start, range.end), with.into());
    }

    /// Of two edits that overlap, the one that starts first wins.
    pub(crate) fn apply(&self, text: &str) -> (String, Shifts) {
        self.apply_within(text, 0..text.len())
    }

    /// A part of `text` as it will read once the edits so far are applied.
    pub(crate) fn preview(&self, text: &str, part: Range<usize>) -> String {
        self.apply_within(text, part).0
    }

    fn apply_within(&self, text: &str, part: Range<usize>) -> (String, Shifts) {
        let (mut out, mut shifts, mut done) = (String::with_capacity(part.len()), Vec::new(), part.start);
        for (&(start, end), with) in self.0.range((part.start, 0)..=(part.end, part.end)) {
            if start >= done && end <= part.end {
                out.push_str(&text[done..start]);
                shifts.push((start..end, out.len()..out.len() + with.len()));
                out.push_str(with);
                done = end;
            }
        }
        out.push_str(&text[done..part.end]);
        (out, Shifts(shifts))
    }
}

impl Shifts {
    pub(crate) fn to_edited(&self, offset: usize) -> usize {
        let before = self.0[..self.0.partition_point(|(old, _)| old.start < offset)].last();
        before.map_or(offset, |(old, new)| new.end + offset.saturating_sub(old.end))
    }

    pub(crate) fn to_original(&self, offset: usize) -> usize {
        let before = self.0[..self.0.partition_point(|(_, new)| new.start < offset)].last();
        before.map_or(offset, |(old, new)| old.end + offset.saturating_sub(new.end))
    }
}
