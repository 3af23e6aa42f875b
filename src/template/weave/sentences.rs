//! Finds the sentence that each claim and branch looks after.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::Weaver;
use super::draft::Point;
use crate::document::{Slot, marker};
use crate::turkish::sentence;

impl Weaver<'_> {
    /// Marks the values in guarded sentences, and returns each claim's index and sentence.
    pub(super) fn guard_sentences(&mut self, points: &[Point]) -> Vec<(usize, Range<usize>)> {
        let mut split: HashMap<usize, Vec<Range<usize>>> = HashMap::new();
        let (mut claimed, mut guarded) = (Vec::new(), BTreeSet::new());
        // A branch on a line of its own guards what it encloses, which the source pass has marked.
        for point in points.iter().filter(|point| point.claim.is_some() || !point.alone) {
            let inside = self.inside_sentence(point);
            let Some(index) = self.structure.passage_before(inside) else { continue };
            let passage = &self.structure.passages[index].range;
            let sentences = split.entry(index).or_insert_with(|| sentence::split(&self.text[passage.clone()]));
            let found = sentences[..sentences.partition_point(|s| passage.start + s.start <= inside)].last();
            let Some(sentence) = found.map(|s| passage.start + s.start..passage.start + s.end) else { continue };
            guarded.insert((sentence.start, sentence.end));
            claimed.extend(point.claim.map(|claim| (claim, sentence)));
        }
        for (_, index) in guarded.into_iter().flat_map(|(start, end)| marker::find(&self.text[start..end])) {
            if let Slot::Value(value) = &mut self.document.slots[index] {
                value.guarded = true;
            }
        }
        claimed
    }

    /// An offset in the sentence that a point belongs to. A claim follows its sentence, unless it opens a line or a
    /// paragraph; a branch chooses the words after it, unless there are none.
    fn inside_sentence(&self, point: &Point) -> usize {
        let (before, after) = self.text.split_at(point.at);
        let has_words_after = !after.trim_start_matches(' ').starts_with('\n');
        let looks_ahead = match point.claim {
            Some(_) if point.alone => before.is_empty() || before.ends_with("\n\n"),
            Some(_) => {
                before.trim_end_matches(['-', '*', '#', '>', ' ']).chars().next_back().is_none_or(|last| last == '\n')
            }
            None => true,
        };
        if looks_ahead && has_words_after {
            self.text.len() - after.trim_start_matches([' ', '-', '*', '#', '>']).len()
        } else {
            before.trim_end().len().saturating_sub(1)
        }
    }
}
