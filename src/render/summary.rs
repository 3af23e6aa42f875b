//! What other pages need of a lesson: its title, sections and text. Together the summaries are the search index.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};

use super::Side;
use crate::document::structure::{OPTIONS, is_inline};
use crate::document::{Slot, Target, marker};
use crate::pipeline::Generated;
use crate::turkish::sentence;

pub(crate) const INDEX_PATH: &str = "html/assets/search-index.js";
const DESCRIPTION_LETTERS: usize = 200;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Summary {
    pub name: String,
    pub url: String,
    pub title: String,
    pub description: String,
    /// The lessons and ids that it links to.
    pub links: Vec<(String, String)>,
    pub sections: Vec<Section>,
}

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Section {
    pub id: String,
    pub level: usize,
    pub heading: String,
    pub text: String,
}

impl Summary {
    pub(crate) fn of(lesson: &Generated) -> Self {
        let document = &lesson.document;
        let (mut sections, mut section, mut words) = (Vec::new(), Section::default(), String::new());
        let (mut first_paragraph, mut in_code) = (None, false);
        for event in Parser::new_ext(&document.skeleton, OPTIONS) {
            match event {
                Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => in_code = !in_code,
                Event::Text(text) | Event::Code(text) if !in_code => words.push_str(&text),
                Event::InlineMath(tex) => words.push_str(&without_commands(&tex)),
                Event::SoftBreak | Event::HardBreak => words.push(' '),
                Event::End(TagEnd::Heading(level)) => {
                    let id = document.anchor_in(&words).unwrap_or_default().to_owned();
                    let next =
                        Section { id, level: level as usize, heading: document.plain(&words), text: String::new() };
                    sections.push(std::mem::replace(&mut section, next));
                    words.clear();
                }
                _ if !is_inline(&event) && !words.is_empty() => {
                    let text = document.plain(&words);
                    let is_caption =
                        marker::leading(&words).is_some_and(|slot| matches!(document.slots[slot], Slot::Caption(_)));
                    if event == Event::End(TagEnd::Paragraph) && !is_caption && !text.trim().is_empty() {
                        first_paragraph.get_or_insert_with(|| text.clone());
                    }
                    section
                        .text
                        .extend([if section.text.is_empty() || text.is_empty() { "" } else { " " }, text.trim()]);
                    words.clear();
                }
                _ => {}
            }
        }
        sections.push(section);
        sections.retain(|section| section.level > 0 || !section.text.is_empty());
        Self {
            title: lesson.title().to_owned(),
            description: first_paragraph.map_or_else(|| lesson.title().to_owned(), |paragraph| opening(&paragraph)),
            links: links_of(lesson).collect(),
            sections,
            ..Self::blank(lesson.name())
        }
    }

    /// For a lesson of which only the name is known.
    pub(crate) fn blank(name: &str) -> Self {
        let url = Side::Html.address(&Target::Lesson { name: Some(name.to_owned()), id: None }, name);
        Self { name: name.to_owned(), title: name.to_owned(), url, ..Self::default() }
    }
}

pub(super) fn links_of(lesson: &Generated) -> impl Iterator<Item = (String, String)> {
    lesson.document.links().filter_map(|link| match &link.target {
        Target::Lesson { name, id } => Some((name.as_deref().unwrap_or(lesson.name()).to_owned(), id.clone()?)),
        _ => None,
    })
}

/// Enough of a formula to recognise it in a search result.
fn without_commands(tex: &str) -> String {
    let mut pieces = tex.split('\\');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |text, piece| text + piece.trim_start_matches(|c: char| c.is_ascii_alphabetic()))
        .replace(['{', '}'], "")
}

/// The first sentence, and as many more as fit.
fn opening(paragraph: &str) -> String {
    let ends = sentence::split(paragraph).into_iter().map(|sentence| sentence.end).enumerate();
    let fits = |(index, end): &(usize, usize)| *index == 0 || paragraph[..*end].chars().count() <= DESCRIPTION_LETTERS;
    paragraph[..ends.take_while(fits).last().map_or(0, |(_, end)| end)].trim().to_owned()
}

/// A classic script, since `file://` pages cannot fetch. One lesson a line, so that `read_index` can take some back.
pub(crate) fn index(summaries: &[Summary]) -> String {
    let line =
        |summary| serde_json::to_string(summary).expect("summaries have string keys").replace('<', "\\u003c") + ",\n";
    format!("window.dersIndex = [\n{}];\n", summaries.iter().map(line).collect::<String>())
}

pub(crate) fn read_index(index: &str) -> impl Iterator<Item = Summary> {
    index.lines().filter_map(|line| serde_json::from_str(line.strip_suffix(',')?).ok())
}
