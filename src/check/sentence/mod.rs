//! Stops the sentences that are false, or may have become so, although their author wrote no claim.
//!
//! `readings` checks what a sentence plainly asserts. For the rest, `stance` says whether it may pass judgement,
//! `scope` on which values, and `shifts` whether those have moved too far from the ones in the lock.

mod grids;
mod measures;
mod readings;
mod referents;
mod scope;
mod shifts;
mod stance;
mod topics;
mod twins;
mod units;
mod vocabulary;
mod words;

use std::collections::{HashMap, HashSet};

use self::measures::{Bound, Measure};
use self::readings::{Misreading, READINGS};
use self::scope::{Lesson, MOST_NAMED, Observed, Tie, one_line};
use self::shifts::{Moved, SLACK, Shift, shown};
use self::stance::Stance;
use self::words::Words;
use super::{Stop, StopKind};
use crate::course::lock::{Datum, Entry, Item, Lock};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Object, Role, Sentence, marker};

/// What the sentences of a lesson come to.
#[derive(Default)]
pub(crate) struct Verdict {
    pub stops: Vec<Stop>,
    /// The lock with the sentences that are new, and without those that are gone.
    pub lock: Lock,
    /// The watched sentences.
    pub watched: Vec<usize>,
    /// Some are not in the old lock, so they were compared with nothing.
    pub has_new: bool,
}

/// `saved` is the lesson's name if it has its saved parameters, which are the only ones that `ders accept` records.
pub(crate) fn check(document: &Document, lock: &Lock, saved: Option<&str>) -> Verdict {
    let (lesson, known) = (Lesson::of(document), lock.by_template());
    let has_overruled = known.values().any(|entry| entry.overruled.is_some());
    let claimed_false: HashSet<usize> =
        document.claims.iter().filter(|claim| !claim.holds).filter_map(|claim| claim.sentence).collect();
    let (mut verdict, mut repeats, mut paragraphs) = (Verdict::default(), HashMap::new(), HashSet::new());
    for (index, words) in
        lesson.sentences.iter().enumerate().filter_map(|(index, words)| Some((index, words.as_ref()?)))
    {
        let sentence = words.sentence;
        let opens = index == 0 || document.sentences[index - 1].paragraph != sentence.paragraph;
        if opens && sentence.role == Role::Prose && !sentence.is_guarded {
            let opening =
                spelled(sentence, document, |_| "…".to_owned()).split(' ').take(5).collect::<Vec<_>>().join(" ");
            verdict.lock.0.extend(paragraphs.insert(opening.clone()).then_some(Item::Paragraph(opening)));
        }
        let misreading = misreading(words, document).filter(|_| !claimed_false.contains(&index));
        let Some(mut watch) = Watch::of(&lesson, index, misreading.is_some(), sentence.is_guarded && !has_overruled)
        else {
            continue;
        };
        let template = numbered(template_of(sentence, document), &mut repeats);
        let old = known.get(template.as_str()).copied();
        if sentence.is_guarded && misreading.is_none() && old.is_none_or(|old| old.overruled.is_none()) {
            continue;
        }
        watch.add_fitting(document, old);
        watch.scope.extend(lesson.twin(words, old));
        if watch.scope.is_empty() && misreading.is_none() {
            continue;
        }
        let fresh = watch.entry(template);
        let stop = judge(&watch, old, misreading);
        if let Some((overruled, error)) = stop {
            let (place, before) =
                (document.place_of(sentence), old.map(|old| &old.then).filter(|then| !then.is_empty()));
            let accepted =
                Entry { accepted: Some(before.unwrap_or(&sentence.text).clone()), overruled, ..fresh.clone() };
            let advice = error.hint.as_ref().map_or("reword it".to_owned(), |hint| hint.clone());
            let remedy = match saved {
                Some(name) => format!("run `ders accept {name}:{}`", place.line()),
                None => "end it with its condition, `{{ claim(that=…) }}`, which holds for every setting".to_owned(),
            };
            let error = error.at(&place).hint(format!("{advice}\nor, if it is true as it stands, {remedy}"));
            verdict.stops.push(Stop {
                sentence: Some(index),
                text: sentence.text.clone(),
                error,
                kind: StopKind::Unguarded(Box::new(accepted)),
            });
        }
        verdict.has_new |= old.is_none();
        verdict.watched.push(index);
        verdict.lock.0.push(Item::Sentence(old.map_or(fresh.clone(), |old| kept(old, fresh, document))));
    }
    verdict
}

