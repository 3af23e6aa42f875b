//! What a change did to the text. Both sides are read from built files alone, so old code is never needed.
//!
//! 1. `outline` reads each side's Markdown back into a tree, and lists its leaves.
//! 2. `matching` pairs the leaves, and `compare` reports what differs between partners.
//! 3. `authorship` and `causes` say why, `guards` what looks after the words, and `format` lays the report out.

mod align;
mod authorship;
mod causes;
mod compare;
mod course;
pub(crate) mod format;
mod guards;
mod matching;
mod outline;
mod phrase;
mod redline;
mod report;
pub(crate) mod stored;

use std::collections::{HashMap, HashSet};

use encoding_rs::UTF_8;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use self::authorship::Authorship;
use self::compare::Comparison;
pub(crate) use self::report::Report;
use self::report::{Cause, Lesson, Status};
use crate::course::Course;
use crate::course::folder::decode;
use crate::diagnostic::{Diagnostic, Result};
use crate::render::markdown::record::{Accepted, FORMAT, Record};
use crate::render::{Bytes, Files, Finished};

/// A new lesson is compared with this many that are gone, and with any that had its title.
const COMPARED: usize = 16;

/// One side of a lesson.
struct Built<'a> {
    name: &'a str,
    markdown: String,
    record: Record,
    files: &'a Files,
}

/// `new` has the files of the `finished` lessons.
pub(crate) fn diff(old: &Files, new: &Files, course: &Course, finished: &[Finished]) -> Result<Report> {
    let finished: HashMap<&str, &Finished> = finished.iter().map(|lesson| (lesson.name(), lesson)).collect();
    let is_unchanged = |name: &str| {
        files_of(old, name).eq(files_of(new, name)) && finished.get(name).is_none_or(|lesson| lesson.stops.is_empty())
    };
    let (olds, news) = rayon::join(|| changed_lessons(old, &is_unchanged), || changed_lessons(new, &is_unchanged));
    let mut olds: HashMap<&str, Built> = olds?.into_iter().map(|built| (built.name, built)).collect();
    let mut pairs: Vec<(Option<Built>, Option<Built>)> =
        news?.into_iter().map(|new| (olds.remove(new.name), Some(new))).collect();

    let mut gone: Vec<Built> = olds.into_values().collect();
    gone.sort_by_key(|built| built.name);
    for (old, new) in pairs.iter_mut().filter(|(old, _)| old.is_none()) {
        let likeness = |(index, old): (usize, &Built)| {
            let new = new.as_ref().filter(|new| index < COMPARED || new.record.title == old.record.title)?;
            Some((likeness(old, new), index)).filter(|(score, _)| *score >= 0.5)
        };
        *old = gone
            .iter()
            .enumerate()
            .filter_map(likeness)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| gone.remove(index));
    }
    pairs.sort_by_key(|(_, new)| new.as_ref().and_then(|new| course.position(new.name)));
    pairs.extend(gone.into_iter().map(|old| (Some(old), None)));

    let report = |(old, new): (Option<Built>, Option<Built>)| {
        let Some(mut new) = new else { return Some(whole(&old?, Status::Removed)) };
        let lesson = finished.get(new.name)?;
        let Some(old) = old else {
            return Some(Lesson { stopped: guards::stopped(lesson), ..whole(&new, Status::Added) });
        };
        guards::mark_watched(&mut new.record, lesson);
        changed(&old, &new, lesson)
    };
    let lessons: Vec<Lesson> = pairs.into_par_iter().filter_map(report).collect();
    let course = course::changes(old, new, &lessons)?;
    Ok(Report { changed: !lessons.is_empty() || !course.is_empty(), course, lessons })
}

fn files_of<'a>(files: &'a Files, name: &str) -> impl Iterator<Item = (&'a String, &'a Bytes)> {
    let own = [format!("markdown/{name}.md"), format!("values/{name}.json")].map(|path| files.get_key_value(&path));
    own.into_iter().flatten().chain(files_beside(files, name))
}

/// A lesson's figures and linked files.
fn files_beside<'a>(files: &'a Files, name: &str) -> impl Iterator<Item = (&'a String, &'a Bytes)> + use<'a> {
    // `0` follows `/` in ASCII.
    files.range(format!("markdown/{name}/")..format!("markdown/{name}0"))
}

