//! Writes one exported file: whole or not at all, and never among a course's sources.

use std::path::Path;

use super::{Out, failed, manifest, resolved, stage};
use crate::diagnostic::{Diagnostic, Result};

pub(crate) struct Destination(Out);

impl Destination {
    /// `root` is the course's folder, and `extension` is the format's own.
    pub(crate) fn new(path: &Path, root: &Path, extension: &str) -> Result<Self> {
        let out = Out::new(path, root)?;
        let names_folder = path.as_os_str().to_string_lossy().ends_with('/');
        if names_folder || out.path().metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Diagnostic::usage(format!("`{}` is not a file", path.display())).hint("name the file to write"));
        }
        // Models, data and listed code may lie anywhere in a course.
        if out.path.starts_with(root) && out.path.exists() && out.path.extension().is_none_or(|own| own != extension) {
            let error = Diagnostic::usage(format!("`{}` may be one of the course's sources", out.shown.display()));
            return Err(
                error.hint(format!("in the course, an export replaces only a file that ends in `.{extension}`"))
            );
        }
        Ok(Self(out))
    }

    /// Of two that write at once, the later one's file stays.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let Out { path, shown, .. } = &self.0;
        let written = stage(path, bytes).and_then(|staged| Ok(staged.persist(path)?));
        written.map(drop).map_err(|error| failed("write", shown, &error))
    }
}

/// Refuses a place for `what` in a folder that a build writes, since that gets published.
pub(crate) fn check_unpublished(path: &Path, root: &Path, what: &str) -> Result<()> {
    let real = resolved(&std::path::absolute(path).map_err(|error| failed("use", path, &error))?);
    let out = resolved(&root.join("out"));
    match real.ancestors().find(|folder| *folder == out || folder.join(manifest::NAME).exists()) {
        Some(folder) => {
            let folder = folder.strip_prefix(root).unwrap_or(folder).display();
            let error = Diagnostic::usage(format!("{what} cannot be in `{folder}/`, which is published"));
            Err(error.hint("choose a place outside it"))
        }
        None => Ok(()),
    }
}
