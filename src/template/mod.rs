//! Turns `lesson.md` and its names into a `Document`.
//!
//! 1. `source` rewrites the template into a strict one, once.
//! 2. Tera evaluates it with `library`, and writes `mark`s.
//! 3. `weave` joins the marks, inflects suffixes, numbers captions and resolves links.

mod library;
pub(crate) mod lint;
mod mark;
mod source;
mod weave;

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use tera::{Context, ErrorKind, Tera};

use self::lint::typed::{self, Found};
use self::source::{File, Tables};
use crate::course::{Course, Lesson};
use crate::diagnostic::{Diagnostic, Place, Result, Severity, Source};
use crate::document::{Claim, Document};
use crate::json::{self, Object};
use crate::limits;

/// How the message of a broken claim starts; its sentence follows.
pub(crate) const BROKEN_CLAIM: &str = "this sentence is no longer true: ";

pub(crate) struct Template {
    tera: Tera,
    /// The lesson's own file first.
    files: Vec<File>,
    tables: Tables,
}

/// A lesson with errors has no document, unless they are all broken claims.
pub(crate) struct Filled {
    pub document: Option<Document>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Template {
    pub(crate) fn compile(text: &Arc<Source>, course: &Course, lesson: &Lesson) -> Result<Self, Vec<Diagnostic>> {
        let (files, tables) = source::load(text, &lesson.directory(), &course.folder)?;
        let mut template = Self { tera: library::tera(), files, tables };
        let added = template.tera.add_raw_templates(template.files.iter().map(|file| (&file.source.path, &file.code)));
        added.map_err(|error| template.explain(&error, &Object::new()))?;
        Ok(template)
    }

    pub(crate) fn fill(&self, names: &Object, course: &Course, lesson: &Lesson) -> Filled {
        let mut context = Context::new();
        names.iter().for_each(|(name, value)| context.insert(name.clone(), value));
        let mut stream = Bounded(Vec::new());
        library::budget::reset();
        let failure = self.tera.render_to(&self.files[0].source.path, &context, &mut stream).err();
        let failure = failure.map(|error| self.explain(&error, names));

        let stream = String::from_utf8_lossy(&stream.0);
        let mut diagnostics = Vec::new();
        // A broken claim often is why the template failed further on, so what came before is still worth weaving.
        let is_explained = failure.is_some()
            && mark::decode(&stream).any(|mark| matches!(mark, Some(mark::Mark::Claim { holds: false, .. })));
        if let Some(failure) = failure.clone().filter(|_| !is_explained) {
            return Filled { document: None, diagnostics: vec![failure] };
        }
        let document =
            match weave::weave(mark::decode(&stream).flatten(), &self.tables, (course, lesson), &mut diagnostics) {
                Ok(document) => document,
                Err(error) => return Filled { document: None, diagnostics: vec![error] },
            };
        if is_explained {
            diagnostics.clear();
        }
        let is_whole = !is_explained && !diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.splice(0..0, document.claims.iter().filter(|claim| !claim.holds).map(broken));
        Filled { document: is_whole.then_some(document), diagnostics }
    }

    pub(crate) fn typed_numbers(&self) -> Found {
        typed::find(&self.files, &self.tables)
    }

    pub(crate) fn lint(&self, names: &Object) -> Vec<Diagnostic> {
        lint::typed_numbers(&self.typed_numbers(), names)
    }

    /// Whether the template reads a dotted path, something around it or something inside it.
    pub(crate) fn reads(&self, path: &str) -> bool {
        let inside = format!("{path}.");
        json::ancestors(path).any(|path| self.tables.mentions.contains(path))
            || self.tables.mentions.range(inside.clone()..).next().is_some_and(|mention| mention.starts_with(&inside))
    }

    /// Whether a `set` or a `for` introduces this name.
    pub(crate) fn binds(&self, name: &str) -> bool {
        self.tables.bound.contains(name)
    }

    pub(crate) fn is_in_component(&self, place: &Place) -> bool {
        self.tables
            .component_texts
            .iter()
            .any(|text| Arc::ptr_eq(&text.source, &place.source) && text.span.contains(&place.span.start))
    }

    /// Moves one of Tera's errors from the rewritten template to the author's.
    fn explain(&self, error: &tera::Error, names: &Object) -> Diagnostic {
        let whole_file = self.files[0].source.place(0..0);
        let report = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => report,
            ErrorKind::Io(_) => return weave::draft::too_long().at(&whole_file),
            _ => return whole_file.error(error.to_string()),
        };
        let tags =
            self.files.iter().find(|file| file.source.path == report.filename()).map_or(&[][..], |file| &file.tags);
        let mut place = tags[..tags.partition_point(|(at, _)| *at <= report.span().range.start)]
            .last()
            .map_or(whole_file, |(_, place)| place.clone());
        let (message, hint) = report.message().split_once(library::HINT_SEPARATOR).unwrap_or((report.message(), ""));
        let subject = message.split('`').nth(1).unwrap_or_default();
        let stands_alone =
            |(at, _): &(usize, &str)| !place.text()[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        if let Some((at, _)) = place.text().match_indices(subject).find(stands_alone).filter(|_| !subject.is_empty()) {
            place.span = place.span.start + at..place.span.start + at + subject.len();
        }
        let error = place.error(in_plain_words(message));
        match message {
            _ if !hint.is_empty() => error.hint(hint),
            _ if message.starts_with("unknown name") && names.contains_key(subject) => {
                error.hint("a component sees only its own arguments")
            }
            _ if message.starts_with("unknown name") && place.source.text[..place.span.start].ends_with("{{") => {
                error.hint(source::ESCAPE_HINT)
            }
            _ if message.starts_with("unknown name") => {
                error.suggest(subject, names.keys().chain(&self.tables.bound).map(String::as_str))
            }
            _ if message.starts_with("`+`") && message.contains("string") => error.hint("join text with `~`"),
            _ if message.contains("numbers, found") && message.contains("`map") => place
                .error("arithmetic needs numbers, not formatted values or maps")
                .hint("do the sums first, and format once at the end"),
            _ => error,
        }
    }
}

/// Tera names Rust's types.
fn in_plain_words(message: &str) -> String {
    let types = [
        ("`map/struct`", "a map or a formatted value"),
        ("`&str`", "text"),
        ("`f64`", "a fraction"),
        ("`none`", "null"),
    ];
    let wholes = ["`i16`", "`i64`", "`u64`", "`i128`", "`u128`", "`usize`"].map(|name| (name, "a whole number"));
    types.iter().chain(&wholes).fold(message.to_owned(), |message, (name, words)| message.replace(name, words))
}

fn broken(claim: &Claim) -> Diagnostic {
    let mut error = claim.expression.error(format!("{BROKEN_CLAIM}{}", claim.sentence));
    error.severity = Severity::BrokenClaim;
    let mut shown = HashSet::new();
    error.notes.extend(
        claim.names.iter().filter(|(name, _)| shown.insert(name)).map(|(name, value)| format!("{name} = {value}")),
    );
    error.hint(
        claim
            .why
            .as_deref()
            .unwrap_or("reword the sentence, give it a branch with `{% if %}`, or change the parameters back"),
    )
}

/// Refuses more marks than a lesson at the limit of size can need.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > 2 * limits::RENDERED_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
