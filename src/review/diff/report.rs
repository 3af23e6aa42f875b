//! What a diff found. This is also the shape of `--format json`.

use serde::Serialize;

use crate::json::Json;
use crate::render::markdown::record::Accepted;

#[derive(Serialize)]
pub(crate) struct Report {
    pub changed: bool,
    pub course: Vec<CourseChange>,
    /// Those that differ, in reading order.
    pub lessons: Vec<Lesson>,
}

#[derive(Serialize)]
pub(crate) struct CourseChange {
    /// A key of `course.toml`, or a file of the layout, which has neither value.
    pub what: String,
    pub old: Json,
    pub new: Json,
}

#[derive(Default, Serialize)]
pub(crate) struct Lesson {
    pub name: String,
    pub title: String,
    pub status: Status,
    /// The name that it had, if it was renamed.
    pub old_name: Option<String>,
    pub parameters: Vec<Parameter>,
    /// Besides the parameters.
    pub causes: Vec<Cause>,
    /// The sentences at which a build stops.
    pub stopped: Vec<Stopped>,
    /// Sentences that were edited, added or removed, or whose branch flipped.
    pub wording: Vec<Sentence>,
    /// Sentences in which only values and their suffixes moved.
    pub numbers: Vec<Sentence>,
    pub moves: Vec<Move>,
    pub structure: Vec<Structure>,
    pub renumbered: Vec<Renumbered>,
    pub listings: Vec<Listing>,
    pub tables: Vec<Table>,
    pub figures: Vec<Figure>,
    pub values: Vec<Value>,
    /// Sentences that still stand, but have lost a claim.
    pub unclaimed: Vec<String>,
    /// Stopped sentences that the author has since said are still true.
    pub accepted: Vec<Accepted>,
    /// Only markup, links or linked files changed.
    pub formatting: bool,
}

/// In the order in which a report names them.
#[derive(Clone, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub(crate) enum Cause {
    Data(String),
    Program(String),
    Cells(String),
    /// A `set`.
    Definition(String),
    Expression(String),
    Edit,
    /// With the condition of its `if`.
    Branch(String),
    EditOrBranch(String),
    Loop,
    /// This expression prints other words.
    Printed(String),
    Listing,
    /// One that the lesson links to.
    File(String),
    /// Results moved, and nothing that is recorded explains it.
    Unrecorded,
    /// The same, in a lesson that runs a program.
    UnrecordedInput,
    /// The same, and only figures changed.
    Figure,
    /// The old side has format 1.
    EarlierRelease,
}

#[derive(Serialize)]
pub(crate) struct Stopped {
    pub sentence: String,
    /// Its file and line.
    pub place: String,
    pub reasons: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Move {
    /// How the block starts.
    pub text: String,
    /// Its sections.
    pub from: String,
    pub to: String,
}

/// A change of a block's kind, of emphasis or of a link.
#[derive(Serialize)]
pub(crate) struct Structure {
    pub section: String,
    pub text: String,
    pub change: String,
}

#[derive(Serialize)]
pub(crate) struct Renumbered {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    #[default]
    Changed,
    Added,
    Removed,
    Renamed,
}

#[derive(Serialize)]
pub(crate) struct Parameter {
    pub path: String,
    pub old: Option<Json>,
    pub new: Option<Json>,
}

/// Text with its changes marked.
pub(crate) type Redline = Vec<Stretch>;

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stretch {
    Same(String),
    Old(String),
    New(String),
}

#[derive(Serialize)]
pub(crate) struct Sentence {
    pub section: String,
    /// Of the caption or the block that it opens.
    pub label: Option<String>,
    pub old: Option<String>,
    pub new: Option<String>,
    pub redline: Redline,
    /// Why its words may no longer fit its numbers.
    pub alerts: Vec<String>,
    /// What changed its words.
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
pub(crate) struct Listing {
    pub section: String,
    /// A cell printed it.
    pub is_output: bool,
    pub lines: Redline,
}

#[derive(Serialize)]
pub(crate) struct Table {
    pub title: String,
    /// Its typed words changed.
    pub is_edited: bool,
    pub header: Vec<Redline>,
    /// Only those that changed.
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub status: Status,
    pub cells: Vec<Redline>,
}

#[derive(Serialize)]
pub(crate) struct Figure {
    pub title: String,
    pub status: Status,
    /// In `out/markdown/`.
    pub path: String,
    /// The old and the new picture, as data URLs.
    #[serde(skip)]
    pub pictures: [Option<String>; 2],
}

#[derive(Serialize)]
pub(crate) struct Value {
    pub expression: String,
    /// Where it first stands: under a heading, or in a table.
    pub section: String,
    pub row: Option<String>,
    pub column: Option<String>,
    pub old: String,
    pub new: String,
    pub old_raw: Json,
    pub new_raw: Json,
    /// As a fraction of the old value.
    pub change: Option<f64>,
}

impl Status {
    pub(super) fn of<T>(old: &Option<T>, new: &Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

impl Cause {
    /// It can explain why values moved.
    pub(super) fn is_input(&self) -> bool {
        matches!(self, Self::Data(_) | Self::Program(_) | Self::Cells(_) | Self::Definition(_) | Self::Expression(_))
    }
}
