//! The arguments of `plot`, checked, with values in the unit that they are shown in.

use crate::diagnostic::{Diagnostic, Result};
use crate::json::Json;
use crate::limits;
use crate::turkish::number::Number;
use crate::turkish::quantity;

pub(super) const MOST_SERIES: usize = 8;
const MAGNITUDES: std::ops::RangeInclusive<f64> = 1e-24..=1e24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Bar,
    Stacked,
    Line,
    Scatter,
}

#[derive(Debug)]
pub(crate) struct Chart {
    pub(super) kind: Kind,
    /// Each point's label.
    pub(super) labels: Vec<String>,
    /// Each point's place on a numeric axis; none if the points are categories.
    pub(super) x: Option<Vec<f64>>,
    pub(super) series: Vec<Series>,
    /// Reference lines, each with one value.
    pub(super) rules: Vec<Series>,
    pub(super) x_label: String,
    pub(super) y_label: String,
    pub(super) unit: String,
    pub(super) log_x: bool,
    pub(super) log_y: bool,
    alt: String,
}

#[derive(Debug)]
pub(super) struct Series {
    pub name: String,
    pub values: Vec<f64>,
    pub dashed: bool,
}

impl Chart {
    pub(crate) fn from_arguments(arguments: &Json) -> Result<Self> {
        const KINDS: [(&str, Kind); 4] =
            [("bar", Kind::Bar), ("stacked", Kind::Stacked), ("line", Kind::Line), ("scatter", Kind::Scatter)];
        let name = text(arguments, "kind")?;
        let unknown =
            || Diagnostic::error(format!("unknown plot kind \"{name}\"")).suggest(&name, KINDS.map(|(name, _)| name));
        let (_, kind) = KINDS.into_iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
        let points = arguments["x"].as_array().ok_or_else(|| Diagnostic::error("`x` must be a list"))?;
        let places = arguments["x_numbers"].as_array().unwrap_or(points);
        let is_numeric = matches!(kind, Kind::Line | Kind::Scatter) && places.iter().all(Json::is_number);
        let (unit, y_label) = (text(arguments, "unit")?, text(arguments, "y_label")?);
        let rules = match &arguments["rules"] {
            Json::Null => Vec::new(),
            Json::Array(rules) => rules.iter().map(|rule| series(rule, "y")).collect::<Result<_>>()?,
            _ => {
                return Err(Diagnostic::error("`rules` must be a list such as [{\"name\": \"Ortalama\", \"y\": 256}]"));
            }
        };
        let chart = Self {
            kind,
            labels: points
                .iter()
                .map(|point| {
                    label(point).ok_or_else(|| Diagnostic::error(format!("`x` has {point}, which is no label")))
                })
                .collect::<Result<_>>()?,
            x: is_numeric.then(|| numbers(places, "x")).transpose()?,
            series: all_series(&arguments["y"], &y_label)?,
            rules,
            x_label: text(arguments, "x_label")?,
            log_x: flag(arguments, "log_x")?,
            log_y: flag(arguments, "log_y")?,
            alt: text(arguments, "alt")?,
            y_label,
            unit,
        };
        chart.check().map_or(Ok(chart), |fault| Err(Diagnostic::error(fault)))
    }

    fn check(&self) -> Option<String> {
        let uneven = self.series.iter().find(|series| series.values.len() != self.labels.len());
        let not_positive = |values: &[f64]| values.iter().any(|&value| value <= 0.0);
        Some(match () {
            () if self.labels.is_empty() || self.series.is_empty() => "the plot has no data".into(),
            () if self.points() > limits::PLOT_POINTS => {
                format!("the plot is over the limit of {} points", limits::PLOT_POINTS)
            }
            () if self.series.len().max(self.rules.len()) > MOST_SERIES => {
                format!("a plot can tell at most {MOST_SERIES} series or rules apart")
            }
            () if uneven.is_some() => {
                format!("`x` has {} items, but “{}” has {}", self.labels.len(), uneven?.name, uneven?.values.len())
            }
            () if self.log_y && self.kind == Kind::Stacked => {
                "parts do not add up on a log axis, so `stacked` cannot have `log_y`".into()
            }
            () if self.log_x && self.x.is_none() => "`log_x` needs a line or scatter plot with numbers in `x`".into(),
            () if (self.log_x && self.x.as_deref().is_some_and(not_positive))
                || (self.log_y && self.series.iter().chain(&self.rules).any(|series| not_positive(&series.values))) =>
            {
                "a log axis cannot show zero or negative values".into()
            }
            () => return None,
        })
    }

    pub(crate) fn points(&self) -> usize {
        self.labels.len() * self.series.len()
    }

    /// A value with its unit, as the prose would print it.
    pub(super) fn shown(&self, value: f64) -> String {
        let number = Number::from_f64(value).unwrap_or(0.into());
        match (self.unit.as_str(), quantity::byte_unit(&self.unit)) {
            ("", _) => number.natural().to_string(),
            ("%", _) => quantity::percent(&number, Some(number.shifted(2).natural().decimals()), false),
            (unit, Some(_)) => quantity::bytes(&number, unit, None).unwrap_or_default(),
            (unit, None) => format!("{} {unit}", number.natural()),
        }
    }