fn misreading(words: &Words, document: &Document) -> Option<(&'static str, Misreading)> {
    let asserts = !words.sentence.objects.is_empty() && !words.is_question();
    READINGS.iter().filter(|_| asserts).find_map(|(name, read)| Some((*name, read(words, document)?)))
}

/// The error, and the reading that accepting it would overrule.
fn judge(
    watch: &Watch,
    old: Option<&Entry>,
    misreading: Option<(&str, Misreading)>,
) -> Option<(Option<String>, Diagnostic)> {
    let text = &watch.words.sentence.text;
    let shift = old.and_then(|old| watch.shift(old));
    let changes: Vec<String> = old.map_or(Vec::new(), |old| watch.changes(old));
    let overruled = old.and_then(|old| old.overruled.clone());
    // A sum that was accepted as it stood says nothing for another one.
    let is_overruled = |name: &str| overruled.as_deref() == Some(name) && (name != "arithmetic" || changes.is_empty());
    let (overruled, mut error) = match misreading {
        Some((name, Misreading { cause, advice })) if !is_overruled(name) => (
            Some(name.to_owned()),
            Diagnostic::error(format!("this sentence is not true: {text}")).note(cause).hint(advice),
        ),
        _ => (overruled, Diagnostic::error(format!("this sentence may no longer be true: {text}")).note(shift?)),
    };
    error.notes.extend(
        old.filter(|old| !old.then.is_empty() && old.then != *text)
            .map(|old| format!("it was written as: {}", old.then)),
    );
    error.notes.extend(changes.into_iter().take(8));
    Some((overruled, error))
}

/// A sentence that may pass judgement, with the values that it may be about.
struct Watch<'a> {
    words: &'a Words<'a>,
    limits: Vec<f64>,
    measures: Vec<Measure>,
    scope: Vec<Observed>,
}

impl<'a> Watch<'a> {
    /// A sentence that is misread is watched whatever its stance, so that it can be accepted.
    fn of(lesson: &'a Lesson, index: usize, is_misread: bool, is_left_alone: bool) -> Option<Self> {
        let words = lesson.sentences[index].as_ref().filter(|_| is_misread || !is_left_alone)?;
        let (own, measures) = (lesson.printed(index, Tie::Own), measures::measures(words));
        let has_values =
            !own.is_empty()
                || words.sentence.objects.iter().any(
                    |(_, object)| matches!(object, Object::Value(value) if lesson.document.values[*value].is_phrase),
                );
        let stance = if is_misread { Stance::Judging } else { stance::of(words, &measures, has_values) };
        let is_phrased = has_values && own.iter().all(|one| one.tie != Tie::Own);
        if stance == Stance::Neutral || (stance == Stance::Unknown && is_phrased) {
            return twins::has_typed(words).then_some(Self { words, limits: vec![], measures: vec![], scope: vec![] });
        }
        let scope = lesson.scope(index, own, stance, &measures);
        let is_watched = !scope.is_empty() || is_misread || !measures.is_empty() || twins::has_typed(words);
        is_watched.then(|| Self { words, limits: lesson.limits_before(index), measures, scope })
    }

    /// The named numbers that a loose measure was true of when the sentence was written.
    fn add_fitting(&mut self, document: &Document, old: Option<&Entry>) {
        const MOST: usize = 3;
        let loose: Vec<&Measure> = self
            .measures
            .iter()
            .filter(|measure| {
                matches!(measure.bound, Bound::About | Bound::Nearly) && measure.described(self.words).is_none()
            })
            .collect();
        let fits = |(name, number): &&(String, f64)| match old {
            Some(old) => old.values.iter().any(|(known, _)| known == name),
            None => loose.iter().any(|measure| measure.holds(*number, SLACK)),
        };
        let is_new = |(name, _): &&(String, f64)| self.scope.iter().all(|known| known.name != *name);
        let fitting =
            document.named.iter().take(MOST_NAMED).filter(|_| !loose.is_empty()).filter(fits).filter(is_new).take(MOST);
        let fitting: Vec<Observed> = fitting.map(|named| Observed::named(named, Tie::Fitting)).collect();
        self.scope.extend(fitting);
    }

