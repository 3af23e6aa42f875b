//! `ders build`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;

use super::console::{self, counted};
use super::{Outcome, Settings, Workspace, open_out};
use crate::course::folder::Folder;
use crate::course::{Course, Lesson};
use crate::model::Caching;
use crate::output::lock;
use crate::render::html::Highlighter;
use crate::render::summary::{self, Summary};
use crate::render::{self, Finished};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The lessons to build [default: all]
    #[arg(value_name = "LESSON")]
    lessons: Vec<String>,
    /// Write here instead of the course's out/
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Make each page self-contained, for a learning platform or an e-mail
    #[arg(long)]
    single_file: bool,
    /// Leave out every solution, as `solutions = false` in course.toml does
    #[arg(long, conflicts_with = "lessons")]
    no_solutions: bool,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(directory: &Path, arguments: Arguments) -> Outcome {
    Highlighter::prepare();
    // Before any source is read, since it notes when the build started.
    let out = open_out(&Folder::find(directory)?, arguments.out.as_ref().map(|out| directory.join(out)))?;
    let mut workspace = Workspace::open(directory, &arguments.settings, Caching::ReadWrite)?;
    workspace.course.config.withholds_solutions |= arguments.no_solutions;
    let (course, is_trial) = (&workspace.course, arguments.out.is_some() || !workspace.settings.is_empty());
    // Lessons that are not being built keep their files, and their place in the index and the search.
    let index = (!arguments.lessons.is_empty()).then(|| out.read(summary::INDEX_PATH)).flatten().unwrap_or_default();
    let mut others: Vec<Summary> = summary::read_index(&String::from_utf8_lossy(&index)).collect();
    let changed = workspace.pipeline().with_dependents(&course.select(&arguments.lessons)?);
    let mut lessons = with_referrers(course, &changed, &others);
    let mut generation = workspace.pipeline().generate(&lessons).finished()?;
    if outdates_others(course, &generation.lessons, &others) {
        console::status("A title, the order or a link between lessons has changed, so the other pages are built too");
        let names = lessons.iter().map(|lesson| &lesson.name).chain(others.iter().map(|summary| &summary.name));
        let names: HashSet<&String> = names.collect();
        lessons = course.lessons.iter().filter(|lesson| names.contains(&lesson.name)).collect();
        generation = workspace.pipeline().generate_from(&lessons, &generation.outcomes).finished()?;
    }
    let built: HashSet<&str> = lessons.iter().map(|lesson| lesson.name.as_str()).collect();
    others.retain(|summary| course.lesson(&summary.name).is_some() && !built.contains(summary.name.as_str()));

    let is_whole = lessons.len() == course.lessons.len();
    let replaces = |path: &str| is_whole || render::lesson_of(path).is_some_and(|name| built.contains(name));
    let site = workspace.pipeline().site(&generation, others, arguments.single_file, &console::progress("knobs"))?;
    let Some(changes) = out.write(&site.files, &replaces)? else { return run(directory, arguments) };
    if !is_trial {
        generation.lessons.par_iter().try_for_each(|one| lock::write(&course.folder, one.plan.lesson, &one.lock))?;
    }
    console::report(&[generation.diagnostics, changes.leftovers].concat());
    for gap in site.gaps {
        let (lesson, count, out_of, command) = (gap.lesson, gap.count, gap.out_of, gap.command);
        console::status(&format!(
            "{lesson}: {count} of {out_of} combinations of its knobs stop, and are not offered. To see one:\n    {command}"
        ));
    }
    let (written, deleted) = (changes.written.len(), changes.deleted.len());
    let deleted = if deleted > 0 { format!(", {deleted} deleted") } else { String::new() };
    console::status(&format!(
        "Built {} into {}: {} written{deleted}",
        counted(lessons.len(), "lesson"),
        out.shown(""),
        counted(written, "file")
    ));
    // The process ends here, and freeing a large course piece by piece would only delay that.
    std::mem::forget((site.files, generation.lessons));
    Ok(ExitCode::SUCCESS)
}

/// Whether the pages that are kept would be wrong. Each lists the lessons' titles in order, and has an anchor only
/// where some link leads.
fn outdates_others(course: &Course, built: &[Finished], stored: &[Summary]) -> bool {
    let built: HashMap<&str, &Finished> = built.iter().map(|lesson| (lesson.name(), lesson.published())).collect();
    if stored.iter().all(|summary| built.contains_key(&*summary.name)) {
        return false;
    }
    let stored_names: HashSet<&str> = stored.iter().map(|summary| summary.name.as_str()).collect();
    let names = course.lessons.iter().map(|lesson| lesson.name.as_str());
    let listed = names.filter(|name| built.contains_key(name) || stored_names.contains(name));
    let is_outdated = |(old, new): (&Summary, Summary)| {
        let [before, after] =
            [old, &new].map(|side| side.links.iter().filter(|(name, _)| !built.contains_key(&**name)));
        old.title != new.title || !before.eq(after)
    };
    let mut rebuilt = stored.iter().filter_map(|old| Some((old, Summary::of(built.get(&*old.name)?))));
    !listed.eq(stored.iter().map(|summary| summary.name.as_str())) || rebuilt.any(is_outdated)
}

/// These lessons and those that referred into one of them when they were last built, since they print its numbers.
fn with_referrers<'a>(course: &'a Course, lessons: &[&Lesson], stored: &[Summary]) -> Vec<&'a Lesson> {
    let names: HashSet<&String> = lessons.iter().map(|lesson| &lesson.name).collect();
    let referrers = stored.iter().filter(|summary| summary.links.iter().any(|(name, _)| names.contains(name)));
    let referrers: HashSet<&String> = referrers.map(|summary| &summary.name).collect();
    course.lessons.iter().filter(|lesson| names.contains(&lesson.name) || referrers.contains(&lesson.name)).collect()
}
