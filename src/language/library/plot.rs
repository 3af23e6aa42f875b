//! Reads the arguments of `plot`.

mod histogram;
mod labels;
mod places;
mod series;

use tera::Value;

use self::labels::text;
use self::series::Reader;
use super::arguments::{flag, whole};
use super::{Arguments, values};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::chart::{Chart, Kind, Places, Precision, Rule};
use crate::value::{MOST_DIGITS, Style};

const KINDS: [(&str, Kind); 6] = [
    ("bar", Kind::Bar),
    ("barh", Kind::Barh),
    ("stacked", Kind::Stacked),
    ("histogram", Kind::Histogram),
    ("line", Kind::Line),
    ("scatter", Kind::Scatter),
];

/// The labels of the points, their places, and how the axis writes a number.
struct Points {
    labels: Vec<String>,
    places: Places,
    style: Style,
}

/// A fault here does not stop the template, so that one run finds those of every plot.
pub(super) fn chart(arguments: Arguments) -> Result<Chart> {
    let given = |name| arguments.get(name).filter(|value| !value.is_none());
    let text = |name| text(arguments.get(name), name);
    let kind = kind(&text("kind")?)?;
    let (mut x, mut y) = (given("x"), given("y"));
    let (mut x_label, mut y_label) = (text("x_label")?, text("y_label")?);
    let (mut log_x, mut log_y) = (flag(given("log_x"), "log_x")?, flag(given("log_y"), "log_y")?);
    // Other tools put the names of `barh` in `y`.
    if kind == Kind::Barh && y.and_then(Value::as_array).is_some_and(|y| y.iter().all(Value::is_string)) {
        (x, y, x_label, y_label, log_x, log_y) = (y, x, y_label, x_label, log_y, log_x);
    }
    let digits = digits(given("digits"))?;
    let mut reader = Reader::new(&text("unit")?);

    let (points, series) = if kind == Kind::Histogram {
        if given("error").is_some() {
            return Err(Diagnostic::error("a histogram has no `error`"));
        }
        if y_label.is_empty() {
            y_label = "Sıklık".to_owned();
        }
        let observed = reader.all_series(histogram::observations(x, y)?, &y_label, None)?;
        histogram::count(observed, given("bins"), &mut reader, digits)?
    } else {
        if given("bins").is_some() {
            return Err(Diagnostic::error("`bins` is for `kind=\"histogram\"`"));
        }
        let x = x.and_then(Value::as_array).ok_or_else(|| Diagnostic::error("`x` must be a list"))?;
        (places::of(x, kind)?, reader.all_series(y.unwrap_or(&Value::none()), &y_label, given("error"))?)
    };
    let rules = rules(given("rules"), &points, &mut reader, digits)?;

    // A histogram's `unit` and `digits` are those of its observations, and its values are counts.
    let (style, digits) = if kind == Kind::Histogram { (Style::Grouped, None) } else { (reader.style(), digits) };
    let numbers = series.iter().flat_map(|series| series.values.iter().chain(&series.errors));
    let levels = rules.iter().filter(|rule| rule.on_x.is_none()).map(|rule| &rule.value);
    let precision = Precision::of(numbers.chain(levels).copied(), style, digits);
    let Points { labels, places, style: x_style } = points;
    let alt = text("alt")?;
    let chart = Chart { kind, labels, places, x_style, precision, series, rules, x_label, y_label, log_x, log_y, alt };
    chart.check().map(|()| chart)
}

fn kind(name: &str) -> Result<Kind> {
    let found = KINDS.into_iter().find(|(known, _)| *known == name).map(|(_, kind)| kind);
    let names = KINDS.map(|(name, _)| name);
    let unknown = || format!("unknown plot kind \"{name}\"; the kinds are {}", names.join(", "));
    found.ok_or_else(|| Diagnostic::error(unknown()).suggest(name, names))
}

fn digits(value: Option<&Value>) -> Result<Option<i16>> {
    value.map(|value| Ok(whole(value, "digits", 0..=MOST_DIGITS.into())? as i16)).transpose()
}

fn rules(list: Option<&Value>, points: &Points, reader: &mut Reader, digits: Option<i16>) -> Result<Vec<Rule>> {
    let malformed = || Diagnostic::error("`rules` must be a list such as [{\"name\": \"Ortalama\", \"y\": 256}]");
    let Some(list) = list else { return Ok(Vec::new()) };
    let rule = |map: &Value| {
        let [name, x, y, _] = series::fields(map, ["name", "x", "y", "dashed"])?;
        let name = text(name, "name")?;
        let (value, on_x) = match (x, y, &points.places) {
            (None, Some(y), Places::Bins(_)) => (Reader::new("").number(y, 0, &name)?, None),
            (None, Some(y), _) => (reader.number(y, 0, &name)?, None),
            (Some(x), None, Places::Bins(_)) => {
                let value = reader.number(x, 0, &name)?;
                (value, Some(Precision::of([value].into_iter(), reader.style(), digits).print(value)))
            }
            (Some(x), None, places) => places::on_axis(x, places).map(|(value, words)| (value, Some(words)))?,
            _ => return Err(malformed()),
        };
        Ok(Rule { name, value, on_x })
    };
    list.as_array().ok_or_else(malformed)?.iter().map(rule).collect()
}
