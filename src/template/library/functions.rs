//! The functions of a lesson. Each only writes marks; `weave` acts on them.

use std::cmp::Ordering;

use tera::{Kwargs, TeraResult, Value};

use super::printed::{Printed, to_json};
use super::{budget, fail};
use crate::json::Json;
use crate::limits;
use crate::template::mark::{self, Mark};
use crate::turkish::number::Number;
use crate::turkish::quantity::byte_unit;
use crate::turkish::reading::Kind;

type Function = fn(&Kwargs) -> TeraResult<Value>;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("claim", claim),
    ("change", change),
    ("plot", plot),
    ("listing", |arguments| Ok(mark::stream([Mark::Listing(arguments.must_get("at")?, own_arguments(arguments))]))),
    ("ref", |arguments| Ok(mark::stream([Mark::Reference(arguments.must_get("at")?, arguments.must_get("id")?)]))),
    ("range", range),
];

fn claim(arguments: &Kwargs) -> TeraResult<Value> {
    let holds = arguments.must_get::<&Value>("that")?.as_bool();
    let holds = holds.ok_or_else(|| {
        fail("`that` must be true or false", "write a comparison, with no quotes around it: `claim(that=a > b)`")
    })?;
    let shown = |value: &Value| {
        const LONGEST: usize = 120;
        let text = if value.is_undefined() { "undefined".to_owned() } else { to_json(value).to_string() };
        match value.as_array() {
            _ if text.len() <= LONGEST => text,
            Some(items) => format!("a list of length {}", items.len()),
            None => format!("{}…", &text[..text.floor_char_boundary(LONGEST)]),
        }
    };
    let values = if holds { Vec::new() } else { arguments.must_get::<&[Value]>("names")?.iter().map(shown).collect() };
    Ok(mark::stream([Mark::Claim { site: arguments.must_get("at")?, holds, values, why: arguments.get("why")? }]))
}

fn change(arguments: &Kwargs) -> TeraResult<Value> {
    let site: usize = arguments.must_get("at")?;
    let (from, to) =
        (Printed::of(arguments.must_get::<&Value>("from")?)?, Printed::of(arguments.must_get::<&Value>("to")?)?);
    let (Some(before), Some(after)) = (from.raw.as_f64(), to.raw.as_f64()) else {
        return Err(fail("`change` needs two numbers, plain or formatted", ""));
    };
    let direction = if from.text == to.text { Ordering::Equal } else { after.total_cmp(&before) };
    if direction != Ordering::Equal && !shows(&from, &to, direction) {
        return Err(fail(
            format!("“{}” and “{}” are not formatted alike, so the verb could be false", from.text, to.text),
            "give both the same unit and digits",
        ));
    }
    let (suffix, verb, default) = match direction {
        Ordering::Equal => ("de", "same", "kalır"),
        Ordering::Greater => ("ye", "up", "çıkar"),
        Ordering::Less => ("ye", "down", "iner"),
    };
    let verb = arguments.get::<&Value>(verb)?.map_or_else(|| Printed::of(&default.into()), Printed::of)?;
    // Apostrophes as an author would write them: the suffix pass inflects both, and drops them after number words.
    let mut marks = vec![Mark::Value(site, from)];
    if direction != Ordering::Equal {
        marks.extend([Mark::Words(site, "'den ".into()), Mark::Value(site + 1, to)]);
    }
    marks.push(Mark::Words(site + 1, format!("'{suffix}{}", if verb.text.is_empty() { "" } else { " " })));
    marks.push(Mark::Value(site + 2, verb));
    Ok(mark::stream(marks))
}

/// Whether a reader who compares the two texts cannot find the opposite of `direction`.
fn shows(from: &Printed, to: &Printed, direction: Ordering) -> bool {
    let [(a, a_unit), (b, b_unit)] = [from, to].map(|printed| {
        let (digits, unit) =
            printed.text.split_once(' ').filter(|_| printed.kind == Kind::Unit).unwrap_or((&printed.text, ""));
        (Number::parse(&digits.replace('%', "")).map(|number| number.to_f64()), unit)
    });
    let sizes = if a_unit == b_unit { Some((1.0, 1.0)) } else { byte_unit(a_unit).zip(byte_unit(b_unit)) };
    sizes.is_some_and(|(a_size, b_size)| {
        a.zip(b).is_none_or(|(a, b)| (b * b_size).total_cmp(&(a * a_size)) != direction.reverse())
    })
}

/// Formatted `x` values label their points, and their numbers still place them.
fn plot(arguments: &Kwargs) -> TeraResult<Value> {
    let mut chart = own_arguments(arguments);
    let number = |point: &Value| {
        Printed::inside(point).filter(|printed| printed.kind == Kind::Number).map(|printed| printed.raw)
    };
    let points = arguments.get::<&Value>("x")?.and_then(Value::as_array).unwrap_or_default();
    chart["x_numbers"] = points.iter().map(number).collect::<Option<Json>>().into();
    Ok(mark::stream([Mark::Plot(arguments.must_get("at")?, chart)]))
}

fn own_arguments(arguments: &Kwargs) -> Json {
    let own = arguments.iter().filter(|(key, _)| key.as_str() != Some("at"));
    Json::Object(own.map(|(key, value)| (key.to_string(), to_json(value))).collect())
}

/// Like Tera's own, but counted as work.
fn range(arguments: &Kwargs) -> TeraResult<Value> {
    let (start, end): (i64, i64) = (arguments.get("start")?.unwrap_or(0), arguments.must_get("end")?);
    let step: i64 = arguments.get("step_by")?.unwrap_or(1);
    if step == 0 {
        return Err(fail("`step_by` cannot be 0", ""));
    }
    let length = if (end > start) == (step > 0) { end.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
    if length > limits::DATA_VALUES as u64 {
        return Err(fail(format!("this range is over the limit of {} items", limits::DATA_VALUES), ""));
    }
    budget::spend(length as usize)?;
    Ok((0..length as i64).map(|index| start.wrapping_add(index.wrapping_mul(step))).collect::<Vec<_>>().into())
}
