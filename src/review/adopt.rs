//! Turns typed numbers into placeholders. A wrong binding is worse than none, so every doubt leaves the number alone.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::variation;
use crate::course::Lesson;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::edits::Edits;
use crate::json::{self, Object};
use crate::model::Outcomes;
use crate::pipeline::Pipeline;
use crate::template::Template;
use crate::template::lint::matching::{Candidate, Numbers};
use crate::template::lint::typed::Typed;
use crate::turkish::reading::{Kind, Reading, Readings};
use crate::turkish::suffix::{self, APOSTROPHES, Chain, Clitic, Unreadable};

const VARIATIONS: u64 = 12;
/// The highest accepted risk that a value matches a typed number by chance.
const CHANCE: f64 = 0.2;

pub(crate) struct Adoption {
    pub source: Arc<Source>,
    pub text: String,
    pub bound: usize,
    pub left: Vec<Left>,
}

/// A number that stays as it was typed.
pub(crate) struct Left {
    pub place: Place,
    pub reason: String,
    pub candidates: Vec<String>,
}

/// A lesson's numbers by path, under its own parameters and then under others.
struct Histories(Vec<HashMap<String, f64>>);

pub(crate) fn adopt(pipeline: Pipeline, lesson: &Lesson) -> Result<Adoption, Vec<Diagnostic>> {
    let (source, plan) = (lesson.text()?, pipeline.plan(lesson)?);
    let outcomes = pipeline.runner.run([&plan], &Outcomes::default());
    let names = outcomes.names(&plan)?;
    let template = Template::compile(&source, pipeline.course, lesson)?;
    let numbers = Numbers::of(&names);
    let histories = LazyCell::new(|| {
        let knobs = variation::free_knobs(&plan, &[]);
        let vary = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            // Lists keep their length, so that each path keeps its meaning.
            let changes = variation::settings(&lesson.name, &knobs, |knob| variation::scaled(knob.value, &mut random));
            Pipeline { settings: &[pipeline.settings, &changes].concat(), ..pipeline }
                .names(lesson, &outcomes)
                .ok()
                .map(|names| by_path(&names))
        };
        let varied: Vec<_> =
            (0..if knobs.is_empty() { 0 } else { VARIATIONS }).into_par_iter().filter_map(vary).collect();
        Histories([by_path(&names)].into_iter().chain(varied).collect())
    });

    let (mut edits, mut bound, mut left) = (Edits::default(), 0, Vec::new());
    for typed in template.typed_numbers().digits.iter().filter(|typed| Arc::ptr_eq(&typed.place.source, &source)) {
        let mut candidates = numbers.candidates(typed);
        // Inside the lesson, a name that it sets no longer means the parameter.
        candidates.retain(|candidate| !template.binds(candidate.path.split(['.', '[']).next().unwrap_or_default()));
        let chosen = match candidates.as_slice() {
            [] => Err("no parameter or result prints like it".to_owned()),
            _ if typed.in_string => Err("it stands inside a tag".to_owned()),
            _ if !is_distinctive(typed) => Err("so small or round a number may match by chance".to_owned()),
            _ if numbers.chance_matches(typed) > CHANCE => {
                Err("among so many near values it may match by chance".to_owned())
            }
            [first, _, ..] if !histories.agree(first, &candidates) => {
                Err("different quantities print like it".to_owned())
            }
            [first, ..] => Ok(first),
        };
        match chosen.and_then(|candidate| Ok((candidate, suffix_of(typed, &pipeline.course.config.units)?))) {
            Ok((candidate, (range, suffix))) => {
                edits.replace(range, candidate.placeholder() + &suffix);
                bound += 1;
            }
            Err(reason) => left.push(Left {
                place: typed.place.clone(),
                reason,
                candidates: candidates.iter().map(Candidate::placeholder).collect(),
            }),
        }
    }
    let text = edits.apply(&source.text).0;

    // The promise, checked on the whole: what built before must read the same now.
    let words = |template: &Template| {
        template
            .fill(&names, pipeline.course, lesson)
            .document
            .map(|document| normalised(&document.plain(&document.skeleton)))
    };
    let adopted = Template::compile(&Source::new(&source.path, &text), pipeline.course, lesson)?;
    if words(&template).is_some_and(|before| words(&adopted) != Some(before)) {
        return Err(Diagnostic::error(format!(
            "the placeholders would change how `{}` reads, so none was written",
            source.path
        ))
        .into());
    }
    Ok(Adoption { source, text, bound, left })
}

fn normalised(text: &str) -> String {
    text.replace(APOSTROPHES, "’").replace('\u{a0}', " ")
}

fn by_path(names: &Object) -> HashMap<String, f64> {
    let mut numbers = HashMap::new();
    json::each_number(names, &mut |path, number| numbers.extend(number.as_f64().map(|value| (path.to_owned(), value))));
    numbers
}

impl Histories {
    /// One quantity under several names moves as one. Constants that are merely equal prove nothing.
    fn agree(&self, first: &Candidate, all: &[Candidate]) -> bool {
        let history = |candidate: &Candidate| {
            self.0.iter().map(|numbers| numbers.get(&candidate.path).copied()).collect::<Vec<_>>()
        };
        let expected = history(first);
        let close =
            |(a, b): (Option<f64>, &Option<f64>)| a.zip(*b).map_or(a == *b, |(a, b)| (a - b).abs() <= a.abs() * 1e-12);
        expected.iter().any(|value| *value != expected[0])
            && all
                .iter()
                .all(|other| other.filter == first.filter && history(other).into_iter().zip(&expected).all(close))
    }
}

/// Whether it has enough digits, or enough context, that a match means something.
fn is_distinctive(typed: &Typed) -> bool {
    let Some(number) = typed.number.as_ref().filter(|number| !number.is_zero()) else { return false };
    let size = number.to_f64().abs();
    let is_year = typed.ungrouped && typed.unit.is_none() && (1000.0..2200.0).contains(&size);
    let is_power_of_ten = size.log10().fract() == 0.0;
    let has_context = number.decimals() > 0 && (typed.percent.is_some() || typed.unit.is_some());
    let digits = number.significant_digits()
        + i16::from(has_context)
        + i16::from(number.decimals() > number.clone().trimmed().decimals());
    !is_year && !is_power_of_ten && (digits >= 3 || size > 1000.0)
}

/// The stretch to replace and the suffix to write after the placeholder, if they would print as typed.
fn suffix_of(typed: &Typed, readings: &Readings) -> Result<(Range<usize>, String), String> {
    let Place { source, span } = &typed.place;
    let (before, rest) = (&source.text[..span.start], &source.text[span.end..]);
    let glued = |c: char| c.is_alphanumeric() || matches!(c, '{' | '}');
    let joined = |mark: Option<char>, next: Option<char>| {
        mark.is_some_and(|c| "/:.".contains(c)) && next.is_some_and(|c| c.is_ascii_digit())
    };
    if rest.starts_with(glued)
        || before.ends_with(glued)
        || joined(rest.chars().next(), rest.chars().nth(1))
        || joined(before.chars().next_back(), before.chars().nth_back(1))
    {
        return Err("it is joined to the text beside it".to_owned());
    }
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
        let chain = Chain::parse(letters).map_err(|fault| match fault {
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
