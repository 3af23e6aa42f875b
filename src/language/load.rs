//! Finds the files that a lesson draws on: its includes, and those that define its components.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use typed_arena::Arena;

use super::print::{self, Links, Program};
use super::syntax::{ComponentCall, Form, Node, Statement};
use super::{parse, strict};
use crate::course::cells::Cell;
use crate::course::folder::{self, Folder};
use crate::course::{Components, Course};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::limits;

pub(super) fn load(
    lesson: &Arc<Source>,
    cells: Vec<Cell>,
    directory: &str,
    course: &Course,
) -> Result<Program, Vec<Diagnostic>> {
    let sources = Arena::new();
    let mut loader = Loader {
        directory,
        folder: &course.folder,
        sources: &sources,
        files: Vec::new(),
        defined: HashSet::new(),
        includes: HashMap::new(),
        heights: HashMap::new(),
    };
    loader.add(Arc::clone(lesson), &cells, &mut Vec::new())?;
    let mut next = 0;
    while let Some((source, nodes)) = loader.files.get(next) {
        let called: Vec<_> = calls_in(nodes).map(|call| (call.name.clone(), source.place(call.span.clone()))).collect();
        for (name, place) in called {
            if !loader.defined.contains(&name) {
                let source = find_component(&name, &place, course)?;
                loader.add(source, &[], &mut Vec::new())?;
            }
        }
        next += 1;
    }

    let components = loader.files.iter().flat_map(|(_, nodes)| nodes).filter_map(|node| match &node.statement {
        Statement::Component(component) => Some((component.name.as_str(), component)),
        _ => None,
    });
    let (links, mut program) =
        (Links { includes: &loader.includes, components: components.collect() }, Program::default());
    loader.files.iter().for_each(|(source, nodes)| print::print(source, nodes, &links, &mut program));
    program.index.cells = cells;
    Ok(program)
}

struct Loader<'a> {
    directory: &'a str,
    folder: &'a Folder,
    /// The trees borrow their text from these.
    sources: &'a Arena<Arc<Source>>,
    files: Vec<(&'a Arc<Source>, Vec<Node<'a>>)>,
    /// The components in `files`.
    defined: HashSet<String>,
    includes: HashMap<String, String>,
    /// For each loaded file, how deep its includes go.
    heights: HashMap<String, usize>,
}

impl Loader<'_> {
    /// `chain` holds the files that include this one.
    fn add(&mut self, source: Arc<Source>, cells: &[Cell], chain: &mut Vec<String>) -> Result<(), Vec<Diagnostic>> {
        let source = &*self.sources.alloc(source);
        let nodes = parse::parse(source, cells)?;
        let errors = strict::check(&nodes, source);
        if !errors.is_empty() {
            return Err(errors);
        }
        let include = |node: &Node| match &node.statement {
            Statement::Include { name, span } => Some((name.clone(), source.place(span.clone()))),
            _ => None,
        };
        let includes: Vec<_> = nodes.iter().filter_map(include).collect();
        self.defined.extend(components_in(&nodes).cloned());
        self.files.push((source, nodes));

        chain.push(source.path.clone());
        let mut height = 0;
        for (name, place) in includes {
            let path = find_include(&name, self.directory, self.folder).map_err(|error| error.at(&place))?;
            if chain.contains(&path) {
                let cycle = chain.join(" → ");
                return Err(place.error(format!("includes go round in a cycle: {cycle} → {path}")).into());
            }
            if chain.len() + self.heights.get(&path).unwrap_or(&0) > limits::DEPTH {
                return Err(place.error(format!("includes are nested past the limit of {}", limits::DEPTH)).into());
            }
            if !self.heights.contains_key(&path) {
                let included = self.folder.source(&path).map_err(|error| error.at(&place))?;
                self.add(included.ok_or_else(|| place.error(format!("`{path}` does not exist")))?, &[], chain)?;
            }
            height = height.max(self.heights[&path] + 1);
            self.includes.insert(name, path);
        }
        chain.pop();
        self.heights.insert(source.path.clone(), height);
        Ok(())
    }
}

fn calls_in<'t, 'a>(nodes: &'t [Node<'a>]) -> impl Iterator<Item = &'t ComponentCall<'a>> {
    let mut calls = Vec::new();
    for Node { statement, .. } in nodes {
        if let Statement::Call(call) = statement {
            calls.push(call);
        }
        statement.walk(&mut |expr| {
            if let Form::Component(call) = &expr.form {
                calls.push(call);
            }
        });
    }
    calls.into_iter()
}

fn components_in<'t>(nodes: &'t [Node]) -> impl Iterator<Item = &'t String> {
    nodes.iter().filter_map(|node| match &node.statement {
        Statement::Component(component) => Some(&component.name),
        _ => None,
    })
}

fn find_component(name: &str, call: &Place, course: &Course) -> Result<Arc<Source>, Vec<Diagnostic>> {
    let Components { files, faults } = course.components.get_or_init(|| read_components(&course.folder));
    if let Some(source) = files.get(name) {
        return Ok(Arc::clone(source));
    }
    let may_define = |source: &Arc<Source>| source.text.contains(name);
    if let Some((_, errors)) = faults.iter().find(|(source, _)| source.as_ref().is_none_or(may_define)) {
        return Err(errors.clone());
    }
    let error = call.error(format!("no file in `templates/` defines the component `{name}`"));
    Err(error.suggest(name, files.keys().map(String::as_str)).into())
}

fn read_components(folder: &Folder) -> Components {
    let is_template = |path: &String| [".md", ".tera", ".html", ".txt"].iter().any(|ending| path.ends_with(ending));
    let mut components = Components::default();
    for path in folder.files_under("templates").into_iter().filter(is_template) {
        match folder.source(&path) {
            Ok(Some(source)) if source.text.contains("endcomponent") => match parse::parse(&source, &[]) {
                Ok(nodes) => {
                    for name in components_in(&nodes) {
                        components.files.entry(name.clone()).or_insert_with(|| Arc::clone(&source));
                    }
                }
                Err(errors) => components.faults.push((Some(Arc::clone(&source)), errors)),
            },
            Ok(_) => {}
            Err(error) => components.faults.push((None, vec![error])),
        }
    }
    components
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
