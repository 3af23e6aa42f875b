//! The HTML of plots, code and formulas.

use math_core::{LatexToMathML, MathDisplay};

use super::Highlighter;
use crate::escape::html;
use crate::limits;
use crate::plot::{Chart, Drawing};

/// Focusable, so that a keyboard can scroll it.
pub(super) const SCROLL: &str = "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Tablo\">";
/// Browsers do not wrap formulas, so a longer one scrolls even inside a sentence.
const LONG_FORMULA: usize = 36;
const COMMA: &str = "58209471365820947136";
const FOLDED_LINES: usize = 24;

pub(super) fn plot(chart: &Chart, drawing: &Drawing) -> String {
    let mut out = format!(
        "<div class=\"plot\">{}</div>\n<details class=\"data\"><summary>Verileri tablo olarak göster</summary>{SCROLL}<table>",
        drawing.inline()
    );
    for (index, row) in chart.table().enumerate() {
        let (open, close) = if index == 0 { ("<th>", "</th>") } else { ("<td>", "</td>") };
        out += if index == 0 { "<thead><tr>" } else { "<tr>" };
        row.iter().for_each(|cell| out.extend([open, &html(cell), close]));
        out += if index == 0 { "</tr></thead>\n" } else { "</tr>\n" };
    }
    out + "</table></div></details>\n"
}

pub(super) fn code(language: &str, code: &str, highlighter: &Highlighter) -> String {
    let class = if language.is_empty() { String::new() } else { format!(" class=\"language-{}\"", html(language)) };
    let block = format!(
        "<div class=\"code\"><pre tabindex=\"0\"><code{class}>{}</code></pre></div>",
        highlighter.html(language, code)
    );
    match code.lines().count() {
        lines if lines > FOLDED_LINES => {
            format!("<details class=\"listing\"><summary>Kodu göster ({lines} satır)</summary>{block}</details>\n")
        }
        _ => block + "\n",
    }
}

pub(super) fn math(tex: &str, is_display: bool) -> Result<String, String> {
    if tex.len() > limits::FORMULA_BYTES {
        return Err(format!("it is over the limit of {} characters", limits::FORMULA_BYTES));
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = LatexToMathML::default()
        .convert_with_local_state(&with_commas_as_digits(tex), display)
        .map_err(|error| error.error_message())?;
    let mathml = converted.mathml.replace(COMMA, ",");
    let class = match (is_display, tex.len() > LONG_FORMULA) {
        (true, _) => "formula",
        (_, true) => "formula inline",
        _ => return Ok(mathml),
    };
    Ok(format!("<span class=\"{class}\" tabindex=\"0\" role=\"group\" aria-label=\"Formül\">{mathml}</span>"))
}

/// `0{,}75` would become three elements, which a screen reader speaks as two numbers. The converter keeps digits
/// together, so a run of digits stands in for the comma meanwhile.
fn with_commas_as_digits(tex: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut parts = tex.split("{,}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let comma = if text.ends_with(is_digit) && part.starts_with(is_digit) { COMMA } else { "{,}" };
        text + comma + part
    })
}
