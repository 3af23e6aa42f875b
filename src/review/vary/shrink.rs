//! From a setting that breaks a sentence to a small change that still does.

use crate::course::setting::Setting;
use crate::json::Json;
use crate::review::variation::rounded;

const HALVINGS: usize = 30;

/// How far some changes go: first by their number, then by their relative size.
pub(super) fn distance(changes: &[Setting], original: &dyn Fn(&Setting) -> Option<Json>) -> (usize, u64) {
    let size = |change: &Setting| {
        let (from, to) = (original(change)?.as_f64()?, change.value.as_f64()?);
        Some(((to - from).abs() / from.abs().max(to.abs()) * 1e6) as u64)
    };
    (changes.len(), changes.iter().map(|change| size(change).unwrap_or(1_000_000)).sum())
}

/// Undoes every change that is not needed, then halves the way from each remaining number to its original.
pub(super) fn shrink(
    mut changes: Vec<Setting>,
    original: &dyn Fn(&Setting) -> Option<Json>,
    breaks: &dyn Fn(&[Setting]) -> bool,
) -> Vec<Setting> {
    for index in (0..changes.len()).rev() {
        let undone = changes.remove(index);
        if !breaks(&changes) {
            changes.insert(index, undone);
        }
    }
    for index in 0..changes.len() {
        let Some(mut fine) = original(&changes[index]) else { continue };
        for _ in 0..HALVINGS {
            let Some(middle) = halfway(&fine, &changes[index].value) else { break };
            let broken = std::mem::replace(&mut changes[index].value, middle);
            if !breaks(&changes) {
                fine = std::mem::replace(&mut changes[index].value, broken);
            }
        }
    }
    changes
}

/// None once the two are neighbours, at three significant digits for fractions.
fn halfway(a: &Json, b: &Json) -> Option<Json> {
    if let (Some(a), Some(b)) = (a.as_i64(), b.as_i64()) {
        return (a.abs_diff(b) > 1).then(|| a.midpoint(b).into());
    }
    let (a, b) = (a.as_f64()?, b.as_f64()?);
    let middle = rounded(a.midpoint(b), 2 - a.abs().max(b.abs()).log10().floor().clamp(-100.0, 100.0) as i16);
    (middle > a.min(b) && middle < a.max(b)).then(|| middle.into())
}
