//! From the pieces that a template wrote to a `Document`.
//!
//! 1. `draft` joins the pieces into Markdown with a marker for each value, and `parse` turns that into a tree.
//! 2. `captions`, `equations` and `notes` number what is numbered, and `references` names it.
//! 3. `passages` finds the sentences, inflects the suffixes and sets the formulas.
//! 4. `anchors` and `links` resolve what points somewhere.
//!
//! Where solutions are withheld, `solutions` finds them in that document, and `cutting` leaves them out of a second.

mod anchors;
mod bibliography;
mod captions;
mod cells;
mod cutting;
mod draft;
mod equations;
mod fitting;
mod formulas;
pub(crate) mod front_matter;
mod guards;
mod knobs;
mod line;
mod links;
mod listing;
mod math;
pub(crate) mod mentions;
mod notes;
mod parse;
mod parts;
mod passages;
mod references;
mod solutions;
mod suffixes;
mod tex;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::cutting::lead_around;
use self::draft::Draft;
use self::listing::Listed;
use self::parse::TypedIds;
pub(crate) use self::solutions::Withheld;
use crate::course::{Course, Labels, Lesson};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::document::{Answer, BlockKind, Claim, Document, Embed, Plot, marker, walk};
use crate::language::{Index, Piece, Template};
use crate::limits;
use crate::model::{Computed, Made};
use crate::turkish::reading::Kind;
use crate::value::{Printed, Raw};

/// What a lesson can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub course: &'a Course,
    pub lesson: &'a Lesson,
    pub computed: &'a Computed,
    /// None if references into other lessons are to stay open, as when only this one's own labels are wanted.
    pub labels_of: Option<LabelsOf<'a>>,
}

/// Gives none for a lesson that has errors.
type LabelsOf<'a> = &'a dyn Fn(&Lesson) -> Option<Arc<Labels>>;

/// What the passes share. Each takes the blocks apart from their document, so that it can change both.
struct Weaver<'a> {
    course: &'a Course,
    lesson: &'a Lesson,
    made: &'a Made,
    labels_of: Option<LabelsOf<'a>>,
    /// Where the author's text ends in the source, and the bibliography starts.
    own_end: usize,
    document: Document,
    seams: Vec<usize>,
    macros: math::Macros,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// A fault that leaves the rest readable goes to `diagnostics`, so that one run finds them all.
