//! `knob` and `answer`.

use std::collections::HashSet;

use tera::Value;

use super::values::{self, printed};
use super::{Arguments, Function, Outcome, fail, fail_with, memory};
use crate::language::piece::Piece;
use crate::limits;
use crate::value::knob::{Choice, Knob};
use crate::value::{Format, Raw};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[("knob", knob), ("answer", answer)];

fn knob(arguments: Arguments) -> Outcome {
    let (name, is_hidden) = (values::text(arguments.required("name")?)?, arguments.flag("hidden")?);
    let label = match arguments.text("label")? {
        None if !is_hidden => {
            return Err(fail_with("this knob has no `label`", "name it for the reader, or add `hidden=true`"));
        }
        label => label.unwrap_or_default(),
    };
    let offered = choices(arguments.required("values")?)?;
    if offered.is_empty() || offered.len() > limits::VARIANTS {
        return Err(fail(format!("`values` must be a list of 1 to {} values", limits::VARIANTS)));
    }
    let mut seen = HashSet::new();
    let choices = offered.into_iter().filter(|choice| seen.insert(choice.value.to_string())).collect();
    let knob = Knob { name: name.replace('[', ".").replace(']', ""), label, choices, is_hidden };
    memory::stream([Piece::Knob { site: arguments.site, knob: Box::new(knob) }])
}

/// The keys of a map are what the reader sees.
fn choices(values: &Value) -> Outcome<Vec<Choice>> {
    match values.as_map() {
        Some(named) => {
            named.iter().map(|(text, value)| Ok(Choice { text: text.to_string(), ..choice(value)? })).collect()
        }
        None => values::items(values)?.iter().map(choice).collect(),
    }
}

/// A formatted value sets the number that it was made from.
fn choice(value: &Value) -> Outcome<Choice> {
    if value.is_bool() || value.is_array() {
        return Ok(Choice::new(values::to_json(value), None));
    }
    let shown = printed(value)?;
    let format = shown.quantity().map(|quantity| quantity.format.clone()).filter(|format| *format != Format::default());
    Ok(Choice::new(shown.raw_json(), format))
}

fn answer(arguments: Arguments) -> Outcome {
    let (site, printed) = (arguments.site, printed(arguments.required("value")?)?);
    let tolerance = arguments.get("tolerance").map(values::finite).transpose()?.map(|share| share.to_f64());
    if tolerance.is_some_and(|share| !(0.0..1.0).contains(&share)) {
        return Err(fail("`tolerance` must be a fraction of the value, such as 0.01"));
    }
    if printed.text.is_empty() || (tolerance.is_some() && !matches!(printed.raw, Raw::Quantity(_))) {
        return Err(fail("an answer is a number, or else text with no `tolerance`"));
    }
    memory::stream([Piece::Value { site, printed }, Piece::Answer { tolerance }])
}
