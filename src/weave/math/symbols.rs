//! A formula where there can be only text: in a title, the contents or the search index.

use unicode_normalization::UnicodeNormalization;

use super::elements::{children, inside, name};

/// All that math-core escapes. The last must stay last.
const ENTITIES: [(&str, &str); 5] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];

/// A formula on one line of plain text: `λ/(μ−λ)`, `x²`.
pub(in crate::weave) fn symbols(mathml: &str) -> String {
    let text = text_of(mathml).replace(|c| ('\u{2061}'..='\u{2064}').contains(&c), "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn text_of(written: &str) -> String {
    let parts: Vec<String> = match inside(written) {
        "" => Vec::new(),
        content if content.contains('<') => {
            children(content).into_iter().filter(|child| !child.ends_with("/>")).map(text_of).collect()
        }
        text if text.contains('&') => {
            vec![ENTITIES.iter().fold(text.nfkc().collect(), |text: String, (entity, sign)| text.replace(entity, sign))]
        }
        text => vec![if text.is_ascii() { text.to_owned() } else { text.nfkc().collect() }],
    };
    element(name(written), &parts)
}

fn element(name: &str, children: &[String]) -> String {
    let grouped = |part: &str| match part.chars().all(|c| c.is_alphanumeric() || ".,".contains(c)) {
        true => part.to_owned(),
        false => format!("({part})"),
    };
    let script = |part: &str, small: &str, mark: &str| {
        let letter = |c: char| small.chars().nth("0123456789+−n".chars().position(|known| known == c)?);
        part.chars().map(letter).collect::<Option<String>>().unwrap_or_else(|| format!("{mark}{}", grouped(part)))
    };
    let (raised, lowered) = (|part| script(part, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "^"), |part| script(part, "₀₁₂₃₄₅₆₇₈₉₊₋ₙ", "_"));
    match (name, children) {
        ("mfrac", [above, below]) => format!("{}/{}", grouped(above), grouped(below)),
        ("msup", [base, power]) if !power.contains('′') => format!("{base}{}", raised(power)),
        ("msub" | "munder", [base, index]) => format!("{base}{}", lowered(index)),
        ("msubsup" | "munderover", [base, index, power]) => format!("{base}{}{}", lowered(index), raised(power)),
        ("msqrt", _) => format!("√{}", grouped(&children.concat())),
        ("mroot", [base, degree]) => format!("{}√{}", raised(degree), grouped(base)),
        ("mo", [sign]) if "=≈≠<>≤≥×".contains(sign.as_str()) => format!(" {sign} "),
        ("mspace" | "mtd", _) => children.concat() + " ",
        _ => children.concat(),
    }
}
