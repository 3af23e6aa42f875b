//! A Moodle question bank: a category an exercise, and in it a question for each way that the exercise can read.

use std::collections::HashMap;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::variants::Combinations;
use crate::course::Course;
use crate::diagnostic::{self, Diagnostic, Result};
use crate::document::exercises::Expected;
use crate::limits;
use crate::pipeline::Tick;
use crate::render::moodle::{self, Question};

/// The combinations that are in memory at once.
const BATCH: usize = 64;

#[derive(Default)]
pub(crate) struct Bank {
    pub xml: String,
    pub exercises: usize,
    pub questions: usize,
    pub remarks: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Of the questions so far.
    bytes: usize,
}

struct Category {
    id: String,
    name: String,
    xml: String,
    /// By the digest of a question's wording: the first combination that gave it, and its answers.
    asked: HashMap<u128, (usize, Vec<Expected>)>,
}

impl Bank {
    pub(crate) fn of(course: &Course, lessons: &[Combinations], tick: Tick) -> Result<Self> {
        let mut bank = Self { xml: moodle::OPENING.to_owned(), ..Self::default() };
        let total = lessons.iter().map(Combinations::count).sum();
        for lesson in lessons {
            let (title, name) = (lesson.lesson.title(), lesson.lesson.name());
            let is_shared = lessons.iter().filter(|other| other.lesson.title() == title).count() > 1;
            let title = if is_shared { format!("{title} ({name})") } else { title.to_owned() };
            for category in bank.categories(course, lesson, &|| tick(total))? {
                let path: Vec<&str> =
                    course.config.title.iter().chain([&title, &category.name]).map(String::as_str).collect();
                bank.xml.extend([moodle::category(&path), category.xml]);
                bank.exercises += 1;
            }
        }
        if bank.questions == 0 {
            let error = Diagnostic::error("no exercise has an answer, so there is no question for Moodle");
            return Err(error.hint("mark an exercise's result in its `[!ÇÖZÜM]`: `{{ answer(value=…) }}`"));
        }
        bank.xml += moodle::CLOSING;
        Ok(bank)
    }

    fn categories(
        &mut self,
        course: &Course,
        lesson: &Combinations,
        step: &(dyn Fn() + Sync),
    ) -> Result<Vec<Category>> {
        let (mut categories, mut stopped) = (Vec::new(), Vec::new());
        let write = |&number: &usize| {
            step();
            let mut warnings = Vec::new();
            let questions = lesson.document(number).map(|document| Question::all_in(&document, course, &mut warnings));
            (number, questions, warnings)
        };
        for batch in (0..lesson.count()).collect::<Vec<_>>().chunks(BATCH) {
            for (number, questions, warnings) in batch.par_iter().map(write).collect::<Vec<_>>() {
                self.warnings.extend(warnings);
                match questions {
                    Some(questions) => questions?
                        .iter()
                        .try_for_each(|question| self.add(question, number, lesson, &mut categories))?,
                    None => stopped.push(number),
                }
            }
            diagnostic::deduplicate(&mut self.warnings);
        }
        self.remarks.extend(lesson.gap(&stopped)?);
        Ok(categories)
    }

    fn add(
        &mut self,
        question: &Question,
        number: usize,
        lesson: &Combinations,
        categories: &mut Vec<Category>,
    ) -> Result<()> {
        let Question { id, label, title, answers, .. } = question;
        let at = categories.iter().position(|category| category.id == *id).unwrap_or_else(|| {
            let name = title.as_ref().map_or(label.clone(), |title| format!("{label}. {title}"));
            categories.push(Category { id: id.clone(), name, xml: String::new(), asked: HashMap::new() });
            categories.len() - 1
        });
        let Category { asked, xml, .. } = &mut categories[at];
        let (first, expected) =
            asked.entry(xxh3_128(question.wording().as_bytes())).or_insert((number, answers.clone()));
        if expected != answers {
            let error = question.place.error("this exercise reads the same in two variants, but their answers differ");
            let hint = "in Moodle it stands alone: print its givens in it, or `ref` the table or figure that has them";
            return Err(lesson.comparing(error, *first, number).hint(hint));
        }
        if *first == number {
            let written = question.to_xml(&format!("{label} ({:03})", asked.len()));
            (self.questions, self.bytes) = (self.questions + 1, self.bytes + written.len());
            *xml += &written;
        }
        if self.bytes > limits::BANK_BYTES {
            let error = Diagnostic::error(format!(
                "the question bank is over the limit of {}",
                limits::mebibytes(limits::BANK_BYTES)
            ));
            return Err(error.hint("export fewer lessons, or hold a knob still with `--set`"));
        }
        Ok(())
    }
}
