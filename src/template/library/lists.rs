//! Filters over lists and text, where Tera has none or its own would not be Turkish or not be bounded.

use std::collections::HashSet;

use tera::{Kwargs, TeraResult, Value};

use super::printed::{Printed, number, to_json};
use super::{Filter, budget, fail};
use crate::turkish::casing;

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("list", list),
    ("join", |value, arguments| Ok(joined(&texts(items(value)?)?, arguments.get("sep")?.unwrap_or(""))?.into())),
    ("sum", sum),
    ("min", |value, _| extreme(numbers(value)?.iter().min())),
    ("max", |value, _| extreme(numbers(value)?.iter().max())),
    ("sort", sort),
    ("unique", unique),
    ("length", length),
    ("str", |value, _| Ok(Printed::of(value)?.text.into())),
    ("replace", replace),
];

fn items(value: &Value) -> TeraResult<&[Value]> {
    let items = value.as_array().ok_or_else(|| fail(format!("expected a list, found {}", value.name()), ""))?;
    budget::spend(items.len()).map(|()| items)
}

fn numbers(value: &Value) -> TeraResult<&[Value]> {
    let items = items(value)?;
    items
        .iter()
        .filter(|item| !item.as_f64().is_some_and(f64::is_finite))
        .try_for_each(|item| number(item).map(drop))?;
    Ok(items)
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

fn extreme(found: Option<&Value>) -> TeraResult<Value> {
    found.cloned().ok_or_else(|| fail("an empty list has no least or greatest item", ""))
}

fn sort(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let path = arguments.get::<&str>("attribute")?;
    let keyed = |item: &Value| {
        let key = path.map_or(Some(item), |path| item.get_from_path(path));
        let key = key.ok_or_else(|| fail(format!("an item has no `{}`", path.unwrap_or_default()), ""))?;
        match key.as_str() {
            Some(text) => Ok(((casing::sort_key(text), Value::none()), item.clone())),
            None => number(key).map(|_| ((Vec::new(), key.clone()), item.clone())),
        }
    };
    let mut sorted = items(value)?.iter().map(keyed).collect::<TeraResult<Vec<_>>>()?;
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
