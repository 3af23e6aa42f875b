//! Lessons as one document in pandoc's JSON, for a PDF, a Word file or an EPUB.
//!
//! An author's text goes in only as text, and an image only as bytes that were read here. Formulas are translated from
//! the site's MathML, since pandoc knows less TeX than a lesson may use.

mod ast;
mod blocks;
mod front;
mod inlines;
mod letters;
mod line;
mod math;
mod pictures;
mod tables;
mod typed;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde_json::json;

pub(super) use self::ast::printable;
use self::ast::{Nodes, node};
pub(crate) use self::front::TitleBlock;
use self::letters::RareLetters;
pub(crate) use self::pictures::Picture;
use super::{Finished, Prepared};
use crate::course::Course;
use crate::diagnostic::{self, Diagnostic, Result};
use crate::document::{Block, BlockKind, Document, walk};
use crate::json::Json;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Pdf,
    Docx,
    Epub,
}

pub(crate) struct Manuscript {
    pub json: Json,
    pub is_book: bool,
    pub pictures: Vec<Picture>,
    pub rare_letters: RareLetters,
    pub warnings: Vec<Diagnostic>,
}

/// What the lessons of one file share.
struct Book<'a> {
    format: Format,
    /// By name, with their positions.
    lessons: HashMap<&'a str, (usize, &'a Document)>,
    /// The ids that have been written.
    anchors: HashSet<String>,
    /// The level, id and words of the upper headings.
    contents: Vec<(usize, String, String)>,
    /// How many footnotes there have been since their numbers started.
    notes: usize,
    pictures: Vec<Picture>,
    rare_letters: RareLetters,
    warnings: Vec<Diagnostic>,
}

/// Writes one lesson.
struct Writer<'a, 'b> {
    book: &'b mut Book<'a>,
    format: Format,
    prepared: &'b Prepared<'a>,
    document: &'a Document,
    /// Those that are still to be written, by number.
    notes: HashMap<usize, &'a [Block]>,
    notes_before: usize,
    in_note: bool,
}

impl Manuscript {
    pub(crate) fn of(course: &Course, lessons: &[&Finished], title: &TitleBlock, format: Format) -> Result<Self> {
        let mut book = Book {
            format,
            lessons: lessons.iter().enumerate().map(|(at, lesson)| (lesson.name(), (at, &lesson.document))).collect(),
            anchors: HashSet::new(),
            contents: Vec::new(),
            notes: 0,
            pictures: Vec::new(),
            rare_letters: RareLetters::new(),
            warnings: Vec::new(),
        };
        let parts = course.config.parts.iter().enumerate();
        let parts: HashMap<&str, usize> =
            parts.flat_map(|(at, part)| part.lessons.iter().map(move |name| (name.as_str(), at))).collect();
        let (is_book, mut body, mut last_part) = (lessons.len() != 1, Nodes::new(), None);
        for lesson in lessons {
            let part = parts.get(lesson.name()).copied().filter(|_| is_book);
            if let Some(at) = part.filter(|_| part != last_part) {
                body.extend(book.part(at, &course.config.parts[at].title));
            }
            last_part = part;
            body.extend(Writer::new(&mut book, &Prepared::of(lesson, course)?).lesson());
        }
        let handout = lessons.first().filter(|_| !is_book).map(|lesson| lesson.title());
        let mut blocks = Json::from(book.open(title, handout, body));
        book.unlink_what_is_not_shown(&mut blocks);
        let meta = book.metadata(title, handout);
        let json = Json::from_iter([("pandoc-api-version", json!([1, 23, 1])), ("meta", meta), ("blocks", blocks)]);
        diagnostic::deduplicate(&mut book.warnings);
        Ok(Self { json, is_book, pictures: book.pictures, rare_letters: book.rare_letters, warnings: book.warnings })
    }

