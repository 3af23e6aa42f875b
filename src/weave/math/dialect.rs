//! Says in math-core's commands what it lacks of amsmath, mathtools and xcolor.

use super::mathml::elements;
use super::reader::{Reader, append, split};

/// math-core has no way to name a class, so each of these travels through it as a colour that nobody would choose.
pub(super) const CLASSES: [&str; 5] = ["boxed", "shaded", "small", "bold", "italic"];

/// Each with the command that does its work.
const SYNONYMS: [(&str, &str); 11] = [
    (r"\widetilde", r"\tilde"),
    (r"\widecheck", r"\check"),
    (r"\pmb", r"\boldsymbol"),
    (r"\mathnormal", r"\mathit"),
    (r"\dotsc", r"\ldots"),
    (r"\dotso", r"\ldots"),
    (r"\dotsb", r"\cdots"),
    (r"\dotsm", r"\cdots"),
    (r"\dotsi", r"\cdots"),
    (r"\hdots", r"\ldots"),
    (r"\hfill", r"\quad"),
];
const TEXT_COMMANDS: [&str; 8] =
    [r"\text", r"\mbox", r"\hbox", r"\textnormal", r"\textup", r"\textbf", r"\textit", r"\emph"];
const MATRICES: [(&str, &str, &str); 6] =
    [("", ".", "."), ("p", "(", ")"), ("b", "[", "]"), ("B", r"\{", r"\}"), ("v", "|", "|"), ("V", r"\|", r"\|")];

#[derive(Default)]
pub(super) struct Translation {
    pub tex: String,
    /// math-core takes only ASCII in a tag, so `\tag{tagN}` stands for the TeX at this index.
    pub tags: Vec<String>,
    /// The tag of the row being read, wherever in the row it stood.
    open_tag: Option<usize>,
}

pub(super) fn translate(tex: &str, is_display: bool) -> Result<Translation, String> {
    let mut translation = Translation::default();
    let has_rows = split(tex, r"\\").len() > 1;
    translation.tex = match (has_rows, split(tex, "&").len() > 1, is_display) {
        (false, ..) => translation.math(tex)?,
        (true, true, true) => translation.environment("align*", tex)?,
        (true, false, true) => translation.environment("gather*", tex)?,
        (true, true, false) => translation.environment("aligned", tex)?,
        (true, false, false) => translation.environment("gathered", tex)?,
    };
    if let Some(tag) = translation.open_tag {
        translation.tex = within("equation*", &format!(r"{}\tag{{tag{tag}}}", translation.tex));
    }
    Ok(translation)
}

fn within(environment: &str, body: &str) -> String {
    format!(r"\begin{{{environment}}}{body}\end{{{environment}}}")
}

fn classed(class: &str, tex: &str) -> String {
    let index = CLASSES.iter().position(|known| *known == class).expect("a class of the list");
    format!(r"{{\color[RGB]{{1,2,{index}}}{tex}}}")
}

fn colour(command: &str, reader: &mut Reader) -> Result<String, String> {
    let (model, name) = (reader.option(), reader.argument(command)?);
    Ok(match (model, name.strip_prefix('#')) {
        (None, None) => format!(r"\color{{{name}}}"),
        (None, Some(digits)) => format!(r"\color[HTML]{{{digits}}}"),
        (Some(model), _) => format!(r"\color[{model}]{{{name}}}"),
    })
}

impl Translation {
    fn math(&mut self, tex: &str) -> Result<String, String> {
        let (mut reader, mut written) = (Reader::new(tex), String::new());
        while let Some(token) = reader.next() {
            if matches!(token, "&" | r"\\") {
                return Err(format!("`{token}` can only part the cells or rows of an environment, outside any braces"));
            }
            match self.command(token, &mut reader)? {
                Some(translated) => append(&mut written, &translated),
                None => append(&mut written, SYNONYMS.iter().find(|(name, _)| *name == token).map_or(token, |it| it.1)),
            }
        }
        Ok(written)
    }

    fn command(&mut self, name: &str, reader: &mut Reader) -> Result<Option<String>, String> {
        Ok(Some(match name {
            r"\textbf" => classed("bold", &self.text(reader.argument(name)?)?),
            r"\textit" | r"\emph" => classed("italic", &self.text(reader.argument(name)?)?),
            _ if TEXT_COMMANDS.contains(&name) => self.text(reader.argument(name)?)?,
            r"\boxed" => classed("boxed", &format!(r"\displaystyle {}", self.math(reader.argument(name)?)?)),
            r"\fbox" => classed("boxed", &self.text(reader.argument(name)?)?),
            r"\color" => colour(name, reader)?,
            r"\textcolor" => format!("{{{}{}}}", colour(name, reader)?, self.math(reader.argument(name)?)?),
            r"\colorbox" => {
                format!("{{{}{}}}", colour(name, reader)?, classed("shaded", &self.text(reader.argument(name)?)?))
            }
            r"\substack" => {
                format!("{{{}}}", self.environment("subarray", &format!("{{c}}{}", reader.argument(name)?))?)
            }
            r"\cancelto" => {
                let (result, term) = (self.math(reader.argument(name)?)?, self.math(reader.argument(name)?)?);
                format!(r"{{\cancel{{{term}}}}}^{{\nearrow {result}}}")
            }
            // These only save room, and their argument stays as a group.
            r"\smash" | r"\mathclap" | r"\mathllap" | r"\mathrlap" | r"\allowbreak" => {
                reader.option();
                String::new()
            }
            r"\tag" => {
                let is_bare = reader.takes("*");
                let tag = reader.argument(name)?;
                let tag = self.text(&if is_bare { tag.to_owned() } else { format!("({tag})") })?;
                if self.open_tag.replace(self.tags.len()).is_some() {
                    return Err("a row has two tags".to_owned());
                }
                self.tags.push(tag);
                String::new()
            }
            r"\begin" => {
                let environment = reader.argument(name)?;
                let unclosed = || format!("`\\begin{{{environment}}}` has no `\\end{{{environment}}}`");
                let body = reader.until(r"\end").ok_or_else(unclosed)?;
                if reader.argument(r"\end")? != environment {
                    return Err(unclosed());
                }
                self.environment(environment, body)?
            }
            _ => return Ok(None),
        }))
    }

