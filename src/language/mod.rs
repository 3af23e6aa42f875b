//! The template language: from `lesson.md` and its names to pieces.
//!
//! 1. `scan` and `parse` turn each tag into a `syntax` tree, and `strict` checks it.
//! 2. `print` writes the tree as Tera source, once.
//! 3. Tera evaluates that with `library`, as often as the names change.

mod index;
mod library;
mod load;
mod parse;
mod piece;
mod print;
mod scan;
pub(crate) mod shortcodes;
mod strict;
mod syntax;
mod wordings;

use std::io;
use std::sync::Arc;

use tera::{Context, ErrorKind, Tera};

pub(crate) use self::index::{Index, Site};
use self::library::Fault;
use self::library::memory;
pub(crate) use self::library::names_years;
use self::piece::Code;
pub(crate) use self::piece::{CellPart, ListingRequest, Piece};
use self::print::{Compiled, Program};
pub(crate) use self::scan::ESCAPE_HINT;
use crate::course::{Course, Lesson, cells};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::json::Object;
use crate::limits;

pub(crate) struct Template {
    tera: Tera,
    /// The lesson's own file first.
    files: Vec<Compiled>,
    pub index: Index,
}

/// What a template wrote, up to its failure if it had one.
pub(crate) struct Evaluation {
    stream: String,
    made: Vec<Piece>,
    /// The numbers that a parameter or a `set` outside any block names.
    pub named: Vec<(String, f64)>,
    pub failure: Option<Diagnostic>,
}

impl Evaluation {
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        Code::read(&self.stream).map(|code| code.piece(&self.made))
    }

    pub(crate) fn has_broken_claim(&self) -> bool {
        self.made.iter().any(|piece| matches!(piece, Piece::Claim { broken: Some(_), .. }))
    }
}

impl Template {
    pub(crate) fn compile(text: &Arc<Source>, course: &Course, lesson: &Lesson) -> Result<Self, Vec<Diagnostic>> {
        let cells = cells::find(text, &lesson.cell_languages())?;
        let Program { files, chains, index } = load::load(text, cells, &lesson.directory(), course)?;
        let mut template = Self { tera: library::chain::tera(chains), files, index };
        let added = template.tera.add_raw_templates(template.files.iter().map(|file| (&file.source.path, &file.code)));
        added.map_err(|error| template.locate(&error))?;
        Ok(template)
    }

    /// The lesson's own file first.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.files.iter().map(|file| &file.source)
    }

    pub(crate) fn evaluate(&self, names: &Object) -> Evaluation {
        let mut context = Context::new();
        names.iter().for_each(|(name, value)| context.insert_value(name.clone(), library::import(name, value)));
        let mut stream = Bounded(Vec::new());
        memory::start();
        let failure = self.tera.render_to(&self.files[0].source.path, &context, &mut stream).err();
        let memory::Remains { made, mut named, fault } = memory::finish();
        named.extend(names.iter().filter_map(|(name, value)| Some((name.clone(), value.as_f64()?))));
        let failure = failure.map(|error| match fault {
            Some((fault, place)) => self.explain(fault, place, names),
            None => self.locate(&error),
        });
        Evaluation { stream: String::from_utf8(stream.0).unwrap_or_default(), made, named, failure }
    }

    /// Moves an error of Tera's own from its source to the author's.
    fn locate(&self, error: &tera::Error) -> Diagnostic {
        let whole_file = self.files[0].source.place(0..0);
        let report = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => report,
            ErrorKind::Io(_) => return limits::text_too_long().at(&whole_file),
            _ => return whole_file.error(error.to_string()),
        };
        let file = self.files.iter().find(|file| file.source.path == report.filename()).unwrap_or(&self.files[0]);
        let before = &file.origins[..file.origins.partition_point(|(at, _)| *at <= report.span().range.start)];
        before.last().map_or(whole_file, |(_, span)| file.source.place(span.clone())).error(report.message())
    }

    fn explain(&self, fault: Fault, mut place: Place, names: &Object) -> Diagnostic {
        match fault {
            Fault::Other(error) => error.at(&place),
            Fault::Missing { error, row, key } => {
                Diagnostic { notes: Vec::from_iter(empty_cell(names, &row, &key)), ..error.at(&place) }
            }
            Fault::Undefined(hint) => Diagnostic { hint, ..place.error(format!("`{}` is not defined", place.text())) },
            Fault::UnknownName => {
                place.span.end = place.span.start + place.text().find(['.', '[', '?']).unwrap_or(place.span.len());
                let (name, error) = (place.text(), place.error(format!("unknown name `{}`", place.text())));
                if names.contains_key(name) {
                    error.hint("a component sees only its own arguments")
                } else if place.source.text[..place.span.start].ends_with("{{") {
                    error.hint(ESCAPE_HINT)
                } else {
                    error.suggest(name, names.keys().chain(&self.index.bound).map(String::as_str))
                }
            }
        }
    }
}

/// Says which row of which table has no value under `key`.
fn empty_cell(names: &Object, row: &tera::Value, key: &tera::Value) -> Option<String> {
    fn find(path: &str, within: &tera::Value, row: &tera::Value) -> Option<(String, usize)> {
        match within.as_array() {
            Some(rows) => Some((path.to_owned(), rows.iter().position(|other| other == row)?)),
            None => within.as_map()?.iter().find_map(|(key, field)| find(&format!("{path}.{key}"), field, row)),
        }
    }
    let (path, index) = names.iter().find_map(|(name, value)| find(name, &library::import(name, value), row))?;
    let label = row.as_map()?.values().find(|cell| !cell.is_none()).map(|cell| format!(" ({cell})"));
    Some(format!("`{key}` is empty in row {}{} of `{path}`", index + 1, label.unwrap_or_default()))
}

/// Refuses more pieces than a lesson at the limit of size can need.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::RENDERED_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
