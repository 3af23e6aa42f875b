//! A lesson's blocks. For a PDF, what pandoc has no node for is a call of the template.

use serde_json::json;

use super::ast::{self, Nodes, leaf, node, quoted};
use super::{Format, Writer, math};
use crate::document::{Block, BlockKind, CallOut, Caption, Embed, Inline, InlineKind, OUTPUT, walk};
use crate::json::Json;

/// In lines.
const SHORT: usize = 14;

impl<'a> Writer<'a, '_> {
    pub(super) fn blocks(&mut self, blocks: impl IntoIterator<Item = &'a Block>) -> Nodes {
        blocks.into_iter().flat_map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &'a Block) -> Nodes {
        match &block.kind {
            BlockKind::Paragraph(content) if self.is_source(content) => {
                let entry = self.paragraph(content, "Para");
                self.set_apart("source", "Bibliography", entry)
            }
            BlockKind::Paragraph(content) if content.iter().all(|inline| self.is_image_or_space(inline)) => {
                let images = self.paragraph(content, "Para");
                self.set_apart("centred", "Figure", images)
            }
            BlockKind::Paragraph(content) if self.format == Format::Pdf && self.leads_in(content) => {
                ast::call("lead-in", self.paragraph(content, "Para"))
            }
            BlockKind::Paragraph(content) => self.paragraph(content, "Para"),
            BlockKind::Bare(content) => self.paragraph(content, "Plain"),
            BlockKind::Html(content) => self.html_block(content),
            BlockKind::Heading { level, anchor, content } => {
                let (id, words) = (self.id(&anchor.id).unwrap_or_default(), self.inlines(content));
                // The first level starts a lesson.
                self.book.heading((*level).max(2), id, words, &self.document.text(content))
            }
            BlockKind::Quote { call_out: Some(kind), heading, blocks } => {
                self.call_out(*kind, heading.as_deref(), blocks)
            }
            BlockKind::Quote { call_out: None, blocks, .. } => vec![node("BlockQuote", self.blocks(blocks))],
            BlockKind::List { start, items } => {
                let items: Json = items.iter().map(|item| self.blocks(item)).collect();
                vec![match start {
                    Some(start) => node("OrderedList", [json!([start, leaf("Decimal"), leaf("Period")]), items]),
                    None => node("BulletList", items),
                }]
            }
            BlockKind::Code { language, content } => self.listing(language, &self.document.text(content), block),
            BlockKind::Table { alignments, rows } => self.table(alignments, rows),
            BlockKind::Figure { caption, body } => self.figure(caption, body.as_deref()),
            BlockKind::Embed(index) => match &self.document.embeds[*index] {
                Embed::Listing(listing) => self.listing(&listing.language, &listing.code, block),
                _ => {
                    let plot = Vec::from_iter(self.plot(*index, &block.range));
                    self.set_apart("centred", "Figure", vec![node("Para", plot)])
                }
            },
            BlockKind::Note { .. } => Vec::new(),
            BlockKind::Rule => vec![self.rule()],
        }
    }

    /// Under a function of the template, or else a style.
    pub(super) fn set_apart(&self, function: &str, style: &str, blocks: Nodes) -> Nodes {
        if self.format == Format::Pdf { ast::call(function, blocks) } else { vec![ast::styled(style, blocks)] }
    }

    pub(super) fn rule(&self) -> Json {
        if self.format == Format::Pdf { ast::raw_block("typst", "#rule()") } else { leaf("HorizontalRule") }
    }

    /// An entry of the bibliography.
    fn is_source(&self, content: &[Inline]) -> bool {
        content.first().is_some_and(|first| self.document.source[first.range.clone()].starts_with("<a id=\"kaynak-"))
    }

    /// A line or two that end in a colon belong with what follows.
    fn leads_in(&self, content: &[Inline]) -> bool {
        let text = self.document.text(content);
        text.ends_with(':') && text.len() < 200
    }

    fn is_image_or_space(&self, inline: &Inline) -> bool {
        match inline.kind {
            InlineKind::Text => self.document.source[inline.range.clone()].trim().is_empty(),
            InlineKind::Image { .. } | InlineKind::SoftBreak | InlineKind::SentenceEnd(_) => true,
            _ => false,
        }
    }

    /// A displayed formula is a block of its own, so that its number can stand at the margin.
    fn paragraph(&mut self, content: &[Inline], kind: &str) -> Nodes {
        let document = self.document;
        let displayed = |inline: &Inline| match inline.kind {
            InlineKind::Formula(index) => Some(&document.formulas[index]).filter(|formula| formula.is_display),
            _ => None,
        };
        let mut blocks = Nodes::new();
        for stretch in content.split_inclusive(|inline| displayed(inline).is_some()) {
            let formula = stretch.last().and_then(displayed);
            let words = self.inlines(&stretch[..stretch.len() - usize::from(formula.is_some())]);
            if !words.is_empty() {
                blocks.push(node(kind, words));
            }
            let Some(formula) = formula.filter(|formula| !formula.mathml.is_empty()) else { continue };
            self.note_letters(&formula.mathml, &formula.range);
            let ids = formula.ids.iter().filter_map(|id| self.id(id)).collect::<Vec<_>>();
            self.book.anchors.extend(ids.iter().cloned());
            let around = |inner, id: &String| node("Div", [ast::attributes(id, &[], &[]), Json::from([inner])]);
            blocks.push(ids.iter().fold(math::displayed(&formula.mathml, self.format), around));
        }
        blocks
    }

    fn listing(&mut self, language: &str, code: &str, block: &Block) -> Nodes {
        let code = code.trim_end_matches('\n');
        self.note_letters(code, &block.range);
        if self.format == Format::Pdf {
            let function = if language == OUTPUT { "output" } else { "listing" };
            let call = format!("#{function}(raw(block: true, lang: {}, {}))", quoted(language), quoted(code));
            return vec![ast::raw_block("typst", &call)];
        }
        // Some classes tell pandoc to do more than highlight.
        let language = Some(language).filter(|name| name.chars().all(|c| c.is_ascii_lowercase()) && !name.is_empty());
        vec![node("CodeBlock", [ast::attributes("", language.as_slice(), &[]), ast::printable(code).into()])]
    }

    /// The first line of a figure or a block, for a format with no template: its label in bold, and then its words.
    fn labelled(&mut self, label: &str, caption: Option<&Caption>) -> Json {
        let words = caption.map(|caption| self.inlines(&caption.content)).unwrap_or_default();
        let mut line = Vec::from_iter(caption.and_then(|caption| self.anchor(&caption.anchor.id)));
        if words.is_empty() {
            line.push(node("Strong", [self.format.text(label)]));
        } else {
            line.extend([node("Strong", [self.format.text(&format!("{label}."))]), self.format.text(" ")]);
        }
        line.extend(words);
        node("Para", line)
    }

    /// `#function(kind, label, [words])[blocks]`, where no words are `none`.
    fn template_call(&mut self, function: &str, kind: &str, label: &str, caption: Option<&Caption>) -> Json {
        let words = caption.map(|caption| self.inlines(&caption.content)).unwrap_or_default();
        let (open, close) = if words.is_empty() { ("none", ")[") } else { ("[", "])[") };
        let opener = format!("#{function}({}, {}, {open}", quoted(kind), quoted(label));
        let mut line = ast::enclosed(ast::raw("typst", &opener), words, ast::raw("typst", close));
        line.extend(caption.and_then(|caption| self.anchor(&caption.anchor.id)));
        node("Plain", line)
    }

    /// A few lines of words, which stay on one page. Typst could measure that, but only by setting them twice.
    fn is_short(&self, blocks: &[Block]) -> bool {
        let (mut lines, is_text) = (0, |block: &Block| {
            matches!(block.kind, BlockKind::Paragraph(_) | BlockKind::List { .. } | BlockKind::Bare(_))
        });
        walk(blocks, &mut |block| {
            let source = &self.document.source[block.range.clone()];
            lines += if is_text(block) && !source.contains("![") {
                source.lines().count().max(source.len() / 90)
            } else {
                SHORT
            };
        });
        lines < SHORT
    }

    fn call_out(&mut self, kind: CallOut, heading: Option<&Caption>, blocks: &'a [Block]) -> Nodes {
        let label = heading.map_or(kind.label(), |heading| &heading.label);
        if self.format == Format::Pdf {
            let opener = self.template_call(
                &format!("callout.with(short: {})", self.is_short(blocks)),
                &kind.english(),
                label,
                heading,
            );
            return ast::enclosed(opener, self.blocks(blocks), ast::raw_block("typst", "]"));
        }
        let style = if kind.is_sequel() { "Sequel" } else { "Callout" };
        let mut inside = vec![ast::styled(&format!("{style} Label"), vec![self.labelled(label, heading)])];
        inside.extend(self.blocks(blocks));
        vec![ast::styled(style, inside)]
    }

    fn figure(&mut self, caption: &Caption, body: Option<&'a Block>) -> Nodes {
        let is_table = body.is_some_and(|body| matches!(body.kind, BlockKind::Table { .. }));
        if self.format == Format::Pdf {
            let kind = if is_table { "table" } else { "figure" };
            let opener = self.template_call("captioned", kind, &caption.label, Some(caption));
            return ast::enclosed(opener, self.blocks(body), ast::raw_block("typst", "]"));
        }
        let style = if is_table { "Table Caption" } else { "Caption" };
        let mut blocks = vec![ast::styled(style, vec![self.labelled(&caption.label, Some(caption))])];
        blocks.extend(self.blocks(body));
        blocks
    }
}
