//! The functions of a lesson. Each only writes marks; `weave` acts on them.

use std::cmp::Ordering;

use tera::{Kwargs, TeraResult, Value};

use super::printed::{Printed, to_json};
use super::{budget, fail};
use crate::json::Json;
use crate::template::mark::{self, Mark};

type Function = fn(&Kwargs) -> TeraResult<Value>;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("claim", claim),
    ("change", change),
    ("plot", |arguments| deferred(arguments, Mark::Plot)),
    ("listing", |arguments| deferred(arguments, Mark::Listing)),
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

fn deferred(arguments: &Kwargs, mark: fn(usize, Json) -> Mark) -> TeraResult<Value> {
    let own = arguments.iter().filter(|(key, _)| key.as_str() != Some("at"));
    Ok(mark::stream([mark(
        arguments.must_get("at")?,
        own.map(|(key, value)| (key.to_string(), to_json(value))).collect(),
    )]))
}

/// Like Tera's own, but counted as work.
fn range(arguments: &Kwargs) -> TeraResult<Value> {
    let (start, end): (i64, i64) = (arguments.get("start")?.unwrap_or(0), arguments.must_get("end")?);
    let step: i64 = arguments.get("step_by")?.unwrap_or(1);
    if step == 0 {
        return Err(fail("`step_by` cannot be 0", ""));
    }
    let length = if (end > start) == (step > 0) { end.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
    if length > crate::limits::DATA_VALUES as u64 {
        return Err(fail(format!("this range is over the limit of {} items", crate::limits::DATA_VALUES), ""));
    }
    budget::spend(length as usize)?;
    Ok((0..length as i64).map(|index| start.wrapping_add(index.wrapping_mul(step))).collect::<Vec<_>>().into())
}
