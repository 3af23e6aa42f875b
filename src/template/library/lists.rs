//! Filters over lists and text, where Tera has none or its own would not be Turkish or not be bounded.

use std::collections::{HashMap, HashSet};

use tera::value::Key;

use tera::{Kwargs, TeraResult, Value};

use super::printed::{Printed, check_number, number, to_json};
use super::{Filter, budget, fail};
use crate::limits;
use crate::turkish::casing;

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("list", list),
    ("join", |value, arguments| Ok(joined(&texts(items(value)?)?, arguments.get("sep")?.unwrap_or(""))?.into())),
    ("sum", sum),
    ("mean", mean),
    ("min", |value, _| extreme(numbers(value)?.iter().min())),
    ("max", |value, _| extreme(numbers(value)?.iter().max())),
    ("sort", sort),
    ("unique", unique),
    ("length", length),
    ("str", |value, _| Ok(Printed::of(value)?.text.into())),
    ("replace", replace),
    ("split", split),
    ("group_by", group_by),
];

fn items(value: &Value) -> TeraResult<&[Value]> {
    let items = value.as_array().ok_or_else(|| fail(format!("expected a list, found {}", value.name()), ""))?;
    budget::spend(items.len()).map(|()| items)
}

fn numbers(value: &Value) -> TeraResult<&[Value]> {
    let items = items(value)?;
    items.iter().enumerate().try_for_each(|(index, item)| number_at(index, item))?;
    Ok(items)
}

fn number_at(index: usize, item: &Value) -> TeraResult<()> {
    if item.is_none() {
        return Err(fail(
            format!("item {} of this list is missing (null)", index + 1),
            "leave such items out: `[r.x for r in rows if r.x is not none]`",
        ));
    }
    check_number(item)
}

fn texts(items: &[Value]) -> TeraResult<Vec<String>> {
    let text =
        |item| Printed::of(item).and_then(|printed| budget::spend_on_text(printed.text.len()).map(|()| printed.text));
    items.iter().map(text).collect()
}

pub(super) fn joined(texts: &[String], separator: &str) -> TeraResult<String> {
    budget::spend_on_text(texts.iter().map(|text| text.len() + separator.len()).sum())?;
    Ok(texts.join(separator))
}

fn list(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let Some((last, rest)) = items(value)?.split_last() else {
        return Err(fail("`list` has nothing to list", "word the empty case with `{% if … | length == 0 %}`"));
    };
    let (last, conjunction) = (Printed::of(last)?, arguments.get("last")?.unwrap_or("ve"));
    let text = match rest {
        [] => last.text,
        _ => format!("{} {conjunction} {}", joined(&texts(rest)?, ", ")?, last.text),
    };
    Ok(Printed::wrap(text, last.kind, value))
}

/// Whole numbers stay exact.
fn sum(value: &Value, _: &Kwargs) -> TeraResult<Value> {
    let numbers = numbers(value)?;
    let whole = numbers.iter().try_fold(0i128, |sum, item| sum.checked_add(item.as_i128()?));
    let as_float = |item: &Value| item.as_number().map_or(0.0, |number| number.as_float());
    Ok(whole.map_or_else(|| numbers.iter().map(as_float).sum::<f64>().into(), Value::from))
}

fn mean(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let total = number(&sum(value, arguments)?)?.to_f64();
    value
        .len()
        .filter(|&count| count > 0)
        .map(|count| (total / count as f64).into())
        .ok_or_else(|| fail("an empty list has no mean", ""))
}

fn extreme(found: Option<&Value>) -> TeraResult<Value> {
    found.cloned().ok_or_else(|| fail("an empty list has no least or greatest item", ""))
}

fn sort(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let path = arguments.get::<&str>("attribute")?;
    let keyed = |(index, item): (usize, &Value)| {
        let key = attribute(item, path)?;
        match key.as_str() {
            Some(text) => Ok(((casing::sort_key(text), Value::none()), item.clone())),
            None => number_at(index, key).map(|()| ((Vec::new(), key.clone()), item.clone())),
        }
    };
    let mut sorted = items(value)?.iter().enumerate().map(keyed).collect::<TeraResult<Vec<_>>>()?;
    sorted.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(sorted.into_iter().map(|(_, item)| item).collect::<Vec<_>>().into())
}

fn unique(value: &Value, _: &Kwargs) -> TeraResult<Value> {
    let mut seen = HashSet::new();
    let identity = |item: &Value| item.as_f64().map_or_else(|| to_json(item).to_string(), |number| number.to_string());
    Ok(items(value)?.iter().filter(|item| seen.insert(identity(item))).cloned().collect::<Vec<_>>().into())
}

fn length(value: &Value, _: &Kwargs) -> TeraResult<Value> {
    match value.len() {
        Some(length) if !value.is_string() && Printed::inside(value).is_none() => Ok(length.into()),
        _ if value.is_number() => Err(fail("a number has no length", "")),
        _ => Ok(Printed::of(value)?.text.chars().count().into()),
    }
}

fn replace(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let (text, from) = (Printed::of(value)?.text, arguments.must_get::<&str>("from")?);
    let to = Printed::of(arguments.must_get::<&Value>("to")?)?.text;
    budget::spend_on_text(text.len() + text.matches(from).count() * to.len())?;
    Ok(text.replace(from, &to).into())
}

fn attribute<'a>(item: &'a Value, path: Option<&'a str>) -> TeraResult<&'a Value> {
    let Some(path) = path else { return Ok(item) };
    let by_whole_name = item
        .as_map()
        .and_then(|fields| fields.iter().find(|(key, _)| key.as_str() == Some(path)))
        .map(|(_, field)| field);
    by_whole_name.or_else(|| item.get_from_path(path)).ok_or_else(|| fail(format!("an item has no `{path}`"), ""))
}

/// In the order that each group first appears; Tera's own order differs from run to run.
fn group_by(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let path = arguments.must_get::<&str>("attribute")?;
    let (mut groups, mut positions) = (Vec::<(Key, Vec<Value>)>::new(), HashMap::new());
    for item in items(value)? {
        let name = attribute(item, Some(path))?;
        let key = name
            .as_i64()
            .map_or_else(|| Printed::of(name).map(|printed| Key::from(printed.text)), |whole| Ok(Key::I64(whole)))?;
        let position = *positions.entry(key.clone()).or_insert(groups.len());
        groups.extend((position == groups.len()).then(|| (key, Vec::new())));
        groups[position].1.push(item.clone());
    }
    Ok(groups.into_iter().map(|(key, group)| (key, Value::from(group))).collect::<tera::Map>().into())
}

fn split(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let text = Printed::of(value)?.text;
    let parts =
        Value::from(text.split(arguments.must_get::<&str>("pat")?).take(limits::DATA_VALUES).collect::<Vec<_>>());
    budget::check_size(&parts).map(|()| parts)
}
