//! References and links from one chapter of a Quarto book to another.

use std::collections::{BTreeMap, HashSet};

use super::convert::in_prose;
use super::{Edits, Remark};
use crate::course::Course;
use crate::course::cells::fences;
use crate::edits;
use crate::weave::mentions;

/// The lessons that define each id.
pub(super) struct Chapters(BTreeMap<String, Vec<String>>);

impl Chapters {
    pub(super) fn of(course: &Course) -> Self {
        let mut by_id: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for lesson in &course.lessons {
            let Ok(source) = lesson.text() else { continue };
            for id in ids(&source.text) {
                by_id.entry(id.to_owned()).or_default().push(lesson.name.clone());
            }
        }
        Self(by_id)
    }

    fn only_lesson_with(&self, id: &str) -> Option<&str> {
        self.0.get(id).filter(|lessons| lessons.len() == 1).map(|lessons| lessons[0].as_str())
    }
}

fn ids(text: &str) -> HashSet<&str> {
    let after = |opener| text.split(opener).skip(1).filter_map(|rest| rest.split(['}', ' ', '\n']).next());
    let mut ids: HashSet<&str> = after("{#").chain(after("\\label{")).collect();
    for fence in fences(text).iter().filter(|fence| fence.info == "{python}") {
        let option = |key| fence.lines.iter().find_map(|line| text[line.clone()].strip_prefix(key));
        let label = option("#| label:").filter(|_| option("#| fig-cap:").is_some());
        ids.extend(label.map(|label| label.trim().trim_matches(['"', '\''])));
    }
    ids
}

/// The references to ids that the text does not define.
fn foreign(text: &str) -> Edits {
    let own = ids(text);
    in_prose(text, |prose| {
        let foreign = mentions::references(&prose.masked).filter(|(_, id)| !own.contains(id));
        foreign.map(|(range, id)| (range, id.to_owned())).collect()
    })
}

/// With the number of references that now name their lesson.
pub(super) fn across(text: &str, chapters: &Chapters) -> (String, usize) {
    let named = foreign(text).into_iter().filter_map(|(range, id)| {
        Some((range, format!("{{{{ ref(id=\"{}#{id}\") }}}}", chapters.only_lesson_with(&id)?)))
    });
    let edits: Edits = named.collect();
    let count = edits.len();
    (edits::apply(text, edits), count)
}

pub(super) fn dangling(text: &str) -> impl Iterator<Item = Remark> {
    foreign(text).into_iter().map(|(range, id)| {
        let advice = "give something that id, or adopt its chapter and then run `ders adopt` on this lesson";
        Remark::new(&text[range], format!("nothing has the id `{id}`, which stops the build\n    {advice}"))
    })
}
