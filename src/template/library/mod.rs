//! The filters and functions of a lesson. Those whose names start with `_` are put in by the source pass.

pub(super) mod budget;
mod formats;
mod functions;
mod lists;
mod operators;
pub(super) mod printed;
pub(super) mod signatures;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

/// Parts a message from its hint, since Tera passes an error on only as text.
pub(super) const HINT_SEPARATOR: char = '\u{1}';

type Filter = fn(&Value, &Kwargs) -> TeraResult<Value>;

pub(super) fn tera() -> Tera {
    let mut tera = Tera::new();
    // Escaping is ders's own job. Tera's is on only so that captured marks come back as "safe" strings.
    tera.autoescape_on([""]);
    for &(name, filter) in [formats::FILTERS, lists::FILTERS, operators::FILTERS].iter().copied().flatten() {
        tera.register_filter(name, move |value: &Value, arguments: Kwargs, _: &State| filter(value, &arguments));
    }
    tera.register_filter("_defined", operators::defined);
    for &(name, function) in functions::FUNCTIONS {
        tera.register_function(name, move |arguments: Kwargs, _: &State| function(&arguments));
    }
    tera
}

fn fail(message: impl AsRef<str>, hint: impl AsRef<str>) -> Error {
    Error::message(format!("{}{HINT_SEPARATOR}{}", message.as_ref(), hint.as_ref()))
}
