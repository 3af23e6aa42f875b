//! Phrases that are true at every value, so that a sentence needs no branch.

use std::cmp::Ordering;

use super::values::{self, printed};
use super::{Arguments, Function, Outcome, fail, fail_with, memory};
use crate::language::piece::Piece;
use crate::turkish::quantity::byte_unit;
use crate::turkish::reading::Kind;
use crate::value::{Format, MOST_DIGITS, Notation, Operation, Printed, Quantity, Real, Style, digits, is_near};

pub(super) const FUNCTIONS: &[(&str, Function)] =
    &[("change", change), ("change_by", change_by), ("compare", compare), ("between", between), ("portion", portion)];

/// Suffixes are written as an author would: the suffix pass inflects them, and drops an apostrophe after a word.
struct Phrase {
    site: usize,
    pieces: Vec<Piece>,
}

impl Phrase {
    fn new(arguments: Arguments) -> Self {
        Self { site: arguments.site, pieces: Vec::new() }
    }

    /// `argument` counts from one among those that the function prints; 0 is the call itself.
    fn value(mut self, argument: usize, printed: Printed, then: &str) -> Self {
        self.pieces.push(Piece::Value { site: self.site + argument, printed });
        self.pieces.extend((!then.is_empty()).then(|| Piece::Words { site: self.site + argument, words: then.into() }));
        self
    }

    fn end(mut self, words: String) -> Outcome {
        if !words.is_empty() && !self.pieces.is_empty() {
            self.pieces.push(Piece::Words { site: self.site, words: " ".into() });
        }
        memory::stream(self.value(0, Printed::wording(words), "").pieces)
    }
}

/// The argument for this order, or else its default: first the one for less, then for the same, then for more.
fn wording(arguments: Arguments, order: Ordering, choices: [(&str, &str); 3]) -> Outcome<String> {
    let (name, default) = choices[(order as i8 + 1) as usize];
    Ok(arguments.text(name)?.unwrap_or(default.into()))
}

fn quantity(printed: &Printed) -> Outcome<&Quantity> {
    printed.quantity().ok_or_else(|| fail(format!("expected a number, plain or formatted, found “{}”", printed.text)))
}

/// Two arguments with the digits that tell them apart, and how a reader finds the first to compare with the second.
fn pair(arguments: Arguments, [first, second]: [&str; 2]) -> Outcome<(Printed, Printed, Ordering)> {
    ordered(printed(arguments.required(first)?)?, printed(arguments.required(second)?)?)
}

fn ordered(mut a: Printed, mut b: Printed) -> Outcome<(Printed, Printed, Ordering)> {
    digits::tell_apart(&mut a, &mut b);
    let (first, second) = (quantity(&a)?, quantity(&b)?);
    let order = if a.text == b.text { Ordering::Equal } else { first.real.compare(&second.real) };
    if order != Ordering::Equal && !shows(second, first, order) {
        return Err(fail_with(
            format!("“{}” and “{}” are not formatted alike, so the words could be false", a.text, b.text),
            "give both the same unit and digits",
        ));
    }
    Ok((a, b, order))
}

/// Whether a reader who compares the two cannot find the opposite of `direction`.
fn shows(from: &Quantity, to: &Quantity, direction: Ordering) -> bool {
    let [a, b] = [from, to].map(|quantity| quantity.format.style.unit());
    let size = |quantity: &Quantity| {
        let unit = quantity.format.style.unit().and_then(byte_unit);
        quantity.shown().to_f64() * unit.unwrap_or(quantity.format.style.scale())
    };
    let are_comparable = a == b || [a, b].iter().all(|unit| unit.and_then(byte_unit).is_some());
    are_comparable && size(to).total_cmp(&size(from)) != direction.reverse()
}

fn change(arguments: Arguments) -> Outcome {
    let (from, to, order) = pair(arguments, ["from", "to"])?;
    let verb = wording(arguments, order.reverse(), [("down", "iner"), ("same", "kalır"), ("up", "çıkar")])?;
    match order {
        Ordering::Equal => Phrase::new(arguments).value(1, from, "'de").end(verb),
        _ => Phrase::new(arguments).value(1, from, "'den ").value(2, to, "'ye").end(verb),
    }
}

