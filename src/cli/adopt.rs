//! `ders adopt`.

use std::ops::Range;
use std::path::Path;

use super::console::{self, counted};
use super::{Outcome, Settings, Workspace};
use crate::check;
use crate::course::{Course, LESSON_FILE, bibliography};
use crate::diagnostic::{Diagnostic, Result};
use crate::edits;
use crate::model::Caching;
use crate::output;
use crate::review::adopt::convert::{self, Conversion};
use crate::review::adopt::import;
use crate::review::adopt::numbers::{self, Adoption, Left};

const LISTED_CANDIDATES: usize = 4;
const FORMATS: [&str; 4] = ["qmd", "ipynb", "md", "Rmd"];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A lesson of the course, or a .qmd, .ipynb or .md file to make one of
    #[arg(value_name = "LESSON|FILE")]
    lesson: String,
    /// Write the changes instead of showing them
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(directory: &Path, arguments: &Arguments) -> Outcome {
    let workspace = Workspace::open(directory, &arguments.settings, Caching::ReadOnly)?;
    let file = directory.join(&arguments.lesson);
    let is_document = file.extension().is_some_and(|extension| FORMATS.iter().any(|format| extension == *format));
    let is_elsewhere = file.canonicalize().is_ok_and(|real| !real.starts_with(workspace.course.folder.root()));
    match workspace.course.named(&arguments.lesson) {
        Ok(_) if !(is_document && is_elsewhere) => adopt_lesson(&workspace, arguments),
        Err(error) if !is_document => Err(error.into()),
        _ => adopt_file(&workspace.course, &file, arguments),
    }
}

fn adopt_file(course: &Course, file: &Path, arguments: &Arguments) -> Outcome {
    let import = import::import(course, file)?;
    let (name, verb) = (&import.name, if arguments.write { "Created" } else { "Would create" });
    let mut out: String = import.files.keys().map(|path| format!("{verb} lessons/{name}/{path}\n")).collect();
    if import.bibliography.is_some() {
        out += &format!("{} sources to {}\n", if arguments.write { "Added" } else { "Would add" }, bibliography::PATH);
    }
    out.extend(import.left.iter().map(|line| format!("{line}\n")));
    if !arguments.write {
        let text = String::from_utf8_lossy(&import.files[LESSON_FILE]);
        let diff = changed_lines(&format!("lessons/{name}/{LESSON_FILE}"), "", &text);
        return console::print(&format!("{diff}{out}`--write` applies it\n"));
    }
    import.write(course)?;
    let workspace = Workspace::open(course.folder.root(), &arguments.settings, Caching::ReadOnly)?;
    for fault in faults_before_running(&workspace, name) {
        let place = fault.place.as_ref().map(|place| place.label() + ": ").unwrap_or_default();
        out += &format!("{place}the build will stop here: {}\n", fault.message);
    }
    console::print(&format!(
        "{out}Next: `ders build {name}`, which runs its code. If that stops at typed numbers, `ders adopt {name}` binds \
         those that\nthe cells compute, and `allow_typed_numbers = [\"{name}\"]` in lessons/course.toml lets the rest be.\n"
    ))
}

/// What is known to stop a build without running the lesson's code.
fn faults_before_running(workspace: &Workspace, name: &str) -> Vec<Diagnostic> {
    let find = || -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let (pipeline, lesson) = (workspace.pipeline(), workspace.course.named(name)?);
        // A reference into another lesson runs that one.
        if lesson.cell_languages().is_empty() && !lesson.text()?.text.contains("ref(id=") {
            return Ok(pipeline.generate(&[lesson]).diagnostics);
        }
        let template = pipeline.compile(lesson, &lesson.text()?)?;
        Ok(check::typed::check(&template.index, &lesson.params()?.values, &[]))
    };
    find().unwrap_or_else(|faults| faults).into_iter().filter(Diagnostic::is_error).collect()
}

fn adopt_lesson(workspace: &Workspace, arguments: &Arguments) -> Outcome {
    let lesson = workspace.course.named(&arguments.lesson)?;
    let source = lesson.text()?;
    let Conversion { source: rewritten, converted, left: habits } = convert::lesson(&workspace.course, lesson)?;
    let Adoption { text, bound, left } = numbers::adopt(workspace.pipeline(), lesson, &rewritten)?;
    if arguments.write && text != source.text {
        output::source::replace(&workspace.course.folder, &source, &text)?;
    }
    let mut out = if arguments.write { String::new() } else { changed_lines(&source.path, &source.text, &text) };
    out.extend(habits.iter().map(|line| format!("{line}\n")));
    for Left { place, reason, candidates } in &left {
        out += &format!("{}: `{}` is left as typed: {reason}\n", place.label(), place.text());
        out.extend(candidates.iter().take(LISTED_CANDIDATES).map(|candidate| format!("    {candidate}\n")));
        if candidates.len() > LISTED_CANDIDATES {
            out += &format!("    and {} more\n", candidates.len() - LISTED_CANDIDATES);
        }
    }
    let is_done = arguments.write || text == source.text;
    if converted > 0 {
        out += &format!(
            "{} {} of other tools\n",
            if is_done { "Converted" } else { "Would convert" },
            counted(converted, "habit")
        );
    }
    let (verb, advice) = if is_done { ("Bound", "") } else { ("Would bind", "; `--write` applies it") };
    console::print(&format!("{out}{verb} {bound} of {}{advice}\n", counted(bound + left.len(), "typed number")))
}

/// A unified diff.
fn changed_lines(path: &str, old: &str, new: &str) -> String {
    let [red, green, reset] = if console::stdout_has_colour() { ["\x1b[31m", "\x1b[32m", "\x1b[0m"] } else { [""; 3] };
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    // An empty stretch is named by the line before it.
    let place = |lines: &Range<usize>| match lines.len() {
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + count.min(1)),
    };
    let mut hunks = String::new();
    for change in edits::between(&old, &new).into_iter().filter(|stretch| !stretch.is_same) {
        hunks += &format!("@@ -{} +{} @@\n", place(&change.old), place(&change.new));
        hunks.extend(old[change.old].iter().map(|line| format!("{red}-{line}{reset}\n")));
        hunks.extend(new[change.new].iter().map(|line| format!("{green}+{line}{reset}\n")));
    }
    if hunks.is_empty() { hunks } else { format!("--- a/{path}\n+++ b/{path}\n{hunks}\n") }
}
