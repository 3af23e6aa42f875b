//! A document as Markdown: the author's own source, with each slot escaped for where it lands.

use std::borrow::Cow;
use std::ops::Range;

use super::{Linked, Side};
use crate::document::structure::{Structure, Zone, is_margin, line_start};
use crate::document::{Anchor, Document, Listing, Slot, Value, marker};
use crate::edits::Edits;
use crate::escape;
use crate::pipeline::Generated;

pub(super) struct Markdown<'a> {
    pub text: String,
    /// Each value and where it stands in `text`.
    pub values: Vec<(&'a Value, Range<usize>)>,
}

pub(super) fn render<'a>(lesson: &'a Generated, linked: &Linked) -> Markdown<'a> {
    let document = &lesson.document;
    let skeleton = with_longer_fences(document);
    let (mut out, mut values, mut done) = (String::with_capacity(skeleton.len() * 2), Vec::new(), 0);
    // Git hosts make their own ids for headings, so ours are written out only where something needs them.
    let anchor = |Anchor { id, explicit }: &Anchor| {
        (*explicit || linked.contains(&(lesson.name().to_owned(), id.clone()))).then(|| format!("<a id=\"{id}\"></a>"))
    };
    for (range, index) in marker::find(&skeleton) {
        out.push_str(&skeleton[std::mem::replace(&mut done, range.end)..range.start]);
        let (before, after) = skeleton.split_at(range.start);
        match &document.slots[index] {
            Slot::Value(value) => values.push((value, push_value(&mut out, value, before, &after[range.len()..]))),
            Slot::Figure(figure) => {
                let alt = figure.caption.clone().unwrap_or_else(|| figure.chart.description());
                out += &format!(
                    "![{}]({})",
                    escape::markdown(&alt),
                    escape::path(&format!("{}/{}.svg", lesson.name(), figure.name))
                );
            }
            Slot::Listing(listing) => out += &fenced(listing, &before[line_start(before, before.len())..]),
            Slot::Caption(caption) => {
                out += &format!("{}**{}.**", anchor(&caption.anchor).unwrap_or_default(), caption.label)
            }
            Slot::Anchor(heading) => out.extend(anchor(heading).map(|anchor| format!(" {anchor}"))),
            Slot::Link(link) => out += &Side::Markdown.address(&link.target, lesson.name()),
            Slot::Omitted => {}
        }
    }
    out.push_str(&skeleton[done..]);
    Markdown { text: out, values }
}

/// `before` and `after` are the skeleton around it.
fn push_value(out: &mut String, value: &Value, before: &str, after: &str) -> Range<usize> {
    let shown = value.shown();
    let mut written = match value.zone {
        Zone::Prose | Zone::Address => escape::markdown(&shown),
        Zone::CodeSpan if value.in_cell => shown.replace('\n', " ").replace('|', "\\|"),
        Zone::CodeSpan => shown.replace('\n', " "),
        Zone::CodeBlock if !shown.contains('\n') => shown,
        Zone::CodeBlock => shown.replace('\n', &format!("\n{}", margin_of(before))),
        Zone::Math => escape::tex(&shown, before, after),
        Zone::Html => escape::raw_html(&shown, before),
    };
    let mut tail = String::new();
    match value.zone {
        Zone::Address => written = written.replace('"', "&quot;"),
        Zone::Prose if value.refers_to.is_some() => {
            out.push('[');
            tail = format!("](#{})", escape::path(value.refers_to.as_deref().unwrap_or_default()));
        }
        Zone::Prose if opens_block(before) => {
            written = written.trim_start().to_owned();
            match block_marker(&written, after) {
                Some(at) if at == written.len() => tail.push('\\'),
                Some(at) => written.insert(at, '\\'),
                None => {}
            }
        }
        // The author's `<` and the value could together open a tag.
        Zone::Prose
            if out.ends_with('<') && !out.ends_with("\\<") && !written.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            out.insert(out.len() - 1, '\\')
        }
        _ => {}
    }
    if value.zone == Zone::Prose {
        written = apart_from_markup(written, before, after);
    }
    out.push_str(&written);
    let range = out.len() - written.len()..out.len();
    out.push_str(&tail);
    range
}

