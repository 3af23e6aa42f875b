//! Decides what is a formula, where pulldown-cmark's rules are not an author's.
//!
//! It takes `25$’dan … 40$’dan` for one, knows no `\(x\)`, and finds a list or a heading inside `$$ … $$`. A mask
//! hides each such place from it: a copy of the text, of the same length, with other bytes there.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::document::marker::is_numeric;
use crate::limits;
use crate::turkish::suffix::APOSTROPHES;
use crate::weave::equations::NUMBERED;

/// Stands in for a dollar sign that is money.
pub(super) const MONEY: u8 = b'%';

/// A better mask than `text`, if its events show a fault.
pub(super) fn mask(text: &str, events: &[(Event, Range<usize>)]) -> Option<String> {
    let (mut masked, mut done, mut in_code) = (None::<Vec<u8>>, 0, false);
    let mut put = |at: usize, byte: u8| masked.get_or_insert_with(|| text.into())[at] = byte;
    for (event, range) in events {
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => in_code = !in_code,
            _ if in_code || range.start < done => {}
            Event::InlineMath(_) if is_money(text, range.start) || is_price(text, range) => {
                put(range.start, MONEY);
                if is_money(text, range.end - 1) {
                    put(range.end - 1, MONEY);
                }
            }
            Event::Text(_) => {
                let Some((formula, dollars)) = missed_formula(text, range).or_else(|| environment(text, range)) else {
                    continue;
                };
                let mut at = formula.start;
                for (number, line) in text[formula.clone()].split_inclusive('\n').enumerate() {
                    let words = if number == 0 { line } else { line.trim_start_matches([' ', '\t', '>']) };
                    let start = at + line.len() - words.len();
                    (start..start + words.trim_end_matches('\n').len()).for_each(|at| put(at, b'x'));
                    at += line.len();
                }
                (0..dollars)
                    .flat_map(|inward| [formula.start + inward, formula.end - 1 - inward])
                    .for_each(|at| put(at, b'$'));
                done = formula.end;
            }
            _ => {}
        }
    }
    masked.and_then(|bytes| String::from_utf8(bytes).ok())
}

/// Whether the dollar sign at `at` ends an amount or a unit, as in `25$’dan`, `(TL/$)` and `5$-10$`.
fn is_money(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let ends_amount = before.trim_end_matches(' ').ends_with(|c| is_numeric(c) || c == '/');
    after.starts_with(APOSTROPHES)
        || after.starts_with([')', ',', ';', '/'])
        || (ends_amount && after.starts_with(['.', ':', '*', ']', '?', '!', '”', '"']))
        || (before.ends_with(is_numeric) && after.starts_with(['-', '–']))
}

/// `$5-$10`.
fn is_price(text: &str, formula: &Range<usize>) -> bool {
    text[formula.start + 1..].starts_with(is_numeric)
        && text[formula.end..].starts_with(is_numeric)
        && !text[formula.clone()].contains('\\')
}

/// A formula that starts in this text, and how many dollar signs it is to have at each end.
fn missed_formula(text: &str, range: &Range<usize>) -> Option<(Range<usize>, usize)> {
    let is_escaped = text[..range.start].ends_with('\\') && !text[..range.start].ends_with("\\\\");
    let (start, closer) = match text.as_bytes().get(range.start)? {
        b'(' if is_escaped => (range.start - 1, "\\)"),
        b'[' if is_escaped => (range.start - 1, "\\]"),
        b'$' if !is_escaped && text[range.start..].starts_with("$$") => (range.start, "$$"),
        _ => return None,
    };
    let rest = &text[start + 2..text.floor_char_boundary(start + 2 * limits::FORMULA_BYTES)];
    let inside = &rest[..rest.find(closer)?];
    let mut lines = inside.split_inclusive('\n').skip(1).map(|line| line.trim_start_matches([' ', '\t', '>']));
    if inside.trim().is_empty() || lines.any(|line| line == "\n" || line.starts_with("```")) {
        return None;
    }
    // `\[1\]` and `\[aynen\]` are brackets.
    let is_tex = inside.contains(['\\', '^', '_', '=', '+', '<', '\n'])
        || (inside.trim().len() == 1 && inside.contains(char::is_alphabetic));
    let is_formula = match closer {
        "\\]" => is_tex,
        "$$" => inside.contains('\n'),
        _ => true,
    };
    is_formula.then_some((start..start + inside.len() + 4, if closer == "\\)" { 1 } else { 2 }))
}

/// LaTeX needs no dollar signs around `\begin{equation}`.
fn environment(text: &str, range: &Range<usize>) -> Option<(Range<usize>, usize)> {
    let mut backslashes = memchr::memchr_iter(b'\\', text[range.clone()].as_bytes()).map(|at| range.start + at);
    let start = backslashes.find(|&at| text[at..range.end].starts_with("\\begin{"))?;
    let rest = &text[start..text.floor_char_boundary(start + 2 * limits::FORMULA_BYTES)];
    let (name, _) = rest["\\begin{".len()..].split_once('}')?;
    let closer = format!("\\end{{{name}}}");
    let length = rest.find(&closer).filter(|_| NUMBERED.contains(&name.trim_end_matches('*')))? + closer.len();
    Some((start..start + length, 2))
}
