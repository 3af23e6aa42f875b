//! Expands macros: the course's, the lesson's, and the commonest of LaTeX's packages.

use std::collections::{BTreeMap, HashMap};

use super::chemistry;
use super::reader::{Reader, append};
use crate::document::marker::is_numeric;
use crate::limits;

/// How many macros one formula may expand.
const EXPANSIONS: usize = 2000;

/// From siunitx, physics and others, which neither git hosts nor pandoc have. An author's own definition wins.
const PACKAGES: [(&str, &str); 12] = [
    (r"\SI", r"\num{#1}\,\si{#2}"),
    (r"\qty", r"\num{#1}\,\si{#2}"),
    (r"\si", r"\mathrm{#1}"),
    (r"\unit", r"\mathrm{#1}"),
    (r"\abs", r"\left\lvert #1\right\rvert"),
    (r"\norm", r"\left\lVert #1\right\rVert"),
    (r"\dd", r"\mathrm{d}"),
    (r"\mathds", r"\mathbb{#1}"),
    (r"\mathbbm", r"\mathbb{#1}"),
    (r"\nicefrac", r"{}^{#1}\!/_{#2}"),
    (r"\ensuremath", "{#1}"),
    (r"\xspace", ""),
];

struct Macro {
    arguments: usize,
    /// With one, the first argument is optional.
    default: Option<String>,
    body: String,
}

/// Those that hold at some point of a lesson, by their names with the backslash.
pub(in crate::weave) struct Macros(HashMap<String, Macro>);

impl Macro {
    /// It takes as many arguments as its body names.
    fn of(body: &str) -> Self {
        let (mut reader, mut arguments) = (Reader::new(body), 0);
        while reader.any(|token| token == "#") {
            arguments = arguments.max(reader.next().and_then(|digit| digit.parse().ok()).unwrap_or(0));
        }
        Self { arguments, default: None, body: body.to_owned() }
    }

    fn call(&self, name: &str, reader: &mut Reader) -> Result<String, String> {
        let mut given = Vec::new();
        if let Some(default) = &self.default {
            given.push(reader.option().unwrap_or(default));
        }
        while given.len() < self.arguments {
            given.push(reader.argument(name)?);
        }
        let (mut body, mut tex) = (Reader::new(&self.body), String::new());
        while let Some(mut token) = body.next() {
            if token == "#" {
                token = body.next().unwrap_or_default();
                if token != "#" {
                    let argument = token.parse::<usize>().ok().and_then(|number| given.get(number.checked_sub(1)?));
                    token = argument.ok_or_else(|| format!("`{name}` has no argument `#{token}`"))?;
                }
            }
            append(&mut tex, token);
            if tex.len() > 2 * limits::FORMULA_BYTES {
                return Err(runaway(name));
            }
        }
        Ok(tex)
    }
}

impl Macros {
    pub(in crate::weave) fn new(course: &BTreeMap<String, String>) -> Self {
        let packages = PACKAGES.iter().map(|(name, body)| (name.to_string(), Macro::of(body)));
        let own = course.iter().map(|(name, body)| (format!("\\{}", name.trim_start_matches('\\')), Macro::of(body)));
        Self(packages.chain(own).collect())
    }

    /// `tex` without macros, definitions and comments. Its definitions hold from now on.
    pub(in crate::weave) fn expand(&mut self, tex: &str) -> Result<String, String> {
        let (mut done, mut pending, mut expansions) = (String::new(), tex.to_owned(), 0);
        let mut reader = Reader::new(&pending);
        while let Some(token) = reader.next() {
            if token == "%" {
                match comment_end(&done, reader.rest)? {
                    // A line that is only a comment goes whole, since a blank one would end the formula in Markdown.
                    Some(line_end) => reader.rest = &line_end[usize::from(done.ends_with('\n'))..],
                    None => done.push_str(r"\%"),
                }
            } else if let Some(mut replacement) = self.replacement(token, &mut reader)? {
                append(&mut replacement, reader.rest);
                expansions += 1;
                if expansions > EXPANSIONS || done.len() + replacement.len() > tex.len() + 2 * limits::FORMULA_BYTES {
                    return Err(runaway(token));
                }
                pending = replacement;
                reader = Reader::new(&pending);
            } else {
                append(&mut done, token);
            }
        }
        Ok(done)
    }

