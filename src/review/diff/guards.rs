//! What looks after the new side's sentences, and which of them it has stopped.

use std::collections::{HashMap, HashSet};

use super::report::Stopped;
use crate::check::Stop;
use crate::render::Finished;
use crate::render::markdown::record::Record;

pub(super) fn stopped(lesson: &Finished) -> Vec<Stopped> {
    let stopped = |Stop { text, error, .. }: &Stop| Stopped {
        sentence: text.clone(),
        place: error.place.as_ref().map(|place| place.label()).unwrap_or_default(),
        reasons: error.notes.clone(),
    };
    lesson.stops.iter().map(stopped).collect()
}

/// The record knows only of claims and branches. A sentence that the lock has yet to hold was compared with nothing.
pub(super) fn mark_watched(record: &mut Record, lesson: &Finished) {
    let (document, old_lock) = (&lesson.document, lesson.plan.lesson.lock().unwrap_or_default());
    let known = old_lock.by_template();
    let watched =
        lesson.watched.iter().zip(lesson.lock.entries()).filter(|(_, one)| known.contains_key(&*one.template));
    let watched: HashSet<usize> =
        watched.flat_map(|(&index, _)| document.values_in(&document.sentences[index])).collect();

    // The record has each expression's values in the document's order, unless it leaves some out.
    let unspaced = |expression: &str| expression.split_whitespace().collect::<String>();
    let mut printings: HashMap<String, (Vec<bool>, Vec<&mut bool>)> = HashMap::new();
    for (index, value) in document.values.iter().enumerate() {
        printings.entry(unspaced(value.expression.text())).or_default().0.push(watched.contains(&index));
    }
    for entry in &mut record.values {
        printings.entry(unspaced(&entry.expression)).or_default().1.push(&mut entry.guarded);
    }
    for (are_watched, marks) in printings.into_values() {
        if are_watched.len() == marks.len() || !are_watched.contains(&false) {
            marks.into_iter().zip(are_watched).for_each(|(guarded, is_watched)| *guarded |= is_watched);
        }
    }
}
