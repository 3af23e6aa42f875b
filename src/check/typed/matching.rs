//! Finds the parameters and results that would print as a typed number.

use super::numerals::Numeral;
use crate::json::{self, Object};
use crate::turkish::number::Number;
use crate::turkish::quantity;
use crate::value::{Format, Style};

/// Every number that a lesson can name, sorted, so that each look-up is a search and not a scan.
pub(crate) struct Numbers(Vec<(f64, String)>);

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub path: String,
    /// Such as ` | percent(digits=2)`.
    pub filter: String,
    pub printed: String,
}

impl Candidate {
    pub(crate) fn expression(&self) -> String {
        format!("{}{}", self.path, self.filter)
    }

    pub(crate) fn placeholder(&self) -> String {
        format!("{{{{ {} }}}}", self.expression())
    }
}

impl Numbers {
    /// `named` are the numbers that the template has a name for.
    pub(crate) fn of(names: &Object, named: &[(String, f64)]) -> Self {
        let own = named.iter().filter(|(name, _)| !names.contains_key(name));
        let mut numbers: Vec<(f64, String)> = own.map(|(name, number)| (*number, name.clone())).collect();
        json::each_number(names, &mut |path, number| {
            numbers.extend(number.as_f64().map(|value| (value, path.to_owned())))
        });
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(numbers)
    }

    fn between(&self, a: f64, b: f64) -> &[(f64, String)] {
        let start = self.0.partition_point(|(value, _)| *value < a.min(b));
        &self.0[start..self.0.partition_point(|(value, _)| *value <= a.max(b))]
    }

    /// What prints the number of `typed`, the simplest names first.
    pub(crate) fn candidates(&self, typed: &Numeral) -> Vec<Candidate> {
        // More than this many is doubt enough, and keeps a column of equal cells from costing its square.
        const MOST: usize = 100;
        let (number, digits) = (&typed.number, typed.number.to_string());
        let mut found = Vec::new();
        for format in formats(typed) {
            let scale = format.style.scale();
            let (middle, reach) = (number.to_f64() * scale, half_step(number) * scale * 1.000_001);
            let candidate = |(value, path): &(f64, String)| {
                // `digits=0` is for a fraction; a whole number needs none.
                let needs_digits = format.digits != Some(0) || scale != 1.0 || value.fract() != 0.0;
                let value = Number::from_f64(*value).filter(|value| format.shown(value).to_string() == digits)?;
                needs_digits.then(|| Candidate {
                    path: path.clone(),
                    filter: format.as_filter(),
                    printed: format.print(&value),
                })
            };
            let near = self.between(middle - reach, middle + reach).iter().take(10 * MOST);
            found.extend(near.filter_map(candidate).take(MOST));
        }
        found.sort_by_key(|candidate| {
            (candidate.path.contains('['), !candidate.path.contains(".params."), candidate.path.matches('.').count())
        });
        found
    }

    /// How many values would match `typed` by chance, judging by how crowded its neighbourhood is.
    pub(crate) fn chance_matches(&self, typed: &Numeral) -> f64 {
        const NEIGHBOURHOOD: f64 = 0.2;
        let number = &typed.number;
        let by_format = |format: &Format| {
            let (middle, reach) = (number.to_f64() * format.style.scale(), half_step(number) * format.style.scale());
            let near = self.between(middle * (1.0 - NEIGHBOURHOOD), middle * (1.0 + NEIGHBOURHOOD)).len();
            near.saturating_sub(self.between(middle - reach, middle + reach).len()) as f64 * reach
                / (middle.abs() * NEIGHBOURHOOD)
        };
        formats(typed).iter().map(by_format).sum()
    }
}

fn half_step(number: &Number) -> f64 {
    0.5 / 10f64.powi(number.decimals().into())
}

/// The ways that a value could have become the typed text, the plainest last.
fn formats(typed: &Numeral) -> Vec<Format> {
    let number = &typed.number;
    let style = match (typed.percent, &typed.unit) {
        (Some(spelled), _) => Style::Percent { spelled },
        (_, Some(unit)) => Style::Unit(unit.as_str().into()),
        _ if typed.ungrouped => Style::Ungrouped,
        _ => Style::Grouped,
    };
    // Where the filter's own default shows as many decimals, it must give the text: a fraction is not taken for a count.
    let stated = |style: Style| {
        let digits = Some(number.decimals()).filter(|&digits| digits != style.usual_digits());
        Format::new(style, digits)
    };
    // But four digits that agree are a rounded value and no accident.
    let is_rounded =
        number.decimals() == 0 && number.to_f64().abs() >= 1000.0 && !typed.ungrouped && typed.percent.is_none();
    let size = typed.unit.as_deref().and_then(quantity::byte_unit_named).filter(|unit| *unit != "B");
    let formats = [is_rounded.then(|| Format::new(style.clone(), Some(0))), size.map(Style::Bytes).map(stated)];
    formats.into_iter().flatten().chain([stated(style)]).collect()
}

/// The expression that prints `typed` as a constant.
pub(super) fn constant(typed: &Numeral) -> String {
    typed.value().literal() + &formats(typed).pop().map(|format| format.as_filter()).unwrap_or_default()
}
