//! What Tera writes: not text but a stream of marks, which `weave` turns into a document.
//!
//! Filters thus stay pure, and a value keeps its type and origin. Only Tera's "safe" strings hold marks, and nothing
//! that an author or a data file supplies can become one.

use serde::{Deserialize, Serialize};

use super::library::printed::Printed;
use crate::json::Json;

const SEPARATOR: char = '\u{1}';

/// A `site` is an index into `Tables::sites`.
#[derive(Debug, Deserialize, Serialize)]
pub(super) enum Mark {
    /// An index into `Tables::texts`.
    Text(usize),
    /// An `if` was decided here.
    Branch,
    Value(usize, Printed),
    /// Words that a function adds.
    Words(usize, String),
    Claim {
        site: usize,
        holds: bool,
        values: Vec<String>,
        why: Option<String>,
    },
    Plot(usize, Json),
    Listing(usize, Json),
    Reference(usize, String),
}

impl Mark {
    pub(super) fn encode(&self) -> String {
        match self {
            Self::Text(index) => format!("{SEPARATOR}{index}"),
            other => format!("{SEPARATOR}{}", serde_json::to_string(other).expect("marks have string keys")),
        }
    }
}

/// None for a mark that was cut off or tampered with.
pub(super) fn decode(stream: &str) -> impl Iterator<Item = Option<Mark>> {
    let mark = |mark: &str| mark.parse().ok().map(Mark::Text).or_else(|| serde_json::from_str(mark).ok());
    stream.split(SEPARATOR).skip(1).map(mark)
}

pub(super) fn stream(marks: impl IntoIterator<Item = Mark>) -> tera::Value {
    tera::Value::safe_string(&marks.into_iter().map(|mark| mark.encode()).collect::<String>())
}

/// The marks in a value that a function, a component or a `set` block made.
pub(super) fn stream_in(value: &tera::Value) -> Option<&str> {
    value.as_str().filter(|_| value.is_safe())
}
