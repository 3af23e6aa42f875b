//! A `data` run: a JSON file, or a table as a spreadsheet saves it.
//!
//! A table is read in steps, each of which stops at what could be read two ways and names the key that settles it:
//!
//! 1. `delimited` or `workbook` turns the file into a `grid` of cells.
//! 2. `table` finds the rows: below the `header`, above the `notes`, and without the `totals`.
//! 3. `column` gives each column one type: truths, `dates`, `numbers` or text.

mod archive;
mod column;
mod dates;
mod delimited;
mod grid;
mod header;
mod labels;
mod layout;
mod notes;
mod numbers;
mod numeral;
mod ods;
mod options;
mod records;
pub(super) mod roster;
mod sheet;
mod table;
mod totals;
mod workbook;
mod written;
mod xls;

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use self::grid::Grid;
use self::options::Options;
use self::table::Table;
use super::results;
use super::setup::{KeyError, setup_key, wrong_key};
use crate::course::folder::{self, Folder};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::json::{Json, Object};
use crate::limits;

#[derive(Clone, Debug)]
pub(crate) struct DataFile {
    path: String,
    encoding: &'static Encoding,
    options: Options,
}

impl DataFile {
    pub(super) const KEYS: &[&str] = &[
        "data",
        "sheet",
        "lines",
        "columns",
        "missing",
        "decimal",
        "date_order",
        "encoding",
        "separator",
        "header_line",
        "text_columns",
        "fill_down",
        "total_row",
    ];

    pub(super) fn new(setup: &Object, directory: &str) -> Result<Self, KeyError> {
        const ENCODING: &str = "the name of an encoding, such as \"windows-1254\"";
        let path: String = setup_key(setup, "data", "a file name")?.unwrap_or_default();
        let encoding = match setup_key::<String>(setup, "encoding", ENCODING)? {
            Some(label) => {
                Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| wrong_key("encoding", ENCODING))?
            }
            None => UTF_8,
        };
        Ok(Self { path: folder::join(directory, &path), encoding, options: Options::new(setup)? })
    }

    pub(super) fn bytes(&self, folder: &Folder) -> Result<Vec<u8>, KeyError> {
        let missing = || Diagnostic::error(format!("`{}` does not exist", self.path));
        let bytes = folder.bytes(&self.path, limits::DATA_BYTES).and_then(|bytes| bytes.ok_or_else(missing));
        bytes.map_err(|error| KeyError::new("data", error))
    }

    pub(super) fn results(&self, folder: &Folder) -> Result<Json, KeyError> {
        self.read(&self.bytes(folder)?).map_err(|error| KeyError::new("data", error))
    }

    fn read(&self, bytes: &[u8]) -> Result<Json> {
        match self.grid(bytes)? {
            Some(grid) => read_table(grid, &self.options),
            None => read_json(&self.decode(bytes)?, &self.options),
        }
    }

    /// None for JSON.
    fn grid(&self, bytes: &[u8]) -> Result<Option<Grid>> {
        let extension = self.path.rsplit('.').next().unwrap_or_default().to_lowercase();
        match extension.as_str() {
            "json" => Ok(None),
            "csv" | "tsv" | "txt" => delimited::read(&self.decode(bytes)?, &self.options).map(Some),
            "xlsx" | "xlsm" | "xls" | "ods" => workbook::read(&self.path, bytes, &self.options).map(Some),
            _ => {
                Err(Diagnostic::error(format!("`{}` is not a .csv, .tsv, .xlsx, .xls, .ods or .json file", self.path))
                    .hint("in a spreadsheet, save it as .xlsx or as \"CSV UTF-8\""))
            }
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Arc<Source>> {
        let source = folder::decode(&self.path, bytes, self.encoding).map_err(|error| {
            error.hint("save it as UTF-8, or name its encoding in params.toml: `encoding = \"windows-1254\"`")
        })?;
        // Old encodings accept any bytes, so a file saved again as UTF-8 would turn `ş` into `ÅŸ` unnoticed.
        let is_utf8 = !bytes.is_ascii() && Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_ok();
        if self.encoding.is_single_byte() && is_utf8 {
            return Err(Diagnostic::error(format!("`{}` is UTF-8, not {}", self.path, self.encoding.name()))
                .hint("remove `encoding` from params.toml"));
        }
        Ok(source)
    }
}

fn read_json(source: &Arc<Source>, options: &Options) -> Result<Json> {
    let mut json = results::parse(source)?;
    records::mark_dates(&mut json, source, options)?;
    match json {
        rows @ Json::Array(_) => Ok(Object::from_iter([("rows".to_owned(), rows)]).into()),
        other => results::as_results(other, &format!("`{}`", source.path)),
    }
}

/// `rows`, one object a row; `columns`, their keys in order; and `fractions`, the columns that had percent signs.
fn read_table(grid: Grid, options: &Options) -> Result<Json> {
    let table = Table::find(grid, options)?;
    let mut rows: Vec<Object> = table.rows.iter().map(|_| Object::with_capacity(table.headings.len())).collect();
    let mut fractions = Vec::new();
    for column in table.columns() {
        let values = column.values()?;
        if values.iter().any(Json::is_number) && numbers::are_percentages(&column) {
            fractions.push(column.name);
        }
        for (row, value) in rows.iter_mut().zip(values) {
            row.insert(column.name.to_owned(), value);
        }
    }
    let mut results = Object::new();
    results.insert("columns".into(), table.names().collect());
    results.insert("rows".into(), rows.into());
    if !fractions.is_empty() {
        results.insert("fractions".into(), fractions.into());
    }
    Ok(results.into())
}
