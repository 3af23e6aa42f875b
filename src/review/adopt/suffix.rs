//! The suffix after a typed number, rewritten so that it can follow any value.

use std::ops::Range;

use crate::diagnostic::Place;
use crate::template::lint::typed::Typed;
use crate::turkish::reading::{Kind, Reading, Readings};
use crate::turkish::suffix::{self, APOSTROPHES, Chain, Clitic, Unreadable};

/// The stretch to replace and the suffix to write after the placeholder, if they would print as typed.
pub(super) fn suffix_of(typed: &Typed, readings: &Readings) -> Result<(Range<usize>, String), String> {
    let Place { source, span } = &typed.place;
    let (before, rest) = (&source.text[..span.start], &source.text[span.end..]);
    let kind = if typed.unit.is_some() { Kind::Unit } else { Kind::Number };
    let mut reading =
        Reading::of(typed.place.text(), kind, readings).map_err(|_| "its unit has no known reading".to_owned())?;
    let closed = rest.trim_start_matches(['*', '_', '~']);
    let ordinal = closed.strip_prefix('.').filter(|rest| rest.starts_with(APOSTROPHES));
    let (mut end, mut written, mut sound) = (span.end, String::new(), reading.sound);
    let mut after = closed;
    if let Some(tail) =
        ordinal.unwrap_or(closed).strip_prefix(APOSTROPHES).filter(|tail| tail.starts_with(char::is_alphabetic))
    {
        let letters = suffix::leading_word(tail);
        let chain = Chain::parse(letters).or_else(|fault| match fault {
            Unreadable::Ambiguous if typed.percent.is_some() && is_a_part(before, &tail[letters.len()..]) => {
                Chain::parse("si")
            }
            _ => Err(fault),
        });
        let chain = chain.map_err(|fault| match fault {
            Unreadable::Ambiguous => {
                format!("`’{letters}` may be an object (write `'yi`) or a part of something (write `'si`)")
            }
            Unreadable::Unknown => format!("`’{letters}` is no suffix that ders knows"),
        })?;
        reading.sound = if ordinal.is_some() { suffix::as_ordinal(reading.sound) } else { reading.sound };
        let printed;
        (printed, sound) = chain.after(reading.sound);
        if printed != letters {
            return Err(format!("ders would print `’{printed}`, not `’{letters}`"));
        }
        after = &tail[letters.len()..];
        end = source.text.len() - after.len();
        written = format!("{}'{}", &rest[..rest.len() - ordinal.unwrap_or(closed).len()], chain.canonical());
    }
    let next = after.strip_prefix([' ', '\n']).map_or("", suffix::leading_word);
    match Clitic::parse(next).map(|clitic| clitic.after(sound)) {
        Some(printed) if printed != next => Err(format!("ders would print `{printed}` after it, not `{next}`")),
        _ => Ok((span.start..end, written)),
    }
}

/// “işlemlerin %11’i,” is a part of something: a genitive comes before it, and no verb after it that could take an
/// object, as one does in “yükün %11’i aşması”.
fn is_a_part(before: &str, after: &str) -> bool {
    let owner = before.split_whitespace().next_back().unwrap_or_default();
    ["nın", "nin", "nun", "nün", "ların", "lerin"].iter().any(|genitive| owner.ends_with(genitive))
        && after.starts_with(['.', ',', ';', ')'])
}
