//! The source pass: turns a lesson and the files that it draws on into strict Tera templates.

mod calls;
mod operands;
mod operators;
mod parser;
mod rewrite;
mod scan;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub(super) use self::rewrite::File;
pub(super) use self::scan::ESCAPE_HINT;
use crate::course::folder::{self, Folder};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::limits;

/// What the indexes in marks refer to, and what the pass learnt on the way.
#[derive(Default)]
pub(super) struct Tables {
    pub texts: Vec<Place>,
    pub sites: Vec<Site>,
    /// The paths that are read, up to their first index: `cluster.by_nodes`.
    pub mentions: BTreeSet<String>,
    /// The names that `set` and `for` introduce.
    pub bound: BTreeSet<String>,
    /// The strings that printed ternaries choose between.
    pub wordings: Vec<Place>,
    /// The text inside components, where the lesson's names are out of reach.
    pub component_texts: Vec<Place>,
    components_called: Vec<(String, Place)>,
}

/// An expression that puts something into the lesson.
pub(super) struct Site {
    pub expression: Place,
    pub branched: bool,
    pub is_wording: bool,
    /// For a claim: the names in it.
    pub names: Vec<String>,
}

/// The lesson's file first.
pub(super) fn load(
    lesson: &Arc<Source>,
    directory: &str,
    folder: &Folder,
) -> Result<(Vec<File>, Tables), Vec<Diagnostic>> {
    let mut loader =
        Loader { directory, folder, files: Vec::new(), tables: Tables::default(), heights: HashMap::new() };
    loader.add(lesson, &mut Vec::new())?;
    let mut next = 0;
    while let Some((name, place)) = loader.tables.components_called.get(next).cloned() {
        if !loader.files.iter().any(|file| file.components.contains(&name)) {
            let source = loader.find_component(&name).map_err(|error| error.at(&place))?;
            loader.add(&source, &mut Vec::new())?;
        }
        next += 1;
    }
    Ok((loader.files, loader.tables))
}

struct Loader<'a> {
    directory: &'a str,
    folder: &'a Folder,
    files: Vec<File>,
    tables: Tables,
    /// For each loaded file, how deep its includes go.
    heights: HashMap<String, usize>,
}

impl Loader<'_> {
    /// `chain` holds the files that include this one.
    fn add(&mut self, source: &Arc<Source>, chain: &mut Vec<String>) -> Result<(), Vec<Diagnostic>> {
        let (directory, folder) = (self.directory, self.folder);
        let file = rewrite::rewrite(source, &mut self.tables, &|name| find_include(name, directory, folder))?;
        let includes = file.includes.clone();
        self.files.push(file);
        chain.push(source.path.clone());
        let mut height = 0;
        for (path, place) in includes {
            if chain.contains(&path) {
                return Err(place
                    .error(format!("includes go round in a cycle: {} → {path}", chain.join(" → ")))
                    .into());
            }
            if chain.len() + self.heights.get(&path).unwrap_or(&0) > limits::DEPTH {
                return Err(place.error(format!("includes are nested past the limit of {}", limits::DEPTH)).into());
            }
            if !self.heights.contains_key(&path) {
                let source = folder.source(&path).map_err(|error| error.at(&place))?;
                self.add(&source.ok_or_else(|| place.error(format!("`{path}` does not exist")))?, chain)?;
            }
            height = height.max(self.heights[&path] + 1);
        }
        chain.pop();
        self.heights.insert(source.path.clone(), height);
        Ok(())
    }

    fn find_component(&self, name: &str) -> Result<Arc<Source>> {
        let mut known = Vec::new();
        let entries = walkdir::WalkDir::new(self.folder.root().join("templates")).sort_by_file_name();
        for entry in entries.into_iter().flatten().filter(|entry| !entry.file_type().is_dir()) {
            let path = entry.path().strip_prefix(self.folder.root()).unwrap_or(entry.path()).to_string_lossy();
            let is_template =
                [".md", ".tera", ".html", ".txt"].iter().any(|ending| path.ends_with(ending)) && !path.contains("/.");
            let Some(source) = is_template.then(|| self.folder.source(&path)).transpose()?.flatten() else { continue };
            let defined =
                if source.text.contains("endcomponent") { rewrite::components_in(&source)? } else { Vec::new() };
            if defined.iter().any(|defined| defined == name) {
                return Ok(source);
            }
            known.extend(defined);
        }
        let error = Diagnostic::error(format!("no file in `templates/` defines the component `{name}`"));
        Err(error.suggest(name, known.iter().map(String::as_str)))
    }
}

/// The lesson's own file of that name, or else the course's.
fn find_include(name: &str, directory: &str, folder: &Folder) -> Result<String> {
    for base in [directory, "templates"] {
        let path = folder::join(base, name);
        if folder.locate(&path)?.is_some() {
            return folder.check_public(&path).map(|()| path);
        }
    }
    let shared = folder.names_in("templates")?;
    Err(Diagnostic::error(format!("there is no `{name}` in `{directory}/` or `templates/`"))
        .suggest(name, shared.iter().map(String::as_str)))
}
