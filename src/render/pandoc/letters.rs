//! Gathers the letters that typst is to set and its fonts may lack.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::{Book, Format, Writer};
use crate::diagnostic::Place;

/// Each with where it first stands, unless that is outside the lessons.
pub(super) type RareLetters = BTreeMap<char, Option<Place>>;

/// Latin, Greek and Cyrillic; punctuation; scripts and currencies; arrows and operators; the letters of formulas.
const USUAL: [RangeInclusive<char>; 5] = [
    '\0'..='\u{4ff}',
    '\u{2000}'..='\u{203f}',
    '\u{2060}'..='\u{20bf}',
    '\u{2190}'..='\u{22ff}',
    '\u{1d400}'..='\u{1d7ff}',
];

fn rare(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !USUAL.iter().any(|range| range.contains(letter)))
}

impl Book<'_> {
    /// Those of the title page or a part's page of a PDF.
    pub(super) fn note_letters(&mut self, text: &str) {
        for letter in rare(text) {
            self.rare_letters.entry(letter).or_default();
        }
    }
}

impl Writer<'_, '_> {
    pub(super) fn note_letters(&mut self, text: &str, range: &Range<usize>) {
        if self.format == Format::Pdf {
            self.note_typeset(text, range);
        }
    }

    /// Typst draws an SVG for Word too.
    pub(super) fn note_letters_in_svg(&mut self, svg: &str, range: &Range<usize>) {
        if self.format != Format::Epub {
            let texts = svg.split("<text").skip(1).filter_map(|rest| rest.split("</text>").next());
            let words = texts.flat_map(|text| text.split('<')).filter_map(|element| element.split_once('>'));
            words.for_each(|(_, words)| self.note_typeset(words, range));
        }
    }

    fn note_typeset(&mut self, text: &str, range: &Range<usize>) {
        for letter in rare(text) {
            self.book.rare_letters.entry(letter).or_insert_with(|| Some(self.document.place(range)));
        }
    }
}
