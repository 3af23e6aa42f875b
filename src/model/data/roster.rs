//! A class list: any table, with its cells kept as they are written.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use super::DataFile;
use super::grid::{Cell, Grid, Row};
use super::notes;
use super::options::{Lines, Options, TotalRow};
use super::table::Table;
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{AS_TEXT, Json, Object};
use crate::limits;
use crate::turkish::casing;

/// The keys that name a column.
const ROLES: [&str; 3] = ["id", "name", "surname"];
// The usual headers, as `plain` gives them. The surest come first, since `No` may only count the rows.
const IDS: &str = "ogrencino ogrencinumarasi ogrencinosu ogrno okulno okulnumarasi studentid studentno studentnumber \
    ogrenciid idnumber numara numarasi kimliknumarasi number id no";
const FULL_NAMES: &str = "adsoyad adisoyadi advesoyad adivesoyadi adsoyadi isimsoyisim ogrenciadisoyadi ogrenciadsoyad \
    ogrencininadisoyadi tamad tamadi fullname namesurname nameandsurname studentname";
const NAMES: &str = "ad adi isim ogrenciadi ogrencininadi firstname givenname name ogrenci student";
const SURNAMES: &str = "soyad soyadi soyisim soyismi ogrencisoyadi ogrencininsoyadi surname lastname familyname";
const SUMMARIES: [&str; 4] = ["toplam", "total", "ortalama", "average"];

pub(crate) struct Student {
    pub id: String,
    /// With the surname.
    pub name: String,
}

pub(crate) struct Roster(pub Vec<Student>);

/// Makes an error at a row and a column.
type Blame<'a> = &'a dyn Fn(usize, usize, String) -> Diagnostic;

impl Roster {
    /// `keys` are those of a `data` run, and `ROLES`.
    pub(crate) fn read(path: &Path, keys: &Object) -> Result<Self> {
        // The hints were written for a run.
        let reworded =
            |hint: String| hint.replace("in params.toml", "in `--roster-key`").replace("params.toml", "`--roster-key`");
        Self::read_file(path, keys).map_err(|error| Diagnostic { hint: error.hint.map(reworded), ..error })
    }

    fn read_file(path: &Path, keys: &Object) -> Result<Self> {
        let known = || DataFile::KEYS[1..].iter().chain(&ROLES).copied();
        if let Some(key) = keys.keys().find(|key| !known().any(|known| known == *key)) {
            let hint = format!("the keys are {}", known().collect::<Vec<_>>().join(", "));
            return Err(Diagnostic::usage(format!("a roster has no key `{key}`")).hint(hint).suggest(key, known()));
        }
        let mut file = DataFile::new(keys, "").map_err(|wrong| Diagnostic::usage(wrong.error.message))?;
        file.path = path.strip_prefix(".").unwrap_or(path).display().to_string();
        let bytes = bytes(path, &file.path)?;
        let Some(mut grid) = file.grid(&bytes)? else { return Self::of_json(&file.read(&bytes)?, &file.path, keys) };

        // One id may well be the sum of two others.
        file.options.total_row.get_or_insert(TotalRow::Keep);
        if file.options.header_line.is_none() && file.options.columns.is_none() {
            find_students(&mut grid, &mut file.options);
        }
        let table = Table::find(grid, &file.options)?;
        let (columns, names): (Vec<_>, Vec<_>) = (table.columns().collect(), table.names().collect());
        let roles = Roles::among(&names, &file.path, keys)?;
        [roles.id, roles.name].into_iter().chain(roles.surname).try_for_each(|at| columns[at].check_formulas())?;
        let cells = |row: &Row| columns.iter().map(|column| row.cell(column.position).shown().into_owned()).collect();
        let blame = |row: usize, column: usize, message| {
            table.origin.error(&table.rows[row], columns[column].position, message)
        };
        Self::of_rows(table.rows.iter().map(cells).collect(), &roles, &file.path, &blame)
    }

    fn of_json(results: &Json, path: &str, keys: &Object) -> Result<Self> {
        let records = results["rows"].as_array().map_or(&[][..], Vec::as_slice);
        let names: Vec<&str> =
            records.iter().take(1).filter_map(Json::as_object).flat_map(Object::keys).map(String::as_str).collect();
        let cells = |record: &Json| names.iter().map(|name| as_text(&record[name])).collect();
        let blame = |row: usize, _, message| Diagnostic::error(format!("{path}, record {}: {message}", row + 1));
        Self::of_rows(records.iter().map(cells).collect(), &Roles::among(&names, path, keys)?, path, &blame)
    }

