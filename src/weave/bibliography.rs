//! Sets the sources that a lesson cites: their short names, and the `Kaynakça` at its end.

mod work;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use biblatex::Bibliography;

use self::work::Work;
use super::draft::Draft;
use super::mentions::{self, Cited, Mention};
use super::parse::{self, TypedIds};
use crate::course::Course;
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Block, BlockKind, Document, Inline, InlineKind, walk};
use crate::limits;

const HEADING: &str = "Kaynakça";

#[derive(Default)]
pub(super) struct Citations {
    /// The authors and the year of each key.
    names: HashMap<String, (String, String)>,
    /// The Markdown that ends the lesson.
    list: String,
}

pub(super) fn id_of(key: &str) -> String {
    format!("kaynak-{}", key.replace(|c: char| !c.is_alphanumeric() && !"-_:.".contains(c), "-"))
}

impl Draft {
    /// Ends the source with the entries that it cites.
    pub(super) fn cite(&mut self, course: &Course, typed_ids: &mut TypedIds) -> Result<Citations> {
        let keys = keys_in(&self.document);
        let library = if keys.is_empty() { None } else { course.bibliography()? };
        if library.is_some() && keys.len() > limits::CITED {
            let error = Diagnostic::error(format!("the lesson cites over the limit of {} sources", limits::CITED));
            return Err(error.at(&self.document.place(&(0..0))));
        }
        if let Some(fence) = library.and_then(|_| open_fence(&self.document)) {
            let error =
                self.document.place(&fence).error("this code never closes, so it would take in the bibliography");
            return Err(error.hint("end it with the fence that opens it"));
        }
        let citations = library.map(|library| Citations::of(&keys, library, &self.document)).unwrap_or_default();
        if let Some(last) = self.document.origins.0.last().filter(|_| !citations.list.is_empty()) {
            let (end, start) = (last.place.span.end, self.document.source.len());
            self.words(&citations.list, &last.place.source.place(end..end));
            typed_ids.extend(parse::parse_from(start, &mut self.document).unwrap_or_default());
        }
        Ok(citations)
    }
}

/// The first line of a fenced block that runs to the end of the lesson.
fn open_fence(document: &Document) -> Option<Range<usize>> {
    let last = document.blocks.last().filter(|last| matches!(last.kind, BlockKind::Code { .. }))?;
    let mut lines = document.source[last.range.clone()].lines();
    let first = lines.next()?;
    let fence = &first[..first.len() - first.trim_start_matches(['`', '~']).len()];
    let is_open = fence.len() >= 3 && !lines.next_back().is_some_and(|line| line.trim_start().starts_with(fence));
    is_open.then(|| last.range.start..last.range.start + first.len())
}

/// Also those that are no entry's.
fn keys_in(document: &Document) -> BTreeSet<String> {
    fn gather(content: &[Inline], source: &str, keys: &mut BTreeSet<String>) {
        for inline in content {
            match &inline.kind {
                InlineKind::Emphasis(_, inner) => gather(inner, source, keys),
                InlineKind::Text => {
                    let found = mentions::find(&source[inline.range.clone()]);
                    keys.extend(
                        found.iter().flat_map(|(_, mention)| mention.cited()).map(|cited| cited.key.to_owned()),
                    );
                }
                _ => {}
            }
        }
    }
    let mut keys = BTreeSet::new();
    if !document.source.contains('@') {
        return keys;
    }
    walk(&document.blocks, &mut |block| {
        if !matches!(block.kind, BlockKind::Code { .. } | BlockKind::Html(_)) {
            block.passages().for_each(|content| gather(content, &document.source, &mut keys));
        }
    });
    keys
}

impl Citations {
    fn of(keys: &BTreeSet<String>, library: &Bibliography, document: &Document) -> Self {
        let mut works: Vec<Work> = keys.iter().filter_map(|key| library.get(key)).map(Work::of).collect();
        if works.is_empty() {
            return Self::default();
        }
        works.sort_by_cached_key(Work::order);
        tell_apart(&mut works);
        // The author may have typed the heading.
        let has_heading = matches!(document.blocks.last(), Some(Block { kind: BlockKind::Heading { content, .. }, .. })
            if document.text(content).starts_with("Kaynak"));
        let mut list = if has_heading { String::new() } else { format!("\n## {HEADING}\n") };
        for work in &works {
            list += &format!("\n<a id=\"{}\"></a>{}\n", id_of(work.key()), work.markdown());
        }
        let names = works.into_iter().map(|work| (work.key().to_owned(), (work.short_name, work.year)));
        Self { names: names.collect(), list }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.names.contains_key(key)
    }

    /// `(Little, 1961, s. 3)`, or `Little (1961)`.
    pub(super) fn words(&self, mention: &Mention) -> String {
        let dated = |cited: &Cited| match (&self.names[cited.key].1, cited.locator.as_str()) {
            (year, "") => year.clone(),
            (year, locator) => format!("{year}, {locator}"),
        };
        let whole = |cited: &Cited| match cited.is_year_only {
            true => format!("{}{}", cited.before, dated(cited)),
            false => format!("{}{}, {}", cited.before, self.names[cited.key].0, dated(cited)),
        };
        match mention {
            Mention::Authors(cited) => format!("{} ({})", self.names[cited.key].0, dated(cited)),
            _ => format!("({})", mention.cited().iter().map(whole).collect::<Vec<_>>().join("; ")),
        }
    }
}

/// Works that would be cited alike get a letter each: `2001a`, `t.y.-b`.
fn tell_apart(works: &mut [Work]) {
    let mut alike: HashMap<(String, String), Vec<usize>> = HashMap::new();
    for (index, work) in works.iter().enumerate() {
        alike.entry((work.short_name.clone(), work.year.clone())).or_default().push(index);
    }
    for group in alike.values().filter(|group| group.len() > 1) {
        for (rank, &index) in group.iter().enumerate() {
            let year = &mut works[index].year;
            if !year.ends_with(|c: char| c.is_ascii_digit()) {
                year.push('-');
            }
            year.push_str(&letters(rank));
        }
    }
}

/// `a` to `z`, and then `aa`.
fn letters(rank: usize) -> String {
    let before = (rank / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (rank % 26) as u8))
}
