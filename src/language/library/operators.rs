//! What the printer puts in place of the names, loops and operators that Tera treats too loosely.

use std::cmp::Ordering;

use tera::Value;
use tera::value::Key;

use super::values::{self, as_real, finite, formatted, plain, printed, real};
use super::{Arguments, Fault, Filter, Outcome, dates, fail, fail_with, memory};
use crate::diagnostic::Diagnostic;
use crate::language::piece::stream_in;
use crate::turkish::casing;
use crate::turkish::reading::Kind;
use crate::turkish::suffix::{APOSTROPHES, Chain, Unreadable, leading_word};
use crate::value::{Operation, Printed, Real, Style};

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("_get", get),
    ("_find", |value, arguments| Ok(get(value, arguments).unwrap_or(Value::undefined()))),
    ("_add", |a, b| calculate(a, Operation::Add, b)),
    ("_sub", |a, b| calculate(a, Operation::Subtract, b)),
    ("_mul", |a, b| calculate(a, Operation::Multiply, b)),
    ("_div", |a, b| calculate(a, Operation::Divide, b)),
    ("_quot", |a, b| calculate(a, Operation::Quotient, b)),
    ("_rem", |a, b| calculate(a, Operation::Remainder, b)),
    ("_pow", |a, b| calculate(a, Operation::Power, b)),
    ("_negate", |value, _| negate(value)),
    ("abs", |value, _| if real(value)?.to_f64() < 0.0 { negate(value) } else { Ok(value.clone()) }),
    ("_eq", |a, b| Ok(equals(a, b.required("b")?)?.into())),
    ("_ne", |a, b| Ok((!equals(a, b.required("b")?)?).into())),
    ("_lt", |a, b| Ok(compare(a, b.required("b")?)?.is_lt().into())),
    ("_le", |a, b| Ok(compare(a, b.required("b")?)?.is_le().into())),
    ("_gt", |a, b| Ok(compare(a, b.required("b")?)?.is_gt().into())),
    ("_ge", |a, b| Ok(compare(a, b.required("b")?)?.is_ge().into())),
    ("_in", |a, b| Ok(within(a, b.required("b")?)?.into())),
    ("_not_in", |a, b| Ok((!within(a, b.required("b")?)?).into())),
    ("_join", |a, b| join(a, b.required("b")?)),
    ("_big", |digits, _| Ok(digits.as_str().and_then(Real::parse).map_or(Value::none(), values::from_real))),
    ("_wording", |text, _| Ok(values::wording(text.as_str().unwrap_or_default()))),
    ("_loop", count_loop),
    ("_condition", condition),
    ("_truth", truth),
    ("_named", named),
    ("_bounded", |value, _| memory::check_size(value).map(|()| value.clone())),
    // What Tera's own filters and tests are given.
    ("_plain", |value, _| Ok(plain(value))),
    ("_unformatted", |value, _| not_printed(value, "this filter or slice")),
    ("_list", |value, _| value.as_array().map(|_| value.clone()).ok_or_else(|| values::expected("a list", value))),
    ("_map", |value, _| value.as_map().map(|_| value.clone()).ok_or_else(|| values::expected("a map", value))),
];

/// One step of a path, or with no `key` only its name.
fn get(parent: &Value, arguments: Arguments) -> Outcome {
    if parent.is_undefined() {
        return Err(Fault::UnknownName);
    }
    memory::spend(1)?;
    let Some(key) = arguments.get("key").map(plain) else { return Ok(parent.clone()) };
    child(parent, &key).ok_or_else(|| Fault::Undefined(why_missing(parent, &key)))
}

