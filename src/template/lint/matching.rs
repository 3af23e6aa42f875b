//! Finds the parameters and results that would print as a typed number.

use super::typed::Typed;
use crate::json::{self, Object};
use crate::turkish::number::Number;
use crate::turkish::quantity;

/// Every number that a lesson can name, sorted, so that each look-up is a search and not a scan.
pub(crate) struct Numbers(Vec<(f64, String)>);

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub path: String,
    /// Such as ` | percent(digits=2)`.
    pub filter: String,
}

impl Candidate {
    pub(crate) fn placeholder(&self) -> String {
        format!("{{{{ {}{} }}}}", self.path, self.filter)
    }
}

/// One way that a value could have become the typed text.
struct Format<'a> {
    /// The value is this many times the typed number.
    scale: f64,
    filter: String,
    print: Box<Printer<'a>>,
}

type Printer<'a> = dyn Fn(&Number) -> Option<String> + 'a;

impl Numbers {
    pub(crate) fn of(names: &Object) -> Self {
        let mut numbers = Vec::new();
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

    /// The paths whose value is exactly `value`.
    pub(crate) fn equal_to(&self, value: f64) -> impl Iterator<Item = &str> {
        self.between(value, value).iter().map(|(_, path)| path.as_str())
    }

    /// What prints exactly as `typed`, the simplest names first.
    pub(crate) fn candidates(&self, typed: &Typed) -> Vec<Candidate> {
        // More than this many is doubt enough, and keeps a column of equal cells from costing its square.
        const MOST: usize = 100;
        let Some(number) = &typed.number else { return Vec::new() };
        let text = typed.place.text().replace('\u{a0}', " ").replace("Yüzde", "yüzde");
        let capital = if typed.place.text().starts_with('Y') { " | capitalize" } else { "" };
        let mut found = Vec::new();
        for format in formats(typed, number) {
            let (middle, reach) = (number.to_f64() * format.scale, half_step(number) * format.scale * 1.000_001);
            let prints_so = |(value, _): &&(f64, String)| {
                Number::from_f64(*value).and_then(|value| (format.print)(&value)).is_some_and(|shown| shown == text)
            };
            let matches =
                self.between(middle - reach, middle + reach).iter().take(10 * MOST).filter(prints_so).take(MOST);
            found.extend(
                matches
                    .map(|(_, path)| Candidate { path: path.clone(), filter: format!("{}{capital}", format.filter) }),
            );
        }
        found.sort_by_key(|candidate| {
            (candidate.path.contains('['), !candidate.path.contains(".params."), candidate.path.matches('.').count())
        });
        found
    }

    /// How many values would match `typed` by chance, judging by how crowded its neighbourhood is.
    pub(crate) fn chance_matches(&self, typed: &Typed) -> f64 {
        const NEIGHBOURHOOD: f64 = 0.2;
        let Some(number) = &typed.number else { return 0.0 };
        let by_format = |format: &Format| {
            let (middle, reach) = (number.to_f64() * format.scale, half_step(number) * format.scale);
            let near = self.between(middle * (1.0 - NEIGHBOURHOOD), middle * (1.0 + NEIGHBOURHOOD)).len();
            near.saturating_sub(self.between(middle - reach, middle + reach).len()) as f64 * reach
                / (middle.abs() * NEIGHBOURHOOD)
        };
        formats(typed, number).iter().map(by_format).sum()
    }
}

fn half_step(number: &Number) -> f64 {
    0.5 / 10f64.powi(number.decimals().into())
}

fn formats<'a>(typed: &'a Typed, number: &Number) -> Vec<Format<'a>> {
    let digits = number.decimals();
    let format = |scale, name: &str, arguments: &[Option<String>], print| {
        let arguments: Vec<&str> = arguments.iter().flatten().map(String::as_str).collect();
        let call = if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
        Format { scale, filter: if name.is_empty() { call } else { format!(" | {name}{call}") }, print }
    };
    let unless = |default| (digits != default).then(|| format!("digits={digits}"));
    // With no decimals typed, the filter's own default must give the text, so a fraction is not taken for a count.
    let shown = move |value: &Number| if digits == 0 { value.natural() } else { value.rounded(digits) };
    // But four digits that agree are a rounded value and no accident.
    let rounded =
        (digits == 0 && number.to_f64().abs() >= 1000.0 && !typed.ungrouped && typed.percent.is_none()).then(|| {
            let (name, unit) =
                typed.unit.as_ref().map_or(("num", None), |unit| ("unit", Some(format!("name=\"{unit}\""))));
            let print = move |value: &Number| {
                let words = [value.rounded(0).to_string()].into_iter().chain(typed.unit.clone());
                value.natural().whole().is_none().then(|| words.collect::<Vec<_>>().join(" "))
            };
            format(1.0, name, &[unit, Some("digits=0".into())], Box::new(print) as Box<Printer>)
        });
    let mut formats = Vec::from_iter(rounded);
    match (typed.percent, &typed.unit) {
        (Some(spelled), _) => {
            let print = move |value: &Number| Some(quantity::percent(value, (digits > 0).then_some(digits), spelled));
            formats.push(format(
                0.01,
                "percent",
                &[unless(0), spelled.then(|| "spelled=true".into())],
                Box::new(print),
            ));
        }
        (_, Some(unit)) => {
            if let Some(size) = quantity::byte_unit(unit).filter(|&size| size > 1.0) {
                let print = move |value: &Number| quantity::bytes(value, unit, (digits != 1).then_some(digits));
                formats.push(format(size, "bytes", &[Some(format!("unit=\"{unit}\"")), unless(1)], Box::new(print)));
            }
            let print = move |value: &Number| Some(format!("{} {unit}", shown(value)));
            formats.push(format(1.0, "unit", &[Some(format!("name=\"{unit}\"")), unless(0)], Box::new(print)));
        }
        _ if typed.ungrouped => {
            formats.push(format(1.0, "plain", &[unless(0)], Box::new(move |value| Some(shown(value).ungrouped()))))
        }
        _ => formats.push(format(
            1.0,
            if digits == 0 { "" } else { "num" },
            &[unless(0)],
            Box::new(move |value| Some(shown(value).to_string())),
        )),
    }
    formats
}

/// The placeholder that prints `typed` as a constant.
pub(crate) fn constant(typed: &Typed) -> String {
    let Some(number) = &typed.number else { return format!("{{{{ \"{}\" }}}}", typed.place.text()) };
    let value = if typed.percent.is_some() { number.shifted(-2) } else { number.clone() };
    let filter = formats(typed, number).pop().map(|format| format.filter).unwrap_or_default();
    Candidate { path: value.literal(), filter }.placeholder()
}
