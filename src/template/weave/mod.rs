//! From marks to a document: a draft first, then passes that each collect edits to it.

mod anchors;
pub(super) mod draft;
mod following;
pub(super) mod html;
mod links;
mod listing;
mod sentences;
mod suffixes;

use std::ops::Range;

use self::draft::Draft;
use super::library::printed::Printed;
use super::mark::Mark;
use super::source::Tables;
use crate::course::{Course, Lesson};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::structure::{PassageKind, Structure, Zone};
use crate::document::{Claim, Document, Figure, Listing, Slot, Value, marker};
use crate::edits::Edits;
use crate::json::Json;
use crate::plot::Chart;
use crate::turkish::number::Number;
use crate::turkish::quantity::PERCENT_PREFIXES;
use crate::turkish::reading::Kind;

const LONGEST_SENTENCE: usize = 500;

/// What the passes share. Offsets refer to `text`, the draft.
struct Weaver<'a> {
    course: &'a Course,
    lesson: &'a Lesson,
    text: &'a str,
    structure: &'a Structure,
    /// What a reader sees of the HTML that the author typed.
    html_text: Vec<Range<usize>>,
    document: Document,
    edits: Edits,
    diagnostics: &'a mut Vec<Diagnostic>,
}

pub(super) fn weave(
    marks: impl Iterator<Item = Mark>,
    tables: &Tables,
    (course, lesson): (&Course, &Lesson),
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Document> {
    let mut draft = Draft::default();
    for mark in marks {
        add(&mut draft, mark, tables, (course, lesson), diagnostics)?;
    }
    draft.close();
    let Draft { mut document, points, .. } = draft;
    let text = std::mem::take(&mut document.skeleton);
    let structure = Structure::of(&text);
    let mut weaver = Weaver {
        course,
        lesson,
        text: &text,
        structure: &structure,
        html_text: structure.html().flat_map(|range| html::between_tags(&text, range)).collect(),
        document,
        edits: Edits::default(),
        diagnostics,
    };
    weaver.land_slots();
    let captions = weaver.number_captions();
    weaver.inflect();
    let claimed = weaver.guard_sentences(&points);
    weaver.name_anchors(captions);
    weaver.resolve_links();
    weaver.check_markup();

    let Weaver { mut document, edits, .. } = weaver;
    let (skeleton, shifts) = edits.apply(&text);
    for (index, sentence) in claimed {
        let sentence = shifts.to_edited(sentence.start)..shifts.to_edited(sentence.end);
        // A loop can put thousands of claims in one sentence, and each keeps a copy.
        let cut = skeleton.floor_char_boundary(sentence.start + LONGEST_SENTENCE);
        let words = match skeleton[sentence.start..cut].rsplit_once(char::is_whitespace).filter(|_| cut < sentence.end)
        {
            Some((opening, _)) => document.plain(opening) + " …",
            None => document.plain(&skeleton[sentence.start..sentence.end.min(cut)]),
        };
        let claim = &mut document.claims[index];
        (claim.sentence, claim.end) = (words.split_whitespace().collect::<Vec<_>>().join(" "), sentence.end);
    }
    (document.skeleton, document.origins.shifts) = (skeleton, shifts);
    Ok(document)
}

/// A fault in a plot or a listing is noted and skipped, so that one run finds the others too.
fn add(
    draft: &mut Draft,
    mark: Mark,
    tables: &Tables,
    (course, lesson): (&Course, &Lesson),
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let mut add_block = |site: usize, block: Result<(Slot, usize)>| {
        let place = &tables.sites[site].expression;
        let (slot, size) = block.unwrap_or_else(|error| {
            diagnostics.push(error.at(place));
            (Slot::Omitted, 0)
        });
        draft.block(slot, size, place)
    };
    match mark {
        Mark::Plot(site, arguments) => {
            let figure = |chart: Chart| {
                let size = chart.points() * 16;
                (Slot::Figure(Box::new(Figure { chart, name: String::new(), caption: None })), size)
            };
            add_block(site, Chart::from_arguments(&arguments).map(figure))?;
        }
        Mark::Listing(site, arguments) => {
            let sized = |listing: Listing| {
                let size = listing.code.len();
                (Slot::Listing(listing), size)
            };
            add_block(site, listing::load(&arguments, &course.folder, lesson).map(sized))?;
        }
        Mark::Text(index) => draft.text(&tables.texts[index])?,
        Mark::Branch => draft.point(None),
        Mark::Value(site, printed) => draft.value(printed, &tables.sites[site], None)?,
        Mark::Words(site, words) => draft.words(&words, &tables.sites[site].expression),
        Mark::Reference(site, id) => {
            draft.value(
                Printed { text: String::new(), kind: Kind::Number, raw: Json::Null },
                &tables.sites[site],
                Some(id),
            )?;
        }
        Mark::Claim { site, holds, values, why } => {
            let site = &tables.sites[site];
            let names = site.names.iter().cloned().zip(values).collect();
            draft.claim(Claim {
                holds,
                names,
                why,
                expression: site.expression.clone(),
                sentence: String::new(),
                end: 0,
            })?;
        }
    }
    Ok(())
}

impl Weaver<'_> {
    /// Tells each value what surrounds it.
    fn land_slots(&mut self) {
        for (range, index) in marker::find(self.text) {
            let zone = self.structure.zone_at(range.start);
            if let Slot::Value(value) = &mut self.document.slots[index] {
                let passage = self.structure.passage_before(range.start).map(|index| &self.structure.passages[index]);
                value.in_cell = passage
                    .is_some_and(|passage| passage.kind == PassageKind::Cell && passage.range.contains(&range.start));
                value.zone = zone;
                self.diagnostics
                    .extend(number_as_text(value).or_else(|| doubled_percent(&self.text[..range.start], value)));
            } else if zone != Zone::Prose {
                let error =
                    self.document.origins.place(range).error("a plot or a listing cannot stand in code, math or HTML");
                self.diagnostics.push(error.hint("`listing` writes its own fence; do not indent it by four spaces"));
            }
        }
    }

    /// Warns of text that Markdown would drop or leave half-read.
    fn check_markup(&mut self) {
        for range in &self.structure.dropped_cells {
            let warning = self
                .document
                .origins
                .place(range.clone())
                .warning("this row has more cells than its header, so the rest is lost");
            self.diagnostics.push(warning.hint("add a column, or write a bar inside a cell as `\\|`"));
        }
        let is_row = |text: &str| text.starts_with('|') && text.ends_with('|');
        for passage in self
            .structure
            .passages
            .iter()
            .filter(|passage| passage.kind == PassageKind::Paragraph && is_row(&self.text[passage.range.clone()]))
        {
            let warning = self.document.origins.place(passage.range.clone()).warning("this row is not part of a table");
            self.diagnostics
                .push(warning.hint("a blank line ends a table, and the `|--|` line needs as many cells as the header"));
        }
        for range in &self.structure.undefined_labels {
            let label = self.document.plain(&self.text[range.clone()]);
            let warning = self.document.origins.place(range.clone()).warning(format!("`{label}` has no definition"));
            self.diagnostics.push(warning.hint("define it, or write `\\[` to show a bracket"));
        }
        for tag in self.structure.html().flat_map(|range| html::tags(self.text, range)).filter(|tag| !tag.is_known()) {
            let place = self.document.origins.place(tag.range.clone());
            let warning = place.warning(format!("Markdown reads `{}` as an unknown HTML tag", place.text()));
            self.diagnostics.push(warning.hint("put it in backticks, or write `\\<`"));
            self.edits.replace(tag.range.start..tag.range.start + 1, "&lt;");
        }
    }
}

/// A program that prints `toFixed(2)` gives "3.14", which would pass into Turkish prose with its point.
fn number_as_text(value: &Value) -> Option<Diagnostic> {
    let (text, name) = (&value.text, value.expression.text());
    let is_bare =
        value.kind == Kind::Text && value.zone == Zone::Prose && !value.is_wording && !name.contains(['|', '~']);
    (is_bare
        && text.trim_end_matches('.').contains('.')
        && text.parse::<f64>().is_ok()
        && Number::parse(text).is_none())
    .then(|| {
        let error =
            value.expression.error(format!("\"{text}\" is text, so it would not be written as a Turkish number"));
        error.hint(format!("write `{name} | float` for the number, or `{name} | str` to show it as it is"))
    })
}

fn doubled_percent(before: &str, value: &Value) -> Option<Diagnostic> {
    let is_doubled = PERCENT_PREFIXES.iter().any(|sign| before.ends_with(sign))
        && (value.text.starts_with('%') || value.text.starts_with("yüzde "));
    let error = || {
        value
            .expression
            .error("the percent sign is both typed and printed")
            .hint("remove the typed one; `percent(spelled=true)` prints `yüzde`")
    };
    (is_doubled && value.zone == Zone::Prose).then(error)
}
