//! The second form of a lesson, for when solutions are withheld.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Pipeline;
use crate::course::Lesson;
use crate::diagnostic::Result;
use crate::document::{Document, Target};
use crate::language::Template;
use crate::model::Outcomes;
use crate::render::Finished;
use crate::weave::{self, Surroundings, Withheld};

impl<'a> Pipeline<'a> {
    /// Gives a second form to each lesson that has solutions, or that points into another's. `compiled` is the
    /// template of a lone lesson, if the caller has it.
    pub(super) fn withhold_solutions(
        self,
        lessons: &mut [Finished<'a>],
        known: &Outcomes,
        compiled: Option<&Template>,
    ) -> Result<()> {
        let of =
            |lesson: &Finished<'a>| (lesson.plan.lesson.name.as_str(), Withheld::of(&lesson.document, lesson.name()));
        let mut all: HashMap<&str, Withheld> = lessons.par_iter().map(of).collect();
        for (name, _) in lessons.iter().flat_map(|lesson| places_elsewhere(&lesson.document)) {
            if let Some(other) = self.course.lesson(name).filter(|_| !all.contains_key(name)) {
                all.insert(&other.name, Withheld::of(&self.on_its_own(other, known).unwrap_or_default(), name));
            }
        }
        let labels_of = |other: &Lesson| Some(all.get(other.name.as_str())?.labels.clone());
        lessons.par_iter_mut().try_for_each(|whole| {
            let (lesson, own) = (whole.plan.lesson, &all[whole.name()]);
            let detour = |name: Option<&str>, id: &str| all.get(name.unwrap_or(&lesson.name))?.detour(id);
            if own.is_empty() && places_elsewhere(&whole.document).all(|(name, id)| detour(Some(name), id).is_none()) {
                return Ok(());
            }
            let template = match compiled {
                Some(template) => template,
                None => &self.compile(lesson, &lesson.text()?).map_err(|mut errors| errors.swap_remove(0))?,
            };
            let computed = known.computed(&whole.plan)?;
            let evaluation = template.evaluate(&computed.names);
            let around = Surroundings { course: self.course, lesson, computed: &computed, labels_of: Some(&labels_of) };
            let mut document = weave::without(own, &whole.document, evaluation.pieces(), template, around)?;
            weave::lead_around(&mut document, detour);
            whole.without_solutions = Some(Box::new(whole.cut_to(document, self.plan(lesson)?, &own.written)));
            Ok(())
        })
    }
}

/// The lessons and ids that a document's links name.
fn places_elsewhere(document: &Document) -> impl Iterator<Item = (&str, &str)> {
    document.links.iter().filter_map(|link| match &link.target {
        Target::Lesson { name: Some(name), id: Some(id) } => Some((name.as_str(), id.as_str())),
        _ => None,
    })
}
