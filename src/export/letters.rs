//! Refuses a letter that none of typst's fonts has, since it would be printed as an empty box.

use super::programs;
use super::staging::Staging;
use crate::diagnostic::{Diagnostic, Result};
use crate::render::pandoc::Manuscript;

/// Only for an archival PDF does typst tell, so it sets one with a line a letter.
pub(super) fn check(manuscript: &Manuscript, staging: &Staging) -> Result<()> {
    let letters = &manuscript.rare_letters;
    if letters.is_empty() {
        return Ok(());
    }
    let source: String = letters.keys().map(|letter| format!("#\"{letter}\" #parbreak()\n")).collect();
    let arguments = ["--format=pdf", "--pdf-standard=a-2b", "-"];
    let Err(error) = programs::typst(source.as_bytes(), &[], &arguments, staging) else { return Ok(()) };
    let missing = programs::complaint(&error).and_then(|(_, line, ..)| letters.iter().nth(line - 1));
    let Some((letter, place)) = missing else { return Err(error) };
    let error = Diagnostic::error(format!("the fonts of an export have no `{letter}`, so it would be an empty box"));
    let hint = "write it with other letters, or choose another format: an EPUB and Word's text use the reader's fonts";
    Err(Diagnostic { place: place.clone(), ..error }.hint(hint))
}