    /// math-core's `\text` holds only words, so it is closed around anything else.
    fn text(&mut self, text: &str) -> Result<String, String> {
        let (mut reader, mut pieces, mut words) = (Reader::new(text), Vec::new(), String::new());
        while let Some(token) = reader.next() {
            let piece = match token {
                "$" | r"\(" => {
                    let math = reader.until(if token == "$" { "$" } else { r"\)" });
                    format!("{{{}}}", self.math(math.ok_or("a formula inside `\\text` is never closed")?)?)
                }
                r"\textcolor" => format!("{{{}{}}}", colour(token, &mut reader)?, self.text(reader.argument(token)?)?),
                r"\color" => colour(token, &mut reader)?,
                r"\underline" => format!(r"\underline{}", self.text(reader.argument(token)?)?),
                _ if TEXT_COMMANDS.contains(&token) => self.command(token, &mut reader)?.unwrap_or_default(),
                "{" => {
                    words += &format!("{{{}}}", reader.until("}").unwrap_or_default());
                    continue;
                }
                _ => {
                    words += token;
                    continue;
                }
            };
            pieces.extend([as_text(&std::mem::take(&mut words)), piece]);
        }
        Ok(format!("{{{}{}}}", pieces.concat(), as_text(&words)))
    }

    fn environment(&mut self, name: &str, body: &str) -> Result<String, String> {
        let mut reader = Reader::new(body);
        if let Some(([left, right], is_small, is_starred)) = matrix(name)
            && (is_small || is_starred)
        {
            let side = if is_starred { reader.option().unwrap_or("c") } else { "c" };
            let columns = split(reader.rest, r"\\").iter().map(|row| split(row, "&").len()).max().unwrap_or(1);
            let mut table = self.environment("array", &format!("{{{}}}{}", side.repeat(columns), reader.rest))?;
            if is_small {
                table = classed("small", &table);
            }
            return Ok(format!(r"\left{left}{table}\right{right}"));
        }
        if name.starts_with("alignat") || name == "alignedat" {
            reader.argument(name)?;
        }
        let known = match name {
            "split" | "alignedat" => "aligned",
            "alignat" | "eqnarray" | "flalign" => "align",
            "alignat*" | "eqnarray*" | "flalign*" => "align*",
            "multline*" => "multline",
            "displaymath" => "equation*",
            _ => name,
        };
        let takes_tags = ["align", "equation", "gather", "multline"].contains(&known.trim_end_matches('*'));
        let mut rows = Vec::new();
        for (position, row) in split(reader.rest, r"\\").into_iter().enumerate() {
            let row = if position > 0 { without_gap(row) } else { row };
            let mut cells: Vec<String> =
                split(row, "&").into_iter().map(|cell| self.math(cell)).collect::<Result<_, _>>()?;
            for (column, cell) in cells.iter().enumerate() {
                check_whole(cell, known, (position, column) == (0, 0))?;
            }
            let is_relation = name.starts_with("eqnarray") && cells.len() == 3;
            if let Some(right) = cells.pop_if(|_| is_relation) {
                cells[1] += &format!(" {right}");
            }
            let mut row = cells.join("&");
            match self.open_tag.take_if(|_| takes_tags) {
                Some(tag) => row += &format!(r"\tag{{tag{tag}}}"),
                None if name == "multline*" => row += r"\notag ",
                None => {}
            }
            rows.push(row);
        }
        Ok(within(known, &rows.join(r"\\ ")))
    }
}

/// math-core would take the `&` after `x^` or `\left(` into the cell, and then drop it. Alone, such a cell fails.
fn check_whole(cell: &str, environment: &str, is_first: bool) -> Result<(), String> {
    let columns = if environment.ends_with("array") && !is_first { "{c}" } else { "" };
    elements(&within(environment, &format!("{columns}{cell}")), true).map(drop)
}

fn as_text(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(r"\text{{{words}}}") }
}

/// The brackets of `bsmallmatrix*`, whether it is small, and whether it is starred.
fn matrix(name: &str) -> Option<([&'static str; 2], bool, bool)> {
    let kind = name.trim_end_matches('*').strip_suffix("matrix")?;
    let (_, left, right) = MATRICES.iter().find(|(letter, ..)| *letter == kind.trim_end_matches("small"))?;
    Some(([left, right], kind.ends_with("small"), name.ends_with('*')))
}

/// A row without the `[4pt]` of the `\\` before it.
fn without_gap(row: &str) -> &str {
    let mut reader = Reader::new(row);
    let is_length = |gap: &str| {
        let number = ["pt", "mm", "cm", "em", "ex", "in"].iter().find_map(|unit| gap.trim().strip_suffix(unit));
        number.is_some_and(|number| number.replace("{,}", ".").trim().parse::<f64>().is_ok())
    };
    if reader.option().is_some_and(is_length) { reader.rest } else { row }
}
