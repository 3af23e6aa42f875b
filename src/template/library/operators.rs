//! What the source pass puts in place of names, loops and the operators that Tera treats too loosely.

use tera::value::Key;
use tera::{Kwargs, State, TeraResult, Value};

use super::printed::{Printed, check_number, number};
use super::{Filter, budget, fail, lists};
use crate::diagnostic::Diagnostic;
use crate::template::mark;
use crate::turkish::casing;
use crate::turkish::number::Number;
use crate::turkish::suffix::{APOSTROPHES, Chain, Unreadable, leading_word};

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("_equals", |value, arguments| Ok(equals(value, arguments.must_get::<&Value>("other")?)?.into())),
    ("_within", within),
    ("_join", join),
    ("_loop", count_loop),
    ("_condition", |value, _| not_printed(value, "a condition").cloned()),
    ("_rank", rank),
    ("_bounded", |value, _| budget::check_size(value).map(|()| value.clone())),
];

/// Formatted values are equal when they print alike.
fn equals(a: &Value, b: &Value) -> TeraResult<bool> {
    budget::spend(1)?;
    if let (Some(a), Some(b)) = (a.as_array(), b.as_array()) {
        return a.iter().zip(b).try_fold(a.len() == b.len(), |same, (a, b)| Ok(same && equals(a, b)?));
    }
    let (Some(printed), other) =
        Printed::inside(a).map_or_else(|| (Printed::inside(b), a), |printed| (Some(printed), b))
    else {
        return Ok(not_printed(a, "a comparison")? == not_printed(b, "a comparison")?);
    };
    if !other.is_number() {
        return Ok(Printed::of(other).is_ok_and(|other| other.text == printed.text));
    }
    let shown = Number::parse(&printed.text).ok_or_else(|| {
        fail(format!("“{}” is compared with a bare number", printed.text), "format both alike, or neither")
    })?;
    Ok(shown.trimmed() == number(other)?.trimmed())
}

/// Formatted values and pieces of the lesson are never empty and equal nothing, which would decide tests wrongly.
fn not_printed<'a>(value: &'a Value, role: &str) -> TeraResult<&'a Value> {
    match mark::stream_in(value).is_some() || Printed::inside(value).is_some() {
        true => Err(fail(
            format!("this value is already in print, so {role} cannot use it"),
            "use the value that it was made from",
        )),
        false => Ok(value),
    }
}

/// Text compares in Turkish order.
fn rank(value: &Value, _: &Kwargs) -> TeraResult<Value> {
    if Printed::inside(value).is_some() {
        return Err(fail(
            "`<` and `>` cannot compare formatted values",
            "compare the numbers before they are formatted",
        ));
    }
    match not_printed(value, "a comparison")?.as_str() {
        Some(text) => Ok(casing::sort_key(text).into_iter().filter_map(char::from_u32).collect::<String>().into()),
        None if value.is_array() => Ok(value.clone()),
        None => check_number(value).map(|()| value.clone()),
    }
}

fn within(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let container = arguments.must_get::<&Value>("other")?;
    let found = match (container.as_array(), container.as_map().filter(|_| Printed::inside(container).is_none())) {
        (Some(items), _) => {
            items.iter().try_fold(false, |found, item| TeraResult::Ok(found || equals(value, item)?))?
        }
        (_, Some(fields)) => match value.as_str() {
            Some(key) => fields.contains_key(&Key::Str(key)),
            None => fields.keys().any(|key| key.as_value() == *value),
        },
        _ if container.is_number() => return Err(fail("`in` needs a list, a map or a text on its right", "")),
        _ => Printed::of(container)?.text.contains(&Printed::of(value)?.text),
    };
    Ok(found.into())
}

fn join(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let texts = [Printed::of(value)?.text, Printed::of(arguments.must_get::<&Value>("other")?)?.text];
    let suffix = texts[1].strip_prefix(APOSTROPHES).map(leading_word).filter(|letters| !letters.is_empty());
    if suffix.is_some_and(|letters| Chain::parse(letters) != Err(Unreadable::Unknown))
        && !texts[0].contains(APOSTROPHES)
    {
        return Err(fail(
            "a suffix inside a string would not be inflected",
            "write it after the closing `}}`, and choose wordings with `{% if %}`",
        ));
    }
    Ok(lists::joined(&texts, "")?.into())
}

fn count_loop(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    not_printed(value, "a loop")?;
    budget::spend(value.len().unwrap_or(0).saturating_mul(arguments.must_get("weight")?))?;
    Ok(value.clone())
}

/// Lets a defined value through. For an undefined one, follows the path to the step that fails.
pub(super) fn defined(value: &Value, arguments: Kwargs, state: &State) -> TeraResult<Value> {
    if !value.is_undefined() {
        return budget::spend(1).map(|()| value.clone());
    }
    let path = arguments.must_get::<&str>("as")?;
    let mut steps = path.split(['.', '[']).map(|step| step.trim_matches(['?', ']', '"', '\'', ' ']));
    let root = steps.next().unwrap_or_default();
    let Some(mut parent) = state.get::<Value>(root)? else { return Err(fail(format!("unknown name `{root}`"), "")) };
    let mut hint = None;
    for step in steps {
        let variable = state.get::<Value>(step)?.filter(|_| path.contains(&format!("[{step}]")));
        let step = variable.map_or(step.to_owned(), |value| value.to_string());
        if let Some(child) = parent.get_from_path(&step).cloned() {
            parent = child;
            continue;
        }
        hint = match (parent.as_map(), parent.as_array()) {
            (Some(fields), _) => Diagnostic::error("").suggest(&step, fields.keys().filter_map(Key::as_str)).hint,
            (_, Some(items)) => Some(format!("the list has {} item(s), counted from 0", items.len())),
            _ => Some(format!("what comes before `{step}` is {}, which has no parts", parent.name())),
        };
        break;
    }
    Err(fail(format!("`{path}` is not defined"), hint.unwrap_or_default()))
}
