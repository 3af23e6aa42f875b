//! What one evaluation has made and spent. Tera gives filters no state of their own, and stays on one thread.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use tera::Value;

use super::values::Held;
use super::{Fault, Outcome, fail, fail_with};
use crate::diagnostic::Place;
use crate::language::piece::{Code, Piece};
use crate::limits;

thread_local! {
    static SPENT: Cell<(usize, Option<Instant>)> = const { Cell::new((0, None)) };
    static HELD: RefCell<Vec<Rc<Held>>> = const { RefCell::new(Vec::new()) };
    static MADE: RefCell<Vec<Piece>> = const { RefCell::new(Vec::new()) };
    static NAMED: RefCell<Vec<(String, f64)>> = const { RefCell::new(Vec::new()) };
    static LAST_NULL: Cell<Option<(Value, Value)>> = const { Cell::new(None) };
    static FAULT: Cell<Option<(Fault, Place)>> = const { Cell::new(None) };
}

pub(in crate::language) fn start() {
    SPENT.set((0, Some(Instant::now())));
}

/// What an evaluation leaves behind.
pub(in crate::language) struct Remains {
    pub made: Vec<Piece>,
    pub named: Vec<(String, f64)>,
    pub fault: Option<(Fault, Place)>,
}

pub(in crate::language) fn finish() -> Remains {
    HELD.take();
    LAST_NULL.take();
    Remains { made: MADE.take(), named: NAMED.take(), fault: FAULT.take() }
}

pub(super) fn name(name: &str, number: f64) {
    NAMED.with_borrow_mut(|named| named.push((name.to_owned(), number)));
}

pub(super) fn read_null(map: &Value, key: &Value) {
    LAST_NULL.set(Some((map.clone(), key.clone())));
}

/// The map and the key of the null that was read last.
pub(super) fn last_null() -> Option<(Value, Value)> {
    LAST_NULL.take()
}

pub(super) fn note(fault: Fault, place: Place) {
    FAULT.set(Some((fault, place)));
}

/// Keeps a value of a type that Tera lacks, and returns its index.
pub(super) fn hold(held: Held) -> Outcome<usize> {
    spend_on_text(held.printed.text.len())?;
    HELD.with_borrow_mut(|all| {
        if all.len() == limits::FORMATTED_VALUES {
            return Err(fail(format!("the template is over the limit of {} formatted values", all.len())));
        }
        all.push(Rc::new(held));
        Ok(all.len() - 1)
    })
}

pub(super) fn held(index: usize) -> Option<Rc<Held>> {
    HELD.with_borrow(|all| all.get(index).cloned())
}

/// A value that prints as these pieces.
pub(super) fn stream(pieces: impl IntoIterator<Item = Piece>) -> Outcome {
    let mut stream = String::new();
    MADE.with_borrow_mut(|made| {
        for piece in pieces {
            Code::Made(made.len()).write(&mut stream);
            made.push(piece);
        }
        // A function may add words and a verb to each value.
        if made.len() > 3 * limits::PRINTED_VALUES {
            return Err(limits::too_many_values().into());
        }
        Ok(Value::safe_string(&stream))
    })
}

pub(super) fn pieces_in(stream: &str) -> Vec<Piece> {
    MADE.with_borrow(|made| Code::read(stream).map(|code| code.piece(made)).collect())
}

pub(super) fn spend(steps: usize) -> Outcome<()> {
    const HINT: &str = "compute this in a model, and let the lesson only print it";
    let (before, started) = SPENT.get();
    let spent = before.saturating_add(steps);
    SPENT.set((spent, started));
    if spent > limits::TEMPLATE_STEPS {
        let message = format!("the template's loops are past the limit of {} steps", limits::TEMPLATE_STEPS);
        return Err(fail_with(message, HINT));
    }
    if before / 256 != spent / 256 && started.is_some_and(|started| started.elapsed() > limits::TEMPLATE_TIME) {
        let message = format!("the template ran past the limit of {} s", limits::TEMPLATE_TIME.as_secs());
        return Err(fail_with(message, HINT));
    }
    Ok(())
}

/// Pays for making a text of this length.
pub(super) fn spend_on_text(bytes: usize) -> Outcome<()> {
    if bytes > limits::RENDERED_BYTES {
        return Err(fail(format!("this text is over the limit of {}", limits::mebibytes(limits::RENDERED_BYTES))));
    }
    spend(1 + bytes / 16)
}

/// Stops a list that doubles or deepens each time it is rebuilt. Shared parts count each time, as a walk visits them.
pub(super) fn check_size(value: &Value) -> Outcome<()> {
    const DEEPEST: usize = 4 * limits::DEPTH;
    fn count(value: &Value, depth: usize, seen: &mut usize) -> Option<()> {
        *seen += 1;
        (*seen <= limits::DATA_VALUES && depth <= DEEPEST).then_some(())?;
        let fields = value.as_map().into_iter().flat_map(|fields| fields.values());
        value.as_array().into_iter().flatten().chain(fields).try_for_each(|item| count(item, depth + 1, seen))
    }
    let mut seen = 0;
    match count(value, 0, &mut seen) {
        Some(()) => spend(seen / 16),
        None => Err(fail(format!("this value is over the limit of {} items or {DEEPEST} levels", limits::DATA_VALUES))),
    }
}
