//! Looks inside a zipped workbook before it is read: is it small enough, and what is worth a second pass?

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::layout::Layout;
use super::ods;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;

#[derive(Default)]
pub(super) struct Survey {
    pub has_formulas: bool,
    pub has_merges: bool,
    /// Written by a program, which leaves zero as each formula's result.
    pub awaits_calculation: bool,
    /// Of each sheet, unless it is an .xlsx file, of which calamine tells.
    pub layouts: Vec<Layout>,
}

pub(super) fn survey(path: &str, bytes: &[u8]) -> Result<Survey> {
    let damaged = |cause: &dyn std::fmt::Display| super::workbook::unreadable(path, cause);
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let mut size = 0u64;
    for index in 0..archive.len() {
        size = size.saturating_add(archive.by_index(index).map_err(|cause| damaged(&cause))?.size());
    }
    check_unpacked(path, size)?;
    let (mut survey, mut content, mut styles) = (Survey::default(), None, String::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let (size, mut bytes) = (part.size(), Vec::with_capacity(part.size() as usize + 1));
        if part.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))? as u64 > size {
            return Err(damaged(&"a part is larger than it says"));
        }
        let Ok(xml) = String::from_utf8(bytes) else { continue };
        survey.has_formulas |= xml.contains("</f>") || xml.contains(":f>");
        survey.has_merges |= xml.contains("mergeCell ");
        survey.awaits_calculation |= xml.contains("fullCalcOnLoad=\"1\"");
        if archive.index_for_name("content.xml") == Some(index) {
            content = Some(xml);
        } else if archive.index_for_name("styles.xml") == Some(index) {
            styles = xml;
        }
    }
    if let Some(content) = content {
        survey.layouts = ods::layouts(path, &content, &styles)?;
    }
    Ok(survey)
}

pub(super) fn check_unpacked(path: &str, bytes: u64) -> Result<()> {
    if bytes > limits::WORKBOOK_BYTES as u64 {
        let limit = limits::mebibytes(limits::WORKBOOK_BYTES);
        return Err(Diagnostic::error(format!("`{path}` is over the limit of {limit} once it is unpacked")));
    }
    Ok(())
}
