//! `values/NAME.json`: what a lesson printed and why. `ders diff` reads it back, from any earlier release too.

pub(crate) mod course;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::Value;
use crate::json::{Json, Object};
use crate::model::provenance::{self, Input, Kind};
use crate::render::{Finished, published};
use crate::turkish::reading::attach;

pub(crate) const FORMAT: u32 = 2;

#[derive(Default, Deserialize)]
pub(crate) struct Record {
    pub format: u32,
    pub title: String,
    pub parameters: Object,
    /// Format 1 has neither these nor the branches.
    #[serde(default)]
    pub inputs: Vec<Input>,
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// The expressions that printed nothing.
    #[serde(default)]
    pub silent: Vec<String>,
    /// In the order of the Markdown.
    pub values: Vec<Entry>,
    pub claims: Vec<ClaimEntry>,
    #[serde(default)]
    pub accepted: Vec<Accepted>,
}

/// An `if` that was reached.
#[derive(Deserialize, Serialize)]
pub(crate) struct Branch {
    pub condition: String,
    /// Each time: the arm, counted from 1, or 0 for none.
    pub took: Vec<usize>,
}

/// A sentence that was stopped, and that its author has said is still true.
#[derive(Clone, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub(crate) struct Accepted {
    pub sentence: String,
    /// How it read before.
    pub was: String,
    /// Those that it was accepted under.
    pub values: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct ClaimEntry {
    pub expression: String,
    holds: bool,
    pub sentence: String,
}

/// A value is found in the Markdown by searching on from the one before. Offsets would be simpler, but then one new
/// sentence would change every later line of this file.
#[derive(Deserialize, Serialize)]
pub(crate) struct Entry {
    pub expression: String,
    pub raw: Json,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub suffix: String,
    /// The suffix as it would follow 2, which is the same for every value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chain: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guarded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    reference: bool,
    /// What to search for, if that is not the text and its suffix.
    #[serde(default, skip_serializing_if = "is_default")]
    markdown: Option<String>,
    /// How many earlier matches are not this value.
    #[serde(default, skip_serializing_if = "is_default")]
    skip: usize,
}

impl Entry {
    /// Or a citation. Format 1 has only `ref`, and does not mark it.
    pub(crate) fn is_reference(&self) -> bool {
        self.reference || self.expression.starts_with("ref(")
    }

    /// The text with its suffix.
    pub(crate) fn shown(&self) -> String {
        attach(&self.text, &self.suffix)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Overlapping ones too.
fn matches<'a>(text: &'a str, needle: &'a str, mut from: usize) -> impl Iterator<Item = usize> + 'a {
    std::iter::from_fn(move || {
        let at = from + memchr::memmem::find(text.get(from..)?.as_bytes(), needle.as_bytes())?;
        from = at + needle.chars().next()?.len_utf8();
        Some(at)
    })
}

impl Record {
    /// Each value's range in the lesson's Markdown. An edit by hand can hide a value, which is then left out.
    pub(crate) fn locate(&self, markdown: &str) -> Vec<(Range<usize>, &Entry)> {
        const MISSES: usize = 50;
        let (mut found, mut from, mut missed) = (Vec::new(), 0, 0);
        for value in &self.values {
            let needle = value.markdown.clone().unwrap_or_else(|| value.shown());
            match matches(markdown, &needle, from).nth(value.skip) {
                Some(at) => {
                    from = at + needle.len();
                    found.push((at..from, value));
                }
                None if missed < MISSES => missed += 1,
                None => break,
            }
        }
        found
    }
}

/// One line a value or claim, so that the file reads well as a diff too.
pub(super) fn render(lesson: &Finished, markdown: &str, values: &[(&Value, Range<usize>)]) -> Vec<u8> {
    let mut from = 0;
    let values = values.iter().map(|(value, range)| {
        let written = &markdown[range.clone()];
        let skip = matches(&markdown[..range.end], written, std::mem::replace(&mut from, range.end))
            .take_while(|&at| at < range.start)
            .count();
        Entry {
            expression: one_line(value.expression.text()),
            raw: value.refers_to.as_deref().map_or_else(|| value.printed.raw_json(), Json::from),
            text: value.printed.text.clone(),
            suffix: value.suffix.clone(),
            chain: value.chain.as_ref().map(|chain| chain.canonical()).unwrap_or_default(),
            guarded: value.is_guarded,
            reference: value.refers_to.is_some(),
            markdown: (written != value.shown()).then(|| written.to_owned()),
            skip,
        }
    });
    let claims = lesson.document.claims.iter().map(|claim| ClaimEntry {
        expression: one_line(claim.expression.text()),
        holds: claim.holds,
        sentence: lesson.document.sentence_of(claim),
    });
    let parameters = format!("{:#}", published::parameters(lesson)).replace('\n', "\n  ");
    let title = Json::from(lesson.title());
    let mut out =
        format!("{{\n  \"format\": {FORMAT},\n  \"title\": {title},\n  \"parameters\": {parameters}").into_bytes();
    let branches = lesson.document.logic.decisions.iter();
    let branches = branches.map(|one| Branch { condition: one_line(one.condition.text()), took: one.took.clone() });
    push_list(&mut out, "inputs", provenance::inputs(&lesson.plan).into_iter().chain(definitions(lesson)));
    push_list(&mut out, "branches", branches);
    let silent: BTreeSet<&str> = lesson.document.silent.iter().map(|expression| expression.text()).collect();
    if !silent.is_empty() {
        push_list(&mut out, "silent", silent.into_iter().map(one_line));
    }
    push_list(&mut out, "values", values);
    push_list(&mut out, "claims", claims);
    let accepted = lesson.lock.entries().filter_map(|entry| {
        let values = entry.values.iter().map(|(name, datum)| format!("{name} = {datum}"));
        Some(Accepted { was: entry.accepted.clone()?, sentence: entry.text().to_owned(), values: values.collect() })
    });
    let mut accepted = accepted.peekable();
    if accepted.peek().is_some() {
        push_list(&mut out, "accepted", accepted);
    }
    out.extend(b"\n}\n");
    out
}

/// One for each name, however often it is set.
fn definitions(lesson: &Finished) -> Vec<Input> {
    let mut by_name: BTreeMap<&str, String> = BTreeMap::new();
    for (name, expression) in &lesson.document.logic.definitions {
        by_name.entry(name).or_default().extend(expression.text().split_whitespace().chain([";"]));
    }
    by_name.iter().map(|(name, text)| Input::of_text(Kind::Definition, name, text)).collect()
}

fn one_line(expression: &str) -> String {
    if expression.contains('\n') {
        expression.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    } else {
        expression.to_owned()
    }
}

fn push_list(out: &mut Vec<u8>, key: &str, items: impl Iterator<Item = impl Serialize>) {
    out.extend(format!(",\n  \"{key}\": [").bytes());
    for (index, item) in items.enumerate() {
        out.extend(if index == 0 { "\n    " } else { ",\n    " }.bytes());
        serde_json::to_writer(&mut *out, &item).expect("records have string keys");
    }
    out.extend(if out.ends_with(b"[") { "]" } else { "\n  ]" }.bytes());
}
