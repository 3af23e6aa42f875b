//! Rewrites one template file for Tera: text becomes a mark, and every tag becomes strict and reports where it stands.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::limits;

use super::Tables;
use super::parser::{Parser, Shape, quoted};
use super::scan::{self, Segment, Tag, TokenKind};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::template::mark::Mark;

const STATEMENTS: [&str; 14] = [
    "if",
    "elif",
    "else",
    "endif",
    "for",
    "endfor",
    "break",
    "continue",
    "set",
    "set_global",
    "endset",
    "include",
    "component",
    "endcomponent",
];
const CASINGS: [&str; 4] = ["capitalize", "upper", "lower", "title"];

pub(crate) struct File {
    pub source: Arc<Source>,
    /// What Tera compiles.
    pub code: String,
    /// Where each tag starts in `code`, and where the author wrote it.
    pub tags: Vec<(usize, Place)>,
    /// Its text in every branch, with `None` for a value.
    pub texts: Vec<Option<usize>>,
    /// The files that it includes, by course path.
    pub includes: Vec<(String, Place)>,
    pub components: Vec<String>,
}

struct Rewriter<'a> {
    source: &'a Arc<Source>,
    tables: &'a mut Tables,
    find_include: &'a dyn Fn(&str) -> Result<String>,
    file: File,
    pieces: Vec<(String, Option<Place>)>,
    /// The blocks that are open, each with the index of its piece.
    open: Vec<(&'static str, usize)>,
    /// The names that belong to the open loops.
    loop_names: HashSet<String>,
    /// How many `elif` tags each `if` has, by its piece.
    branches: HashMap<usize, usize>,
}

pub(super) fn rewrite(
    source: &Arc<Source>,
    tables: &mut Tables,
    find_include: &dyn Fn(&str) -> Result<String>,
) -> Result<File, Vec<Diagnostic>> {
    let segments = scan::scan(source)?;
    let file = File {
        source: Arc::clone(source),
        code: String::new(),
        tags: Vec::new(),
        texts: Vec::new(),
        includes: Vec::new(),
        components: Vec::new(),
    };
    let mut rewriter = Rewriter {
        source,
        tables,
        find_include,
        file,
        pieces: Vec::new(),
        open: Vec::new(),
        loop_names: HashSet::new(),
        branches: HashMap::new(),
    };
    let mut errors = Vec::new();
    for (index, segment) in segments.iter().enumerate() {
        let (code, tag) = match segment {
            Segment::Text(span) => {
                let is = |neighbour: Option<&Segment>, word| matches!(neighbour, Some(Segment::Statement(tag)) if keyword(source, tag) == word);
                // The line breaks around a component's body belong to its definition, not to the sentence that calls it.
                let text = &source.text[span.clone()];
                let start =
                    span.start + usize::from(is(segments[..index].last(), "component") && text.starts_with('\n'));
                let end = span.end - usize::from(is(segments.get(index + 1), "endcomponent") && text.ends_with('\n'));
                (Ok(rewriter.text(source.place(start..end))), None)
            }
            Segment::Print(tag) => (rewriter.print(tag), Some(tag)),
            Segment::Statement(tag) => (rewriter.statement(tag), Some(tag)),
        };
        let code = code.unwrap_or_else(|error| {
            errors.push(error);
            String::new()
        });
        rewriter.pieces.push((code, tag.map(|tag| source.place(tag.span.clone()))));
    }
    let Rewriter { mut file, pieces, open, .. } = rewriter;
    if let Some((block, piece)) = open.last().filter(|_| errors.is_empty()) {
        errors.extend(pieces[*piece].1.iter().map(|place| place.error(format!("this `{block}` is never closed"))));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    file.code = entry_toll(pieces.len());
    for (code, place) in pieces {
        file.tags.extend(place.map(|place| (file.code.len(), place)));
        file.code.push_str(&code);
    }
    Ok(file)
}

/// The components that a file defines, without rewriting it.
pub(super) fn components_in(source: &Arc<Source>) -> Result<Vec<String>> {
    let name = |tag: &Tag| {
        let tokens = tag.tokens[1..].iter().map(|token| &source.text[token.span.clone()]);
        tokens.take_while(|token| *token != "(").collect()
    };
    let defined = |segment: &Segment| match segment {
        Segment::Statement(tag) if keyword(source, tag) == "component" => Some(name(tag)),
        _ => None,
    };
    Ok(scan::scan(source)?.iter().filter_map(defined).collect())
}

fn keyword<'a>(source: &'a Source, tag: &Tag) -> &'a str {
    tag.tokens.first().map_or("", |token| &source.text[token.span.clone()])
}

/// Counts the work of entering a file or a component, which can multiply like a loop's.
fn entry_toll(pieces: usize) -> String {
    format!("{{% if [0]|_loop(weight={}) %}}{{% endif %}}", pieces + 20)
}

