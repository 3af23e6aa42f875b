//! A built lesson as a reviewer reads it: sentences, tables, figures and listings, with its values found again.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::document::marker::{self, Piece};
use crate::document::structure::{OPTIONS, is_inline};
use crate::document::{FIGURE, TABLE};
use crate::edits::Edits;
use crate::render::record::{Printed, Record};
use crate::turkish::sentence;
use crate::turkish::suffix::{Clitic, leading_word};

/// A word, a punctuation mark, or a value with its unit and suffix.
pub(super) struct Token<'a> {
    pub text: String,
    /// The same for tokens that differ only by a value and what follows from it.
    pub key: String,
    pub value: Option<&'a Printed>,
    pub follows_space: bool,
}

#[derive(Default)]
pub(super) struct Phrase<'a>(pub Vec<Token<'a>>);

/// Something in the lesson, with the heading or the caption above it.
pub(super) struct Under<T> {
    pub title: String,
    pub item: T,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub sentences: Vec<Under<Phrase<'a>>>,
    /// The header is the first row.
    pub tables: Vec<Under<Vec<Vec<Phrase<'a>>>>>,
    /// Each one's path, from `markdown/`.
    pub figures: Vec<Under<String>>,
    pub listings: Vec<Under<String>>,
}

pub(super) fn joined(tokens: &[Token]) -> String {
    let spaced = tokens
        .iter()
        .enumerate()
        .flat_map(|(index, token)| [if index > 0 && token.follows_space { " " } else { "" }, &token.text]);
    spaced.collect()
}

impl Phrase<'_> {
    pub(super) fn text(&self) -> String {
        joined(&self.0)
    }

    pub(super) fn keys(&self) -> Vec<&str> {
        self.0.iter().map(|token| token.key.as_str()).collect()
    }
}

impl<'a> Outline<'a> {
    pub(super) fn read(markdown: &str, record: &'a Record) -> Self {
        let markdown = markdown.replace(marker::OPEN, "\u{fffd}");
        let mut values = record.locate(&markdown);
        // Printed words, such as the verb that a branch chose, are wording.
        values.retain(|(_, value)| !value.raw.is_string() || value.text.contains(|c: char| c.is_ascii_digit()));
        let mut edits = Edits::default();
        values.iter().enumerate().for_each(|(index, (range, _))| edits.replace(range.clone(), marker::of(index)));
        let mut reader = Reader { values: values.into_iter().map(|(_, value)| value).collect(), ..Reader::default() };
        Parser::new_ext(&edits.apply(&markdown).0, OPTIONS).for_each(|event| reader.event(event));
        reader.outline
    }
}

#[derive(Default)]
struct Reader<'a> {
    values: Vec<&'a Printed>,
    outline: Outline<'a>,
    section: String,
    caption: Option<String>,
    words: String,
    /// Where an open image's text starts in `words`, or an open link's address.
    open: Vec<(usize, String)>,
}

