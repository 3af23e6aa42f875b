//! A lesson's inlines.

use std::ops::Range;

use super::ast::{self, Nodes, leaf, node, quoted};
use super::line::Line;
use super::{Format, Writer, math};
use crate::document::{Emphasis, Inline, InlineKind, Link, NoteMark, Target, Value, walk};
use crate::escape;
use crate::json::Json;

impl Writer<'_, '_> {
    /// With no space at either end.
    pub(super) fn inlines(&mut self, content: &[Inline]) -> Nodes {
        self.line(content).finish(true)
    }

    fn inner(&mut self, content: &[Inline]) -> Nodes {
        self.line(content).finish(false)
    }

    fn line(&mut self, content: &[Inline]) -> Line {
        let mut line = Line::new(self.format);
        content.iter().for_each(|inline| self.inline(inline, &mut line));
        line
    }

    pub(super) fn inline(&mut self, inline: &Inline, line: &mut Line) {
        let document = self.document;
        match &inline.kind {
            InlineKind::Tag { name, content } => self.tag(name, content, &inline.range, line),
            _ if line.is_hidden() => {}
            InlineKind::Text => self.words(&document.source[inline.range.clone()], &inline.range, line),
            InlineKind::Decoded(text) | InlineKind::Respelled(text) => self.words(text, &inline.range, line),
            InlineKind::Value(index) => self.value(&document.values[*index], &inline.range, line),
            InlineKind::Formula(index) => {
                let formula = &document.formulas[*index];
                self.note_letters(&formula.mathml, &inline.range);
                line.extend(formula.ids.iter().filter_map(|id| self.anchor(id)));
                line.extend((!formula.mathml.is_empty()).then(|| math::inline(&formula.mathml, self.format)));
            }
            InlineKind::Code(content) => {
                let code = document.text(content);
                self.note_letters(&code, &inline.range);
                line.extend([self.format.code(&code)]);
            }
            InlineKind::Emphasis(emphasis, content) => {
                let kind = match emphasis {
                    Emphasis::Italic => "Emph",
                    Emphasis::Bold => "Strong",
                    Emphasis::Struck => "Strikeout",
                };
                line.extend([node(kind, self.inner(content))]);
            }
            InlineKind::Link { link, content, .. } => {
                let content = self.inner(content);
                line.extend(self.linked(&document.links[*link], content));
            }
            InlineKind::Image { link, content } => {
                line.extend([self.image(&document.links[*link], &document.text(content), None)])
            }
            InlineKind::NoteMark(mark) => line.extend(self.note(mark)),
            InlineKind::Checkbox(is_done) => line.write(if *is_done { "☒ " } else { "☐ " }),
            InlineKind::SoftBreak => line.write(" "),
            InlineKind::HardBreak => line.extend([leaf("LineBreak")]),
            InlineKind::Address(_) | InlineKind::SentenceEnd(_) => {}
        }
    }

    pub(super) fn words(&mut self, text: &str, range: &Range<usize>, line: &mut Line) {
        self.note_letters(text, range);
        line.write(text);
    }

    fn value(&mut self, value: &Value, range: &Range<usize>, line: &mut Line) {
        let mut shown = value.shown();
        // A number stays on one line with its unit or its label; a list or a long number in words may wrap.
        let is_quantity = value.printed.quantity().is_some() && shown.contains(|c: char| c.is_ascii_digit());
        if is_quantity || (value.link.is_some() && shown.matches(' ').count() == 1) {
            shown = shown.replace(' ', "\u{a0}");
        }
        if let Some(link) = value.link {
            return line.extend(self.linked(&self.document.links[link], vec![self.format.text(&shown)]));
        }
        for (number, text) in shown.split('\n').enumerate() {
            line.extend((number > 0).then(|| leaf("LineBreak")));
            self.words(text, range, line);
        }
    }

    /// Only the words, if the link leads to nothing that the file has or its reader can reach.
    pub(super) fn linked(&mut self, link: &Link, content: Nodes) -> Nodes {
        match self.address(link) {
            Some(address) => vec![ast::link(&address, content)],
            None => content,
        }
    }

    pub(super) fn address(&mut self, link: &Link) -> Option<String> {
        match &link.target {
            Target::Lesson { name, id } => {
                let id = self.book.id(name.as_deref().unwrap_or(self.prepared.lesson.name()), id.as_deref())?;
                Some(format!("#{id}"))
            }
            Target::Typed(url) | Target::Computed(url) if url.starts_with("//") => {
                Some(format!("https:{}", escape::url(url)))
            }
            Target::Typed(url) | Target::Computed(url) => {
                let (scheme, _) = url.split_once(':')?;
                scheme.chars().all(|c| c.is_ascii_alphanumeric()).then(|| escape::url(url))
            }
            Target::File { published, .. } => {
                let message = format!("`{published}` is not part of an export, so this link is only text");
                self.warn(&link.range, message, "hand the file out with it, or link to its address on the web");
                None
            }
        }
    }

    /// A later mark is only the number. No format has a footnote inside a footnote, so that one is in brackets.
    fn note(&mut self, mark: &NoteMark) -> Nodes {
        let Some(blocks) = mark.is_first.then(|| self.notes.remove(&mark.number)).flatten() else {
            return vec![node("Superscript", [self.format.text(&(self.notes_before + mark.number).to_string())])];
        };
        if self.in_note {
            let mut words = Nodes::new();
            walk(blocks, &mut |block| {
                for passage in block.passages() {
                    words.push(self.format.text(if words.is_empty() { " (" } else { " " }));
                    words.extend(self.inlines(passage));
                }
            });
            words.extend((!words.is_empty()).then(|| self.format.text(")")));
            return words;
        }
        self.in_note = true;
        let note = node("Note", self.blocks(blocks));
        self.in_note = false;
        self.book.notes += 1;
        vec![note]
    }
}

impl Format {
    pub(super) fn code(self, code: &str) -> Json {
        match self {
            Self::Pdf => ast::raw("typst", &format!("#raw({});", quoted(code))),
            _ => node("Code", [ast::plain(), ast::printable(code).into()]),
        }
    }
}
