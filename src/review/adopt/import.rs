//! Makes a lesson of a Quarto file, a notebook or a Markdown file. None of its code is run.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::files::{self, Files, PROJECT_FILE};
use super::header::Header;
use super::links::{self, Chapters};
use super::{Edits, Remark, cells, convert, notebook, sources, values};
use crate::course::cells::{Language, fences};
use crate::course::{self, Course, LESSON_FILE, PARAMS_FILE, RESERVED_NAMES, bibliography};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::turkish::casing;
use crate::{edits, output};

const RUN: &str = "hesap";

pub(crate) struct Import {
    pub name: String,
    /// By their paths in the lesson's folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// None if it brings no new source.
    pub bibliography: Option<Merged>,
    /// A line of the report for each thing that did not come over.
    pub left: Vec<String>,
}

/// The course's bibliography, as it is and as it is to be.
pub(crate) struct Merged {
    old: Option<Arc<Source>>,
    new: String,
}

impl Import {
    /// The lesson is written whole or not at all.
    pub(crate) fn write(&self, course: &Course) -> Result<()> {
        let root = course.folder.root();
        let write_lesson = || -> io::Result<()> {
            let scratch = tempfile::Builder::new().prefix(".ders-").tempdir_in(root)?;
            let staged = scratch.path().join(&self.name);
            for (path, content) in &self.files {
                let path = staged.join(path);
                fs::create_dir_all(path.parent().unwrap_or(&staged))?;
                fs::write(path, content)?;
            }
            fs::rename(staged, root.join("lessons").join(&self.name))
        };
        write_lesson().map_err(|error| Diagnostic::error(format!("cannot write `lessons/{}`: {error}", self.name)))?;
        match &self.bibliography {
            Some(Merged { old: Some(old), new }) => output::source::replace(&course.folder, old, new),
            Some(Merged { old: None, new }) => output::source::create(&root.join(bibliography::PATH), new).map(drop),
            None => Ok(()),
        }
    }
}

/// An `index.qmd` is named after its folder.
pub(super) fn lesson_name(file: &Path) -> String {
    let slug =
        |name: Option<&std::ffi::OsStr>| casing::slug(&name.unwrap_or_default().to_string_lossy().replace('I', "i"));
    let is_usable = |name: &String| !name.is_empty() && !RESERVED_NAMES.contains(&name.as_str());
    let names = [file.file_stem(), file.parent().and_then(Path::file_name)].map(slug);
    names.into_iter().find(is_usable).unwrap_or("giris".to_owned())
}

pub(crate) fn import(course: &Course, file: &Path) -> Result<Import> {
    let (mut files, mut remarks) = (Files::around(file)?, Vec::new());
    let name = lesson_name(&files.home.join(file.file_name().unwrap_or_default()));
    check_name(course, &name)?;
    let source = files::source(file)?;
    let is_notebook = file.extension().is_some_and(|extension| extension == "ipynb");
    let text = if is_notebook { notebook::text(&source, &mut files)? } else { source.text.trim().to_owned() + "\n" };
    let project = files.locate(&format!("/{PROJECT_FILE}")).map(|path| files::source(&path)).transpose()?;
    let (header, body) = Header::split(&source.path, &text, project.as_ref().map_or("", |project| &project.text))?;

    let front_matter = convert::with_braces_escaped(&header.front_matter(&mut remarks));
    let body = header.filled(&files.with_includes(body.to_owned())?);
    let cells::Cells { text, parameters } = cells::adapted(&body, &header, &mut remarks);
    let (text, _) = values::tagged(&convert::with_braces_escaped(&text), RUN, true);
    let (text, _) = convert::rewritten(text);
    let (text, _) = links::across(&text, &Chapters::of(course));
    let text = front_matter + files.gather(&without_gaps(&text), &mut remarks)?.trim_start_matches('\n');
    let text = with_title(text);
    remarks.extend(links::dangling(&text));
    let bibliography = merged_bibliography(course, &header, &files, &mut remarks)?;

    let has_cells = fences(&text).iter().any(|fence| fence.info == "{python}");
    let (text, params) = match has_cells {
        true => (text, format!("[{RUN}]\ncells = \"python\"\ninputs = []\n")),
        false => (text.replace(&format!("{{{{ {RUN}."), "{{ "), String::new()),
    };
    let params: String = params + &parameters.iter().map(|line| format!("{line}\n")).collect::<String>();
    let lesson = Source::new(format!("lessons/{name}/{LESSON_FILE}"), text);
    let mut left = convert::left(&lesson, &[Language::Python]);
    left.extend(remarks.iter().map(|remark| placed(remark, &lesson)));
    let mut files = files.copies;
    files.insert(LESSON_FILE.to_owned(), lesson.text.clone().into_bytes());
    if !params.is_empty() {
        files.insert(PARAMS_FILE.to_owned(), params.into_bytes());
    }
    Ok(Import { name, files, bibliography, left })
}

/// Notebooks often open with a smaller heading.
fn with_title(text: String) -> String {
    let has_title = convert::in_prose(&text, |prose| prose.masked.contains("\n# "));
    if has_title || !text.starts_with("##") { text } else { format!("#{}", text.trim_start_matches('#')) }
}

/// What was taken out leaves empty lines behind.
fn without_gaps(text: &str) -> String {
    let mut edits: Edits =
        fences(text).into_iter().map(|fence| (fence.span.clone(), text[fence.span].to_owned())).collect();
    let gaps = text.match_indices('\n').filter(|(at, _)| text[..*at].ends_with("\n\n"));
    edits.extend(gaps.map(|(at, _)| (at..at + 1, String::new())));
    edits::apply(text, edits)
}

fn check_name(course: &Course, name: &str) -> Result<()> {
    if course.folder.has(&format!("lessons/{name}")) {
        let error = Diagnostic::error(format!("`lessons/{name}` already exists"));
        return Err(error.hint("the lesson is named after the file: rename the file, or remove that folder"));
    }
    let names = course.lessons.iter().map(|lesson| lesson.name.clone());
    course::check_names(&names.chain([name.to_owned()]).collect::<Vec<_>>())
}

fn merged_bibliography(
    course: &Course,
    header: &Header,
    files: &Files,
    remarks: &mut Vec<Remark>,
) -> Result<Option<Merged>> {
    course.bibliography()?;
    let known = course.folder.source(bibliography::PATH)?;
    let mut all = known.as_ref().map(|known| known.text.clone()).unwrap_or_default();
    for (path, is_shared) in header.bibliographies() {
        match files.locate(&format!("{}{path}", if is_shared { "/" } else { "" })) {
            Some(real) => all = sources::merged(&all, &*files::source(&real)?, remarks),
            None => remarks.push(Remark::new(
                "[@",
                format!(
                    "`{path}` is not there; a citation stops the build until `{}` has its source",
                    bibliography::PATH
                ),
            )),
        }
    }
    let adds_sources = all != known.as_ref().map_or("", |known| &known.text);
    Ok(adds_sources.then_some(Merged { old: known, new: all }))
}

fn placed(remark: &Remark, lesson: &Arc<Source>) -> String {
    let at = lesson.text.find(&remark.near).unwrap_or(0);
    format!("{}: {}", lesson.place(at..at).label(), remark.text)
}
