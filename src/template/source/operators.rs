//! Rewrites operators, ternaries and filters.

use std::ops::Range;

use super::calls::Call;
use super::parser::{Node, Parser, Shape};
use crate::diagnostic::{Diagnostic, Result};
use crate::template::library::signatures;

const MOST_OPERATORS: usize = 250;

impl Parser<'_> {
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

    pub(super) fn too_complex(&self) -> Diagnostic {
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
                format!("{a} is {not}{}", self.call(signatures::TESTS, "test")?.code)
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
                    ("<" | "<=" | ">" | ">=", _) => format!("({a})|_rank {operator} ({b})|_rank"),
                    ("**", _) if left.shape == Shape::Negative => {
                        let error =
                            self.source.place(start..right.span.end).error("the minus would be taken before the power");
                        return Err(error.hint("write `-(a ** b)` or `(-a) ** b`"));
                    }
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
        let (rest, no) = self.rest_of_ternary()?;
        self.note_wordings([&yes, &no]);
        Ok(self.node(yes.span.start, format!("{} if {rest}", yes.code), Shape::Ternary))
    }

    /// The code after a ternary's `if`, and its last branch.
    pub(super) fn rest_of_ternary(&mut self) -> Result<(String, Node)> {
        self.branched = true;
        let wordings = self.wordings.len();
        let condition = self.expression(0)?;
        self.wordings.truncate(wordings);
        self.expect("else")?;
        let no = self.expression(0)?;
        Ok((format!("({})|_condition else {}", condition.code, no.code), no))
    }

    pub(super) fn note_wordings<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) {
        self.wordings
            .extend(nodes.into_iter().filter(|node| node.shape == Shape::String).map(|node| node.span.clone()));
    }

    fn filter(&mut self, input: Node) -> Result<Node> {
        let bar = self.tag.tokens[self.next - 1].span.start;
        let Call { code: call, signature, .. } = self.call(signatures::FILTERS, "filter")?;
        let earlier = if let Shape::Filtered { formats_from, .. } = input.shape { formats_from } else { None };
        let formats_from = earlier.or(signatures::FORMATTING.contains(&signature.name).then_some(bar));
        let as_text = if signatures::TEXTUAL.contains(&signature.name) { "|str" } else { "" };
        let shape = Shape::Filtered { input: input.code.len(), formats_from };
        Ok(self.node(input.span.start, format!("{}{as_text}|{call}", input.code), shape))
    }
}
