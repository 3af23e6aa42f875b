//! A document as the body of a page. Slots are put in after parsing, so a value can never become markup.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::footnotes::Footnotes;
use super::{Context, blocks};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::marker::{self, Piece};
use crate::document::structure::OPTIONS;
use crate::document::{Document, Slot, Value};
use crate::escape;
use crate::plot::Drawing;

struct Writer<'a> {
    document: &'a Document,
    drawings: &'a HashMap<usize, Drawing>,
    context: &'a Context<'a>,
    events: Vec<Event<'a>>,
    footnotes: Footnotes<'a>,
    /// What ends the paragraph that is open.
    paragraph_end: &'static str,
    /// A caption has opened a `<figure>`, which the next block closes.
    in_figure: bool,
    /// An image's text is an attribute, so it holds no markup.
    in_image: bool,
    /// The language and text of the code block that is open.
    code: Option<(String, String)>,
    /// For a preview: where the sentences of broken claims end, last first.
    broken: Vec<usize>,
}

pub(super) fn render(document: &Document, drawings: &HashMap<usize, Drawing>, context: &Context) -> Result<String> {
    let broken = document.claims.iter().rev().filter(|claim| !claim.holds).map(|claim| claim.end).collect();
    let mut writer = Writer {
        document,
        drawings,
        context,
        broken,
        events: Vec::new(),
        footnotes: Footnotes::default(),
        paragraph_end: "",
        in_figure: false,
        in_image: false,
        code: None,
    };
    for (event, range) in Parser::new_ext(&document.skeleton, OPTIONS).into_offset_iter() {
        writer.event(event, range.clone()).map_err(|error| error.at(&document.origins.place(range)))?;
    }
    let mut html = String::with_capacity(document.skeleton.len() * 4);
    let notes = writer.footnotes.finish();
    pulldown_cmark::html::push_html(&mut html, writer.events.into_iter().chain(notes));
    Ok(html)
}

