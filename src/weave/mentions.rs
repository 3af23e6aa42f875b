//! References and citations as Pandoc and LaTeX write them: `@fig-a`, `\eqref{a}`, `[@little1961, s. 3]`.

use std::ops::Range;

use super::equations::commands;

/// With these Quarto tells a reference from a citation.
const PREFIXES: [&str; 11] = ["fig", "tbl", "eq", "sec", "thm", "lem", "cor", "prp", "def", "exm", "exr"];
const LOCATORS: [(&str, &str); 5] =
    [("pp. ", "s. "), ("p. ", "s. "), ("chap. ", "böl. "), ("sec. ", "böl. "), ("vol. ", "c. ")];

pub(super) enum Mention<'a> {
    Reference(&'a str, Naming),
    /// `[bkz. @a, s. 3; @b]`.
    Citation(Vec<Cited<'a>>),
    /// `@a`, in which the authors are part of the sentence.
    Authors(Cited<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    /// `Denklem 2`.
    Whole,
    /// `2`.
    Number,
    /// `(2)`.
    InParentheses,
}

pub(super) struct Cited<'a> {
    pub key: &'a str,
    pub before: &'a str,
    /// Such as `s. 3`.
    pub locator: String,
    /// `-@a`.
    pub is_year_only: bool,
}

impl Mention<'_> {
    pub(super) fn cited(&self) -> &[Cited<'_>] {
        match self {
            Self::Reference(..) => &[],
            Self::Citation(all) => all,
            Self::Authors(one) => std::slice::from_ref(one),
        }
    }
}

pub(super) fn may_be_in(text: &str) -> bool {
    memchr::memchr2(b'@', b'\\', text.as_bytes()).is_some()
}

/// In order.
pub(super) fn find(text: &str) -> Vec<(Range<usize>, Mention<'_>)> {
    let mut found = Vec::new();
    if !may_be_in(text) {
        return found;
    }
    for (name, naming) in [("\\eqref", Naming::InParentheses), ("\\ref", Naming::Number), ("\\autoref", Naming::Whole)]
    {
        found.extend(commands(text, name).map(|(range, id)| (range, Mention::Reference(id, naming))));
    }
    let mut done = 0;
    for (at, _) in text.match_indices('@') {
        if let Some((range, mention)) =
            (at >= done).then(|| in_brackets(text, done, at).or_else(|| bare(text, at))).flatten()
        {
            done = range.end;
            found.push((range, mention));
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found.dedup_by(|(next, _), (previous, _)| next.start < previous.end);
    found
}

/// Whether all of `text` is one citation in brackets.
pub(crate) fn is_citation(text: &str) -> bool {
    matches!(&find(text)[..], [(range, _)] if range.len() == text.len())
}

/// Each reference, with the id that it names.
pub(crate) fn references(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    find(text).into_iter().filter_map(|(range, mention)| match mention {
        Mention::Reference(id, _) => Some((range, id)),
        _ => None,
    })
}

fn is_reference(key: &str) -> bool {
    key.split_once('-').is_some_and(|(prefix, _)| PREFIXES.contains(&prefix))
}

/// The key after the `@` at `at`, unless that is in the middle of a word.
fn key_at(text: &str, at: usize) -> Option<&str> {
    let is_inner = |c: char| "-_:./".contains(c);
    let word = text[at + 1..].split(|c: char| !c.is_alphanumeric() && !is_inner(c)).next()?;
    Some(word.trim_end_matches(is_inner)).filter(|key| !key.is_empty() && !text[..at].ends_with(char::is_alphanumeric))
}

fn locator(text: &str) -> String {
    let text = text.trim_matches([',', ' ']);
    let in_turkish = |(english, turkish): &(&str, &str)| Some([turkish, text.strip_prefix(english)?].concat());
    LOCATORS.iter().find_map(in_turkish).unwrap_or(text.to_owned())
}

fn in_brackets(text: &str, done: usize, at: usize) -> Option<(Range<usize>, Mention<'_>)> {
    let open = done + text[done..at].rfind(['[', ']']).filter(|&open| text[done + open..].starts_with('['))?;
    let close = at + text[at..].find(['[', ']']).filter(|&close| text[at + close..].starts_with(']'))?;
    let all = text[open + 1..close].split(';').map(|item| {
        let at = item.find('@')?;
        let (key, before) = (key_at(item, at)?, item[..at].trim_start());
        let locator = locator(&item[at + 1 + key.len()..]);
        Some(Cited { key, before: before.trim_end_matches('-'), locator, is_year_only: before.ends_with('-') })
    });
    let mention = match all.collect::<Option<Vec<Cited>>>()? {
        all if !all.iter().any(|one| is_reference(one.key)) => Mention::Citation(all),
        all if all.len() == 1 && all[0].before.is_empty() && all[0].locator.is_empty() => {
            Mention::Reference(all[0].key, if all[0].is_year_only { Naming::Number } else { Naming::Whole })
        }
        _ => return None,
    };
    Some((open..close + 1, mention))
}

fn bare(text: &str, at: usize) -> Option<(Range<usize>, Mention<'_>)> {
    let key = key_at(text, at)?;
    let end = at + 1 + key.len();
    if is_reference(key) {
        return Some((at..end, Mention::Reference(key, Naming::Whole)));
    }
    let page =
        text[end..].strip_prefix(" [").and_then(|rest| rest.split_once(']')).filter(|(page, _)| !page.contains('@'));
    let cited =
        Cited { key, before: "", locator: page.map_or(String::new(), |(page, _)| locator(page)), is_year_only: false };
    Some((at..page.map_or(end, |(_, rest)| text.len() - rest.len()), Mention::Authors(cited)))
}
