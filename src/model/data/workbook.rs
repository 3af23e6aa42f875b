//! Opens an Excel or OpenDocument workbook, and chooses its sheet.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions};

use super::archive::{self, Survey};
use super::grid::Grid;
use super::options::Options;
use super::{sheet, xls};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::Json;
use crate::limits;

pub(super) struct Workbook<'a> {
    pub path: &'a str,
    pub sheets: Sheets<Cursor<&'a [u8]>>,
    pub survey: Survey,
}

pub(super) fn read(path: &str, bytes: &[u8], options: &Options) -> Result<Grid> {
    let mut workbook = open(path, bytes)?;
    let mut sheets = workbook.sheets.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(wanted) = &options.sheet {
        let names = || sheets.iter().map(|sheet| sheet.name.as_str());
        let name = names().find(|name| name == wanted).or_else(|| names().find(|name| name.trim() == wanted));
        let unknown = || Diagnostic::error(format!("`{path}` has no sheet `{wanted}`")).suggest(wanted, names());
        return sheet::read(&mut workbook, name.ok_or_else(unknown)?, options);
    }

    sheets.retain(|sheet| sheet.visible == SheetVisible::Visible);
    let ambiguous = || {
        let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        Diagnostic::error(format!("several sheets of `{path}` hold data"))
            .note(format!("its sheets are `{}`", names.join("`, `")))
            .hint(format!("name one in params.toml: `sheet = {}`", Json::from(names[0])))
    };
    let (mut table, mut prose) = (None, Vec::new());
    for sheet in &sheets {
        let grid = sheet::read(&mut workbook, &sheet.name, options)?;
        if holds_table(&grid) {
            if table.replace(grid).is_some() {
                return Err(ambiguous());
            }
        } else if !grid.rows.is_empty() && prose.len() < 2 {
            prose.push(grid);
        }
    }
    if table.is_none() && prose.len() > 1 {
        return Err(ambiguous());
    }
    table.or(prose.pop()).ok_or_else(|| Diagnostic::error(format!("`{path}` is empty, apart from any hidden sheets")))
}

/// A cover or a page of notes does not.
fn holds_table(grid: &Grid) -> bool {
    grid.rows.iter().filter(|row| row.count() > 1 || row.has_values()).nth(1).is_some()
}

fn open<'a>(path: &'a str, bytes: &'a [u8]) -> Result<Workbook<'a>> {
    if bytes.starts_with(b"PK") {
        let survey = archive::survey(path, bytes)?;
        let sheets =
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|cause| unreadable(path, &cause))?;
        return Ok(Workbook { path, sheets, survey });
    }
    let mut bounds = XlsOptions::default();
    bounds.max_cells = 2 * limits::TABLE_CELLS;
    let sheets = Xls::new_with_options(Cursor::new(bytes), bounds).map_err(|cause| unreadable(path, &cause))?;
    let layouts = xls::layouts(bytes).ok_or_else(|| unreadable(path, &"its number formats are damaged"))?;
    Ok(Workbook { path, sheets: Sheets::Xls(sheets), survey: Survey { layouts, ..Survey::default() } })
}

pub(super) fn unreadable(path: &str, cause: &dyn Display) -> Diagnostic {
    Diagnostic::error(format!("`{path}` cannot be read as a workbook"))
        .note(cause.to_string())
        .hint("open it in a spreadsheet and save it again as .xlsx, with no password")
}
