//! Bounds a template's work. Tera gives filters no state of their own, and one render stays on one thread.

use std::cell::Cell;
use std::time::Instant;

use tera::{TeraResult, Value};

use super::fail;
use crate::limits;

thread_local! {
    static SPENT: Cell<(usize, Option<Instant>)> = const { Cell::new((0, None)) };
}

pub(crate) fn reset() {
    SPENT.set((0, Some(Instant::now())));
}

pub(super) fn spend(steps: usize) -> TeraResult<()> {
    const HINT: &str = "compute this in a model, and let the lesson only print it";
    let (before, started) = SPENT.get();
    let spent = before.saturating_add(steps);
    SPENT.set((spent, started));
    if spent > limits::TEMPLATE_STEPS {
        return Err(fail(format!("the template's loops are past the limit of {} steps", limits::TEMPLATE_STEPS), HINT));
    }
    if before / 256 != spent / 256 && started.is_some_and(|started| started.elapsed() > limits::TEMPLATE_TIME) {
        return Err(fail(format!("the template ran past the limit of {} s", limits::TEMPLATE_TIME.as_secs()), HINT));
    }
    Ok(())
}

/// Pays for making a text of this length.
pub(super) fn spend_on_text(bytes: usize) -> TeraResult<()> {
    if bytes > limits::RENDERED_BYTES {
        return Err(fail(format!("this text is over the limit of {}", limits::mebibytes(limits::RENDERED_BYTES)), ""));
    }
    spend(1 + bytes / 16)
}

/// Stops a list that doubles in a loop.
pub(super) fn check_size(value: &Value) -> TeraResult<()> {
    match value.as_array() {
        Some(items) if items.len() > limits::DATA_VALUES => {
            Err(fail(format!("this list is over the limit of {} items", limits::DATA_VALUES), ""))
        }
        _ => spend(1),
    }
}
