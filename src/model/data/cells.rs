//! Turns cells into numbers or text, column by column. What could be read two ways is an error.

use std::cell::LazyCell;
use std::sync::Arc;

use super::Options;
use super::table::Table;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::json::{Json, Object};
use crate::turkish::number::Number;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub(super) enum Decimal {
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = ".")]
    Point,
}

/// A cell's value under each decimal mark.
struct Readings {
    comma: Option<Json>,
    point: Option<Json>,
}

impl Readings {
    fn of(cell: &str) -> Self {
        let cell = cell.replace('−', "-");
        let (mark, percent) = (mark_of(&cell), mark_of(&cell) == Some("%"));
        let bare = mark.map_or_else(|| cell.clone(), |mark| cell.replacen(mark, "", 1).replace("- ", "-"));
        let bare = bare.trim();
        let (digits, exponent) = bare.split_once(['e', 'E']).unwrap_or((bare, "0"));
        let shift = exponent.parse::<i16>().ok().filter(|exponent| exponent.abs() < 300);
        let read = |turkish: String| {
            let digits = turkish.strip_prefix('+').unwrap_or(&turkish).replace([' ', '\u{a0}', '\u{202f}'], ".");
            let digits = if digits.starts_with(',') { format!("0{digits}") } else { digits.replace("-,", "-0,") };
            // `007` and an account number are codes, and would lose digits as numbers.
            let padded = digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit());
            let is_code = padded || (digits.len() > 18 && digits.bytes().all(|b| b.is_ascii_digit()));
            let number = Number::parse(&digits).filter(|_| !is_code && digits.len() < 400)?;
            let number = number.shifted(shift? - if percent { 2 } else { 0 });
            match number.whole().and_then(|whole| i64::try_from(whole).ok()) {
                Some(whole) => Some(whole.into()),
                None => serde_json::Number::from_f64(number.to_f64()).map(Json::from),
            }
        };
        let swapped = digits.chars().map(|c| match c {
            ',' => '.',
            '.' => ',',
            other => other,
        });
        let comma = read(digits.to_owned());
        let point = if digits.contains([',', '.']) { read(swapped.collect()) } else { comma.clone() };
        Self { comma, point }
    }

    fn is_number(&self) -> bool {
        self.comma.is_some() || self.point.is_some()
    }

    /// The decimal mark, if this cell is a number under only one.
    fn proves(&self) -> Option<Decimal> {
        match (&self.comma, &self.point) {
            (Some(_), None) => Some(Decimal::Comma),
            (None, Some(_)) => Some(Decimal::Point),
            _ => None,
        }
    }
}

/// The percent or currency sign at either end of a cell.
fn mark_of(cell: &str) -> Option<&'static str> {
    ["%", "₺", "TL", "$", "€", "£"]
        .into_iter()
        .find(|mark| cell.trim_start_matches(['-', '+', '−']).starts_with(mark) || cell.ends_with(mark))
}

fn truth_of(cell: &str) -> Option<Json> {
    match cell {
        "DOĞRU" | "TRUE" | "true" => Some(true.into()),
        "YANLIŞ" | "FALSE" | "false" => Some(false.into()),
        _ => cell.is_empty().then_some(Json::Null),
    }
}

pub(super) fn looks_numeric(cell: &str) -> bool {
    Readings::of(cell).is_number()
}

pub(super) fn typed_rows(table: &Table, source: &Arc<Source>, options: &Options) -> Result<Vec<Json>> {
    if let Some(name) = options.text_columns.iter().find(|name| !table.columns.contains(name)) {
        return Err(Diagnostic::error(format!("`text_columns`: `{}` has no column `{name}`", source.path))
            .suggest(name, table.columns.iter().map(String::as_str)));
    }
    // The decimal mark that the file's other cells show, if they agree.
    let in_file = LazyCell::new(|| {
        let positions =
            table.columns.iter().zip(&table.positions).filter(|(name, _)| !options.text_columns.contains(name));
        let cells = positions.flat_map(|(_, &position)| table.rows.iter().map(move |row| row.cell(position)));
        let mut marks = cells.filter_map(|cell| Readings::of(cell).proves());
        // In a semicolon file, `10.30` is more likely a time than proof of a decimal point.
        marks
            .next()
            .filter(|&first| marks.all(|mark| mark == first) && (first == Decimal::Comma || table.separator == b','))
    });
    let mut rows = vec![Object::new(); table.rows.len()];
    for (name, &position) in table.columns.iter().zip(&table.positions) {
        let column = Column { table, source, name, position };
        let values = if options.text_columns.contains(name) {
            column.texts()
        } else {
            column.values(options.decimal, &|| *in_file)?
        };
        rows.iter_mut().zip(values).for_each(|(row, value)| drop(row.insert(name.clone(), value)));
    }
    Ok(rows.into_iter().map(Json::from).collect())
}

