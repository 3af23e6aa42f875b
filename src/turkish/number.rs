//! Numbers in digits. Every rounding in the product happens here, half away from zero on the shortest decimal form.

use std::fmt;

use fixed_decimal::{Decimal, FloatPrecision, Sign, SignedRoundingMode, UnsignedRoundingMode};

/// An exact decimal that remembers how many decimals it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Number(Decimal);

impl From<i128> for Number {
    fn from(whole: i128) -> Self {
        Self(whole.into())
    }
}

impl Number {
    /// The shortest decimal that reads back as `value`; none for NaN and the infinities.
    pub fn from_f64(value: f64) -> Option<Self> {
        Decimal::try_from_f64(value, FloatPrecision::RoundTrip).ok().map(Self::without_negative_zero)
    }

    /// Reads `1.234,5` or `1234,5`. Dots must group by three.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once(',').unwrap_or((unsigned, "0"));
        let digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let grouped = match whole.split_once('.') {
            Some((head, rest)) => {
                digits(head)
                    && head.len() <= 3
                    && !head.starts_with('0')
                    && rest.split('.').all(|group| group.len() == 3 && digits(group))
            }
            None => digits(whole),
        };
        if !grouped || !digits(fraction) {
            return None;
        }
        text.replace('.', "").replace(',', ".").parse().ok().map(Self::without_negative_zero)
    }

    /// Multiplied by a power of ten, exactly: `0.285 * 100` in binary would round to 28.
    pub fn shifted(&self, places: i16) -> Self {
        let mut decimal = self.0.clone();
        decimal.multiply_pow10(places);
        decimal.trim_start();
        Self(decimal)
    }

    /// With exactly this many decimals; a negative count rounds to tens, hundreds and so on.
    pub fn rounded(&self, decimals: i16) -> Self {
        let half_away = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
        let mut decimal = self.0.clone().rounded_with_mode(-decimals, half_away);
        decimal.trim_start();
        Self::without_negative_zero(decimal)
    }

    /// Rounded down to this many decimals.
    pub fn floored(&self, decimals: i16) -> Self {
        Self::without_negative_zero(self.0.clone().floored(-decimals))
    }

    /// Rounded up to this many decimals.
    pub fn ceiled(&self, decimals: i16) -> Self {
        Self::without_negative_zero(self.0.clone().ceiled(-decimals))
    }

    /// Up to two decimals, more where two significant digits need them, and no trailing zeros. Never a false 1.
    pub fn natural(&self) -> Self {
        const NOISE: i16 = 12;
        let is_one =
            |number: &Self| number.magnitude() == 0 && number.significant_digits() == 1 && number.0.digit_at(0) == 1;
        let least = (1 - self.magnitude()).max(2);
        let mut candidates = (least..=NOISE).map(|digits| self.rounded(digits));
        candidates
            .find(|shown| !is_one(shown) || self.decimals() <= least)
            .unwrap_or_else(|| self.rounded(least))
            .trimmed()
    }

    /// The power of ten of its first digit that is not zero.
    pub fn magnitude(&self) -> i16 {
        self.0.nonzero_magnitude_start()
    }

    /// Without trailing zeros.
    pub fn trimmed(mut self) -> Self {
        self.0.trim_end();
        self
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// How many decimals it shows.
    pub fn decimals(&self) -> i16 {
        -self.0.magnitude_range().start()
    }

    /// How many digits lie between its first and last nonzero ones, both counted.
    pub fn significant_digits(&self) -> i16 {
        self.0.nonzero_magnitude_start() - self.0.nonzero_magnitude_end() + 1
    }

    /// Its value, if it has no fraction and fits.
    pub fn whole(&self) -> Option<i128> {
        self.clone().trimmed().0.to_string().parse().ok()
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        let (first, last) = (self.magnitude(), self.0.nonzero_magnitude_end().min(0));
        if first.max(0) - last >= 15 {
            return self.0.to_string().parse().unwrap_or(f64::NAN);
        }
        // A float holds both the digits and the power of ten exactly, so the division rounds as parsing would.
        let digits = (last..=first).rev().fold(0, |sum, place| sum * 10 + i64::from(self.0.digit_at(place)));
        let signed = if self.0.sign() == Sign::Negative { -digits } else { digits };
        signed as f64 / 10_i64.pow(last.unsigned_abs().into()) as f64
    }

    /// With a decimal comma but no grouping, as years and seeds are written.
    pub fn ungrouped(&self) -> String {
        self.0.to_string().replace('.', ",")
    }

    /// As a template or TOML writes it, with a zero added where it could be taken for thousands.
    pub fn literal(&self) -> String {
        let text = self.0.to_string();
        if ambiguity(&text).is_some() { text + "0" } else { text }
    }

    fn without_negative_zero(decimal: Decimal) -> Self {
        Self(if decimal.is_zero() { decimal.with_sign(Sign::None) } else { decimal })
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        use fmt::Write;
        if self.0.sign() == Sign::Negative {
            out.write_char('-')?;
        }
        let magnitudes = self.0.magnitude_range();
        for magnitude in magnitudes.clone().rev() {
            if magnitude == -1 {
                out.write_char(',')?;
            } else if magnitude % 3 == 2 && magnitude != *magnitudes.end() {
                out.write_char('.')?;
            }
            out.write_char(char::from(b'0' + self.0.digit_at(magnitude)))?;
        }
        Ok(())
    }
}

/// For a literal such as `16.384`, which is a fraction to a parser and thousands to a Turkish author: what to write
/// instead. None for every other literal.
pub fn ambiguity(literal: &str) -> Option<String> {
    let unsigned = literal.strip_prefix('+').unwrap_or(literal);
    if !unsigned.contains('.') || unsigned.contains(',') {
        return None;
    }
    let thousands = Number::parse(unsigned)?.ungrouped();
    Some(match unsigned.matches('.').count() {
        1 => format!("write `{thousands}` for the whole number, or `{unsigned}0` for the fraction"),
        _ => format!("write `{thousands}`"),
    })
}
