//! A `--set` whose value is a range, such as `1..500`.

use crate::course::setting::Setting;
use crate::diagnostic::{Diagnostic, Result};
use crate::json::Json;
use crate::limits;
use crate::review::variation::rounded;
use crate::turkish::number::ambiguity;

/// Both ends are included.
pub(crate) struct Sweep {
    /// With the first value of the range.
    pub first: Setting,
    ends: (f64, f64),
    is_whole: bool,
}

/// The steps of a range of fractions, unless `--runs` says otherwise.
const STEPS: usize = 50;

impl Sweep {
    /// None if the setting's value is no range.
    pub(crate) fn of(setting: &Setting) -> Option<Result<Self>> {
        let range = setting.value.as_str()?;
        let (first, last) = range.split_once("..=").or(range.split_once(".."))?;
        let ends: (f64, f64) = (first.parse().ok()?, last.parse().ok()?);
        if let Some(hint) = ambiguity(first).or(ambiguity(last)) {
            return Some(Err(Diagnostic::usage(format!("`{range}` can be read two ways")).hint(hint)));
        }
        if !(ends.0 <= ends.1 && ends.0.abs().max(ends.1.abs()) < 1e15) {
            return Some(Err(Diagnostic::usage(format!("the range `{range}` must rise, and stay below 10^15"))));
        }
        let mut sweep = Self {
            first: setting.clone(),
            ends,
            is_whole: first.parse::<i64>().is_ok() && last.parse::<i64>().is_ok(),
        };
        sweep.first.value = sweep.value(0, 1);
        Some(Ok(sweep))
    }

    fn steps(&self, runs: Option<usize>) -> usize {
        if self.is_whole { (self.ends.1 - self.ends.0) as usize + 1 } else { runs.unwrap_or(STEPS) }
    }

    fn value(&self, step: usize, steps: usize) -> Json {
        let (first, last) = self.ends;
        if self.is_whole {
            (first as i64 + step as i64).into()
        } else {
            rounded(first + (last - first) * step as f64 / (steps.max(2) - 1) as f64, 10).into()
        }
    }
}

/// Every combination of the sweeps, or `runs` of them, evenly spread.
pub(super) fn combinations(sweeps: &[&Sweep], runs: Option<usize>) -> Result<Vec<Vec<Setting>>> {
    let all = sweeps.iter().fold(1usize, |count, sweep| count.saturating_mul(sweep.steps(runs)));
    let count = runs.unwrap_or(all).min(all);
    if count > limits::VARY_RUNS {
        return Err(Diagnostic::usage(format!("the sweep is over the limit of {} settings", limits::VARY_RUNS))
            .hint("sample it with `--runs N`"));
    }
    let combination = |run: usize| {
        let mut index = (run as u128 * (all - 1) as u128 / (count.max(2) - 1) as u128) as usize;
        let setting = |sweep: &&Sweep| {
            let steps = sweep.steps(runs);
            let value = sweep.value(index % steps, steps);
            index /= steps;
            Setting { value, ..sweep.first.clone() }
        };
        sweeps.iter().map(setting).collect()
    };
    Ok((0..count).map(combination).collect())
}
