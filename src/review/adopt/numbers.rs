//! Turns typed numbers into placeholders. A wrong binding is worse than none, so every doubt leaves the number alone.

use std::cell::LazyCell;
use std::sync::Arc;

use super::histories::Histories;
use super::suffix::suffix_of;
use crate::check::typed::find::{self, Sentence, Typed};
use crate::check::typed::judge::{CHANCE, Judge, Verdict};
use crate::check::typed::kinds::Kind;
use crate::check::typed::matching::Candidate;
use crate::check::typed::numerals::{Numeral, TEX_COMMA};
use crate::course::Lesson;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::edits;
use crate::language::Template;
use crate::pipeline::Pipeline;
use crate::turkish::casing;
use crate::turkish::suffix::APOSTROPHES;

pub(crate) struct Adoption {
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

/// `source` is the lesson's text, with the same cells.
pub(crate) fn adopt(pipeline: Pipeline, lesson: &Lesson, source: &Arc<Source>) -> Result<Adoption, Vec<Diagnostic>> {
    let plan = pipeline.plan(lesson)?;
    let outcomes = pipeline.run(lesson)?;
    let computed = outcomes.computed(&plan)?;
    let template = pipeline.compile(lesson, source)?;
    let judge = Judge::new(&template.index, &computed.names, &[]);
    let histories = LazyCell::new(|| Histories::of(pipeline, &plan, &outcomes, &computed.names));

    let (mut edits, mut bound, mut left) = (Vec::new(), 0, Vec::new());
    let sentences = find::sentences(&template.index);
    let possible = sentences.iter().flat_map(|sentence| possible_results(sentence, &judge));
    for (sentence, typed, verdict) in possible.filter(|(_, typed, _)| Arc::ptr_eq(&typed.place.source, source)) {
        let mut candidates = judge.numbers().candidates(&typed.numeral);
        // Inside the lesson, a name that it sets no longer means the parameter.
        candidates.retain(|candidate| {
            !template.index.bound.contains(candidate.path.split(['.', '[']).next().unwrap_or_default())
        });
        if candidates.len() > 1 && follows_superlative(typed) {
            candidates = histories.without_items_that_are_extremes(&candidates);
        }
        let chosen = match candidates.as_slice() {
            _ if matches!(verdict, Verdict::Caption) => Err("a caption's number is written with `ref`".to_owned()),
            [] => Err("no parameter or result prints like it".to_owned()),
            _ if sentence.in_string => Err("it stands inside a tag".to_owned()),
            _ if template.index.is_in_component(&typed.place) => {
                Err("a component sees only its own arguments".to_owned())
            }
            _ if is_part_of_more(typed) => Err("the text beside it may change its meaning".to_owned()),
            _ if !is_distinctive(&typed.numeral) => Err("so small or round a number may match by chance".to_owned()),
            _ if judge.numbers().chance_matches(&typed.numeral) > CHANCE => {
                Err("among so many near values it may match by chance".to_owned())
            }
            [first, _, ..] if !histories.agree(first, &candidates) => {
                Err("different quantities print like it".to_owned())
            }
            _ if !matches!(verdict, Verdict::Printed(_)) && typed.kind != Kind::Recomputed => {
                Err("nothing in its sentence ties it to the value that prints like it".to_owned())
            }
            [first, ..] => placeholder_as_typed(first, typed),
        };
        match chosen.and_then(|placeholder| Ok((placeholder, suffix_of(typed, &pipeline.course.config.units)?))) {
            Ok((placeholder, (range, suffix))) => {
                edits.push((range, placeholder + &suffix));
                bound += 1;
            }
            Err(reason) => {
                let likely = if let Verdict::Printed(likely) = &verdict { likely.as_slice() } else { &[] };
                let offered = likely.iter().filter(|likely| candidates.iter().any(|kept| kept.path == likely.path));
                let candidates = offered.map(Candidate::placeholder).collect();
                left.push(Left { place: typed.place.clone(), reason, candidates });
            }
        }
    }
    left.sort_by_key(|left| left.place.span.start);
    let text = edits::apply(&source.text, edits);

    // The promise, checked on the whole: what built before must read the same now.
    let words = |template: &Template| {
        let sentences = pipeline.fill(lesson, template, &computed, &outcomes).document?.sentences;
        Some(sentences.iter().map(|sentence| normalised(&sentence.text)).collect::<Vec<_>>().join(" "))
    };
    let adopted = pipeline.compile(lesson, &Source::new(&source.path, &text))?;
    if words(&template).is_some_and(|before| words(&adopted) != Some(before)) {
        return Err(Diagnostic::error(format!(
            "the placeholders would change how `{}` reads, so none was written",
            source.path
        ))
        .into());
    }
    Ok(Adoption { text, bound, left })
}

fn normalised(text: &str) -> String {
    text.replace(APOSTROPHES, "’").replace('\u{a0}', " ")
}

/// A finished text has no placeholders to show which sentences tell of a run, so this is more than the check stops at.
fn possible_results<'a>(sentence: &'a Sentence, judge: &Judge) -> Vec<(&'a Sentence, &'a Typed, Verdict)> {
    let verdicts: Vec<_> = judge.verdicts(sentence).collect();
    let tells_of_run = verdicts.iter().any(|(_, verdict)| verdict.is_error());
    let could_be_result = |Typed { numeral, kind, in_math, .. }: &Typed| {
        let is_striking =
            || numeral.percent.is_some() || numeral.rarity() >= 3 || !judge.numbers().candidates(numeral).is_empty();
        *in_math || (*kind == Kind::Quantity && (tells_of_run || (!sentence.has_givens && is_striking())))
    };
    let possible = verdicts.into_iter().filter(|(typed, verdict)| verdict.is_error() || could_be_result(typed));
    possible.map(|(typed, verdict)| (sentence, typed, verdict)).collect()
}

