//! `ders export`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console::{self, counted};
use super::{Outcome, Settings, Workspace};
use crate::course::setting::parse_value;
use crate::diagnostic::{Diagnostic, Result};
use crate::export::Exporter;
use crate::export::bank::Bank;
use crate::export::roster::Class;
use crate::export::roster::folders::{Folders, KEY, SHEETS};
use crate::export::variants::Combinations;
use crate::json::Json;
use crate::model::{Caching, Roster};
use crate::output::file::{Destination, check_unpublished};
use crate::pipeline::Generation;
use crate::render::Finished;
use crate::render::pandoc::{Format, TitleBlock};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The lessons to export; one alone is a handout [default: all, as a book]
    #[arg(value_name = "LESSON")]
    lessons: Vec<String>,
    /// pdf and docx need pandoc and typst, and epub needs pandoc
    #[arg(long)]
    format: Kind,
    /// The file to write, or with --roster the folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Include the solutions, though never in a student's sheet
    #[arg(long)]
    solutions: bool,
    /// A class list: write each student a variant of their own, and a key
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How to read the roster: a table's key, such as sheet=A, or the header of id, name or surname
    #[arg(long, value_name = "KEY=VALUE", requires = "roster")]
    roster_key: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Pdf,
    Docx,
    Epub,
    Moodle,
}

pub(super) fn run(directory: &Path, arguments: &Arguments) -> Outcome {
    let mut workspace = Workspace::open(directory, &arguments.settings, Caching::ReadOnly)?;
    let out = directory.join(&arguments.out);
    let format = match arguments.format {
        Kind::Pdf => Format::Pdf,
        Kind::Docx => Format::Docx,
        Kind::Epub => Format::Epub,
        Kind::Moodle => return bank(&workspace, &out, arguments),
    };
    workspace.course.config.withholds_solutions = !arguments.solutions || arguments.roster.is_some();
    match &arguments.roster {
        Some(roster) => sheets(&workspace, format, &directory.join(roster), &out, arguments),
        None => one_file(&workspace, format, &out, arguments),
    }
}

fn one_file(workspace: &Workspace, format: Format, out: &Path, arguments: &Arguments) -> Outcome {
    let course = &workspace.course;
    let destination = Destination::new(out, course.folder.root(), format.extension())?;
    let (exporter, generation) = prepare(workspace, format, arguments)?;

    let lessons: Vec<&Finished> = generation.lessons.iter().collect();
    let exported = exporter.export(&lessons, &TitleBlock::of(course))?;
    destination.write(&exported.bytes)?;
    console::report(&[generation.diagnostics, exported.warnings].concat());
    let solutions = if arguments.solutions { "with" } else { "without" };
    let what = counted(lessons.len(), "lesson");
    console::status(&format!("Exported {what} to {}, {solutions} solutions", arguments.out.display()));
    Ok(ExitCode::SUCCESS)
}

fn sheets(workspace: &Workspace, format: Format, roster: &Path, out: &Path, arguments: &Arguments) -> Outcome {
    let root = workspace.course.folder.root();
    check_unpublished(roster, root, "the roster")?;
    let roster = Roster::read(roster, &arguments.roster_key.iter().map(|key| roster_key(key)).collect::<Result<_>>()?)?;
    let folders = Folders::new(out, root)?;
    let (exporter, generation) = prepare(workspace, format, arguments)?;

    let lessons = combinations(workspace, &generation)?;
    let class = Class::new(&roster, &lessons, &console::progress("Finding the variants"))?;
    class.remarks.iter().for_each(|remark| console::status(remark));
    let warnings = class.write(&exporter, folders, &console::progress("Writing the sheets"))?;
    console::report(&[&generation.diagnostics[..], &warnings].concat());
    console::status(&format!(
        "Exported {} without solutions to {}, and the key to {}",
        counted(roster.0.len(), "sheet"),
        arguments.out.join(SHEETS).display(),
        arguments.out.join(KEY).display(),
    ));
    Ok(ExitCode::SUCCESS)
}

fn bank(workspace: &Workspace, out: &Path, arguments: &Arguments) -> Outcome {
    if arguments.roster.is_some() {
        let error = Diagnostic::usage("a question bank takes no roster, since Moodle deals the variants");
        return Err(error.hint("leave out `--roster`, and give the quiz a random question from each category").into());
    }
    let course = &workspace.course;
    check_unpublished(out, course.folder.root(), "a question bank")?;
    let destination = Destination::new(out, course.folder.root(), "xml")?;
    let generation = workspace.pipeline().generate(&course.select(&arguments.lessons)?).finished()?;

    let bank = Bank::of(course, &combinations(workspace, &generation)?, &console::progress("Writing the questions"))?;
    destination.write(bank.xml.as_bytes())?;
    console::report(&[generation.diagnostics, bank.warnings].concat());
    bank.remarks.iter().for_each(|remark| console::status(remark));
    let (questions, exercises) = (counted(bank.questions, "question"), counted(bank.exercises, "exercise"));
    console::status(&format!("Exported {questions} of {exercises} to {}", arguments.out.display()));
    Ok(ExitCode::SUCCESS)
}

/// Looks for the programs while the lessons are built.
fn prepare<'a>(
    workspace: &'a Workspace,
    format: Format,
    arguments: &Arguments,
) -> Result<(Exporter<'a>, Generation<'a>), Vec<Diagnostic>> {
    let chosen = workspace.course.select(&arguments.lessons)?;
    let (exporter, generation) =
        rayon::join(|| Exporter::new(&workspace.course, format), || workspace.pipeline().generate(&chosen));
    Ok((exporter?, generation.finished()?))
}

fn combinations<'a>(
    workspace: &'a Workspace,
    generation: &'a Generation<'a>,
) -> Result<Vec<Combinations<'a>>, Vec<Diagnostic>> {
    generation
        .lessons
        .iter()
        .map(|lesson| Combinations::new(workspace.pipeline(), lesson, &generation.outcomes))
        .collect()
}

fn roster_key(argument: &str) -> Result<(String, Json)> {
    let malformed = || Diagnostic::usage(format!("`--roster-key {argument}` is not of the form KEY=VALUE"));
    let (key, value) = argument.split_once('=').ok_or_else(malformed)?;
    Ok((key.trim().to_owned(), parse_value(value)?))
}
