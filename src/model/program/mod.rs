//! A run of the author's own code: a `command`, or the lesson's `cells`.
//!
//! It runs in a `scratch` copy of its folder, so that no run sees what another wrote. What it leaves behind is kept in
//! the `cache` for as long as its `inputs` stay the same.

mod cache;
mod command;
pub(super) mod inputs;
mod notebook;
mod process;
mod scratch;
mod svg;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub(super) use self::cache::Cache;
pub(crate) use self::cache::Caching;
use self::command::Command;
pub(crate) use self::inputs::is_environment;
use self::notebook::Notebook;
pub(super) use self::process::Cancellation;
use self::scratch::Scratch;
use super::setup::{KeyError, setup_key, wrong_key};
use super::{Product, Progress};
use crate::course::Lesson;
use crate::course::cells::Language;
use crate::course::folder::Folder;
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{Json, Object};
use crate::limits;

/// The date that tools stamp on what they make: 1980, the earliest that a zip file can hold.
pub(crate) const STEADY_DATE: (&str, &str) = ("SOURCE_DATE_EPOCH", "315532800");

/// Contents by their path in a folder.
pub(crate) type Files = BTreeMap<String, Arc<[u8]>>;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    directory: String,
    code: Code,
    /// Declaring them, even as `[]`, turns the cache on.
    inputs: Option<Vec<String>>,
    timeout: Duration,
}

#[derive(Clone, Debug)]
enum Code {
    Command(Command),
    Notebook(Notebook),
}

/// All that a program leaves behind.
#[derive(Default, PartialEq)]
struct Output {
    printed: Vec<u8>,
    /// What it wrote into `DERS_OUT`.
    files: Files,
    /// What it wrote into its own folder.
    strays: Files,
}

/// Ends every running program and removes its folders. No new one starts while the returned guard lives.
pub(crate) fn abandon_all() -> impl Sized {
    let guard = process::end_all();
    scratch::remove_all();
    guard
}

impl Program {
    pub(super) const COMMAND_KEYS: &[&str] = &["command", "inputs", "run_timeout", "output"];
    pub(super) const CELL_KEYS: &[&str] = &["cells", "inputs", "run_timeout", "interpreter"];

    /// `home` is the lesson that has its code.
    pub(super) fn new(setup: &Object, home: &Lesson) -> Result<Self, KeyError> {
        const SECONDS: &str = "a number of seconds above 0 and up to 86400";
        Ok(Self {
            directory: home.directory(),
            code: match setup.contains_key("cells") {
                true => Code::Notebook(Notebook::new(setup, home)?),
                false => Code::Command(Command::new(setup)?),
            },
            inputs: setup_key(setup, "inputs", "a list of file patterns, such as [\"*.py\"]")?,
            timeout: match setup_key(setup, "run_timeout", SECONDS)? {
                None => limits::RUN_TIME,
                Some(seconds @ f64::MIN_POSITIVE..=86_400.0) => Duration::from_secs_f64(seconds),
                Some(_) => return Err(wrong_key("run_timeout", SECONDS)),
            },
        })
    }

    /// That of its cells, if it has any.
    pub(super) fn language(&self) -> Option<Language> {
        match &self.code {
            Code::Notebook(notebook) => Some(notebook.language),
            Code::Command(_) => None,
        }
    }

    /// Whether an earlier product lacks nothing that the lesson now asks for.
    pub(super) fn is_served_by(&self, product: &Product) -> bool {
        !matches!(&self.code, Code::Notebook(notebook) if product.omitted.iter().any(|name| notebook.is_wanted(name)))
    }

    /// Whether an earlier error still points into the lesson's text as that is now.
    pub(super) fn is_placed_right(&self, error: &Diagnostic) -> bool {
        match (&self.code, &error.place) {
            (Code::Notebook(notebook), Some(place)) => place.source.text == notebook.text.text,
            _ => true,
        }
    }

