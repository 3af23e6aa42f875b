//! The steps of a second weave, which cuts the solutions out of the draft so that no writer can show one.
//!
//! What is left keeps the numbers and the formulas that it has in the whole lesson.

use std::collections::HashSet;

use super::Weaver;
use super::draft::Draft;
use super::solutions::Withheld;
use crate::document::{Block, BlockKind, Document, Embed, Origin, Origins, Target, Term, Zone, marker, walk, walk_mut};
use crate::value::Raw;

impl Draft {
    /// Values and embeds keep their indexes, but those that are cut say nothing any more.
    pub(super) fn cut(&mut self, withheld: &Withheld) {
        let Document { source: old, origins, values, embeds, controls, .. } = &mut self.document;
        let (mut source, mut moved, mut starts) = (String::new(), Vec::new(), Vec::new());
        let mut done = 0;
        for cut in withheld.cuts.iter().chain([&(old.len()..old.len())]) {
            let kept = done.min(old.len())..cut.start.min(old.len());
            starts.push((kept.clone(), source.len()));
            let parts = origins.within(&kept).iter().map(|origin| origin.from(kept.start));
            moved.extend(parts.map(|part| Origin { at: source.len() + part.at - kept.start, ..part }));
            source.push_str(&old[kept]);
            done = cut.end;
        }
        controls.retain(|control| !withheld.has(control.at.saturating_sub(1)));
        self.seams.retain(|seam| !withheld.has(seam.saturating_sub(1)));

        let left = |opener| marker::find(&source, opener).map(|(_, index)| index).collect::<HashSet<usize>>();
        let (values_left, embeds_left) = (left(marker::VALUE), left(marker::EMBED));
        for (_, value) in values.iter_mut().enumerate().filter(|(index, _)| !values_left.contains(index)) {
            (value.printed.text, value.printed.raw, value.refers_to) = (String::new(), Raw::Text(None), None);
        }
        for (_, embed) in embeds.iter_mut().enumerate().filter(|(index, _)| !embeds_left.contains(index)) {
            *embed = Embed::Omitted;
        }
        (*old, *origins) = (source, Origins(moved));
        self.shift(|at| {
            let (kept, start) = &starts[starts.partition_point(|(kept, _)| kept.start <= at) - 1];
            start + at.min(kept.end) - kept.start
        });
    }
}

impl Weaver<'_> {
    /// Captions and formulas follow each other as they do in the whole lesson.
    pub(super) fn keep_numbers(&mut self, blocks: &mut [Block], whole: &Document, withheld: &Withheld) {
        let mut labels = Vec::new();
        walk(&whole.blocks, &mut |block| match &block.kind {
            _ if withheld.has(block.range.start) => {}
            BlockKind::Figure { caption, .. } | BlockKind::Quote { heading: Some(caption), .. } => {
                labels.push(&caption.label)
            }
            _ => {}
        });
        let mut labels = labels.into_iter();
        walk_mut(blocks, &mut |block| {
            if let BlockKind::Figure { caption, .. } | BlockKind::Quote { heading: Some(caption), .. } = &mut block.kind
            {
                caption.label = labels.next().cloned().unwrap_or_default();
            }
        });
        self.document.labels.clone_from(&withheld.labels.by_id);
    }
}

/// Gives what is left the formulas of the whole lesson, where a solution may have defined a macro, and only its own
/// claims.
pub(super) fn settle(document: &mut Document, whole: &Document, withheld: &Withheld) {
    let shown = whole.formulas.iter().filter(|formula| !withheld.has(formula.range.start));
    for (formula, set) in document.formulas.iter_mut().zip(shown) {
        formula.terms = set.terms.iter().map(|term| Term { tex: term.tex.clone(), ..*term }).collect();
        (formula.mathml, formula.text) = (set.mathml.clone(), set.text.clone());
        for index in set.terms.iter().filter_map(|term| term.value) {
            (document.values[index].printed, document.values[index].zone) =
                (whole.values[index].printed.clone(), Zone::Math);
        }
    }
    let mut sentences = whole.claims.iter().map(|claim| claim.sentence.map(|index| &whole.sentences[index]));
    document.claims.retain(|_| !sentences.next().flatten().is_some_and(|one| withheld.has(one.range.start)));
    document.labels.retain(|(id, _)| withheld.detour(id).is_none());
}

/// Leads each link into a solution to its exercise. `detour` is `Withheld::detour` of the lesson that a link names.
pub(crate) fn lead_around(document: &mut Document, detour: impl Fn(Option<&str>, &str) -> Option<Option<String>>) {
    for link in &mut document.links {
        if let Target::Lesson { name, id } = &mut link.target
            && let Some(instead) = id.as_deref().and_then(|id| detour(name.as_deref(), id))
        {
            *id = instead;
        }
    }
}
