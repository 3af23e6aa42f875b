//! The number formats of an .xls workbook, which calamine does not tell. The names are those of [MS-XLS] and [MS-CFB].

use std::collections::HashMap;
use std::iter::successors;

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::layout::{Format, Layout};

const BOF: usize = 0x809;
const BOUND_SHEET: usize = 0x85;
const FORMAT: usize = 0x41e;
const XF: usize = 0xe0;
const NUMBER: usize = 0x203;
const RK: usize = 0x27e;
const MUL_RK: usize = 0xbd;
const FORMULA: usize = 0x6;
const BIFF8: usize = 0x600;

/// One for each sheet. None if the file is damaged.
pub(super) fn layouts(file: &[u8]) -> Option<Vec<Layout>> {
    let stream = workbook_stream(file)?;
    let mut formats = HashMap::from([(9, Format::Percent), (10, Format::Percent), (17, Format::Month)]);
    formats.extend([18, 19, 20, 21, 45, 47].map(|id| (id, Format::Clock)));
    let (mut styles, mut layouts, mut starts) = (Vec::new(), Vec::<Layout>::new(), HashMap::new());
    let (is_biff8, mut at, mut sheet) = (short(&stream, 4)? == BIFF8, 0, None);
    while let Some(record) = short(&stream, at + 2).and_then(|length| stream.get(at + 4..at + 4 + length)) {
        match (short(&stream, at)?, sheet) {
            // A chart inside a sheet has a start and numbers of its own.
            (BOF, _) => sheet = starts.get(&at).copied(),
            (BOUND_SHEET, None) => {
                starts.insert(long(record, 0)?, layouts.len());
                layouts.push(Layout::default());
            }
            (FORMAT, None) => {
                let encoding = if is_biff8 && record.get(4)? & 1 == 1 { UTF_16LE } else { WINDOWS_1252 };
                let (code, _) = encoding.decode_without_bom_handling(record.get(if is_biff8 { 5 } else { 3 }..)?);
                formats.insert(short(record, 0)?, Format::of(&code));
            }
            (XF, None) => styles.push(short(record, 2)?),
            (kind @ (NUMBER | RK | FORMULA | MUL_RK), Some(sheet)) => {
                let (row, first) = (short(record, 0)?, short(record, 2)?);
                for cell in 0..if kind == MUL_RK { (record.len() - 4) / 6 } else { 1 } {
                    let format = styles.get(short(record, 4 + 6 * cell)?).and_then(|id| formats.get(id));
                    layouts[sheet].set((row as u32, (first + cell) as u32), format.copied().unwrap_or_default());
                }
            }
            _ => {}
        }
        at += 4 + record.len();
    }
    Some(layouts)
}

/// The file is a small disk, whose table gives each sector the next one of its stream.
fn workbook_stream(file: &[u8]) -> Option<Vec<u8>> {
    let size = if short(file, 30)? == 12 { 4096 } else { 512 };
    let sectors: Vec<&[u8]> = file.chunks(size).skip(1).collect();
    // The header lists the table's first sectors, and a chain of lists has the rest.
    let lists = successors(sectors.get(long(file, 68)?), |list| sectors.get(long(list, size - 4)?));
    let lists = [file.get(76..512)].into_iter().chain(lists.map(|list| list.get(..size - 4)));
    let listed = lists.map_while(|list| list).flat_map(|list| list.chunks(4)).take(sectors.len());
    let table = listed.map_while(|number| sectors.get(long(number, 0)?).copied()).collect::<Vec<_>>().concat();

    let directory = chain(&sectors, &table, long(file, 48)?);
    let named = |name: &str| {
        let is_named = |entry: &&[u8]| UTF_16LE.decode(entry).0.to_lowercase().starts_with(name);
        directory.chunks(128).find(is_named)
    };
    let entry = named("workbook\0").or_else(|| named("book\0"))?;
    let (start, length) = (long(entry, 116)?, long(entry, 120)?);
    let mut stream = if length < long(file, 56)? {
        // Short streams share one, which has small sectors and a table of its own.
        let shared = chain(&sectors, &table, long(&directory, 116)?);
        chain(&shared.chunks(64).collect::<Vec<_>>(), &chain(&sectors, &table, long(file, 60)?), start)
    } else {
        chain(&sectors, &table, start)
    };
    stream.truncate(length);
    Some(stream)
}

fn chain(sectors: &[&[u8]], table: &[u8], start: usize) -> Vec<u8> {
    let numbers = successors(Some(start), |number| long(table, number.checked_mul(4)?)).take(sectors.len());
    numbers.map_while(|number| sectors.get(number).copied()).collect::<Vec<_>>().concat()
}

fn short(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