    fn of_rows(rows: Vec<Vec<String>>, roles: &Roles, path: &str, blame: Blame) -> Result<Self> {
        let (mut students, mut ids) = (Vec::new(), HashSet::new());
        for (at, cells) in rows.iter().enumerate() {
            let id = &cells[roles.id];
            let label = cells.iter().find(|cell| !cell.is_empty()).map(|cell| casing::slug(cell)).unwrap_or_default();
            let is_summary = label.split('-').any(|word| SUMMARIES.contains(&word));
            if is_summary && (id.is_empty() || casing::slug(id) == label) {
                continue;
            }
            if !id.contains(char::is_alphanumeric) {
                return Err(
                    blame(at, roles.id, "this student has no id".to_owned()).hint("fill it in, or delete the row")
                );
            }
            if !ids.insert(id.to_lowercase()) {
                return Err(blame(at, roles.id, format!("the id `{id}` is in the roster twice")));
            }
            let parts = [roles.name].into_iter().chain(roles.surname).flat_map(|at| cells[at].split_whitespace());
            students.push(Student { id: id.clone(), name: parts.collect::<Vec<_>>().join(" ") });
        }
        match students.len() {
            0 => Err(Diagnostic::error(format!("`{path}` has no students"))),
            1..=limits::STUDENTS => Ok(Self(students)),
            _ => Err(Diagnostic::error(format!("`{path}` is over the limit of {} students", limits::STUDENTS))),
        }
    }
}

/// Which columns hold what.
struct Roles {
    id: usize,
    name: usize,
    surname: Option<usize>,
}

impl Roles {
    fn among(columns: &[&str], path: &str, keys: &Object) -> Result<Self> {
        let positions: HashMap<String, usize> =
            columns.iter().enumerate().rev().map(|(at, name)| (plain(name), at)).collect();
        let usual = |headers: &str| headers.split(' ').find_map(|header| positions.get(header).copied());
        let missing = |what: String, role: &str| {
            let error = Diagnostic::error(format!("`{path}` has no column {what}"));
            let error = error.note(format!("its columns are: {}", columns.join(", ")));
            error.hint(format!("name the column with `--roster-key {role}=HEADER`"))
        };
        let stated = |role: &str| {
            let find = |header: String| {
                positions.get(&plain(&header)).copied().ok_or_else(|| missing(format!("`{header}`"), role))
            };
            keys.get(role).map(as_text).map(find).transpose()
        };
        let id = stated("id")?.or(usual(IDS)).ok_or_else(|| missing("of student numbers".to_owned(), "id"))?;
        let name = stated("name")?.or(usual(FULL_NAMES)).or(usual(NAMES));
        let name = name.ok_or_else(|| missing("of names".to_owned(), "name"))?;
        let is_full = usual(FULL_NAMES) == Some(name) && plain(columns[name]) != "studentname";
        Ok(Self { id, name, surname: stated("surname")?.or(usual(SURNAMES).filter(|_| !is_full)) })
    }
}

/// `Öğr. No` is `ogrno`.
fn plain(header: &str) -> String {
    casing::slug(header).replace('-', "")
}

/// Settles where the list starts and ends, whatever a registrar has put around it, if it has the usual headers.
fn find_students(grid: &mut Grid, options: &mut Options) {
    let position = |row: &Row, headers: &str| {
        let is_usual = |cell: &Cell| headers.split(' ').any(|header| header == plain(&cell.shown()));
        row.cells.iter().position(is_usual)
    };
    let names_in = |row: &Row| position(row, IDS).and(position(row, FULL_NAMES).or(position(row, NAMES)));
    let Some((line, names)) = grid.rows.iter().take(50).find_map(|row| Some((row.line, names_in(row)?))) else {
        return;
    };
    options.header_line = Some(line);
    // A long name without an id would pass for a note under the table.
    let has_name = |row: &Row| row.cell(names).text().is_some_and(|name| !name.contains(':') && !name.ends_with('.'));
    let last = grid.rows.iter().rposition(has_name).unwrap_or(0);
    if notes::start(&grid.rows, &grid.origin).is_ok_and(|start| start <= last) {
        grid.rows.truncate(last + 1);
        options.lines = Some(Lines::up_to(grid.rows[last].line));
    }
}

fn as_text(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.trim_start_matches(AS_TEXT).trim().to_owned(),
        other => other.to_string(),
    }
}

fn bytes(path: &Path, shown: &str) -> Result<Vec<u8>> {
    let unreadable = |error| Diagnostic::error(format!("cannot read `{shown}`: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > limits::DATA_BYTES as u64 {
        return Err(Diagnostic::error(format!(
            "`{shown}` is not a file of at most {}",
            limits::mebibytes(limits::DATA_BYTES)
        )));
    }
    fs::read(path).map_err(unreadable)
}
