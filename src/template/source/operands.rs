//! Rewrites names, literals, lists and maps.

use super::parser::{Node, Parser, Shape, quoted};
use super::scan::TokenKind;
use crate::diagnostic::Result;
use crate::turkish::number::ambiguity;

const DEEPEST: usize = 30;
const CONSTANTS: [&str; 7] = ["true", "True", "false", "False", "none", "None", "null"];
const KEYWORDS: [&str; 8] = ["and", "or", "not", "in", "is", "if", "else", "for"];

impl<'a> Parser<'a> {
    /// An index or a slice, after its `[`.
    pub(super) fn subscript(&mut self) -> Result<String> {
        let mut code = String::new();
        while !self.eat("]") {
            code += &if self.eat(":") { ":".to_owned() } else { self.expression(0)?.code + " " };
        }
        Ok(code + "]")
    }

    pub(super) fn operand(&mut self) -> Result<Node> {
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
            "-" => (format!("(-{})", self.expression(20)?.code), Shape::Negative),
            "not" => (format!("(not {})", self.expression(5)?.code), Shape::Other),
            "(" => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                (format!("({})", inner.code), if inner.shape == Shape::Ternary { Shape::Ternary } else { Shape::Other })
            }
            "[" => (format!("({}|_bounded)", self.list()?), Shape::Other),
            "{" => (format!("({{ {} }}|_bounded)", self.separated("}", Self::entry)?.join(",")), Shape::Other),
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

    pub(super) fn literal(&self, start: usize, text: &str) -> Result<String> {
        let states_digits = (0..4).map(|ahead| self.peek(ahead)).eq(["|", "num", "(", "digits"]);
        match ambiguity(text).filter(|_| !states_digits || text.matches('.').count() > 1) {
            Some(hint) => Err(self
                .source
                .place(start..start + text.len())
                .error(format!("`{text}` can be read two ways"))
                .hint(hint)),
            // Tera knows neither exponents nor `1_000`.
            None => Ok(match text.replace('_', "") {
                digits if text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['e', 'E']) => {
                    let plain = digits.parse::<f64>().map_or(digits, |float| float.to_string());
                    if plain.contains('.') { plain } else { plain + ".0" }
                }
                digits => digits,
            }),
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
