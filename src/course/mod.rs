//! Reads a course's files into values.

pub(crate) mod bibliography;
pub(crate) mod cells;
pub(crate) mod config;
pub(crate) mod folder;
pub(crate) mod lock;
pub(crate) mod setting;
pub(crate) mod starter;
pub(crate) mod toml;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use biblatex::Bibliography;
use encoding_rs::UTF_8;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use self::cells::Language;
use self::config::Config;
use self::folder::Folder;
use self::lock::Lock;
use self::toml::Toml;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::limits;
use crate::turkish::casing;

pub(crate) const LESSON_FILE: &str = "lesson.md";
pub(crate) const PARAMS_FILE: &str = "params.toml";
pub(crate) const LOCK_FILE: &str = "lesson.lock";
/// Names that the site's own files have.
pub(crate) const RESERVED_NAMES: [&str; 2] = ["index", "assets"];

#[derive(Debug)]
pub(crate) struct Course {
    pub folder: Folder,
    pub config: Config,
    /// In reading order.
    pub lessons: Vec<Lesson>,
    positions: HashMap<String, usize>,
    bibliography: OnceLock<Result<Option<Bibliography>>>,
    /// Once a lesson has called one.
    pub components: OnceLock<Components>,
}

/// What the files of `templates/` define.
#[derive(Debug, Default)]
pub(crate) struct Components {
    /// The first file that defines each name.
    pub files: BTreeMap<String, Arc<Source>>,
    /// The faults of the other files, each with its text if that could be read.
    pub faults: Vec<(Option<Arc<Source>>, Vec<Diagnostic>)>,
}

/// What other lessons need to refer into one.
#[derive(Debug)]
pub(crate) struct Labels {
    pub title: String,
    /// Sorted.
    pub by_id: Vec<(String, String)>,
}

/// A lesson's files are read when first asked for, so that one lesson costs the same in a course of any size.
#[derive(Debug)]
pub(crate) struct Lesson {
    pub name: String,
    folder: Folder,
    text: OnceLock<Result<Arc<Source>>>,
    params: OnceLock<Result<Toml>>,
    lock_file: OnceLock<Result<Arc<Source>>>,
    /// For a preview: the sentences that it has seen since the last build.
    pub unwritten_lock: Lock,
    /// Once a reference has needed them. None if the lesson has errors.
    pub labels: OnceLock<Option<Arc<Labels>>>,
}

impl Course {
    pub(crate) fn open(folder: &Folder) -> Result<Self> {
        let mut names = folder.names_in("lessons")?;
        if let Some(nested) = names.iter().find_map(|name| nested_lesson(folder, name)) {
            let error = Diagnostic::error(format!("`{nested}` lies too deep to be a lesson"));
            return Err(error.hint("move its folder straight into `lessons/`, and group lessons with `[[parts]]`"));
        }
        names.retain(|name| is_lesson(folder, name));
        check_names(&names)?;
        let config = Config::read(folder, &names)?;
        let rank: HashMap<&String, usize> = config.reading_order().zip(0..).collect();
        names.sort_by_cached_key(|name| (rank.get(name).copied().unwrap_or(usize::MAX), natural_key(name)));
        Ok(Self {
            folder: folder.clone(),
            positions: names.iter().cloned().zip(0..).collect(),
            lessons: names
                .into_iter()
                .map(|name| Lesson {
                    name,
                    folder: folder.clone(),
                    text: OnceLock::new(),
                    params: OnceLock::new(),
                    lock_file: OnceLock::new(),
                    unwritten_lock: Lock::default(),
                    labels: OnceLock::new(),
                })
                .collect(),
            config,
            bibliography: OnceLock::new(),
            components: OnceLock::new(),
        })
    }

    /// None if it has none.
    pub(crate) fn bibliography(&self) -> Result<Option<&Bibliography>> {
        let library = self.bibliography.get_or_init(|| bibliography::read(&self.folder));
        library.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub(crate) fn lesson(&self, name: &str) -> Option<&Lesson> {
        self.position(name).map(|position| &self.lessons[position])
    }

    /// A lesson's place in the reading order.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The lesson that the command line names, by its name or its path.
    pub(crate) fn named(&self, argument: &str) -> Result<&Lesson> {
        let path = composed(argument);
        let folder = path.strip_suffix(LESSON_FILE).unwrap_or(&path).trim_end_matches('/');
        let name = folder.rsplit('/').next().unwrap_or_default();
        self.lesson(name).ok_or_else(|| {
            Diagnostic::usage(format!("there is no lesson `{argument}`"))
                .suggest(name, self.lessons.iter().map(|lesson| lesson.name.as_str()))
        })
    }

    /// The named lessons in reading order, or all when none is named.
    pub(crate) fn select(&self, arguments: &[String]) -> Result<Vec<&Lesson>> {
        if self.lessons.is_empty() {
            return Err(Diagnostic::error("the course has no lessons")
                .hint("a lesson is a file `lessons/NAME/lesson.md`; `ders new NAME` starts one"));
        }
        let names = arguments.iter().map(|name| Ok(&self.named(name)?.name)).collect::<Result<Vec<_>>>()?;
        Ok(self.lessons.iter().filter(|lesson| names.is_empty() || names.contains(&&lesson.name)).collect())
    }
}

impl Lesson {
    /// Its folder, relative to the course.
    pub(crate) fn directory(&self) -> String {
        format!("lessons/{}", self.name)
    }

