//! Whole numbers in words.

use std::sync::LazyLock;

const ONES: [&str; 10] = ["sıfır", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz"];
const TENS: [&str; 10] = ["", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan"];
const SCALES: [&str; 13] = [
    "",
    "bin",
    "milyon",
    "milyar",
    "trilyon",
    "katrilyon",
    "kentilyon",
    "seksilyon",
    "septilyon",
    "oktilyon",
    "nonilyon",
    "desilyon",
    "undesilyon",
];

/// `1984` → `bin dokuz yüz seksen dört`.
pub fn cardinal(number: i128) -> String {
    if number == 0 {
        return ONES[0].to_owned();
    }
    let mut words = if number < 0 { vec!["eksi"] } else { Vec::new() };
    let groups = number.unsigned_abs().ilog10() as usize / 3 + 1;
    for (power, scale) in SCALES[..groups].iter().enumerate().rev() {
        let group = (number.unsigned_abs() / 1000u128.pow(power as u32) % 1000) as usize;
        let (hundreds, tens, ones) = (group / 100, group / 10 % 10, group % 10);
        // Turkish says "yüz" and "bin", never "bir yüz" or "bir bin".
        let parts = [
            (hundreds > 1, ONES[hundreds]),
            (hundreds > 0, "yüz"),
            (tens > 0, TENS[tens]),
            (ones > 0 && (group, power) != (1, 1), ONES[ones]),
            (group > 0 && power > 0, scale),
        ];
        words.extend(parts.iter().filter(|(spoken, _)| *spoken).map(|(_, word)| *word));
    }
    words.join(" ")
}

/// The last word spoken when a run of ASCII digits is read as one number.
pub fn last_word(digits: &str) -> &'static str {
    let significant = digits.trim_end_matches('0');
    let Some(digit) = significant.bytes().last().map(|digit| usize::from(digit - b'0')) else {
        return ONES[0];
    };
    match digits.len() - significant.len() {
        0 => ONES[digit],
        1 => TENS[digit],
        2 => "yüz",
        // Every later scale ends in "-ilyon" too.
        zeros => SCALES[(zeros / 3).min(SCALES.len() - 1)],
    }
}

/// The value of one lower-case number word.
pub fn value_of(word: &str) -> Option<i128> {
    let position = |list: &[&str]| list.iter().position(|known| !word.is_empty() && *known == word);
    let ones = || position(&ONES).map(|digit| digit as i128);
    let tens = || position(&TENS).map(|digit| digit as i128 * 10);
    let scale = || position(&SCALES).map(|power| 1000i128.pow(power as u32));
    ones().or_else(tens).or((word == "yüz").then_some(100)).or_else(scale)
}

/// The value of the number word that a lower-case word starts with, and the rest of it.
pub fn leading(word: &str) -> Option<(i128, &str)> {
    /// By their first byte, since every word of a lesson is tried.
    static STEMS: LazyLock<[Vec<(&str, i128)>; 256]> = LazyLock::new(|| {
        let mut stems = std::array::from_fn(|_| Vec::new());
        for stem in TENS[1..].iter().chain(&ONES).chain(&["yüz"]).chain(&SCALES[1..6]) {
            stems[usize::from(stem.as_bytes()[0])].extend(value_of(stem).map(|value| (*stem, value)));
        }
        stems
    });
    let stems = &STEMS[usize::from(*word.as_bytes().first()?)];
    stems.iter().find_map(|(stem, value)| Some((*value, word.strip_prefix(stem)?)))
}

/// The number that these word values spell in order, if they spell exactly one.
pub fn combine(values: &[i128]) -> Option<i128> {
    let (mut total, mut group) = (0i128, 0i128);
    for &value in values {
        match value {
            100 => group = group.max(1).checked_mul(100)?,
            1000.. => (total, group) = (total.checked_add(group.max(1).checked_mul(value)?)?, 0),
            _ => group = group.checked_add(value)?,
        }
    }
    let number = total.checked_add(group)?;
    cardinal(number).split(' ').filter_map(value_of).eq(values.iter().copied()).then_some(number)
}
