//! What the buttons and fields of a page ask for.

use super::edits::{Edit, Edits};
use super::session::Answer;
use super::{Session, panel};
use crate::course::setting::Setting;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::plan::Plan;
use crate::model::{Jobs, Need};
use crate::output;
use crate::pipeline::Pipeline;
use crate::review::accept;
use crate::sync::locked;

#[derive(serde::Deserialize)]
pub(super) struct Request {
    lesson: String,
    #[serde(flatten)]
    action: Action,
    /// Of the rows, as the page showed them.
    order: Option<String>,
    #[serde(skip)]
    waiting: Option<Waiting>,
}

#[derive(serde::Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Set {
        path: String,
        text: String,
    },
    /// A row, to the list at `path`.
    Add {
        path: String,
    },
    Remove {
        path: String,
        row: usize,
    },
    /// The lesson's edits, or only the one at a path.
    Reset {
        only: Option<String>,
    },
    Save,
    /// `message` quotes the sentence, so one that has changed since the page was shown is not accepted.
    Accept {
        message: String,
    },
}

/// A request that needs runs to end first.
struct Waiting {
    /// As they were when it was made.
    edits: Vec<Edit>,
    _jobs: Jobs,
}

impl Request {
    pub(super) fn carry_out(&mut self, session: &Session) -> Answer<Result<()>> {
        let content = self.attempt(session);
        let is_pending = self.waiting.is_some();
        if !is_pending {
            session.changed();
        }
        Answer { content, is_pending }
    }

    fn attempt(&mut self, session: &Session) -> Result<()> {
        let (name, edits) = (self.lesson.as_str(), &mut *locked(&session.edits));
        match &self.action {
            Action::Set { path, text } => self.change(session, edits, path, |plan| panel::typed_in(plan, path, text)),
            Action::Add { path } => self.change(session, edits, path, |plan| panel::with_rows(plan, path, None)),
            Action::Remove { path, row } => {
                self.change(session, edits, path, |plan| panel::with_rows(plan, path, Some(*row)))
            }
            Action::Reset { only } => {
                edits.forget(name, only.as_deref());
                Ok(())
            }
            Action::Save | Action::Accept { .. } => self.write(session, edits),
        }
    }

    fn change(
        &self,
        session: &Session,
        edits: &mut Edits,
        path: &str,
        make: impl Fn(&Plan) -> Result<Setting>,
    ) -> Result<()> {
        let course = session.course()?;
        let plan = Plan::of(&course, course.named(&self.lesson)?, &edits.settings(&course))?;
        self.order.iter().try_for_each(|seen| panel::check_order(&plan, path, seen))?;
        edits.set(&course, make(&plan)?)
    }

    /// What goes into the author's files rests on finished runs, so this may leave the request waiting.
    fn write(&mut self, session: &Session, edits: &mut Edits) -> Result<()> {
        let (waited, name, course) = (self.waiting.take(), self.lesson.as_str(), session.course()?);
        let settings = edits.settings(&course);
        let own: Vec<Edit> = edits.of(name).cloned().collect();
        if waited.as_ref().is_some_and(|waited| waited.edits != own) && !own.is_empty() {
            return Err(Diagnostic::usage("the values changed while they were being computed"));
        }
        let (result, jobs) = session.background.attempt(Need::Lesson, |runner| {
            let pipeline = Pipeline { course: &course, settings: &settings, runner };
            match &self.action {
                Action::Accept { message } => accept(pipeline, name, message),
                _ if own.is_empty() => Ok(()),
                _ => save(pipeline, name, edits).map(|()| edits.forget(name, None)),
            }
        });
        self.waiting = jobs.are_pending.then_some(Waiting { edits: own, _jobs: jobs });
        result
    }
}

fn accept(pipeline: Pipeline, lesson: &str, message: &str) -> Result<()> {
    let generation = pipeline.generate(&[pipeline.course.named(lesson)?]);
    check_ended(pipeline)?;
    for lesson in &generation.lessons {
        let stops: Vec<_> = accept::stopped(lesson, None).filter(|stop| stop.error.message == message).collect();
        accept::accept(&pipeline.course.folder, lesson, &stops)?;
    }
    Ok(())
}

/// Only values that every run has taken.
fn save(pipeline: Pipeline, lesson: &str, edits: &Edits) -> Result<()> {
    let folder = &pipeline.course.folder;
    let plan = pipeline.plan(pipeline.course.named(lesson)?)?;
    let text = panel::saved_text(&plan, edits)?;
    let outcomes = pipeline.run(plan.lesson)?;
    outcomes.computed(&plan)?;
    let generation = pipeline.generate_from(&[plan.lesson], &outcomes);
    check_ended(pipeline)?;
    // Otherwise the next build would take the new values for those that the sentences were written under.
    let lock = generation.lessons.first().map_or(&plan.lesson.unwritten_lock, |lesson| &lesson.lock);
    if !lock.0.is_empty() {
        output::lock::write(folder, plan.lesson, lock)?;
    }
    output::source::replace(folder, &plan.toml.source, &text)
}

fn check_ended(pipeline: Pipeline) -> Result<()> {
    if pipeline.runner.is_waiting() { Err(Diagnostic::error("a run has not ended yet")) } else { Ok(()) }
}
