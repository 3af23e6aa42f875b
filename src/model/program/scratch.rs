//! The two folders of one run: a copy of its lesson's folder to work in, and an empty one for `DERS_OUT`.
//!
//! The copy stands beside the original, so that a path such as `../ortak` means the same in both.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::inputs::is_environment;
use super::{Files, process, svg};
use crate::course::composed;
use crate::diagnostic::{Diagnostic, Result};
use crate::sync::locked;
use crate::{limits, unix};

const PREFIX: &str = ".ders-run-";

/// Global because a signal reaches the process, not a caller.
static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) struct Scratch {
    original: PathBuf,
    /// None in a course that cannot be written to, where the program can harm nothing.
    copy: Option<TempDir>,
    out: TempDir,
    /// When each copied file was last changed.
    copied: HashMap<PathBuf, SystemTime>,
}

pub(super) fn remove_all() {
    locked(&IN_USE).iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
}

impl Scratch {
    pub(super) fn of(original: &Path) -> Result<Self> {
        let make = || -> io::Result<Self> {
            // A program that starts while a script is being copied would inherit it open, and keep it from running.
            let _nothing_starts = process::running();
            let original = original.canonicalize()?;
            let copy = match TempDir::with_prefix_in(PREFIX, original.parent().unwrap_or(&original)) {
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem) =>
                {
                    None
                }
                made => Some(made?),
            };
            let mut scratch = Self { original, copy, out: TempDir::with_prefix(PREFIX)?, copied: HashMap::new() };
            locked(&IN_USE).extend(scratch.folders().map(Path::to_owned));
            scratch.fill().map(|()| scratch)
        };
        make().map_err(|error| Diagnostic::error(format!("cannot make a working copy of the lesson's folder: {error}")))
    }

    fn folders(&self) -> impl Iterator<Item = &Path> {
        self.copy.iter().chain([&self.out]).map(TempDir::path)
    }

    pub(super) fn directory(&self) -> &Path {
        self.copy.as_ref().map_or(&self.original, TempDir::path)
    }

    pub(super) fn out(&self) -> &Path {
        self.out.path()
    }

    /// A program could write through a link, so only environments and what lies outside the folder are linked.
    fn fill(&mut self) -> io::Result<()> {
        let Some(copy) = &self.copy else { return Ok(()) };
        // A killed build leaves the copy behind.
        fs::write(copy.path().join(".gitignore"), "*\n")?;
        let in_copy = |path: &Path| path.strip_prefix(&self.original).map_or(path.into(), |it| copy.path().join(it));
        let (mut bytes, mut entries) = (0, WalkDir::new(&self.original).min_depth(1).into_iter());
        while let Some(entry) = entries.next() {
            // What cannot be listed here, the program could not read either.
            let Ok(entry) = entry else { continue };
            let (kind, path, to) = (entry.file_type(), entry.path(), in_copy(entry.path()));
            if entry.depth() == 1 && entry.file_name() == ".gitignore" {
                continue;
            }
            if kind.is_file() {
                bytes += size(&entry);
                if bytes > limits::COPY_BYTES {
                    return Err(io::Error::other(over_the_limit(&entry)));
                }
                match copy_with_time(path, &to) {
                    Ok(time) => drop(self.copied.insert(to, time)),
                    Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => {
                    }
                    Err(error) => return Err(error),
                }
            } else if kind.is_symlink() {
                unix::link(&in_copy(&path.canonicalize().or_else(|_| path.read_link())?), &to)?;
            } else if is_environment(&entry) {
                unix::link(path, &to)?;
                entries.skip_current_dir();
            } else if kind.is_dir() {
                fs::create_dir(to)?;
            } else {
                unix::link(path, &to)?;
            }
        }
        Ok(())
    }

    /// `text` with the original folder's name for the copy's.
    pub(super) fn as_original(&self, text: &str) -> String {
        let name = |folder: &Path| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        text.replace(&name(self.directory()), &name(&self.original))
    }

    /// What the program wrote into `DERS_OUT`.
    pub(super) fn files(&self) -> Result<Files> {
        let written: Vec<DirEntry> = files_in(self.out()).take(limits::RUN_FILES + 1).collect();
        if written.len() > limits::RUN_FILES || written.iter().map(size).sum::<usize>() > limits::ATTACHMENT_BYTES {
            let limit = format!("{} files and {}", limits::RUN_FILES, limits::mebibytes(limits::ATTACHMENT_BYTES));
            return Err(Diagnostic::error(format!("what it wrote into `DERS_OUT` is over the limit of {limit}")));
        }
        let files = written.iter().map(|file| read(file, self.out())).collect::<io::Result<_>>();
        files.map_err(|error| Diagnostic::error(format!("cannot read what it wrote into `DERS_OUT`: {error}")))
    }

    /// What it wrote into its own folder, as far as that fits: much of it is only its own scratch.
    pub(super) fn strays(&self) -> Files {
        let Some(copy) = &self.copy else { return Files::new() };
        let is_written = |file: &DirEntry| {
            let time = file.metadata().ok().and_then(|metadata| metadata.modified().ok());
            self.copied.get(file.path()) != time.as_ref()
        };
        let mut bytes = 0;
        let fits = |file: &DirEntry| {
            bytes += size(file);
            bytes <= limits::ATTACHMENT_BYTES
        };
        let mut written: Vec<DirEntry> = files_in(copy.path()).filter(is_written).collect();
        written.sort_by_cached_key(size);
        written.into_iter().take(limits::RUN_FILES).take_while(fits).flat_map(|file| read(&file, copy.path())).collect()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        locked(&IN_USE).retain(|folder| self.folders().all(|own| own != folder));
    }
}

fn size(file: &DirEntry) -> usize {
    file.metadata().map_or(0, |metadata| metadata.len() as usize)
}

fn over_the_limit(file: &DirEntry) -> String {
    let (name, limit) = (file.file_name().display(), limits::mebibytes(limits::COPY_BYTES));
    format!("with `{name}` it is over the limit of {limit}; keep large files beside it, as in `../veri`")
}

/// Tools such as `make` go by the time, and it shows later whether the file was written again.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<SystemTime> {
    fs::copy(from, to)?;
    File::open(to)?.set_modified(from.metadata()?.modified()?)?;
    to.metadata()?.modified()
}

/// Without hidden ones, which are never published.
fn files_in(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let counts = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.') && !is_environment(entry);
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(counts);
    entries.flatten().filter(|entry| entry.file_type().is_file())
}

fn read(file: &DirEntry, folder: &Path) -> io::Result<(String, std::sync::Arc<[u8]>)> {
    let name = composed(&file.path().strip_prefix(folder).unwrap_or(file.path()).to_string_lossy());
    let bytes = fs::read(file.path())?;
    let steady = name.ends_with(".svg").then(|| svg::with_steady_ids(str::from_utf8(&bytes).ok()?)).flatten();
    Ok((name, steady.map_or(bytes, String::into_bytes).into()))
}
