//! Tells a quantity from a number that names something, by its shape and the words beside it.

use super::numerals::{Numeral, SPACES, word_after, word_before};
use super::vocabulary::{COUNTING_NOTHING, JOINERS, MARKS, NAMING, NUMBER_SIGNS, NUMBERED, OF_A_YEAR};
use crate::document::{FIGURE, TABLE};
use crate::turkish::date::MONTHS;
use crate::turkish::suffix::{APOSTROPHES, Chain, leading_word};
use crate::turkish::{casing, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Quantity,
    /// `Windows 11` and `2008 krizi` are names, but `Deney 6 düğümle yapıldı` has the same shape.
    LikelyName,
    /// It follows this word of a caption.
    Caption(&'static str),
    /// It stands in a formula whose arithmetic is checked.
    Recomputed,
}

/// None for a number that is surely no quantity.
pub(super) fn of(numeral: &Numeral, text: &str) -> Option<Kind> {
    let (before, after) = numeral.sides(text);
    let digits = &text[numeral.digits.clone()];
    if (numeral.is_zero_or_one() && scale(after).is_none() && caption(before).is_none()) || is_operand(numeral, text) {
        return None;
    }
    if numeral.percent.is_some() {
        return Some(Kind::Quantity);
    }
    let (lead, tail) = (before_series(before), after_series(after));
    let next = casing::lower(word_after(tail));
    let is_bracketed = lead.ends_with(['(', '[']);
    if numeral.unit.is_some() {
        Some(Kind::Quantity)
    } else if numeral.has_point || is_compound(before, digits, after) || (is_bracketed && MARKS.has(&next)) {
        None
    } else if digits.contains(['.', ',']) {
        Some(Kind::Quantity)
    } else if let Some(word) = caption(before) {
        Some(Kind::Caption(word))
    } else if is_ordinal(lead, tail) || is_named_by(word_after(tail)) || (lead.ends_with('[') && tail.starts_with(']'))
    {
        None
    } else {
        of_whole_number(numeral, lead, tail)
    }
}

fn of_whole_number(numeral: &Numeral, lead: &str, tail: &str) -> Option<Kind> {
    // `Denklem (4)` is numbered as `Denklem 4` is.
    let lead = lead.strip_suffix('(').filter(|_| tail.starts_with(')')).unwrap_or(lead);
    let (previous, next) = (word_before(lead), word_after(tail));
    let (lowered, size) = (casing::lower(previous), numeral.size());
    let may_count = next.starts_with(char::is_lowercase) && !COUNTING_NOTHING.has(next);
    let is_year = numeral.is_like_a_year();
    let is_numbered = NUMBERED.has(&lowered);
    if NUMBER_SIGNS.has(lowered.trim_end_matches(['.', ':']))
        || lead.trim_end().ends_with('§')
        || lead.ends_with('#')
        || (size >= 100.0 && OF_A_YEAR.has_stem_of(next))
        || ((is_year || is_numbered) && !may_count)
    {
        return None;
    }
    let is_capitalised = previous.starts_with(char::is_uppercase) && previous.chars().all(char::is_alphabetic);
    let is_acronym = previous.len() > 1 && !previous.contains(char::is_lowercase);
    let is_in_mid_sentence = || {
        let earlier = lead.trim_end().strip_suffix(previous).unwrap_or_default();
        earlier.trim_end_matches(' ').ends_with(|c: char| c.is_lowercase() || ",;".contains(c))
    };
    let follows_name = is_capitalised && (is_numbered || is_acronym || is_in_mid_sentence());
    let is_likely_name = follows_name || (is_year && size % 100.0 != 0.0) || MARKS.has(next);
    Some(if is_likely_name { Kind::LikelyName } else { Kind::Quantity })
}

fn caption(before: &str) -> Option<&'static str> {
    [FIGURE, TABLE].into_iter().find(|word| *word == word_before(before))
}

/// Whether the word after a number makes it a name or a day.
pub(super) fn is_named_by(next: &str) -> bool {
    let lowered = casing::lower(next);
    NAMING.has_stem_of(&lowered)
        || lowered == "no"
        || (next.starts_with(char::is_uppercase) && MONTHS.iter().any(|month| casing::lower(month) == lowered))
}

/// The `milyon` of `2,5 milyon`.
pub(super) fn scale(after: &str) -> Option<f64> {
    let next = word_after(after);
    let word = ["milyon", "milyar"].into_iter().find(|word| next.starts_with(word)).unwrap_or(next);
    words::value_of(word).filter(|&value| value >= 1000).map(|value| value as f64)
}

