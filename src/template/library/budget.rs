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

/// Stops a list that doubles or deepens each time it is rebuilt. Shared parts count each time, as any walk would visit them.
pub(super) fn check_size(value: &Value) -> TeraResult<()> {
    fn count(value: &Value, depth: usize, seen: &mut usize) -> Option<()> {
        *seen += 1;
        (*seen <= limits::DATA_VALUES && depth <= 4 * limits::DEPTH).then_some(())?;
        let mut items =
            value.as_array().into_iter().flatten().chain(value.as_map().into_iter().flat_map(|fields| fields.values()));
        items.try_for_each(|item| count(item, depth + 1, seen))
    }
    let mut seen = 0;
    match count(value, 0, &mut seen) {
        Some(()) => spend(seen / 16),
        None => Err(fail(
            format!("this value is over the limit of {} items or {} levels", limits::DATA_VALUES, 4 * limits::DEPTH),
            "",
        )),
    }
}
