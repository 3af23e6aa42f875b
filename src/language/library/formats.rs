//! Filters that decide how a value looks.

use tera::Value;

use super::values::{self, hold, printed, real};
use super::{Arguments, Filter, Outcome, fail, fail_with, memory};
use crate::language::piece::{Code, Piece, stream_in};
use crate::turkish::quantity;
use crate::turkish::reading::Kind;
use crate::value::{Case, Format, Notation, Printed, Quantity, Raw, Real, Style};

const MOST_DIGITS: i64 = crate::value::MOST_DIGITS as i64;

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("num", |value, arguments| format(value, Style::Grouped, arguments)),
    ("plain", |value, arguments| format(value, Style::Ungrouped, arguments)),
    ("percent", |value, arguments| format(value, Style::Percent { spelled: arguments.flag("spelled")? }, arguments)),
    ("bytes", bytes),
    ("unit", unit),
    ("words", in_words),
    ("about", |value, arguments| notated(value, Notation::About, arguments.whole("digits", 1..=MOST_DIGITS)?)),
    ("scientific", |value, arguments| {
        notated(value, Notation::Scientific, arguments.whole("digits", 0..=MOST_DIGITS)?)
    }),
    ("fraction", |value, _| ratio(value, Notation::Fraction)),
    ("times", |value, _| ratio(value, Notation::Times)),
    ("round", round),
    ("capitalize", |value, _| cased(value, Case::Capitalize)),
    ("upper", |value, _| cased(value, Case::Upper)),
    ("lower", |value, _| cased(value, Case::Lower)),
    ("title", |value, _| cased(value, Case::Title)),
    ("_print", print),
];

fn format(value: &Value, style: Style, arguments: Arguments) -> Outcome {
    let digits = arguments.whole("digits", 0..=MOST_DIGITS)?.map(|digits| digits as i16);
    let real = if matches!(style, Style::Percent { .. }) { values::fraction(value) } else { real(value) };
    hold(Printed::of_number(real?, Format::new(style, digits))?, None)
}

fn bytes(value: &Value, arguments: Arguments) -> Outcome {
    let unit = match arguments.text("unit")? {
        None => quantity::fitting_unit(&real(value)?.number()?, arguments.flag("decimal")?),
        Some(unit) => quantity::byte_unit_named(&unit).ok_or_else(|| {
            let known = quantity::BYTE_UNITS.map(|(name, _)| name).join(", ");
            fail_with(format!("unknown byte unit `{unit}`"), format!("the units are {known}"))
        })?,
    };
    format(value, Style::Bytes(unit), arguments)
}

fn unit(value: &Value, arguments: Arguments) -> Outcome {
    let name = values::text(arguments.required("name")?)?;
    if name == "%" {
        return Err(fail_with("Turkish writes the percent sign first", "use `percent`, which takes a fraction"));
    }
    let takes_unit = |quantity: &Quantity| matches!(quantity.format.notation, Notation::About | Notation::Scientific);
    match values::quantity(value).filter(takes_unit) {
        Some(Quantity { real, format }) => {
            hold(Printed::of_number(real, Format { style: Style::Unit(name.into()), ..format })?, None)
        }
        None => format(value, Style::Unit(name.into()), arguments),
    }
}

/// It keeps the unit or the percent sign that a value has been given.
fn notated(value: &Value, notation: Notation, digits: Option<i64>) -> Outcome {
    let is_kept = |quantity: &Quantity| notation == Notation::About || matches!(quantity.format.style, Style::Unit(_));
    let (real, style) = match values::quantity(value).filter(is_kept) {
        Some(quantity) => (quantity.real, quantity.format.style),
        None => (real(value)?, Style::Grouped),
    };
    hold(Printed::of_number(real, Format { notation, ..Format::new(style, digits.map(|digits| digits as i16)) })?, None)
}

fn ratio(value: &Value, notation: Notation) -> Outcome {
    if !(0.0..1e15).contains(&real(value)?.to_f64()) {
        return Err(fail_with(format!("{} is no share or ratio", printed(value)?.text), "take its size with `| abs`"));
    }
    notated(value, notation, None)
}

