//! How the end of a printed value is read aloud, which decides its suffixes.

use std::collections::BTreeMap;

use super::number::Number;
use super::suffix::{Chain, Sound, is_vowel};
use super::{casing, quantity, words};

/// A course's own readings of units and names: `MB` → `megabayt`.
pub type Readings = BTreeMap<String, String>;

const UNITS: [(&[&str], &str); 19] = [
    (&["s", "sn", "ms", "µs", "μs", "ns"], "saniye"),
    (&["dk", "min"], "dakika"),
    (&["sa", "h", "kWh", "Wh"], "saat"),
    (&["g", "gr", "mg", "kg", "µg"], "gram"),
    (&["t"], "ton"),
    (&["m", "km", "cm", "mm", "µm", "nm"], "metre"),
    (&["m²", "km²", "cm²"], "kare"),
    (&["m³", "cm³"], "küp"),
    (&["l", "lt", "ml"], "litre"),
    (&["Hz", "kHz", "MHz", "GHz"], "herts"),
    (&["Pa", "kPa", "MPa"], "paskal"),
    (&["kbit", "Mbit", "Gbit"], "bit"),
    (&["cal", "kcal"], "kalori"),
    (&["px"], "piksel"),
    (&["°"], "derece"),
    (&["₺"], "lira"),
    (&["$"], "dolar"),
    (&["€"], "avro"),
    (&["£"], "sterlin"),
];

/// Names that are not read as they are spelled.
const NAMES: [(&str, &str); 4] = [("API", "i"), ("JSON", "ceyson"), ("RAM", "rem"), ("CLI", "i")];

/// Heads of compound names that end in a possessive with no tell-tale `-si` or `-ği`.
const COMPOUND_HEADS: [&str; 22] = [
    "gölü",
    "dağı",
    "denizi",
    "nehri",
    "boğazı",
    "körfezi",
    "okulu",
    "merkezi",
    "kurumu",
    "kurulu",
    "parkı",
    "meydanı",
    "salonu",
    "bölümü",
    "evi",
    "köyü",
    "limanı",
    "alanı",
    "sokağı",
    "bulvarı",
    "cumhuriyeti",
    "devletleri",
];

/// What sort of thing was printed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    /// Digits, perhaps as a percentage.
    Number,
    /// A number in words.
    Words,
    /// A number and its unit.
    Unit,
    /// Any other text, judged by its spelling.
    Text,
    /// Text that was a common noun before its case was changed.
    Noun,
}

/// Why a value takes no suffix.
#[derive(Clone, Debug, PartialEq)]
pub enum Unspoken {
    /// Its stem may change (*kayıt*, *kaydı*), which spelling does not show.
    CommonNoun,
    /// This word has no known reading.
    Unknown(String),
}

/// The end of a value, ready for suffixes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What a suffix harmonises with.
    pub sound: Sound,
    /// Whether it is a number word, which joins its suffix with no apostrophe.
    pub is_word: bool,
}

impl Reading {
    /// Reads the end of `text`.
    pub fn of(text: &str, kind: Kind, readings: &Readings) -> Result<Self, Unspoken> {
        let mut tail = text.split_whitespace().rev();
        let (last, before) = (tail.next().unwrap_or_default(), tail.next());
        let unknown = || Unspoken::Unknown(last.to_owned());
        let apart = |spoken: &str| Ok(Self { sound: Sound::of(spoken).ok_or_else(unknown)?, is_word: false });
        let after_number = before.is_some_and(|word| word.ends_with(|c: char| c.is_ascii_digit()));

        if let Some(spoken) = readings.get(text).or_else(|| readings.get(last)) {
            let (spoken, is_compound) = spoken.strip_suffix("-n").map_or((spoken.as_str(), false), |head| (head, true));
            let reading =
                apart(spoken.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default())?;
            return Ok(if is_compound { Self { sound: reading.sound.possessed(), ..reading } } else { reading });
        }
        if kind == Kind::Words || (kind == Kind::Text && words::value_of(last).is_some()) {
            return Ok(Self { is_word: true, ..apart(last)? });
        }
        if kind == Kind::Unit || (kind == Kind::Text && after_number && is_unit(last)) {
            return apart(unit_reading(last).ok_or_else(unknown)?);
        }
        if let Some(digits) = final_digits(last) {
            return apart(words::last_word(&digits));
        }
        if let Some((_, spoken)) = NAMES.iter().find(|(name, _)| *name == last) {
            return apart(spoken);
        }
        let word = last.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let end = word.chars().next_back().ok_or_else(unknown)?;
        if word.len() == end.len_utf8() || (kind != Kind::Noun && end.is_uppercase() && !is_pronounced(word)) {
            return apart(letter_name(end).ok_or_else(unknown)?);
        }
        if kind == Kind::Noun || !word.contains(char::is_uppercase) {
            return Err(Unspoken::CommonNoun);
        }
        let reading = apart(word)?;
        match is_compound(&casing::lower(word), before.is_some()) {
            Some(true) => Ok(Self { sound: reading.sound.possessed(), ..reading }),
            Some(false) => Ok(reading),
            None => Err(Unspoken::Unknown(text.to_owned())),
        }
    }

