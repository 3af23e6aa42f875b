//! The temporary folder in which pandoc and typst work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Result};
use crate::sync::locked;

/// Those that exist now. Global because a signal reaches the process, not a caller.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) struct Staging(TempDir);

impl Staging {
    pub(super) fn new() -> Result<Self> {
        Self::named(&std::env::temp_dir(), "ders-export-")
    }

    /// On the disk of `parent`, so that what it holds can be renamed into place.
    pub(super) fn inside(parent: &Path) -> Result<Self> {
        let staging = Self::named(parent, ".ders-export-")?;
        // A killed export leaves it behind, with answers in it.
        staging.write(".gitignore", "*\n").map(|()| staging)
    }

    fn named(parent: &Path, prefix: &str) -> Result<Self> {
        let mut open = locked(&OPEN);
        let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent);
        let folder = folder.map_err(|error| Diagnostic::error(format!("cannot make a temporary folder: {error}")))?;
        open.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path().join(name);
        let write = || fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, content));
        undisturbed(write).map_err(|error| Diagnostic::error(format!("cannot write `{}`: {error}", path.display())))
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.path().join(name);
        fs::read(&path).map_err(|error| Diagnostic::error(format!("cannot read `{}`: {error}", path.display())))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        locked(&OPEN).retain(|path| path != self.path());
    }
}

/// Removes every staging folder, for a process that is about to exit. Whatever would write to one waits from here on.
pub(crate) fn abandon_all() {
    let open = locked(&OPEN);
    open.iter().for_each(|path| drop(fs::remove_dir_all(path)));
    std::mem::forget(open);
}

/// No staging folder is abandoned during `work`.
pub(super) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _open = locked(&OPEN);
    work()
}
