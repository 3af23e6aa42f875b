//! Filters that decide how a value looks.

use tera::{Kwargs, TeraResult, Value};

use super::printed::{Printed, number};
use super::{Filter, budget, fail};
use crate::template::mark::{self, Mark};
use crate::turkish::number::Number;
use crate::turkish::reading::{Class, Kind, Reading, Readings, Unspoken};
use crate::turkish::{casing, quantity, words};

const MOST_DIGITS: i16 = 30;

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("num", |value, arguments| Ok(Printed::wrap(shown(value, arguments)?.to_string(), Kind::Number, value))),
    ("plain", |value, arguments| Ok(Printed::wrap(shown(value, arguments)?.ungrouped(), Kind::Number, value))),
    ("percent", percent),
    ("bytes", bytes),
    ("unit", unit),
    ("words", in_words),
    ("round", round),
    ("capitalize", |value, _| cased(value, casing::capitalize)),
    ("upper", |value, _| cased(value, casing::upper)),
    ("lower", |value, _| cased(value, casing::lower)),
    ("title", |value, _| cased(value, casing::title)),
    ("_print", print),
];

fn count(arguments: &Kwargs, name: &str, least: i16) -> TeraResult<Option<i16>> {
    match arguments.get::<i16>(name) {
        Ok(count) if count.is_none_or(|count| (least..=MOST_DIGITS).contains(&count)) => Ok(count),
        _ => Err(fail(format!("`{name}` must be a whole number from {least} to {MOST_DIGITS}"), "")),
    }
}

fn shown(value: &Value, arguments: &Kwargs) -> TeraResult<Number> {
    let number = number(value)?;
    Ok(count(arguments, "digits", 0)?.map_or_else(|| number.natural(), |digits| number.rounded(digits)))
}

fn percent(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let spelled = arguments.get("spelled")?.unwrap_or(false);
    Ok(Printed::wrap(quantity::percent(&number(value)?, count(arguments, "digits", 0)?, spelled), Kind::Number, value))
}

fn bytes(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let (size, decimal) = (number(value)?, arguments.get("decimal")?.unwrap_or(false));
    let unit = arguments.get::<&str>("unit")?.unwrap_or_else(|| quantity::fitting_unit(&size, decimal));
    let text = quantity::bytes(&size, unit, count(arguments, "digits", 0)?).ok_or_else(|| {
        let known = quantity::BYTE_UNITS.map(|(name, _)| name).join(", ");
        fail(format!("unknown byte unit `{unit}`"), format!("the units are {known}"))
    })?;
    Ok(Printed::wrap(text, Kind::Unit, value))
}

fn unit(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let name = Printed::of(arguments.must_get::<&Value>("name")?)?.text;
    if name == "%" {
        return Err(fail("Turkish writes the percent sign first", "use `percent`, which takes a fraction"));
    }
    let space = if name == "°" { "" } else { " " };
    Ok(Printed::wrap(format!("{}{space}{name}", shown(value, arguments)?), Kind::Unit, value))
}

/// After `percent` or a unit, spells the number as it was shown.
fn in_words(value: &Value, _: &Kwargs) -> TeraResult<Value> {
    let spell = |number: Number| match number.whole() {
        Some(whole) => Ok(words::cardinal(whole)),
        None if number.clone().trimmed().decimals() == 0 => Err(fail("this number is too large for words", "")),
        None => Err(fail(
            format!("`words` needs a whole number, not {number}"),
            "round it first: `(a / b) | round | words`",
        )),
    };
    let Some(printed) = Printed::inside(value) else {
        return Ok(Printed::wrap(spell(number(value)?)?, Kind::Words, value));
    };
    let is_percent = printed.kind == Kind::Number && (printed.text.contains('%') || printed.text.starts_with("yüzde "));
    let bare = if is_percent { printed.text.replace('%', "").replace("yüzde ", "") } else { printed.text };
    let (digits, unit) = bare.split_at(bare.find(' ').unwrap_or(bare.len()));
    let spelled =
        spell(Number::parse(digits).ok_or_else(|| fail(format!("`words` needs a number, not \"{bare}\""), ""))?)?;
    let text = format!("{}{spelled}{unit}", if is_percent { "yüzde " } else { "" });
    Ok(Printed::wrap(
        text,
        if unit.is_empty() { Kind::Words } else { Kind::Unit },
        &Value::from_serializable(&printed.raw),
    ))
}

fn round(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let (exact, precision) = (number(value)?, count(arguments, "precision", -MOST_DIGITS)?.unwrap_or(0));
    let rounded = match arguments.get::<&str>("method")? {
        None => exact.rounded(precision),
        // 0.29 * 100 is 28.999999999999996, whose floor nobody means to be 28.
        Some("floor") => exact.rounded(precision + 9).floored(precision),
        Some("ceil") => exact.rounded(precision + 9).ceiled(precision),
        Some(other) => {
            return Err(fail(format!("unknown rounding method `{other}`"), "the methods are \"floor\" and \"ceil\""));
        }
    };
    Ok(rounded.whole().map_or_else(|| rounded.to_f64().into(), Value::from))
}

fn cased(value: &Value, case: fn(&str) -> String) -> TeraResult<Value> {
    let Printed { text, kind, raw } = Printed::of(value)?;
    budget::spend_on_text(text.len())?;
    Ok(if is_symbolic(&text, kind) {
        value.clone()
    } else if kind == Kind::Text {
        case(&text).into()
    } else {
        Printed::wrap(case(&text), kind, &Value::from_serializable(&raw))
    })
}

/// `KiB` in capitals would be another unit.
fn is_symbolic(text: &str, kind: Kind) -> bool {
    kind == Kind::Unit && text.contains(|c: char| c.is_ascii_digit())
}

/// What every `{{ … }}` ends in.
fn print(value: &Value, arguments: &Kwargs) -> TeraResult<Value> {
    let (site, case) = (arguments.must_get("at")?, arguments.get::<&str>("case")?);
    let mut marks: Vec<Mark> = match (mark::stream_in(value), case) {
        (Some(stream), None) => return budget::spend_on_text(stream.len()).map(|()| value.clone()),
        (Some(stream), Some("capitalize")) => mark::decode(stream).flatten().collect(),
        _ => vec![Mark::Value(site, Printed::of(value)?)],
    };
    let Some(Mark::Value(_, printed)) = marks.first_mut() else {
        return Err(fail("`capitalize` cannot reach into this text", "capitalise the value that it starts with"));
    };
    budget::spend_on_text(printed.text.len())?;
    // After `round`, every digit that was asked for shows.
    if arguments.get("exact")?.unwrap_or(false) {
        printed.text = number(value)?.trimmed().to_string();
    }
    if let Some(case) = case.filter(|_| !is_symbolic(&printed.text, printed.kind)) {
        printed.kind = match Reading::of(&printed.text, printed.kind, &Readings::new()) {
            Err(Unspoken::CommonNoun) => Kind::Noun,
            Ok(Reading { class: Class::Name, .. }) => Kind::Name,
            Ok(Reading { class: Class::NumberWord, .. }) => Kind::Words,
            _ => printed.kind,
        };
        printed.text = match case {
            "capitalize" => casing::capitalize(&printed.text),
            "upper" => casing::upper(&printed.text),
            "lower" => casing::lower(&printed.text),
            _ => casing::title(&printed.text),
        };
    }
    Ok(mark::stream(marks))
}