struct Column<'a> {
    table: &'a Table,
    source: &'a Arc<Source>,
    name: &'a str,
    position: usize,
}

impl Column<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.table.rows.iter().map(|row| row.cell(self.position))
    }

    fn texts(&self) -> Vec<Json> {
        self.cells().map(|cell| if cell.is_empty() { Json::Null } else { cell.into() }).collect()
    }

    fn error(&self, row: usize, fault: &str) -> Diagnostic {
        let row = &self.table.rows[row];
        row.error(self.source, format!("`{}` in the column `{}` {fault}", row.cell(self.position), self.name))
    }

    fn values(&self, stated: Option<Decimal>, in_file: &dyn Fn() -> Option<Decimal>) -> Result<Vec<Json>> {
        if let Some(truths) = self.cells().map(truth_of).collect() {
            return Ok(truths);
        }
        let readings: Vec<Readings> = self.cells().map(Readings::of).collect();
        let as_text = format!("keep the column as text with `text_columns = [{}]`", Json::from(self.name));
        let is_word = |(cell, readings): (&str, &Readings)| !cell.is_empty() && !readings.is_number();
        let words: Vec<usize> =
            self.cells().zip(&readings).enumerate().filter(|(_, pair)| is_word(*pair)).map(|(row, _)| row).collect();
        let numbers = readings.iter().filter(|readings| readings.is_number()).count();
        let are_codes =
            || words.iter().all(|&row| self.table.rows[row].cell(self.position).bytes().all(|b| b.is_ascii_digit()));
        match words.first() {
            Some(_) if numbers < words.len() || are_codes() => return Ok(self.texts()),
            Some(&row) => {
                let hint = format!("correct it, leave a missing value empty, or {as_text}");
                return Err(self.error(row, "is not a number, as the others are").hint(hint));
            }
            None => {}
        }
        let mark = self.cells().find_map(mark_of);
        let differs = |(cell, readings): (&str, &Readings)| {
            mark_of(cell) != mark && readings.comma.as_ref().or(readings.point.as_ref()).is_some_and(|n| n != 0)
        };
        if let (Some(row), Some(mark)) = (self.cells().zip(&readings).position(differs), mark) {
            return Err(self
                .error(row, &format!("has no `{mark}`, as others have"))
                .hint("write all of them the same way"));
        }

        let decimal = stated.or(readings.iter().find_map(Readings::proves));
        // Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
        let implied = |cell: &str| (self.table.separator == b';' && cell.contains(',')).then_some(Decimal::Comma);
        let value = |(row, (cell, Readings { comma, point })): (usize, (&str, Readings))| {
            let (value, mark) =
                match decimal.or_else(|| implied(cell)).or_else(|| (comma != point).then(in_file).flatten()) {
                    _ if cell.is_empty() => return Ok(Json::Null),
                    Some(Decimal::Comma) => (comma, "comma"),
                    Some(Decimal::Point) => (point, "point"),
                    None if comma == point => (comma, ""),
                    None => {
                        let hint = "name the decimal mark in params.toml: `decimal = \",\"` or `decimal = \".\"`";
                        return Err(self.error(row, "is ambiguous: thousands, or a fraction?").hint(hint));
                    }
                };
            let hint = format!("use one decimal mark, the one that `decimal` names if it is set, or {as_text}");
            value.ok_or_else(|| self.error(row, &format!("is not a number with a decimal {mark}")).hint(hint))
        };
        self.cells().zip(readings).enumerate().map(value).collect()
    }
}
