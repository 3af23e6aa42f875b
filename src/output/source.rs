//! Writes the author's own files: whole or not at all, and never over something that was not read first.

use std::io;
use std::path::Path;

use encoding_rs::UTF_8;

use super::{failed, lock_folder, stage};
use crate::course::folder::{Folder, decode};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::{edits, limits};

/// Replaces a source's text, keeping its permissions and the bytes of every line that stays.
pub(crate) fn replace(folder: &Folder, source: &Source, text: &str) -> Result<()> {
    let changed = || Diagnostic::error(format!("`{}` changed on disk meanwhile, so it was left alone", source.path));
    let path = folder.locate(&source.path)?.ok_or_else(changed)?;
    let fail = |error| failed("write", Path::new(&source.path), &error);
    let _lock = lock_folder(path.parent().unwrap_or(&path)).map_err(fail)?;
    let old = folder.bytes(&source.path, limits::LOCK_BYTES)?.ok_or_else(changed)?;
    match &decode(&source.path, &old, UTF_8)?.text {
        // Another build has just written the same.
        on_disk if on_disk == text => return Ok(()),
        on_disk if *on_disk != source.text => return Err(changed()),
        _ => {}
    }
    if path.metadata().map_err(fail)?.permissions().readonly() {
        return Err(fail(io::ErrorKind::PermissionDenied.into()));
    }
    let staged = stage(&path, as_on_disk(&String::from_utf8_lossy(&old), &source.text, text).as_bytes());
    staged.and_then(|staged| Ok(staged.persist(&path)?)).map(drop).map_err(fail)
}

/// `new` in the manner of `on_disk`, which was read as `old`: reading evens out line ends and composes letters.
fn as_on_disk(on_disk: &str, old: &str, new: &str) -> String {
    let body = on_disk.trim_start_matches('\u{feff}');
    let [raw, old, new] = [body, old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut written = on_disk[..on_disk.len() - body.len()].to_owned();
    for change in edits::between(&old, &new) {
        if change.is_same && raw.len() == old.len() {
            written.extend(raw[change.old].iter().copied());
        } else {
            let model = raw.get(change.old.start).filter(|line| line.ends_with('\n')).unwrap_or(&body);
            let line_end = if model.contains("\r\n") { "\r\n" } else { "\n" };
            written.push_str(&new[change.new].concat().replace('\n', line_end));
        }
    }
    written
}

/// Creates a file; false if one is already there.
pub(crate) fn create(path: &Path, text: &str) -> Result<bool> {
    match stage(path, text.as_bytes()).and_then(|staged| Ok(staged.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        Err(error) => Err(failed("write", path, &error)),
    }
}
