//! The filters, functions and tests that a lesson may call, with their arguments.

use crate::diagnostic::{Diagnostic, Result};

pub(crate) struct Signature {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
}

macro_rules! signatures {
    ($($name:ident($($argument:ident),*))*) => {
        &[$(Signature { name: stringify!($name), arguments: &[$(stringify!($argument)),*] }),*]
    };
}

pub(crate) const FILTERS: &[Signature] = signatures! {
    num(digits) plain(digits) percent(digits, spelled) bytes(unit, digits, decimal) unit(name, digits) words() list(last)
    capitalize() upper() lower() title() sum() mean() min() max() round(precision, method)
    str() join(sep) length() sort(attribute) unique() replace(from, to)
    default(value, boolean) abs() int(base) float() first() last() nth(n) reverse() get(key, default)
    keys() values() pairs() group_by(attribute)
    trim(pat) trim_start(pat) trim_end(pat) truncate(length, end) split(pat) wordcount()
};

pub(crate) const FUNCTIONS: &[Signature] = signatures! {
    claim(that, why) change(from, to, up, down, same) ref(id) listing(file, model, region, lines, language)
    plot(kind, x, y, x_label, y_label, unit, log_x, log_y, rules, alt) range(start, end, step_by) throw(message)
};

pub(crate) const TESTS: &[Signature] = signatures! {
    defined() undefined() none() string() number() integer() float() bool() array() map() iterable() odd() even()
    divisible_by(divisor) starting_with(pat) ending_with(pat) containing(pat)
};

/// After an operator, an author expects these to take the whole sum or quotient.
pub(crate) const FORMATTING: [&str; 9] = ["round", "abs", "int", "num", "plain", "percent", "bytes", "unit", "words"];

/// Tera's own text filters, which are given the text that their input prints as.
pub(crate) const TEXTUAL: [&str; 5] = ["trim", "trim_start", "trim_end", "truncate", "wordcount"];

pub(crate) fn find(known: &'static [Signature], name: &str, what: &str) -> Result<&'static Signature> {
    known.iter().find(|signature| signature.name == name).ok_or_else(|| {
        let error = Diagnostic::error(format!("unknown {what} `{name}`"));
        match name {
            "safe" | "escape" | "escape_html" => error.hint("a value is always text, escaped for where it lands"),
            _ if what == "function" && (name == "len" || FILTERS.iter().any(|filter| filter.name == name)) => {
                error.hint(format!("it is a filter: `values | {}`", if name == "len" { "length" } else { name }))
            }
            "map" | "filter" => error.hint("use a comprehension: `[row.t1 for row in rows if row.nodes > 3]`"),
            _ => error.suggest(name, known.iter().map(|signature| signature.name)),
        }
    })
}