pub(super) fn is_small_factor(numeral: &Numeral) -> bool {
    numeral.percent.is_none() && numeral.number.decimals() == 0 && (numeral.size() < 10.0 || numeral.is_power_of_ten())
}

/// An exponent, an index, or a small number in arithmetic: `x^2`, `n/2`, `u + 2`, `\frac{1}{2}`, `2\pi`.
pub(super) fn is_operand(numeral: &Numeral, text: &str) -> bool {
    let (before, after) = numeral.sides(text);
    let lead = before.trim_end_matches(' ');
    let follows_operator = lead.strip_suffix(['+', '/', '×', '·']).map(|operand| operand.trim_end_matches(' '));
    let is_in_arithmetic = follows_operator
        .is_some_and(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == ')'))
        || ["frac{", "}{", "sqrt{"].iter().any(|opener| lead.ends_with(opener))
        || after.starts_with("\\pi");
    let is_script = ["^", "^{", "_{"].iter().any(|opener| lead.trim_end_matches('-').ends_with(opener));
    (is_script && numeral.number.decimals() == 0) || (is_in_arithmetic && is_small_factor(numeral))
}

/// `2. ` or `2) ` at the start of a line.
pub(super) fn is_list_marker(before: &str, after: &str) -> bool {
    before.trim_end_matches([' ', '>', '#']).ends_with('\n') && (after.starts_with(". ") || after.starts_with(") "))
}

/// A part of a date, a time, an address or a code: `10:40`, `7/24`, `2026-03-15`, `1431-32`, `B-204`, `10-B`, `007`.
fn is_compound(before: &str, digits: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_part = |c: char| is_digit(c) || "-–".contains(c);
    let (head, tail) = (&before[before.trim_end_matches(is_part).len()..], after.trim_start_matches(is_part));
    let whole = [head, digits, &after[..after.len() - tail.len()]].concat();
    let parts: Vec<&str> = whole.split(['-', '–']).filter(|part| !part.is_empty()).collect();
    let is_span_of_years = parts.len() == 2 && parts[0].len() == 4 && parts[0].bytes().all(|b| b.is_ascii_digit());
    let is_address = digits.matches('.').count() == 3 && !digits.ends_with("000");
    before.strip_suffix(['/', ':']).is_some_and(|rest| rest.ends_with(is_digit))
        || after.strip_prefix(['/', ':']).is_some_and(|rest| rest.starts_with(is_digit))
        || before.strip_suffix(['-', '/']).is_some_and(|rest| rest.ends_with(char::is_uppercase))
        || after.strip_prefix(['-', '/']).is_some_and(|rest| rest.starts_with(char::is_uppercase))
        || digits.strip_prefix('0').is_some_and(|rest| rest.starts_with(is_digit))
        || parts.len() > 2
        || is_span_of_years
        || is_address
}

fn is_ordinal(lead: &str, tail: &str) -> bool {
    let suffix = leading_word(tail.trim_start_matches(APOSTROPHES));
    let Some(rest) = tail.strip_prefix('.') else {
        return (lead.is_empty() && tail.starts_with(')'))
            || Chain::parse(suffix).is_ok_and(|chain| chain.is_ordinal());
    };
    // Turkish ends a sentence with its verb, so a full stop after a number seldom ends one.
    let states_value = lead.trim_end().ends_with([':', '=']);
    lead.is_empty()
        || rest.trim_start_matches(SPACES).starts_with(char::is_lowercase)
        || rest.starts_with([',', '-', '–'])
        || (!states_value
            && rest.strip_prefix([' ', '\u{a0}']).is_some_and(|next| next.starts_with(char::is_alphabetic)))
}

/// What precedes the series that a number is in, so that `s. 12-15` names both pages.
fn before_series(mut before: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    while let Some(rest) =
        JOINERS.iter().find_map(|joiner| before.strip_suffix(joiner)).filter(|rest| rest.ends_with(is_digit))
    {
        before = rest.trim_end_matches(is_digit);
    }
    before
}

fn after_series(mut after: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    while let Some(rest) = JOINERS
        .iter()
        .chain(&[", "])
        .find_map(|joiner| after.strip_prefix(joiner))
        .filter(|rest| rest.starts_with(is_digit))
    {
        after = rest.trim_start_matches(is_digit);
    }
    after
}
