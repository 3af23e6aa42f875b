//! `data` runs on Excel and OpenDocument workbooks.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};
use serde_json::{Value, json};

use crate::data::read;
use crate::driver::Course;

type Written = Result<(), XlsxError>;

/// A sheet whose first row is `header`.
fn sheet(name: &str, header: &[&str], fill: impl FnOnce(&mut Worksheet) -> Written) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap().write_row(0, 0, header.iter().copied()).unwrap();
    fill(&mut sheet).unwrap();
    sheet
}

fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

#[track_caller]
fn rows(book: &[u8], keys: &str) -> Value {
    read("m.xlsx", book, keys).ok().json()["m"]["rows"].take()
}

#[test]
fn cells_read_as_the_sheet_shows_them() {
    let cells = [
        ("gün", 46027.0, "dd.mm.yyyy", json!("2026-01-05")),
        ("ay", 46023.0, "mmm-yy", json!("2026-01-XX")),
        ("an", 46_027.604_166_666, "dd.mm.yyyy hh:mm", json!("2026-01-05T14:30:00")),
        ("saat", 0.395_833_333_333, "hh:mm", json!("09:30")),
        ("süre", 1.5, "[h]:mm", json!("36:00")),
        ("pay", 0.125, "0.0%", json!(0.125)),
        ("puan", 12.5, "0.0\"%\"", json!(12.5)),
        ("x", 0.1 + 0.2, "General", json!(0.3)),
        ("y", 1.234, "#,##0.000", json!(1.234)),
    ];
    let book = book([sheet("S", &cells.each_ref().map(|cell| cell.0), |sheet| {
        for (position, (_, number, format, _)) in (0..).zip(&cells) {
            sheet.write_with_format(1, position, *number, &Format::new().set_num_format(*format))?;
        }
        Ok(())
    })]);
    let results = &read("m.xlsm", book, "").ok().json()["m"];
    assert_eq!(results["rows"][0], cells.into_iter().map(|(name, .., value)| (name, value)).collect::<Value>());
    assert_eq!(results["fractions"], json!(["pay"]));
}

#[test]
fn older_and_open_formats_read_the_same() {
    let expected = json!([
        { "Şube": "Muğla", "Tarih": "2025-12-28", "Saat": "09:30", "Kur": 0.3 },
        { "Şube": "Van", "Tarih": "2026-01-05", "Saat": "14:00", "Kur": 43 },
    ]);
    assert_eq!(read("m.xls", include_bytes!("../data/kur.xls"), "").ok().json()["m"]["rows"], expected);
    assert_eq!(read("m.ods", include_bytes!("../data/kur.ods"), "").ok().json()["m"]["rows"], expected);
}

