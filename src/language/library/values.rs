//! A lesson's types inside Tera's. No template or data file can make bytes.
//!
//! | Type | In Tera |
//! |---|---|
//! | The author's own words | A "safe" string |
//! | A date | Any other string that is an ISO date |
//! | A year | A `u128`, which no other number is |
//! | A number from a column such as `Artış (%)` | Bytes: `POINTS`, and the number |
//! | A whole number past 64 bits | Bytes: `BIG`, and the number |
//! | A formatted, rounded or re-cased value | Bytes: `HELD`, and its index in `memory` |

use std::rc::Rc;

use num_bigint::BigInt;
use tera::{Number, Value};

use super::{Fault, Outcome, fail, fail_with, memory};
use crate::diagnostic::Diagnostic;
use crate::json::Json;
use crate::language::piece::stream_in;
use crate::turkish::date::Date;
use crate::turkish::reading::Kind;
use crate::value::{Format, Printed, Quantity, Raw, Real, Style};

const BIG: u8 = 0;
const HELD: u8 = 1;
const POINTS: u8 = 2;

pub(super) struct Held {
    pub printed: Printed,
    /// What it is to sums and tests. A formatted value is nothing to them.
    pub plain: Option<Value>,
}

pub(in crate::language) fn from_real(real: Real) -> Value {
    match real {
        Real::Whole(whole) => whole.into(),
        Real::Float(float) => float.into(),
        Real::Big(whole) => Value::bytes([vec![BIG], whole.to_signed_bytes_le()].concat()),
    }
}

pub(super) fn year(year: i64) -> Value {
    u128::try_from(year).map_or(year.into(), Value::from)
}

pub(super) fn is_year(value: &Value) -> bool {
    value.is_u128()
}

pub(super) fn date(value: &Value) -> Option<Date> {
    Date::from_iso(value.as_str().filter(|_| !value.is_safe())?)
}

/// A number that counts hundredths, which `percent` must not take for a fraction.
pub(super) fn in_points(real: &Real) -> Value {
    Value::bytes([&[POINTS][..], &real.to_f64().to_le_bytes()].concat())
}

pub(super) fn is_in_points(value: &Value) -> bool {
    held(value).map_or(value.as_bytes().is_some_and(|bytes| bytes[0] == POINTS), |held| {
        held.plain.as_ref().is_some_and(is_in_points)
    })
}

/// A sum, a mean or the like of `source`, which counts what that does.
pub(super) fn like(source: &Value, real: Real) -> Value {
    if is_in_points(source) { in_points(&real) } else { from_real(real) }
}

/// The number as a share of one, for a percent sign.
pub(super) fn fraction(value: &Value) -> Outcome<Real> {
    if is_in_points(value) {
        return Err(fail_with(
            "the name of this column says that it is in percent already, and `percent` takes a fraction",
            "divide first: `(x / 100) | percent`; if the column does hold fractions, write `x | float | percent`",
        ));
    }
    real(value)
}

pub(in crate::language) fn wording(text: &str) -> Value {
    Value::safe_string(text)
}

pub(super) fn hold(printed: Printed, plain: Option<Value>) -> Outcome {
    let index = memory::hold(Held { printed, plain })?;
    Ok(Value::bytes([&[HELD][..], &index.to_le_bytes()].concat()))
}

pub(super) fn held(value: &Value) -> Option<Rc<Held>> {
    memory::held(usize::from_le_bytes(value.as_bytes()?.strip_prefix(&[HELD])?.try_into().ok()?))
}

/// The formatted value that `value` is, if it is one.
pub(super) fn formatted(value: &Value) -> Option<Rc<Held>> {
    held(value).filter(|held| held.plain.is_none())
}

/// The number and the format of a formatted value.
pub(super) fn quantity(value: &Value) -> Option<Quantity> {
    formatted(value)?.printed.quantity().cloned()
}

/// A rounded number as a number, a re-cased text as a text, and anything else as it is.
pub(super) fn plain(value: &Value) -> Value {
    let value = held(value).and_then(|held| held.plain.clone()).unwrap_or_else(|| value.clone());
    as_real(&value).filter(|_| is_in_points(&value)).map_or(value, from_real)
}

pub(super) fn as_real(value: &Value) -> Option<Real> {
    match (value.as_number(), value.as_bytes()) {
        (Some(Number::Integer(whole)), _) => {
            Some(i64::try_from(whole).map_or_else(|_| BigInt::from(whole).into(), Real::Whole))
        }
        (Some(number), _) => Some(Real::Float(number.as_float())),
        (_, Some([BIG, digits @ ..])) => Some(BigInt::from_signed_bytes_le(digits).into()),
        (_, Some([POINTS, float @ ..])) => Some(Real::from_f64(f64::from_le_bytes(float.try_into().ok()?))),
        _ => as_real(held(value)?.plain.as_ref()?),
    }
}

