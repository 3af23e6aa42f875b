//! Lays a report out once, as chapters of parts, which each format then writes its own way.

mod causes;
mod html;
mod markdown;
mod terminal;

use super::report::{
    Cause, Figure, Lesson, Listing, Move, Redline, Report, Sentence, Status, Stopped, Stretch, Structure, Table, Value,
};
use crate::render::markdown::record::Accepted;
use crate::turkish::number::Number;

pub(crate) use self::html::html;
pub(crate) use self::markdown::markdown;
pub(crate) use self::terminal::terminal;

const NO_CHANGES: &str = "No changes.";

/// About one lesson, or about the course.
struct Chapter<'a> {
    title: String,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    title: &'static str,
    /// If a reviewer need not read it: how many entries it folds away.
    folded: Option<usize>,
    items: Vec<Item<'a>>,
}

enum Item<'a> {
    /// A heading or a caption of the lesson.
    Section(&'a str),
    Line(Redline),
    /// About the line above.
    Note(String),
    Alert(String),
    Code(&'a [Stretch]),
    /// The header is the first row.
    Grid(Vec<Vec<Redline>>),
    Figure(&'a Figure),
}

fn plain(text: impl Into<String>) -> Redline {
    vec![Stretch::Same(text.into())]
}

fn lines<'a>(texts: impl IntoIterator<Item = String>) -> Vec<Item<'a>> {
    texts.into_iter().map(|text| Item::Line(plain(text))).collect()
}

fn chapters(report: &Report) -> Vec<Chapter<'_>> {
    let mut chapters = Vec::new();
    if !report.course.is_empty() {
        let part = Part { title: "Changed", folded: None, items: lines(report.course.iter().map(causes::of_course)) };
        chapters.push(Chapter { title: "The course".to_owned(), parts: vec![part] });
    }
    for lesson in &report.lessons {
        let title = match (lesson.status, &lesson.old_name) {
            (_, Some(old)) => format!("{} (renamed from {old})", lesson.name),
            (Status::Changed, _) => lesson.name.clone(),
            (status, _) => format!("{} ({}): {}", lesson.name, word(status), lesson.title),
        };
        chapters.push(Chapter { title, parts: parts(lesson) });
    }
    chapters
}

/// What a reviewer must read comes first.
fn parts(lesson: &Lesson) -> Vec<Part<'_>> {
    let (calm, alarming): (Vec<_>, Vec<_>) = lesson.numbers.iter().partition(|sentence| sentence.alerts.is_empty());
    let (edited, computed): (Vec<_>, Vec<_>) = lesson.tables.iter().partition(|table| table.is_edited);
    let (outputs, code): (Vec<_>, Vec<_>) = lesson.listings.iter().partition(|listing| listing.is_output);
    let renumbered = lesson.renumbered.iter().map(|label| format!("{} → {}", label.old, label.new));
    let is_whole = matches!(lesson.status, Status::Added | Status::Removed);
    let open = |title, items| Part { title, folded: None, items };
    let folded = |title, count, items| Part { title, folded: Some(count), items };
    let mut parts = vec![
        open("Cause", lines(causes::of_lesson(lesson))),
        open("Stopped", lesson.stopped.iter().flat_map(stopped).collect()),
        open("Accepted as still true", lesson.accepted.iter().flat_map(accepted).collect()),
        open("Values moved far, and nothing guards the words", sentences(alarming)),
        Part {
            title: if is_whole { "Text" } else { "Wording changed" },
            folded: (lesson.status == Status::Removed).then_some(lesson.wording.len()),
            items: sentences(&lesson.wording),
        },
        open("Moved", lesson.moves.iter().flat_map(moved).collect()),
        open("Structure, emphasis and links", by_section(&lesson.structure, |one| &one.section, structure)),
        open("Edited tables", edited.into_iter().flat_map(table).collect()),
        open("Listings", listings(code)),
        folded("Only values moved", calm.len(), sentences(calm)),
        folded("Tables", computed.len(), computed.into_iter().flat_map(table).collect()),
        folded("Output of cells", outputs.len(), listings(outputs)),
        folded("Figures", lesson.figures.len(), lesson.figures.iter().map(Item::Figure).collect()),
        folded("Renumbered", lesson.renumbered.len(), lines(renumbered)),
        folded("Values", lesson.values.len(), values(&lesson.values)),
    ];
    parts.retain(|part| !part.items.is_empty());
    parts
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Changed => "changed",
        Status::Added => "added",
        Status::Removed => "removed",
        Status::Renamed => "renamed",
    }
}

fn figure_line(figure: &Figure) -> String {
    format!("{} ({}: {})", figure.title, word(figure.status), figure.path)
}

