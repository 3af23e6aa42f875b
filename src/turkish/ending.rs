//! Decides what a value ends in (a number, a unit, an abbreviation, a name or a noun) and reads it as that.

use super::compounds::{self, Lead};
use super::following::CLOSERS;
use super::lexicon::{ABBREVIATIONS, COMPOUND_HEADS, GIVEN_NAMES, NOUNS};
use super::reading::{Class, Kind, Reading, Unspoken, last_letters};
use super::spelling::Spelling;
use super::stem::Stem;
use super::suffix::Sound;
use super::units::is_unit;
use super::{capitals, casing, digits, names, units, words};

/// How far back a name or a course's reading may reach.
pub(super) const MOST_WORDS: usize = 8;

/// The last words of a value.
pub(super) struct End<'a> {
    earlier: Vec<&'a str>,
    last: &'a str,
    kind: Kind,
}

impl<'a> End<'a> {
    pub(super) fn of(text: &'a str, kind: Kind) -> Self {
        let mut earlier: Vec<&str> = text.split_whitespace().rev().take(MOST_WORDS).collect();
        earlier.reverse();
        Self { last: earlier.pop().unwrap_or_default(), earlier, kind }
    }

    fn unknown(&self) -> Unspoken {
        Unspoken::Unknown(self.last.to_owned())
    }

    fn said(&self, spoken: &str, class: Class) -> Result<Reading, Unspoken> {
        Ok(Reading { sound: Sound::of(spoken).ok_or_else(|| self.unknown())?, class })
    }

    /// By a course's reading: `megabayt`, `sahili-n` for a compound, or `aded-i` for a noun and its stem.
    pub(super) fn as_given(&self, given: &str) -> Result<Reading, Unspoken> {
        let written = last_letters(self.last);
        if let Some((changed, vowel @ ("ı" | "i" | "u" | "ü"))) = given.rsplit_once('-')
            && let Some(stem) = Stem::between(&casing::lower(written), &casing::lower(last_letters(changed)))
        {
            let reading = self.said(written, Class::Noun(Some(stem)))?;
            return Ok(Reading { sound: reading.sound.with_vowel_of(vowel), ..reading });
        }
        let head = given.strip_suffix("-n");
        let spoken = last_letters(head.unwrap_or(given).trim_end_matches(|c: char| !c.is_alphabetic()));
        let is_noun = spoken == written && !written.contains(char::is_uppercase) && may_be_noun(written);
        let class = if is_noun { Class::Noun(Stem::of(written).or(Some(Stem::Same))) } else { Class::Symbol };
        Ok(self.said(spoken, class)?.possessed_if(head.is_some()))
    }

    /// By the rules and the word lists.
    pub(super) fn read(&self) -> Result<Reading, Unspoken> {
        let (last, before) = (without_closers(self.last), self.earlier.last().copied());
        let is_number_word = words::value_of(&casing::lower(last)).is_some();
        match self.kind {
            Kind::Words if is_number_word => return self.said(last, Class::NumberWord),
            Kind::Words => return self.said(last, Class::Noun(Stem::of(&casing::lower(last)))),
            Kind::Text if words::value_of(last).is_some() => return self.said(last, Class::NumberWord),
            _ => {}
        }
        let (word, symbol) = (last_letters(last), units::last_symbol(last));
        let after_number = before.is_some_and(|word| word.ends_with(|c: char| c.is_ascii_digit()));
        // `m/s` and `5kg` are units, but `3g` may be a label.
        let is_measure = after_number || last.contains(units::JOINERS) || (symbol != last && symbol.len() > 1);
        if self.kind == Kind::Unit || (self.kind == Kind::Text && is_measure && is_unit(symbol)) {
            // `upper` reaches a unit only after number words: BEŞ GÜN.
            if !after_number && word.len() > 2 && word == casing::upper(word) && NOUNS.has(&casing::lower(word)) {
                return self.noun(word);
            }
            if let Some(spoken) = units::spoken(symbol) {
                return self.said(spoken, Class::Symbol);
            }
        }
        // An abbreviation that is listed with no reading follows the rules.
        let listed = |written| ABBREVIATIONS.get(written).filter(|spoken| *spoken != written);
        match digits::spoken(last, before).or_else(|| listed(last)).or_else(|| listed(word)) {
            Some(spoken) => self.said(spoken, Class::Symbol),
            None => self.word(word),
        }
    }

