//! The titles of other lessons, for a page's outline, without waiting for any run.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::course::Lesson;
use crate::diagnostic::Source;
use crate::model::{Computed, Outcomes};
use crate::pipeline::Pipeline;
use crate::render::Finished;
use crate::render::summary::Summary;
use crate::sync::locked;

/// By lesson.
#[derive(Default)]
pub(super) struct Titles(Mutex<HashMap<String, Known>>);

#[derive(Clone, Default)]
struct Known {
    title: String,
    description: String,
    /// The text that gave the title, if no value had a part in it.
    opening: Option<String>,
}

impl Titles {
    pub(super) fn remember(&self, lesson: &Finished) -> Summary {
        let summary = Summary::of(lesson);
        let opening = lesson.plan.lesson.text().ok().and_then(|source| opening(&source.text).map(str::to_owned));
        let known = Known { title: summary.title.clone(), description: summary.description.clone(), opening };
        locked(&self.0).insert(summary.name.clone(), known);
        summary
    }

    /// A lesson is built only if its opening does not tell its title.
    pub(super) fn summary(&self, pipeline: Pipeline, lesson: &Lesson) -> Summary {
        if self.read_opening(pipeline, lesson).is_none()
            && let Some(built) = pipeline.generate(&[lesson]).lessons.first()
        {
            return self.remember(built);
        }
        self.last_known(lesson)
    }

    /// For a lesson that has errors or is still being computed.
    pub(super) fn stand_in(&self, pipeline: Pipeline, lesson: &Lesson) -> Summary {
        self.read_opening(pipeline, lesson);
        self.last_known(lesson)
    }

    fn last_known(&self, lesson: &Lesson) -> Summary {
        let blank = Summary::blank(&lesson.name);
        match locked(&self.0).get(&lesson.name).cloned() {
            Some(Known { title, description, .. }) => Summary { title, description, ..blank },
            None => Summary { description: blank.title.clone(), ..blank },
        }
    }

    fn read_opening(&self, pipeline: Pipeline, lesson: &Lesson) -> Option<()> {
        let source = lesson.text().ok()?;
        let opening = opening(&source.text)?;
        if locked(&self.0).get(&lesson.name).is_some_and(|known| known.opening.as_deref() == Some(opening)) {
            return Some(());
        }
        let template = pipeline.compile(lesson, &Source::new(&source.path, opening)).ok()?;
        let title = pipeline.fill(lesson, &template, &Computed::default(), &Outcomes::default()).document?.title?;
        let known = Known { description: title.clone(), title, opening: Some(opening.to_owned()) };
        locked(&self.0).insert(lesson.name.clone(), known);
        Some(())
    }
}

/// Its front matter if that has a title, or else its text through the first heading. None if that has a tag.
fn opening(text: &str) -> Option<&str> {
    let text = std::iter::successors(Some(text), |text| after_silent_tag(text)).last()?.trim_start_matches('\n');
    let matter = text.strip_prefix("---\n").and_then(|rest| rest.find("\n---\n")).map(|length| &text[..length + 9]);
    let through_heading = || {
        let start = if text.starts_with("# ") { 0 } else { text.find("\n# ")? + 1 };
        Some(text[start..].find('\n').map_or(text, |length| &text[..=start + length]))
    };
    let opening = matter.filter(|matter| matter.contains("\ntitle:")).or_else(through_heading)?;
    Some(opening).filter(|opening| !opening.contains("{{") && !opening.contains("{%"))
}

/// What follows a comment, a `set` or a component at the start of the text.
fn after_silent_tag(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if let Some(comment) = text.strip_prefix("{#") {
        return Some(comment.split_once("#}")?.1);
    }
    let (tag, rest) = text.strip_prefix("{%")?.split_once("%}")?;
    match tag.trim_start_matches('-').split_whitespace().next()? {
        "set" | "set_global" if tag.contains('=') => Some(rest),
        "component" => Some(rest.split_once("endcomponent")?.1.split_once("%}")?.1),
        _ => None,
    }
}
