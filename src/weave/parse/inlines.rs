//! Parses what stands inside a block.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::{Parser, addresses, dollars};
use crate::document::{Emphasis, Formula, Inline, InlineKind, Link, LinkForm, NoteMark, Slip, Target, Term, marker};

pub(super) fn starts_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
        }
        _ => !matches!(event, Event::End(_) | Event::Html(_) | Event::Rule),
    }
}

impl Parser<'_> {
    /// Up to the next event that is no inline.
    pub(super) fn inlines(&mut self) -> Vec<Inline> {
        let mut content = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| starts_inline(event)) {
            let kind = match event {
                Event::Text(text) => {
                    self.text(&mut content, &text, range);
                    continue;
                }
                Event::InlineHtml(_) => {
                    content.extend(self.html(&self.lines(range)));
                    continue;
                }
                Event::InlineMath(_) | Event::DisplayMath(_) => {
                    content.push(self.dollar_formula(range, matches!(event, Event::DisplayMath(_))));
                    continue;
                }
                Event::Code(_) => InlineKind::Code(self.code_span(range.clone())),
                Event::FootnoteReference(label) => {
                    InlineKind::NoteMark(Box::new(NoteMark { label: label.to_lowercase(), number: 0, is_first: false }))
                }
                Event::TaskListMarker(is_done) => InlineKind::Checkbox(is_done),
                Event::HardBreak => InlineKind::HardBreak,
                Event::Start(Tag::Emphasis) => InlineKind::Emphasis(Emphasis::Italic, self.content()),
                Event::Start(Tag::Strong) => InlineKind::Emphasis(Emphasis::Bold, self.content()),
                Event::Start(Tag::Strikethrough) => InlineKind::Emphasis(Emphasis::Struck, self.content()),
                Event::Start(tag) => self.link(tag, &range),
                _ => InlineKind::SoftBreak,
            };
            content.push(Inline { range, kind });
        }
        content
    }

    fn text(&mut self, content: &mut Vec<Inline>, text: &str, mut range: Range<usize>) {
        let masked = self.masked;
        if masked[range.clone()] != *text {
            return content.push(Inline { range, kind: InlineKind::Decoded(text.to_owned()) });
        }
        // The range of an escaped character leaves out its backslash.
        let is_taken = content.last().is_some_and(|last| last.range.end == range.start);
        if !is_taken && masked[..range.start].ends_with('\\') && text.starts_with(|c: char| c.is_ascii_punctuation()) {
            let kind = InlineKind::Decoded(text[..1].to_owned());
            content.push(Inline { range: range.start - 1..range.start + 1, kind });
            range.start += 1;
        }
        let runs_on = |end: usize, (event, next): &(Event, Range<usize>)| {
            next.start == end && matches!(event, Event::Text(text) if masked[next.clone()] == **text)
        };
        while let Some((_, next)) = self.events.next_if(|next| runs_on(range.end, next)) {
            range.end = next.end;
        }
        self.note_undefined_marks(&range);
        let words = &self.source[range.clone()];
        let mut done = range.start;
        for (found, url) in addresses::find(words).filter(|_| self.open_links + self.html.open_links == 0) {
            let (found, mut inside) = (range.start + found.start..range.start + found.end, Vec::new());
            self.push_leaves(content, std::mem::replace(&mut done, found.end)..found.start);
            self.push_leaves(&mut inside, found.clone());
            let link = self.links.len();
            self.links.push(Link {
                target: Target::Typed(url),
                title: String::new(),
                is_image: false,
                range: found.start..found.start,
            });
            content
                .push(Inline { range: found, kind: InlineKind::Link { link, form: LinkForm::Bare, content: inside } });
        }
        self.push_leaves(content, done..range.end);
    }

    /// The parser leaves a footnote mark with no definition as text.
    fn note_undefined_marks(&mut self, text: &Range<usize>) {
        for at in memchr::memchr_iter(b'[', self.source[text.clone()].as_bytes()) {
            let Some(label) = self.source[text.start + at..text.end].strip_prefix("[^") else { continue };
            if let Some(length) = label.find(['[', ']', ' ']).filter(|&length| label[length..].starts_with(']')) {
                self.slips.push((text.start + at..text.start + at + length + 3, Slip::UndefinedLabel));
            }
        }
    }

    /// Source that reads as it stands, split at its values.
    pub(super) fn push_leaves(&self, content: &mut Vec<Inline>, range: Range<usize>) {
        let mut done = range.start;
        for (found, index) in marker::find(&self.source[range.clone()], marker::VALUE) {
            let found = range.start + found.start..range.start + found.end;
            self.push_text(content, std::mem::replace(&mut done, found.end)..found.start);
            content.push(Inline { range: found, kind: InlineKind::Value(index) });
        }
        self.push_text(content, done..range.end);
    }

    fn push_text(&self, content: &mut Vec<Inline>, range: Range<usize>) {
        let mut push =
            |range: Range<usize>, kind| content.extend((!range.is_empty()).then_some(Inline { range, kind }));
        let mut done = range.start;
        let dollars = memchr::memchr_iter(b'$', self.source[range.clone()].as_bytes()).map(|at| range.start + at);
        for at in dollars.filter(|&at| self.masked.as_bytes()[at] == dollars::MONEY) {
            push(std::mem::replace(&mut done, at + 1)..at, InlineKind::Text);
            push(at..at + 1, InlineKind::Respelled("$".to_owned()));
        }
        push(done..range.end, InlineKind::Text);
    }

    fn code_span(&self, range: Range<usize>) -> Vec<Inline> {
        let span = &self.source[range.clone()];
        let (ticks, inside) = (span.len() - span.trim_start_matches('`').len(), span.trim_matches('`'));
        let is_padded = inside.starts_with([' ', '\n']) && inside.ends_with([' ', '\n']) && !inside.trim().is_empty();
        let (edge, mut content) = (ticks + usize::from(is_padded), Vec::new());
        for line in self.lines(range.start + edge..range.end - edge) {
            let text = &self.source[line.clone()];
            let bars = text.match_indices("\\|").filter(|_| self.in_cell).map(|(at, bar)| (at, bar.len(), "|"));
            let mut done = line.start;
            for (at, length, shown) in bars.chain(text.find('\n').map(|at| (at, 1, " "))) {
                let range = line.start + at..line.start + at + length;
                self.push_leaves(&mut content, std::mem::replace(&mut done, range.end)..range.start);
                content.push(Inline { range, kind: InlineKind::Decoded(shown.to_owned()) });
            }
            self.push_leaves(&mut content, done..line.end);
        }
        content
    }

    /// `$x$`, `$$x$$`, `` $`x`$ ``, `\(x\)`, `\[x\]` or an environment.
    fn dollar_formula(&mut self, range: Range<usize>, is_display: bool) -> Inline {
        let written = &self.source[range.clone()];
        let is_ticked = written.len() > 4 && written.starts_with("$`") && written.ends_with("`$");
        let edge = match is_display || is_ticked || written.starts_with('\\') {
            _ if written.starts_with("\\begin") => 0,
            true => 2,
            false => 1,
        };
        let lines = self.lines(range.start + edge..range.end - edge);
        let tex: String = lines.into_iter().map(|line| &self.source[line]).collect();
        self.formula(&if self.in_cell { tex.replace("\\|", "|") } else { tex }, range, is_display)
    }

    pub(super) fn formula(&mut self, tex: &str, range: Range<usize>, is_display: bool) -> Inline {
        let terms = Term::all_in(tex);
        self.formulas.push(Formula { range: range.clone(), is_display, terms, ..Formula::default() });
        Inline { range, kind: InlineKind::Formula(self.formulas.len() - 1) }
    }

    fn link(&mut self, tag: Tag, range: &Range<usize>) -> InlineKind {
        let is_image = matches!(tag, Tag::Image { .. });
        self.open_links += 1;
        let content = self.content();
        self.open_links -= 1;
        let (Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id }) = tag else {
            unreachable!("`starts_inline` lets no other tag through");
        };
        let words_end = content.last().map_or(range.start, |last| last.range.end);
        let (address, form) = match link_type {
            LinkType::Autolink | LinkType::Email => (range.start + 1..range.end - 1, LinkForm::Angled),
            LinkType::Inline => (self.address_after("](", words_end..range.end - 1), LinkForm::Worded),
            _ => {
                let definition = self.definitions.get(&id.to_lowercase()).cloned();
                (self.address_after("]:", definition.unwrap_or(range.end..range.end)), LinkForm::Worded)
            }
        };
        let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
        let (link, target) = (self.links.len(), Target::Typed(format!("{scheme}{dest_url}")));
        self.links.push(Link { target, title: title.into_string(), is_image, range: address });
        if is_image { InlineKind::Image { link, content } } else { InlineKind::Link { link, form, content } }
    }

    /// The address that follows `opener` in `within`. It may be in angle brackets, and a title may follow it.
    fn address_after(&self, opener: &str, within: Range<usize>) -> Range<usize> {
        let written = self.source[within.clone()].split_once(opener).map_or("", |(_, rest)| rest.trim_start());
        let length = match written.starts_with('<') {
            true => written.find('>').map(|at| at + 1),
            false => written.find(|c: char| c.is_ascii_whitespace()),
        };
        let start = within.end - written.len();
        start..start + length.unwrap_or(written.len())
    }
}
