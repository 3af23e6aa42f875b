//! Runs pandoc and typst, so that neither reads anything outside the staging folder.

use std::process::{Command, Stdio};

use super::staging::Staging;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::program::STEADY_DATE;
use crate::render::pandoc::{Manuscript, Picture};

pub(super) struct Program {
    name: &'static str,
    /// Major and minor.
    oldest: (u32, u32),
    address: &'static str,
}

pub(super) const PANDOC: Program = Program { name: "pandoc", oldest: (3, 8), address: "https://pandoc.org/installing" };
pub(super) const TYPST: Program =
    Program { name: "typst", oldest: (0, 14), address: "https://github.com/typst/typst/releases" };

impl Program {
    pub(super) fn check(&self) -> Result<()> {
        let Self { name, oldest: (major, minor), address } = self;
        let refuse = |cause: String| {
            let error = Diagnostic::error(format!("this export needs {name} {major}.{minor} or later, but {cause}"));
            error.hint(format!(
                "install it with `brew install {name}`, `conda install -c conda-forge {name}` or from {address}"
            ))
        };
        let output = Command::new(name).arg("--version").stdin(Stdio::null()).output();
        let output = output.map_err(|error| refuse(format!("`{name}` cannot be started: {error}")))?;
        let said = String::from_utf8_lossy(&output.stdout);
        let version = said.split_whitespace().nth(1).unwrap_or("unknown");
        let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
        if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < self.oldest {
            return Err(refuse(format!("the version on the PATH is {version}")));
        }
        Ok(())
    }

    /// What it printed. The error has what it said as its note.
    fn run(&self, arguments: &[&str], staging: &Staging) -> Result<Vec<u8>> {
        let mut command = Command::new(self.name);
        command.args(arguments).current_dir(staging.path()).stdin(Stdio::null());
        let output = command
            .envs([STEADY_DATE])
            .env_remove("TYPST_FONT_PATHS")
            .env_remove("TYPST_IGNORE_EMBEDDED_FONTS")
            .output();
        let output = output.map_err(|error| Diagnostic::error(format!("cannot start `{}`: {error}", self.name)))?;
        if !output.status.success() {
            let error = Diagnostic::error(format!("`{}` failed ({})", self.name, output.status));
            return Err(error.note(String::from_utf8_lossy(&output.stderr).trim()));
        }
        Ok(output.stdout)
    }
}

pub(super) fn pandoc(manuscript: &Manuscript, arguments: &[&str], staging: &Staging) -> Result<Vec<u8>> {
    staging.write("manuscript.json", manuscript.json.to_string())?;
    let confined = ["--sandbox", "--data-dir=.", "--from=json", "--wrap=none", "--output=-", "manuscript.json"];
    PANDOC.run(&[&confined, arguments].concat(), staging)
}

/// Compiles `source`, which may show these pictures. One that typst cannot read is an error where it is shown.
pub(super) fn typst(source: &[u8], pictures: &[&Picture], arguments: &[&str], staging: &Staging) -> Result<Vec<u8>> {
    staging.write("main.typ", source)?;
    pictures.iter().try_for_each(|picture| staging.write(&picture.name, &picture.bytes))?;
    let confined = [
        "compile",
        "--root=.",
        "--ignore-system-fonts",
        "--package-path=packages",
        "--package-cache-path=packages",
        "--diagnostic-format=short",
        "main.typ",
    ];
    TYPST.run(&[&confined, arguments].concat(), staging).map_err(|error| {
        let source = String::from_utf8_lossy(source);
        let blame = |(file, line, column, cause): Complaint| {
            let line = if file == "main.typ" { source.lines().nth(line - 1)? } else { file };
            let rest: String = line.chars().skip(if file == "main.typ" { column } else { 0 }).take(40).collect();
            let picture = pictures.iter().find(|picture| rest.contains(&picture.name))?;
            Some(picture.place.error(format!("this image cannot be read: {cause}")))
        };
        complaint(&error).and_then(blame).unwrap_or(error)
    })
}

/// A file, a line from 1, a column and a cause.
type Complaint<'a> = (&'a str, usize, usize, &'a str);

/// The first error that typst has placed.
pub(super) fn complaint(error: &Diagnostic) -> Option<Complaint<'_>> {
    let (place, cause) = error.notes.first()?.lines().find_map(|line| line.split_once(": error: "))?;
    let mut parts = place.split(':');
    Some((parts.next()?, parts.next()?.parse().ok().filter(|&line| line > 0)?, parts.next()?.parse().ok()?, cause))
}
