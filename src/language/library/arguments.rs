//! The arguments of a call, with errors in an author's words.

use std::ops::RangeInclusive;

use tera::{Kwargs, Value};

use super::{Outcome, fail, values};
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
        let flag = self.get(name).map_or(Some(false), Value::as_bool);
        flag.ok_or_else(|| fail(format!("`{name}` must be true or false")))
    }

    pub(super) fn whole(self, name: &str, range: RangeInclusive<i64>) -> Outcome<Option<i64>> {
        let whole = |value| match values::as_real(value) {
            Some(Real::Whole(whole)) if range.contains(&whole) => Ok(whole),
            Some(Real::Float(float)) if float == float as i64 as f64 && range.contains(&(float as i64)) => {
                Ok(float as i64)
            }
            _ if *range.end() == i64::MAX => Err(fail(format!("`{name}` must be a whole number"))),
            _ => Err(fail(format!("`{name}` must be a whole number from {} to {}", range.start(), range.end()))),
        };
        self.get(name).map(whole).transpose()
    }
}
