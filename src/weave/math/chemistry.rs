//! The everyday part of mhchem's `\ce`: formulas, charges, isotopes, states, bonds and arrows.

use super::reader::{Reader, append};
use crate::document::marker::is_numeric;

/// As written, alone, and with a label.
const ARROWS: [(&str, &str, &str); 4] = [
    ("<=>", r"\rightleftharpoons", r"\xrightleftharpoons"),
    ("<->", r"\longleftrightarrow", r"\xleftrightarrow"),
    ("->", r"\longrightarrow", r"\xrightarrow"),
    ("<-", r"\longleftarrow", r"\xleftarrow"),
];

pub(super) fn equation(written: &str) -> Result<String, String> {
    let (written, mut parts) = (written.replace('\n', " "), Vec::new());
    let mut reader = Reader::new(written.trim());
    while !reader.rest.is_empty() {
        parts.push(match ARROWS.iter().find(|(sign, ..)| reader.takes(sign)) {
            Some((_, plain, labelled)) => match (label(&mut reader)?, label(&mut reader)?) {
                (Some(above), Some(below)) => format!("{labelled}[{below}]{{{above}}}"),
                (Some(above), None) => format!("{labelled}{{{above}}}"),
                _ => plain.to_string(),
            },
            None => match reader.until(" ").unwrap_or_else(|| std::mem::take(&mut reader.rest)) {
                sign @ ("+" | "-" | "=" | "&" | r"\\") => sign.to_owned(),
                "v" | "(v)" => r"{\downarrow}".to_owned(),
                "^" | "(^)" => r"{\uparrow}".to_owned(),
                word => substance(word)?,
            },
        });
        reader.rest = reader.rest.trim_start();
    }
    // A substance is one group, which can be an index. A reaction stays open, so that it can wrap and align.
    Ok(if parts.len() > 1 { parts.join(" ") } else { format!("{{{}}}", parts.concat()) })
}

/// It touches its arrow; after a space, brackets hold a complex.
fn label(reader: &mut Reader) -> Result<Option<String>, String> {
    if !reader.rest.starts_with('[') {
        return Ok(None);
    }
    Ok(Some(format!(r"\ce{{{}}}", reader.option().ok_or("an arrow's `[` in `\\ce` is never closed")?)))
}

fn take<'a>(reader: &mut Reader<'a>, is_wanted: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, reader.rest) = reader.rest.split_at(reader.rest.find(|c| !is_wanted(c)).unwrap_or(reader.rest.len()));
    taken
}

/// `2H2O`, `SO4^2-`, `CuSO4*5H2O`, `^{14}_6C`.
fn substance(word: &str) -> Result<String, String> {
    if ARROWS.iter().any(|(sign, ..)| word.contains(sign)) {
        return Err("an arrow in `\\ce` needs a space before it".to_owned());
    }
    let mut reader = Reader::new(word);
    let mut tex = take(&mut reader, |c| is_numeric(c) || ".,/".contains(c)).to_owned();
    if !tex.is_empty() {
        tex += r"\,";
    }
    loop {
        let (letters, count) = (take(&mut reader, char::is_alphabetic), take(&mut reader, is_numeric));
        if !letters.is_empty() {
            tex += &format!(r"\mathrm{{{letters}}}");
        }
        if !count.is_empty() {
            tex += &format!("_{{{count}}}");
            continue;
        }
        let Some(token) = reader.next() else { return Ok(tex) };
        let is_state = ["(aq", "(suda", "(s)", "(k)", "(l)", "(g)"].iter().any(|state| reader.rest.starts_with(state));
        let piece = match token {
            "^" | "_" => {
                let script = match reader.rest.starts_with('{') {
                    true => reader.argument(r"\ce")?,
                    false if token == "^" => take(&mut reader, |c| is_numeric(c) || "+-".contains(c)),
                    false => take(&mut reader, is_numeric),
                };
                let script = if script.is_empty() { reader.argument(r"\ce")? } else { script };
                let base = if tex.is_empty() || tex.ends_with(r"\,") { "{}" } else { "" };
                format!(r"{base}{token}{{\mathrm{{{script}}}}}")
            }
            "+" | "-" if reader.rest.is_empty() || is_state || reader.rest.starts_with([')', ']']) => {
                format!("^{{{token}}}")
            }
            "-" | "=" => format!("{{{token}}}"),
            "#" => r"{\equiv}".to_owned(),
            "*" | "." => format!(r"\cdot {}", take(&mut reader, is_numeric)),
            "$" => reader.until("$").ok_or("a `$` in `\\ce` is never closed")?.to_owned(),
            "{" => format!(r"\text{{{}}}", reader.until("}").ok_or("a `{` in `\\ce` is never closed")?),
            _ if token.starts_with('\\') => {
                let mut call = token.to_owned();
                while reader.rest.starts_with('{') {
                    call += &format!("{{{}}}", reader.argument(token)?);
                }
                call
            }
            _ => token.to_owned(),
        };
        append(&mut tex, &piece);
    }
}
