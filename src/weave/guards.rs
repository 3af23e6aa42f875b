//! Finds the sentence that each claim and branch looks after.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draft::Point;
use crate::document::{BlockKind, Decision, Document, Logic, Sentence, walk};
use crate::language::Index;

pub(super) fn assign(document: &mut Document, points: &[Point], branches: &[Range<usize>]) {
    let sentences = &mut document.sentences;
    // A branch on a line of its own guards only what it encloses.
    for point in points.iter().filter(|point| point.claim.is_some() || !point.alone) {
        let inside = inside_sentence(&document.source, point);
        let sentence = sentences.partition_point(|sentence| sentence.range.start <= inside).checked_sub(1);
        sentence.into_iter().for_each(|index| sentences[index].is_guarded = true);
        point.claim.into_iter().for_each(|claim| document.claims[claim].sentence = sentence);
    }
    for branch in branches {
        let first = sentences.partition_point(|sentence| sentence.range.end <= branch.start);
        sentences[first..]
            .iter_mut()
            .take_while(|one| one.range.start < branch.end)
            .for_each(|one| one.is_guarded = true);
    }
    let mut premises = Vec::new();
    // A definition, a theorem or a question asserts nothing about the values around it.
    walk(&document.blocks, &mut |block| {
        if matches!(block.kind, BlockKind::Quote { call_out: Some(kind), .. } if kind.is_general()) {
            let first = document.sentences.partition_point(|sentence| sentence.range.start < block.range.start);
            premises.extend(first..document.sentences.partition_point(|one| one.range.start < block.range.end));
        }
    });
    for index in premises {
        let is_general =
            document.values_in(&document.sentences[index]).all(|at| document.values[at].refers_to.is_some());
        let sentence = &mut document.sentences[index];
        (sentence.is_premise, sentence.is_guarded) = (true, sentence.is_guarded || is_general);
    }
    let is_looked_after = |sentence: &&Sentence| {
        sentence.is_guarded || document.values_in(sentence).any(|value| document.values[value].is_phrase)
    };
    let guarded: Vec<usize> =
        document.sentences.iter().filter(is_looked_after).flat_map(|one| document.values_in(one)).collect();
    guarded.into_iter().for_each(|value| document.values[value].is_guarded = true);
}

pub(super) fn logic(index: &Index, decided: &[(usize, usize)]) -> Logic {
    let mut by_fork: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    decided.iter().for_each(|&(fork, arm)| by_fork.entry(fork).or_default().push(arm));
    let decision = |(fork, took): (usize, Vec<usize>)| {
        let fork = &index.forks[fork];
        Decision { condition: fork.condition.clone(), arms: fork.arms.clone(), took }
    };
    Logic { decisions: by_fork.into_iter().map(decision).collect(), definitions: index.definitions.clone() }
}

/// An offset in the sentence that a point belongs to. A claim follows its sentence, unless it opens a line or a
/// paragraph; a branch chooses the words after it, unless there are none.
fn inside_sentence(source: &str, point: &Point) -> usize {
    const OPENERS: [char; 8] = [' ', '-', '*', '_', '#', '>', '[', '`'];
    let (before, after) = source.split_at(point.at);
    let has_words_after = !after.trim_start_matches(' ').starts_with('\n');
    let looks_ahead = match point.claim {
        Some(_) if point.alone => before.is_empty() || before.ends_with("\n\n"),
        Some(_) => before.trim_end_matches(OPENERS).chars().next_back().is_none_or(|last| last == '\n'),
        None => true,
    };
    if looks_ahead && has_words_after {
        source.len() - after.trim_start_matches(OPENERS).len()
    } else {
        before.trim_end().len().saturating_sub(1)
    }
}