pub(crate) fn weave(
    pieces: impl Iterator<Item = Piece>,
    template: &Template,
    around: Surroundings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Document> {
    weave_part(pieces, template, around, None, diagnostics)
}

/// The lesson that the same pieces gave as `whole`, without what is withheld. Its faults are known already.
pub(crate) fn without(
    withheld: &Withheld,
    whole: &Document,
    pieces: impl Iterator<Item = Piece>,
    template: &Template,
    around: Surroundings,
) -> Result<Document> {
    let mut document = weave_part(pieces, template, around, Some((whole, withheld)), &mut Vec::new())?;
    cutting::settle(&mut document, whole, withheld);
    Ok(document)
}

fn weave_part(
    pieces: impl Iterator<Item = Piece>,
    template: &Template,
    around: Surroundings,
    cut_from: Option<(&Document, &Withheld)>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Document> {
    for source in template.sources() {
        if let Some(at) = marker::forged(&source.text) {
            return Err(source.place(at..at + 1).error("U+FDD0 and U+FDD2 are not characters that text may hold"));
        }
        if around.computed.made.written_at(&source.path)?.is_some() {
            let error = source.line_place(1).error("a program writes this file, but a template is read before it runs");
            return Err(error.hint("let the program print its values, and place them in the lesson"));
        }
    }
    let (mut draft, mut listed) = (Draft::default(), Listed::default());
    for piece in pieces {
        add(&mut draft, piece, &template.index, around, &mut listed, diagnostics)?;
    }
    if let Some((_, withheld)) = cut_from {
        draft.close();
        draft.read_front_matter()?;
        draft.cut(withheld);
    }
    let (mut typed_ids, own_end) = (draft.parse()?, draft.document.source.len());
    let citations = draft.cite(around.course, &mut typed_ids)?;
    draft.document.logic = guards::logic(&template.index, &draft.decided);
    let Draft { mut document, points, seams, branches, .. } = draft;
    let mut blocks = std::mem::take(&mut document.blocks);
    let Surroundings { course, lesson, computed: Computed { made, .. }, labels_of } = around;
    let macros = math::Macros::new(&course.config.macros);
    let mut weaver = Weaver { course, lesson, made, labels_of, own_end, document, seams, macros, diagnostics };
    weaver.number_captions(&mut blocks);
    weaver.number_equations();
    if let Some((whole, withheld)) = cut_from {
        weaver.keep_numbers(&mut blocks, whole, withheld);
    }
    weaver.resolve_references(&mut blocks, &citations);
    notes::number(&mut blocks, &mut weaver.document.slips);
    weaver.finish_passages(&mut blocks);
    weaver.name_anchors(&mut blocks, typed_ids);
    weaver.resolve_links();

    let mut document = Document { blocks, ..weaver.document };
    guards::assign(&mut document, &points, &branches);
    diagnostics.extend(misplaced_embeds(&document));
    Ok(document)
}

/// The tree of a file's text in every branch at once, with an empty marker for each value.
pub(crate) fn every_branch<'a>(texts: impl IntoIterator<Item = Option<&'a Place>>) -> Option<Document> {
    let mut draft = Draft::default();
    for text in texts {
        let source = &mut draft.document.source;
        match text {
            Some(place) => {
                // Branches stand side by side here, and must not fuse into a label.
                if source.ends_with(char::is_alphanumeric) && place.text().starts_with(char::is_alphanumeric) {
                    source.push(' ');
                }
                draft.text(place, 0).ok()?;
            }
            None => source.extend([marker::VALUE, marker::CLOSE]),
        }
    }
    draft.parse().ok().map(|_| draft.document)
}

/// The tree of finished Markdown, in which markers may stand for values. It has no origins.
pub(crate) fn finished(markdown: String) -> Document {
    let mut document = Document { source: markdown, ..Document::default() };
    // Text that is nested too deeply has no blocks.
    let _ = parse::parse(&mut document);
    document
}

impl Draft {
    fn parse(&mut self) -> Result<TypedIds> {
        self.close();
        self.read_front_matter()?;
        parse::parse(&mut self.document).map_err(|range| {
            self.document.place(&range).error(format!("this is nested past the limit of {} levels", limits::NESTING))
        })
    }
}

fn add(
    draft: &mut Draft,
    piece: Piece,
    index: &Index,
    around: Surroundings,
    listed: &mut Listed,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let mut embed = |site: usize, sized: Result<(Embed, usize)>| {
        let place = &index.sites[site].expression;
        let (embed, size) = sized.unwrap_or_else(|error| {
            diagnostics.push(error.at(place));
            (Embed::Omitted, 0)
        });
        draft.embed(embed, size, place)
    };
    match piece {
        Piece::Plot { site, chart } => {
            let size = chart.as_ref().as_ref().map_or(0, |chart| chart.points() * 16);
            let plot = chart.map(|chart| Box::new(Plot { chart, name: String::new(), caption: None }));
            embed(site, plot.map(|plot| (Embed::Plot(plot), size)))?;
        }
        Piece::Listing { site, request } => {
            let listing = listing::load(*request, around, listed);
            let size = listing.as_ref().map_or(0, |listing| listing.code.len());
            embed(site, listing.map(|listing| (Embed::Listing(listing), size)))?;
        }
        Piece::Text(text) => {
            let (text, start) = (&index.texts[text], draft.document.source.len());
            draft.text(&text.place, text.margin)?;
            if text.is_branched && !text.place.text().trim().is_empty() {
                draft.branches.push(start..draft.document.source.len());
            }
        }
        Piece::Cell(cell, part) => draft.cell(&index.cells[cell], part, &around.computed.made, diagnostics)?,
        Piece::Knob { site, knob } => {
            diagnostics.extend(draft.knob(*knob, &index.sites[site].expression, around).err())
        }
        Piece::Answer { tolerance } => {
            let value = draft.document.values.len().checked_sub(1);
            draft.document.answers.extend(value.map(|value| Answer { value, tolerance }));
        }
        Piece::Branch(fork) => draft.branch(fork),
        Piece::Arm(arm) => draft.arm(arm),
        Piece::Seam => draft.seam(),
        Piece::Enter => draft.enter(),
        Piece::Leave => draft.leave(),
        Piece::Value { site, printed } => draft.value(printed, &index.sites[site], None)?,
        Piece::Words { site, words } => draft.words(&words, &index.sites[site].expression),
        Piece::Reference { site, id } => {
            let unnumbered = Printed { text: String::new(), kind: Kind::Number, raw: Raw::Text(None) };
            draft.value(unnumbered, &index.sites[site], Some(id))?;
        }
        Piece::Claim { site, broken } => {
            let (site, holds) = (&index.sites[site], broken.is_none());
            let (values, why) = broken.map_or((Vec::new(), None), |broken| (broken.values, broken.why));
            let names = values.into_iter().zip(&site.names).map(|(value, name)| (name.text().to_owned(), value));
            let expression = site.expression.clone();
            draft.claim(Claim { holds, names: names.collect(), why, expression, sentence: None })?;
        }
    }
    Ok(())
}

fn misplaced_embeds(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let mut is_placed = vec![false; document.embeds.len()];
    walk(&document.blocks, &mut |block| {
        if let BlockKind::Embed(index) = block.kind {
            is_placed[index] = true;
        }
    });
    marker::find(&document.source, marker::EMBED).filter(move |(_, index)| !is_placed[*index]).map(|(range, _)| {
        let error = document.place(&range).error("a plot or a listing cannot stand in code, math or HTML");
        error.hint("`listing` writes its own fence; do not indent it by four spaces")
    })
}

impl Weaver<'_> {
    fn report(&mut self, range: &Range<usize>, fault: Diagnostic) {
        self.diagnostics.push(fault.at(&self.document.place(range)));
    }
}
