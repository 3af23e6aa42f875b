//! Renders a lesson under many settings, and counts which sentences break.

mod shrink;
mod sweep;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

pub(crate) use self::sweep::Sweep;
use super::variation;
use crate::course::Lesson;
use crate::course::setting::Setting;
use crate::diagnostic::{Diagnostic, Place, Result, Severity};
use crate::model::Outcomes;
use crate::pipeline::Pipeline;
use crate::template::Template;

const DEFAULT_RUNS: usize = 200;
/// How many values each parameter gets alone, in at most half of the runs.
const ALONE: usize = 10;

#[derive(Serialize)]
pub(crate) struct Report {
    pub lesson: String,
    pub runs: usize,
    pub built: usize,
    pub broken: usize,
    pub refused: usize,
    pub claims: Vec<Finding>,
    /// Other errors of the template, such as a division by zero.
    pub errors: Vec<Finding>,
    pub refusals: Vec<Finding>,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    /// `file:line`.
    pub place: String,
    /// A claim's sentence, or an error's message.
    pub text: String,
    pub expression: String,
    pub count: usize,
    /// The smallest change found that causes it.
    pub command: Option<String>,
}

/// Faults are told apart by their place and their kind.
type Key = (Option<(String, usize)>, bool);

struct Trial<'a> {
    pipeline: Pipeline<'a>,
    lesson: &'a Lesson,
    template: Template,
    /// Runs that no change touches are not computed again.
    unchanged: Outcomes,
}

impl Trial<'_> {
    /// The template's errors, or else the model's refusal.
    fn run(&self, changes: &[Setting]) -> Result<Vec<Diagnostic>> {
        let settings = [self.pipeline.settings, changes].concat();
        let names = Pipeline { settings: &settings, ..self.pipeline }.names(self.lesson, &self.unchanged)?;
        Ok(self
            .template
            .fill(&names, self.pipeline.course, self.lesson)
            .diagnostics
            .into_iter()
            .filter(Diagnostic::is_error)
            .collect())
    }

    /// `causes` are the settings under which `fault` came up.
    fn finding(&self, fault: &Diagnostic, causes: &[&Vec<Setting>], can_shrink: bool) -> Finding {
        let plan = self.pipeline.plan(self.lesson).ok();
        let knobs: Vec<_> = plan.iter().flat_map(|plan| plan.knobs()).collect();
        let original = |change: &Setting| {
            knobs
                .iter()
                .find(|knob| knob.path == change.path && change.lesson == self.lesson.name)
                .map(|knob| knob.value.clone())
        };
        let breaks = |changes: &[Setting]| {
            self.run(changes).is_ok_and(|faults| faults.iter().any(|other| key(other) == key(fault)))
        };
        let nearest = causes
            .iter()
            .min_by_key(|changes| shrink::distance(changes, &original))
            .map_or(Vec::new(), |changes| changes.to_vec());
        let changes = if can_shrink { shrink::shrink(nearest, &original, &breaks) } else { nearest };
        let quoted = |word: String| shlex::try_quote(&word).map_or(word.clone(), Into::into);
        let set = |setting: &Setting| {
            let text = setting.to_string();
            format!(
                " --set {}",
                if text.chars().all(|c| c.is_alphanumeric() || "._-=".contains(c)) { text } else { quoted(text) }
            )
        };
        let command = format!(
            "ders build {}{}",
            quoted(self.lesson.name.clone()),
            self.pipeline.settings.iter().chain(&changes).map(set).collect::<String>()
        );
        Finding {
            place: fault.place.as_ref().map(Place::label).unwrap_or_default(),
            text: fault.message.strip_prefix(crate::template::BROKEN_CLAIM).unwrap_or(&fault.message).to_owned(),
            expression: fault.place.as_ref().map_or("", Place::text).to_owned(),
            count: causes.len(),
            command: Some(command),
        }
    }
}

fn key(fault: &Diagnostic) -> Key {
    (
        fault.place.as_ref().map(|place| (place.source.path.clone(), place.span.start)),
        fault.severity == Severity::BrokenClaim,
    )
}

/// The settings to try.
pub(crate) struct Schedule {
    pub settings: Vec<Vec<Setting>>,
    /// The author chose the values, so findings keep to them.
    is_sweep: bool,
}

