//! The one path from a course to its documents, which every command takes.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::course::setting::Setting;
use crate::course::{Course, Lesson};
use crate::diagnostic::{self, Diagnostic, Result};
use crate::document::{Document, Target};
use crate::json::{self, Object};
use crate::model::plan::{Entry, Plan};
use crate::model::{Outcomes, Runner};
use crate::template::{Filled, Template};

/// A course, with what is needed to compute it.
#[derive(Clone, Copy)]
pub(crate) struct Pipeline<'a> {
    pub course: &'a Course,
    pub settings: &'a [Setting],
    pub runner: &'a Runner,
}

pub(crate) struct Generated<'a> {
    pub plan: Plan<'a>,
    pub document: Document,
}

pub(crate) struct Generation<'a> {
    /// Those with no errors but broken claims, in reading order.
    pub lessons: Vec<Generated<'a>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Generated<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.plan.lesson.name
    }

    pub(crate) fn title(&self) -> &str {
        self.document.title.as_deref().unwrap_or(self.name())
    }
}

impl<'a> Generation<'a> {
    /// The lessons and their warnings, unless there is an error.
    pub(crate) fn finished(self) -> Result<Self, Vec<Diagnostic>> {
        if self.diagnostics.iter().any(Diagnostic::is_error) { Err(self.diagnostics) } else { Ok(self) }
    }
}

impl<'a> Pipeline<'a> {
    pub(crate) fn plan(self, lesson: &'a Lesson) -> Result<Plan<'a>> {
        Plan::of(self.course, lesson, self.settings)
    }

    /// Refuses a setting that names no parameter, also in a lesson that is not being built.
    pub(crate) fn check_settings(self) -> Result<()> {
        self.settings.iter().try_for_each(|setting| self.plan(self.course.named(&setting.lesson)?).map(drop))
    }

    /// Every name that one lesson can use.
    pub(crate) fn names(self, lesson: &'a Lesson, known: &Outcomes) -> Result<Object> {
        let plan = self.plan(lesson)?;
        self.runner.run([&plan], known).names(&plan)
    }

    pub(crate) fn generate(self, lessons: &[&'a Lesson]) -> Generation<'a> {
        let plans: Vec<Result<Plan>> = lessons.par_iter().map(|lesson| self.plan(lesson)).collect();
        let outcomes = self.runner.run(plans.iter().flatten(), &Outcomes::default());
        let bases = OnceLock::new();
        let filled: Vec<_> =
            lessons.par_iter().zip(plans).map(|(lesson, plan)| self.fill(lesson, plan, &outcomes, &bases)).collect();

        let mut generation = Generation { lessons: Vec::new(), diagnostics: Vec::new() };
        for (generated, diagnostics) in filled {
            generation.lessons.extend(generated);
            generation.diagnostics.extend(diagnostics);
        }
        generation.diagnostics.extend(broken_anchors(&generation.lessons));
        diagnostic::deduplicate(&mut generation.diagnostics);
        generation
    }

    fn fill(
        self,
        lesson: &Lesson,
        plan: Result<Plan<'a>>,
        outcomes: &Outcomes,
        bases: &OnceLock<HashSet<(String, String)>>,
    ) -> (Option<Generated<'a>>, Vec<Diagnostic>) {
        let computed = plan.and_then(|plan| Ok((outcomes.names(&plan)?, plan)));
        let template = lesson.text().map_err(Vec::from).and_then(|text| Template::compile(&text, self.course, lesson));
        let ((names, plan), template) = match (computed, template) {
            (Ok(computed), Ok(template)) => (computed, template),
            (computed, template) => {
                return (None, computed.err().into_iter().chain(template.err().into_iter().flatten()).collect());
            }
        };
        let Filled { mut document, mut diagnostics } = template.fill(&names, self.course, lesson);
        if !self.course.config.allow_typed_numbers.contains(&lesson.name) {
            let typed = template.lint(&names);
            document = document.filter(|_| !typed.iter().any(Diagnostic::is_error));
            diagnostics.extend(typed);
        }
        let is_base = |name: &str| bases.get_or_init(|| self.bases()).contains(&(lesson.name.clone(), name.to_owned()));
        diagnostics.extend(unused(&plan, &template, is_base));
        (document.map(|document| Generated { plan, document }), diagnostics)
    }

    /// The runs that some other run is `like`.
    fn bases(self) -> HashSet<(String, String)> {
        let plans = self.course.lessons.iter().filter_map(|lesson| self.plan(lesson).ok());
        plans.flat_map(|plan| plan.runs().flat_map(|(_, run)| run.bases.clone()).collect::<Vec<_>>()).collect()
    }
}

fn unused(plan: &Plan, template: &Template, is_base: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    let mut paths = Vec::new();
    for (name, entry) in &plan.entries {
        match entry {
            Entry::Run(_) if template.reads(name) || is_base(name) => {}
            Entry::Plain(value) if template.reads(name) => {
                paths.extend(
                    json::settings_at(name, value)
                        .into_iter()
                        .map(|(path, _)| path)
                        .filter(|path| !template.reads(path)),
                );
            }
            _ => paths.push(name.clone()),
        }
    }
    let warn = |path: String| {
        plan.toml.place(&path).warning(format!("nothing uses `{path}`")).hint("use it in the lesson, or remove it")
    };
    paths.into_iter().map(warn).collect()
}

fn broken_anchors(lessons: &[Generated]) -> Vec<Diagnostic> {
    let ids: HashMap<&str, &[String]> =
        lessons.iter().map(|lesson| (lesson.name(), &lesson.document.ids[..])).collect();
    let mut warnings = Vec::new();
    for (lesson, link) in lessons.iter().flat_map(|lesson| lesson.document.links().map(move |link| (lesson, link))) {
        let Target::Lesson { name, id: Some(id) } = &link.target else { continue };
        let name = name.as_deref().unwrap_or(lesson.name());
        if let Some(ids) = ids.get(name).filter(|ids| ids.binary_search(id).is_err()) {
            let warning = link.place.warning(format!("the lesson `{name}` has no anchor `#{id}`"));
            warnings.push(warning.suggest(id, ids.iter().map(String::as_str)));
        }
    }
    warnings
}