    pub(crate) fn path(&self, file: &str) -> String {
        folder::join(&self.directory(), file)
    }

    pub(crate) fn text(&self) -> Result<Arc<Source>> {
        let path = self.path(LESSON_FILE);
        let missing =
            || Diagnostic::error(format!("`{path}` does not exist")).hint("the name is `lesson.md`, in small letters");
        self.text.get_or_init(|| self.folder.source(&path)?.ok_or_else(missing)).clone()
    }

    /// The languages whose cells its `params.toml` says to run.
    pub(crate) fn cell_languages(&self) -> Vec<Language> {
        let tables = self.params().into_iter().flat_map(|toml| toml.values.values());
        tables.filter_map(|table| Language::named(table.get("cells")?.as_str()?)).collect()
    }

    /// Its `lesson.lock`, which is empty if there is none.
    pub(crate) fn lock_file(&self) -> Result<Arc<Source>> {
        let path = self.path(LOCK_FILE);
        let read = || folder::decode(&path, &self.folder.bytes(&path, limits::LOCK_BYTES)?.unwrap_or_default(), UTF_8);
        self.lock_file.get_or_init(read).clone()
    }

    pub(crate) fn lock(&self) -> Result<Lock> {
        let mut lock = Lock::parse(&self.lock_file()?)?;
        lock.0.extend(self.unwritten_lock.0.iter().cloned());
        Ok(lock)
    }

    /// Its `params.toml`, which is empty if there is none.
    pub(crate) fn params(&self) -> Result<&Toml> {
        let path = self.path(PARAMS_FILE);
        let read = || Toml::parse(self.folder.source(&path)?.unwrap_or_else(|| Source::new(&path, "")));
        self.params.get_or_init(read).as_ref().map_err(Clone::clone)
    }
}

/// A folder whose `lesson.md` is misnamed still counts, so that it gives an error instead of vanishing from the site.
fn is_lesson(folder: &Folder, name: &str) -> bool {
    let resembles = |file: &String| file == PARAMS_FILE || file.to_lowercase().starts_with(LESSON_FILE);
    folder.has(&format!("lessons/{name}/{LESSON_FILE}"))
        || folder.names_in(&format!("lessons/{name}")).is_ok_and(|files| files.iter().any(resembles))
}

/// In a lesson's own folder, a file of that name may be an include or an example.
fn nested_lesson(folder: &Folder, name: &str) -> Option<String> {
    let directory = format!("lessons/{name}");
    let files = (!folder.has(&format!("{directory}/{LESSON_FILE}"))).then(|| folder.files_under(&directory))?;
    files.into_iter().find(|path| path.ends_with(&format!("/{LESSON_FILE}")))
}

/// Dictionary order, with `ders-2` before `ders-10`.
fn natural_key(name: &str) -> Vec<u32> {
    let characters: Vec<char> = name.chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    let padded =
        runs.map(|run| if run.starts_with(|c: char| c.is_ascii_digit()) { format!("{run:0>20}") } else { run });
    casing::sort_key(&padded.collect::<String>())
}

/// Refuses names whose output would overwrite another's, also on a disk that ignores case.
pub(crate) fn check_names(names: &[String]) -> Result<()> {
    let mut taken: HashMap<String, String> =
        RESERVED_NAMES.iter().map(|name| (name.to_string(), format!("the site's own `{name}`"))).collect();
    taken.insert("index.html".into(), "the site's own `index.html`".into());
    for name in names {
        for output in [name.clone(), format!("{name}.html"), format!("{name}.md")] {
            if let Some(other) = taken.insert(output.to_lowercase(), format!("the lesson `{name}`")) {
                return Err(Diagnostic::error(format!("the lesson `{name}` would clash with {other}"))
                    .hint(format!("give `lessons/{name}` another name")));
            }
        }
        if name.contains(|c: char| c.is_control() || c == '\\' || c == '\u{fffd}') {
            return Err(Diagnostic::error(format!("the lesson name {name:?} has a character that links cannot carry")));
        }
    }
    Ok(())
}

pub(crate) fn composed(text: &str) -> String {
    // The letters before the first combining mark in Unicode are most of a text, and are composed already.
    let is_composed = is_nfc_quick(text.chars().filter(|letter| *letter >= '\u{300}')) == IsNormalized::Yes;
    if is_composed { text.to_owned() } else { text.nfc().collect() }
}
