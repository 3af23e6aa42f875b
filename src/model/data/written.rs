//! One cell's text as a date.

use chrono::NaiveTime;

use super::options::DateOrder;
use crate::turkish::casing;
use crate::turkish::date::{Date, month_named};

/// A date as one cell writes it, which may not be in the calendar.
#[derive(Clone, Copy)]
pub(super) struct Written {
    year: i32,
    pub month: u32,
    pub day: Option<u32>,
    time: Option<NaiveTime>,
    /// The mark in `01/02/2024`, where the day and the month could be the other way round.
    pub mark: Option<char>,
}

impl Written {
    pub(super) fn date(self, order: DateOrder) -> Option<Date> {
        let date = match (self.mark, order) {
            (Some(_), DateOrder::MonthFirst) => Date::new(self.year, self.day?, Some(self.month))?,
            _ => Date::new(self.year, self.month, self.day)?,
        };
        Some(self.time.map_or(date, |time| date.at(time)))
    }
}

/// `10.11.12` could be a version, so it is a date only in a column that `is_named` for dates.
pub(super) fn written(text: &str, is_named: bool) -> Option<Written> {
    if !(6..48).contains(&text.len()) || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (text, time) = split_time(text)?;
    let mut words = text.split(['.', '/', '-', ' ', ',']).filter(|word| !word.is_empty());
    let (first, second, third) = (words.next()?, words.next()?, words.next());
    if !words.all(is_weekday) {
        return None;
    }
    let date = |year, month, day| Some(Written { year, month, day, time, mark: None });
    let Some(third) = third else {
        // `Mart 15` could be a day.
        let short = || short_year(second).filter(|_| !text.contains(' '));
        return match year(first) {
            Some(year) => date(year, month_named(second)?, None),
            None => date(year(second).or_else(short)?, month_named(first)?, None),
        };
    };
    if let Some(year) = year(first) {
        return date(year, small(second).or_else(|| month_named(second))?, Some(small(third)?));
    }
    let any_year = year(third).or_else(|| short_year(third))?;
    match (small(first), small(second)) {
        (Some(day), None) => date(any_year, month_named(second)?, Some(day)),
        (None, Some(day)) => date(any_year, month_named(first)?, Some(day)),
        (Some(day), Some(month)) if is_named || third.len() == 4 => {
            let mark = text.chars().find(|mark| ['.', '/', '-'].contains(mark))?;
            Some(Written { year: any_year, month, day: Some(day), time, mark: Some(mark) })
        }
        _ => None,
    }
}

/// Takes `14:30`, `T14:30:05.2+03:00` or `2:30 PM` off the end. A time keeps its own clock, whatever its zone.
fn split_time(text: &str) -> Option<(&str, Option<NaiveTime>)> {
    let Some(colon) = text.find(':') else {
        // Turkish writes `5 Ocak 2026 14.30`.
        let dotted = text.rsplit_once(' ').filter(|(day, time)| day.len() >= 8 && time.len() == 5);
        let time = dotted.and_then(|(day, time)| Some((day, Some(NaiveTime::parse_from_str(time, "%H.%M").ok()?))));
        return Some(time.unwrap_or((text, None)));
    };
    let start = text[..colon].rfind([' ', 'T'])?;
    let rest = &text[start + 1..];
    let (clock, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(rest.len()));
    let mut parts = clock.split(':').map(small);
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let hour = match after.trim_matches(|c: char| c.is_ascii_digit() || " .,:+-".contains(c)) {
        "AM" | "am" | "ÖÖ" => hour % 12,
        "PM" | "pm" | "ÖS" => hour % 12 + 12,
        "" | "Z" | "UTC" | "GMT" => hour,
        _ => return None,
    };
    Some((&text[..start], Some(NaiveTime::from_hms_opt(hour, minute, second)?)))
}

pub(super) fn year_and_month(text: &str) -> Option<(i32, &str)> {
    let (first, second) = text.split_once(['-', '.', '/', 'M'])?;
    let (year, month) = match year(first) {
        Some(year) => (year, second),
        None => (year(second).filter(|_| first.len() == 2 || !text.contains('.'))?, first),
    };
    ((1800..2200).contains(&year) && (1..=12).contains(&small(month)?)).then_some((year, month))
}

fn digits(word: &str) -> Option<u32> {
    word.parse().ok().filter(|_| !word.starts_with('+'))
}

pub(super) fn small(word: &str) -> Option<u32> {
    digits(word).filter(|_| word.len() <= 2)
}

fn year(word: &str) -> Option<i32> {
    digits(word).filter(|year| word.len() == 4 && (1000..3000).contains(year)).map(|year| year as i32)
}

fn short_year(word: &str) -> Option<i32> {
    digits(word).filter(|_| word.len() == 2).map(|year| year as i32 + if year < 50 { 2000 } else { 1900 })
}

fn is_weekday(word: &str) -> bool {
    ["pazartesi", "sali", "carsamba", "persembe", "cuma", "cumartesi", "pazar"].contains(&casing::slug(word).as_str())
}