impl Rewriter<'_> {
    fn text(&mut self, place: Place) -> String {
        self.tables.component_texts.extend(self.is_inside("component").then(|| place.clone()));
        self.tables.texts.push(place);
        self.file.texts.push(Some(self.tables.texts.len() - 1));
        Mark::Text(self.tables.texts.len() - 1).encode()
    }

    fn is_inside(&self, kind: &str) -> bool {
        self.open.iter().any(|(block, _)| *block == kind)
    }

    fn print(&mut self, tag: &Tag) -> Result<String> {
        let branched = self.is_inside("if");
        let mut parser = Parser::new(self.source, tag, self.tables, branched);
        let prints_text = !(["claim", "plot", "listing"].contains(&parser.peek(0)) && parser.peek(1) == "(");
        let node = parser.expression(0)?;
        parser.finish()?;
        let site = parser.site(node.span.clone(), matches!(node.shape, Shape::String | Shape::Ternary));
        let wordings: Vec<Place> =
            parser.wordings.iter().map(|span| self.source.place(span.start + 1..span.end - 1)).collect();
        if let Some(wording) = wordings.iter().find(|wording| wording.text().contains("{{ ")) {
            return Err(wording
                .error("a tag inside a string is not filled in")
                .hint("choose the wording with `{% if %}` instead"));
        }
        self.tables.wordings.extend(wordings);
        self.file.texts.extend(prints_text.then_some(None));
        // Casing comes last, after `_print` has seen whether the text is a common noun.
        let (code, options) = match node.shape {
            Shape::Filtered { input, .. } if CASINGS.contains(&&node.code[input + 1..]) => {
                (&node.code[..input], format!(",case={}", quoted(&node.code[input + 1..])))
            }
            Shape::Filtered { input, .. } if node.code[input..].starts_with("|round(") => {
                (node.code.as_str(), ",exact=true".to_owned())
            }
            _ => (node.code.as_str(), String::new()),
        };
        Ok(format!("{{{{ ({code})|_print(at={site}{options}) }}}}"))
    }

    fn statement(&mut self, tag: &Tag) -> Result<String> {
        let (word, place) = (keyword(self.source, tag), self.source.place(tag.span.clone()));
        self.nest(word, tag).map_err(|error| error.at(&place))?;
        let in_loop = self.is_inside("for");
        if !in_loop {
            self.loop_names.clear();
        }
        let mut parser = Parser::new(self.source, tag, self.tables, false);
        parser.eat(word);
        let rest = match word {
            "if" | "elif" => format!("({})|_condition", parser.expression(0)?.code),
            "for" => {
                let variables = parser.loop_variables()?;
                self.loop_names.extend(variables.iter().map(|name| name.to_string()));
                let items = parser.expression(1)?.code;
                if parser.peek(0) == "if" && !parser.comes("else") {
                    return Err(place
                        .error("a `for` tag takes no `if`")
                        .hint("filter the list: `{% for r in [r for r in rows if …] %}`"));
                }
                let items =
                    if parser.eat("if") { format!("{items} if {}", parser.rest_of_ternary()?.0) } else { items };
                format!("{} in ({items})|_loop(weight=0)", variables.join(","))
            }
            "set" | "set_global" => {
                let name = parser.name()?;
                parser.tables.bound.insert(name.to_owned());
                let value = if parser.eat("=") { format!(" = {}", parser.expression(0)?.code) } else { String::new() };
                let reads_itself = parser.names.iter().any(|(_, code)| code == name);
                if word == "set" && in_loop && self.loop_names.insert(name.to_owned()) && reads_itself {
                    let error =
                        place.error(format!("`{name}` would start again from its old value each time round the loop"));
                    return Err(error.hint("write `set_global`, or use a filter such as `sum`"));
                }
                format!("{name}{value}")
            }
            "include" => {
                let name = parser.take(TokenKind::String, "a file name in quotes")?;
                let path =
                    (self.find_include)(&name.text()[1..name.text().len() - 1]).map_err(|error| error.at(&name))?;
                self.file.includes.push((path.clone(), name));
                quoted(&path)
            }
            "component" => {
                let name = parser.dotted_name()?;
                self.file.components.push(name.clone());
                format!("{name}{}", parser.rest()?)
            }
            "<" => {
                let call = parser.component_call()?;
                parser.expect(">").map(|()| call + " >")?
            }
            "</" | "endcomponent" => parser.rest()?,
            _ => String::new(),
        };
        parser.finish()?;
        let guard = if word == "if" { Mark::Branch.encode() } else { String::new() };
        Ok(format!("{guard}{{% {word} {rest} %}}"))
    }

    /// Keeps track of blocks, since Tera reports an unclosed one at the end of the file.
    fn nest(&mut self, word: &str, tag: &Tag) -> Result<()> {
        let here = self.pieces.len();
        let (block, closes) = match word {
            "set" | "set_global" if tag.tokens.len() == 2 => ("set", false),
            // Tera recurses for each one.
            "elif" => {
                let count = self.branches.entry(self.open.last().map_or(0, |(_, piece)| *piece)).or_default();
                *count += 1;
                let error =
                    || Diagnostic::error(format!("this `if` is over the limit of {} branches", limits::BRANCHES));
                return if *count == limits::BRANCHES {
                    Err(error().hint("look the wording up in a list or a map"))
                } else {
                    Ok(())
                };
            }
            "set" | "set_global" | "include" | "break" | "continue" | "else" => return Ok(()),
            "if" | "endif" => ("if", word != "if"),
            "for" | "endfor" => ("for", word != "for"),
            "endset" => ("set", true),
            "component" | "endcomponent" => ("component", word != "component"),
            "<" | "</" => ("component call", word != "<"),
            "filter" | "extends" | "block" => {
                return Err(Diagnostic::error(format!("lessons cannot use `{word}`"))
                    .hint("filter a value, or share text with `include`"));
            }
            _ => return Err(Diagnostic::error(format!("unknown tag `{word}`")).suggest(word, STATEMENTS)),
        };
        if !closes {
            self.open.push((block, here));
            return Ok(());
        }
        let (opened, piece) = self.open.pop().ok_or_else(|| Diagnostic::error(format!("`{word}` closes nothing")))?;
        let (code, place) = &mut self.pieces[piece];
        if opened != block {
            let line = place.as_ref().map_or(0, Place::line);
            return Err(Diagnostic::error(format!("`{word}` cannot close the `{opened}` of line {line}")));
        }
        match block {
            "for" => *code = code.replace("weight=0) %}", &format!("weight={}) %}}", here - piece)),
            "component" => code.push_str(&entry_toll(here - piece)),
            _ => {}
        }
        Ok(())
    }
}
