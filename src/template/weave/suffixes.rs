//! Inflects the suffixes and clitics that the author wrote after values.

use std::ops::Range;

use super::Weaver;
use crate::diagnostic::{Diagnostic, Result};
use crate::document::structure::Zone;
use crate::document::{Slot, Value, marker};
use crate::turkish::casing;
use crate::turkish::reading::{Kind, Reading, Unspoken};
use crate::turkish::suffix::{self, APOSTROPHES, Chain, Clitic, Sound, Unreadable};

/// A suffix as written after a value.
struct Written<'a> {
    /// From its apostrophe, if it has one.
    range: Range<usize>,
    letters: &'a str,
    has_apostrophe: bool,
    is_ordinal: bool,
}

impl<'a> Weaver<'a> {
    pub(super) fn inflect(&mut self) {
        for (range, index) in marker::find(self.text) {
            if let Err(error) = self.inflect_after(range.clone(), index) {
                self.diagnostics.push(error.at(&self.document.origins.place(range)));
            }
        }
    }

    fn inflect_after(&mut self, marker: Range<usize>, index: usize) -> Result<()> {
        let after = skip_closers(self.text, marker.end);
        let written = written_at(self.text, after);
        let in_prose = self.structure.zone_at(after) == Zone::Prose;
        let Slot::Value(value) = &mut self.document.slots[index] else { return Ok(()) };
        // Code and math use apostrophes for their own ends, so there only a sure suffix is touched.
        let is_math = !in_prose && value.zone == Zone::Math;
        let reading = Reading::of(&value.text, value.kind, &self.course.config.units);
        let (mut end, mut sound) = (after, None);
        if let Some(written) = written.filter(|_| value.zone != Zone::Address && !is_math) {
            match inflected(value, reading.clone(), &written) {
                Ok(Some((suffix, after_suffix))) => {
                    // A number word and its suffix are one word, so emphasis closes after both.
                    let joins = written.range.start == marker.end || !suffix.starts_with('’');
                    let start = written.range.start - usize::from(written.is_ordinal && !suffix.starts_with('’'));
                    self.edits.replace(start..written.range.end, if joins { "" } else { &suffix });
                    value.suffix = if joins { suffix } else { String::new() };
                    (end, sound) = (written.range.end, Some(after_suffix));
                }
                Err(error) if in_prose => return Err(error.at(&self.document.origins.place(written.range))),
                _ => return Ok(()),
            }
        }
        let Some((range, clitic)) = clitic_at(self.text, skip_closers(self.text, end)).filter(|_| in_prose) else {
            return Ok(());
        };
        let as_spelled = || {
            value
                .text
                .split_whitespace()
                .next_back()
                .filter(|word| word.ends_with(char::is_alphabetic))
                .and_then(Sound::of)
        };
        let sound = match (sound, reading) {
            (Some(sound), _) | (_, Ok(Reading { sound, .. })) => sound,
            (_, Err(unspoken)) => as_spelled().ok_or_else(|| unspoken_error(value, unspoken))?,
        };
        self.edits.replace(range, clitic.after(sound));
        Ok(())
    }
}

/// The suffix to print and the sound that it ends in; none if the letters are not meant as a suffix.
fn inflected(
    value: &mut Value,
    reading: Result<Reading, Unspoken>,
    written: &Written,
) -> Result<Option<(String, Sound)>> {
    let (letters, expression) = (written.letters, value.expression.text());
    let is_word = reading.as_ref().is_ok_and(|reading| reading.is_word);
    let chain = match Chain::parse(letters) {
        // `{{ n }}x`, or a stem that the author chose and completes.
        Err(Unreadable::Unknown) if !written.has_apostrophe && value.kind != Kind::Words => return Ok(None),
        _ if !written.has_apostrophe && !is_word && value.is_wording && value.kind == Kind::Text => return Ok(None),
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
    if !written.has_apostrophe && !is_word {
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
    Ok(Some((if letters.contains(char::is_lowercase) { suffix } else { casing::upper(&suffix) }, sound)))
}

fn unspoken_error(value: &Value, unspoken: Unspoken) -> Diagnostic {
    let expression = value.expression.text();
    match unspoken {
        Unspoken::CommonNoun => Diagnostic::error(format!("“{}” is a common noun, whose stem a suffix may change", value.text))
            .hint(format!("let a word of your own carry the suffix: `{{{{ {expression} }}}} türüne`")),
        Unspoken::Unknown(word) => Diagnostic::error(format!("ders does not know how “{word}” is read, so it cannot inflect it")).hint(format!(
            "give its reading under `[units]` in lessons/course.toml, as in `{} = \"megabayt\"`, or let a word of your own carry the suffix",
            toml_edit::Key::new(word)
        )),
    }
}

/// Passes closing emphasis, code, math, a link's end and closing HTML tags.
fn skip_closers(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start_matches(['*', '_', '~', '$', '`']);
        at = text.len() - rest.len();
        let closer = [("](", ')'), ("</", '>')].into_iter().find(|(opener, _)| rest.starts_with(opener));
        match closer.and_then(|(_, closer)| rest.find([closer, '\n']).filter(|&end| rest[end..].starts_with(closer))) {
            Some(end) => at += end + 1,
            // The closing brace of `x^{…}$`.
            None if rest.starts_with('}') && rest.trim_start_matches('}').starts_with('$') => at += 1,
            None => return at,
        }
    }
}

fn written_at(text: &str, at: usize) -> Option<Written<'_>> {
    let is_ordinal = text[at..].strip_prefix('.').is_some_and(|rest| rest.starts_with(APOSTROPHES));
    let start = at + usize::from(is_ordinal);
    let letters_start = text.len() - text[start..].strip_prefix(APOSTROPHES).unwrap_or(&text[start..]).len();
    let letters = suffix::leading_word(&text[letters_start..]);
    // In `{{ a }}_x` and `{{ a }}*e` the mark is no closer, and the letters are no suffix.
    let is_attached = letters_start > start || text[..start].ends_with([marker::CLOSE, '*']);
    (letters.starts_with(char::is_alphabetic) && is_attached).then(|| Written {
        range: start..letters_start + letters.len(),
        letters,
        has_apostrophe: letters_start > start,
        is_ordinal,
    })
}

fn clitic_at(text: &str, at: usize) -> Option<(Range<usize>, Clitic)> {
    let start = text.len() - text[at..].strip_prefix([' ', '\n', '\u{a0}'])?.trim_start_matches(' ').len();
    let word = suffix::leading_word(&text[start..]);
    let is_whole = !text[start + word.len()..].starts_with([marker::OPEN, '-']);
    Some((start..start + word.len(), Clitic::parse(word).filter(|_| is_whole)?))
}