    fn word(&self, word: &str) -> Result<Reading, Unspoken> {
        let end = word.chars().next_back().ok_or_else(|| self.unknown())?;
        let (is_letter, is_capitalised) = (word.len() == end.len_utf8(), word.contains(char::is_uppercase));
        // An unlisted symbol stands for a word that its letters do not show: Gy, mSv.
        let is_symbol = is_letter || (is_capitalised && word.len() <= 3 && !NOUNS.has(&casing::lower(word)));
        if self.kind == Kind::Unit && is_symbol {
            return Err(self.unknown());
        }
        let is_in_capitals = self.kind == Kind::Text && end.is_uppercase();
        if is_letter || (is_in_capitals && capitals::is_spelled_out(word)) {
            return self.said(capitals::letter_name(end).ok_or_else(|| self.unknown())?, Class::Symbol);
        }
        match self.kind {
            Kind::Noun => Err(Unspoken::CommonNoun),
            _ if is_in_capitals => self.name(word, Class::Symbol),
            _ if is_capitalised || self.kind == Kind::Name => self.name(word, Class::Name),
            _ if may_be_noun(word) => self.noun(word),
            _ => self.said(names::foreign(word).ok_or_else(|| self.unknown())?.1, Class::Symbol),
        }
    }

    fn name(&self, word: &str, class: Class) -> Result<Reading, Unspoken> {
        let lead = self.lead(|word| word.starts_with(char::is_uppercase));
        let lower = casing::lower(word);
        let has_other_stem = NOUNS.get(&lower).is_some_and(|stem| stem != lower);
        if self.kind == Kind::Text && class == Class::Name && self.earlier.is_empty() && has_other_stem {
            return if names::is_known(word) { self.said(word, class) } else { Err(Unspoken::CommonNoun) };
        }
        let lead_kind = match lead {
            [] => Lead::Nothing,
            _ if lead.iter().all(|word| GIVEN_NAMES.has(&casing::lower(word))) => Lead::GivenNames,
            _ => Lead::Words,
        };
        let is_compound = compounds::is_compound(&lower, lead_kind);
        if is_compound == Some(true) {
            return Ok(self.said(word, class)?.possessed_if(true));
        }
        let spoken = names::spoken(word, lead).ok_or_else(|| Unspoken::Foreign(self.last.to_owned()))?;
        is_compound.ok_or(Unspoken::MaybeCompound)?;
        self.said(&spoken, class)
    }

    fn noun(&self, word: &str) -> Result<Reading, Unspoken> {
        let noun = casing::lower(word);
        // These take a `y` where all others take `n` or `s`: suyun, neyi.
        if ["su", "akarsu", "ne"].contains(&noun.as_str()) {
            return Err(Unspoken::CommonNoun);
        }
        let lead = self.lead(|word| words::value_of(&casing::lower(word)).is_none());
        let is_possessed = !lead.is_empty() || (COMPOUND_HEADS.has(&noun) && !NOUNS.has(&noun));
        let is_compound = compounds::is_compound(&noun, if is_possessed { Lead::Words } else { Lead::Nothing });
        let reading = self.said(word, Class::Noun(Stem::of(&noun)))?;
        Ok(reading.possessed_if(is_compound.ok_or(Unspoken::MaybeCompound)?))
    }

    /// The words before the last that belong with it, and not to an earlier item of a list.
    fn lead(&self, belongs: impl Fn(&str) -> bool) -> &[&str] {
        const CONJUNCTIONS: [&str; 6] = ["ve", "veya", "ile", "da", "yahut", "ila"];
        let is_apart = |word: &&str| {
            !belongs(word) || !word.ends_with(char::is_alphabetic) || CONJUNCTIONS.contains(&&*casing::lower(word))
        };
        &self.earlier[self.earlier.iter().rposition(is_apart).map_or(0, |at| at + 1)..]
    }
}

/// Whether a word in small letters is Turkish. Unlisted ones of two letters are more often symbols: `oz`, `in`.
fn may_be_noun(word: &str) -> bool {
    NOUNS.has(word)
        || words::value_of(word).is_some()
        || (word.chars().count() > 2 && names::foreign(word).is_none() && Spelling::of(word) != Spelling::Foreign)
}

/// The dot of `A.Ş.` is not spoken either.
fn without_closers(word: &str) -> &str {
    let word = word.trim_end_matches(CLOSERS);
    word.strip_suffix('.').filter(|rest| rest.ends_with(char::is_uppercase)).unwrap_or(word)
}
