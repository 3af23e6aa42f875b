//! A built lesson's tree as the row of its leaves: sentences, tables, figures and listings, each of which knows the
//! blocks that it stands in.

mod inlines;

use std::collections::HashMap;
use std::sync::Arc;

use super::Built;
use super::phrase::{Passage, Phrase, Values};
use crate::document::{Block, BlockKind, CallOut, Document, FIGURE, Inline, TABLE, marker};
use crate::turkish::sentence;
use crate::{edits, weave};

pub(super) struct Leaf<'a> {
    pub content: Content<'a>,
    /// The heading above it, or its own.
    pub section: Arc<str>,
    /// The blocks around it, outermost first.
    pub path: Arc<[Frame]>,
    /// `Teorem 2` or `Şekil 1`, if it is the first thing under that label.
    pub label: Option<String>,
}

#[derive(Clone)]
pub(super) struct Frame {
    pub id: usize,
    /// As the report calls it.
    pub name: String,
}

pub(super) enum Content<'a> {
    Heading(Phrase<'a>),
    Sentence(Phrase<'a>),
    Table(Table<'a>),
    Figure(Figure<'a>),
    Listing(Listing),
}

#[derive(Default)]
pub(super) struct Table<'a> {
    pub title: String,
    pub alignments: Vec<String>,
    /// The header is the first.
    pub rows: Vec<Vec<Phrase<'a>>>,
}

pub(super) struct Figure<'a> {
    pub title: String,
    /// From `markdown/`.
    pub path: String,
    pub bytes: Option<&'a [u8]>,
    /// Of what it shows.
    pub digest: String,
    /// The digest of a plot's data, which earlier releases did not write.
    pub data: Option<&'a str>,
    /// Its text alternative, unless that repeats its caption.
    pub alt: Option<String>,
    pub markup: Arc<str>,
}

pub(super) struct Listing {
    pub language: String,
    pub code: String,
}

impl<'a> Leaf<'a> {
    pub(super) fn phrase(&self) -> Option<&Phrase<'a>> {
        match &self.content {
            Content::Heading(phrase) | Content::Sentence(phrase) => Some(phrase),
            _ => None,
        }
    }

    /// What the report calls it.
    pub(super) fn name(&self) -> String {
        match &self.content {
            Content::Heading(phrase) | Content::Sentence(phrase) => phrase.text(),
            Content::Table(table) => format!("the table “{}”", table.title),
            Content::Figure(figure) => format!("the figure “{}”", figure.title),
            Content::Listing(listing) => format!("the listing “{}”", listing.code.lines().next().unwrap_or_default()),
        }
    }

    /// How many blocks hold both.
    pub(super) fn depth_shared_with(&self, other: &Self) -> usize {
        self.path.iter().zip(&*other.path).take_while(|(own, other)| own.id == other.id).count()
    }
}

pub(super) fn read<'a>(built: &'a Built) -> Vec<Leaf<'a>> {
    let markdown = built.markdown.replace([marker::VALUE, marker::EMBED], "\u{fffd}");
    let values = built.record.locate(&markdown);
    let edits = values.iter().enumerate().map(|(index, (range, _))| (range.clone(), marker::of_value(index)));
    let document = weave::finished(edits::apply(&markdown, edits.collect()));
    let mut reader = Reader {
        built,
        document: &document,
        values: Values(values.into_iter().map(|(_, value)| value).collect()),
        leaves: Vec::new(),
        section: Arc::default(),
        path: Arc::default(),
        frames: 0,
        label: None,
        caption: None,
        figures: Vec::new(),
        notes: HashMap::new(),
        cited: Vec::new(),
    };
    reader.blocks(&document.blocks);
    // As on the page, notes come last and in the order of their marks.
    let mut next = 0;
    while let Some((label, section)) = reader.cited.get(next).cloned() {
        let blocks = reader.notes.remove(label).unwrap_or_default();
        (reader.section, next) = (section, next + 1);
        reader.within("footnote", |reader| reader.blocks(blocks));
    }
    reader.leaves
}

struct Reader<'a, 'd> {
    built: &'a Built<'a>,
    document: &'d Document,
    values: Values<'a>,
    leaves: Vec<Leaf<'a>>,
    section: Arc<str>,
    path: Arc<[Frame]>,
    frames: usize,
    /// For the next leaf.
    label: Option<String>,
    /// For the next table or figure.
    caption: Option<String>,
    /// Those of the passage that is being read.
    figures: Vec<Figure<'a>>,
    notes: HashMap<&'d str, &'d [Block]>,
    /// The label of each note's mark, with its section.
    cited: Vec<(&'d str, Arc<str>)>,
}

impl<'a, 'd> Reader<'a, 'd> {
    fn within(&mut self, name: &str, read: impl FnOnce(&mut Self)) {
        self.frames += 1;
        let inner = self.path.iter().cloned().chain([Frame { id: self.frames, name: name.to_owned() }]).collect();
        let outer = std::mem::replace(&mut self.path, inner);
        read(self);
        self.path = outer;
    }

    fn push(&mut self, content: Content<'a>) {
        let (section, path) = (self.section.clone(), self.path.clone());
        self.leaves.push(Leaf { content, section, path, label: self.label.take() });
    }

    fn blocks(&mut self, blocks: &'d [Block]) {
        blocks.iter().for_each(|block| self.block(block));
    }

