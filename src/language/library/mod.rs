//! The filters and functions of a lesson. Those whose names start with `_` are put in by the printer.

mod arguments;
pub(super) mod chain;
mod dates;
mod formats;
mod functions;
mod import;
mod knobs;
mod lists;
pub(super) mod memory;
mod operators;
mod phrases;
mod plot;
pub(super) mod signatures;
mod statistics;
mod values;

use tera::Value;

use self::arguments::Arguments;
pub(super) use self::import::import;
pub(crate) use self::import::names_years;
pub(super) use self::values::{from_real, wording};
use crate::diagnostic::Diagnostic;

/// Why an evaluation stopped. The template knows the place, and so the name or path that is meant.
pub(super) enum Fault {
    UnknownName,
    /// A key is missing. With a hint.
    Undefined(Option<String>),
    /// A null, with the map that held it.
    Missing {
        error: Box<Diagnostic>,
        row: Value,
        key: Value,
    },
    Other(Diagnostic),
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self::Other(error)
    }
}

type Outcome<T = Value> = Result<T, Fault>;
type Filter = fn(&Value, Arguments) -> Outcome;
type Function = fn(Arguments) -> Outcome;

fn fail(message: impl Into<String>) -> Fault {
    Diagnostic::error(message).into()
}

fn fail_with(message: impl Into<String>, hint: impl Into<String>) -> Fault {
    Diagnostic::error(message).hint(hint).into()
}