/// Each entry's items, with a section named where it starts.
fn by_section<'a, T>(
    entries: impl IntoIterator<Item = &'a T>,
    section: fn(&T) -> &String,
    items: fn(&'a T) -> Vec<Item<'a>>,
) -> Vec<Item<'a>> {
    let (mut all, mut last) = (Vec::new(), "");
    for entry in entries {
        if std::mem::replace(&mut last, section(entry)) != last && !last.is_empty() {
            all.push(Item::Section(last));
        }
        all.extend(items(entry));
    }
    all
}

fn stopped(Stopped { sentence, place, reasons }: &Stopped) -> impl Iterator<Item = Item<'_>> {
    [Item::Line(plain(sentence)), Item::Alert(place.clone())].into_iter().chain(reasons.iter().cloned().map(Item::Note))
}

fn accepted(Accepted { sentence, was, .. }: &Accepted) -> impl Iterator<Item = Item<'_>> {
    let before = (was != sentence).then(|| Item::Alert(format!("it was written as: {was}")));
    [Item::Line(plain(sentence))].into_iter().chain(before)
}

fn sentences<'a>(sentences: impl IntoIterator<Item = &'a Sentence>) -> Vec<Item<'a>> {
    by_section(
        sentences,
        |sentence| &sentence.section,
        |sentence| {
            let label = sentence.label.iter().map(|label| Stretch::Same(format!("{label}. ")));
            let mut items = vec![Item::Line(label.chain(sentence.redline.iter().cloned()).collect())];
            // An edit alone goes without saying.
            if sentence.causes.iter().any(|cause| *cause != Cause::Edit) {
                items.push(Item::Note(sentence.causes.iter().map(causes::in_words).collect::<Vec<_>>().join("; ")));
            }
            if !sentence.alerts.is_empty() {
                items.push(Item::Alert(format!("unguarded: {}", sentence.alerts.join("; "))));
            }
            items
        },
    )
}

fn moved(Move { text, from, to }: &Move) -> [Item<'_>; 2] {
    let [old, new] =
        [from, to].map(|section| if section.is_empty() { "the start".to_owned() } else { format!("§ {section}") });
    [
        Item::Line(plain(text)),
        Item::Note(if from == to { format!("within {new}") } else { format!("from {old} to {new}") }),
    ]
}

fn structure(Structure { text, change, .. }: &Structure) -> Vec<Item<'_>> {
    vec![Item::Line(plain(text)), Item::Note(change.clone())]
}

fn listings(listings: Vec<&Listing>) -> Vec<Item<'_>> {
    by_section(listings, |listing| &listing.section, |listing| vec![Item::Code(&listing.lines)])
}

fn table(table: &Table) -> [Item<'_>; 2] {
    let rows = table.rows.iter().map(|row| row.cells.clone());
    [Item::Section(&table.title), Item::Grid([table.header.clone()].into_iter().chain(rows).collect())]
}

/// The change is written as the lesson writes the values beside it.
fn values(values: &[Value]) -> Vec<Item<'_>> {
    let change = |value: &Value| {
        let change = value.change?;
        Some(format!(
            "{}%{}",
            if change < 0.0 { "-" } else { "+" },
            Number::from_f64(change.abs())?.shifted(2).rounded(2)
        ))
    };
    let row = |value: &Value| {
        let place = match (&value.row, &value.column) {
            (Some(row), Some(column)) => format!("{row} · {column}"),
            _ if value.section.is_empty() => String::new(),
            _ => format!("§ {}", value.section),
        };
        let cells =
            [place, value.expression.clone(), value.old.clone(), value.new.clone(), change(value).unwrap_or_default()];
        cells.map(plain).into()
    };
    let header = ["Where", "Expression", "Old", "New", "Change"].map(plain).into();
    if values.is_empty() {
        Vec::new()
    } else {
        vec![Item::Grid([header].into_iter().chain(values.iter().map(row)).collect())]
    }
}

/// A redline, with `escape` on its text and each change between the given marks.
fn marked(
    redline: &[Stretch],
    escape: fn(&str) -> String,
    [old_open, old_close, new_open, new_close]: [&str; 4],
) -> String {
    let piece = |piece: &Stretch| match piece {
        Stretch::Same(text) => escape(text),
        Stretch::Old(text) => format!("{old_open}{}{old_close}", escape(text)),
        Stretch::New(text) => format!("{new_open}{}{new_close}", escape(text)),
    };
    redline.iter().map(piece).collect()
}

const TAGS: [&str; 4] = ["<del>", "</del>", "<ins>", "</ins>"];