    /// Gives each image its address, and a width if it has none, by its index in `pictures`.
    pub(crate) fn set_images(&mut self, image: impl Fn(usize) -> (String, Option<String>)) {
        ast::each(&mut self.json, "Image", &mut |node| {
            let Some(index) = node["c"][2][0].as_u64() else { return };
            let (address, width) = image(index as usize);
            node["c"][2][0] = address.into();
            if let Some(width) = width.filter(|_| node["c"][0][2] == json!([])) {
                node["c"][0][2] = json!([["width", width]]);
            }
        });
    }
}

impl Book<'_> {
    /// Each lesson has ids of its own, and Word and Typst take only short and plain ones. No id is the lesson's start.
    fn id(&self, lesson: &str, id: Option<&str>) -> Option<String> {
        let (position, document) = self.lessons.get(lesson)?;
        let Some(id) = id else { return Some(format!("d{position}")) };
        Some(format!("d{position}x{}", document.ids.binary_search_by(|known| known.as_str().cmp(id)).ok()?))
    }

    /// An id may stand in HTML that is left out.
    fn unlink_what_is_not_shown(&self, blocks: &mut Json) {
        ast::each(blocks, "Link", &mut |link| {
            let id = link["c"][2][0].as_str().and_then(|address| address.strip_prefix('#'));
            if id.is_some_and(|id| !self.anchors.contains(id)) {
                *link = node("Span", [ast::plain(), link["c"][1].take()]);
            }
        });
    }
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(book: &'b mut Book<'a>, prepared: &'b Prepared<'a>) -> Self {
        let (document, mut notes) = (&prepared.lesson.document, HashMap::new());
        walk(&document.blocks, &mut |block| {
            if let BlockKind::Note { number: Some(number), blocks, .. } = &block.kind {
                notes.insert(*number, &blocks[..]);
            }
        });
        // Only Word numbers footnotes through the whole file.
        let notes_before = if book.format == Format::Docx { book.notes } else { 0 };
        Self { format: book.format, book, prepared, document, notes, notes_before, in_note: false }
    }

    /// It starts with its title, since that is where a page or a chapter starts.
    fn lesson(mut self) -> Nodes {
        let (lesson, blocks) = (self.prepared.lesson, &self.document.blocks);
        let title = blocks.iter().position(|block| matches!(block.kind, BlockKind::Heading { level: 1, .. }));
        let start = self.book.id(lesson.name(), None).unwrap_or_default();
        let (id, mut words) = match title.map(|at| &blocks[at].kind) {
            Some(BlockKind::Heading { anchor, content, .. }) => (Some(&anchor.id), self.inlines(content)),
            _ => (None, vec![self.format.text(lesson.title())]),
        };
        words.extend(id.and_then(|id| self.anchor(id)));
        let mut nodes = self.book.heading(1, start, words, lesson.title());
        nodes.extend(self.blocks(blocks.iter().enumerate().filter(|(at, _)| Some(*at) != title).map(|(_, it)| it)));
        nodes
    }

    fn id(&self, id: &str) -> Option<String> {
        self.book.id(self.prepared.lesson.name(), Some(id))
    }

    /// An empty inline that a link can lead to.
    fn anchor(&mut self, id: &str) -> Option<Json> {
        let id = self.id(id).filter(|id| self.book.anchors.insert(id.clone()))?;
        Some(match self.format {
            Format::Pdf => ast::raw("typst", &format!("#[#metadata(none)<{id}>];")),
            _ => node("Span", [ast::attributes(&id, &[], &[]), json!([])]),
        })
    }

    fn warn(&mut self, range: &Range<usize>, message: String, hint: &str) {
        self.book.warnings.push(self.document.place(range).warning(message).hint(hint));
    }
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Docx => "docx",
            Self::Epub => "epub",
        }
    }

    /// Typst gets a string: pandoc would leave `--`, `...` and `-1` for it to change.
    fn text(self, text: &str) -> Json {
        match self {
            Self::Pdf => ast::raw("typst", &format!("#{};", ast::quoted(text))),
            _ => node("Str", ast::printable(text)),
        }
    }
}