pub(super) fn child(parent: &Value, key: &Value) -> Option<Value> {
    let whole =
        || as_real(key).map(|real| real.to_f64()).filter(|index| index.fract() == 0.0).map(|index| index as i64);
    let position = |length: usize| usize::try_from(whole()? + if whole()? < 0 { length as i64 } else { 0 }).ok();
    if let Some(fields) = parent.as_map() {
        let key = key.as_str().map(Key::Str).or(key.as_bool().map(Key::Bool)).or_else(|| whole().map(Key::I64))?;
        // A table with a column for each year.
        let found = fields.get(&key).or_else(|| fields.get(&Key::from(whole()?.to_string())))?;
        if found.is_none() {
            memory::read_null(parent, &key.as_value());
        }
        return Some(found.clone());
    }
    if let Some(items) = parent.as_array() {
        return items.get(position(items.len())?).cloned();
    }
    let parent = plain(parent);
    let text = parent.as_str().filter(|_| stream_in(&parent).is_none())?;
    text.chars().nth(position(text.chars().count())?).map(Value::from)
}

fn why_missing(parent: &Value, key: &Value) -> Option<String> {
    let key = printed(key).map_or_else(|_| values::type_of(key).to_owned(), |key| key.text);
    match (parent.as_map(), parent.as_array()) {
        (Some(fields), _) => Diagnostic::error("").suggest(&key, fields.keys().filter_map(Key::as_str)).hint,
        (_, Some(items)) => Some(format!("the list has {} item(s), counted from 0", items.len())),
        _ => Some(format!("what comes before `{key}` is {}, which has no parts", values::type_of(parent))),
    }
}

fn calculate(a: &Value, operation: Operation, arguments: Arguments) -> Outcome {
    let b = arguments.required("b")?;
    if let Some(moment) = dates::calculate(a, operation, b) {
        return moment;
    }
    let result = real(a)?.apply(operation, &real(b)?)?;
    if let Real::Big(whole) = &result {
        memory::spend(whole.bits() as usize / 64)?;
    }
    Ok(match operation {
        Operation::Add | Operation::Subtract => values::like(a, result),
        _ => values::from_real(result),
    })
}

/// A rounded number keeps its digits.
fn negate(value: &Value) -> Outcome {
    let negative = match real(value)? {
        Real::Float(float) => Real::Float(-float),
        whole => Real::Whole(0).apply(Operation::Subtract, &whole)?,
    };
    match values::held(value).and_then(|held| held.printed.quantity().cloned()) {
        Some(rounded) => {
            values::hold(Printed::of_number(negative.clone(), rounded.format)?, Some(values::like(value, negative)))
        }
        None => Ok(values::like(value, negative)),
    }
}

/// Formatted values are equal when they print alike.
fn equals(a: &Value, b: &Value) -> Outcome<bool> {
    memory::spend(1)?;
    if let (Some(a), Some(b)) = (a.as_array(), b.as_array()) {
        return a.iter().zip(b).try_fold(a.len() == b.len(), |same, (a, b)| Ok(same && equals(a, b)?));
    }
    if let (Some(a), Some(b)) = (a.as_map(), b.as_map()) {
        let has_same = |same, (key, a)| Ok(same && b.get(key).map_or(Ok(false), |b| equals(a, b))?);
        return a.iter().try_fold(a.len() == b.len(), has_same);
    }
    if let Some(Ok(order)) = dates::compare(a, b) {
        return Ok(order.is_eq());
    }
    let (held, other) = match (formatted(a), formatted(b)) {
        (Some(held), _) => (held, b),
        (_, Some(held)) => (held, a),
        _ => {
            return Ok(match (as_real(a), as_real(b)) {
                (Some(a), Some(b)) => a.compare(&b).is_eq(),
                _ => not_printed(a, "a comparison")? == not_printed(b, "a comparison")?,
            });
        }
    };
    let Some(number) = as_real(other) else {
        return Ok(printed(other).is_ok_and(|other| other.text == held.printed.text));
    };
    let is_digits = |style: &Style| held.printed.kind == Kind::Number && !matches!(style, Style::Percent { .. });
    match held.printed.quantity().filter(|quantity| is_digits(&quantity.format.style)) {
        Some(quantity) => Ok(quantity.shown().trimmed() == number.number()?.trimmed()),
        None => Err(fail_with(
            format!("“{}” is compared with a bare number", held.printed.text),
            "format both alike, or neither",
        )),
    }
}

