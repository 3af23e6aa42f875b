//! A lesson as Markdown: the author's own source, rewritten only where a git host would show something else than the
//! page does. Its plots and its record of values go with it.

mod inlines;
pub(crate) mod record;

use std::collections::VecDeque;
use std::ops::Range;

use super::{Edition, Files, Prepared};
use crate::diagnostic::Result;
use crate::document::{
    Anchor, Block, BlockKind, CallOut, Caption, Document, Embed, Inline, InlineKind, Target, Value, is_margin,
    line_start, margin_of, marker,
};
use crate::escape;
use crate::value::chart::Chart;

/// Copies the source as it walks the tree.
struct Writer<'a> {
    document: &'a Document,
    prepared: &'a Prepared<'a>,
    edition: &'a Edition<'a>,
    out: String,
    /// How much of the source has been written.
    done: usize,
    /// Those still to be rewritten. A reference's address stands apart from its link, so the tree does not order them.
    addresses: VecDeque<(Range<usize>, String)>,
    /// Each value and where it stands in `out`.
    values: Vec<(&'a Value, Range<usize>)>,
    in_cell: bool,
}

/// What a run of inlines stands in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Paragraph,
    /// Prose that cannot have a block in it.
    Phrase,
    CodeSpan,
    CodeBlock,
    Html,
    Tag,
}

pub(crate) fn write(prepared: &Prepared, edition: &Edition, files: &mut Files) -> Result<()> {
    let (lesson, document) = (prepared.lesson, &prepared.lesson.document);
    let rewritten =
        document.links.iter().filter(|link| !matches!(link.target, Target::Typed(_)) && !link.range.is_empty());
    let mut addresses: Vec<_> =
        rewritten.map(|link| (link.range.clone(), prepared.address(&link.target, "md"))).collect();
    addresses.sort_by_key(|(range, _)| range.start);
    addresses.dedup_by_key(|(range, _)| range.start);
    let (out, addresses) = (String::with_capacity(document.source.len() * 5 / 4), addresses.into());
    let mut writer =
        Writer { document, prepared, edition, out, done: 0, addresses, values: Vec::new(), in_cell: false };
    document.blocks.iter().for_each(|block| writer.block(block));
    writer.copy_to(document.source.len());

    let name = lesson.name();
    prepared.copy_attachments("markdown", edition, files);
    for (embed, drawing) in document.embeds.iter().zip(&prepared.drawings) {
        if let (Embed::Plot(plot), Some(drawing)) = (embed, drawing) {
            let svg = drawing.standalone(plot.caption.as_deref().unwrap_or(lesson.title()));
            let svg = format!("{svg}{DATA_COMMENT}{:016x} -->\n", data_digest(&plot.chart));
            files.insert(format!("markdown/{name}/{}.svg", plot.name), svg.into());
        }
    }
    files.insert(format!("values/{name}.json"), record::render(lesson, &writer.out, &writer.values));
    files.insert(format!("markdown/{name}.md"), writer.out.into());
    Ok(())
}

/// Ends a plot's file, since its data may change by less than a pixel.
pub(crate) const DATA_COMMENT: &str = "<!-- data: ";

/// Of the table that the page has under the plot.
fn data_digest(chart: &Chart) -> u64 {
    let cells = chart.series.iter().flat_map(|series| (0..series.values.len()).map(|index| chart.cell(series, index)));
    let rules = chart.rules_in_words().map(|(_, value)| value);
    let table: Vec<String> = chart.labels.iter().cloned().chain(cells).chain(rules).collect();
    xxhash_rust::xxh3::xxh3_64(table.join("\n").as_bytes())
}

fn longest_run(text: &str, mark: char) -> usize {
    text.split(|c| c != mark).map(str::len).max().unwrap_or(0)
}

impl<'a> Writer<'a> {
    fn copy_to(&mut self, end: usize) {
        while let Some((range, address)) = self.addresses.pop_front_if(|(range, _)| range.start < end) {
            if range.start >= self.done {
                self.copy_plainly_to(range.start);
                self.out.push_str(&address);
                self.done = range.end;
            }
        }
        self.copy_plainly_to(end);
    }

