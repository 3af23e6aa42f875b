//! The arguments of a call, with errors in an author's words.

use std::ops::RangeInclusive;

use tera::{Kwargs, Value};

use super::{Outcome, fail, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::Real;

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub literals: &'a [(String, Value)],
    pub computed: Option<&'a Kwargs>,
    /// Where the call stands.
    pub site: usize,
}

impl<'a> Arguments<'a> {
    pub(super) fn get(self, name: &str) -> Option<&'a Value> {
        let literal = self.literals.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        literal.or_else(|| self.computed?.iter().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value))
    }

    pub(super) fn required(self, name: &str) -> Outcome<&'a Value> {
        self.get(name).ok_or_else(|| fail(format!("the argument `{name}` is missing")))
    }

    pub(super) fn text(self, name: &str) -> Outcome<Option<String>> {
        self.get(name).map(values::text).transpose()
    }

    pub(super) fn flag(self, name: &str) -> Outcome<bool> {
        Ok(flag(self.get(name), name)?)
    }

    pub(super) fn whole(self, name: &str, range: RangeInclusive<i64>) -> Outcome<Option<i64>> {
        Ok(self.get(name).map(|value| whole(value, name, range)).transpose()?)
    }
}

/// False if it is left out.
pub(super) fn flag(value: Option<&Value>, name: &str) -> Result<bool> {
    let flag = value.map_or(Some(false), Value::as_bool);
    flag.ok_or_else(|| Diagnostic::error(format!("`{name}` must be true or false")))
}

pub(super) fn whole(value: &Value, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
    let (least, most) = (range.start(), range.end());
    match values::as_real(value) {
        Some(Real::Whole(whole)) if range.contains(&whole) => Ok(whole),
        Some(Real::Float(float)) if float == float as i64 as f64 && range.contains(&(float as i64)) => Ok(float as i64),
        _ if *most == i64::MAX => Err(Diagnostic::error(format!("`{name}` must be a whole number"))),
        _ => Err(Diagnostic::error(format!("`{name}` must be a whole number from {least} to {most}"))),
    }
}
