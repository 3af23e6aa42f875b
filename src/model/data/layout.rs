//! How a sheet shows its cells, as far as that changes what they mean.

use std::collections::HashMap;

use calamine::Dimensions;

/// What a cell's number format makes of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Format {
    #[default]
    Plain,
    Percent,
    Month,
    Clock,
}

#[derive(Default)]
pub(super) struct Layout {
    /// By row and column, both from zero.
    formats: HashMap<(u32, u32), Format>,
    pub merges: Vec<Dimensions>,
}

impl Layout {
    pub(super) fn set(&mut self, place: (u32, u32), format: Format) {
        if format != Format::Plain {
            self.formats.insert(place, format);
        }
    }

    pub(super) fn format(&self, place: (u32, u32)) -> Format {
        self.formats.get(&place).copied().unwrap_or_default()
    }
}

impl Format {
    /// From Excel's code, such as `0.0%` or `mmm-yy`.
    pub(super) fn of(code: &str) -> Self {
        // What is quoted, bracketed or escaped is not part of the pattern.
        let (mut pattern, mut signs) = (String::new(), code.chars());
        while let Some(sign) = signs.next() {
            match sign {
                '"' => _ = signs.find(|&sign| sign == '"'),
                '[' => _ = signs.find(|&sign| sign == ']'),
                '\\' | '_' | '*' => _ = signs.next(),
                _ => pattern.push(sign.to_ascii_lowercase()),
            }
        }
        match ['%', 'd', 'y', ':'].map(|sign| pattern.contains(sign)) {
            [true, ..] => Self::Percent,
            [_, false, true, _] => Self::Month,
            [_, false, false, true] => Self::Clock,
            _ => Self::Plain,
        }
    }
}