    /// A value that the tree does not hold is in a link's title or a fence's language.
    fn copy_plainly_to(&mut self, end: usize) {
        let source = self.document.source.get(self.done..end).unwrap_or_default();
        if source.contains(marker::VALUE) {
            let escaped = |index: usize| escape::markdown(&self.document.values[index].shown()).replace('"', "&quot;");
            self.out.push_str(&marker::fill(source, escaped));
        } else {
            self.out.push_str(source);
        }
        self.done = self.done.max(end);
    }

    fn replace(&mut self, range: Range<usize>, with: &str) {
        self.copy_to(range.start);
        self.out.push_str(with);
        self.done = self.done.max(range.end);
    }

    /// What keeps a new line inside the quotes and items that are open at `at`.
    fn margin(&self, at: usize) -> String {
        margin_of(&self.document.source[line_start(&self.document.source, at)..at])
    }

    /// Git hosts make their own ids for headings, so ours are written out only where something needs them.
    fn anchor(&self, Anchor { id, range }: &Anchor) -> Option<String> {
        let is_linked = || self.edition.linked.contains(&(self.prepared.lesson.name().to_owned(), id.clone()));
        (!range.is_empty() || is_linked()).then(|| format!("<a id=\"{id}\"></a>"))
    }

    fn block(&mut self, block: &'a Block) {
        let (source, range) = (&self.document.source, block.range.clone());
        match &block.kind {
            BlockKind::Paragraph(content) | BlockKind::Bare(content) => self.inlines(content, Setting::Paragraph),
            BlockKind::Html(content) => self.inlines(content, Setting::Html),
            BlockKind::Code { content, .. } => self.code(range, content, Setting::CodeBlock),
            BlockKind::Heading { anchor, content, .. } => {
                self.inlines(content, Setting::Phrase);
                self.replace(
                    anchor.range.clone(),
                    &self.anchor(anchor).map(|tag| format!(" {tag}")).unwrap_or_default(),
                );
            }
            BlockKind::Table { .. } => {
                self.in_cell = true;
                block.passages().for_each(|cell| self.inlines(cell, Setting::Phrase));
                self.in_cell = false;
            }
            BlockKind::Figure { caption, body } => {
                let anchor = self.anchor(&caption.anchor).unwrap_or_default();
                self.replace(caption.opener.clone(), &format!("{anchor}**{}.**", caption.label));
                self.inlines(&caption.content, Setting::Phrase);
                self.replace(caption.anchor.range.clone(), "");
                let start = body.as_ref().map_or(self.done, |body| body.range.start);
                if source[self.done..start].matches('\n').count() == 1 {
                    let line = line_start(source, start);
                    self.replace(line..line, &format!("{}\n", source[line..start].trim_end()));
                }
            }
            BlockKind::Embed(index) => {
                let written = self.embed(&self.document.embeds[*index], &self.margin(range.start));
                self.replace(range.start..range.start + source[range].trim_end().len(), &written);
            }
            // Its own range takes in the link definitions after it.
            BlockKind::Note { number: None, blocks, .. } => {
                return self.replace(range.start..blocks.last().map_or(range.end, |last| last.range.end), "");
            }
            BlockKind::Note { label, number: Some(number), .. } => self.note_label(range, label, *number),
            BlockKind::Quote { call_out: Some(kind), heading: Some(heading), blocks } => {
                return self.call_out(*kind, heading, blocks, range);
            }
            BlockKind::Quote { .. } | BlockKind::List { .. } | BlockKind::Rule => {}
        }
        block.inner().for_each(|inner| self.block(inner));
    }