fn change_by(arguments: Arguments) -> Outcome {
    let size = |name| Outcome::Ok(quantity(&printed(arguments.required(name)?)?)?.real.to_f64());
    let (from, to) = (size("from")?, size("to")?);
    let order = if is_near(from, to) { Ordering::Equal } else { to.total_cmp(&from) };
    let verb = wording(arguments, order, [("down", "azalır"), ("same", "değişmez"), ("up", "artar")])?;
    if order == Ordering::Equal {
        return Phrase::new(arguments).end(verb);
    }
    if from <= 0.0 {
        return Err(fail_with("a change from zero or less is no percentage", "write `change(from=…, to=…)`"));
    }
    let digits = arguments.whole("digits", 0..=MOST_DIGITS.into())?.map(|digits| digits as i16);
    let share = |digits| {
        let share = Real::Float((to - from).abs()).apply(Operation::Divide, &Real::Float(from))?;
        Printed::of_number(share, Format::new(Style::Percent { spelled: false }, digits))
    };
    // Too few digits would say that it changes by nothing.
    let stated = Some(share(digits)?).filter(|stated| stated.quantity().is_some_and(|share| !share.shown().is_zero()));
    Phrase::new(arguments).value(0, stated.map_or_else(|| share(None), Ok)?, "").end(verb)
}

fn compare(arguments: Arguments) -> Outcome {
    let (.., order) = pair(arguments, ["a", "b"])?;
    Phrase::new(arguments).end(wording(
        arguments,
        order,
        [("less", "daha küçük"), ("same", "aynı"), ("more", "daha büyük")],
    )?)
}

fn between(arguments: Arguments) -> Outcome {
    let all = values::items(arguments.required("values")?)?.iter().map(printed).collect::<Outcome<Vec<_>>>()?;
    let mut sized = all.iter().map(|printed| Ok((&quantity(printed)?.real, printed))).collect::<Outcome<Vec<_>>>()?;
    sized.sort_by(|a, b| a.0.compare(b.0));
    let (least, most) = sized.first().zip(sized.last()).ok_or_else(|| fail("an empty list has no bounds"))?;
    match ordered(least.1.clone(), most.1.clone())? {
        (only, _, Ordering::Equal) => Phrase::new(arguments).value(1, only, "").end("düzeyinde".into()),
        (least, most, _) => Phrase::new(arguments).value(1, least, " ile ").value(2, most, "").end("arasında".into()),
    }
}

fn portion(arguments: Arguments) -> Outcome {
    const MOST_IN_WORDS: f64 = 99.0;
    let mut part = printed(arguments.required("part")?)?;
    let Quantity { real, format } = quantity(&part)?.clone();
    let whole = match arguments.get("of") {
        Some(whole) => quantity(&printed(whole)?)?.real.to_f64(),
        None if format.style.scale() < 1.0 || format.notation == Notation::Fraction => 1.0,
        None => return Err(fail_with("the argument `of` is missing", "only a `percent` or a `fraction` needs none")),
    };
    let size = real.to_f64();
    if size < 0.0 || (size > whole && !is_near(size, whole)) {
        return Err(fail(format!("{} is no part of the whole", part.text)));
    }
    let verb =
        |name| if arguments.get("yes").is_some() { values::text(arguments.required(name)?) } else { Ok(String::new()) };
    let (yes, no) = (verb("yes")?, verb("no")?);
    let in_a_word = |word: &str| Printed { text: word.into(), kind: Kind::Words, raw: part.raw.clone() };
    if size == 0.0 {
        return Phrase::new(arguments).value(1, in_a_word("hiçbiri"), "").end(no);
    }
    if is_near(size, whole) {
        return Phrase::new(arguments).value(1, in_a_word("tamamı"), "").end(yes);
    }
    let is_plain = values::formatted(arguments.required("part")?).is_none();
    if is_plain && size.fract() == 0.0 && size <= MOST_IN_WORDS {
        part = Printed::of_number(real, Format { notation: Notation::Words, ..format })?;
    }
    // With too few digits it would read as nothing or as everything.
    let misleads = |part: &Printed| {
        part.quantity().is_some_and(|part| !part.format.is_rough() && [0.0, whole].contains(&part.as_read()))
    };
    if let Some(Quantity { real, format }) = part.quantity().filter(|_| misleads(&part)).cloned() {
        part = Printed::of_number(real, Format { digits: None, ..format })?;
        while misleads(&part) && digits::add(&mut part) {}
    }
    Phrase::new(arguments).value(1, part, "'si").end(yes)
}
