//! The one path from a course to its documents, which every command takes.

mod evaluated;
mod site;
mod solutions;
pub(crate) mod trial;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use self::evaluated::{Evaluated, UnderWay, labels};
pub(crate) use self::site::Tick;
use crate::check::sentence::Verdict;
use crate::check::{self, Stop, StopKind};
use crate::course::lock::Lock;
use crate::course::setting::Setting;
use crate::course::{Course, Lesson};
use crate::diagnostic::{self, Diagnostic, Result, Source};
use crate::document::Document;
use crate::language::{Evaluation, Template};
use crate::model::plan::Plan;
use crate::model::{Computed, Outcomes, Runner};
use crate::render::Finished;
use crate::weave::{self, Surroundings};

/// A course, with what is needed to compute it.
#[derive(Clone, Copy)]
pub(crate) struct Pipeline<'a> {
    pub course: &'a Course,
    pub settings: &'a [Setting],
    pub runner: &'a Runner,
}

/// A template under one set of names, and the verdict on it.
#[derive(Default)]
pub(crate) struct Filled {
    /// None if `diagnostics` has an error.
    pub document: Option<Document>,
    /// Its broken claims, and once it is read its other stopped sentences.
    pub stops: Vec<Stop>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct Generation<'a> {
    /// Those with no errors but stopped sentences, in reading order.
    pub lessons: Vec<Finished<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    pub outcomes: Outcomes,
}

impl Filled {
    fn of(template: &Template, evaluation: &Evaluation, around: Surroundings) -> Self {
        let mut diagnostics = Vec::from_iter(evaluation.failure.clone());
        // A broken claim often is why the template failed further on, so what came before is still worth weaving.
        if evaluation.failure.is_some() && !evaluation.has_broken_claim() {
            return Self { diagnostics, ..Self::default() };
        }
        let document = match weave::weave(evaluation.pieces(), template, around, &mut diagnostics) {
            Ok(document) => Document { named: evaluation.named.clone(), ..document },
            Err(error) => return Self { diagnostics: vec![error], ..Self::default() },
        };
        let stops: Vec<Stop> = check::claims::check(&document).collect();
        if let Some(failure) = evaluation.failure.clone() {
            return Self { document: None, diagnostics: Vec::from_iter(stops.is_empty().then_some(failure)), stops };
        }
        diagnostics.extend(check::document(&document));
        Self { document: Some(document).filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), stops, diagnostics }
    }

    /// Reads and watches its sentences. `saved` is the lesson, unless a setting has changed it.
    pub(crate) fn read(&mut self, lock: &Lock, saved: Option<&Lesson>) -> Verdict {
        let verdict = self
            .document
            .as_ref()
            .map(|document| check::sentence::check(document, lock, saved.map(|lesson| &*lesson.name)));
        let mut verdict = verdict.unwrap_or_default();
        self.stops.retain(|stop| matches!(stop.kind, StopKind::Claim));
        self.stops.append(&mut verdict.stops);
        self.stops.sort_by_key(|stop| stop.sentence);
        verdict
    }
}

impl Generation<'_> {
    /// The lessons and their warnings, unless there is an error.
    pub(crate) fn finished(self) -> Result<Self, Vec<Diagnostic>> {
        if self.diagnostics.iter().any(Diagnostic::is_error) { Err(self.diagnostics) } else { Ok(self) }
    }
}

/// The lessons and runs that some other run is `like`, found when first needed.
type Bases = OnceLock<HashSet<(String, String)>>;