    fn replacement(&mut self, token: &str, reader: &mut Reader) -> Result<Option<String>, String> {
        if !token.starts_with('\\') {
            return Ok(None);
        }
        if let Some(known) = self.0.get(token) {
            return known.call(token, reader).map(Some);
        }
        Ok(Some(match token {
            r"\newcommand" | r"\renewcommand" | r"\providecommand" | r"\def" | r"\gdef" | r"\DeclareMathOperator" => {
                self.define(token, reader)?;
                reader.rest = reader.rest.trim_start();
                String::new()
            }
            r"\ce" => chemistry::equation(reader.argument(token)?)?,
            r"\num" => number(reader.argument(token)?),
            r"\dv" => derivative(r"\mathrm{d}", token, reader)?,
            r"\pdv" => derivative(r"\partial", token, reader)?,
            _ => return Ok(None),
        }))
    }

    fn define(&mut self, command: &str, reader: &mut Reader) -> Result<(), String> {
        let star = if reader.takes("*") { "*" } else { "" };
        let name = reader.argument(command)?.trim();
        if !name.starts_with('\\') || Reader::new(name).count() > 1 {
            return Err(format!("`{command}` needs a name such as `\\R`"));
        }
        let mut arguments = 0;
        while reader.takes(&format!("#{}", arguments + 1)) {
            arguments += 1;
        }
        if let Some(count) = reader.option() {
            let count = count.trim().parse().ok().filter(|count| *count <= 9);
            arguments = count.ok_or_else(|| format!("`{name}` can take 0 to 9 arguments"))?;
        }
        let default = reader.option().map(str::to_owned);
        if command.ends_with("def") && !reader.rest.trim_start().starts_with('{') {
            return Err(format!("the arguments of `{name}` must be `#1#2…`, with nothing between them"));
        }
        let body = match (command, reader.argument(command)?) {
            (r"\DeclareMathOperator", word) => format!(r"\operatorname{star}{{{word}}}"),
            (_, body) => body.to_owned(),
        };
        if command != r"\providecommand" || !self.0.contains_key(name) {
            self.0.insert(name.to_owned(), Macro { arguments, default, body });
        }
        Ok(())
    }
}

/// The line end of the comment that a `%` between these opens. None where the author means per cent: beside a number, or
/// in the last line, where a comment would take the closing `$` with it.
fn comment_end<'a>(before: &str, after: &'a str) -> Result<Option<&'a str>, String> {
    let Some(end) = after.find('\n').filter(|_| !after.starts_with(is_numeric) && !before.ends_with(is_numeric)) else {
        return Ok(None);
    };
    let opens_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
    if !opens_line && !after.starts_with([' ', '\n', '%']) {
        return Err("`%` may be per cent or a comment; write `\\%` for the sign, or put a space after it".to_owned());
    }
    Ok(Some(&after[end..]))
}

fn runaway(name: &str) -> String {
    format!("`{name}` expands without end, or past the limit of {} characters", limits::FORMULA_BYTES)
}

/// `3e8` is 3 × 10⁸.
fn number(written: &str) -> String {
    match written.split_once(['e', 'E']).filter(|_| !written.contains('\\')) {
        Some(("", power)) => format!("10^{{{power}}}"),
        Some((factor, power)) => format!(r"{factor} \times 10^{{{power}}}"),
        None => written.to_owned(),
    }
}

/// `\dv{x}`, `\dv[2]{f}{x}` or `\pdv{f}{x}{y}`.
fn derivative(sign: &str, command: &str, reader: &mut Reader) -> Result<String, String> {
    let order = reader.option().map(|order| format!("^{{{order}}}")).unwrap_or_default();
    let mut given = vec![reader.argument(command)?];
    while given.len() < 3 && reader.rest.starts_with('{') {
        given.push(reader.argument(command)?);
    }
    Ok(match given[..] {
        [of, first, second] => format!(r"\frac{{{sign}^2 {of}}}{{{sign} {first}\,{sign} {second}}}"),
        [of, by] => format!(r"\frac{{{sign}{order} {of}}}{{{sign} {by}{order}}}"),
        _ => format!(r"\frac{{{sign}{order}}}{{{sign} {}{order}}}", given[0]),
    })
}