/// Keeps a value's edges from changing the author's marks beside it.
fn apart_from_markup(mut written: String, before: &str, after: &str) -> String {
    const EMPHASIS: [char; 3] = ['*', '_', '~'];
    if before.ends_with(EMPHASIS) && after.starts_with(EMPHASIS) {
        written = written.trim().to_owned();
    }
    if written.ends_with('!') && after.starts_with('[') {
        written.insert(written.len() - 1, '\\');
    }
    let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
    if is_escaped { format!("\\{written}") } else { written }
}

/// Whether only quote marks and list markers stand before this point on its line.
fn opens_block(before: &str) -> bool {
    let is_marker = |word: &str| {
        let number = word
            .strip_suffix(['.', ')'])
            .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()));
        number || is_margin(word) || ["-", "+", "*"].contains(&word) || (word.starts_with("[^") && word.ends_with("]:"))
    };
    let line = before.rsplit(['\n', marker::CLOSE]).next().unwrap_or_default();
    !before[..before.len() - line.len()].ends_with(marker::CLOSE) && line.split_whitespace().all(is_marker)
}

/// Where a backslash must go to keep `text`, at the start of a block, from opening a list, a heading or a quote.
fn block_marker(text: &str, after: &str) -> Option<usize> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = text[digits..].chars().chain(after.chars());
    let (first, second) = (rest.next()?, rest.next());
    let ends = second.is_none_or(char::is_whitespace);
    match first {
        '.' | ')' if digits > 0 && ends => Some(digits),
        '-' | '+' if digits == 0 && (ends || second == Some('-')) => Some(0),
        '#' | '>' | '=' | ':' if digits == 0 => Some(0),
        _ => None,
    }
}

/// The indent and quote marks of the line that `before` ends in.
fn margin_of(before: &str) -> &str {
    let line = &before[line_start(before, before.len())..];
    &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()]
}

fn longest_run(text: &str, mark: char) -> usize {
    text.split(|c| c != mark).map(str::len).max().unwrap_or(0)
}

fn fenced(listing: &Listing, margin: &str) -> String {
    let fence = "`".repeat(longest_run(&listing.code, '`').max(2) + 1);
    format!("{fence}{}\n{}\n{fence}", listing.language, listing.code).replace('\n', &format!("\n{margin}"))
}

/// Code has no escapes, so delimiters grow past any that a value inside holds.
fn with_longer_fences(document: &Document) -> Cow<'_, str> {
    let text = &document.skeleton;
    let is_awkward = |slot: &Slot| matches!(slot, Slot::Value(value) if value.zone != Zone::Prose && value.text.contains(['`', '~']));
    if !document.slots.iter().any(is_awkward) {
        return text.into();
    }
    let mut edits = Edits::default();
    for (range, zone) in Structure::of(text).zones {
        let code = text[range.clone()].trim_end();
        let Some(mark) = code.chars().next().filter(|mark| matches!(mark, '`' | '~')) else { continue };
        let (opener, closer) =
            (code.len() - code.trim_start_matches(mark).len(), code.len() - code.trim_end_matches(mark).len());
        let inside = document.plain(code.trim_matches(mark));
        let touches = inside.starts_with(mark) || inside.ends_with(mark);
        if (touches || longest_run(&inside, mark) >= opener) && marker::find(code).next().is_some() {
            let fence = mark.to_string().repeat(opener.max(longest_run(&inside, mark) + 1));
            let pad = if zone == Zone::CodeSpan { " " } else { "" };
            edits.replace(range.start..range.start + opener, format!("{fence}{pad}"));
            if closer > 0 {
                edits.replace(range.start + code.len() - closer..range.start + code.len(), format!("{pad}{fence}"));
            }
        }
    }
    edits.apply(text).0.into()
}
