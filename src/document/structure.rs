//! Where a Markdown text has prose, code, math, HTML and links, as byte ranges.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};

/// Heading attributes and metadata blocks stay off: both swallow ordinary text.
pub(crate) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Zone {
    Prose,
    CodeSpan,
    CodeBlock,
    Math,
    Html,
    /// A link's destination and title, or a reference definition.
    Address,
}

/// The inline content of one block.
#[derive(Debug)]
pub(crate) struct Passage {
    pub range: Range<usize>,
    pub kind: PassageKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PassageKind {
    Paragraph,
    Heading(usize),
    Cell,
    Item,
}

#[derive(Debug)]
pub(crate) struct Destination {
    pub range: Range<usize>,
    pub url: String,
    pub is_image: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Structure {
    pub passages: Vec<Passage>,
    /// What a reader sees as prose.
    pub prose: Vec<Range<usize>>,
    /// Every other zone, in order.
    pub zones: Vec<(Range<usize>, Zone)>,
    pub destinations: Vec<Destination>,
    pub table_starts: Vec<usize>,
    /// Cells past the header's width, which Markdown drops.
    pub dropped_cells: Vec<Range<usize>>,
    /// `[text][label]` and `[^note]` with no definition.
    pub undefined_labels: Vec<Range<usize>>,
}

impl Structure {
    pub(crate) fn of(text: &str) -> Self {
        let mut undefined = Vec::new();
        let note_undefined = |link: BrokenLink| {
            if link.link_type != LinkType::Shortcut {
                undefined.push(link.span);
            }
            None
        };
        let parser = Parser::new_with_broken_link_callback(text, OPTIONS, Some(note_undefined));
        let mut found = Self::default();
        for (_, definition) in parser.reference_definitions().iter() {
            let label_end = text[definition.span.clone()].find("]:").map_or(0, |at| at + 2);
            found.add_destination(
                text,
                definition.span.start + label_end..definition.span.end,
                &definition.dest,
                false,
            );
        }
        found.read(text, parser.into_offset_iter());
        found.zones.sort_by_key(|(range, _)| range.start);
        found.destinations.sort_by_key(|destination| destination.range.start);
        found.undefined_labels =
            undefined.into_iter().chain(found.prose.iter().flat_map(|range| footnote_marks(text, range))).collect();
        found
    }

