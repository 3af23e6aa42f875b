//! Works out the arithmetic that a formula prints, as a student's calculator would.

use super::{Formula, Value};
use crate::turkish::number::Number;
use crate::value::{Notation, Quantity, Style, is_near};

/// Two stretches of numbers, and the sign between them.
pub(crate) struct Comparison {
    pub left: Side,
    pub relation: Relation,
    pub right: Side,
}

#[derive(Clone)]
pub(crate) struct Side {
    pub value: f64,
    /// For a lone number, one unit of its last digit. A sum has none.
    pub step: Option<f64>,
    /// The lesson's values in it.
    pub values: Vec<usize>,
    units: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    Equal,
    About,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number {
        value: f64,
        step: f64,
        index: Option<usize>,
    },
    Unit(&'a str),
    /// A character or a command.
    Sign(&'a str),
}

impl Comparison {
    /// Whether it is true when a rounded result may be off by this share of its last digit.
    pub(crate) fn holds(&self, slack: f64) -> bool {
        const CONVERSIONS: [f64; 13] =
            [10.0, 100.0, 1e3, 1e6, 1e9, 1024.0, 1048576.0, 1073741824.0, 60.0, 3600.0, 24.0, 8.0, 3.6];
        let (left, right) = (&self.left, &self.right);
        let factors =
            CONVERSIONS.iter().flat_map(|&factor| [factor, 1.0 / factor]).filter(|_| left.units != right.units);
        // Between two units there may be any factor.
        let is_unknown =
            left.units != right.units && [left, right].iter().all(|side| !side.units.trim_matches('%').is_empty());
        is_unknown || [1.0].into_iter().chain(factors).any(|factor| self.holds_at(left.value * factor, slack))
    }

    fn holds_at(&self, a: f64, slack: f64) -> bool {
        let b = self.right.value;
        let error = match self.right.step.or(self.left.step) {
            Some(step) if self.left.step.is_none() || self.right.step.is_none() => step * slack,
            Some(step) => step.max(self.left.step.unwrap_or(step)) * slack,
            None => 0.002 * slack * b.abs(),
        };
        match self.relation {
            Relation::Equal => (a - b).abs() <= error * (1.0 + 1e-9) || is_near(a, b),
            Relation::About => (a - b).abs() <= error.max(0.1 * b.abs()),
            Relation::Unequal => !is_near(a, b),
            Relation::Less => a < b && !is_near(a, b),
            Relation::Greater => a > b && !is_near(a, b),
            Relation::AtMost => a < b || is_near(a, b),
            Relation::AtLeast => a > b || is_near(a, b),
        }
    }
}

impl Formula {
    /// Those with a value in them. `size` says what a value counts as: what it shows, or what it is.
    pub(crate) fn comparisons(&self, values: &[Value], size: fn(&Quantity) -> f64) -> Vec<Comparison> {
        let mut tokens = Vec::new();
        for term in &self.terms {
            match term.value.map(|index| (index, values[index].printed.quantity())) {
                None => tokenize(&term.tex, &mut tokens),
                Some((index, Some(quantity))) if !quantity.format.is_rough() => {
                    push_value(quantity, size, index, &mut tokens)
                }
                Some(_) => tokens.push(Token::Sign("?")),
            }
        }
        let mut comparisons = Vec::new();
        for statement in tokens.split(|token| matches!(token, Token::Sign(sign) if BREAKS.contains(sign))) {
            let relations = statement.iter().filter_map(relation);
            let (mut left, mut pending) = (None::<Side>, None);
            for (tokens, next) in
                statement.split(|token| relation(token).is_some()).zip(relations.map(Some).chain([None]))
            {
                if let Some(right) = side(tokens) {
                    let known = left.replace(right.clone()).zip(pending.take());
                    comparisons.extend(known.map(|(left, relation)| Comparison { left, relation, right }));
                }
                // In `3 = x = 4` the numbers meet through the letter, and in `3 < x > 4` they do not.
                match (pending, next) {
                    (None | Some(Relation::Equal), _) => pending = next.filter(|_| left.is_some()),
                    (_, Some(Relation::Equal)) => {}
                    _ => (left, pending) = (None, None),
                }
            }
        }
        comparisons.retain(|comparison| !(comparison.left.values.is_empty() && comparison.right.values.is_empty()));
        comparisons
    }
}

/// What parts one statement from the next.
const BREAKS: &[&str] = &[
    ",",
    ";",
    r"\\",
    r"\quad",
    r"\qquad",
    r"\Rightarrow",
    r"\implies",
    r"\iff",
    r"\Leftrightarrow",
    r"\to",
    r"\rightarrow",
    r"\land",
    r"\lor",
    r"\begin",
    r"\end",
    r"\tag",
];
const IGNORED: &[&str] = &[
    r"\left",
    r"\right",
    r"\big",
    r"\Big",
    r"\bigl",
    r"\bigr",
    r"\,",
    r"\;",
    r"\!",
    r"\:",
    "&",
    "~",
    r"\displaystyle",
    r"\mathbf",
    r"\boxed",
    r"\boldsymbol",
    r"\ ",
];

fn relation(token: &Token) -> Option<Relation> {
    let Token::Sign(sign) = token else { return None };
    Some(match sign.trim_start_matches('\\') {
        "=" => Relation::Equal,
        "approx" | "simeq" | "cong" | "≈" => Relation::About,
        "ne" | "neq" | "≠" => Relation::Unequal,
        "<" | "lt" | "ll" => Relation::Less,
        ">" | "gt" | "gg" => Relation::Greater,
        "le" | "leq" | "≤" => Relation::AtMost,
        "ge" | "geq" | "≥" => Relation::AtLeast,
        _ => return None,
    })
}

fn push_value<'a>(quantity: &'a Quantity, size: fn(&Quantity) -> f64, index: usize, tokens: &mut Vec<Token<'a>>) {
    let (shown, style) = (quantity.shown(), &quantity.format.style);
    let places = if quantity.format.notation == Notation::Scientific {
        shown.significant_digits() - 1 - shown.magnitude()
    } else {
        shown.decimals()
    };
    let unit = if matches!(style, Style::Percent { .. }) { Some("%") } else { style.unit() };
    // A size in KiB counts as what it shows, and a percentage as its fraction.
    let (scale, step) = (style.scale().max(1.0), 10f64.powi(-i32::from(places)) * style.scale().min(1.0));
    tokens.push(Token::Number { value: size(quantity) / scale, step, index: Some(index) });
    tokens.extend(unit.map(Token::Unit));
}

fn tokenize<'a>(tex: &'a str, tokens: &mut Vec<Token<'a>>) {
    let mut rest = tex.trim_start();
    while let Some(first) = rest.chars().next() {
        let letters = |text: &str| text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        let mut length =
            if first == '\\' { rest.ceil_char_boundary(1 + letters(&rest[1..]).max(1)) } else { first.len_utf8() };
        let text =
            ["\\text{", "\\mathrm{", "\\textrm{"].iter().find_map(|opener| rest.strip_prefix(opener)?.split_once('}'));
        if let Some((unit, after)) = text {
            tokens.push(Token::Unit(unit.trim()));
            length = rest.len() - after.len();
        } else if first.is_ascii_digit() {
            let digits = |text: &str| {
                text.split(|c: char| !c.is_ascii_digit() && c != '.')
                    .next()
                    .map_or(0, |run| run.trim_end_matches('.').len())
            };
            length = digits(rest);
            length += rest[length..].strip_prefix("{,}").map_or(0, |fraction| 3 + digits(fraction));
            let written = rest[..length].replace("{,}", ",");
            let number = Number::parse(&written).or_else(|| Number::parse(&written.replace('.', ",")));
            let token = |number: Number| Token::Number {
                value: number.to_f64(),
                step: 10f64.powi(-i32::from(number.decimals())),
                index: None,
            };
            tokens.push(number.map_or(Token::Sign("?"), token));
        } else if !IGNORED.contains(&&rest[..length]) {
            tokens.push(Token::Sign(&rest[..length]));
        }
        rest = rest[length..].trim_start();
    }
}

