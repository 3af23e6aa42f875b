//! A sheet for each student of a class, and the key.

mod deal;
pub(crate) mod folders;
mod key;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use self::deal::Deal;
use self::folders::{Folders, KEY, SHEETS};
use super::Exporter;
use super::variants::Combinations;
use crate::diagnostic::{self, Diagnostic, Result};
use crate::model::{Roster, Student};
use crate::pipeline::Tick;
use crate::render::Finished;
use crate::render::pandoc::TitleBlock;
use crate::turkish::casing;

const ANSWERS: &str = "cevaplar.csv";
/// The characters of an id, and of a name, that a file's name keeps.
const LONGEST_PART: usize = 40;
/// From this many students on, ids that keep to a step do not do so by chance.
const STEPPED_CLASS: usize = 8;

pub(crate) struct Class<'a> {
    students: &'a [Student],
    lessons: Vec<(&'a Combinations<'a>, Deal)>,
    /// For the instructor: what is left out, and who shares a variant.
    pub remarks: Vec<String>,
}

impl<'a> Class<'a> {
    pub(crate) fn new(roster: &'a Roster, lessons: &'a [Combinations<'a>], tick: Tick) -> Result<Self> {
        let mut class = Self { students: &roster.0, lessons: Vec::new(), remarks: Vec::new() };
        let total = lessons.iter().map(Combinations::count).sum();
        for lesson in lessons {
            let (variants, gap) = lesson.variants(&|_| tick(total))?;
            let deal = Deal::new(lesson.lesson.name(), variants);
            class.check_steps(lesson.lesson.name(), &deal)?;
            class.remarks.extend(gap);
            class.remarks.push(format!("{}: {}", lesson.lesson.name(), class.sharing(&deal)));
            class.lessons.push((lesson, deal));
        }
        Ok(class)
    }

    fn sharing(&self, deal: &Deal) -> String {
        let mut takers: HashMap<usize, usize> = HashMap::new();
        self.students.iter().for_each(|student| *takers.entry(deal.to(&student.id).0).or_default() += 1);
        let (sharing, count) = (takers.values().filter(|&&takers| takers > 1).sum::<usize>(), deal.count());
        match sharing {
            _ if count == 1 => {
                "one variant, the same for everyone; each setting of a `knob` that builds gives one".to_owned()
            }
            0 => format!("{count} variants, and no two students share one"),
            _ => format!(
                "{count} variants, and {sharing} of {} students share theirs; more values on a knob give more",
                self.students.len()
            ),
        }
    }

    /// Ids in steps of ten reach only four of forty variants. Dealing such a class otherwise would make one student's
    /// variant depend on the others, so it is refused.
    fn check_steps(&self, lesson: &str, deal: &Deal) -> Result<()> {
        let (mut takers, mut pair) = (HashMap::new(), None);
        for student in self.students {
            let other = takers.insert(deal.to(&student.id).0, &student.id);
            pair = pair.or(other.zip(Some(&student.id)));
        }
        let (count, first) = (deal.count(), deal.to(&self.students[0].id).0);
        let is_step = |step: &usize| count.is_multiple_of(*step) && takers.keys().all(|at| at % step == first % step);
        let step = (2..=count).rfind(is_step).filter(|_| self.students.len() >= STEPPED_CLASS);
        let (Some(step), Some((one, other))) = (step, pair) else { return Ok(()) };
        let reached = count / step;
        let message =
            format!("the ids go in steps, so they reach only {reached} of the {count} variants of `{lesson}`");
        Err(Diagnostic::error(message)
            .note(format!("{one} and {other} would get the same sheet"))
            .hint(format!("offer more than 100 variants, or a number that has no factor in common with {step}")))
    }

    /// Gives the warnings.
    pub(crate) fn write(&self, exporter: &Exporter, folders: Folders, tick: Tick) -> Result<Vec<Diagnostic>> {
        assert!(exporter.course.config.withholds_solutions, "a student's sheet is the form without solutions");
        let write = |(student, stem): (&Student, String)| {
            let written = self
                .with_variants(student, &[], &|lessons| self.write_one(student, &stem, lessons, exporter, &folders));
            tick(self.students.len());
            written.map_err(|error| error.note(format!("in the sheet of student {}", student.id)))
        };
        let written: Vec<Written> =
            self.students.par_iter().zip(stems(self.students)).map(write).collect::<Result<_>>()?;
        let (rows, warnings): (Vec<_>, Vec<_>) = written.into_iter().map(|one| (one.key, one.warnings)).unzip();
        folders.add(KEY, ANSWERS, key::file(rows.into_iter()).as_bytes())?;
        folders.publish()?;
        let mut warnings = warnings.concat();
        diagnostic::deduplicate(&mut warnings);
        Ok(warnings)
    }

    /// A variant lives only as long as its trial's call, so the calls nest until `ready` has every lesson.
    fn with_variants(
        &self,
        student: &Student,
        ready: &[&Finished],
        write: &dyn Fn(&[&Finished]) -> Result<Written>,
    ) -> Result<Written> {
        let Some((lesson, deal)) = self.lessons.get(ready.len()) else { return write(ready) };
        let changes = lesson.changes(deal.to(&student.id).1);
        lesson.trial.finish(&changes, |variant| self.with_variants(student, &[ready, &[variant]].concat(), write))?
    }

    fn write_one(
        &self,
        student: &Student,
        stem: &str,
        variants: &[&Finished],
        exporter: &Exporter,
        folders: &Folders,
    ) -> Result<Written> {
        let (mut title, extension) = (TitleBlock::of(exporter.course), exporter.format.extension());
        title.lines = [&student.name, &student.id].into_iter().filter(|line| !line.is_empty()).cloned().collect();
        folders.add(SHEETS, &format!("{stem}.{extension}"), &exporter.export(variants, &title)?.bytes)?;
        title.lines.insert(0, "CEVAP ANAHTARI".to_owned());
        let solved = exporter.export_whole(variants, &title)?;
        folders.add(KEY, &format!("{stem}.cozumlu.{extension}"), &solved.bytes)?;

        let rows = |(variant, (lesson, deal)): (&&Finished, &(&Combinations, Deal))| {
            let (position, number) = deal.to(&student.id);
            key::rows(student, variant, position + 1, &lesson.changes(number))
        };
        Ok(Written { key: variants.iter().zip(&self.lessons).map(rows).collect(), warnings: solved.warnings })
    }
}

struct Written {
    /// The student's rows of the key.
    key: String,
    warnings: Vec<Diagnostic>,
}

/// File names of ASCII letters, digits and dashes, which differ also on a disk that ignores case.
fn stems(students: &[Student]) -> Vec<String> {
    let part = |text: &str| casing::slug(text).chars().filter(char::is_ascii).take(LONGEST_PART).collect::<String>();
    let mut taken = HashSet::new();
    let stem = |(at, student): (usize, &Student)| {
        let stem = format!("{}-{}", part(&student.id), part(&student.name)).trim_matches('-').to_owned();
        if !stem.is_empty() && taken.insert(stem.clone()) { stem } else { format!("{stem}_{}", at + 1) }
    };
    students.iter().enumerate().map(stem).collect()
}
