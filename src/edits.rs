//! Edits: finding them between two lists, and applying them to a text all at once, so that all offsets refer to the
//! original.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// A stretch of an old list, and the stretch of a new one that takes its place.
pub(crate) struct Stretch {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub is_same: bool,
}

/// Both lists from end to end, as stretches that stay and stretches that change, in turns.
pub(crate) fn between(old: &[&str], new: &[&str]) -> Vec<Stretch> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let widened = |range: Range<u32>| range.start as usize..range.end as usize;
    let changes = diff.hunks().map(|hunk| (widened(hunk.before), widened(hunk.after)));
    let (mut stretches, mut done) = (Vec::new(), (0, 0));
    for (old, new) in changes.chain([(old.len()..old.len(), new.len()..new.len())]) {
        stretches.push(Stretch { old: done.0..old.start, new: done.1..new.start, is_same: true });
        done = (old.end, new.end);
        stretches.push(Stretch { old, new, is_same: false });
    }
    stretches.retain(|stretch| !(stretch.old.is_empty() && stretch.new.is_empty()));
    stretches
}

/// Of two edits that overlap, the one that starts first wins.
pub(crate) fn apply(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for (range, with) in edits {
        if range.start >= done {
            out.extend([&text[std::mem::replace(&mut done, range.end)..range.start], &with]);
        }
    }
    out + &text[done..]
}
