//! Rewrites one expression into a strict one. Tera still evaluates it; its parser is private, so this mirrors its
//! grammar just far enough to find the names and the operands.

use std::ops::Range;
use std::sync::Arc;

use super::scan::{ESCAPE_HINT, Tag, Token, TokenKind};
use super::{Site, Tables};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::template::library::signatures::{self, Signature};
use crate::turkish::number::ambiguity;

const DEEPEST: usize = 30;
const MOST_OPERATORS: usize = 250;
const CONSTANTS: [&str; 7] = ["true", "True", "false", "False", "none", "None", "null"];
const KEYWORDS: [&str; 8] = ["and", "or", "not", "in", "is", "if", "else", "for"];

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
    tag: &'a Tag,
    next: usize,
    depth: usize,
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

    /// The remaining tokens, unchanged.
    pub(super) fn rest(&mut self) -> String {
        let rest: Vec<&str> = (0..self.tag.tokens.len() - self.next).map(|ahead| self.peek(ahead)).collect();
        self.next = self.tag.tokens.len();
        rest.join(" ")
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.peek(0).is_empty() { Ok(()) } else { Err(self.expected("the end of the tag")) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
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

    fn node(&self, start: usize, code: String, shape: Shape) -> Node {
        Node { code, span: start..self.end(), shape }
    }

    pub(super) fn site(&mut self, expression: Range<usize>, is_wording: bool) -> usize {
        let (expression, branched) = (self.source.place(expression), self.branched);
        self.tables.sites.push(Site { expression, branched, is_wording, names: Vec::new() });
        self.tables.sites.len() - 1
    }

    /// Takes operators that bind at least as tightly as `least`, by Tera's own table.
    pub(super) fn expression(&mut self, least: u8) -> Result<Node> {
        self.depth += 1;
        let mut left = self.operand()?;
        for operators in 0.. {
            if operators > MOST_OPERATORS {
                return Err(self.too_complex());
            }
            let (binds, right_binds) = match self.peek(0) {
                "if" => (0, 0),
                "or" => (1, 2),
                "and" => (3, 4),
                "in" | "is" | "not" => (5, 6),
                "==" | "!=" | "<" | "<=" | ">" | ">=" => (7, 8),
                "+" | "-" => (11, 12),
                "*" | "/" | "//" | "%" | "~" => (13, 14),
                "**" => (16, 15),
                "|" => (17, 18),
                "[" => (u8::MAX, 0),
                _ => break,
            };
            if binds < least {
                break;
            }
            left = self.operation(left, right_binds)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn too_complex(&self) -> Diagnostic {
        self.source
            .place(self.tag.span.clone())
            .error("this expression is too complex")
            .hint("name its parts with `{% set %}`")
    }

    fn operation(&mut self, left: Node, right_binds: u8) -> Result<Node> {
        let (operator, start, a) = (self.peek(0), left.span.start, &left.code);
        self.next += 1;
        let code = match operator {
            "|" => return self.filter(left),
            "if" => return self.ternary(left),
            "[" => format!("{a}[{}", self.subscript()?),
            "is" => {
                let not = if self.eat("not") { "not " } else { "" };
                format!("{a} is {not}{}", self.call(signatures::TESTS, "test")?.0)
            }
            "not" => {
                self.expect("in")?;
                format!("(not ({a})|_within(other={}))", self.expression(right_binds)?.code)
            }
            _ => {
                let right = self.expression(right_binds)?;
                let b = &right.code;
                match (operator, &right.shape) {
                    ("==", _) => format!("(({a})|_equals(other={b}))"),
                    ("!=", _) => format!("(not ({a})|_equals(other={b}))"),
                    ("in", _) => format!("(({a})|_within(other={b}))"),
                    ("~", _) if left.shape == Shape::Joined => {
                        return Ok(self.node(start, format!("{a}|_join(other={b})"), Shape::Joined));
                    }
                    ("~", _) => return Ok(self.node(start, format!("({a})|_join(other={b})"), Shape::Joined)),
                    ("+" | "-" | "*" | "/" | "//" | "%" | "**", Shape::Filtered { formats_from: Some(at), .. }) => {
                        return Err(self.filter_takes_operand(start, &right, *at));
                    }
                    _ => format!("{a} {operator} {b}"),
                }
            }
        };
        Ok(self.node(start, code, Shape::Other))
    }

    fn filter_takes_operand(&self, start: usize, right: &Node, filter: usize) -> Diagnostic {
        let text = |range: Range<usize>| self.source.text[range].trim();
        let (operand, filters) = (text(right.span.start..filter), text(filter..right.span.end));
        let (whole, left) = (text(start..filter), text(start..right.span.start));
        let error = self.source.place(start..right.span.end).error(format!("the filter takes only `{operand}`"));
        error.hint(format!("write `({whole}) {filters}`, or `{left} ({operand} {filters})`"))
    }

    fn ternary(&mut self, yes: Node) -> Result<Node> {
        self.branched = true;
        let wordings = self.wordings.len();
        let condition = self.expression(0)?;
        self.wordings.truncate(wordings);
        self.expect("else")?;
        let no = self.expression(0)?;
        self.wordings
            .extend([&yes, &no].iter().filter(|node| node.shape == Shape::String).map(|node| node.span.clone()));
        Ok(self.node(yes.span.start, format!("{} if {} else {}", yes.code, condition.code, no.code), Shape::Ternary))
    }

    fn filter(&mut self, input: Node) -> Result<Node> {
        let bar = self.tag.tokens[self.next - 1].span.start;
        let (call, signature, _) = self.call(signatures::FILTERS, "filter")?;
        let earlier = if let Shape::Filtered { formats_from, .. } = input.shape { formats_from } else { None };
        let formats_from = earlier.or(signatures::FORMATTING.contains(&signature.name).then_some(bar));
        let as_text = if signatures::TEXTUAL.contains(&signature.name) { "|str" } else { "" };
        let shape = Shape::Filtered { input: input.code.len(), formats_from };
        Ok(self.node(input.span.start, format!("{}{as_text}|{call}", input.code), shape))
    }

    /// A name and its arguments. Tera ignores an argument that it does not know, so they are checked here.
    pub(super) fn call(
        &mut self,
        known: &'static [Signature],
        what: &str,
    ) -> Result<(String, &'static Signature, Vec<(&'a str, Node)>)> {
        let place = self.take(TokenKind::Name, &format!("the name of a {what}"))?;
        let signature = signatures::find(known, place.text(), what).map_err(|error| error.at(&place))?;
        if !self.eat("(") {
            return Ok((signature.name.to_owned(), signature, Vec::new()));
        }
        let arguments = self.separated(")", |parser| {
            let key = parser.peek(0);
            let key_place = parser.take(TokenKind::Name, "a name")?;
            if !signature.arguments.contains(&key) {
                let error = key_place.error(format!("`{}` has no argument `{key}`", signature.name));
                return Err(error.suggest(key, signature.arguments.iter().copied()));
            }
            parser.expect("=")?;
            Ok((key, parser.expression(0)?))
        })?;
        let listed: Vec<String> = arguments.iter().map(|(key, node)| format!("{key}={}", node.code)).collect();
        Ok((format!("{}({})", signature.name, listed.join(",")), signature, arguments))
    }

    fn separated<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && self.peek(0) != closer {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    /// An index or a slice, after its `[`.
    fn subscript(&mut self) -> Result<String> {
        let mut code = String::new();
        while !self.eat("]") {
            code += &if self.eat(":") { ":".to_owned() } else { self.expression(0)?.code + " " };
        }
        Ok(code + "]")
    }

    fn operand(&mut self) -> Result<Node> {
        if self.depth > DEEPEST {
            return Err(self.too_complex());
        }
        let (start, text) = (self.start(), self.peek(0));
        let kind = self.tag.tokens.get(self.next).map(|token| token.kind);
        if kind == Some(TokenKind::Name) && !CONSTANTS.contains(&text) && !KEYWORDS.contains(&text) {
            let code = if self.peek(1) == "(" { self.function()? } else { self.path()? };
            return Ok(self.node(start, code, Shape::Other));
        }
        let is_literal = matches!(kind, Some(TokenKind::Number | TokenKind::String)) || CONSTANTS.contains(&text);
        if !is_literal && !["-", "not", "(", "[", "{", "<"].contains(&text) {
            return Err(self.expected("a value"));
        }
        self.next += 1;
        let (code, shape) = match text {
            "-" => (format!("(-{})", self.expression(20)?.code), Shape::Other),
            "not" => (format!("(not {})", self.expression(5)?.code), Shape::Other),
            "(" => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                (format!("({})", inner.code), if inner.shape == Shape::Ternary { Shape::Ternary } else { Shape::Other })
            }
            "[" => (self.list()?, Shape::Other),
            "{" => (format!("{{ {} }} ", self.separated("}", Self::entry)?.join(",")), Shape::Other),
            "<" => {
                let call = self.component_call()?;
                self.expect("/")?;
                self.expect(">")?;
                (format!("<{call} />"), Shape::Other)
            }
            _ if kind == Some(TokenKind::String) => (text.to_owned(), Shape::String),
            _ => (self.literal(start, text)?, Shape::Other),
        };
        Ok(self.node(start, code, shape))
    }

    fn literal(&self, start: usize, text: &str) -> Result<String> {
        let states_digits = (0..4).map(|ahead| self.peek(ahead)).eq(["|", "num", "(", "digits"]);
        match ambiguity(text).filter(|_| !states_digits || text.matches('.').count() > 1) {
            Some(hint) => Err(self
                .source
                .place(start..start + text.len())
                .error(format!("`{text}` can be read two ways"))
                .hint(hint)),
            None => Ok(text.to_owned()),
        }
    }

    /// A list or a comprehension, after its `[`.
    fn list(&mut self) -> Result<String> {
        let outer_names = self.names.len();
        let items = self.separated("]", |parser| {
            let item = parser.item()?;
            if !parser.eat("for") {
                return Ok(item);
            }
            let variables = parser.loop_variables()?;
            let items = parser.expression(1)?.code;
            let condition =
                if parser.eat("if") { format!(" if {}", parser.expression(1)?.code) } else { String::new() };
            // A claim cannot show the names that exist only inside.
            let inside = parser.names.split_off(outer_names);
            let is_local = |code: &str| {
                code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| variables.contains(&word))
            };
            parser.names.extend(inside.into_iter().filter(|(_, code)| !is_local(code)));
            Ok(format!("{item} for {} in ({items})|_loop(weight=1){condition}", variables.join(",")))
        })?;
        Ok(format!("[{}]", items.join(",")))
    }

    fn item(&mut self) -> Result<String> {
        let spread = if self.eat("...") { "..." } else { "" };
        Ok(format!("{spread}{}", self.expression(0)?.code))
    }

    fn entry(&mut self) -> Result<String> {
        if self.peek(0) == "..." {
            return self.item();
        }
        let key = self.peek(0);
        self.take(TokenKind::String, "a key in quotes").or_else(|error| {
            self.take(TokenKind::Number, "").map_err(|_| {
                error.hint("keys cannot be computed; `plot` also takes a list: `y=[{\"name\": ad, \"values\": […]}]`")
            })
        })?;
        self.expect(":")?;
        Ok(format!("{key}:{}", self.expression(0)?.code))
    }

    /// `a` or `a, b`, and the `in` after them.
    pub(super) fn loop_variables(&mut self) -> Result<Vec<&'a str>> {
        let mut variables = vec![self.name()?];
        if self.eat(",") {
            variables.push(self.name()?);
        }
        self.expect("in")?;
        self.tables.bound.extend(variables.iter().map(|name| name.to_string()));
        Ok(variables)
    }

    /// `a.b[0].c`, which must be defined unless it is being tested or given a default.
    fn path(&mut self) -> Result<String> {
        let start = self.start();
        let root = self.name()?;
        let (mut code, mut fixed_part, mut is_fixed) = (root.to_owned(), root.to_owned(), true);
        loop {
            if self.eat(".") || self.eat("?.") {
                let field = self.name()?;
                code.extend([if root == "loop" { "." } else { "?." }, field]);
                fixed_part.extend(is_fixed.then_some([".", field]).into_iter().flatten());
            } else if self.eat("[") || self.eat("?[") {
                code = format!("{code}?[{}", self.subscript()?);
                is_fixed = false;
            } else {
                break;
            }
        }
        let span = start..self.end();
        self.tables.mentions.insert(fixed_part);
        self.names.push((span.clone(), code.clone()));
        let mut after = (0..).map(|ahead| self.peek(ahead)).filter(|token| !matches!(*token, ")" | "not"));
        Ok(match (after.next(), after.next()) {
            (Some("is"), Some("defined" | "undefined")) | (Some("|"), Some("default")) => code,
            _ => format!("({code}|_defined(as={}))", quoted(&self.source.text[span])),
        })
    }
}

/// A Tera string literal.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