    /// What follows `text` for this chain, and the sound that it ends in.
    pub fn inflect(self, text: &str, chain: &Chain) -> (String, Sound) {
        let (suffix, end) = chain.after(self.sound);
        match self.is_word {
            true if text.contains(char::is_lowercase) => (suffix, end),
            true => (casing::upper(&suffix), end),
            false if suffix.is_empty() => (suffix, end),
            false => (format!("’{suffix}"), end),
        }
    }
}

/// A text with its suffix. One number word changes its stem before a vowel: *dört*, *dördü*.
pub fn attach(text: &str, suffix: &str) -> String {
    let softens = suffix.starts_with(|c| "eüEÜ".contains(c)) && casing::lower(text).ends_with("dört");
    match text.strip_suffix(['t', 'T']).filter(|_| softens) {
        Some(stem) => [stem, if text.ends_with('t') { "d" } else { "D" }, suffix].concat(),
        None => [text, suffix].concat(),
    }
}

/// Whether `word` is a unit symbol that `ders` knows.
pub fn is_unit(word: &str) -> bool {
    word == "TL" || quantity::byte_unit(word).is_some() || UNITS.iter().any(|(symbols, _)| symbols.contains(&word))
}

fn unit_reading(unit: &str) -> Option<&'static str> {
    let known = UNITS.iter().find(|(symbols, _)| symbols.contains(&unit)).map(|(_, spoken)| *spoken);
    known.or_else(|| unit.chars().next_back().filter(|end| end.is_uppercase()).and_then(letter_name))
}

/// The digits read last: the fraction of `3,20`, all of `1.000`, the tail of `T1` or `2.4.10`.
fn final_digits(word: &str) -> Option<String> {
    let numeral = word.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    let digits = if Number::parse(numeral).is_some() { numeral } else { numeral.rsplit('.').next()? };
    (!digits.is_empty()).then(|| digits.replace('.', ""))
}

/// A letter's name, or one that ends like it.
fn letter_name(letter: char) -> Option<&'static str> {
    Some(match casing::lower(&letter.to_string()).chars().next()? {
        'a' => "a",
        'ı' => "ı",
        'o' | 'u' => "u",
        'ö' | 'ü' | 'q' => "ü",
        'x' => "iks",
        'ω' => "om",
        'a'..='z' | 'ç' | 'ğ' | 'ş' => "e",
        _ => return None,
    })
}

/// Whether capitals form Turkish syllables, and so are read as a word (`TÜBİTAK`) and not by letter (`ABD`).
fn is_pronounced(capitals: &str) -> bool {
    let shape: String = casing::lower(capitals).chars().map(|c| if is_vowel(c) { 'v' } else { 'c' }).collect();
    !capitals.contains(char::is_lowercase)
        && shape.len() >= 3
        && !(shape.starts_with("cc") || shape.contains("ccc") || (shape.ends_with("cc") && shape.len() < 5))
}

/// Whether a name ends in a possessive (`Merkez Şubesi’ne`, but `Mehmet Ali’ye`); none where spelling cannot tell.
fn is_compound(last: &str, has_more_words: bool) -> Option<bool> {
    if last.ends_with("oğlu") || last.ends_with("adası") {
        return Some(true);
    }
    let Some(stem) = last.strip_suffix(['ı', 'i', 'u', 'ü']).filter(|_| has_more_words) else {
        return Some(false);
    };
    let telltale = stem.strip_suffix(['s', 'ğ']).is_some_and(|stem| stem.ends_with(is_vowel));
    (telltale || stem.ends_with("lar") || stem.ends_with("ler") || COMPOUND_HEADS.contains(&last)).then_some(true)
}
