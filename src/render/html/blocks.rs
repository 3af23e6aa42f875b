//! The HTML of plots, code and formulas.

use math_core::{LatexToMathML, MathDisplay};

use super::Highlighter;
use crate::escape::html;
use crate::limits;
use crate::plot::{Chart, Drawing};

/// Focusable, so that a keyboard can scroll it.
pub(super) const SCROLL: &str = "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Tablo\">";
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
    let converted =
        LatexToMathML::default().convert_with_local_state(tex, display).map_err(|error| error.error_message())?;
    let mathml = with_decimal_commas(&converted.mathml);
    Ok(if is_display {
        format!("<span class=\"formula\" tabindex=\"0\" role=\"group\" aria-label=\"Formül\">{mathml}</span>")
    } else {
        mathml
    })
}

/// `0{,}75` arrives as three elements, which a screen reader would speak as two numbers.
fn with_decimal_commas(mathml: &str) -> String {
    mathml.replace("</mn><mo lspace=\"0\" rspace=\"0\">,</mo><mn>", ",")
}
