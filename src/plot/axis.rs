//! Round ticks with Turkish labels.

use crate::turkish::number::Number;

pub(super) struct Axis {
    /// At least two, rising. The first and last are the ends of the axis.
    pub ticks: Vec<Number>,
    log: bool,
}

impl Axis {
    /// `values` is finite and not empty, and positive if `log`. There are about `wanted` ticks at most.
    pub(super) fn covering(values: &[f64], log: bool, from_zero: bool, wanted: usize) -> Self {
        let (least, most) = values.iter().fold((f64::MAX, f64::MIN), |(a, b), &value| (a.min(value), b.max(value)));
        let ticks = if log {
            log_ticks(if from_zero { least * 0.9 } else { least }, most, wanted)
        } else {
            let is_flat = most - least <= most.abs().max(least.abs()) * 1e-9;
            let (least, most) = if from_zero || is_flat { (least.min(0.0), most.max(0.0)) } else { (least, most) };
            let whole = values.iter().all(|value| value.fract() == 0.0);
            linear_ticks(least, if least == most { 1.0 } else { most }, whole, wanted)
        };
        Self { ticks, log }
    }

    /// Where a value lies along the axis, in the units that plotters maps evenly.
    pub(super) fn position(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value }
    }

    pub(super) fn range(&self) -> std::ops::Range<f64> {
        self.position(self.ticks[0].to_f64())..self.position(self.ticks[self.ticks.len() - 1].to_f64())
    }
}

fn round_number(digits: i128, exponent: i16) -> Number {
    Number::from(digits).shifted(exponent)
}

fn linear_ticks(least: f64, most: f64, whole: bool, wanted: usize) -> Vec<Number> {
    let rough = ((most - least) / (wanted - 1) as f64).max(if whole { 1.0 } else { 0.0 });
    let exponent = rough.log10().floor() as i16;
    let size = |digits: i128| round_number(digits, exponent).to_f64();
    let digits = [1, 2, 5].into_iter().find(|&digits| size(digits) >= rough * 0.999_999).unwrap_or(10);
    // The allowance keeps 0.30000000000000004 from adding a tick.
    let (first, last) = ((least / size(digits) + 1e-9).floor() as i128, (most / size(digits) - 1e-9).ceil() as i128);
    let decimals = round_number(digits, exponent).trimmed().decimals();
    (first..=last.max(first + 1)).map(|step| round_number(step * digits, exponent).rounded(decimals)).collect()
}

fn log_ticks(least: f64, most: f64, wanted: usize) -> Vec<Number> {
    let (low, high) = (least.log10().floor() as i16 - 1, most.log10().ceil() as i16 + 1);
    let covering = |steps: &[i128], stride: i16| {
        let exponents = (low.div_euclid(stride)..=high.div_euclid(stride) + 1).map(|step| step * stride);
        let all: Vec<Number> =
            exponents.flat_map(|exponent| steps.iter().map(move |&digits| round_number(digits, exponent))).collect();
        let first = all.partition_point(|tick| tick.to_f64() <= least) - 1;
        all[first..=all.partition_point(|tick| tick.to_f64() < most).max(first + 1)].to_vec()
    };
    let mut choices = [covering(&[1, 2, 5], 1)].into_iter().chain((1..).map(|stride| covering(&[1], stride)));
    choices.find(|ticks| ticks.len() <= wanted + 2).unwrap_or_default()
}