fn changed_lessons<'a>(files: &'a Files, is_unchanged: &(dyn Fn(&str) -> bool + Sync)) -> Result<Vec<Built<'a>>> {
    let read = |(path, record): (&'a String, &Bytes)| {
        let name = path.strip_prefix("values/")?.strip_suffix(".json").filter(|name| !is_unchanged(name))?;
        let markdown_path = format!("markdown/{name}.md");
        let markdown = decode(&format!("out/{markdown_path}"), files.get(&markdown_path)?, UTF_8);
        Some(markdown.and_then(|markdown| {
            Ok(Built { name, markdown: markdown.text.clone(), record: parse(path, record)?, files })
        }))
    };
    files.par_iter().filter_map(read).collect()
}

fn parse<T: DeserializeOwned>(path: &str, bytes: &[u8]) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    let damaged = |error| {
        Diagnostic::error(format!("`out/{path}` is damaged: {error}")).hint("restore it from git, or run `ders build`")
    };
    let Header { format } = serde_json::from_slice(bytes).map_err(damaged)?;
    if format > FORMAT {
        return Err(Diagnostic::error(format!("`out/{path}` has format {format}, from a newer ders")));
    }
    serde_json::from_slice(bytes).map_err(damaged)
}

/// A lesson that keeps its title or half of its lines under another name was renamed.
fn likeness(old: &Built, new: &Built) -> f64 {
    let [a, b] = [old, new].map(|built| built.markdown.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>());
    align::similarity(&a, &b) + if old.record.title == new.record.title { 0.5 } else { 0.0 }
}

/// All of a lesson that came or went.
fn whole(built: &Built, status: Status) -> Lesson {
    let (name, title) = (built.name.to_owned(), built.record.title.clone());
    let (mut report, leaves) = (Lesson { name, title, status, ..Lesson::default() }, outline::read(built));
    let sides = if status == Status::Added { [&[][..], &leaves] } else { [&leaves[..], &[]] };
    Comparison::run(&mut report, sides, &Authorship::default());
    report.causes.clear();
    report
}

/// None if no reader could tell, no sentence is stopped, and its parameters and guards are the same.
fn changed(old: &Built, new: &Built, finished: &Finished) -> Option<Lesson> {
    let is_renamed = old.name != new.name;
    let mut report = Lesson {
        name: new.name.to_owned(),
        title: new.record.title.clone(),
        status: if is_renamed { Status::Renamed } else { Status::Changed },
        old_name: is_renamed.then(|| old.name.to_owned()),
        parameters: causes::parameters(&old.record, &new.record),
        stopped: guards::stopped(finished),
        ..Lesson::default()
    };
    if old.record.format > 1 {
        report.causes = causes::inputs([&old.record.inputs, &new.record.inputs], is_renamed);
    }
    let (before, after) = rayon::join(|| outline::read(old), || outline::read(new));
    let has_new_inputs = !report.parameters.is_empty() || !report.causes.is_empty();
    let decisions = &finished.document.logic.decisions;
    let authorship = Authorship::new([&old.record, &new.record], decisions, [&before, &after], has_new_inputs);
    Comparison::run(&mut report, [&before, &after], &authorship);

    report.unclaimed = causes::unclaimed(&old.record, new, &after);
    let was_accepted: HashSet<&Accepted> = old.record.accepted.iter().collect();
    report.accepted = new.record.accepted.iter().filter(|one| !was_accepted.contains(one)).cloned().collect();
    report.causes.extend(causes::linked_files([old, new], &after));
    causes::complete(&mut report, &old.record, finished.plan.runs().any(|(_, run)| run.is_program()));

    let Lesson { accepted, wording, numbers, moves, renumbered, listings, tables, figures, unclaimed, .. } = &report;
    let sentences = report.stopped.len() + accepted.len() + wording.len() + numbers.len() + unclaimed.len();
    let has_content = sentences + moves.len() + renumbered.len() + listings.len() + tables.len() + figures.len() > 0;
    let has_markup = !report.structure.is_empty() || report.causes.iter().any(|cause| matches!(cause, Cause::File(_)));
    report.formatting = has_markup && !has_content;
    (has_content || has_markup || is_renamed || !report.parameters.is_empty()).then_some(report)
}

/// Enough of a text to find it by.
fn cut_short(text: &str) -> String {
    const LONGEST: usize = 160;
    match text[..text.floor_char_boundary(LONGEST)].rsplit_once(' ') {
        Some((opening, _)) if text.len() > LONGEST => format!("{opening} …"),
        _ => text[..text.floor_char_boundary(LONGEST)].to_owned(),
    }
}
