//! Keeps text text: in HTML, in an address, in Markdown and in TeX.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::document::marker;
use crate::limits;

/// What would end a Markdown destination or an HTML attribute.
const IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'\\')
    .add(b'`')
    .add(b'|')
    .add(b'$');
const IN_PATH: &AsciiSet = &IN_URL.add(b'%').add(b'#').add(b'?').add(b'&').add(b':').add(b'[').add(b']');

pub(crate) fn html(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len() + 16);
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            other => out.push(other),
        }
    }
    out.into()
}

/// For a value inside HTML that the author typed, after `before`: it may be in an attribute or near Markdown.
pub(crate) fn raw_html(text: &str, before: &str) -> String {
    let unquoted = before.ends_with('=');
    let is_risky = |c: char| "&<>\"'`*_[]\\|$\n".contains(c) || (unquoted && c.is_whitespace());
    text.chars().map(|c| if is_risky(c) { format!("&#{};", c as u32) } else { c.to_string() }).collect()
}

/// A whole address, whose own escapes stay.
pub(crate) fn url(address: &str) -> String {
    utf8_percent_encode(address, IN_URL).to_string()
}

/// A file's path or an id, as part of an address.
pub(crate) fn path(path: &str) -> String {
    utf8_percent_encode(path, IN_PATH).to_string()
}

/// Text inside a line of Markdown, with no more backslashes than it needs.
pub(crate) fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '$' | '~' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => after
                .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#')
                .chars()
                .next()
                .is_none_or(|next| next == ';'),
            // It would close a heading.
            '#' => after.trim_start_matches('#').trim().is_empty(),
            _ => false,
        };
        match character {
            '\n' => out.push_str("<br>"),
            // Some renderers take `\\|` for an escaped bar.
            '\\' if after.is_empty() => out.push_str("&#92;"),
            _ if is_markup => out.extend(['\\', character]),
            _ => out.push(character),
        }
    }
    out
}

/// Text inside a formula, between `before` and `after`. Numbers stay numbers, with a comma that TeX sets without a space.
pub(crate) fn tex(text: &str, before: &str, after: &str) -> String {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(limits::FORMULA_BYTES))..];
    let formula = before.rsplit('$').next().unwrap_or_default();
    let in_text_mode =
        formula.rsplit_once("\\text").is_some_and(|(_, rest)| rest.matches('{').count() > rest.matches('}').count());
    let is_numeric = |c: char| c.is_ascii_digit() || "-%.,".contains(c);
    let numeric_length = if in_text_mode { 0 } else { text.find(|c| !is_numeric(c)).unwrap_or(text.len()) };
    let (number, words) = text.split_at(numeric_length);
    let mut out = number.replace(',', "{,}").replace('%', "\\%");
    let mut escaped = String::new();
    for character in words.chars() {
        match character {
            '{' | '}' | '$' | '%' | '&' | '#' | '_' => escaped.extend(['\\', character]),
            // Look-alikes, since renderers share no command for these inside `\text`.
            '\\' => escaped.push('∖'),
            '^' => escaped.push('ˆ'),
            '~' => escaped.push('∼'),
            '|' => escaped.push('∣'),
            '\n' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    out += &if in_text_mode || escaped.is_empty() { escaped } else { format!("\\text{{{escaped}}}") };
    // `x^12` would raise only the 1, and `\frac12` would be a half.
    let after_command = formula.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\');
    let is_argument =
        after_command || formula.trim_end().ends_with(['^', '_']) || formula.ends_with(['}', marker::CLOSE]);
    if text.starts_with('-') && after.trim_start().starts_with('^') {
        out = format!("({out})");
    }
    if is_argument && !in_text_mode { format!("{{{out}}}") } else { out }
}
