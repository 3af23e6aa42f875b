//! Pairs the items of two lists in order, so that an insertion does not shift everything after it.

use std::collections::HashMap;
use std::ops::Range;

use crate::edits;

/// Indexes into the old and the new list; an item with no partner was removed or added.
pub(super) type Pair = (Option<usize>, Option<usize>);

/// How an item is recognised.
pub(super) struct Traits {
    /// From the strictest to the loosest. Items with the same mark at some level are partners.
    pub exact: Vec<String>,
    /// Failing that, items that share most of these are.
    pub words: Vec<String>,
}

/// How far ahead a similar item is looked for.
const WINDOW: usize = 12;

/// With `by_position`, stretches of equal length that nothing else pairs are paired in order.
pub(super) fn align(old: &[Traits], new: &[Traits], by_position: bool) -> Vec<Pair> {
    let mut aligner = Aligner { old, new, by_position, pairs: Vec::new() };
    aligner.by_level(0..old.len(), 0..new.len(), 0);
    aligner.pairs
}

/// The indexes of equal items, in order.
pub(super) fn common(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let same = edits::between(old, new).into_iter().filter(|stretch| stretch.is_same);
    same.flat_map(|stretch| stretch.old.zip(stretch.new)).collect()
}

/// From 0 to 1: how much of two lists of words is shared.
pub(super) fn similarity(a: &[impl AsRef<str>], b: &[impl AsRef<str>]) -> f64 {
    // Lists of very different lengths share little, and are not worth reading.
    if a.len().min(b.len()) * 4 < a.len().max(b.len()) || a.is_empty() {
        return 0.0;
    }
    let mut counts: HashMap<&str, isize> = HashMap::new();
    a.iter().for_each(|word| *counts.entry(word.as_ref()).or_default() += 1);
    b.iter().for_each(|word| *counts.entry(word.as_ref()).or_default() -= 1);
    1.0 - counts.values().map(|count| count.abs()).sum::<isize>() as f64 / (a.len() + b.len()) as f64
}

struct Aligner<'a> {
    old: &'a [Traits],
    new: &'a [Traits],
    by_position: bool,
    pairs: Vec<Pair>,
}

impl<'a> Aligner<'a> {
    fn by_level(&mut self, old: Range<usize>, new: Range<usize>, level: usize) {
        let traits = |items: &'a [Traits]| {
            items.iter().map(|item| item.exact.get(level).map(String::as_str)).collect::<Option<Vec<&str>>>()
        };
        let (Some(olds), Some(news), false) =
            (traits(&self.old[old.clone()]), traits(&self.new[new.clone()]), old.is_empty() || new.is_empty())
        else {
            return self.by_similarity(old, new);
        };
        let mut next = (old.start, new.start);
        for (a, b) in common(&olds, &news).into_iter().map(|(a, b)| (old.start + a, new.start + b)) {
            self.by_level(next.0..a, next.1..b, level + 1);
            self.pairs.push((Some(a), Some(b)));
            next = (a + 1, b + 1);
        }
        self.by_level(next.0..old.end, next.1..new.end, level + 1);
    }

    fn by_similarity(&mut self, old: Range<usize>, mut new: Range<usize>) {
        if self.by_position && old.len() == new.len() {
            return self.pairs.extend(old.map(Some).zip(new.map(Some)));
        }
        for a in old {
            let scores = new.clone().take(WINDOW).map(|b| (similarity(&self.old[a].words, &self.new[b].words), b));
            let best = scores.filter(|(score, _)| *score >= 0.5).min_by(|x, y| y.0.total_cmp(&x.0)).map(|(_, b)| b);
            self.pairs.extend((new.start..best.unwrap_or(new.start)).map(|b| (None, Some(b))));
            self.pairs.push((Some(a), best));
            new.start = best.map_or(new.start, |b| b + 1);
        }
        self.pairs.extend(new.map(|b| (None, Some(b))));
    }
}