/// None unless it is made of numbers alone.
fn side(tokens: &[Token]) -> Option<Side> {
    let (mut units, mut values, mut sums, mut steps) = (String::new(), Vec::new(), Vec::new(), Vec::new());
    for token in tokens {
        match *token {
            // Words between two numbers may join two statements.
            Token::Unit(unit) if unit.contains(' ') || ["ve", "veya", "için", "ise", "ile", "iken"].contains(&unit) => {
                return None;
            }
            Token::Unit(unit) => units.push_str(if units.ends_with(unit) { "" } else { unit }),
            Token::Number { step, index, .. } => {
                values.extend(index);
                steps.push(step);
                sums.push(*token);
            }
            Token::Sign(".") => {}
            Token::Sign(_) => sums.push(*token),
        }
    }
    let is_percent = sums.contains(&Token::Sign("\\%"));
    units.extend(is_percent.then_some('%'));
    let mut reader = Reader { tokens: &sums, depth: 0 };
    let value = reader.sum().filter(|value| reader.tokens.is_empty() && value.is_finite())?;
    let is_plain = |token: &Token| matches!(token, Token::Number { .. } | Token::Sign("-" | "\\%" | "{" | "}"));
    let step = match (&steps[..], &sums[..]) {
        ([step], _) if sums.iter().all(is_plain) => Some(step * if is_percent { 0.01 } else { 1.0 }),
        // `6{,}63 \times 10^{-34}`.
        (
            _,
            [
                Token::Number { value: mantissa, step, .. },
                Token::Sign("\\times" | "\\cdot"),
                Token::Number { value: 10.0, .. },
                Token::Sign("^"),
                ..,
            ],
        ) if steps.len() == 3 => Some(step * value / mantissa),
        _ => None,
    };
    Some(Side { value, step, values, units })
}