    /// A hash of its code and of the files that it may read.
    pub(super) fn fingerprint(&self, folder: &Folder) -> Result<u128, KeyError> {
        let code = match &self.code {
            Code::Command(_) => String::new(),
            Code::Notebook(notebook) => notebook.code().to_string(),
        };
        let directory = folder.root().join(&self.directory);
        let patterns = self.inputs.as_deref().unwrap_or_default();
        inputs::fingerprint(&directory, patterns, self.typed_arguments(), &code)
            .map_err(|error| KeyError::new("inputs", error))
    }

    /// When those files were last written. Unlike a hash, this also shows a change that was undone.
    pub(super) fn write_times(&self, folder: &Folder) -> Vec<SystemTime> {
        let patterns = self.inputs.as_deref().unwrap_or_default();
        let files = inputs::files(&folder.root().join(&self.directory), patterns, self.typed_arguments());
        files.iter().flatten().filter_map(|file| file.metadata().ok()?.modified().ok()).collect()
    }

    fn typed_arguments(&self) -> &[String] {
        match &self.code {
            Code::Command(command) => &command.arguments,
            Code::Notebook(_) => &[],
        }
    }

    pub(super) fn product(
        &self,
        identity: &str,
        params: &Object,
        folder: &Folder,
        cache: &Cache,
        progress: Progress,
        cancellation: &Cancellation,
    ) -> Result<Product, KeyError> {
        let at_code = |error| KeyError::new(if self.language().is_some() { "cells" } else { "command" }, error);
        let inputs = self.inputs.as_ref().map(|_| self.fingerprint(folder)).transpose()?;
        let cached = inputs.and_then(|inputs| self.read(&cache.get(identity, inputs)?).ok());
        if let Some(product) = cached.filter(|product| self.is_served_by(product)) {
            return Ok(product);
        }
        let name = format!("{}: {}", self.directory, self.name());
        let output = {
            let _running = progress(&format!("running {name}"));
            self.run(params, folder, cancellation).map_err(at_code)?
        };
        let product = self.read(&output).map_err(at_code)?;
        // If a file changed meanwhile, nobody knows which version the program read.
        if let Some(inputs) = inputs.filter(|&inputs| self.fingerprint(folder).is_ok_and(|now| now == inputs)) {
            cache.put(identity, inputs, &output, name);
        }
        Ok(product)
    }

    fn name(&self) -> String {
        match &self.code {
            Code::Command(command) => command.arguments.join(" "),
            Code::Notebook(notebook) => format!("{} cells", notebook.language.name()),
        }
    }

    fn run(&self, params: &Object, folder: &Folder, cancellation: &Cancellation) -> Result<Output> {
        let (arguments, input) = match &self.code {
            Code::Command(command) => (command.arguments.clone(), Json::from(params.clone())),
            Code::Notebook(notebook) => (notebook.arguments(), notebook.input(params)),
        };
        let scratch = Scratch::of(&folder.root().join(&self.directory))?;
        let child = process::start(&arguments, &scratch).map_err(|error| match &self.code {
            Code::Command(_) => error.hint(command::START_HINT),
            Code::Notebook(_) => error.hint(notebook::START_HINT),
        })?;
        let printed =
            child.finish(&self.name(), format!("{input}\n"), self.timeout, cancellation).map_err(|mut error| {
                error.notes.iter_mut().for_each(|note| *note = scratch.as_original(note));
                error
            })?;
        // The name of the copy differs from run to run.
        let printed = String::from_utf8(printed)
            .map_or_else(|other| other.into_bytes(), |text| scratch.as_original(&text).into());
        Ok(Output { printed, files: scratch.files()?, strays: scratch.strays() })
    }

    fn read(&self, output: &Output) -> Result<Product> {
        let product = match &self.code {
            Code::Command(command) => command.read(output)?.into(),
            Code::Notebook(notebook) => notebook.read(&output.printed)?,
        };
        let strays = output.strays.iter().map(|(path, bytes)| (format!("{}/{path}", self.directory), bytes.clone()));
        Ok(Product { files: output.files.clone(), strays: strays.collect(), ..product })
    }
}
