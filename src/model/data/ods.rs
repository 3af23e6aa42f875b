//! What calamine does not tell of an OpenDocument workbook: its formats and merged cells, and whether it fits in memory.

use std::collections::HashSet;

use calamine::Dimensions;

use super::layout::{Format, Layout};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;

/// The widest that a sheet can be.
const COLUMNS: usize = 16_384;

/// One for each sheet. The file only counts its repeated cells and spaces, but calamine makes them all, so too many are
/// an error.
pub(super) fn layouts(path: &str, content: &str, styles: &str) -> Result<Vec<Layout>> {
    let (months, mut layouts) = (month_styles([content, styles]), Vec::new());
    let (mut earlier_cells, mut text_bytes) = (0usize, 0usize);
    for sheet in content.split("<table:table ").skip(1) {
        let (mut layout, mut column_styles) = (Layout::default(), Vec::new());
        let (mut rows, mut columns, mut width, mut spanned, mut copies) = (0..0u32, 0..0u32, 0, 0, 0);
        for (tag, text) in sheet.split('<').filter_map(|element| element.split_once('>')) {
            let count = |name: &str| attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1u32).max(1);
            let mut bytes = text.len();
            match tag.split([' ', '\n', '/']).next().unwrap_or_default() {
                "table:table-column" => {
                    let end = column_styles.len().saturating_add(count("number-columns-repeated") as usize);
                    column_styles.resize(end.min(COLUMNS), attribute(tag, "default-cell-style-name"));
                }
                "table:table-row" => {
                    (rows, columns) = (rows.end..rows.end.saturating_add(count("number-rows-repeated")), 0..0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = columns.end..columns.end.saturating_add(count("number-columns-repeated"));
                    copies = 0;
                    if !tag.contains("value") && !tag.contains("formula") {
                        continue;
                    }
                    width = width.max(columns.end as usize);
                    (spanned, copies) = (width * rows.end as usize, rows.len() * columns.len());
                    if spanned > 2 * limits::TABLE_CELLS - earlier_cells {
                        let message = format!("`{path}` is over the limit of {} cells", limits::TABLE_CELLS);
                        return Err(Diagnostic::error(message).hint("look for a stray cell far from the table"));
                    }
                    let held = ["formula", "string-value", "date-value", "time-value"].map(|it| attribute(tag, it));
                    bytes += held.into_iter().flatten().map(str::len).sum::<usize>();

                    let (kind, own_style) = (attribute(tag, "value-type"), attribute(tag, "style-name"));
                    for column in columns.clone() {
                        let style = own_style.or_else(|| *column_styles.get(column as usize)?);
                        let format = match kind {
                            Some("percentage") => Format::Percent,
                            Some("date") if style.is_some_and(|style| months.contains(style)) => Format::Month,
                            _ => continue,
                        };
                        rows.clone().for_each(|row| layout.set((row, column), format));
                    }
                    if let height @ 2.. = count("number-rows-spanned") {
                        let end = (rows.start.saturating_add(height - 1), columns.start);
                        layout.merges.push(Dimensions { start: (rows.start, columns.start), end });
                    }
                }
                "text:s" => bytes += count("text:c") as usize,
                _ => {}
            }
            text_bytes = text_bytes.saturating_add(bytes.saturating_mul(copies));
            super::archive::check_unpacked(path, text_bytes as u64)?;
        }
        earlier_cells += spanned;
        layouts.push(layout);
    }
    Ok(layouts)
}

/// The names of the cell styles that show a date's year and not its day.
fn month_styles(parts: [&str; 2]) -> HashSet<&str> {
    let between = |opener, closer| {
        let rests = parts.into_iter().flat_map(move |xml| xml.split::<&str>(opener).skip(1));
        rests.filter_map(move |rest| rest.split::<&str>(closer).next())
    };
    let patterns: HashSet<&str> = between("<number:date-style", "</number:date-style")
        .filter(|pattern| pattern.contains("<number:year") && !pattern.contains("<number:day"))
        .filter_map(|pattern| attribute(pattern, "style:name"))
        .collect();
    between("<style:style", ">")
        .filter(|style| attribute(style, "data-style-name").is_some_and(|pattern| patterns.contains(pattern)))
        .filter_map(|style| attribute(style, "style:name"))
        .collect()
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(name)?.1.split(['"', '\'']).nth(1)
}