    /// It stays a quote, under a bold label. Git hosts fold a solution too.
    fn call_out(&mut self, kind: CallOut, heading: &'a Caption, blocks: &'a [Block], range: Range<usize>) {
        let (source, margin) = (&self.document.source, self.margin(heading.opener.start));
        let (anchor, label) = (self.anchor(&heading.anchor).unwrap_or_default(), &heading.label);
        let title = heading.content.first().map_or("", |_| " ");
        let opener = match kind {
            CallOut::Solution => format!("<details><summary>{anchor}{label}{}{title}", title.replace(' ', ".")),
            _ if kind.is_alert() => format!("[!{}]\n{margin}{anchor}", kind.english().to_uppercase()),
            _ if title.is_empty() => format!("{anchor}**{label}**"),
            _ => format!("{anchor}**{label}.** "),
        };
        self.replace(heading.opener.clone(), &opener);
        self.inlines(&heading.content, Setting::Phrase);
        let line_end = self.done.max(heading.anchor.range.start);
        let line_end = line_end + source[line_end..].find('\n').unwrap_or_default();
        self.replace(
            heading.anchor.range.start.max(self.done)..line_end,
            if kind == CallOut::Solution { "</summary>" } else { "" },
        );
        let blank = format!("\n{}", margin.trim_end());
        if blocks.first().is_some_and(|first| source[line_end..first.range.start].matches('\n').count() == 1) {
            self.out.push_str(&blank);
        }
        blocks.iter().for_each(|block| self.block(block));
        if kind == CallOut::Solution {
            let end = (range.start + source[range].trim_end().len()).max(self.done);
            let is_blank = is_margin(&source[line_start(source, end)..end]);
            self.replace(end..end, &format!("{}\n{margin}</details>", if is_blank { "" } else { &blank }));
        }
    }

    /// A label cannot hold every text, so one with a value in it gives way to its number.
    fn note_label(&mut self, range: Range<usize>, label: &str, number: usize) {
        if label.contains(marker::VALUE) {
            let length = self.document.source[range.clone()].find(']').unwrap_or_default();
            self.replace(range.start..range.start + length, &format!("[^_{number}"));
        }
    }

    fn embed(&self, embed: &Embed, margin: &str) -> String {
        match embed {
            Embed::Plot(plot) => {
                let alt = plot.caption.clone().unwrap_or_else(|| plot.chart.description());
                let path = format!("{}/{}.svg", self.prepared.lesson.name(), plot.name);
                format!("![{}]({})", escape::markdown(&alt), escape::path(&path))
            }
            Embed::Listing(listing) => {
                let fence = "`".repeat(longest_run(&listing.code, '`').max(2) + 1);
                format!("{fence}{}\n{}\n{fence}", listing.language, listing.code).replace('\n', &format!("\n{margin}"))
            }
            Embed::Omitted => String::new(),
        }
    }

    /// Code has no escapes, so its delimiters grow past any that a value inside holds.
    fn code(&mut self, range: Range<usize>, content: &'a [Inline], setting: Setting) {
        let code = self.document.source[range.clone()].trim_end();
        let mark = code.chars().next().filter(|mark| matches!(mark, '`' | '~'));
        let has_value = content.iter().any(|inline| matches!(inline.kind, InlineKind::Value(_)));
        let Some(mark) = mark.filter(|_| has_value) else { return self.inlines(content, setting) };
        let (inside, end) = (self.document.text(content), range.start + code.len());
        let opener = range.start..end - code.trim_start_matches(mark).len();
        let closer = range.start + code.trim_end_matches(mark).len()..end;
        if !(inside.starts_with(mark) || inside.ends_with(mark) || longest_run(&inside, mark) >= opener.len()) {
            return self.inlines(content, setting);
        }
        let fence = mark.to_string().repeat(opener.len().max(longest_run(&inside, mark) + 1));
        let is_padded = content.first().is_some_and(|first| first.range.start > opener.end);
        let pad = if setting == Setting::CodeSpan && !is_padded { " " } else { "" };
        self.replace(opener, &format!("{fence}{pad}"));
        self.inlines(content, setting);
        if !closer.is_empty() {
            self.replace(closer, &format!("{pad}{fence}"));
        }
    }
}
