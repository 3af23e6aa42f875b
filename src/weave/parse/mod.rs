//! The one place where Markdown is parsed: from a document's source to its blocks.

mod addresses;
mod call_outs;
mod dollars;
mod html;
mod inlines;

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, BrokenLink, CodeBlockKind, Event, LinkType, Options, Tag};

pub(super) use self::call_outs::name_in;
use crate::document::{
    Alignment, Anchor, Block, BlockKind, CallOut, Document, Formula, Inline, InlineKind, Link, Slip, extent, marker,
};
use crate::limits;

/// Heading attributes and metadata blocks stay off: both swallow ordinary text.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);
/// A mask can uncover another fault, but real text needs one or two.
const MOST_MASKS: usize = 6;

type Events<'a> = Vec<(Event<'a>, Range<usize>)>;

struct Parser<'a> {
    source: &'a str,
    /// What pulldown-cmark saw.
    masked: &'a str,
    events: Peekable<<Events<'a> as IntoIterator>::IntoIter>,
    /// Where each reference definition stands, by its lower-case label.
    definitions: Definitions,
    formulas: Vec<Formula>,
    links: Vec<Link>,
    slips: Vec<(Range<usize>, Slip)>,
    html: html::State,
    /// How many quotes and links are open.
    quotes: usize,
    open_links: usize,
    in_cell: bool,
}

/// The ids that HTML tags define, each with its range.
pub(crate) type TypedIds = Vec<(String, Range<usize>)>;

/// Fills in the blocks, formulas, links and slips of a document that has only its source. Addresses, labels and
/// titles still hold markers. The error is where the text is nested too deeply.
pub(crate) fn parse(document: &mut Document) -> Result<TypedIds, Range<usize>> {
    parse_from(0, document)
}

/// For a document that has been parsed up to `start`, where no block is open.
pub(super) fn parse_from(start: usize, document: &mut Document) -> Result<TypedIds, Range<usize>> {
    let mut mask: Option<String> = None;
    for round in 0.. {
        let (masked, mut slips) = (mask.as_deref().unwrap_or(&document.source), Vec::new());
        let (events, definitions) = events_of(masked, start, &mut slips)?;
        if let Some(better) = (round < MOST_MASKS).then(|| dollars::mask(masked, &events)).flatten() {
            mask = Some(better);
            continue;
        }
        let html = html::State::new(closed_tags(&events));
        let mut parser = Parser {
            source: &document.source,
            masked,
            events: events.into_iter().peekable(),
            definitions,
            formulas: std::mem::take(&mut document.formulas),
            links: std::mem::take(&mut document.links),
            slips,
            html,
            quotes: 0,
            open_links: 0,
            in_cell: false,
        };
        document.blocks.extend(parser.blocks());
        (document.formulas, document.links) = (parser.formulas, parser.links);
        document.slips.extend(parser.slips);
        return Ok(parser.html.ids);
    }
    unreachable!("the last round takes no mask")
}

type Definitions = HashMap<String, Range<usize>>;

fn events_of<'a>(
    text: &'a str,
    start: usize,
    slips: &mut Vec<(Range<usize>, Slip)>,
) -> Result<(Events<'a>, Definitions), Range<usize>> {
    let (text, shifted) = (&text[start..], |range: Range<usize>| start + range.start..start + range.end);
    let note_undefined = |link: BrokenLink| {
        if link.link_type != LinkType::Shortcut {
            slips.push((shifted(link.span), Slip::UndefinedLabel));
        }
        None
    };
    let parser = pulldown_cmark::Parser::new_with_broken_link_callback(text, OPTIONS, Some(note_undefined));
    let definitions = parser.reference_definitions().iter();
    let definitions =
        definitions.map(|(label, definition)| (label.to_lowercase(), shifted(definition.span.clone()))).collect();
    let (mut events, mut depth) = (Vec::with_capacity(text.len().min(1 << 20) / 8), 0);
    for (event, range) in parser.into_offset_iter() {
        let range = shifted(range);
        depth = depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        if depth > limits::NESTING {
            return Err(range.start..range.start + 1);
        }
        events.push((event, range));
    }
    Ok((events, definitions))
}

/// The lower-case names of the end tags in the typed HTML.
fn closed_tags(events: &Events) -> HashSet<String> {
    let fragments = events.iter().filter_map(|(event, _)| match event {
        Event::Html(html) | Event::InlineHtml(html) => Some(html),
        _ => None,
    });
    fragments.flat_map(|html| html::end_tags(html)).collect()
}

