//! The one way to read a course's files. No path given to it leads outside the course.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::limits;

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    root: PathBuf,
}

impl Folder {
    /// The nearest folder at or above `start` that has `lessons/`.
    pub(crate) fn find(start: &Path) -> Result<Self> {
        let start = start
            .canonicalize()
            .map_err(|error| Diagnostic::usage(format!("cannot open {}: {error}", start.display())))?;
        match start.ancestors().find(|folder| folder.join("lessons").is_dir()) {
            Some(root) => Ok(Self { root: root.to_owned() }),
            None => Err(Diagnostic::error(format!("no `lessons` folder in {} or above it", start.display()))
                .hint("start a course with `ders init`, or name one with `-C DIR`")),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Where a path of the course really is, with links followed; none if nothing is there.
    pub(crate) fn locate(&self, path: &str) -> Result<Option<PathBuf>> {
        let outside = || Diagnostic::error(format!("`{path}` is outside the course")).hint("copy the file into it");
        let inside = tidy(path).ok_or_else(outside)?;
        let mut real = self.root.clone();
        for name in inside.split('/') {
            // macOS saves names decomposed, while the text that names them is always composed.
            let decomposed = || real.join(name.nfd().collect::<String>());
            real = if name.is_ascii() || real.join(name).exists() { real.join(name) } else { decomposed() };
        }
        match real.canonicalize() {
            Ok(real) if real.starts_with(&self.root) => Ok(Some(real)),
            Ok(_) => Err(outside()),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(unreadable(path, &error)),
        }
    }

    /// Refuses to publish what lies under a hidden name, such as `.env` or `.git/config`, also behind a link.
    pub(crate) fn check_public(&self, path: &str) -> Result<()> {
        let real = self.locate(path)?.unwrap_or_default();
        let mut names = real.strip_prefix(&self.root).into_iter().flatten();
        if names.any(|name| name.to_string_lossy().starts_with('.')) {
            return Err(Diagnostic::error(format!("`{path}` is a hidden file, and those are never published")));
        }
        Ok(())
    }

    /// A file's real path and its size, which must be within `limit`; none if it does not exist.
    pub(crate) fn check_size(&self, path: &str, limit: usize) -> Result<Option<(PathBuf, usize)>> {
        let Some(real) = self.locate(path)? else { return Ok(None) };
        let metadata = real.metadata().map_err(|error| unreadable(path, &error))?;
        // Opening a named pipe would wait for ever.
        if !metadata.is_file() {
            return Err(Diagnostic::error(format!("`{path}` is not a file")));
        }
        if metadata.len() > limit as u64 {
            return Err(Diagnostic::error(format!("`{path}` is over the limit of {}", limits::mebibytes(limit))));
        }
        Ok(Some((real, metadata.len() as usize)))
    }

    /// A file's bytes; none if it does not exist.
    pub(crate) fn bytes(&self, path: &str, limit: usize) -> Result<Option<Vec<u8>>> {
        let Some((real, size)) = self.check_size(path, limit)? else { return Ok(None) };
        let mut bytes = Vec::with_capacity(size);
        File::open(real).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|error| unreadable(path, &error))?;
        Ok(Some(bytes))
    }

    /// A UTF-8 source file; none if it does not exist.
    pub(crate) fn source(&self, path: &str) -> Result<Option<Arc<Source>>> {
        self.bytes(path, limits::SOURCE_BYTES)?.map(|bytes| decode(path, &bytes, UTF_8)).transpose()
    }

    /// Whether a file or a folder is there.
    pub(crate) fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub(crate) fn is_folder(&self, path: &str) -> bool {
        self.locate(path).is_ok_and(|real| real.is_some_and(|real| real.is_dir()))
    }

    /// The paths of the files below a folder, sorted, without hidden ones.
    pub(crate) fn files_under(&self, path: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.root.join(path)).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        let paths = files.filter_map(|file| Some(file.path().strip_prefix(&self.root).ok()?.to_str()?.to_owned()));
        paths.filter(|path| !path.contains("/.")).collect()
    }

    /// The names in a folder, composed and sorted, without hidden ones.
    pub(crate) fn names_in(&self, path: &str) -> Result<Vec<String>> {
        let Some(real) = self.locate(path)? else { return Ok(Vec::new()) };
        let entries = fs::read_dir(real).map_err(|error| unreadable(path, &error))?;
        let names = entries.flatten().map(|entry| super::composed(&entry.file_name().to_string_lossy()));
        let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        Ok(names)
    }
}

/// A swap, lock or backup file of an editor, a spreadsheet or ders itself.
pub(crate) fn is_editor_file(path: &Path) -> bool {
    const STARTS: [&str; 7] = [".#", "~$", ".~", "._", ".ders", ".DS_Store", ".goutputstream"];
    const ENDS: [&str; 9] = ["~", "#", ".swp", ".swo", ".swx", ".kate-swp", ".crswap", "___jb_tmp___", "___jb_old___"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Vim tries whether it can write with this name.
    name == "4913" || STARTS.iter().any(|start| name.starts_with(start)) || ENDS.iter().any(|end| name.ends_with(end))
}

/// Resolves `.` and `..`; none if the path is absolute or climbs out.
pub(crate) fn tidy(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::ParentDir => drop(names.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
}

/// A path written in a lesson, as a path of the course.
pub(crate) fn join(folder: &str, path: &str) -> String {
    let joined = if path.starts_with('/') { path.to_owned() } else { format!("{folder}/{path}") };
    tidy(&joined).unwrap_or(joined)
}

/// Text with no byte order mark, `\n` line ends and composed letters, however it was saved.
pub(crate) fn decode(path: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<Arc<Source>> {
    let (text, used, malformed) = encoding.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    let source = Source::new(path, super::composed(&text));
    let bad = malformed.then(|| source.text.find('\u{fffd}')).flatten().or_else(|| source.text.find('\0'));
    match bad {
        Some(at) => {
            let error = source.place(at..at + 1).error(format!("`{path}` is not {} text", used.name()));
            Err(error.hint("save it as UTF-8"))
        }
        None => Ok(source),
    }
}

fn unreadable(path: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{path}`: {error}"))
}