    /// A tick of a numeric `x` axis, written as the points' own labels are: grouped or not, or as a percentage.
    pub(super) fn x_tick(&self, tick: &Number) -> String {
        let widest = self.labels.iter().take(100).max_by_key(|label| label.len()).map_or("", String::as_str);
        match widest.split(',').next().unwrap_or_default().trim_start_matches('-') {
            whole if whole.starts_with('%') => quantity::percent(tick, Some(tick.shifted(2).decimals()), false),
            whole if whole.len() > 3 && !whole.contains('.') => tick.ungrouped(),
            _ => tick.to_string(),
        }
    }

    /// How many of a value make one of the unit on the axis.
    pub(super) fn scale(&self) -> f64 {
        if self.unit == "%" { 0.01 } else { quantity::byte_unit(&self.unit).unwrap_or(1.0) }
    }

    /// The data as a header and rows.
    pub(crate) fn table(&self) -> impl Iterator<Item = Vec<String>> {
        let first = if self.x_label.is_empty() { "Yatay eksen" } else { &self.x_label };
        let header =
            [first.to_owned()].into_iter().chain(self.series.iter().map(|series| series.name.clone())).collect();
        let row = |(index, label): (usize, &String)| {
            [label.clone()]
                .into_iter()
                .chain(self.series.iter().map(|series| self.shown(series.values[index])))
                .collect()
        };
        [header].into_iter().chain(self.labels.iter().enumerate().map(row))
    }

    /// The text alternative: the author's, or else the kind, the axes and each series' range.
    pub(crate) fn description(&self) -> String {
        if !self.alt.is_empty() {
            return self.alt.clone();
        }
        let mut sentences = vec![match self.kind {
            Kind::Bar => "Çubuk grafiği.".to_owned(),
            Kind::Stacked => "Yığılmış çubuk grafiği.".to_owned(),
            Kind::Line => "Çizgi grafiği.".to_owned(),
            Kind::Scatter => "Saçılım grafiği.".to_owned(),
        }];
        let axes = [("Yatay", &self.x_label), ("Dikey", &self.y_label)];
        sentences.extend(
            axes.iter().filter(|(_, label)| !label.is_empty()).map(|(axis, label)| format!("{axis} eksen: {label}.")),
        );
        for Series { name, values, .. } in self.series.iter().chain(&self.rules) {
            let [least, most] =
                [f64::min, f64::max].map(|pick| self.shown(values.iter().copied().reduce(pick).unwrap_or_default()));
            sentences.push(if least == most {
                format!("{name}: {least}.")
            } else {
                format!("{name}: en az {least}, en çok {most}.")
            });
        }
        sentences.join(" ")
    }
}

/// On one line and without the characters that XML forbids.
fn label(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")),
        // Settings such as 0.0011 and 0.00112 must stay apart, while a computed third need not show sixteen digits.
        _ => Number::from_f64(value.as_f64()?)
            .map(|exact| if exact.significant_digits() <= 6 { exact } else { exact.natural() }.to_string()),
    }
}

fn text(map: &Json, key: &str) -> Result<String> {
    map.get(key).map_or(Some(String::new()), label).ok_or_else(|| Diagnostic::error(format!("`{key}` must be text")))
}

fn flag(map: &Json, key: &str) -> Result<bool> {
    map.get(key)
        .map_or(Some(false), Json::as_bool)
        .ok_or_else(|| Diagnostic::error(format!("`{key}` must be true or false")))
}

fn numbers(items: &[Json], name: &str) -> Result<Vec<f64>> {
    let number =
        |(index, item): (usize, &Json)| {
            let fault = |what: String| Diagnostic::error(format!("item {} of “{name}” is {what}", index + 1));
            match item.as_f64() {
                Some(value) if value == 0.0 || MAGNITUDES.contains(&value.abs()) => Ok(value),
                Some(value) => Err(fault(format!("{value:e}, which is too far from 1 to label"))),
                None if item.is_null() => Err(fault("missing or not finite".into())
                    .hint("a plot has no gaps; leave the point out of `x` and `y`")),
                None => Err(fault(format!("{item}, not a number")).hint("pass plain numbers, and name their `unit`")),
            }
        };
    items.iter().enumerate().map(number).collect()
}

fn all_series(y: &Json, y_label: &str) -> Result<Vec<Series>> {
    let named = |name: &str, values: &Json| series(&serde_json::json!({ "name": name, "values": values }), "values");
    match y {
        Json::Object(map) => map.iter().map(|(name, values)| named(name, values)).collect(),
        Json::Array(list) if list.iter().any(Json::is_object) => {
            list.iter().map(|item| series(item, "values")).collect()
        }
        Json::Array(_) => Ok(vec![named(if y_label.is_empty() { "Değer" } else { y_label }, y)?]),
        _ => Err(Diagnostic::error(
            "`y` must be a list of numbers, a map of such lists, or a list of {\"name\", \"values\"} maps",
        )),
    }
}

/// A series, whose numbers are under `values`, or a rule, whose one number is under `y`.
fn series(map: &Json, key: &str) -> Result<Series> {
    let keys = ["name", key, "dashed"];
    if let Some(unknown) =
        map.as_object().into_iter().flat_map(|map| map.keys()).find(|name| !keys.contains(&name.as_str()))
    {
        return Err(Diagnostic::error(format!("unknown key \"{unknown}\"")).suggest(unknown, keys));
    }
    let name = text(map, "name")?;
    let values = match &map[key] {
        Json::Array(values) if key == "values" => values.as_slice(),
        value if key == "y" => std::slice::from_ref(value),
        _ => return Err(Diagnostic::error(format!("“{name}” needs a list of numbers"))),
    };
    Ok(Series { values: numbers(values, &name)?, dashed: flag(map, "dashed")?, name })
}
