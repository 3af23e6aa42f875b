//! Splits a template into text and tags, and each tag into tokens.

use std::ops::Range;
use std::sync::Arc;

use super::piece::CellPart;
use super::shortcodes;
use crate::course::cells::Cell;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::limits;

pub(crate) const ESCAPE_HINT: &str =
    "to show braces as they are, put them between `{% raw %}` and `{% endraw %}`, or write `{ {`";

#[derive(Debug)]
pub(super) enum Segment {
    Text(Range<usize>),
    /// `{{ … }}`
    Print(Tag),
    /// `{% … %}`
    Statement(Tag),
    /// With its index in the file's cells.
    Cell(Range<usize>, usize, CellPart),
}

#[derive(Debug)]
pub(super) struct Tag {
    pub span: Range<usize>,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    Name,
    Number,
    String,
    Symbol,
}

/// The code of `cells` holds no tags, but their captions may.
pub(super) fn scan(source: &Arc<Source>, cells: &[Cell]) -> Result<Vec<Segment>> {
    let mut scanner = Scanner { source, text: &source.text, segments: Vec::new(), text_start: 0, tags: 0, tokens: 0 };
    for (index, cell) in cells.iter().enumerate() {
        let span = &cell.place.span;
        scanner.scan_to(span.start)?;
        // A comment that opened in the middle of a line has taken it.
        if scanner.text_start > span.start {
            let error = source.line_place(cell.place.line()).error("this cell stands inside a tag or a comment");
            return Err(
                error.hint("start the comment on a line of its own, or switch the cell off with `#| eval: false`")
            );
        }
        scanner.segments.push(Segment::Cell(span.clone(), index, CellPart::BeforeCaption));
        if let Some(caption) = &cell.caption {
            scanner.caption(caption)?;
        }
        scanner.segments.push(Segment::Cell(span.clone(), index, CellPart::AfterCaption));
        scanner.text_start = span.end;
    }
    scanner.scan_to(source.text.len())?;
    Ok(scanner.segments)
}

/// `{#id}` and `class D {#t = 1}` close with a bare brace, so they are text. What closes with `#}` is a comment.
fn opens_comment(inside: &str) -> bool {
    if inside.trim_start_matches('-').starts_with(char::is_whitespace) {
        return true;
    }
    let mut depth = 0;
    for (at, brace) in inside.match_indices(['{', '}']) {
        match brace {
            "}" if inside[..at].ends_with('#') => return true,
            "}" if depth == 0 => return false,
            "}" => depth -= 1,
            _ if depth == limits::DEPTH => return false,
            _ => depth += 1,
        }
    }
    false
}

struct Scanner<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    segments: Vec<Segment>,
    text_start: usize,
    tags: usize,
    tokens: usize,
}