/// An OpenDocument workbook. `content` has its styles and sheets.
fn open_document(content: &str) -> Vec<u8> {
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<office:document-content>{content}</office:document-content>")),
    ] {
        packed.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        packed.write_all(text.as_bytes()).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

#[test]
fn older_and_open_formats_have_their_percentages_months_and_merged_cells() {
    let expected = json!([
        { "Bölge": "Ege", "Ay": "2026-01-XX", "Gün": "2026-01-01", "Artış (%)": 0.125, "Pay (%)": 1, "Puan (%)": 0.5 },
        { "Bölge": "Ege", "Ay": "2026-02-XX", "Gün": "2026-02-01", "Artış (%)": 0.3333, "Pay (%)": 2, "Puan (%)": 0.75 },
    ]);
    // One table, on a second sheet. The short file keeps it in the small sectors of its container.
    let files: [(&str, &[u8]); 3] = [
        ("m.xls", include_bytes!("../data/formats.xls")),
        ("m.xls", include_bytes!("../data/formats-short.xls")),
        ("m.ods", include_bytes!("../data/formats.ods")),
    ];
    for (name, file) in files {
        let results = &read(name, file, "").ok().json()["m"];
        assert_eq!((&results["rows"], &results["fractions"]), (&expected, &json!(["Artış (%)", "Pay (%)"])), "{name}");
    }
}

#[test]
fn a_report_with_merged_cells_a_total_and_notes() {
    let book = book([sheet("S", &["Nüfus raporu"], |sheet| {
        let plain = Format::new();
        sheet.merge_range(2, 0, 3, 0, "Bölge", &plain)?.merge_range(2, 1, 2, 2, "Nüfus", &plain)?;
        sheet.write_row(3, 1, ["Erkek", "Kadın"])?.merge_range(4, 0, 5, 0, "Ege", &plain)?;
        sheet.write_row(4, 1, [10, 20])?.write(5, 1, "1.234,5")?.write(5, 2, 40)?;
        sheet.write(6, 0, "Toplam")?.write(6, 2, Formula::new("=SUM(C5:C6)").set_result("60"))?;
        sheet.write(8, 0, "Kaynak: TÜİK").map(drop)
    })]);
    let expected = json!([
        { "Bölge": "Ege", "Erkek": 10, "Kadın": 20 },
        { "Bölge": "Ege", "Erkek": 1234.5, "Kadın": 40 },
    ]);
    assert_eq!(rows(&book, ""), expected);
}

#[test]
fn the_sheet_is_the_only_visible_one_with_data_or_is_named() {
    let data = |name: &str, n: i32| sheet(name, &["ad", "n"], |sheet| sheet.write(1, 0, "a")?.write(1, 1, n).map(drop));
    let mut hidden = data("Eski", 1);
    hidden.set_hidden(true);
    let one = book([sheet("Kapak", &["Rapor"], |_| Ok(())), hidden, data("Veri", 2), Worksheet::new()]);
    assert_eq!((&rows(&one, "")[0]["n"], &rows(&one, "sheet = \"Eski\"")[0]["n"]), (&json!(2), &json!(1)));
    let two = book([data("2024", 1), data("2025", 2)]);
    read("m.xlsx", &two, "").fails(&["several sheets", "`2024`, `2025`", "sheet = "]);
    read("m.xlsx", &two, "sheet = \"2026\"").fails(&["no sheet `2026`", "2025"]);
    assert_eq!(rows(&two, "sheet = 2025")[0]["n"], 2);
    read("m.xlsx", book([Worksheet::new()]), "").fails(&["is empty"]);
}

#[test]
fn a_cell_with_no_sure_value_is_named() {
    let with = |formula: Formula| {
        book([sheet("S", &["a", "n"], |sheet| sheet.write(1, 0, 1)?.write(1, 1, formula).map(drop))])
    };
    read("m.xlsx", with(Formula::new("=A2*2")), "").fails(&["sheet `S`, cell B2", "never computed"]);
    let divided = with(Formula::new("=A2/0").set_result("#DIV/0!"));
    read("m.xlsx", &divided, "").fails(&["cell B2", "missing = [\"#DIV/0!\"]"]);
    assert_eq!(rows(&divided, "missing = [\"#DIV/0!\"]"), json!([{ "a": 1, "n": null }]));
    let typed = book([sheet("S", &["n"], |sheet| sheet.write(1, 0, 5)?.write(2, 0, "1.250").map(drop))]);
    read("m.xlsx", typed, "").fails(&["cell A3", "ambiguous", "decimal"]);
}

#[test]
fn damaged_and_vast_workbooks() {
    read("m.xlsx", "PK", "").fails(&["cannot be read as a workbook"]);
    read("m.xls", "<html><table>", "").fails(&["cannot be read as a workbook"]);
    read("m.ods", include_bytes!("../data/far-cell.ods"), "").fails(&["limit of 3000000 cells"]);
    let far =
        book([sheet("S", &["a", "n"], |sheet| sheet.write_row(1, 0, [1, 2])?.write(1_048_575, 16_383, "x").map(drop))]);
    read("m.xlsx", &far, "").fails(&["cell XFD1048576", "lines = \"1-2\""]);
    assert_eq!(rows(&far, "lines = \"1-2\""), json!([{ "a": 1, "n": 2 }]));
}

#[test]
fn a_small_workbook_that_unpacks_to_gigabytes_is_refused_in_little_memory() {
    let refused = |name: &str, file: Vec<u8>, saying: &str| {
        let course = Course::of("", &format!("[m]\ndata = \"{name}\""));
        course.write(&format!("lessons/a/{name}"), file).shell("ulimit -v 1048576; $DERS build").fails(&[saying, name]);
    };
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    packed.start_file("0", zip::write::SimpleFileOptions::default()).unwrap();
    packed.write_all(&vec![b' '; 16 << 20]).unwrap();
    let mut part = packed.finish_into_readable().unwrap();
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    (0..256).for_each(|name| packed.raw_copy_file_rename(part.by_index(0).unwrap(), name.to_string()).unwrap());
    refused("m.xlsx", packed.finish().unwrap().into_inner(), "256 MiB once it is unpacked");

    let repeated = |columns: usize, attribute: &str, text: &str| {
        open_document(&format!(
            "<table:table table:name='S'><table:table-row table:number-rows-repeated='100000'>\
             <table:table-cell table:number-columns-repeated='{columns}' {attribute}><text:p>{text}</text:p>\
             </table:table-cell></table:table-row></table:table>"
        ))
    };
    for text in [&"a".repeat(4000), "<text:s text:c='32000'/>"] {
        refused("m.ods", repeated(10, "office:value-type='string'", text), "256 MiB once it is unpacked");
    }
    refused("m.ods", repeated(900, "table:formula='of:=1'", ""), "limit of 3000000 cells");
}
