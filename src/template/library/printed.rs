//! A value as the reader will see it. Formatting filters return one, so that it keeps its number and its kind.

use serde::{Deserialize, Serialize};
use tera::value::Key;
use tera::{Map, TeraResult, Value};

use super::fail;
use crate::document::marker;
use crate::json::Json;
use crate::template::mark;
use crate::turkish::number::Number;
use crate::turkish::reading::Kind;

/// No expression can name this key, so a formatted value is opaque.
const KEY: &str = "\u{fdd0}";
const KINDS: [Kind; 6] = [Kind::Number, Kind::Words, Kind::Unit, Kind::Text, Kind::Noun, Kind::Name];

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(from = "(String, Kind, Json)", into = "(String, Kind, Json)")]
pub(crate) struct Printed {
    pub text: String,
    pub kind: Kind,
    pub raw: Json,
}

impl From<(String, Kind, Json)> for Printed {
    fn from((text, kind, raw): (String, Kind, Json)) -> Self {
        Self { text, kind, raw }
    }
}

impl From<Printed> for (String, Kind, Json) {
    fn from(printed: Printed) -> Self {
        (printed.text, printed.kind, printed.raw)
    }
}

impl Printed {
    /// How any value prints, or why it must not.
    pub(super) fn of(value: &Value) -> TeraResult<Self> {
        if let Some(printed) = Self::inside(value) {
            return Ok(printed);
        }
        let (text, kind) = match value.as_str() {
            _ if value.is_number() => (number(value)?.natural().to_string(), Kind::Number),
            _ if mark::stream_in(value).is_some() => {
                return Err(fail(
                    "this is part of the lesson's text, so it can only be printed",
                    "give it a `{{ … }}` of its own",
                ));
            }
            Some(text) => (
                text.replace(
                    |c: char| {
                        matches!(c, marker::OPEN | marker::CLOSE) || (c.is_control() && !matches!(c, '\n' | '\t'))
                    },
                    "",
                ),
                Kind::Text,
            ),
            None if value.is_array() => {
                return Err(fail(
                    "a list cannot be printed as it is",
                    "write `| list`, `| join(sep=\", \")` or a `{% for %}` loop",
                ));
            }
            None if value.is_bool() => {
                return Err(fail("true and false cannot be printed", "choose words: `\"evet\" if … else \"hayır\"`"));
            }
            None => return Err(unusable(value)),
        };
        Ok(Self { text, kind, raw: to_json(value) })
    }

    /// The formatted value that `value` is, if it is one.
    pub(super) fn inside(value: &Value) -> Option<Self> {
        let [text, kind, raw] = value.as_map()?.get(&Key::Str(KEY))?.as_array()? else { return None };
        Some(Self { text: text.as_str()?.to_owned(), kind: *KINDS.get(kind.as_u64()? as usize)?, raw: to_json(raw) })
    }

    /// A map, because Tera refuses to order maps or do sums with them.
    pub(super) fn wrap(text: String, kind: Kind, raw: &Value) -> Value {
        let fields = vec![Value::from(text), Value::from(kind as u64), raw.clone()];
        Value::from(Map::from_iter([(Key::Str(KEY), Value::from(fields))]))
    }
}

pub(super) fn number(value: &Value) -> TeraResult<Number> {
    match (value.as_i128(), value.as_f64()) {
        (Some(whole), _) => Ok(whole.into()),
        (_, Some(float)) => {
            Number::from_f64(float).ok_or_else(|| fail(format!("the value is {float}, not a finite number"), ""))
        }
        _ => Err(unusable(value)),
    }
}

/// The error that `number` would give, without the cost of making a decimal.
pub(super) fn check_number(value: &Value) -> TeraResult<()> {
    if value.as_f64().is_some_and(f64::is_finite) { Ok(()) } else { number(value).map(drop) }
}

fn unusable(value: &Value) -> tera::Error {
    match (value.as_map(), value.as_str()) {
        _ if Printed::inside(value).is_some() => {
            fail("this value is already formatted", "do the sums first, and format once at the end")
        }
        (Some(fields), _) => {
            let keys: Vec<String> = fields.keys().take(20).map(|key| format!("`{key}`")).collect();
            fail("this is a map, not a single value", format!("name one of its keys: {}", keys.join(", ")))
        }
        (_, Some(text)) if !value.is_safe() => fail(format!("this is the text {text:?}, not a number"), ""),
        _ if value.is_none() || value.is_undefined() => {
            fail("this value is missing (null)", "test for that with `{% if … is none %}`")
        }
        _ => fail(format!("expected a number, found {}", value.name()), ""),
    }
}

/// Formatted values become their text, and NaN becomes null.
pub(super) fn to_json(value: &Value) -> Json {
    match (value.as_array(), value.as_map()) {
        (Some(items), _) => items.iter().map(to_json).collect(),
        (_, Some(fields)) => match Printed::inside(value) {
            Some(printed) => printed.text.into(),
            None => fields.iter().map(|(key, field)| (key.to_string(), to_json(field))).collect(),
        },
        _ => serde_json::to_value(value).unwrap_or_else(|_| value.as_i128().map(|whole| whole as f64).into()),
    }
}
