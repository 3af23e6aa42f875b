//! Makes the Python cells of a Quarto file or a notebook fit for a lesson: their options, magics and parameters.

use std::collections::HashSet;

use yaml_rust2::Yaml;

use super::header::{self, Header};
use super::values::names_set_by;
use super::{Edits, Remark, words};
use crate::course::cells::fences;
use crate::edits;
use crate::turkish::number::ambiguity;
use crate::weave::front_matter::text_of;

const FLAGS: [&str; 4] = ["echo", "output", "include", "eval"];
const TEXTS: [&str; 3] = ["label", "fig-cap", "fig-alt"];
/// Options whose words the reader would have seen.
const CAPTIONS: [&str; 4] = ["tbl-cap", "tbl-subcap", "fig-subcap", "lst-cap"];
/// They only set Jupyter up.
const IDLE_MAGICS: [&str; 7] = ["matplotlib", "config", "load_ext", "reload_ext", "autoreload", "time", "capture"];
/// Keys that a run reads itself.
const RESERVED: [&str; 8] = ["cells", "inputs", "run_timeout", "interpreter", "model", "command", "data", "like"];

pub(super) struct Cells {
    pub text: String,
    /// Lines of TOML.
    pub parameters: Vec<String>,
}

struct Cell<'a> {
    options: Yaml,
    code: Vec<&'a str>,
}

pub(super) fn adapted(text: &str, header: &Header, remarks: &mut Vec<Remark>) -> Cells {
    let fences: Vec<_> = fences(text).into_iter().filter(|fence| fence.is_closed && is_python(fence.info)).collect();
    let cells = fences.iter().map(|fence| {
        let lines: Vec<&str> =
            fence.lines.iter().map(|line| &text[line.clone()]).skip_while(|line| line.is_empty()).collect();
        let options: Vec<&str> =
            lines.iter().map_while(|line| line.strip_prefix("#|").or(line.strip_prefix("# |"))).collect();
        let yaml: Vec<String> = options.iter().map(|line| line.strip_prefix(' ').unwrap_or(line).to_owned()).collect();
        Cell { options: options_of(&[yaml, options_in(fence.info)].concat()), code: lines[options.len()..].to_vec() }
    });
    let mut cells: Vec<Cell> = cells.collect();
    let (parameters, preamble) = take_parameters(&mut cells, header);
    let mut edits: Edits = vec![(0..0, preamble)];
    for (fence, cell) in fences.iter().zip(&cells) {
        let margin = text[..fence.span.start].rsplit('\n').next().unwrap_or_default();
        let marks = text[fence.span.clone()].split('{').next().unwrap_or_default().trim_end();
        let new = match cell.lines(header, remarks) {
            Some(lines) => {
                format!("{marks}{{python}}\n{}\n{marks}", lines.join("\n")).replace('\n', &format!("\n{margin}"))
            }
            None => String::new(),
        };
        edits.push((fence.span.clone(), new));
    }
    Cells { text: edits::apply(text, edits), parameters }
}

fn is_python(info: &str) -> bool {
    info.strip_prefix("{python").is_some_and(|rest| rest.starts_with(['}', ' ', ',']))
}

/// Where they are not YAML, as with a colon in a caption, each line is a key and its text.
fn options_of(lines: &[String]) -> Yaml {
    let whole = header::yaml(&lines.join("\n"));
    if whole.as_hash().is_some() {
        return whole;
    }
    let pairs = lines.iter().filter_map(|line| line.split_once(':'));
    Yaml::Hash(
        pairs.map(|(key, value)| (Yaml::from_str(key), Yaml::from_str(value.trim().trim_matches('"')))).collect(),
    )
}

/// Those of `{python ad, echo=FALSE}`, as lines of YAML.
fn options_in(info: &str) -> Vec<String> {
    let options = info["{python".len()..].trim_end_matches('}').split(',').filter_map(|option| option.split_once('='));
    options
        .map(|(key, value)| format!("{}: {}", key.trim().replace('.', "-"), value.trim().replace("FALSE", "false")))
        .collect()
}

/// Gives their lines of TOML, and a cell for those of the front matter that cannot be parameters.
fn take_parameters(cells: &mut [Cell], header: &Header) -> (Vec<String>, String) {
    let (mut seen, mut reset) = (HashSet::new(), HashSet::new());
    for name in
        cells.iter().flat_map(|cell| &cell.code).filter(|line| !line.starts_with('#')).flat_map(|line| assigned(line))
    {
        if !seen.insert(name) {
            reset.insert(name);
        }
    }
    let (given, mut parameters, mut preamble) = (header.parameters(), Vec::new(), String::new());
    let is_tagged = |cell: &&mut Cell| {
        text_of(&cell.options["tags"]).is_some_and(|tags| words(&tags).any(|tag| tag == "parameters"))
    };
    let mut taken = HashSet::new();
    for cell in cells.iter_mut().filter(is_tagged) {
        cell.code.retain(|line| {
            let Some((name, value)) = line.split_once('=').filter(|_| !line.starts_with(' ')) else { return true };
            let name = name.split(':').next().unwrap_or_default().trim();
            let value = given.iter().find(|(own, _)| own == name).map_or(value, |(_, value)| value);
            let Some(parameter) = as_toml(name, value).filter(|_| !reset.contains(name)) else { return true };
            parameters.push(parameter);
            !taken.insert(name)
        });
    }
    for (name, value) in given.iter().filter(|(name, _)| !taken.contains(name.as_str())) {
        match as_toml(name, value).filter(|_| !seen.contains(name.as_str())) {
            Some(parameter) => parameters.push(parameter),
            None if is_name(name) => preamble += &format!("{name} = {value}\n"),
            None => {}
        }
    }
    if cells.iter().flat_map(|cell| &cell.code).any(|line| line.contains("params[")) && !seen.contains("params") {
        let pairs = given.iter().filter(|(name, _)| is_name(name)).map(|(name, _)| format!("\"{name}\": {name}"));
        preamble += &format!("params = {{{}}}\n", pairs.collect::<Vec<_>>().join(", "));
    }
    let cell = format!("```{{python}}\n#| include: false\n{preamble}```\n\n");
    (parameters, if preamble.is_empty() { preamble } else { cell })
}