/// Formatted values and pieces of the lesson are never empty and equal nothing, which would decide tests wrongly.
fn not_printed(value: &Value, role: &str) -> Outcome {
    if stream_in(value).is_some() || formatted(value).is_some() {
        let message = format!("this value is already in print, so {role} cannot use it");
        return Err(fail_with(message, "use the value that it was made from"));
    }
    Ok(plain(value))
}

/// `a or b` hands `a` on, so a true value stays as it is.
fn condition(value: &Value, _: Arguments) -> Outcome {
    let plain = not_printed(value, "a condition")?;
    Ok(if plain.is_truthy() { value.clone() } else { plain })
}

fn named(value: &Value, arguments: Arguments) -> Outcome {
    if let Some(real) = as_real(value) {
        memory::name(arguments.required("as")?.as_str().unwrap_or_default(), real.to_f64());
    }
    Ok(value.clone())
}

fn truth(value: &Value, _: Arguments) -> Outcome {
    let hint = "write a comparison, with no quotes around it: `claim(that=a > b)`";
    value.as_bool().map(Value::from).ok_or_else(|| fail_with("`that` must be true or false", hint))
}

/// Text compares in Turkish order.
pub(super) fn compare(a: &Value, b: &Value) -> Outcome<Ordering> {
    if formatted(a).or(formatted(b)).is_some() {
        let hint = "compare the numbers before they are formatted";
        return Err(fail_with("`<` and `>` cannot compare formatted values", hint));
    }
    let (a, b) = (not_printed(a, "a comparison")?, not_printed(b, "a comparison")?);
    if let Some(order) = dates::compare(&a, &b) {
        return order;
    }
    if let (Some(a), Some(b)) = (a.as_str(), b.as_str()) {
        return Ok(casing::sort_key(a).cmp(&casing::sort_key(b)));
    }
    if let (Some(a), Some(b)) = (a.as_array(), b.as_array()) {
        let difference =
            a.iter().zip(b).map(|(a, b)| compare(a, b)).find(|order| !matches!(order, Ok(Ordering::Equal)));
        return difference.unwrap_or(Ok(a.len().cmp(&b.len())));
    }
    Ok(finite(&a)?.compare(&finite(&b)?))
}

fn within(value: &Value, container: &Value) -> Outcome<bool> {
    match container.as_array() {
        Some(items) => items.iter().try_fold(false, |found, item| Ok(found || equals(value, item)?)),
        None if container.is_map() => Ok(child(container, &plain(value)).is_some()),
        None if as_real(container).is_some() => Err(fail("`in` needs a list, a map or a text on its right")),
        None => Ok(values::source_text(container)?.contains(&values::text(value)?)),
    }
}

fn join(a: &Value, b: &Value) -> Outcome {
    let (start, end) = (printed(a)?.text, printed(b)?);
    let suffix = end.text.strip_prefix(APOSTROPHES).map(leading_word).filter(|letters| !letters.is_empty());
    if suffix.is_some_and(|letters| Chain::parse(letters) != Err(Unreadable::Unknown)) && !start.contains(APOSTROPHES) {
        return Err(fail_with(
            "a suffix inside a string would not be inflected",
            "write it after the closing `}}`, and choose wordings with `{% if %}`",
        ));
    }
    memory::spend_on_text(start.len() + end.text.len())?;
    let text = start + &end.text;
    match end.kind {
        // The joined text no longer shows what its last word was.
        Kind::Noun | Kind::Name => {
            let plain = values::wording(&text);
            values::hold(Printed { kind: end.kind, ..Printed::wording(text) }, Some(plain))
        }
        _ => Ok(values::wording(&text)),
    }
}

fn count_loop(value: &Value, arguments: Arguments) -> Outcome {
    let items = not_printed(value, "a loop")?;
    if !(items.is_array() || items.is_map() || items.is_string()) {
        return Err(values::expected("a list or a map", value));
    }
    let weight = arguments.get("weight").and_then(Value::as_u64).unwrap_or(1) as usize;
    memory::spend(items.len().unwrap_or(0).saturating_mul(weight)).map(|()| items)
}
