//! The limits on input, each well above real use. Past one, ders refuses instead of filling memory or hanging.

use std::time::Duration;

use crate::diagnostic::Diagnostic;

const MIB: usize = 1 << 20;

/// A lesson, an include, a listing or a TOML file.
pub(crate) const SOURCE_BYTES: usize = 8 * MIB;
/// A `lesson.lock`.
pub(crate) const LOCK_BYTES: usize = 128 * MIB;
/// A data file, or what a command prints.
pub(crate) const DATA_BYTES: usize = 16 * MIB;
/// The numbers, strings, lists and objects of one run's results.
pub(crate) const DATA_VALUES: usize = 1_000_000;
/// The rows of a table.
pub(crate) const TABLE_ROWS: usize = 250_000;
/// The cells of a table.
pub(crate) const TABLE_CELLS: usize = 3_000_000;
/// A workbook once it is unpacked.
pub(crate) const WORKBOOK_BYTES: usize = 256 * MIB;
/// An image or another file that a lesson links to.
pub(crate) const ATTACHMENT_BYTES: usize = 64 * MIB;
/// The copy of a lesson's folder that a command runs in.
pub(crate) const COPY_BYTES: usize = 1024 * MIB;
/// The files that one run writes.
pub(crate) const RUN_FILES: usize = 1000;
/// A lesson's text once it is filled in, and any one string in it.
pub(crate) const RENDERED_BYTES: usize = 32 * MIB;
/// The line ends, sentence ends and signs of Markdown in that text. Each can start a part of its tree.
pub(crate) const MARKS: usize = 500_000;
/// The words of that text.
pub(crate) const WORDS: usize = 1_000_000;
/// The sources that one lesson cites.
pub(crate) const CITED: usize = 10_000;
/// The tags of one file.
pub(crate) const TAGS: usize = 100_000;
/// The names, numbers, strings and signs in those tags.
pub(crate) const TOKENS: usize = 1_000_000;
/// The values and claims of one lesson.
pub(crate) const PRINTED_VALUES: usize = 250_000;
/// The formatted values that a template makes, printed or not.
pub(crate) const FORMATTED_VALUES: usize = 2_000_000;
/// The digits of a whole number.
pub(crate) const WHOLE_DIGITS: usize = 10_000;
/// Quotes, lists and emphasis inside one another.
pub(crate) const NESTING: usize = 100;
/// The `elif` tags of one `if`.
pub(crate) const BRANCHES: usize = 200;
/// Tags run by loops, includes and components, plus items visited by filters.
pub(crate) const TEMPLATE_STEPS: usize = 20_000_000;
/// The backstop for work that steps do not count.
pub(crate) const TEMPLATE_TIME: Duration = Duration::from_secs(20);
/// Includes inside includes, and `like` runs of `like` runs.
pub(crate) const DEPTH: usize = 32;
/// The points of one plot.
pub(crate) const PLOT_POINTS: usize = 200_000;
/// The characters of one formula.
pub(crate) const FORMULA_BYTES: usize = 4000;
/// Larger code blocks are shown without colour.
pub(crate) const HIGHLIGHTED_BYTES: usize = 200_000;
/// The combinations of the knobs on one page.
pub(crate) const KNOB_STATES: usize = 1000;
/// The combinations of one lesson's knobs, hidden ones included.
pub(crate) const VARIANTS: usize = 20_000;
/// The students of one roster.
pub(crate) const STUDENTS: usize = 5000;
/// The questions of a Moodle bank.
pub(crate) const BANK_BYTES: usize = 256 * MIB;
/// The settings that `ders vary` tries for one lesson.
pub(crate) const VARY_RUNS: usize = 100_000;
/// A command's running time, unless it sets `run_timeout`.
pub(crate) const RUN_TIME: Duration = Duration::from_secs(120);

/// A size as messages name it.
pub(crate) fn mebibytes(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}

pub(crate) fn text_too_long() -> Diagnostic {
    Diagnostic::error(format!("the lesson's text is over the limit of {}", mebibytes(RENDERED_BYTES)))
}

pub(crate) fn too_many_values() -> Diagnostic {
    Diagnostic::error(format!("the lesson is over the limit of {PRINTED_VALUES} values and claims"))
}