/// The variables that a line sets, without those that it only passes on, as in `f(n, size=n)`.
fn assigned(line: &str) -> impl Iterator<Item = &str> {
    let target = line.split(['(', '[', '#']).next().unwrap_or_default();
    let end = target.find(" in ").or(target.find('=').filter(|&at| !target[at..].starts_with("==")).map(|at| at + 1));
    names_set_by(&target[..end.unwrap_or(0)])
}

fn is_name(name: &str) -> bool {
    words(name).eq([name]) && name.starts_with(char::is_alphabetic)
}

fn as_toml(name: &str, python: &str) -> Option<String> {
    let (code, comment) = python.split_once(" #").filter(|_| !python.contains(['"', '\''])).unwrap_or((python, ""));
    let value = match code.trim() {
        "True" => "true".to_owned(),
        "False" => "false".to_owned(),
        // `1.125` could be read as a thousand and more.
        number if ambiguity(number).is_some() => format!("{number}0"),
        other => other.to_owned(),
    };
    let line = format!("{name} = {value}{}{comment}", if comment.is_empty() { "" } else { "  #" });
    // Between single quotes, TOML reads a backslash otherwise than Python.
    let is_valid = line.parse::<toml_edit::DocumentMut>().is_ok() && !value.contains('\\');
    (is_valid && is_name(name) && name.is_ascii() && !RESERVED.contains(&name)).then_some(line)
}

impl Cell<'_> {
    /// What stands between its fences; none if it has no code left.
    fn lines(&self, header: &Header, remarks: &mut Vec<Remark>) -> Option<Vec<String>> {
        let (code, is_python) = without_magics(&self.code, remarks);
        let near = code.iter().find(|line| !line.trim().is_empty())?;
        let fails = self.options["error"].as_bool() == Some(true);
        if fails {
            remarks.push(Remark::new(near, "this cell may fail, so it is shown and not run"));
        }
        let mut lines = Vec::new();
        for key in TEXTS {
            let Some(text) = text_of(&self.options[key]) else { continue };
            lines.push(if key == "label" {
                format!("#| {key}: {text}")
            } else {
                format!("#| {key}: {}", serde_json::json!(text))
            });
        }
        let is_captured = self.code.iter().any(|line| line.starts_with("%%capture"));
        for key in FLAGS {
            let is_off = self.options[key].as_bool().or(header.execute(key)) == Some(false);
            if is_off || (key == "eval" && (fails || !is_python)) || (key == "output" && is_captured) {
                lines.push(format!("#| {key}: false"));
            }
        }
        for key in CAPTIONS {
            if let Some(text) = text_of(&self.options[key]) {
                let advice = "a cell has one caption, `fig-cap`; write a table under `Tablo: …` with a `for` loop";
                remarks.push(Remark::new(near, format!("left out: `{key}: {text}`\n    {advice}")));
            }
        }
        if self.options["output"].as_str() == Some("asis") {
            remarks.push(Remark::new(near, "what this cell prints is shown as text, not as Markdown"));
        }
        lines.extend(code.iter().skip_while(|line| line.is_empty()).cloned());
        Some(lines)
    }
}

/// With whether what remains is Python.
fn without_magics(code: &[&str], remarks: &mut Vec<Remark>) -> (Vec<String>, bool) {
    let (mut lines, mut is_in_string) = (Vec::new(), false);
    for &line in code {
        let statement = line.trim_start();
        let (indent, command) = (&line[..line.len() - statement.len()], statement.trim_start_matches(['%', '!']));
        let is_magic = !is_in_string && command != statement && command.starts_with(|c: char| c.is_ascii_alphabetic());
        is_in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
        match name {
            _ if !is_magic => lines.push(line.to_owned()),
            "time" if !rest.is_empty() => lines.push(format!("{indent}{rest}")),
            _ if statement.starts_with('%') && IDLE_MAGICS.contains(&name) => {}
            _ if statement.starts_with("%%") => {
                remarks.push(Remark::new(line, format!("`%%{name}` needs Jupyter, so this cell is shown and not run")));
                return (code.iter().map(|line| line.to_string()).collect(), false);
            }
            _ => {
                remarks.push(Remark::new(statement, format!("`{statement}` needs Jupyter, so it is now a comment")));
                lines.push(format!("{indent}{}# {statement}", if indent.is_empty() { "" } else { "pass  " }));
            }
        }
    }
    (lines, true)
}
