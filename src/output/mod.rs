//! Compares files in memory with the disk, and writes them.
//!
//! Everything is first written to a staging folder and then renamed into place, so a full disk changes nothing and a
//! killed build leaves no file half-written.

pub(crate) mod file;
pub(crate) mod lock;
mod manifest;
pub(crate) mod source;
mod traces;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use tempfile::NamedTempFile;

use self::manifest::{Manifest, with_unix_line_ends};
use crate::course::composed;
use crate::diagnostic::{Diagnostic, Result};
use crate::render::Files;
use crate::unix;

const STAGING: &str = ".ders-staging";

/// The folder that a build writes to.
pub(crate) struct Out {
    path: PathBuf,
    /// As the author knows it.
    shown: PathBuf,
    /// When this was made, and what `last_start` was then.
    opened: (SystemTime, Option<SystemTime>),
}

/// What writing would do.
pub(crate) struct Changes<'a> {
    pub written: Vec<&'a str>,
    pub deleted: Vec<String>,
    /// No lesson gives these any more, but they may hold an edit, so only the author can delete them.
    pub leftovers: Vec<Diagnostic>,
    pub is_list_current: bool,
    /// The list during the change and after it, unless it stays as it is.
    manifests: Option<[Manifest; 2]>,
}

impl Out {
    /// Refuses a folder among the sources of the course at `root`.
    pub(crate) fn new(path: &Path, root: &Path) -> Result<Self> {
        let path = resolved(&std::path::absolute(path).map_err(|error| failed("use", path, &error))?);
        let shown = path.strip_prefix(root).unwrap_or(&path).to_owned();
        match ["lessons", "templates"].into_iter().find(|sources| path.starts_with(resolved(&root.join(sources)))) {
            Some(sources) => {
                Err(Diagnostic::usage(format!("the output cannot go into `{sources}/`, among the course's sources")))
            }
            None => Ok(Self { opened: (SystemTime::now(), last_start(&path)), path, shown }),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn shown(&self, file: &str) -> String {
        self.shown.join(file).display().to_string()
    }

    /// A regular file's content. Links and pipes are never ders's own.
    pub(crate) fn read(&self, file: &str) -> Option<Vec<u8>> {
        let path = self.path.join(file);
        path.symlink_metadata()
            .ok()
            .filter(|metadata| metadata.is_file() && metadata.len() < 1 << 29)
            .and_then(|_| fs::read(path).ok())
    }

    /// `replaces` says which of the earlier files this build answers for.
    pub(crate) fn compare<'a>(&self, files: &'a Files, replaces: &dyn Fn(&str) -> bool) -> Result<Changes<'a>> {
        let old_text = String::from_utf8_lossy(&self.read(manifest::NAME).unwrap_or_default()).replace("\r\n", "\n");
        let old = Manifest::parse(&old_text);
        let is_current = |path: &str, new: &[u8]| {
            self.read(path).is_some_and(|old| old == new || with_unix_line_ends(&old) == with_unix_line_ends(new))
        };
        let written: Vec<&str> = files
            .par_iter()
            .filter(|(path, content)| !is_current(path, content))
            .map(|(path, _)| path.as_str())
            .collect();
        let is_ours = |path: &str| old.0.contains_key(path) || self.looks_generated(path);
        let stale =
            self.files().into_iter().filter(|path| !files.contains_key(path) && replaces(path) && is_ours(path));
        let (deleted, left): (Vec<String>, Vec<String>) =
            stale.partition(|path| self.read(path).is_some_and(|content| old.vouches_for(path, &content)));

        if let Some(link) = folders_of(&written).into_iter().find_map(|folder| self.link_above(&format!("{folder}/"))) {
            return Err(Diagnostic::error(format!(
                "`{}` is a link, and ders does not write through links",
                self.shown(&link)
            )));
        }
        let is_foreign =
            |path: &&&str| self.path.join(path).symlink_metadata().is_ok_and(|found| found.is_dir() || !is_ours(path));
        if let Some(path) = written.iter().find(is_foreign) {
            let error = Diagnostic::error(format!("`{}` is in the way, and ders did not write it", self.shown(path)));
            return Err(error.hint("move or delete it, then build again"));
        }

        let mut new = old.clone();
        new.0.retain(|path, _| !files.contains_key(path) && !replaces(path));
        // They stay on the list, under a hash that no file has.
        new.0.extend(left.iter().map(|path| (path.clone(), BTreeSet::from([0]))));
        files.iter().for_each(|(path, content)| new.add(path, content));
        let mut during = old;
        new.0.iter().for_each(|(path, hashes)| during.0.entry(path.clone()).or_default().extend(hashes));
        let is_list_current = new.to_text() == old_text;
        let is_settled = written.is_empty() && deleted.is_empty() && is_list_current;
        let leftover = |path: &String| {
            Diagnostic::warning(format!(
                "`{}` is left over from an earlier build, and would be published",
                self.shown(path)
            ))
            .hint("delete it; ders cannot tell that it holds no edit of yours")
        };
        let leftovers = left.iter().map(leftover).collect();
        Ok(Changes { written, deleted, leftovers, is_list_current, manifests: (!is_settled).then_some([during, new]) })
    }

