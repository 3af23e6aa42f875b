//! One sheet of a workbook as a grid.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, ExcelDateTime, Reader, Sheets, Xlsx, XlsxError};
use chrono::{NaiveTime, TimeDelta};

use super::grid::{Cell, Grid, Origin};
use super::layout::{Format, Layout};
use super::options::Options;
use super::workbook::{Workbook, unreadable};
use crate::course::composed;
use crate::diagnostic::Result;
use crate::turkish::date::Date;

pub(super) fn read(workbook: &mut Workbook, name: &str, options: &Options) -> Result<Grid> {
    let Workbook { path, sheets, survey } = workbook;
    let mut grid = Grid::new(Origin::Sheet { path: (*path).to_owned(), name: name.to_owned() });
    let mut put = |(row, position): (u32, u32), cell: Cell| {
        let (line, last) = (row as usize + 1, grid.rows.last().map_or(0, |row| row.line));
        if cell.is_empty() || !options.reads_line(line) {
            return Ok(());
        }
        if line != last {
            grid.start_row(line, line > last + 1, 0)?;
        }
        grid.put(position as usize, cell)
    };
    let mut merges = Vec::new();
    if let Sheets::Xlsx(book) = sheets {
        let damaged = |cause: XlsxError| unreadable(path, &cause);
        let mut uncomputed = HashSet::new();
        if survey.has_formulas {
            uncomputed = uncomputed_cells(book, name, survey.awaits_calculation).map_err(damaged)?;
        }
        if survey.has_merges {
            merges = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
        }
        // Cell by cell, since a range would fill in the space up to the farthest one.
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        let codes = cells.styles().iter().map(|style| style.number_format.as_ref().map_or("", |it| &it.format_code));
        let formats: Vec<Format> = codes.map(Format::of).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let (place, format) = (cell.get_position(), formats.get(style).copied().unwrap_or_default());
            let cell = match cell.get_value() {
                _ if uncomputed.contains(&place) => Cell::Uncomputed,
                DataRef::SharedString(text) => text_cell(text),
                value => cell_of(&value.clone().into(), format),
            };
            put(place, cell)?;
        }
    } else {
        let range = sheets.worksheet_range(name).map_err(|cause| unreadable(path, &cause))?;
        let (top, left) = range.start().unwrap_or_default();
        let index = sheets.sheets_metadata().iter().position(|sheet| sheet.name == name);
        let plain = Layout::default();
        let layout = index.and_then(|index| survey.layouts.get(index)).unwrap_or(&plain);
        for (row, position, value) in range.used_cells() {
            let place = (top + row as u32, left + position as u32);
            put(place, cell_of(value, layout.format(place)))?;
        }
        merges.clone_from(&layout.merges);
        if let Sheets::Xls(book) = sheets {
            merges = book.merge_cells_by_sheet_name(name).map_err(|cause| unreadable(path, &cause))?;
        }
    }
    merges.iter().for_each(|merge| repeat_label(&mut grid, merge));
    Ok(grid)
}

fn uncomputed_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    awaits_calculation: bool,
) -> Result<HashSet<(u32, u32)>, XlsxError> {
    let (mut cells, mut uncomputed) = (book.worksheet_cells_reader(name)?, HashSet::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let is_stand_in = match &cell.value {
            DataRef::Empty => true,
            DataRef::Float(number) => awaits_calculation && *number == 0.0,
            DataRef::DateTime(date) => awaits_calculation && date.as_f64() == 0.0,
            _ => false,
        };
        if is_stand_in && cell.formula.is_some() {
            uncomputed.insert(cell.pos);
        }
    }
    Ok(uncomputed)
}

/// A label that is merged down several rows belongs to each. An amount does not, or a sum would count it again.
fn repeat_label(grid: &mut Grid, merge: &Dimensions) {
    let (position, last_line) = (merge.start.1 as usize, merge.end.0 as usize + 1);
    let Ok(top) = grid.rows.binary_search_by_key(&(merge.start.0 as usize + 1), |row| row.line) else { return };
    let label = grid.rows[top].cell(position).clone();
    if label.is_empty() || (label.is_number() && !label.is_year()) {
        return;
    }
    let below = grid.rows[top + 1..].iter_mut().take_while(|row| row.line <= last_line);
    for cell in below.map_while(|row| row.cells.get_mut(position).filter(|cell| cell.is_empty())) {
        *cell = label.clone();
    }
}

fn cell_of(value: &Data, format: Format) -> Cell {
    match value {
        Data::Empty => Cell::Empty,
        Data::Float(number) if format == Format::Percent => Cell::Percent(*number),
        Data::Float(number) => Cell::Number(*number),
        Data::Int(number) => cell_of(&Data::Float(*number as f64), format),
        Data::DateTimeIso(text) if format == Format::Month => {
            Date::from_iso(text).map_or_else(|| text_cell(text), |date| Cell::Date(date.month()))
        }
        Data::String(text) | Data::DateTimeIso(text) => text_cell(text),
        Data::Bool(truth) => Cell::of(if *truth { "DOĞRU" } else { "YANLIŞ" }),
        Data::Error(error) => Cell::of(&error.to_string()),
        Data::DurationIso(text) => iso_seconds(text).map_or_else(|| Cell::of(text), clock),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => clock(time.as_f64() * 86_400.0),
        Data::DateTime(time) if format == Format::Clock => clock(time.as_f64().fract() * 86_400.0),
        Data::DateTime(time) => match date_of(time) {
            Some(date) if format == Format::Month => Cell::Date(date.month()),
            Some(date) => Cell::Date(date),
            None => Cell::of("#NUM!"),
        },
    }
}

fn text_cell(text: &str) -> Cell {
    if text.is_ascii() { Cell::of(text) } else { Cell::of(&composed(text)) }
}

/// To the nearest second, since a sheet's times are fractions of a day.
fn date_of(time: &ExcelDateTime) -> Option<Date> {
    const END_OF_9999: f64 = 2_958_466.0;
    let (year, month, day, hour, minute, second, milli) =
        (time.as_f64() < END_OF_9999).then(|| time.to_ymd_hms_milli())?;
    let clock = NaiveTime::from_hms_opt(hour.into(), minute.into(), second.into())?;
    let date = Date::new(year.into(), month.into(), Some(day.into()))?.at(clock);
    Some(Date { start: date.start + TimeDelta::seconds((milli >= 500).into()), ..date })
}

/// `PT14H30M00S`.
fn iso_seconds(text: &str) -> Option<f64> {
    let parts = text.strip_prefix("PT")?.split_inclusive(['H', 'M', 'S']);
    let seconds = |part: &str| {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        let (_, length) = [("H", 3600.0), ("M", 60.0), ("S", 1.0)].into_iter().find(|(name, _)| *name == unit)?;
        Some(count.parse::<f64>().ok()? * length)
    };
    parts.map(seconds).sum()
}

/// A time of day or a duration, as text: `09:30`, `36:15:20`, `00:01:02,35`.
fn clock(seconds: f64) -> Cell {
    let millis = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 { "-" } else { "" };
    let mut text = format!("{sign}{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60);
    if !millis.is_multiple_of(60_000) {
        text += &format!(":{:02}", millis / 1000 % 60);
    }
    if !millis.is_multiple_of(1000) {
        text += format!(",{:03}", millis % 1000).trim_end_matches('0');
    }
    Cell::of(&text)
}
