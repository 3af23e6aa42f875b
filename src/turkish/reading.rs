//! How the end of a printed value is read aloud, which decides its suffixes.

use std::collections::BTreeMap;

use super::ending::{End, MOST_WORDS};
use super::stem::Stem;
use super::suffix::{Chain, Sound, is_vowel};
pub use super::units::is_unit;
use super::{casing, units};

/// A course's own readings of units and names: `MB` → `megabayt`.
pub type Readings = BTreeMap<String, String>;

/// At the start of a suffix, each of these takes back a letter of the word: *yaprak* and `-ğa`. The suffix is stored,
/// so it must say this itself, whatever the word lists hold later.
const TAKES_BACK: char = '-';

/// What sort of thing was printed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    /// Digits, perhaps as a percentage.
    Number,
    /// A number in words.
    Words,
    /// A number and its unit.
    Unit,
    /// Any other text, judged by its spelling.
    Text,
    /// Text that was a common noun before its case was changed.
    Noun,
    /// Text that was a proper name before its case was changed.
    Name,
}

/// Why a value takes no suffix.
#[derive(Clone, Debug, PartialEq)]
pub enum Unspoken {
    /// A common noun that may be meant as a name (*Kayda*, *Kayıt’a*), or that follows no rule.
    CommonNoun,
    /// This word has no known reading.
    Unknown(String),
    /// This name is not spelled as Turkish is.
    Foreign(String),
    /// Spelling does not show whether this name is a compound, like *Ege Sahili*.
    MaybeCompound,
}

/// The end of a value, ready for suffixes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What a suffix harmonises with.
    pub sound: Sound,
    /// What decides whether a suffix takes an apostrophe.
    pub class: Class,
}

/// The kinds of word that join their suffixes differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// *dördü*: never an apostrophe.
    NumberWord,
    /// *dakikaya*, *yaprağa*: never an apostrophe. With its stem, if that is known.
    Noun(Option<Stem>),
    /// *Ankara’ya*, but *Ankaralı*.
    Name,
    /// Digits, unit symbols and abbreviations: always an apostrophe.
    Symbol,
}

impl Reading {
    /// Reads the end of `text`.
    pub fn of(text: &str, kind: Kind, readings: &Readings) -> Result<Self, Unspoken> {
        let end = End::of(text, kind);
        // The longest ending that the course gives a reading for, so that it also holds at the end of a list.
        let breaks = text.rmatch_indices(|c: char| c.is_whitespace() || units::JOINERS.contains(&c));
        let endings = breaks.take(MOST_WORDS).map(|(at, mark)| &text[at + mark.len()..]).chain([text]);
        match endings.filter_map(|ending| readings.get(ending)).last() {
            Some(given) => end.as_given(given),
            None => end.read(),
        }
    }

    /// Whether this chain may change a stem that is not known, so that `inflect` would be guessing.
    pub fn lacks_stem_for(self, chain: &Chain) -> bool {
        self.class == Class::Noun(None) && chain.after(self.sound).0.starts_with(is_vowel)
    }

    /// What follows `text` for this chain, to be joined by `attach`, and the sound that it ends in.
    pub fn inflect(self, text: &str, chain: &Chain) -> (String, Sound) {
        let (mut suffix, end) = chain.after(self.sound);
        let joins = match self.class {
            Class::NumberWord | Class::Noun(_) => true,
            Class::Name => chain.derives(),
            Class::Symbol => false,
        };
        if !joins && !suffix.is_empty() {
            return (format!("’{suffix}"), end);
        }
        if let Class::Noun(Some(stem)) = self.class
            && suffix.starts_with(is_vowel)
        {
            suffix.insert_str(0, &stem_change(&casing::lower(last_letters(text)), stem));
        }
        (if text.contains(char::is_lowercase) { suffix } else { casing::upper(&suffix) }, end)
    }

    pub(super) fn possessed_if(self, is_compound: bool) -> Self {
        if is_compound { Self { sound: self.sound.possessed(), ..self } } else { self }
    }
}

/// `--d` for *kayıt*, whose stem is *kayd*.
fn stem_change(noun: &str, stem: Stem) -> String {
    let changed = stem.apply(noun);
    let kept = noun.chars().zip(changed.chars()).take_while(|(old, new)| old == new).count();
    noun.chars().skip(kept).map(|_| TAKES_BACK).chain(changed.chars().skip(kept)).collect()
}

/// A text with the suffix that `Reading::inflect` gave. One number word changes its stem: *dört*, *dördü*.
pub fn attach(text: &str, suffix: &str) -> String {
    let added = suffix.trim_start_matches(TAKES_BACK);
    let mut joined = String::with_capacity(text.len() + added.len()) + text;
    for _ in added.len()..suffix.len() {
        joined.pop();
    }
    if suffix.starts_with(|c| "eüEÜ".contains(c)) && casing::lower(text).ends_with("dört") {
        joined.pop();
        joined.push(if text.ends_with('t') { 'd' } else { 'D' });
    }
    joined + added
}

/// The letters that `text` ends in.
pub fn last_letters(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}