    fn entry(&self, template: String) -> Entry {
        let then = Some(one_line(&self.words.sentence.text)).filter(|then| *then != template).unwrap_or_default();
        let values = self.scope.iter().map(|one| (one.name.clone(), one.datum.clone())).collect();
        Entry { template, then, values, ..Entry::default() }
    }

    /// Each value that the lock has too, with what it was.
    fn pairs<'e>(&'e self, old: &'e Entry) -> impl Iterator<Item = (&'e Observed, &'e Datum)> {
        self.scope.iter().filter_map(|one| Some((one, &old.values.iter().find(|(name, _)| *name == one.name)?.1)))
    }

    fn changes(&self, old: &Entry) -> Vec<String> {
        let changed =
            self.pairs(old).filter(|(one, then)| one.datum != **then && one.datum.to_string() != then.to_string());
        // A value that is printed twice has a second name in the lock.
        let (mut seen, first_name) = (HashSet::new(), |one: &Observed| one.name.split(" (").next().map(str::to_owned));
        let distinct =
            changed.filter(|(one, then)| seen.insert((first_name(one), then.to_string(), one.datum.to_string())));
        distinct.map(|(one, then)| format!("{}: {} → {}", one.name, shown(then), shown(&one.datum))).collect()
    }

    fn shift(&self, old: &Entry) -> Option<String> {
        let mut numbers = Vec::new();
        for (of, then) in self.pairs(old) {
            // `En kalabalık il {{ il }}'dir` is about whichever it names.
            let is_ranked = of.tie == Tie::Own && self.words.is_superlative();
            match (then, &of.datum) {
                (then, now) if of.tie == Tie::Twin && then.to_string() != now.to_string() => {
                    return Some(format!(
                        "the {} in it is typed, and the value that it equalled has changed",
                        shown(then)
                    ));
                }
                _ if of.tie == Tie::Twin => {}
                (Datum::Number(then), Datum::Number(now)) => numbers.push(Moved { of, then: *then, now: *now }),
                (then, now) if then != now && of.tie != Tie::Far && !is_ranked => {
                    let what = if of.cell.is_some() { "is in other rows" } else { "names something else" };
                    return Some(format!("`{}` {what} now", of.name));
                }
                _ => {}
            }
        }
        let is_own_name = |one: &Observed| one.tie == Tie::Own && matches!(one.datum, Datum::Text(_));
        let names_leader = self.words.is_superlative() && self.scope.iter().any(is_own_name);
        Shift { names_leader, words: self.words, limits: &self.limits, measures: &self.measures, numbers }.cause()
    }
}

/// The sentence with each value as its tag, which only an edit changes.
fn template_of(sentence: &Sentence, document: &Document) -> String {
    spelled(sentence, document, |index| format!("{{{{ {} }}}}", document.values[index].expression.text()))
}

fn spelled(sentence: &Sentence, document: &Document, tag: impl Fn(usize) -> String) -> String {
    one_line(&marker::fill(&document.source[sentence.range.clone()], tag).replace("\n>", "\n"))
}

fn numbered(template: String, repeats: &mut HashMap<String, usize>) -> String {
    let count = repeats.entry(template.clone()).or_default();
    *count += 1;
    if *count == 1 { template } else { format!("{template} ({count})") }
}

/// The old entry, with the values that an edit to the sentences around it has brought in, and without those that it
/// has taken away. One that a branch only hides for now stays.
fn kept(old: &Entry, fresh: Entry, document: &Document) -> Entry {
    let has = |values: &[(String, Datum)], name: &str| values.iter().any(|(known, _)| known == name);
    let is_hidden = |name: &str| {
        let is_written = document.origins.0.first().is_some_and(|origin| origin.place.source.text.contains(name));
        is_written && !document.values.iter().any(|value| value.expression.text() == name)
    };
    let mut entry = old.clone();
    entry.values.retain(|(name, _)| has(&fresh.values, name) || is_hidden(name));
    entry.values.extend(fresh.values.into_iter().filter(|(name, _)| !has(&old.values, name)));
    entry
}