impl<'a> Writer<'a> {
    fn html(&mut self, html: impl Into<pulldown_cmark::CowStr<'a>>) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    fn event(&mut self, event: Event<'a>, range: Range<usize>) -> Result<()> {
        let source = &self.document.skeleton[range.clone()];
        if matches!(
            event,
            Event::SoftBreak | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableCell | TagEnd::Heading(_))
        ) {
            self.flag_claims(range.end);
        }
        match event {
            Event::Text(text) => match &mut self.code {
                Some((_, code)) => code.push_str(&self.document.plain(&text)),
                None if *text == *source => {
                    let rest = self.keep_with_formula(range);
                    self.prose(rest);
                }
                None => self.events.push(Event::Text(self.document.plain(&text).into())),
            },
            Event::Code(code) => self.events.push(Event::Code(self.document.plain(&code).into())),
            Event::InlineMath(tex) => self.math(&tex, false)?,
            Event::DisplayMath(tex) => self.math(&tex, true)?,
            Event::Html(html) | Event::InlineHtml(html) => {
                self.html(self.filled(&html, |text, before, _| escape::raw_html(text, before)))
            }
            Event::Start(Tag::Paragraph) => self.open_paragraph(source),
            Event::End(TagEnd::Paragraph) => self.close_block(self.paragraph_end),
            Event::Start(Tag::Table(_)) => self.events.extend([Event::Html(blocks::SCROLL.into()), event]),
            Event::End(TagEnd::Table) => {
                self.events.push(event);
                self.close_block("</div>\n");
            }
            Event::Start(Tag::Heading { level, .. }) => {
                let id = self.document.anchor_in(source).map(Into::into);
                self.events.push(Event::Start(Tag::Heading { level, id, classes: Vec::new(), attrs: Vec::new() }));
            }
            Event::End(TagEnd::Heading(level)) => {
                if let Some(id) = self.document.anchor_in(source).filter(|_| level != HeadingLevel::H1) {
                    self.html(format!(
                        "<a class=\"anchor\" href=\"#{}\" aria-label=\"Bu bölümün bağlantısı\"></a>",
                        escape::path(id)
                    ));
                }
                self.events.push(event);
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let info =
                    if let CodeBlockKind::Fenced(info) = kind { self.document.plain(&info) } else { String::new() };
                self.code = Some((info.split([' ', ',']).next().unwrap_or_default().to_owned(), String::new()));
            }
            Event::End(TagEnd::CodeBlock) => {
                let (language, code) = self.code.take().unwrap_or_default();
                self.html(blocks::code(&language, code.trim_end_matches('\n'), self.context.highlighter));
            }
            Event::Start(Tag::BlockQuote(Some(kind))) => self.html(call_out(kind)),
            Event::End(TagEnd::BlockQuote(Some(_))) => self.html("</div>\n"),
            Event::Start(mut tag @ (Tag::Link { .. } | Tag::Image { .. })) => {
                self.in_image |= matches!(tag, Tag::Image { .. });
                if let Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. } = &mut tag {
                    (*dest_url, *title) =
                        (self.filled(dest_url, |text, _, _| text.to_owned()).into(), self.document.plain(title).into());
                }
                self.events.push(Event::Start(tag));
            }
            Event::End(TagEnd::Image) => {
                self.in_image = false;
                self.events.push(event);
            }
            Event::FootnoteReference(label) => self.events.push(self.footnotes.reference(&label)),
            Event::Start(Tag::FootnoteDefinition(_)) => self.footnotes.open(self.events.len()),
            Event::End(TagEnd::FootnoteDefinition) => self.footnotes.close(source, &mut self.events),
            other => self.events.push(other),
        }
        Ok(())
    }

    fn open_paragraph(&mut self, source: &str) {
        let (open, close) = match marker::leading(source).map(|index| &self.document.slots[index]) {
            Some(Slot::Caption(caption)) => {
                (format!("<figure id=\"{}\"><figcaption>", escape::html(&caption.anchor.id)), "</figcaption>\n")
            }
            Some(Slot::Figure(_) | Slot::Listing(_)) => (String::new(), ""),
            _ => ("<p>".to_owned(), "</p>\n"),
        };
        self.html(open);
        self.paragraph_end = close;
    }

    fn close_block(&mut self, end: &'static str) {
        self.html(end);
        if std::mem::replace(&mut self.in_figure, end.starts_with("</figcaption")) {
            self.html("</figure>\n");
        }
    }

    /// A line may break after a formula, which would strand its suffix or full stop. Returns the rest of the text.
    fn keep_with_formula(&mut self, range: Range<usize>) -> Range<usize> {
        let text = &self.document.skeleton[range.clone()];
        let attached = &text[..text.find([' ', marker::OPEN]).unwrap_or(text.len())];
        match self.events.last_mut() {
            Some(Event::InlineHtml(html)) if html.starts_with("<math") && !attached.is_empty() => {
                *html = format!("<span class=\"quantity\">{html}{}</span>", escape::html(attached)).into();
                range.start + attached.len()..range.end
            }
            _ => range,
        }
    }

    /// Text that stands in the skeleton just as it is shown.
    fn prose(&mut self, mut range: Range<usize>) {
        while !range.is_empty() {
            let end = self.broken.last().map_or(range.end, |&end| end.clamp(range.start, range.end));
            for piece in marker::pieces(&self.document.skeleton[range.start..end]) {
                match piece {
                    Piece::Text(text) => self.events.push(Event::Text(text.into())),
                    Piece::Slot(index) => self.slot(index),
                }
            }
            self.flag_claims(end);
            range.start = end;
        }
    }

    fn flag_claims(&mut self, reached: usize) {
        while self.broken.pop_if(|end| *end <= reached).is_some() {
            self.html("<mark class=\"broken\" lang=\"en\">no longer true</mark>");
        }
    }

    fn slot(&mut self, index: usize) {
        match &self.document.slots[index] {
            Slot::Value(value) if self.in_image => self.events.push(Event::Text(value.shown().into())),
            Slot::Value(value) => self.html(self.value(value)),
            Slot::Figure(figure) => self.html(blocks::plot(&figure.chart, &self.drawings[&index])),
            Slot::Listing(listing) => {
                self.html(blocks::code(&listing.language, &listing.code, self.context.highlighter))
            }
            Slot::Caption(caption) => self.html(format!("<b>{}.</b>", caption.label)),
            Slot::Anchor(_) | Slot::Link(_) | Slot::Omitted => {}
        }
    }

    fn value(&self, value: &Value) -> String {
        let text = escape::html(&value.shown()).replace('\n', "<br>");
        // A number stays on one line with its unit; a list or a long number in words may wrap.
        let is_quantity = value.raw.is_number() && text.contains(' ') && text.contains(|c: char| c.is_ascii_digit());
        let class = if is_quantity { " class=\"quantity\"" } else { "" };
        match &value.refers_to {
            Some(id) => format!("<a class=\"quantity\" href=\"#{}\">{text}</a>", escape::path(id)),
            None if self.context.traces_values => format!(
                "<span{class} data-expression=\"{}\" data-raw=\"{}\" data-place=\"{}\">{text}</span>",
                escape::html(value.expression.text()),
                escape::html(&value.raw.to_string()),
                escape::html(&value.expression.label()),
            ),
            None if is_quantity => format!("<span{class}>{text}</span>"),
            None => text,
        }
    }

    /// `text` with its addresses, and with its values as `write` gives them between the text before and after.
    fn filled(&self, text: &str, write: fn(&str, &str, &str) -> String) -> String {
        let (mut out, mut done) = (String::new(), 0);
        for (range, index) in marker::find(text) {
            out.push_str(&text[std::mem::replace(&mut done, range.end)..range.start]);
            match &self.document.slots[index] {
                Slot::Value(value) => out += &write(&value.shown(), &text[..range.start], &text[range.end..]),
                Slot::Link(link) => out += &(self.context.address)(&link.target),
                _ => {}
            }
        }
        out + &text[done..]
    }

    fn math(&mut self, tex: &str, is_display: bool) -> Result<()> {
        let mathml = blocks::math(&self.filled(tex, escape::tex), is_display);
        self.html(mathml.map_err(|cause| {
            Diagnostic::error(format!("cannot set this formula: {cause}"))
                .hint("check the TeX; a dollar sign that opens no formula is written `\\$`")
        })?);
        Ok(())
    }
}

fn call_out(kind: BlockQuoteKind) -> String {
    let (class, label) = match kind {
        BlockQuoteKind::Note => ("note", "Not"),
        BlockQuoteKind::Tip => ("tip", "İpucu"),
        BlockQuoteKind::Important => ("important", "Önemli"),
        BlockQuoteKind::Warning => ("warning", "Uyarı"),
        BlockQuoteKind::Caution => ("caution", "Dikkat"),
    };
    format!("<div class=\"callout {class}\" role=\"note\"><p class=\"label\">{label}</p>\n")
}
