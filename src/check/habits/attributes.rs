//! Pandoc's `{#id .class key=value}` after a heading, an image, a link, a span or code.

use super::prose::{CODE, Prose};
use super::{Cure, Habit, anchor, one_line};
use crate::escape;

/// After text that could also stand before a set such as `{x=1}`, only these keys make attributes.
const KEYS: [&str; 8] = ["width", "height", "style", "target", "lang", "title", "name", "class"];

#[derive(Default)]
pub(super) struct Attributes {
    pub id: Option<String>,
    pub classes: Vec<String>,
    pairs: Vec<(String, String)>,
}

impl Attributes {
    /// None unless all that stands between the braces is an attribute.
    pub(super) fn parse(inside: &str) -> Option<Self> {
        let is_name = |name: &&str| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "-_:.".contains(c))
        };
        let mut all = Self::default();
        // A shell would take `#` for a comment and `\` for an escape.
        for word in shlex::split(&inside.replace('\\', "\u{1}").replace('#', "\\#"))? {
            let word = word.replace("\\#", "#").replace('\u{1}', "\\");
            if let Some(id) = word.strip_prefix('#').filter(is_name) {
                all.id = Some(id.to_owned());
            } else if let Some(class) = word.strip_prefix('.').filter(is_name) {
                all.classes.push(class.to_owned());
            } else if word == "-" {
                all.classes.push("unnumbered".to_owned());
            } else {
                let (key, value) = word.split_once('=').filter(|(key, _)| is_name(key))?;
                all.pairs.push((key.to_owned(), value.to_owned()));
            }
        }
        Some(all)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    pub(super) fn has(&self, class: &str) -> bool {
        self.classes.iter().any(|own| own == class)
    }

    fn has_more_than_id(&self) -> bool {
        !self.classes.is_empty() || self.pairs.iter().any(|(key, _)| KEYS.contains(&key.as_str()) || key.contains('-'))
    }

    fn is_certain(&self) -> bool {
        self.id.is_some() || self.has_more_than_id()
    }
}

pub(super) fn find(prose: &Prose) -> Vec<Habit> {
    let mut habits = Vec::new();
    if prose.masked.contains("]{") || prose.masked.contains("){") {
        habits.extend(prose.masked.match_indices('[').filter_map(|(at, _)| after_brackets(prose, at)));
    }
    for (at, _) in prose.masked.match_indices('{') {
        // A caption's or a heading's own `{#id}` is the common case.
        let is_only_id = |rest: &str| {
            rest.starts_with('#')
                && rest.split([' ', '{', '}', '\n']).next().is_some_and(|id| rest[id.len()..].starts_with('}'))
        };
        if is_only_id(&prose.masked[at + 1..]) {
            continue;
        }
        let Some((inside, end)) = prose.group(at, '{') else { continue };
        let before = &prose.masked[..at];
        let follows_code = before.ends_with(char::from(CODE)) && prose.text[..at].ends_with('`');
        let ends_line = before.ends_with(' ') && prose.masked[end..].trim_start_matches(' ').starts_with('\n');
        if !follows_code && !ends_line {
            continue;
        }
        let Some(attributes) = Attributes::parse(inside).filter(Attributes::has_more_than_id) else { continue };
        let line = before.rsplit('\n').next().filter(|_| ends_line).unwrap_or_default().trim_start_matches([' ', '>']);
        if follows_code {
            habits.push(Habit::new(at..end, format!("`{{{inside}}}` after code"), Cure::Write(String::new())));
        } else if line.starts_with('#') {
            let cure = Cure::Write(anchor(attributes.id.as_deref()));
            habits.push(Habit::new(at - 1..end, format!("`{{{inside}}}` after a heading"), cure));
        }
    }
    habits
}

fn after_brackets(prose: &Prose, at: usize) -> Option<Habit> {
    let (words, after_words) = prose.group(at, '[')?;
    let target = prose.group(after_words, '(');
    let after_target = target.map_or(after_words, |(_, end)| end);
    let (inside, end) = prose.group(after_target, '{')?;
    let attributes = Attributes::parse(inside).filter(|all| target.is_some() || all.is_certain())?;
    let (start, what, text) = match target {
        Some((target, _)) if prose.masked[..at].ends_with('!') => {
            (at - 1, "an image", image(words, target, &attributes))
        }
        Some(_) => (at, "a link", prose.text[at..after_target].to_owned()),
        None => (at, "a span", span(words, &attributes)),
    };
    Some(Habit::new(start..end, format!("`{{{inside}}}` after {what}"), Cure::Write(text)))
}

fn image(caption: &str, target: &str, attributes: &Attributes) -> String {
    let caption = one_line(caption);
    let alt = attributes.get("fig-alt").unwrap_or(&caption);
    // HTML knows only pixels and percentages.
    let width = attributes.get("width").map(|width| width.trim_end_matches("px"));
    let width = width.filter(|width| width.trim_end_matches('%').parse::<u32>().is_ok());
    match (&attributes.id, width) {
        (Some(id), _) => format!("Şekil: {caption} {{#{id}}}\n![{alt}]({target})"),
        (None, Some(width)) if !target.contains(' ') => {
            format!("<img src=\"{}\" alt=\"{}\" width=\"{width}\">", escape::html(target), escape::html(alt))
        }
        _ => format!("![{alt}]({target})"),
    }
}

fn span(words: &str, attributes: &Attributes) -> String {
    match (&attributes.id, attributes.get("style")) {
        _ if attributes.has("underline") => format!("<u>{words}</u>"),
        _ if attributes.has("mark") => format!("<mark>{words}</mark>"),
        (Some(id), _) => format!("<span id=\"{id}\">{words}</span>"),
        (_, Some(style)) => format!("<span style=\"{}\">{words}</span>", escape::html(style)),
        _ => words.to_owned(),
    }
}