pub(super) fn real(value: &Value) -> Outcome<Real> {
    as_real(value).ok_or_else(|| no_number(&plain(value)))
}

pub(super) fn finite(value: &Value) -> Outcome<Real> {
    let real = real(value)?;
    if matches!(real, Real::Float(float) if !float.is_finite()) {
        real.number()?;
    }
    Ok(real)
}

/// How any value prints, or why it must not.
pub(super) fn printed(value: &Value) -> Outcome<Printed> {
    if let Some(held) = held(value) {
        return Ok(held.printed.clone());
    }
    if let Some(real) = as_real(value) {
        let style = if is_year(value) { Style::Ungrouped } else { Style::Grouped };
        return Ok(Printed::of_number(real, Format::new(style, None))?);
    }
    if let Some(date) = date(value) {
        return Ok(Printed::of_date(date));
    }
    if stream_in(value).is_some() {
        let message = "this is part of the lesson's text, so it can only be printed";
        return Err(fail_with(message, "give it a `{{ … }}` of its own"));
    }
    match value.as_str() {
        Some(text) => {
            let is_unprintable =
                |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || ('\u{fdd0}'..='\u{fdef}').contains(&c);
            let raw = if value.is_safe() { Raw::Wording } else { Raw::Text(None) };
            Ok(Printed { text: text.replace(is_unprintable, ""), kind: Kind::Text, raw })
        }
        None if value.is_array() => Err(fail_with(
            "a list cannot be printed as it is",
            "write `| list`, `| join(sep=\", \")` or a `{% for %}` loop",
        )),
        None if value.is_bool() => {
            Err(fail_with("true and false cannot be printed", "choose words: `\"evet\" if … else \"hayır\"`"))
        }
        None => Err(no_number(value)),
    }
}

pub(super) fn text(value: &Value) -> Outcome<String> {
    let text = printed(value)?.text;
    memory::spend_on_text(text.len()).map(|()| text)
}

/// For filters that take text apart: a date is as its data has it.
pub(super) fn source_text(value: &Value) -> Outcome<String> {
    value.as_str().filter(|_| date(value).is_some()).map_or_else(|| text(value), |iso| Ok(iso.to_owned()))
}

pub(super) fn items(value: &Value) -> Outcome<&[Value]> {
    let items = value.as_array().ok_or_else(|| expected("a list", value))?;
    memory::spend(items.len()).map(|()| items)
}

pub(super) fn type_of(value: &Value) -> &'static str {
    match plain(value) {
        value if as_real(&value).is_some() => "a number",
        value if value.is_bytes() => "a formatted value",
        value if stream_in(&value).is_some() => "part of the lesson's text",
        value if date(&value).is_some() => "a date",
        value if value.is_string() => "text",
        value if value.is_array() => "a list",
        value if value.is_map() => "a map",
        value if value.is_bool() => "true or false",
        _ => "null",
    }
}

pub(super) fn expected(what: &str, value: &Value) -> Fault {
    fail(format!("expected {what}, found {}", type_of(value)))
}

fn no_number(value: &Value) -> Fault {
    match (value.as_map(), value.as_str()) {
        _ if value.is_bytes() => {
            fail_with("this value is already formatted", "do the sums first, and format once at the end")
        }
        (Some(fields), _) => {
            let keys: Vec<String> = fields.keys().take(20).map(|key| format!("`{key}`")).collect();
            fail_with("this is a map, not a single value", format!("name one of its keys: {}", keys.join(", ")))
        }
        _ if date(value).is_some() => expected("a number", value),
        (_, Some(text)) if stream_in(value).is_none() => fail_with(
            format!("this is the text {text:?}, not a number"),
            "read a number with `| float`, and join text with `~`",
        ),
        _ if value.is_none() || value.is_undefined() => {
            missing("this value", "test for that with `{% if … is none %}`")
        }
        _ => expected("a number", value),
    }
}

/// A null keeps no origin, but the one that stops a template was as a rule the last to be read.
pub(super) fn missing(what: &str, hint: &str) -> Fault {
    let error = Diagnostic::error(format!("{what} is missing (null)")).hint(hint);
    match memory::last_null() {
        Some((row, key)) => Fault::Missing { error: Box::new(error), row, key },
        None => error.into(),
    }
}

/// Formatted values become their text, and NaN becomes null.
pub(super) fn to_json(value: &Value) -> Json {
    match (as_real(value), value.as_array(), value.as_map()) {
        (Some(real), ..) => real.to_json(),
        (_, Some(items), _) => items.iter().map(to_json).collect(),
        (.., Some(fields)) => fields.iter().map(|(key, field)| (key.to_string(), to_json(field))).collect(),
        _ => value.as_bool().map(Json::from).unwrap_or_else(|| printed(value).ok().map(|printed| printed.text).into()),
    }
}
