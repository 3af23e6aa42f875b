//! One BibTeX entry in the manner of APA, with Turkish terms.

use biblatex::{Chunk, ChunksExt, Entry, EntryType, Person};

use crate::course::composed;
use crate::escape;
use crate::turkish::casing;

/// With more authors, the list names only the first ones.
const MOST_NAMED: usize = 20;

pub(super) struct Work<'a> {
    entry: &'a Entry,
    /// Its authors, or else its editors.
    people: Vec<Person>,
    /// As a citation names it: `Can ve Işık`, `Çelik vd.`.
    pub short_name: String,
    pub year: String,
}

impl<'a> Work<'a> {
    pub(super) fn of(entry: &'a Entry) -> Self {
        let people =
            Some(people(entry, "author")).filter(|all| !all.is_empty()).unwrap_or_else(|| people(entry, "editor"));
        let short_name = match people.len() {
            0 => plain(entry, "title").unwrap_or(entry.key.clone()),
            count => listed(&people, if count > 2 { 1 } else { count }, surname),
        };
        // It may also be words, such as `baskıda`.
        let date = plain(entry, "date").or(plain(entry, "year")).unwrap_or("t.y.".to_owned());
        let year =
            date.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4).unwrap_or(&date).to_owned();
        Self { entry, people, short_name: composed(&short_name), year }
    }

    pub(super) fn key(&self) -> &str {
        &self.entry.key
    }

    pub(super) fn order(&self) -> [Vec<u32>; 3] {
        let title = plain(self.entry, "title").unwrap_or_default();
        let names = if self.people.is_empty() { title.clone() } else { joined(self.people.iter().map(inverted), " ") };
        [&names, &self.year, &title]
            .map(|words| casing::sort_key(words.trim_start_matches(|c: char| !c.is_alphanumeric())))
    }

    /// Its entry in the bibliography.
    pub(super) fn markdown(&self) -> String {
        let (is_article, container) = (self.entry.entry_type == EntryType::Article, self.container());
        let title = joined([self.field(&["title"]), self.field(&["subtitle"])], ": ");
        let mut title = if container.is_empty() && !is_article { italic(&title) } else { title };
        let opener = match self.people.len() {
            0 => std::mem::take(&mut title),
            count => {
                let names = listed(&self.people, if count > MOST_NAMED { MOST_NAMED - 1 } else { count }, inverted);
                escape::markdown(&names) + if self.is_only_edited() { " (Ed.)" } else { "" }
            }
        };
        let publisher = self.field(&["publisher", "school", "institution", "organization", "howpublished"]);
        let rest = match self.entry.entry_type {
            EntryType::Article => {
                let volume = self.field(&["volume"]) + &around("(", &self.field(&["number", "issue"]), ")");
                [title, joined([italic(&container), volume, self.pages()], ", "), String::new()]
            }
            EntryType::Thesis | EntryType::PhdThesis | EntryType::MastersThesis => {
                [joined([title, "\\[Tez\\]".to_owned()], " "), String::new(), publisher]
            }
            _ if container.is_empty() => [joined([title, self.details()], " "), String::new(), publisher],
            _ => [title, joined([italic(&container) + " içinde", self.details()], " "), publisher],
        };
        let opener = joined([opener, format!("({})", escape::markdown(&self.year))], " ");
        let sentences = [opener].into_iter().chain(rest).map(with_full_stop);
        composed(&joined(sentences.chain(self.link()), " ").replace('\n', " "))
    }

    fn is_only_edited(&self) -> bool {
        plain(self.entry, "author").is_none()
    }

    /// The journal or the book that it is a part of.
    fn container(&self) -> String {
        let is_whole =
            matches!(self.entry.entry_type, EntryType::Book | EntryType::Collection | EntryType::Proceedings);
        if is_whole { String::new() } else { self.field(&["journaltitle", "journal", "booktitle"]) }
    }

    /// `(N. Su, Ed.; 2. baskı; c. 3; s. 5–9)`.
    fn details(&self) -> String {
        let helpers = |role: &str, label: &str| {
            let all = people(self.entry, role);
            let named = |person: &Person| joined([initials(person), surname(person), person.suffix.clone()], " ");
            around("", &escape::markdown(&listed(&all, all.len(), named)), label)
        };
        let editors = if self.is_only_edited() { String::new() } else { helpers("editor", ", Ed.") };
        let edition = self.field(&["edition"]);
        let edition = if edition.parse::<u32>().is_ok() { edition + ". baskı" } else { edition };
        let (volume, pages) = (around("c. ", &self.field(&["volume"]), ""), around("s. ", &self.pages(), ""));
        around("(", &joined([editors, helpers("translator", ", Çev."), edition, volume, pages], "; "), ")")
    }

    fn pages(&self) -> String {
        self.field(&["pages"]).replace('-', "–").replace(" – ", "–")
    }

    fn link(&self) -> Option<String> {
        let doi = plain(self.entry, "doi")
            .map(|doi| format!("https://doi.org/{}", doi.split_once("doi.org/").map_or(&*doi, |(_, name)| name)));
        let url = doi.or(plain(self.entry, "url"))?;
        Some(format!("[{}]({})", escape::markdown(&url), escape::url(&url)))
    }

    /// The first of these that it has, as Markdown.
    fn field(&self, names: &[&str]) -> String {
        let chunks = names.iter().find_map(|name| self.entry.get(name)).unwrap_or_default();
        let written = |chunk: &Chunk| match chunk {
            Chunk::Math(tex) => format!("${tex}$"),
            words => escape::markdown(&with_quotes(words.get())),
        };
        chunks.iter().map(|chunk| written(&chunk.v)).collect::<String>().trim().to_owned()
    }
}