struct Reader<'t, 'a> {
    tokens: &'t [Token<'a>],
    depth: usize,
}

impl Reader<'_, '_> {
    fn eat(&mut self, signs: &[&str]) -> bool {
        let found = matches!(self.tokens.first(), Some(Token::Sign(sign)) if signs.contains(sign));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn sum(&mut self) -> Option<f64> {
        let mut sum = self.product()?;
        loop {
            if self.eat(&["+"]) {
                sum += self.product()?;
            } else if self.eat(&["-", "−"]) {
                sum -= self.product()?;
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut product = self.power()?;
        loop {
            // `2\frac{1}{2}` may be a mixed number, so it is left unread.
            let is_beside = matches!(
                self.tokens.first(),
                Some(Token::Number { .. } | Token::Sign("(" | "\\sqrt" | "\\pi" | "\\ln"))
            );
            if self.eat(&["/", "\\div", "÷"]) {
                product /= self.power()?;
            } else if self.eat(&["\\times", "\\cdot", "*", "×", "·"]) || is_beside {
                product *= self.power()?;
            } else {
                return Some(product);
            }
        }
    }

    fn power(&mut self) -> Option<f64> {
        if self.eat(&["-", "−"]) {
            return self.nested(Self::power).map(|size| -size);
        }
        let mut base = self.nested(Self::atom)?;
        if self.eat(&["!"]) {
            base = factorial(base)?;
        }
        if self.eat(&["^"]) { Some(base.powf(self.nested(Self::atom)?)) } else { Some(base) }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<f64>) -> Option<f64> {
        self.depth += 1;
        let value = (self.depth < crate::limits::NESTING).then(|| read(self)).flatten();
        self.depth -= 1;
        value
    }

    fn closed_by(&mut self, closer: &str) -> Option<f64> {
        self.sum().filter(|_| self.eat(&[closer]))
    }

    fn atom(&mut self) -> Option<f64> {
        let first = *self.tokens.split_off_first()?;
        let Token::Sign(sign) = first else {
            let Token::Number { value, .. } = first else { return None };
            return Some(value);
        };
        let is_root = sign == "\\sqrt" && self.eat(&["["]);
        let is_based = sign == "\\log" && self.eat(&["_"]);
        let mut next = || self.nested(Self::atom);
        match sign {
            "\\%" => Some(next()? / 100.0),
            "\\frac" | "\\dfrac" | "\\tfrac" => Some(next()? / next()?),
            "\\binom" => next().zip(next()).and_then(|(n, k)| Some(factorial(n)? / factorial(k)? / factorial(n - k)?)),
            "\\sqrt" if !is_root => Some(next()?.sqrt()),
            "\\log" if is_based => next().zip(next()).map(|(base, size)| size.log(base)),
            "\\ln" => Some(next()?.ln()),
            "\\exp" => Some(next()?.exp()),
            "\\pi" => Some(std::f64::consts::PI),
            "\\sqrt" => self.closed_by("]").and_then(|degree| Some(self.nested(Self::atom)?.powf(1.0 / degree))),
            "(" => self.closed_by(")"),
            "{" => self.closed_by("}"),
            "[" => self.closed_by("]"),
            "|" => self.closed_by("|").map(f64::abs),
            "\\lfloor" => self.closed_by("\\rfloor").map(f64::floor),
            "\\lceil" => self.closed_by("\\rceil").map(f64::ceil),
            _ => None,
        }
    }
}

fn factorial(n: f64) -> Option<f64> {
    (n.fract() == 0.0 && (0.0..=170.0).contains(&n)).then(|| (2..=n as u32).map(f64::from).product())
}
