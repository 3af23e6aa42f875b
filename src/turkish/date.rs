//! Days and months: as data holds them, and as Turkish writes them.

use std::fmt;
use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use super::casing;

/// From January on.
pub const MONTHS: [&str; 12] =
    ["Ocak", "Şubat", "Mart", "Nisan", "Mayıs", "Haziran", "Temmuz", "Ağustos", "Eylül", "Ekim", "Kasım", "Aralık"];

/// A month, a day, or a time of a day. It prints as `Ocak 2026`, `5 Ocak 2026` or `5 Ocak 2026 14.30`.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Date {
    /// When it starts.
    pub start: NaiveDateTime,
    /// How much of `start` is known.
    pub precision: Precision,
}

/// The smallest part that a date names.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Precision {
    /// `2026-01-XX`, which is how ISO 8601-2 leaves a day open. `2011-12` could be a school year.
    Month,
    /// `2026-01-05`.
    Day,
    /// `2026-01-05T14:30:00`.
    Time,
}

impl Date {
    /// None if the calendar has no such day. With no day it is a month.
    pub fn new(year: i32, month: u32, day: Option<u32>) -> Option<Self> {
        let start = NaiveDate::from_ymd_opt(year, month, day.unwrap_or(1)).filter(|_| (1..=9999).contains(&year))?;
        Some(Self { start: start.into(), precision: if day.is_some() { Precision::Day } else { Precision::Month } })
    }

    /// This day at a time.
    pub fn at(self, time: NaiveTime) -> Self {
        Self { start: self.start.date().and_time(time), precision: Precision::Time }
    }

    /// Reads what `iso` writes. A time keeps its own clock: what follows its seconds is left out.
    pub fn from_iso(text: &str) -> Option<Self> {
        let (day, time) = text.split_at_checked(10)?;
        let number = |digits: &str| digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let [_, _, _, _, b'-', _, _, b'-', _, _] = day.as_bytes() else { return None };
        let in_month = if day.ends_with("XX") && time.is_empty() { None } else { Some(number(&day[8..])?) };
        let date = Self::new(number(&day[..4])? as i32, number(&day[5..7])?, in_month)?;
        if time.is_empty() {
            return Some(date);
        }
        let time = time.strip_prefix(['T', ' '])?;
        let (clock, zone) = time.split_at(time.find(['.', 'Z', '+', '-']).unwrap_or(time.len()));
        let is_zone = zone.bytes().all(|byte| byte.is_ascii_digit() || b".Z+-:".contains(&byte));
        Some(date.at(clock.parse().ok().filter(|_| is_zone)?))
    }

    /// Reads a date as a Turkish author types one: `5.1.2026`, `5 Ocak 2026`, `Ocak 2026`, `2026-01`, `2026-01-05`.
    pub fn read(text: &str) -> Option<Self> {
        let month = |name: &str| name.parse().ok().or_else(|| month_named(name));
        let year = |digits: &str| digits.parse().ok().filter(|_| digits.len() == 4);
        Self::from_iso(text).or_else(|| match text.split(['.', '/', '-', ' ']).collect::<Vec<_>>()[..] {
            [day, name, digits] => Self::new(year(digits)?, month(name)?, Some(day.parse().ok()?)),
            [digits, name] | [name, digits] if year(digits).is_some() => Self::new(year(digits)?, month(name)?, None),
            _ => None,
        })
    }

    /// As data holds it.
    pub fn iso(self) -> String {
        let pattern = match self.precision {
            Precision::Month => "%Y-%m-XX",
            Precision::Day => "%Y-%m-%d",
            Precision::Time => "%Y-%m-%dT%H:%M:%S",
        };
        self.start.format(pattern).to_string()
    }

    /// The month that it lies in.
    pub fn month(self) -> Self {
        Self::new(self.start.year(), self.start.month(), None).unwrap_or(self)
    }

    /// Its start, in days since 1970.
    pub fn days(self) -> f64 {
        self.start.and_utc().timestamp() as f64 / 86_400.0
    }

    /// So many of its own steps later: months for a month, and else days.
    pub fn plus(self, steps: i64) -> Option<Self> {
        let start = match self.precision {
            Precision::Month => {
                let months = self.months().checked_add(steps)?;
                return Self::new(months.div_euclid(12).try_into().ok()?, months.rem_euclid(12) as u32 + 1, None);
            }
            _ => self.start.checked_add_signed(TimeDelta::try_days(steps)?)?,
        };
        (1..=9999).contains(&start.year()).then_some(Self { start, ..self })
    }

    /// How long after `earlier` it is: in months if both are months, and else in days.
    pub fn since(self, earlier: Self) -> f64 {
        match (self.precision, earlier.precision) {
            (Precision::Month, Precision::Month) => (self.months() - earlier.months()) as f64,
            _ => (self.start - earlier.start).num_seconds() as f64 / 86_400.0,
        }
    }

    fn months(self) -> i64 {
        i64::from(self.start.year()) * 12 + i64::from(self.start.month0())
    }
}

/// The number of a month, from its Turkish or English name or the first three letters of that, in any case.
pub fn month_named(word: &str) -> Option<u32> {
    const ENGLISH: &str = "january february march april may june july august september october november december";
    static TURKISH: LazyLock<[String; 12]> = LazyLock::new(|| MONTHS.map(casing::slug));
    let word = word.starts_with(char::is_alphabetic).then(|| casing::slug(word))?;
    let names = (1..).zip(TURKISH.iter().map(String::as_str));
    let mut names = names.chain((1..).zip(ENGLISH.split(' ')));
    names.find(|(_, name)| *name == word || name[..3] == word).map(|(number, _)| number)
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { start, precision } = *self;
        if precision > Precision::Month {
            write!(out, "{} ", start.day())?;
        }
        write!(out, "{} {}", MONTHS[start.month0() as usize], start.year())?;
        match precision {
            Precision::Time if start.second() > 0 => write!(out, " {}", start.format("%H.%M.%S")),
            Precision::Time => write!(out, " {}", start.format("%H.%M")),
            _ => Ok(()),
        }
    }
}