/// TeX writes quotation marks with backticks and apostrophes.
fn with_quotes(text: &str) -> String {
    text.replace("``", "“").replace("''", "”").replace('`', "‘")
}

fn plain(entry: &Entry, field: &str) -> Option<String> {
    Some(with_quotes(entry.get(field)?.format_verbatim().trim())).filter(|text| !text.is_empty())
}

fn people(entry: &Entry, role: &str) -> Vec<Person> {
    // BibLaTeX also files composers and directors as editors.
    let has_other_role = plain(entry, &format!("{role}type")).is_some_and(|kind| role == "editor" && kind != role);
    let all: Vec<Person> = if has_other_role { Vec::new() } else { entry.get_as(role).unwrap_or_default() };
    all.into_iter().filter(|person| !person.name.is_empty()).collect()
}

fn surname(person: &Person) -> String {
    joined([person.prefix.clone(), person.name.clone()], " ")
}

/// `J. D. C.`, `J.-P.`.
fn initials(person: &Person) -> String {
    let initial = |name: &str| name.chars().find(|c| c.is_alphabetic()).map(|letter| format!("{letter}."));
    let given = composed(&person.given_name);
    joined(given.split([' ', '.', '\u{a0}']).map(|name| joined(name.split('-').filter_map(initial), "-")), " ")
}

/// `Little, J. D. C.`.
fn inverted(person: &Person) -> String {
    joined([surname(person), initials(person), person.suffix.clone()], ", ")
}

/// The first `count` of them. BibTeX ends an incomplete list with `others`.
fn listed(people: &[Person], count: usize, name: impl Fn(&Person) -> String) -> String {
    let mut names: Vec<String> = people[..count].iter().filter(|person| person.name != "others").map(name).collect();
    if names.len() < people.len() {
        return names.join(", ") + " vd.";
    }
    let last = names.pop().unwrap_or_default();
    joined([names.join(", "), last], " ve ")
}

/// Those that are not empty.
fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// Empty if `text` is.
fn around(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { [before, text, after].concat() }
}

fn italic(text: &str) -> String {
    around("<i>", text, "</i>")
}

fn with_full_stop(text: String) -> String {
    if text.trim_end_matches("</i>").ends_with(['.', '?', '!']) { text } else { around("", &text, ".") }
}
