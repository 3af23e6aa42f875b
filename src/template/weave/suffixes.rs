//! Inflects the suffixes and clitics that the author wrote after values.

use std::ops::Range;

use super::Weaver;
use super::following::{self, Written};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::structure::Zone;
use crate::document::{Slot, Value, marker};
use crate::turkish::casing;
use crate::turkish::reading::{Class, Kind, Reading, Unspoken};
use crate::turkish::suffix::{self, Chain, Sound, Unreadable};

const OWN_WORD: &str = "let a word of your own carry the suffix";

impl Weaver<'_> {
    pub(super) fn inflect(&mut self) {
        for (range, index) in marker::find(self.text) {
            if let Err(error) = self.inflect_after(range.clone(), index) {
                self.diagnostics.push(error.at(&self.document.origins.place(range)));
            }
        }
    }

    /// Whether a reader sees this point as running text.
    fn is_prose(&self, at: usize) -> bool {
        match self.structure.zone_at(at) {
            Zone::Html => self.html_text[..self.html_text.partition_point(|text| text.start <= at)]
                .last()
                .is_some_and(|text| at <= text.end),
            zone => zone == Zone::Prose,
        }
    }

    fn inflect_after(&mut self, marker: Range<usize>, index: usize) -> Result<()> {
        let after = following::skip_closers(self.text, marker.end);
        let (written, in_prose) = (following::suffix_at(self.text, after), self.is_prose(after));
        let Slot::Value(value) = &mut self.document.slots[index] else { return Ok(()) };
        // Code and math use apostrophes for their own ends, so there only a sure suffix is touched.
        let is_math = !in_prose && value.zone == Zone::Math;
        let reading = Reading::of(&value.text, value.kind, &self.course.config.units);
        let (mut end, mut sound) = (after, None);
        if let Some(written) = written.filter(|_| value.zone != Zone::Address && !is_math) {
            match inflected(value, reading.clone(), &written) {
                Ok(Some((suffix, after_suffix))) => {
                    // A word and its suffix are one, so emphasis closes after both.
                    let joins = written.range.start == marker.end || !suffix.starts_with('’');
                    self.edits.replace(written.range.clone(), if joins { "" } else { &suffix });
                    value.suffix = if joins { suffix } else { String::new() };
                    (end, sound) = (written.range.end, Some(after_suffix));
                }
                Err(error) if in_prose => return Err(error.at(&self.document.origins.place(written.range))),
                _ => return Ok(()),
            }
        }
        let is_ordinal = sound.is_none() && value.kind == Kind::Number && self.text[end..].starts_with(". ");
        let Some((range, clitic)) = following::clitic_at(self.text, end + usize::from(is_ordinal)).filter(|_| in_prose)
        else {
            return Ok(());
        };
        let sound = match (sound, reading) {
            (_, Ok(Reading { sound, .. })) if is_ordinal => suffix::as_ordinal(sound),
            (Some(sound), _) | (_, Ok(Reading { sound, .. })) => sound,
            (_, Err(unspoken)) => as_spelled(value).ok_or_else(|| unspoken_error(value, unspoken))?,
        };
        self.edits.replace(range.clone(), cased_like(&self.text[range], clitic.after(sound)));
        Ok(())
    }
}

fn as_spelled(value: &Value) -> Option<Sound> {
    value.text.split_whitespace().next_back().filter(|word| word.ends_with(char::is_alphabetic)).and_then(Sound::of)
}

fn cased_like(written: &str, printed: String) -> String {
    if written.contains(char::is_lowercase) { printed } else { casing::upper(&printed) }
}

/// The suffix to print and the sound that it ends in; none if the letters are not meant as a suffix.
fn inflected(
    value: &mut Value,
    reading: Result<Reading, Unspoken>,
    written: &Written,
) -> Result<Option<(String, Sound)>> {
    let (letters, expression) = (written.letters, value.expression.text());
    let is_word = reading.as_ref().is_ok_and(|reading| reading.class == Class::NumberWord);
    let chain = match Chain::parse(letters) {
        // `{{ n }}x`.
        Err(Unreadable::Unknown) if !written.has_apostrophe && value.kind != Kind::Words => return Ok(None),
        // The author's own words. A suffix that starts with a consonant changes no stem: düşüktür, azdır.
        chain if !written.has_apostrophe && !is_word && value.is_wording && value.kind != Kind::Number => {
            let spoken = chain.ok().zip(as_spelled(value)).map(|(chain, sound)| chain.after(sound));
            return Ok(spoken.filter(|(suffix, _)| {
                !suffix.starts_with(suffix::is_vowel) && !letters.starts_with(suffix::is_vowel)
            }));
        }
        Ok(chain) => chain,
        Err(Unreadable::Ambiguous) => {
            return Err(Diagnostic::error(format!("`'{letters}` can be read two ways"))
                .hint("write `'yi` for an object (6’yı seçtik), or `'si` for a part of something (6’sı boştur)"));
        }
        Err(Unreadable::Unknown) => {
            return Err(Diagnostic::error(format!("unknown suffix `'{letters}`")).hint(
                "write it as it follows 2: 'yi 'ye 'de 'den 'nin 'yle 'si 'nci 'şer 'lik 'li 'siz 'ler 'deki 'dir 'ydi",
            ));
        }
    };
    let mut reading = reading.map_err(|unspoken| unspoken_error(value, unspoken))?;
    let is_derived_name = reading.class == Class::Name && chain.derives();
    if !(written.has_apostrophe || is_word || is_derived_name) {
        return Err(Diagnostic::error(format!("the suffix `{letters}` needs an apostrophe"))
            .hint(format!("write `{{{{ {expression} }}}}'{letters}`")));
    }
    if written.is_ordinal {
        if is_word || chain.is_ordinal() {
            return Err(Diagnostic::error(
                "an ordinal is written with a dot or with `'nci`, and in words only with `'nci`",
            ));
        }
        reading.sound = suffix::as_ordinal(reading.sound);
    }
    let (suffix, sound) = reading.inflect(&value.text, &chain);
    value.chain = Some(chain);
    Ok(Some((cased_like(letters, suffix), sound)))
}

fn unspoken_error(value: &Value, unspoken: Unspoken) -> Diagnostic {
    let (text, expression) = (&value.text, value.expression.text());
    let entry = |word: &str, reading: &str| format!("`{} = \"{reading}\"`", toml_edit::Key::new(word));
    let (message, hint) = match unspoken {
        Unspoken::CommonNoun => (
            format!("“{text}” is a common noun, whose stem a suffix may change"),
            format!("{OWN_WORD}: `{{{{ {expression} }}}} türüne`"),
        ),
        Unspoken::Unknown(word) => (
            format!("ders does not know how “{word}” is read, so it cannot inflect it"),
            format!(
                "if it is a word, type it and its suffix after the number; if it is a symbol, add {} under `[units]` in lessons/course.toml",
                entry(&word, "how it is read")
            ),
        ),
        Unspoken::MaybeCompound => {
            let name = text.rsplit(", ").next().and_then(|last| last.rsplit(" ve ").next()).unwrap_or_default();
            let head = casing::lower(name.rsplit(' ').next().unwrap_or_default());
            let [compound, simple] = [format!("{head}-n"), head].map(|reading| entry(name, &reading));
            (
                format!("“{name}” may be a compound, which takes an n as in Van Gölü’ne"),
                format!(
                    "under `[units]` in lessons/course.toml, add {compound} if it is and {simple} if not; or {OWN_WORD}"
                ),
            )
        }
    };
    Diagnostic::error(message).hint(hint)
}