impl Scanner<'_> {
    fn scan_to(&mut self, end: usize) -> Result<()> {
        let (text, mut at) = (self.text, self.text_start);
        while let Some(brace) = text.get(at..end).and_then(|rest| rest.find('{')).map(|found| at + found) {
            let rest = &text[brace..];
            at = match rest.as_bytes().get(1) {
                // In `x^{{{ n }}}` the first brace is TeX's.
                Some(b'{') if rest.starts_with("{{{") => brace + 1,
                Some(b'{') if let Some((words, end)) = shortcodes::words_at(text, brace) => {
                    return Err(shortcodes::refusal(&words).at(&self.source.place(brace..end)));
                }
                Some(b'{') => self.tag(brace, "}}", Segment::Print)?,
                Some(b'%') => self.tag(brace, "%}", Segment::Statement)?,
                Some(b'#') if opens_comment(&rest[2..]) => self.comment(brace)?,
                _ => brace + 1,
            };
        }
        self.push_text(self.text_start..end);
        Ok(())
    }

    /// Between YAML's double quotes, a backslash and a quote are written with a backslash before them.
    fn caption(&mut self, caption: &Range<usize>) -> Result<()> {
        self.text_start = caption.start;
        let mut escapes = self.text[caption.clone()].match_indices('\\').map(|(at, _)| caption.start + at);
        while let Some(at) = escapes.next().filter(|_| self.text[..caption.start].ends_with('"')) {
            if self.text[at + 1..caption.end].starts_with(['\\', '"']) && at >= self.text_start {
                self.scan_to(at)?;
                self.text_start = self.text_start.max(at + 1);
                if self.text[at + 1..].starts_with('\\') {
                    escapes.next();
                }
            }
        }
        self.scan_to(caption.end)
    }

    fn push_text(&mut self, span: Range<usize>) {
        self.segments.extend((!span.is_empty()).then_some(Segment::Text(span)));
    }

    /// Ends the text before the tag that opens at `at`; `{%-` takes the space before it along.
    fn end_text(&mut self, at: usize) {
        let start = self.text_start.min(at);
        let trims = self.text.as_bytes().get(at + 2) == Some(&b'-');
        let end = if trims { start + self.text[start..at].trim_end().len() } else { at };
        self.push_text(start..end);
    }

    /// Starts the text after the tag that closes at `end`.
    fn start_text(&mut self, end: usize) -> usize {
        let trims = self.text.as_bytes()[end - 3] == b'-';
        self.text_start = if trims { self.text.len() - self.text[end..].trim_start().len() } else { end };
        self.text_start
    }

    fn comment(&mut self, start: usize) -> Result<usize> {
        let unclosed =
            || self.source.place(start..start + 2).error("this comment never closes with `#}`").hint(ESCAPE_HINT);
        let end = start + 2 + self.text[start + 2..].find("#}").ok_or_else(unclosed)? + 2;
        self.end_text(start);
        Ok(self.start_text(end))
    }

    fn tag(&mut self, start: usize, closer: &str, segment: fn(Tag) -> Segment) -> Result<usize> {
        let tag = self.tokens(start, closer)?;
        (self.tags, self.tokens) = (self.tags + 1, self.tokens + tag.tokens.len());
        let counts = [(self.tags, limits::TAGS, "tags"), (self.tokens, limits::TOKENS, "words and signs in tags")];
        if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            let error =
                self.source.place(start..start + 2).error(format!("this file is over the limit of {limit} {what}"));
            return Err(error.hint("keep the values in a data file, and print them with a loop"));
        }
        self.end_text(start);
        let next = self.start_text(tag.span.end);
        if closer == "%}" && matches!(&tag.tokens[..], [only] if &self.text[only.span.clone()] == "raw") {
            return self.raw(&tag);
        }
        self.segments.push(segment(tag));
        Ok(next)
    }

    fn raw(&mut self, opener: &Tag) -> Result<usize> {
        let closes = |(at, _): (usize, &str)| {
            let at = opener.span.end + at;
            let rest = self.text[at + 2..].trim_start_matches(['-', ' ']).strip_prefix("endraw")?;
            Some(at..self.text.len() - rest.trim_start_matches(['-', ' ']).strip_prefix("%}")?.len())
        };
        let closer = self.text[opener.span.end..].match_indices("{%").find_map(closes);
        let closer =
            closer.ok_or_else(|| self.source.place(opener.span.clone()).error("`raw` has no `{% endraw %}`"))?;
        self.end_text(closer.start);
        Ok(self.start_text(closer.end))
    }

    fn tokens(&self, start: usize, closer: &str) -> Result<Tag> {
        let mut at = start + 2 + usize::from(self.text[start + 2..].starts_with('-'));
        let (mut tokens, mut open_maps) = (Vec::with_capacity(16), 0usize);
        let unclosed = || {
            self.source
                .place(start..start + 2)
                .error(format!("this tag never closes with `{closer}`"))
                .hint(ESCAPE_HINT)
        };
        loop {
            let rest = self.text[at..].trim_start();
            at = self.text.len() - rest.len();
            let after_closer = rest.strip_prefix('-').unwrap_or(rest).strip_prefix(closer);
            if let Some(after) = after_closer.filter(|_| open_maps == 0 || closer == "%}") {
                return Ok(Tag { span: start..self.text.len() - after.len(), tokens });
            }
            if rest.is_empty() || rest.starts_with("{{ ") || rest.starts_with("{%") {
                return Err(unclosed());
            }
            let Some((kind, length)) = token(rest) else {
                let closes = self.text[at..].split("\n\n").next().and_then(|near| near.split("{{").next());
                return Err(if closes.is_some_and(|near| near.contains(closer)) { self.stray(at) } else { unclosed() });
            };
            match &rest[..length] {
                "{" => open_maps += 1,
                "}" => open_maps = open_maps.saturating_sub(1),
                _ => {}
            }
            tokens.push(Token { kind, span: at..at + length });
            at += length;
        }
    }

    fn stray(&self, at: usize) -> Diagnostic {
        let rest = &self.text[at..];
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let place = self.source.place(at..at + word.len().max(1));
        match place.text() {
            _ if !word.is_empty() => {
                place.error(format!("`{word}` cannot be a name: names use only a-z, A-Z, 0-9 and _")).hint(format!(
                    "write `{}`, or reach a key with brackets: `satir['{word}']`",
                    crate::turkish::casing::slug(word).replace('-', "_")
                ))
            }
            "“" | "”" | "‘" | "’" => {
                place.error("a curly quote cannot open a string").hint("write straight quotes: \"…\"")
            }
            "\"" | "'" | "`" => place.error("this string never closes"),
            other @ ("?" | "&" | "!") => place
                .error(format!("`{other}` is no operator here"))
                .hint("write `a if test else b`, `and`, `or` and `not`"),
            other => place.error(format!("`{other}` has no meaning inside a tag")).hint(ESCAPE_HINT),
        }
    }
}

/// The kind and length of the token that `rest` starts with.
fn token(rest: &str) -> Option<(TokenKind, usize)> {
    const SYMBOLS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    match rest.chars().next()? {
        '0'..='9' => {
            let digits = run(|c| c.is_ascii_digit() || c == '.' || c == '_');
            let exponent =
                rest[digits..].strip_prefix(['e', 'E']).map(|more| more.strip_prefix(['-', '+']).unwrap_or(more));
            let after = exponent
                .filter(|more| more.starts_with(|c: char| c.is_ascii_digit()))
                .map(|more| more.trim_start_matches(|c: char| c.is_ascii_digit()));
            Some((TokenKind::Number, after.map_or(digits, |after| rest.len() - after.len())))
        }
        first if first.is_alphabetic() || first == '_' => {
            let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
            (!rest[length..].starts_with(char::is_alphanumeric)).then_some((TokenKind::Name, length))
        }
        quote @ ('"' | '\'' | '`') => {
            let mut escaped = false;
            let closes = |c: char| {
                let closes = c == quote && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            Some((TokenKind::String, rest[1..].find(closes)? + 2))
        }
        first => match SYMBOLS.iter().find(|symbol| rest.starts_with(*symbol)) {
            Some(symbol) => Some((TokenKind::Symbol, symbol.len())),
            None => "+-*/%.,:~|=><()[]{}@".contains(first).then_some((TokenKind::Symbol, 1)),
        },
    }
}