impl<'a> Reader<'a> {
    fn event(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Code(text) => self.words.push_str(&text),
            Event::Html(html) => self.words.push_str(&html),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => self.words.extend(["$", tex.trim(), "$"]),
            Event::SoftBreak | Event::HardBreak => self.words.push('\n'),
            Event::InlineHtml(html) if html.starts_with("<br") => self.words.push(' '),
            Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => {
                self.open.push((self.words.len(), dest_url.into_string()))
            }
            Event::End(TagEnd::Link) => {
                let address = self.open.pop().map(|(_, address)| address).filter(|address| address.contains("//"));
                self.words.extend(address.map(|address| format!(" <{address}>")));
            }
            Event::End(TagEnd::Image) => {
                let (start, path) = self.open.pop().unwrap_or_default();
                let alt = self.words.split_off(start.min(self.words.len()));
                let title = self.caption.take().unwrap_or_else(|| self.plain(&alt));
                self.outline
                    .figures
                    .push(Under { title, item: percent_decode_str(&path).decode_utf8_lossy().into_owned() });
            }
            Event::Start(Tag::Table(_)) => {
                self.end_passage();
                self.outline.tables.push(Under {
                    title: self.caption.take().unwrap_or_else(|| self.section.clone()),
                    item: Vec::new(),
                });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                if let Some(table) = self.outline.tables.last_mut() {
                    table.item.push(Vec::new());
                }
            }
            Event::End(TagEnd::TableCell) => {
                let cell = self.phrase(&self.words);
                if let Some(row) = self.outline.tables.last_mut().and_then(|table| table.item.last_mut()) {
                    row.push(cell);
                }
                self.words.clear();
            }
            Event::End(TagEnd::CodeBlock) => {
                self.outline.listings.push(Under { title: self.section.clone(), item: self.plain(&self.words) });
                self.words.clear();
            }
            Event::End(TagEnd::Heading(_)) => {
                self.section = self.plain(self.words.trim());
                self.end_passage();
            }
            _ if !is_inline(&event) => self.end_passage(),
            _ => {}
        }
    }

    fn end_passage(&mut self) {
        let words = std::mem::take(&mut self.words);
        if words.trim().is_empty() {
            return;
        }
        // A caption's number shifts when a figure is inserted above it, which is no change to this one.
        let numbered =
            [FIGURE, TABLE].iter().find_map(|kind| words.strip_prefix(kind)?.strip_prefix(' ')?.split_once(". "));
        let caption = numbered.filter(|(number, _)| number.parse::<u32>().is_ok()).map(|(_, rest)| rest);
        self.caption = caption.map(|_| self.plain(&words).replace('\n', " "));
        let words = caption.unwrap_or(&words);
        for range in sentence::split(words) {
            self.outline.sentences.push(Under { title: self.section.clone(), item: self.phrase(&words[range]) });
        }
    }

    fn plain(&self, text: &str) -> String {
        let piece = |piece| match piece {
            Piece::Text(text) => Cow::from(text),
            Piece::Slot(index) => self.values.get(index).map(|value| value.shown()).unwrap_or_default().into(),
        };
        marker::pieces(text).map(piece).collect()
    }

    fn phrase(&self, text: &str) -> Phrase<'a> {
        let (mut tokens, mut rest) = (Vec::<Token>::new(), text.trim());
        while let Some(first) = rest.trim_start().chars().next() {
            let (follows_space, start) = (rest.starts_with(char::is_whitespace), rest.trim_start());
            let value = marker::leading(start).and_then(|index| self.values.get(index).copied());
            let mut length = match value {
                Some(_) => start.find(marker::CLOSE).unwrap_or_default() + marker::CLOSE.len_utf8(),
                None => leading_word(start).len().max(first.len_utf8()),
            };
            // A suffix that emphasis parted from its value, and the inside of `FNV-1a` or `T1’e`.
            let joiners: &[char] = if value.is_some() { &['’'] } else { &['’', '\'', '-', '.', ','] };
            while let Some(more) = start[length..]
                .strip_prefix(joiners)
                .filter(|more| !leading_word(more).is_empty() && (value.is_some() || first.is_alphanumeric()))
            {
                length = start.len() - more.len() + leading_word(more).len();
            }
            let text = self.plain(&start[..length]);
            let key = match (value, Clitic::parse(&text)) {
                (Some(value), _) if value.raw.is_string() => format!(
                    "#{}’{}",
                    value.text.replace(|c: char| c.is_ascii_digit() || ".,".contains(c), ""),
                    value.chain
                ),
                (Some(value), _) => format!("#’{}", value.chain),
                (_, Some(clitic)) if tokens.last().is_some_and(|token| token.value.is_some()) => format!("{clitic:?}"),
                _ => text.clone(),
            };
            tokens.push(Token { text, key, value, follows_space });
            rest = &start[length..];
        }
        Phrase(tokens)
    }
}