impl Schedule {
    /// The sweeps if there are any, and else each parameter alone and then all together.
    pub(crate) fn of(pipeline: Pipeline, lesson: &Lesson, sweeps: &[Sweep], runs: Option<usize>) -> Result<Self> {
        let plan = pipeline.plan(lesson)?;
        let reaches = |name: &String| {
            *name == lesson.name || plan.runs().any(|(_, run)| run.bases.iter().any(|(base, _)| base == name))
        };
        let sweeps: Vec<&Sweep> = sweeps.iter().filter(|sweep| reaches(&sweep.first.lesson)).collect();
        let knobs = variation::free_knobs(&plan, pipeline.settings);
        if !sweeps.is_empty() || knobs.is_empty() {
            return Ok(Self { settings: sweep::combinations(&sweeps, runs)?, is_sweep: true });
        }
        let (runs, mut random) = (runs.unwrap_or(DEFAULT_RUNS), fastrand::Rng::with_seed(0));
        let draw = |run: usize| {
            let chosen =
                if run < (runs / 2).min(ALONE * knobs.len()) { &knobs[run % knobs.len()..][..1] } else { &knobs };
            // A draw can hit the author's own value, which would waste the run.
            let mut draws =
                (0..10).map(|_| variation::settings(&lesson.name, chosen, |knob| variation::draw(knob, &mut random)));
            draws.find(|changes| !changes.is_empty()).unwrap_or_default()
        };
        Ok(Self { settings: (0..runs).map(draw).collect(), is_sweep: false })
    }
}

/// `tick` is called after each run.
pub(crate) fn vary(
    pipeline: Pipeline,
    lesson: &Lesson,
    schedule: &Schedule,
    tick: &(dyn Fn() + Sync),
) -> Result<Report, Vec<Diagnostic>> {
    let (can_shrink, schedule) = (!schedule.is_sweep, &schedule.settings);
    let plan = pipeline.plan(lesson)?;
    let unchanged = pipeline.runner.run([&plan], &Outcomes::default());
    let template = Template::compile(&lesson.text()?, pipeline.course, lesson)?;
    let filled = template.fill(&unchanged.names(&plan)?, pipeline.course, lesson);
    let Some(document) = filled.document else { return Err(filled.diagnostics) };
    let trial = Trial { pipeline, lesson, template, unchanged };
    let outcomes: Vec<_> = schedule.par_iter().map(|changes| trial.run(changes)).inspect(|_| tick()).collect();

    let mut groups = BTreeMap::new();
    for (changes, outcome) in schedule.iter().zip(&outcomes) {
        for fault in outcome.as_deref().unwrap_or_else(std::slice::from_ref) {
            let (_, causes) =
                groups.entry((outcome.is_err(), key(fault))).or_insert((fault, Vec::<&Vec<Setting>>::new()));
            // A claim in a loop can break more than once in a run.
            causes.extend(causes.last().is_none_or(|last| !std::ptr::eq(*last, changes)).then_some(changes));
        }
    }
    let findings: Vec<_> = groups
        .into_par_iter()
        .map(|((is_refusal, key), (fault, causes))| {
            (is_refusal, key, trial.finding(fault, &causes, can_shrink && !is_refusal))
        })
        .collect();

    let refused = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    let built = outcomes.iter().filter(|outcome| outcome.as_ref().is_ok_and(Vec::is_empty)).count();
    let (mut claims, mut errors, mut refusals) = (BTreeMap::new(), Vec::new(), Vec::new());
    for claim in document.claims.iter().rev() {
        let place = &claim.expression;
        let finding = Finding {
            place: place.label(),
            text: claim.sentence.clone(),
            expression: place.text().to_owned(),
            count: 0,
            command: None,
        };
        claims.insert(Some((place.source.path.clone(), place.span.start)), finding);
    }
    for (is_refusal, (place, is_claim), finding) in findings {
        match (is_refusal, is_claim) {
            (true, _) => refusals.push(finding),
            (_, true) => {
                // The sentence as the author knows it, where the claim is reached with their own parameters.
                let text = claims.remove(&place).map_or(finding.text.clone(), |known| known.text);
                claims.insert(place, Finding { text, ..finding });
            }
            _ => errors.push(finding),
        }
    }
    let (lesson, runs, claims) = (lesson.name.clone(), schedule.len(), claims.into_values().collect());
    Ok(Report { lesson, runs, built, broken: runs - built - refused, refused, claims, errors, refusals })
}
