//! Rewrites calls of functions and components.

use super::expression::{Node, Parser, quoted};
use super::scan::TokenKind;
use crate::diagnostic::Result;
use crate::template::library::signatures::FUNCTIONS;

impl Parser<'_> {
    /// A function that puts something into the lesson is told where it stands, by an added argument `at`.
    pub(super) fn function(&mut self) -> Result<String> {
        let (start, earlier_names) = (self.start(), self.names.len());
        let (code, signature, arguments) = self.call(FUNCTIONS, "function")?;
        let whole = start..self.end();
        let argument =
            |name: &str| arguments.iter().find(|(key, _)| *key == name).map(|(_, node): &(_, Node)| node.span.clone());
        let added = match signature.name {
            "range" | "throw" => return Ok(code),
            "claim" if !self.prints() => {
                return Err(self
                    .source
                    .place(whole)
                    .error("a claim here would never be checked")
                    .hint("write it as `{{ claim(that=…) }}`"));
            }
            "claim" => {
                let site = self.site(argument("that").unwrap_or(whole), false);
                let names = self.names.split_off(earlier_names);
                self.tables.sites[site].names =
                    names.iter().map(|(span, _)| self.source.text[span.clone()].to_owned()).collect();
                format!("at={site},names=[{}]", names.into_iter().map(|(_, code)| code).collect::<Vec<_>>().join(","))
            }
            "change" => {
                self.branched = true;
                // Three sites in a row: the two values and the verb.
                let sites = ["from", "to"].map(|end| self.site(argument(end).unwrap_or(whole.clone()), false));
                self.site(whole, true);
                format!("at={}", sites[0])
            }
            _ => format!("at={}", self.site(whole, false)),
        };
        Ok(code.replacen('(', &format!("({added},"), 1))
    }

    /// A component's name and attributes, after its `<`.
    pub(super) fn component_call(&mut self) -> Result<String> {
        let start = self.start();
        let mut code = self.dotted_name()?;
        self.tables.components_called.push((code.clone(), self.source.place(start..self.end())));
        while !matches!(self.peek(0), "/" | ">") {
            let attribute = if self.eat("{") {
                self.expect("...")?;
                format!("{{ ...{} }}", self.braced()?)
            } else {
                let name = self.name()?;
                let value = match self.eat("=") {
                    true if self.eat("{") => self.braced()?,
                    true => self.take(TokenKind::String, "a string, or a value in braces")?.text().to_owned(),
                    false => {
                        self.tables.mentions.insert(name.to_owned());
                        format!("{name}|_defined(as={})", quoted(name))
                    }
                };
                format!("{name}={{ {value} }}")
            };
            code = format!("{code} {attribute} ");
        }
        Ok(code)
    }

    fn braced(&mut self) -> Result<String> {
        let value = self.expression(0)?;
        self.expect("}").map(|()| value.code)
    }

    pub(super) fn dotted_name(&mut self) -> Result<String> {
        let mut name = self.name()?.to_owned();
        while self.eat(".") {
            name = format!("{name}.{}", self.name()?);
        }
        Ok(name)
    }
}
