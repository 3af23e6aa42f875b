//! `lessons/references.bib`.

use biblatex::Bibliography;

use super::folder::Folder;
use crate::diagnostic::Result;

pub(crate) const PATH: &str = "lessons/references.bib";

/// None if the course has no such file.
pub(super) fn read(folder: &Folder) -> Result<Option<Bibliography>> {
    let Some(source) = folder.source(PATH)? else { return Ok(None) };
    let parsed = Bibliography::parse(&source.text);
    parsed.map(Some).map_err(|error| source.place(error.span).error(format!("this is not BibTeX: {}", error.kind)))
}
