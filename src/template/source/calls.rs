//! Rewrites calls of filters, tests, functions and components.

use super::parser::{Node, Parser, quoted};
use super::scan::TokenKind;
use crate::diagnostic::Result;
use crate::template::library::signatures::{self, FUNCTIONS, Signature};

pub(super) struct Call<'a> {
    pub code: String,
    pub signature: &'static Signature,
    arguments: Vec<(&'a str, Node)>,
}

impl<'a> Parser<'a> {
    /// A name and its arguments. Tera ignores an argument that it does not know, so they are checked here.
    pub(super) fn call(&mut self, known: &'static [Signature], what: &str) -> Result<Call<'a>> {
        let place = self.take(TokenKind::Name, &format!("the name of a {what}"))?;
        let signature = signatures::find(known, place.text(), what).map_err(|error| error.at(&place))?;
        if !self.eat("(") {
            return Ok(Call { code: signature.name.to_owned(), signature, arguments: Vec::new() });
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
        Ok(Call { code: format!("{}({})", signature.name, listed.join(",")), signature, arguments })
    }

    /// A function that puts something into the lesson is told where it stands, by an added argument `at`.
    pub(super) fn function(&mut self) -> Result<String> {
        let (start, earlier_names) = (self.start(), self.names.len());
        let Call { code, signature, arguments } = self.call(FUNCTIONS, "function")?;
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
                self.note_wordings(arguments.iter().map(|(_, node)| node));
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