impl Parser<'_> {
    /// Up to the end of the block that is open, which is taken too.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            if self.events.peek().is_some_and(|(event, _)| inlines::starts_inline(event)) {
                let content = self.inlines();
                blocks.push(Block { range: extent(&content), kind: BlockKind::Bare(content) });
            }
            match self.events.next() {
                Some((Event::Start(tag), range)) => blocks.push(Block { kind: self.block(tag, &range), range }),
                Some((Event::Rule, range)) => blocks.push(Block { kind: BlockKind::Rule, range }),
                _ => return blocks,
            }
        }
    }

    fn block(&mut self, tag: Tag, range: &Range<usize>) -> BlockKind {
        match tag {
            Tag::Heading { level, .. } => {
                BlockKind::Heading { level: level as usize, anchor: Anchor::default(), content: self.content() }
            }
            Tag::BlockQuote(kind) => {
                self.quotes += 1;
                let mut blocks = self.blocks();
                self.quotes -= 1;
                let (own, heading) =
                    kind.is_none().then(|| call_outs::take_heading(&mut blocks, self.source)).flatten().unzip();
                BlockKind::Quote { call_out: kind.map(call_out).or(own), heading, blocks }
            }
            Tag::List(start) => {
                let mut items = Vec::new();
                while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
                    items.push(self.blocks());
                }
                BlockKind::List { start, items }
            }
            Tag::FootnoteDefinition(label) => {
                BlockKind::Note { label: label.to_lowercase(), number: None, blocks: self.blocks() }
            }
            Tag::CodeBlock(kind) => self.code(kind, range),
            Tag::Table(alignments) => {
                BlockKind::Table { alignments: alignments.into_iter().map(alignment).collect(), rows: self.rows() }
            }
            Tag::HtmlBlock => {
                let lines =
                    std::iter::from_fn(|| self.events.next().filter(|(event, _)| !matches!(event, Event::End(_))));
                let lines: Vec<_> = lines.map(|(_, range)| range).collect();
                BlockKind::Html(self.html(&lines))
            }
            _ => {
                let (content, text) = (self.content(), self.source[range.clone()].trim_end());
                let embed = text.starts_with(marker::EMBED).then(|| marker::find(text, marker::EMBED).next()).flatten();
                embed.map_or(BlockKind::Paragraph(content), |(_, index)| BlockKind::Embed(index))
            }
        }
    }

    /// The inlines of the block or the span that is open, whose end is taken too.
    fn content(&mut self) -> Vec<Inline> {
        let content = self.inlines();
        self.events.next();
        content
    }

    fn code(&mut self, kind: CodeBlockKind, range: &Range<usize>) -> BlockKind {
        let mut content = Vec::new();
        while let Some((Event::Text(text), range)) = self.events.next() {
            match self.source[range.clone()] == *text {
                true => self.push_leaves(&mut content, range),
                false => content.push(Inline { range, kind: InlineKind::Decoded(text.into_string()) }),
            }
        }
        let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
        match info.split([' ', ',']).next().unwrap_or_default() {
            "math" => {
                let range = range.start..range.start + self.source[range.clone()].trim_end().len();
                let tex: String = content.iter().map(|inline| &self.source[inline.range.clone()]).collect();
                BlockKind::Paragraph(vec![self.formula(tex.trim_end(), range, true)])
            }
            language => BlockKind::Code { language: language.to_owned(), content },
        }
    }

    fn rows(&mut self) -> Vec<Vec<Vec<Inline>>> {
        let mut rows = Vec::new();
        self.in_cell = true;
        while let Some((Event::Start(_), row)) = self.events.next() {
            let (mut cells, mut end) = (Vec::new(), row.start);
            while let Some((Event::Start(Tag::TableCell), cell)) = self.events.next() {
                cells.push(self.content());
                end = cell.end.min(row.end);
            }
            if self.source[end..row.end].contains(|c: char| c != '|' && !c.is_whitespace()) {
                self.slips.push((end..row.end, Slip::DroppedCells));
            }
            rows.push(cells);
        }
        self.in_cell = false;
        rows
    }

    /// The lines of a span that may have several, without the margins of the quotes and items around it.
    fn lines(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut lines, mut end) = (Vec::new(), range.start);
        for line in self.source[range].split_inclusive('\n') {
            end += line.len();
            let mut words = line;
            if !lines.is_empty() {
                for _ in 0..self.quotes {
                    words = words.trim_start_matches([' ', '\t']).strip_prefix('>').unwrap_or(words);
                }
                words = words.trim_start_matches([' ', '\t']);
            }
            lines.push(end - words.len()..end);
        }
        lines
    }
}

fn call_out(kind: BlockQuoteKind) -> CallOut {
    match kind {
        BlockQuoteKind::Note => CallOut::Note,
        BlockQuoteKind::Tip => CallOut::Tip,
        BlockQuoteKind::Important => CallOut::Important,
        BlockQuoteKind::Warning => CallOut::Warning,
        BlockQuoteKind::Caution => CallOut::Caution,
    }
}

fn alignment(alignment: pulldown_cmark::Alignment) -> Alignment {
    match alignment {
        pulldown_cmark::Alignment::None => Alignment::None,
        pulldown_cmark::Alignment::Left => Alignment::Left,
        pulldown_cmark::Alignment::Center => Alignment::Centre,
        pulldown_cmark::Alignment::Right => Alignment::Right,
    }
}
