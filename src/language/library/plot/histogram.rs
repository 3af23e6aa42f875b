//! Counts observations into bins.

use tera::Value;

use super::series::Reader;
use super::{Points, whole};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::value::chart::{MOST_SERIES, Places, Precision, Series, without_noise};

const MOST_BINS: usize = 200;
/// Whole numbers that span no more than this, such as dice or marks out of twenty, get a bar each.
const MOST_SINGLE: f64 = 20.0;

pub(super) fn observations<'a>(x: Option<&'a Value>, y: Option<&'a Value>) -> Result<&'a Value> {
    x.xor(y).ok_or_else(|| {
        Diagnostic::error("a histogram takes its observations in either `x` or `y`")
            .hint("it counts them itself; for counts that you have already, use `kind=\"bar\"`")
    })
}

/// A bin holds its lower edge, and the last one its upper edge too.
pub(super) fn count(
    mut all: Vec<Series>,
    bins: Option<&Value>,
    reader: &mut Reader,
    digits: Option<i16>,
) -> Result<(Points, Vec<Series>)> {
    let observed: Vec<f64> = all.iter().flat_map(|series| &series.values).copied().collect();
    if observed.is_empty() {
        return Err(Diagnostic::error("the plot has no data"));
    }
    if observed.len() > limits::PLOT_POINTS || all.len() > MOST_SERIES {
        let points = limits::PLOT_POINTS;
        return Err(Diagnostic::error(format!(
            "the plot is over the limit of {points} points or {MOST_SERIES} series"
        )));
    }
    if all.iter().any(|series| !series.errors.is_empty()) {
        return Err(Diagnostic::error("a histogram has no `error`"));
    }
    let (least, most) = observed.iter().fold((f64::MAX, f64::MIN), |(a, b), &value| (a.min(value), b.max(value)));
    let scale = reader.style().scale();
    let are_whole = scale == 1.0 && observed.iter().all(|value| value.fract() == 0.0);
    let is_single = bins.is_none() && are_whole && most - least <= MOST_SINGLE && most.abs() < 1e12;
    let edges = match bins {
        Some(list) if list.is_array() => reader.numbers(bins, "bins")?,
        Some(count) if least < most => even_edges(least, most, whole(count, "bins", 1..=MOST_BINS as i64)? as usize),
        _ if is_single => even_edges(least - 0.5, most + 0.5, (most - least) as usize + 1),
        _ => round_edges(least, most, scale, observed.len()),
    };
    if !(2..=MOST_BINS + 1).contains(&edges.len()) || !edges.is_sorted_by(|a, b| a < b) {
        let fault = format!("the edges of `bins` must rise, and make from 1 to {MOST_BINS} bins");
        return Err(Diagnostic::error(fault));
    }

    let precision = Precision::of(edges.iter().copied(), reader.style(), digits);
    let last = edges.len() - 2;
    let (low, high) = (clean(edges[0]), clean(edges[last + 1]));
    if let Some(outside) = [least, most].into_iter().find(|&value| !(low..=high).contains(&clean(value))) {
        let shown = Precision::of([outside].into_iter(), reader.style(), None).print(outside);
        let fault = Diagnostic::error(format!("the observation {shown} lies outside `bins`"));
        return Err(fault.hint("add an edge that takes it in, or leave it out of the list"));
    }
    for series in &mut all {
        let mut counts = vec![0.0; last + 1];
        for &value in &series.values {
            counts[edges[1..=last].partition_point(|&edge| edge <= value + value.abs() * 1e-14)] += 1.0;
        }
        series.values = counts;
    }
    let label = |bin: usize| {
        if is_single {
            return precision.print(edges[bin] + 0.5);
        }
        let bracket = if bin == last { ']' } else { ')' };
        format!("[{}; {}{bracket}", precision.print(edges[bin]), precision.print(edges[bin + 1]))
    };
    let labels = (0..=last).map(label).collect();
    Ok((Points { labels, places: Places::Bins(edges), style: reader.style() }, all))
}

fn clean(value: f64) -> f64 {
    without_noise(value).to_f64()
}

fn even_edges(least: f64, most: f64, bins: usize) -> Vec<f64> {
    // An edge that should be zero may miss it by the noise of the ends.
    let noise = (most - least) * 1e-13;
    let edge = |step: usize| least + (most - least) * step as f64 / bins as f64;
    (0..=bins).map(edge).map(|edge| if edge.abs() < noise { 0.0 } else { clean(edge) }).collect()
}

/// About as many bins as Rice's rule gives, of a width that is round in the unit shown.
fn round_edges(least: f64, most: f64, scale: f64, count: usize) -> Vec<f64> {
    let wanted = (2.0 * (count as f64).cbrt()).min(40.0);
    let size = if most == 0.0 { scale } else { most.abs() };
    let spread = if clean(least) < clean(most) { most - least } else { size };
    let rough = spread / scale / wanted;
    let power = 10_f64.powf(rough.log10().floor());
    let digit = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power * 1.5 >= rough).unwrap_or(10.0);
    let width = digit * power * scale;
    let first = clean(least / width).floor();
    let bins = (clean(most / width).ceil() - first).max(1.0) as usize;
    (0..=bins).map(|step| clean((first + step as f64) * width)).collect()
}
