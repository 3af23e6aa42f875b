//! A change to one parameter: `--set LESSON.PATH=VALUE`.

use std::fmt;

use super::Course;
use super::toml::Toml;
use crate::diagnostic::{Diagnostic, Result, Severity, Source};
use crate::json::{self, Json};
use crate::turkish::number::ambiguity;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub lesson: String,
    /// Dotted: `cluster.books`, `store.other_records.0.count`.
    pub path: String,
    pub value: Json,
}

impl Setting {
    pub(crate) fn parse(argument: &str, course: &Course) -> Result<Self> {
        let malformed = || {
            Diagnostic::usage(format!("`--set {argument}` is not of the form LESSON.PATH=VALUE"))
                .hint("for example `--set kumeleme.cluster.books=5000`")
        };
        let (target, text) = argument.split_once('=').ok_or_else(malformed)?;
        let target = super::composed(target.trim());
        // A lesson's name may itself have dots.
        let known = target.rmatch_indices('.').map(|(at, _)| at).find(|&at| course.lesson(&target[..at]).is_some());
        let dot = known.or(target.find('.')).ok_or_else(malformed)?;
        let lesson = course.named(&target[..dot])?.name.clone();
        let path = target[dot + 1..].replace('[', ".").replace(']', "");
        let value = parse_value(text).map_err(|error| error.note(format!("in `--set {argument}`")))?;
        Ok(Self { lesson, path, value })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}={}", self.lesson, self.path, json::to_toml(&self.value))
    }
}

/// A TOML value, or else a bare word as a string.
pub(crate) fn parse_value(text: &str) -> Result<Json> {
    let text = super::composed(text.trim());
    if let Some(hint) = ambiguity(&text) {
        return Err(Diagnostic::usage(format!("`{text}` can be read two ways")).hint(hint));
    }
    match Toml::parse(Source::new("", format!("value = {text}"))) {
        Ok(mut toml) if toml.values.len() == 1 => Ok(toml.values["value"].take()),
        Err(error) if text.starts_with(['[', '{', '"', '\'']) => {
            Err(Diagnostic { severity: Severity::Usage, place: None, ..error })
        }
        _ => Ok(text.into()),
    }
}
