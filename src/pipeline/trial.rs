//! One lesson under many settings, as `vary`, knobs and rosters need it.

use super::{Filled, Pipeline};
use crate::course::Lesson;
use crate::course::setting::Setting;
use crate::diagnostic::{Diagnostic, Result};
use crate::language::Template;
use crate::model::Outcomes;
use crate::model::plan::Plan;
use crate::render::Finished;
use crate::value::knob::{self, Knob};

pub(crate) struct Trial<'a> {
    pipeline: Pipeline<'a>,
    /// Under its own parameters. Its sentences are judged by that lock.
    own: &'a Finished<'a>,
    template: Template,
    /// Runs that no change touches are not computed again.
    unchanged: &'a Outcomes,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(
        pipeline: Pipeline<'a>,
        own: &'a Finished<'a>,
        unchanged: &'a Outcomes,
    ) -> Result<Self, Vec<Diagnostic>> {
        let template = pipeline.compile(own.plan.lesson, &own.plan.lesson.text()?)?;
        Ok(Self { pipeline, own, template, unchanged })
    }

    fn lesson(&self) -> &'a Lesson {
        self.own.plan.lesson
    }

    /// The changes that make one combination of these knobs.
    pub(crate) fn changes(&self, knobs: &[&Knob], number: usize) -> Vec<Setting> {
        let setting = |(knob, choice): (&Knob, &knob::Choice)| Setting {
            lesson: self.lesson().name.clone(),
            path: knob.name.clone(),
            value: choice.value.clone(),
        };
        knob::combination(knobs, number).map(setting).collect()
    }

    /// The command that builds the lesson with these changes.
    pub(crate) fn command(&self, changes: &[Setting]) -> String {
        let quoted = |word: String| match word.chars().all(|c| c.is_alphanumeric() || "._-=".contains(c)) {
            true => word,
            false => shlex::try_quote(&word).map_or(word.clone(), Into::into),
        };
        let is_changed =
            |given: &Setting| changes.iter().any(|one| (&one.lesson, &one.path) == (&given.lesson, &given.path));
        let settings = self.pipeline.settings.iter().filter(|given| !is_changed(given)).chain(changes);
        let settings: String = settings.map(|setting| format!(" --set {}", quoted(setting.to_string()))).collect();
        format!("ders build {}{settings}", quoted(self.lesson().name.clone()))
    }

    /// The error is a run's refusal.
    pub(crate) fn fill(&self, changes: &[Setting]) -> Result<Filled> {
        let settings = [self.pipeline.settings, changes].concat();
        let pipeline = Pipeline { settings: &settings, ..self.pipeline };
        self.fill_with(pipeline, &pipeline.plan(self.lesson())?).map(|(filled, _)| filled)
    }

    fn fill_with(&self, pipeline: Pipeline, plan: &Plan) -> Result<(Filled, Outcomes)> {
        let outcomes = pipeline.runner.run([plan], self.unchanged);
        let mut filled = pipeline.fill(self.lesson(), &self.template, &outcomes.computed(plan)?, self.unchanged);
        filled.read(&self.own.lock, None);
        Ok((filled, outcomes))
    }

    /// Hands the lesson to `write` if it builds with these changes. The error is the first reason that it does not.
    pub(crate) fn finish<T>(&self, changes: &[Setting], write: impl FnOnce(&Finished) -> T) -> Result<T> {
        let settings = [self.pipeline.settings, changes].concat();
        let pipeline = Pipeline { settings: &settings, ..self.pipeline };
        let plan = pipeline.plan(self.lesson())?;
        let (Filled { document, stops, diagnostics }, outcomes) = self.fill_with(pipeline, &plan)?;
        let mut faults =
            stops.into_iter().map(|stop| stop.error).chain(diagnostics.into_iter().filter(Diagnostic::is_error));
        if let Some(fault) = faults.next() {
            return Err(fault);
        }
        let mut lessons = [Finished {
            plan,
            document: document.expect("only an error leaves no document"),
            stops: Vec::new(),
            lock: Default::default(),
            watched: Vec::new(),
            without_solutions: None,
        }];
        if pipeline.course.config.withholds_solutions {
            pipeline.withhold_solutions(&mut lessons, &outcomes.beside(self.unchanged), Some(&self.template))?;
        }
        Ok(write(&lessons[0]))
    }
}
