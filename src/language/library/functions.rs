//! The functions of a lesson. Each only makes pieces; `weave` acts on them.

use tera::Value;

use super::values;
use super::{Arguments, Function, Outcome, fail, memory, plot};
use crate::language::piece::{Broken, ListingRequest, Piece};
use crate::limits;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("claim", |arguments| memory::stream([Piece::Claim { site: arguments.site, broken: None }])),
    ("_broken", broken),
    ("plot", |arguments| {
        memory::stream([Piece::Plot { site: arguments.site, chart: Box::new(plot::chart(arguments)) }])
    }),
    ("listing", listing),
    ("ref", |arguments| {
        memory::stream([Piece::Reference { site: arguments.site, id: values::text(arguments.required("id")?)? }])
    }),
    ("range", range),
    ("throw", |arguments| Err(fail(values::text(arguments.required("message")?)?))),
];

fn broken(arguments: Arguments) -> Outcome {
    const LONGEST: usize = 120;
    let shown = |value: &Value| {
        let is_small = |value: &Value| !value.is_array() || value.len() < Some(LONGEST / 2);
        let fields = value.as_map().into_iter().flat_map(|fields| fields.values());
        let text = [value].into_iter().chain(fields).all(is_small).then(|| values::to_json(value).to_string());
        match (text, value.as_array()) {
            _ if value.is_undefined() => "undefined".to_owned(),
            (Some(text), _) if text.len() <= LONGEST => text,
            (_, Some(items)) => format!("a list of length {}", items.len()),
            (Some(text), _) => format!("{}…", &text[..text.floor_char_boundary(LONGEST)]),
            (None, _) => "a map".to_owned(),
        }
    };
    let names = arguments.required("names")?.as_array().into_iter().flatten();
    let broken = Broken { values: names.map(shown).collect(), why: arguments.text("why")? };
    memory::stream([Piece::Claim { site: arguments.site, broken: Some(Box::new(broken)) }])
}

fn listing(arguments: Arguments) -> Outcome {
    let request = ListingRequest {
        file: arguments.text("file")?,
        model: arguments.text("model")?,
        region: arguments.text("region")?,
        lines: arguments.text("lines")?,
        language: arguments.text("language")?,
    };
    memory::stream([Piece::Listing { site: arguments.site, request: Box::new(request) }])
}

/// Like Tera's own, but counted as work.
fn range(arguments: Arguments) -> Outcome {
    let whole = |name| arguments.whole(name, i64::MIN..=i64::MAX);
    arguments.required("end")?;
    let (start, end, step) = (whole("start")?.unwrap_or(0), whole("end")?.unwrap_or(0), whole("step_by")?.unwrap_or(1));
    if step == 0 {
        return Err(fail("`step_by` cannot be 0"));
    }
    let length = if (end > start) == (step > 0) { end.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
    if length > limits::DATA_VALUES as u64 {
        return Err(fail(format!("this range is over the limit of {} items", limits::DATA_VALUES)));
    }
    memory::spend(length as usize)?;
    Ok((0..length as i64).map(|index| start.wrapping_add(index.wrapping_mul(step))).collect::<Vec<_>>().into())
}
