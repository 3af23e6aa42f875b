//! Casing, folding and order by Turkish rules, where `i` pairs with `İ` and `ı` with `I`.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::capitals;
use super::suffix::APOSTROPHES;

const ALPHABET: &str = "abcçdefgğhıijklmnoöpqrsştuüvwxyz";

/// `sınır işlemi` → `SINIR İŞLEMİ`.
pub fn upper(text: &str) -> String {
    text.replace('i', "İ").to_uppercase()
}

/// `IŞIK` → `ışık`.
pub fn lower(text: &str) -> String {
    let mut lowered = String::with_capacity(text.len() + 1);
    for letter in text.chars() {
        lowered.push(match letter {
            'I' => 'ı',
            _ if is_small(letter) => letter,
            _ => letter.to_lowercase().next().unwrap_or(letter),
        });
    }
    lowered
}

/// A small letter of the Turkish or the English alphabet. Most of a lesson is, and Unicode's tables are slow to say so.
pub(super) fn is_small(letter: char) -> bool {
    matches!(letter, 'a'..='z' | 'ç' | 'ğ' | 'ı' | 'ö' | 'ş' | 'ü')
}

/// Raises the first letter and leaves the rest alone, so that `NoSQL` survives.
pub fn capitalize(text: &str) -> String {
    match text.char_indices().find(|(_, c)| c.is_alphanumeric()) {
        Some((at, first)) => {
            let end = at + first.len_utf8();
            format!("{}{}{}", &text[..at], upper(&text[at..end]), &text[end..])
        }
        None => text.to_owned(),
    }
}

/// Capitalises every word but the conjunctions and the question particle, which Turkish titles keep small. Words in
/// capitals are lowered first, and abbreviations are not: `AHMET YILMAZ`, but `TCDD`.
pub fn title(text: &str) -> String {
    const SMALL: [&str; 12] = ["ve", "ile", "ya", "veya", "yahut", "ki", "da", "de", "mı", "mi", "mu", "mü"];
    let has_small_letters = text.contains(char::is_lowercase);
    let cased = |(index, written): (usize, &str)| {
        let letters = written.trim_matches(|c: char| !c.is_alphanumeric());
        let is_small = SMALL.contains(&lower(letters).as_str());
        if index > 0 && is_small && !has_small_letters {
            return lower(written);
        }
        if index > 0 && SMALL.contains(&written.trim_end()) {
            return written.to_owned();
        }
        let (word, suffix) = letters.split_at(letters.find(APOSTROPHES).unwrap_or(letters.len()));
        match capitals::lowered(word, has_small_letters) {
            // The first letter stays as it is, since a foreign `I` has no dot.
            Some(small) => {
                let word: String = word.chars().take(1).chain(small.chars().skip(1)).collect();
                written.replacen(letters, &(word + &lower(suffix)), 1)
            }
            None => capitalize(written),
        }
    };
    text.split_inclusive(char::is_whitespace).enumerate().map(cased).collect()
}

/// `İşlem Sınırı` → `islem-siniri`.
pub fn slug(text: &str) -> String {
    let folded: String = lower(text)
        .nfd()
        .filter(|&c| !is_combining_mark(c) && !matches!(c, '’' | '\''))
        .map(|c| if c == 'ı' { 'i' } else { c })
        .collect();
    folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A key that sorts in dictionary order: `ç` after `c`, `ı` before `i`.
pub fn sort_key(text: &str) -> Vec<u32> {
    let rank = |c: char| match ALPHABET.chars().position(|letter| letter == c) {
        Some(position) => 0x80 + position as u32,
        None if c.is_ascii() => c as u32,
        None => 0x100 + c as u32,
    };
    lower(text).replace('â', "a").replace('î', "i").replace('û', "u").chars().map(rank).collect()
}