fn placeholder_as_typed(candidate: &Candidate, typed: &Typed) -> Result<String, String> {
    let written = normalised(typed.place.text()).replace(TEX_COMMA, ",").replace("\\%", "%");
    if written == candidate.printed {
        Ok(candidate.placeholder())
    } else if written == casing::capitalize(&candidate.printed) {
        Ok(format!("{{{{ {} | capitalize }}}}", candidate.expression()))
    } else {
        Err(format!("ders would print `{}`", candidate.printed))
    }
}

/// Whether it has enough digits, or enough context, that a match means something.
fn is_distinctive(numeral: &Numeral) -> bool {
    let number = &numeral.number;
    let has_context = number.decimals() > 0 && (numeral.percent.is_some() || numeral.unit.is_some());
    let digits = number.significant_digits()
        + i16::from(has_context)
        + i16::from(number.decimals() > number.clone().trimmed().decimals());
    !numeral.is_like_a_year() && !numeral.is_power_of_ten() && (digits >= 3 || numeral.size() > 1000.0)
}

/// As in “en yüklü düğüm 553,0 KiB tutar”, where the number is the greatest load and not the first node's.
fn follows_superlative(typed: &Typed) -> bool {
    let before = &typed.place.source.text[..typed.place.span.start];
    let clause = before.rsplit('\n').next().and_then(|line| line.rsplit(". ").next()).unwrap_or_default();
    clause.split(' ').rev().take(12).any(|word| casing::lower(word) == "en")
}

/// `12,5%`, `yüzde **12,5**`, `16 384`, `−237`, `237 bin`, `125-375 KiB`, `14:30`, `237ms`.
fn is_part_of_more(typed: &Typed) -> bool {
    const GAP: [char; 4] = [' ', '\u{a0}', '*', '_'];
    let Place { source, span } = &typed.place;
    let (before, after) = (&source.text[..span.start], &source.text[span.end..]);
    let (lead, tail) = (before.trim_end_matches(GAP), after.trim_start_matches(GAP));
    let (is_digit, joiners) = (|c: char| c.is_ascii_digit(), ['-', '–', '/', ':', '.']);
    let is_glued = |c: char| c.is_alphanumeric() || matches!(c, '{' | '}');
    // In `a -237` the sign is an operator, and the letters of `237 ms` are symbols.
    let is_misread = typed.in_math && (typed.numeral.unit.is_some() || typed.place.text().starts_with('-'));
    is_misread
        || before.ends_with(is_glued)
        || after.starts_with(is_glued)
        || before.trim_end_matches(joiners).ends_with(is_digit)
        || after.trim_start_matches(joiners).starts_with(is_digit)
        || lead.ends_with(is_digit)
        || tail.starts_with(is_digit)
        || ["%", "‰", "−", "yüzde", "Yüzde", "binde", "eksi"].iter().any(|sign| lead.ends_with(sign))
        || before.ends_with('–')
        || tail.starts_with(['%', '‰'])
        || ["bin", "milyon", "milyar", "trilyon"].iter().any(|scale| tail.starts_with(scale))
}