impl<'a> Pipeline<'a> {
    pub(crate) fn plan(self, lesson: &'a Lesson) -> Result<Plan<'a>> {
        Plan::of(self.course, lesson, self.settings)
    }

    /// Refuses a setting that names no parameter, also in a lesson that is not being built.
    pub(crate) fn check_settings(self) -> Result<()> {
        self.settings.iter().try_for_each(|setting| self.plan(self.course.named(&setting.lesson)?).map(drop))
    }

    /// A lesson's runs, for calls that are to share them.
    pub(crate) fn run(self, lesson: &'a Lesson) -> Result<Outcomes> {
        Ok(self.runner.run([&self.plan(lesson)?], &Outcomes::default()))
    }

    /// What one lesson's runs give. Those that `known` has are not run again.
    pub(crate) fn compute(self, lesson: &'a Lesson, known: &Outcomes) -> Result<Computed> {
        let plan = self.plan(lesson)?;
        self.runner.run([&plan], known).computed(&plan)
    }

    pub(crate) fn compile(self, lesson: &Lesson, text: &Arc<Source>) -> Result<Template, Vec<Diagnostic>> {
        Template::compile(text, self.course, lesson)
    }

    /// The document for these names, and its faults. `known` has runs that a lesson it refers to may need.
    pub(crate) fn fill(self, lesson: &Lesson, template: &Template, computed: &Computed, known: &Outcomes) -> Filled {
        let labels_of = |other: &Lesson| labels(other, || self.on_its_own(other, known));
        let around = Surroundings { course: self.course, lesson, computed, labels_of: Some(&labels_of) };
        Filled::of(template, &template.evaluate(&computed.names), around)
    }

    /// A lesson with its references into other lessons left open.
    fn on_its_own(self, lesson: &Lesson, known: &Outcomes) -> Option<Document> {
        Evaluated::of(self, lesson, self.compute(self.course.lesson(&lesson.name)?, known))
            .ok()?
            .on_its_own(self.course, lesson)
    }

    pub(crate) fn generate(self, lessons: &[&'a Lesson]) -> Generation<'a> {
        self.generate_from(lessons, &Outcomes::default())
    }

    /// Runs that `known` has are not computed again.
    pub(crate) fn generate_from(self, lessons: &[&'a Lesson], known: &Outcomes) -> Generation<'a> {
        let plans: Vec<Result<Plan>> = lessons.par_iter().map(|lesson| self.plan(lesson)).collect();
        let (outcomes, bases) = (self.runner.run(plans.iter().flatten(), known), Bases::new());
        let under_way = UnderWay::new(lessons);
        let finish = |(lesson, plan): (&&Lesson, _)| self.finish(lesson, plan, (&outcomes, &under_way), &bases);
        let finished: Vec<_> = lessons.par_iter().zip(plans).map(finish).collect();

        let mut generation = Generation { lessons: Vec::new(), diagnostics: Vec::new(), outcomes };
        for (lesson, diagnostics) in finished {
            generation.lessons.extend(lesson);
            generation.diagnostics.extend(diagnostics);
        }
        let documents: Vec<_> = generation.lessons.iter().map(|lesson| (lesson.name(), &lesson.document)).collect();
        generation.diagnostics.extend(check::links::check(&documents));
        if self.course.config.withholds_solutions {
            generation
                .diagnostics
                .extend(self.withhold_solutions(&mut generation.lessons, &generation.outcomes, None).err());
        }
        diagnostic::deduplicate(&mut generation.diagnostics);
        generation
    }

    fn finish(
        self,
        lesson: &Lesson,
        plan: Result<Plan<'a>>,
        (outcomes, under_way): (&Outcomes, &UnderWay),
        bases: &Bases,
    ) -> (Option<Finished<'a>>, Vec<Diagnostic>) {
        let evaluate = |lesson: &Lesson, plan: &Result<Plan>| {
            Evaluated::of(self, lesson, plan.as_ref().map_err(Clone::clone).and_then(|plan| outcomes.computed(plan)))
        };
        let own = under_way.join(lesson).expect("it is one of the lessons");
        let (Evaluated { computed, template, evaluation }, plan) =
            match (own.get_or_init(|| evaluate(lesson, &plan)), plan) {
                (Ok(evaluated), Ok(plan)) => (evaluated, plan),
                (evaluated, _) => return (None, evaluated.as_ref().err().cloned().unwrap_or_default()),
            };
        let on_its_own = |other: &Lesson| match under_way.join(other) {
            Some(shared) => {
                let other = self.course.lesson(&other.name)?;
                shared.get_or_init(|| evaluate(other, &self.plan(other))).as_ref().ok()?.on_its_own(self.course, other)
            }
            None => self.on_its_own(other, outcomes),
        };
        let labels_of = |other: &Lesson| labels(other, || on_its_own(other));
        let around = Surroundings { course: self.course, lesson, computed, labels_of: Some(&labels_of) };
        let mut filled = Filled::of(template, evaluation, around);
        let Verdict { lock, watched, .. } = match self.read(&mut filled, &plan, template, outcomes) {
            Ok(verdict) => verdict,
            Err(error) => return (None, vec![error]),
        };
        let Filled { document, stops, mut diagnostics } = filled;
        if !self.course.config.allow_typed_numbers.contains(&lesson.name) {
            diagnostics.extend(check::typed::check(&template.index, &computed.names, &evaluation.named));
        }
        let is_base = |name: &str| bases.get_or_init(|| self.bases()).contains(&(lesson.name.clone(), name.to_owned()));
        diagnostics.extend(check::unused::check(&plan, &template.index, is_base));
        diagnostics.extend(document.as_ref().and_then(|document| check::title(document, template)));

        let document = document.filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        diagnostics.splice(0..0, stops.iter().map(|stop| stop.error.clone()));
        (
            document.map(|document| Finished { plan, document, stops, lock, watched, without_solutions: None }),
            diagnostics,
        )
    }

    fn read(self, filled: &mut Filled, plan: &Plan<'a>, template: &Template, known: &Outcomes) -> Result<Verdict> {
        let (lesson, saved) = (plan.lesson, Self { settings: &[], ..self });
        let lock = lesson.lock()?;
        let is_saved = !self.settings.iter().any(|setting| plan.draws_on(&setting.lesson));
        let verdict = filled.read(&lock, is_saved.then_some(lesson));
        if !verdict.has_new || is_saved {
            return Ok(verdict);
        }
        // A sentence that no build has seen yet was written under the saved parameters, not under these settings.
        let Ok(computed) = saved.compute(lesson, known) else { return Ok(verdict) };
        let as_saved = saved.fill(lesson, template, &computed, known).read(&lock, Some(lesson));
        Ok(if as_saved.watched.is_empty() { verdict } else { filled.read(&as_saved.lock, None) })
    }

    /// These lessons and those that have a run `like` one of theirs, in reading order.
    pub(crate) fn with_dependents(self, lessons: &[&'a Lesson]) -> Vec<&'a Lesson> {
        let names: HashSet<&String> = lessons.iter().map(|lesson| &lesson.name).collect();
        let depends = |plan: Plan| plan.runs().flat_map(|(_, run)| &run.bases).any(|(base, _)| names.contains(base));
        let is_affected = |lesson: &&'a Lesson| names.contains(&lesson.name) || self.plan(lesson).is_ok_and(depends);
        self.course.lessons.par_iter().filter(is_affected).collect()
    }

    fn bases(self) -> HashSet<(String, String)> {
        let plans = self.course.lessons.iter().filter_map(|lesson| self.plan(lesson).ok());
        plans.flat_map(|plan| plan.runs().flat_map(|(_, run)| run.bases.clone()).collect::<Vec<_>>()).collect()
    }
}