    /// Those in the folders that ders writes to, but none behind a link.
    pub(crate) fn files(&self) -> Vec<String> {
        let walk = |folder: &&str| {
            walkdir::WalkDir::new(self.path.join(folder.trim_end_matches('/'))).follow_root_links(false)
        };
        let files = manifest::FOLDERS.iter().flat_map(walk).flatten().filter(|entry| entry.file_type().is_file());
        let mut paths: Vec<String> =
            files.filter_map(|file| Some(composed(file.path().strip_prefix(&self.path).ok()?.to_str()?))).collect();
        paths.sort();
        paths
    }

    /// The first folder on the way to `path` that is a link.
    fn link_above(&self, path: &str) -> Option<String> {
        path.match_indices('/')
            .map(|(at, _)| &path[..at])
            .find(|folder| self.path.join(folder).is_symlink())
            .map(str::to_owned)
    }

    /// Waits for any other build of this folder, and then makes it hold `files`. None if a build that started later
    /// has written meanwhile, since that one may have read newer sources.
    pub(crate) fn write<'a>(&self, files: &'a Files, replaces: &dyn Fn(&str) -> bool) -> Result<Option<Changes<'a>>> {
        fs::create_dir_all(&self.path).map_err(|error| failed("create", &self.shown, &error))?;
        let lock = lock_folder(&self.path).map_err(|error| failed("lock", &self.shown, &error))?;
        let (started, last) = (self.opened.0, last_start(&self.path));
        if last != self.opened.1 && last > Some(started) {
            return Ok(None);
        }
        let staging = self.path.join(STAGING);
        let _ = fs::remove_dir_all(&staging);
        let changes = self.compare(files, replaces)?;
        let outcome = self.apply(files, &changes, &staging);
        let _ = fs::remove_dir_all(&staging);
        // Only its owner may stamp a folder. Unstamped it looks newer, which costs another build at most.
        let _ = lock.set_modified(started);
        outcome.map(|()| Some(changes))
    }

    fn apply(&self, files: &Files, changes: &Changes, staging: &Path) -> Result<()> {
        let Some([during, after]) = &changes.manifests else { return Ok(()) };
        let attempt = |file: &str, result: io::Result<()>| {
            result.map_err(|error| failed("write", &self.shown.join(file), &error))
        };
        let folders = folders_of(&changes.written);
        attempt("", fs::create_dir(staging))?;
        folders.par_iter().try_for_each(|folder| attempt(folder, fs::create_dir_all(staging.join(folder))))?;
        changes.written.par_iter().try_for_each(|&file| attempt(file, fs::write(staging.join(file), &*files[file])))?;
        attempt(manifest::NAME, fs::write(staging.join("during"), during.to_text()))?;
        attempt(manifest::NAME, fs::write(staging.join("after"), after.to_text()))?;

        let publish = |from: &str, to: &str| attempt(to, fs::rename(staging.join(from), self.path.join(to)));
        publish("during", manifest::NAME)?;
        // Before the new files, which on a disk that ignores case may have the old ones' names.
        for file in &changes.deleted {
            attempt(file, fs::remove_file(self.path.join(file)))?;
            let _ = Path::new(file)
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != "")
                .try_for_each(|folder| fs::remove_dir(self.path.join(folder)));
        }
        // A new folder moves into place whole, which spares a rename for each file in it.
        let mut moved: BTreeSet<&str> = BTreeSet::new();
        let is_inside =
            |path: &str, moved: &BTreeSet<&str>| path.match_indices('/').any(|(at, _)| moved.contains(&path[..at]));
        for folder in folders {
            if !is_inside(folder, &moved) && !self.path.join(folder).exists() {
                publish(folder, folder)?;
                moved.insert(folder);
            }
        }
        changes.written.iter().filter(|file| !is_inside(file, &moved)).try_for_each(|file| publish(file, file))?;
        publish("after", manifest::NAME)
    }
}

/// Waits until no other process holds this folder, and holds it while the result lives.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    folder.lock().map(|()| folder)
}

/// A file beside `path` that is ready to take its place.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut staged =
        tempfile::Builder::new().prefix(".ders-").permissions(unix::usual_permissions()).tempfile_in(folder)?;
    let old = path.metadata().ok();
    // First, since the old one may have been made private.
    old.iter().try_for_each(|old| staged.as_file().set_permissions(old.permissions()))?;
    staged.write_all(bytes)?;
    // Only a replacement can lose something when the power fails.
    if old.is_some() {
        staged.as_file().sync_all()?;
    }
    Ok(staged)
}

/// When the last build that wrote this folder started: each leaves that as the folder's time.
fn last_start(folder: &Path) -> Option<SystemTime> {
    folder.join(manifest::NAME).exists().then(|| folder.metadata().ok()?.modified().ok())?
}

/// Every folder above these files, parents first.
fn folders_of<'a>(files: &[&'a str]) -> BTreeSet<&'a str> {
    files.iter().flat_map(|file| file.match_indices('/').map(|(at, _)| &file[..at])).collect()
}

/// An absolute path with links and `..` resolved, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut real, component| {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
        }
        real.canonicalize().unwrap_or(real)
    })
}

fn failed(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot {verb} `{}`: {error}", path.display()))
}