/// After `percent` or a unit, spells the number as it was shown.
fn in_words(value: &Value, arguments: Arguments) -> Outcome {
    let (quantity, shown) = match values::quantity(value) {
        Some(quantity) => (quantity.clone(), quantity.shown()),
        None => (Quantity { real: real(value)?, format: Format::default() }, real(value)?.number()?),
    };
    match shown.whole() {
        Some(_) if quantity.format.is_rough() || quantity.format.notation == Notation::Scientific => {
            Err(fail("`words` cannot spell a rough or a scientific number"))
        }
        Some(1) if arguments.get("one").is_some() => {
            let text = values::text(arguments.required("one")?)?;
            hold(
                Printed {
                    text,
                    kind: Kind::Words,
                    raw: Raw::Quantity(Quantity {
                        format: Format { notation: Notation::Words, ..quantity.format },
                        ..quantity
                    }),
                },
                None,
            )
        }
        Some(_) => {
            hold(Printed::of_number(quantity.real, Format { notation: Notation::Words, ..quantity.format })?, None)
        }
        None if shown.clone().trimmed().decimals() == 0 => Err(fail("this number is too large for words")),
        None => Err(fail_with(
            format!("`words` needs a whole number, not {shown}"),
            "round it first: `(a / b) | round | words`",
        )),
    }
}

/// The result is a number, which prints every digit that was asked for.
fn round(value: &Value, arguments: Arguments) -> Outcome {
    let exact = real(value)?.number()?;
    let precision = arguments.whole("precision", -MOST_DIGITS..=MOST_DIGITS)?.unwrap_or(0) as i16;
    let rounded = match arguments.text("method")?.as_deref() {
        None => exact.rounded(precision),
        // A program's 0.29 * 100 is 28.999999999999996, whose floor nobody means to be 28.
        Some("floor") => exact.rounded(precision + 9).floored(precision),
        Some("ceil") => exact.rounded(precision + 9).ceiled(precision),
        Some(other) => {
            let hint = "the methods are \"floor\" and \"ceil\"";
            return Err(fail_with(format!("unknown rounding method `{other}`"), hint));
        }
    };
    let rounded = rounded.trimmed();
    let real = Real::parse(&rounded.literal()).unwrap_or(Real::Float(f64::NAN));
    if rounded.decimals() == 0 {
        return Ok(values::like(value, real));
    }
    let format = Format::new(Style::Grouped, Some(rounded.decimals()));
    hold(Printed::of_number(real.clone(), format)?, Some(values::like(value, real)))
}

fn cased(value: &Value, case: Case) -> Outcome {
    if let Some(stream) = stream_in(value) {
        return cased_pieces(memory::pieces_in(stream), case);
    }
    let printed = printed(value)?.cased(case)?;
    let plain = match values::plain(value) {
        text if text.is_string() => Some(printed.text.as_str().into()),
        number => values::as_real(&number).map(|_| number),
    };
    hold(printed, plain)
}

/// A component or a function can be re-cased as far as it is made of values.
fn cased_pieces(mut pieces: Vec<Piece>, case: Case) -> Outcome {
    for piece in &mut pieces {
        match piece {
            Piece::Value { printed, .. } => {
                *printed = printed.clone().cased(case)?;
                if case == Case::Capitalize {
                    break;
                }
            }
            Piece::Words { words, .. } if case != Case::Title => *words = case.apply(words),
            Piece::Text(_) | Piece::Reference { .. } => {
                let hint = "change the case of the value inside it";
                return Err(fail_with("a change of case cannot reach into this text", hint));
            }
            _ => {}
        }
    }
    memory::stream(pieces)
}

/// What every `{{ … }}` ends in.
fn print(value: &Value, arguments: Arguments) -> Outcome {
    let Some(stream) = stream_in(value) else {
        let printed = printed(value)?;
        memory::spend_on_text(printed.text.len())?;
        return memory::stream([Piece::Value { site: arguments.site, printed }]);
    };
    memory::spend_on_text(stream.len())?;
    if Code::read(stream).all(|code| matches!(code, Code::Made(_))) {
        return Ok(value.clone());
    }
    let mut enclosed = String::new();
    Code::Enter.write(&mut enclosed);
    enclosed.push_str(stream);
    Code::Leave.write(&mut enclosed);
    Ok(Value::safe_string(&enclosed))
}