    fn read<'a>(&mut self, text: &str, events: impl Iterator<Item = (Event<'a>, Range<usize>)>) {
        let (mut kind, mut in_passage, mut verbatim) = (PassageKind::Item, false, false);
        let (mut previous_end, mut open_links) = (0, Vec::new());
        for (event, range) in events {
            let inline = is_inline(&event) && (in_passage || !verbatim);
            match self.passages.last_mut() {
                Some(passage) if inline && in_passage => passage.range.end = passage.range.end.max(range.end),
                // The range of an escaped character leaves out its backslash.
                _ if inline => {
                    let start = range.start - usize::from(text[..range.start].ends_with('\\'));
                    self.passages.push(Passage { range: start..range.end, kind });
                }
                _ => kind = PassageKind::Item,
            }
            in_passage = inline;
            let end = if matches!(event, Event::Start(_)) { range.start } else { range.end };
            match event {
                Event::Start(Tag::Paragraph) => kind = PassageKind::Paragraph,
                Event::Start(Tag::Heading { level, .. }) => kind = PassageKind::Heading(level as usize),
                Event::Start(Tag::TableCell) => kind = PassageKind::Cell,
                Event::Start(Tag::Table(_)) => self.table_starts.push(range.start),
                Event::End(TagEnd::TableRow) => {
                    let rest = previous_end.clamp(range.start, range.end)..range.end;
                    let dropped = text[rest.clone()].contains(|c: char| c != '|' && !c.is_whitespace());
                    self.dropped_cells.extend(dropped.then_some(rest));
                }
                Event::Start(Tag::CodeBlock(_)) => {
                    verbatim = true;
                    self.zones.push((range, Zone::CodeBlock));
                }
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => self.zones.push((range, Zone::Html)),
                Event::Code(_) => self.zones.push((range, Zone::CodeSpan)),
                Event::InlineMath(_) | Event::DisplayMath(_) => self.zones.push((range, Zone::Math)),
                Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                    verbatim = matches!(link_type, LinkType::Autolink | LinkType::Email);
                    open_links.push((link_type, dest_url));
                }
                Event::End(closed @ (TagEnd::Link | TagEnd::Image)) => {
                    verbatim = false;
                    match (open_links.pop(), text[previous_end.min(range.end)..range.end].find("](")) {
                        (Some((LinkType::Inline, url)), Some(at)) => {
                            self.add_destination(
                                text,
                                previous_end + at + 2..range.end - 1,
                                &url,
                                closed == TagEnd::Image,
                            );
                        }
                        (Some((LinkType::Autolink, url)), _) => {
                            self.add_destination(text, range.start + 1..range.end - 1, &url, false);
                        }
                        _ => {}
                    }
                }
                Event::End(TagEnd::CodeBlock) => verbatim = false,
                Event::Text(_) if !verbatim => match self.prose.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => self.prose.push(range),
                },
                _ => {}
            }
            previous_end = end;
        }
    }

    /// `within` holds the destination, perhaps in angle brackets, and then perhaps a title.
    fn add_destination(&mut self, text: &str, within: Range<usize>, url: &str, is_image: bool) {
        let written = text[within.clone()].trim_start();
        let start = within.end - written.len();
        let length = match written.starts_with('<') {
            true => written.find('>').map(|at| at + 1),
            false => written.find(|c: char| c.is_ascii_whitespace()),
        };
        let range = start..start + length.unwrap_or(written.len());
        self.destinations.push(Destination { range, url: url.to_owned(), is_image });
        self.zones.push((within, Zone::Address));
    }

    pub(crate) fn zone_at(&self, offset: usize) -> Zone {
        let before = self.zones[..self.zones.partition_point(|(range, _)| range.start <= offset)].last();
        before.filter(|(range, _)| range.contains(&offset)).map_or(Zone::Prose, |(_, zone)| *zone)
    }

    /// The index of the last passage that starts at or before `offset`.
    pub(crate) fn passage_before(&self, offset: usize) -> Option<usize> {
        self.passages.partition_point(|passage| passage.range.start <= offset).checked_sub(1)
    }

    pub(crate) fn html(&self) -> impl Iterator<Item = Range<usize>> {
        self.zones.iter().filter(|(_, zone)| *zone == Zone::Html).map(|(range, _)| range.clone())
    }
}

/// The parser leaves a footnote mark with no definition as text.
fn footnote_marks(text: &str, prose: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let starts = text[prose.clone()].match_indices("[^").map(|(at, _)| prose.start + at);
    starts.filter(|&start| !text[..start].ends_with('\\')).filter_map(|start| {
        let end = start + 2 + text[start + 2..prose.end].find(['[', ']', ' '])?;
        text[end..].starts_with(']').then_some(start..end + 1)
    })
}

pub(crate) fn is_inline(event: &Event) -> bool {
    let inline_tag =
        |tag| matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image);
    match event {
        Event::Start(tag) => inline_tag(tag.to_end()),
        Event::End(tag) => inline_tag(*tag),
        Event::Html(_) | Event::Rule => false,
        _ => true,
    }
}

/// The words of a piece of inline Markdown, without its markup.
pub(crate) fn words_of(inline: &str) -> String {
    // The leading word keeps `3. düğüm` from opening a list.
    let paragraph = format!("x {inline}");
    let mut words = String::new();
    for event in Parser::new_ext(&paragraph, OPTIONS) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineMath(text) | Event::DisplayMath(text) => {
                words.push_str(&text)
            }
            Event::SoftBreak | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    words.strip_prefix('x').unwrap_or(&words).trim().to_owned()
}

/// The start of the line that holds `offset`.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// Whether this start of a line only continues a quote or a list item.
pub(crate) fn is_margin(start: &str) -> bool {
    start.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'>'))
}