    fn block(&mut self, block: &'d Block) {
        match &block.kind {
            BlockKind::Paragraph(content) => self.paragraph("paragraph", content),
            BlockKind::Bare(content) => self.paragraph("line", content),
            BlockKind::Html(content) => self.paragraph("HTML", content),
            BlockKind::Rule => self.sentences("rule", &Passage { words: "⸻".to_owned(), runs: Vec::new() }, 0),
            BlockKind::Heading { level, content, .. } => {
                let phrase = self.phrase(content);
                self.section = phrase.text().into();
                self.within(&format!("heading level {level}"), |reader| reader.push(Content::Heading(phrase)));
            }
            BlockKind::Quote { call_out: Some(kind), blocks, .. } => {
                self.within(&format!("{} call-out", kind.label()), |reader| reader.blocks(blocks))
            }
            BlockKind::Quote { blocks, .. } => self.quote(blocks),
            BlockKind::List { start, items } => {
                let name = start.map_or("list".to_owned(), |start| format!("list numbered from {start}"));
                self.within(&name, |reader| {
                    items.iter().for_each(|item| reader.within("item", |reader| reader.blocks(item)))
                });
            }
            BlockKind::Code { language, content } => {
                let code = self.passage(content).words;
                let (language, code) = (self.values.plain(language), self.values.plain(&code));
                self.within("listing", |reader| reader.push(Content::Listing(Listing { language, code })));
            }
            BlockKind::Table { alignments, rows } => {
                let title = self.caption.take().unwrap_or_else(|| self.section.to_string());
                let rows = rows.iter().map(|row| row.iter().map(|cell| self.phrase(cell)).collect()).collect();
                let alignments = alignments.iter().map(|one| format!("{one:?}").to_lowercase()).collect();
                self.within("table", |reader| reader.push(Content::Table(Table { title, alignments, rows })));
            }
            BlockKind::Note { label, blocks, .. } => drop(self.notes.insert(label, blocks)),
            // Finished Markdown has these as paragraphs.
            BlockKind::Figure { .. } | BlockKind::Embed(_) => {}
        }
        for figure in std::mem::take(&mut self.figures) {
            self.within("figure", |reader| reader.push(Content::Figure(figure)));
        }
    }

    /// A numbered block is stored as a quote that opens with its label.
    fn quote(&mut self, blocks: &'d [Block]) {
        let Some((first, rest)) = blocks.split_first() else { return };
        let content = first.passages().next().map_or(&[][..], Vec::as_slice);
        let source = &self.document.source[first.range.clone()];
        let is_marked = ["**", "<a id=", "<details><summary>"].iter().any(|opener| source.starts_with(opener));
        let (text, kinds) = (self.values.plain(&inlines::bare(self.document, content)), CallOut::LABELS);
        let label = kinds.iter().find_map(|(_, kind)| Some((*kind, label_length(&text, kind)?)));
        let Some((kind, length)) = label.filter(|_| is_marked) else {
            return self.within("quote", |reader| reader.blocks(blocks));
        };
        self.label = Some(text[..length].trim_end_matches('.').to_owned());
        let mut title = self.passage(content);
        title.words = title.words.replacen("<details><summary>", "", 1).replacen("</summary>", "", 1);
        let is_closer = |block: &Block| self.document.source[block.range.clone()].trim() == "</details>";
        let rest = if rest.last().is_some_and(is_closer) { &rest[..rest.len() - 1] } else { rest };
        self.within(&format!("{kind} block"), |reader| {
            reader.sentences("title", &title, title.words.ceil_char_boundary(length));
            reader.blocks(rest);
        });
    }

    fn paragraph(&mut self, name: &str, content: &'d [Inline]) {
        let passage = self.passage(content);
        let label = [FIGURE, TABLE].iter().find_map(|kind| label_length(&passage.words, kind));
        match label.filter(|_| &*passage.markup_of(0..1) == "bold") {
            Some(length) => {
                self.label = Some(passage.words[..length].trim_end_matches('.').to_owned());
                self.caption = Some(self.values.plain(passage.words.trim()));
                self.sentences("caption", &passage, length);
            }
            None => self.sentences(name, &passage, 0),
        }
    }

    fn sentences(&mut self, name: &str, passage: &Passage, start: usize) {
        self.within(name, |reader| {
            for range in sentence::split(&passage.words[start..]) {
                reader.push(Content::Sentence(reader.values.phrase(passage, start + range.start..start + range.end)));
            }
        });
    }

    fn phrase(&mut self, content: &'d [Inline]) -> Phrase<'a> {
        let passage = self.passage(content);
        self.values.phrase(&passage, 0..passage.words.len())
    }
}

/// Of the `Şekil 2.`, `İspat` or `Çözüm (Alıştırma 1).` that opens a text.
fn label_length(text: &str, kind: &str) -> Option<usize> {
    let after = text.strip_prefix(kind)?;
    let rest = match after.strip_prefix(" (") {
        Some(owner) => owner.split_once(')')?.1,
        None => after.strip_prefix(' ').map_or(after, |number| number.trim_start_matches(|c: char| c.is_ascii_digit())),
    };
    let rest = rest.strip_prefix('.').or(rest.trim().is_empty().then_some(rest))?;
    Some(text.len() - rest.len())
}
