//! Pandoc's fenced divs: `::: {.callout-note}` … `:::`.

use super::attributes::Attributes;
use super::prose::{Line, Prose};
use super::{Cure, Habit, anchor, block, one_line};
use crate::document::CallOut;
use crate::turkish::casing;

const BY_PREFIX: [(&str, CallOut); 9] = [
    ("thm-", CallOut::Theorem),
    ("lem-", CallOut::Lemma),
    ("cor-", CallOut::Corollary),
    ("prp-", CallOut::Proposition),
    ("def-", CallOut::Definition),
    ("exm-", CallOut::Example),
    ("exr-", CallOut::Exercise),
    ("sol-", CallOut::Solution),
    ("rem-", CallOut::Note),
];
/// Deeper ones are left to their author.
pub(super) const DEEPEST: usize = 8;
const FORM: &str = "write a quote that starts with a line such as `> [!NOTE]` or `> [!TEOREM] Başlık {#id}`";

pub(super) fn find(prose: &Prose) -> Vec<Habit> {
    if !prose.masked.contains(":::") {
        return Vec::new();
    }
    let (lines, mut open, mut habits) = (prose.lines(), Vec::<&Line>::new(), Vec::new());
    let unpaired = |line: &Line| Habit::new(line.words_start()..line.end, "`:::`", Cure::Advice(FORM.to_owned()));
    for line in lines.iter().filter(|line| line.words.starts_with(":::")) {
        if !line.words.trim_matches([':', ' ']).is_empty() {
            open.push(line);
            continue;
        }
        habits.push(match open.pop() {
            Some(opener) if open.len() < DEEPEST => {
                Habit::new(opener.words_start()..line.end, "a `:::` div", cure(prose, opener, line))
            }
            opener => unpaired(opener.unwrap_or(line)),
        });
    }
    habits.extend(open.into_iter().map(unpaired));
    habits
}

/// As a quote's first line has it.
pub(super) fn name_of(kind: CallOut) -> String {
    if kind.is_alert() { kind.english().to_uppercase() } else { casing::upper(kind.label()) }
}

fn cure(prose: &Prose, opener: &Line, closer: &Line) -> Cure {
    let info = prose.text[opener.words_start()..opener.end].trim_matches([':', ' ']);
    let inside = info.strip_prefix('{').and_then(|info| info.strip_suffix('}'));
    let Some(attributes) = Attributes::parse(&inside.map_or(format!(".{info}"), str::to_owned)) else {
        return Cure::Advice(FORM.to_owned());
    };
    let margin = &prose.text[opener.start..opener.words_start()];
    let lines = prose.text[opener.end..closer.start].lines();
    let body: Vec<&str> =
        lines.map(|line| line.strip_prefix(margin).unwrap_or(line.trim_start_matches([' ', '>']))).collect();
    match converted(&attributes, body.join("\n").trim_matches('\n')) {
        Ok(text) => Cure::Write(text.replace('\n', &format!("\n{margin}"))),
        Err(advice) => Cure::Advice(advice.to_owned()),
    }
}

fn converted(attributes: &Attributes, body: &str) -> Result<String, &'static str> {
    let id = attributes.id.as_deref();
    if ["hidden", "notes", "content-hidden", "content-visible"].iter().any(|class| attributes.has(class)) {
        let is_for_pages = |key| attributes.get(key).map(|format| format.starts_with("html"));
        let applies = is_for_pages("when-format").or(is_for_pages("unless-format").map(|is| !is));
        return match applies {
            Some(applies) if applies == attributes.has("content-visible") => Ok(format!("\n{body}\n")),
            // Such a div is how Quarto's authors define their macros.
            None if attributes.has("hidden") && body.starts_with('$') && body.ends_with('$') => {
                Ok(format!("\n{body}\n"))
            }
            _ if body.contains("#}") || body.contains("```{") => {
                Err("remove it, and give its cells `#| include: false`")
            }
            // Unlike an HTML comment, this does not reach the reader.
            _ => Ok(format!("\n{{# Gizli:\n{body}\n#}}\n")),
        };
    }
    if let Some(id) = id.filter(|id| id.starts_with("fig-") || id.starts_with("tbl-")) {
        let (content, caption) = body.rsplit_once("\n\n").unwrap_or((body, ""));
        let (kind, opener) = if id.starts_with("fig-") { ("Şekil", "![") } else { ("Tablo", "|") };
        if !content.lines().all(|line| line.is_empty() || line.starts_with(opener)) {
            return Err(
                "write `Şekil: Başlık {#id}` above one plot or image, or `Tablo: Başlık {#id}` above one table",
            );
        }
        return Ok(format!(
            "\n{kind}: {}{}\n\n{}\n",
            one_line(caption),
            anchor(Some(id)),
            content.replace("\n\n", "\n")
        ));
    }
    let by_id = BY_PREFIX.iter().find(|(prefix, _)| id.is_some_and(|id| id.starts_with(prefix))).map(|(_, kind)| *kind);
    let by_class = attributes.classes.iter().find_map(|class| match class.as_str() {
        "callout" | "remark" | "aside" | "column-margin" => Some(CallOut::Note),
        class => CallOut::named(class.trim_start_matches("callout-")),
    });
    // The others only lay their content out.
    let Some(kind) = by_id.or(by_class) else { return Ok(format!("\n{body}\n")) };
    let (first, rest) = body.split_once('\n').unwrap_or((body, ""));
    let (title, body) = match attributes.get("title").or(attributes.get("name")) {
        Some(title) => (title, body),
        None if first.starts_with('#') => (first.trim_start_matches('#').trim(), rest),
        None => ("", body),
    };
    Ok(block(&name_of(kind), title, id.filter(|_| !kind.is_alert() && !kind.is_sequel()), body))
}
