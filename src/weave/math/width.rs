//! Browsers do not break a formula into lines. So a long one is cut into pieces that can wrap, and one that has a
//! wide piece says how wide, for a box that scrolls and for paper. Widths are generous estimates, in em.

use super::elements::{children, inside, name};

/// What fits on a phone, inside a list in a call-out and with a suffix.
const NARROW: f64 = 12.0;
/// A line may end after these.
const BREAKS: [&str; 22] = [
    "=", "≈", "≠", "≡", "&lt;", "&gt;", "≤", "≥", "+", "−", "±", "×", "⋅", ",", ";", "→", "⟶", "⇌", "⇒", "⟹", "⇔", "⟺",
];

pub(super) struct Fit {
    pub content: String,
    pub wraps: bool,
    /// The width of its widest piece, unless that is narrow.
    pub wide: Option<f64>,
}

pub(super) fn fit(content: &str) -> Fit {
    let Some(cell) = tagged_line(content) else { return fit_line(content) };
    let line = fit_line(inside(cell));
    if !line.wraps {
        return fit_line(content);
    }
    let wrapping = format!("<mtd><mrow class=\"wraps\">{}</mrow></mtd>", line.content);
    let wide = line.wide.map(|width| width + total(content) - total(cell));
    Fit { content: content.replacen(cell, &wrapping, 1), wraps: false, wide }
}

/// The cell of a formula that is one line and its tag: the middle one of three.
fn tagged_line(content: &str) -> Option<&str> {
    let [table] = children(content)[..] else { return None };
    let [row] = children(inside(table))[..] else { return None };
    let [_, line, tag] = children(inside(row))[..] else { return None };
    tag.contains("class=\"tag\"").then_some(line)
}

fn fit_line(content: &str) -> Fit {
    if total(content) <= NARROW {
        return Fit { content: content.to_owned(), wraps: false, wide: None };
    }
    let pieces = pieces(content);
    let wraps = pieces.len() > 1;
    let widest = pieces.iter().map(|piece| total(piece)).fold(0.0, f64::max);
    let content =
        if wraps { pieces.iter().flat_map(|piece| ["<mrow>", piece, "</mrow>"]).collect() } else { content.to_owned() };
    Fit { content, wraps, wide: Some(widest).filter(|widest| *widest > NARROW) }
}

/// The formula cut after its outermost signs and wide spaces.
fn pieces(content: &str) -> Vec<String> {
    let (mut pieces, mut depth) = (vec![String::new()], 0);
    for element in children(content) {
        let (sign, piece) = (inside(element), pieces.last_mut().expect("there is always one"));
        depth += i32::from(["(", "[", "{"].contains(&sign)) - i32::from([")", "]", "}"].contains(&sign));
        let is_sign = name(element) == "mo" && BREAKS.contains(&sign) && !element.contains("rspace=\"0\"");
        let is_gap = name(element) == "mspace" && width(element) >= 1.0;
        let ends = (is_sign || is_gap) && !piece.is_empty() && (depth <= 0 || total(piece) > NARROW / 2.0);
        *piece += element;
        if ends {
            // Last in its row, a sign would lose the room around it.
            *piece += "<mi/>";
            pieces.push(String::new());
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

fn total(content: &str) -> f64 {
    children(content).into_iter().map(width).sum()
}

fn width(element: &str) -> f64 {
    let content = inside(element);
    let widths = || children(content).into_iter().map(width);
    let letters = || content.chars().map(|c| if c.is_uppercase() || "mw".contains(c) { 0.9 } else { 0.6 }).sum();
    match name(element) {
        "mo" if BREAKS.contains(&content) && content != "," => 1.5,
        "mo" if !content.is_ascii() => 1.3,
        "mi" | "mn" | "mo" | "mtext" => letters(),
        "mspace" => space(element).unwrap_or(0.0),
        "mfrac" | "munder" | "mover" | "munderover" => widths().fold(0.0, f64::max) + 0.2,
        "msub" | "msup" | "msubsup" => {
            let mut widths = widths();
            widths.next().unwrap_or(0.0) + 0.75 * widths.fold(0.0, f64::max)
        }
        "msqrt" | "mroot" | "mtd" => total(content) + 1.0,
        "mtable" => {
            let mut columns: Vec<f64> = Vec::new();
            for cells in children(content).into_iter().map(|row| children(inside(row))) {
                columns.resize(columns.len().max(cells.len()), 0.0);
                columns.iter_mut().zip(cells).for_each(|(column, cell)| *column = column.max(width(cell)));
            }
            columns.iter().sum()
        }
        _ => total(content),
    }
}

fn space(element: &str) -> Option<f64> {
    let length = element.split_once(" width=\"")?.1.split('"').next()?;
    let (number, unit) = length.split_at(length.find(char::is_alphabetic)?);
    Some(number.parse::<f64>().ok()? * if unit == "ex" { 0.5 } else { 1.0 })
}
