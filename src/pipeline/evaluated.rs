//! A lesson whose template has run. Both the lesson itself and one that refers into it go on from there.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::Pipeline;
use crate::course::{Course, Labels, Lesson};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::Document;
use crate::language::{Evaluation, Template};
use crate::model::Computed;
use crate::sync::locked;
use crate::weave::{self, Surroundings};

pub(super) struct Evaluated {
    pub computed: Computed,
    pub template: Template,
    pub evaluation: Evaluation,
}

impl Evaluated {
    /// The faults of its runs and of its text come together.
    pub(super) fn of(pipeline: Pipeline, lesson: &Lesson, computed: Result<Computed>) -> Result<Self, Vec<Diagnostic>> {
        let template = lesson.text().map_err(Vec::from).and_then(|text| pipeline.compile(lesson, &text));
        match (computed, template) {
            (Ok(computed), Ok(template)) => {
                Ok(Self { evaluation: template.evaluate(&computed.names), computed, template })
            }
            (computed, template) => {
                Err(computed.err().into_iter().chain(template.err().into_iter().flatten()).collect())
            }
        }
    }

    /// With its references into other lessons left open.
    pub(super) fn on_its_own(&self, course: &Course, lesson: &Lesson) -> Option<Document> {
        let around = Surroundings { course, lesson, computed: &self.computed, labels_of: None };
        let pieces = self.evaluation.failure.is_none().then(|| self.evaluation.pieces())?;
        weave::weave(pieces, &self.template, around, &mut Vec::new()).ok()
    }
}

type Shared = OnceLock<Result<Evaluated, Vec<Diagnostic>>>;

/// Lets the threads of one build share a lesson's evaluation, for as long as one of them holds it.
pub(super) struct UnderWay<'a>(HashMap<&'a str, Mutex<Weak<Shared>>>);

impl<'a> UnderWay<'a> {
    pub(super) fn new(lessons: &[&'a Lesson]) -> Self {
        Self(lessons.iter().map(|lesson| (lesson.name.as_str(), Mutex::default())).collect())
    }

    /// None for a lesson that is not being built.
    pub(super) fn join(&self, lesson: &Lesson) -> Option<Arc<Shared>> {
        let mut held = locked(self.0.get(lesson.name.as_str())?);
        let shared = held.upgrade().unwrap_or_default();
        *held = Arc::downgrade(&shared);
        Some(shared)
    }
}

/// What a reference into this lesson needs. Two threads may both find it out, but neither waits for the other.
pub(super) fn labels(lesson: &Lesson, document: impl FnOnce() -> Option<Document>) -> Option<Arc<Labels>> {
    if lesson.labels.get().is_none() {
        let _ = lesson.labels.set(document().map(|Document { title, mut labels, .. }| {
            labels.sort();
            Arc::new(Labels { title: title.unwrap_or(lesson.name.clone()), by_id: labels })
        }));
    }
    lesson.labels.get()?.clone()
}
