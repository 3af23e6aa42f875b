//! A cursor over one tag's tokens. `operators`, `operands` and `calls` extend it to rewrite an expression into a strict
//! one. Tera still evaluates that; its own parser is private, so these mirror its grammar just far enough.

use std::ops::Range;
use std::sync::Arc;

use super::scan::{ESCAPE_HINT, Tag, Token, TokenKind};
use super::{Site, Tables};
use crate::diagnostic::{Diagnostic, Place, Result, Source};

pub(super) struct Node {
    /// As Tera is to see it.
    pub code: String,
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    String,
    Ternary,
    /// Starts with a minus that is not in parentheses.
    Negative,
    /// A chain of `~`, which is kept flat because Tera limits nesting.
    Joined,
    /// Ends in a filter that is not in parentheses.
    Filtered {
        /// The length of `code` before its last filter.
        input: usize,
        /// Where the first filter that changes how a number looks starts in the source.
        formats_from: Option<usize>,
    },
    Other,
}

pub(super) struct Parser<'a> {
    pub source: &'a Arc<Source>,
    pub tables: &'a mut Tables,
    pub tag: &'a Tag,
    pub next: usize,
    pub depth: usize,
    /// The names read so far in this tag: as written, and as Tera evaluates them without failing.
    pub names: Vec<(Range<usize>, String)>,
    /// The strings that ternaries choose between.
    pub wordings: Vec<Range<usize>>,
    /// The tag stands in an `if`, or has a ternary.
    pub branched: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Arc<Source>, tag: &'a Tag, tables: &'a mut Tables, branched: bool) -> Self {
        Self { source, tables, tag, next: 0, depth: 0, names: Vec::new(), wordings: Vec::new(), branched }
    }

    pub(super) fn peek(&self, ahead: usize) -> &'a str {
        let source: &'a Source = self.source;
        self.tag.tokens.get(self.next + ahead).map_or("", |token| &source.text[token.span.clone()])
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.next += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn take(&mut self, kind: TokenKind, what: &str) -> Result<Place> {
        let token =
            self.tag.tokens.get(self.next).filter(|token| token.kind == kind).ok_or_else(|| self.expected(what))?;
        self.next += 1;
        Ok(self.source.place(token.span.clone()))
    }

    pub(super) fn name(&mut self) -> Result<&'a str> {
        let name = self.peek(0);
        self.take(TokenKind::Name, "a name").map(|_| name)
    }

    /// The remaining tokens, unchanged but for the check on numbers.
    pub(super) fn rest(&mut self) -> Result<String> {
        let mut rest = String::new();
        while let Some(token) = self.tag.tokens.get(self.next) {
            let text = self.peek(0);
            self.next += 1;
            rest += &(if token.kind == TokenKind::Number {
                self.literal(token.span.start, text)?
            } else {
                text.to_owned()
            } + " ");
        }
        Ok(rest)
    }

    /// Whether this token is still to come.
    pub(super) fn comes(&self, text: &str) -> bool {
        (0..self.tag.tokens.len() - self.next).any(|ahead| self.peek(ahead) == text)
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.peek(0).is_empty() { Ok(()) } else { Err(self.expected("the end of the tag")) }
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let Some(Token { span, .. }) = self.tag.tokens.get(self.next) else {
            return self.source.place(self.tag.span.clone()).error(format!("expected {what} before the tag ends"));
        };
        let error = self.source.place(span.clone()).error(format!("expected {what}, found `{}`", self.peek(0)));
        let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        match self.peek(0) {
            "," if is_number(self.peek(1)) => error.hint("inside a tag, decimals take a point: `0.25`"),
            "=" => error.hint("to compare, write `==`"),
            number if is_number(number) && what == "a name" => {
                error.hint("arguments have names (`digits=2`), and items take brackets (`rows[0]`)")
            }
            "}" | "{" => error.hint(ESCAPE_HINT),
            _ => error,
        }
    }

    pub(super) fn prints(&self) -> bool {
        self.source.text[self.tag.span.clone()].starts_with("{{")
    }

    /// Where the last token taken ends.
    pub(super) fn end(&self) -> usize {
        self.tag.tokens[self.next - 1].span.end
    }

    /// Where the next token starts.
    pub(super) fn start(&self) -> usize {
        self.tag.tokens.get(self.next).map_or(self.tag.span.end, |token| token.span.start)
    }

    pub(super) fn node(&self, start: usize, code: String, shape: Shape) -> Node {
        Node { code, span: start..self.end(), shape }
    }

    pub(super) fn site(&mut self, expression: Range<usize>, is_wording: bool) -> usize {
        let (expression, branched) = (self.source.place(expression), self.branched);
        self.tables.sites.push(Site { expression, branched, is_wording, names: Vec::new() });
        self.tables.sites.len() - 1
    }

    pub(super) fn separated<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && self.peek(0) != closer {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }
}

/// A Tera string literal.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
