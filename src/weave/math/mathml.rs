//! Converts TeX with math-core, and marks in its MathML what `math.css` has to know.

use math_core::{LatexToMathML, MathDisplay};

use super::elements::inside;
use super::{dialect, width};

/// `0{,}75` would become three elements, which a screen reader speaks as two numbers. The converter keeps digits
/// together, so these stand in for the comma meanwhile.
const COMMA: &str = "58209471365820947136";

/// What needs no math font: nothing in these stretches, and text fonts have the signs.
const PLAIN_ELEMENTS: [&str; 9] = ["mi", "mn", "mo", "mtext", "mspace", "mrow", "msub", "msup", "msubsup"];
const PLAIN_SIGNS: &str = "−≤≥≠≈∞…–—‘’“”₺€";

pub(in crate::weave) fn convert(tex: &str, is_display: bool) -> Result<String, String> {
    let translation = dialect::translate(tex, is_display)?;
    let mut content = elements(&translation.tex, is_display)?;
    for (index, tag) in translation.tags.iter().enumerate() {
        let tag = format!("<mrow class=\"tag\">{}</mrow></mtd>", elements(tag, false)?);
        content = content.replace(&format!("<mtext>(tag{index})</mtext></mtd>"), &tag);
    }
    let content = with_signs_marked(with_letters_marked(&with_classes(content)));
    let fit = width::fit(&content);
    let classes = [(!is_plain(&content), "math-font"), (fit.wraps, "wraps"), (fit.wide.is_some(), "wide")];
    let classes: Vec<&str> = classes.into_iter().filter(|(holds, _)| *holds).map(|(_, class)| class).collect();

    let mut opener = if is_display { "<math display=\"block\"" } else { "<math" }.to_owned();
    if !classes.is_empty() {
        opener += &format!(" class=\"{}\"", classes.join(" "));
    }
    if let Some(width) = fit.wide {
        opener += &format!(" style=\"--width:{width:.0}\"");
    }
    Ok(format!("{opener}>{}</math>", fit.content))
}

/// The content of the `math` element.
pub(super) fn elements(tex: &str, is_display: bool) -> Result<String, String> {
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = LatexToMathML::default().convert_with_local_state(&with_commas_as_digits(tex), display);
    Ok(inside(&converted.map_err(|error| error.error_message())?.mathml).replace(COMMA, ","))
}

fn with_commas_as_digits(tex: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut parts = tex.split("{,}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let comma = if text.ends_with(is_digit) && part.starts_with(is_digit) { COMMA } else { "{,}" };
        text + comma + part
    })
}

/// The dialect's colours become their classes. The author's are named, so that a theme can adjust them.
fn with_classes(content: String) -> String {
    if !content.contains('#') {
        return content;
    }
    let mut parts = content.split("<mrow style=\"color:#");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |written, part| {
        let (colour, rest) = part.split_at(6);
        let class = colour.strip_prefix("0102").and_then(|index| dialect::CLASSES.get(index.parse::<usize>().ok()?));
        match class.zip(rest.strip_prefix(";\"")) {
            Some((class, rest)) => written + &format!("<mrow class=\"{class}\"{rest}"),
            None => written + &format!("<mrow class=\"coloured\" style=\"--colour:#{colour};color:#{colour}{rest}"),
        }
    })
}

/// Browsers slant only the English and Greek alphabets, and CSS cannot tell a letter from a word.
fn with_letters_marked(content: &str) -> String {
    let mut parts = content.split("<mi>");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |written, part| {
        let opener = match part.chars().take_while(|c| *c != '<').collect::<Vec<_>>()[..] {
            [letter @ 'À'..='ž'] if letter.is_alphabetic() => "<mi class=\"italic\">",
            [sign] if sign.is_alphabetic() || !is_in_text_fonts(sign) => "<mi>",
            _ => "<mi mathvariant=\"normal\">",
        };
        written + opener + part
    })
}

/// Chromium sets the font's primes too high, and its over- and underline too far left.
fn with_signs_marked(content: String) -> String {
    if !content.contains(['\u{332}', '′', '″', '‴']) {
        return content;
    }
    let content = content.replace("<mo stretchy=\"true\">\u{332}<", "<mo class=\"line\" stretchy=\"true\">\u{332}<");
    ["′", "″", "‴"].iter().fold(content, |content, prime| {
        content.replace(&format!("<mo>{prime}"), &format!("<mo class=\"prime\">{prime}"))
    })
}

fn is_in_text_fonts(sign: char) -> bool {
    matches!(sign, '\0'..='ž' | 'Α'..='ω') || PLAIN_SIGNS.contains(sign)
}

fn is_plain(content: &str) -> bool {
    let mut names = content.split('<').filter_map(|tag| tag.split([' ', '>', '/']).next());
    // No bracket has to stretch around a table that is the whole formula.
    let is_rows =
        content.starts_with("<mtable") && content.ends_with("</mtable>") && content.matches("<mtable").count() == 1;
    let is_table = |name| ["mtable", "mtr", "mtd"].contains(&name);
    let has_plain_elements =
        names.all(|name| name.is_empty() || PLAIN_ELEMENTS.contains(&name) || (is_rows && is_table(name)));
    has_plain_elements && !content.contains("minsize=") && content.chars().all(is_in_text_fonts)
}
