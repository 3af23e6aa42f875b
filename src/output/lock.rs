//! Keeps each `lesson.lock` as a build gives it.

use super::source;
use crate::course::Lesson;
use crate::course::folder::Folder;
use crate::course::lock::Lock;
use crate::diagnostic::Result;

pub(crate) fn is_current(lesson: &Lesson, lock: &Lock) -> Result<bool> {
    Ok(lesson.lock_file()?.text == lock.to_text())
}

/// Whole or not at all, and never over a change that came since the lesson was read.
pub(crate) fn write(folder: &Folder, lesson: &Lesson, lock: &Lock) -> Result<()> {
    let (old, text) = (lesson.lock_file()?, lock.to_text());
    let path = folder.root().join(&old.path);
    if old.text == text || (!path.exists() && (text.is_empty() || source::create(&path, &text)?)) {
        return Ok(());
    }
    match source::replace(folder, &old, &text) {
        // An empty file says the same.
        Ok(()) if text.is_empty() => drop(std::fs::remove_file(path)),
        // Another build has just removed it.
        Err(_) if text.is_empty() && !path.exists() => {}
        other => other?,
    }
    Ok(())
}
