//! Reads inlines as words with their markup, and sets their images aside.

use percent_encoding::percent_decode_str;

use super::{Figure, Reader};
use crate::document::{Document, Emphasis, Inline, InlineKind, Target, marker};
use crate::model::provenance;
use crate::render::markdown::DATA_COMMENT;
use crate::review::diff::phrase::Passage;

const EMPHASES: [(Emphasis, &str); 3] =
    [(Emphasis::Italic, "italic"), (Emphasis::Bold, "bold"), (Emphasis::Struck, "struck out")];

#[derive(Default)]
struct Writing {
    passage: Passage,
    /// The markup that is open.
    open: Vec<String>,
    /// An `<a id>` has just opened. ders writes one wherever a link leads, and no reader sees it.
    in_anchor: bool,
}

impl Writing {
    fn open(&mut self, markup: String) {
        self.open.push(markup);
        self.start_run();
    }

    fn close(&mut self) {
        self.open.pop();
        self.start_run();
    }

    fn start_run(&mut self) {
        let Passage { words, runs } = &mut self.passage;
        runs.pop_if(|(at, _)| *at >= words.len());
        runs.push((words.len(), self.open.join(", ").into()));
    }
}

/// The words alone, with a marker for each value.
pub(super) fn bare(document: &Document, content: &[Inline]) -> String {
    let words = |inline: &Inline| match &inline.kind {
        InlineKind::Value(index) => marker::of_value(*index),
        InlineKind::Formula(index) => document.formulas[*index].marked(),
        InlineKind::Tag { .. } => String::new(),
        _ => {
            inline.content().map_or_else(|| document.text(std::slice::from_ref(inline)), |inner| bare(document, inner))
        }
    };
    content.iter().map(words).collect()
}

impl<'a, 'd> Reader<'a, 'd> {
    pub(super) fn passage(&mut self, content: &'d [Inline]) -> Passage {
        let mut writing = Writing::default();
        content.iter().for_each(|inline| self.inline(inline, &mut writing));
        writing.passage
    }

    fn marked_up(&mut self, markup: &str, content: &'d [Inline], writing: &mut Writing) {
        writing.open(markup.to_owned());
        content.iter().for_each(|inline| self.inline(inline, writing));
        writing.close();
    }

    fn inline(&mut self, inline: &'d Inline, writing: &mut Writing) {
        let (document, words) = (self.document, &mut writing.passage.words);
        match &inline.kind {
            InlineKind::Value(index) => marker::push(words, marker::VALUE, *index),
            InlineKind::Formula(index) => {
                let formula = &document.formulas[*index];
                let sign = if formula.is_display { "$$" } else { "$" };
                words.extend([sign, formula.marked().trim(), sign]);
            }
            InlineKind::HardBreak => words.push_str(" ↵ "),
            InlineKind::Checkbox(is_done) => words.push_str(if *is_done { "☑ " } else { "☐ " }),
            InlineKind::NoteMark(mark) => {
                // Behind the full stop, it would keep the sentence from ending.
                words.insert(words.strip_suffix(['.', '!', '?']).unwrap_or(words).len(), '†');
                self.cited.push((&mark.label, self.section.clone()));
            }
            InlineKind::Tag { name, .. } => tag(name, &document.source[inline.range.clone()], writing),
            InlineKind::Emphasis(emphasis, content) => self.marked_up(EMPHASES[*emphasis as usize].1, content, writing),
            InlineKind::Code(content) => self.marked_up("code", content, writing),
            InlineKind::Link { link, content, .. } => {
                let address = self.address(*link);
                // A lesson's own files are the same under a new name of the lesson.
                let address = address.strip_prefix(&format!("{}/", self.built.name)).unwrap_or(&address);
                self.marked_up(&format!("link to {address}{}", self.tooltip(*link)), content, writing);
            }
            InlineKind::Image { link, content } => {
                let figure = self.figure(*link, content, writing.open.join(", ") + &self.tooltip(*link));
                self.figures.push(figure);
            }
            _ => document.push_text(inline, words),
        }
    }

    fn address(&self, link: usize) -> String {
        let Target::Typed(address) = &self.document.links[link].target else { return String::new() };
        percent_decode_str(&self.values.plain(address)).decode_utf8_lossy().into_owned()
    }

    fn tooltip(&self, link: usize) -> String {
        let title = &self.document.links[link].title;
        if title.is_empty() { String::new() } else { format!(" titled “{title}”") }
    }

    fn figure(&mut self, link: usize, content: &[Inline], markup: String) -> Figure<'a> {
        let (path, alt) = (self.address(link), self.values.plain(&bare(self.document, content)));
        let (caption, bytes) = (self.caption.take(), self.built.files.get(&format!("markdown/{path}")));
        let repeats_caption = caption.as_ref().is_some_and(|caption| caption.ends_with(&alt));
        Figure {
            // A picture on another site is known only by its address.
            digest: bytes.map_or(path.clone(), |bytes| picture_digest(bytes)),
            data: bytes.and_then(|bytes| Some(str::from_utf8(bytes).ok()?.rsplit_once(DATA_COMMENT)?.1.trim_end())),
            title: caption.unwrap_or(alt.clone()),
            alt: Some(alt).filter(|_| !repeats_caption),
            bytes: bytes.map(|bytes| bytes.as_slice()),
            markup: markup.into(),
            path,
        }
    }
}

/// Emphasis is stored as a tag where a value would keep its stars from working.
fn tag(name: &str, source: &str, writing: &mut Writing) {
    let emphasis = EMPHASES.iter().find(|(emphasis, _)| emphasis.element() == source.trim_matches(['<', '/', '>']));
    let was_in_anchor =
        std::mem::replace(&mut writing.in_anchor, source.starts_with("<a id=") && !source.contains("href"));
    match emphasis {
        Some(_) if name.starts_with('/') => writing.close(),
        Some((_, markup)) => writing.open(markup.to_string()),
        None if writing.in_anchor || (was_in_anchor && name == "/a") => {}
        None => writing.passage.words.push_str(source),
    }
}

/// Without an SVG's title, which in a plot repeats the caption, and without the digest of its data.
fn picture_digest(bytes: &[u8]) -> String {
    let untitled = str::from_utf8(bytes).ok().and_then(|svg| {
        let svg = svg.rsplit_once(DATA_COMMENT).map_or(svg, |(picture, _)| picture);
        let (before, rest) = svg.split_once("<title>")?;
        Some([before, rest.split_once("</title>")?.1].concat())
    });
    provenance::digest(untitled.as_ref().map_or(bytes, String::as_bytes)).unwrap_or_default()
}
