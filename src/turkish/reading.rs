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
const NAMES: [(&str, &str); 4] = [("JSON", "ceyson"), ("RAM", "rem"), ("ACID", "esit"), ("UUID", "di")];

/// Heads of compound names that end in a possessive with no tell-tale `-si` or `-ği`, alone or joined: *Zeytinburnu*.
const COMPOUND_HEADS: [&str; 36] = [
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
    "barajı",
    "sarayı",
    "oğlu",
    "adası",
    "ovası",
    "burnu",
    "pazarı",
    "başı",
    "düzü",
    "çayı",
    "suyu",
    "eminönü",
    "boğaziçi",
    "kaleiçi",
];

/// Common last words of names that end in a high vowel and are no compound.
const SIMPLE_NAMES: [&str; 6] = ["ali", "veli", "anadolu", "cami", "sami", "hamdi"];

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
    /// Text that was a proper name before its case was changed.
    Name,
}

/// Why a value takes no suffix.
#[derive(Clone, Debug, PartialEq)]
pub enum Unspoken {
    /// Its stem may change (*kayıt*, *kaydı*), which spelling does not show.
    CommonNoun,
    /// This word has no known reading.
    Unknown(String),
    /// Spelling does not show whether this name is a compound, like *Ege Sahili*.
    MaybeCompound,
}

/// The end of a value, ready for suffixes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What a suffix harmonises with.
    pub sound: Sound,
    /// What decides whether a suffix takes an apostrophe.
    pub class: Class,
}

/// The kinds of word that join their suffixes differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// *dördü*: never an apostrophe.
    NumberWord,
    /// *Ankara’ya*, but *Ankaralı*.
    Name,
    /// Digits, units and abbreviations: always an apostrophe.
    Symbol,
}

impl Reading {
    /// Reads the end of `text`.
    pub fn of(text: &str, kind: Kind, readings: &Readings) -> Result<Self, Unspoken> {
        let mut tail = text.split_whitespace().rev();
        let (last, before) = (tail.next().unwrap_or_default(), tail.next());
        let unknown = || Unspoken::Unknown(last.to_owned());
        let symbol = |spoken: &str| Ok(Self { sound: Sound::of(spoken).ok_or_else(unknown)?, class: Class::Symbol });
        let possessed = |reading: Self, is_compound| Self {
            sound: if is_compound { reading.sound.possessed() } else { reading.sound },
            ..reading
        };
        let after_number = before.is_some_and(|word| word.ends_with(|c: char| c.is_ascii_digit()));

        // The longest ending that the course gives a reading for, so that it also holds at the end of a list.
        let endings = text.rmatch_indices(' ').take(8).map(|(at, _)| &text[at + 1..]).chain([text]);
        if let Some(spoken) = endings.filter_map(|ending| readings.get(ending)).last() {
            let head = spoken.strip_suffix("-n");
            let word = head.unwrap_or(spoken).rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
            return Ok(possessed(symbol(word.unwrap_or_default())?, head.is_some()));
        }
        if kind == Kind::Words || (kind == Kind::Text && words::value_of(last).is_some()) {
            return Ok(Self { class: Class::NumberWord, ..symbol(last)? });
        }
        if kind == Kind::Unit || (kind == Kind::Text && after_number && is_unit(last)) {
            return symbol(
                unit_reading(last.trim_start_matches(|c: char| c.is_ascii_digit() || "-.,".contains(c)))
                    .ok_or_else(unknown)?,
            );
        }
        if let Some(digits) = final_digits(last).or_else(|| roman_digits(last)) {
            return symbol(words::last_word(&digits));
        }
        if let Some((_, spoken)) = NAMES.iter().find(|(name, _)| *name == last) {
            return symbol(spoken);
        }
        let word = last.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let end = word.chars().next_back().ok_or_else(unknown)?;
        let is_spelled_out =
            kind == Kind::Text && end.is_uppercase() && (!is_pronounced(word) || (end == 'I' && word.is_ascii()));
        if word.len() == end.len_utf8() || is_spelled_out {
            return symbol(letter_name(end).ok_or_else(unknown)?);
        }
        if kind == Kind::Noun || (kind != Kind::Name && !word.contains(char::is_uppercase)) {
            return Err(Unspoken::CommonNoun);
        }
        let has_more_words =
            before.is_some_and(|word| word.starts_with(char::is_uppercase) && !word.ends_with(',') && word != "VE");
        let class = if kind == Kind::Text && end.is_uppercase() { Class::Symbol } else { Class::Name };
        let is_compound = is_compound(&casing::lower(word), has_more_words).ok_or(Unspoken::MaybeCompound)?;
        Ok(possessed(Self { class, ..symbol(word)? }, is_compound))
    }

    /// What follows `text` for this chain, and the sound that it ends in.
    pub fn inflect(self, text: &str, chain: &Chain) -> (String, Sound) {
        let (suffix, end) = chain.after(self.sound);
        let joins =
            self.class == Class::NumberWord || (self.class == Class::Name && chain.derives()) || suffix.is_empty();
        match joins {
            true if text.contains(char::is_lowercase) => (suffix, end),
            true => (casing::upper(&suffix), end),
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

/// The digits read last: the fraction of `3,20`, all of `1.000`, the tail of `T1` or `2.4.10`, the hour of `14:00`.
fn final_digits(word: &str) -> Option<String> {
    let hour = word
        .strip_suffix(":00")
        .or(word.strip_suffix(".00"))
        .filter(|hour| hour.parse::<u8>().is_ok_and(|hour| hour <= 24));
    let word = hour.unwrap_or(word);
    let numeral = word.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    let digits = if Number::parse(numeral).is_some() { numeral } else { numeral.rsplit('.').next()? };
    (!digits.is_empty()).then(|| digits.replace('.', ""))
}

/// `XIV` as `14`. One letter alone is a letter.
fn roman_digits(word: &str) -> Option<String> {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let ones = word.trim_start_matches('X');
    let digit = ONES.iter().position(|numeral| *numeral == ones).filter(|_| word.len() > 1)?;
    Some(format!("{}{digit}", word.len() - ones.len()))
}

/// A letter's name, or one that ends like it.
fn letter_name(letter: char) -> Option<&'static str> {
    Some(match casing::lower(&letter.to_string()).chars().next()? {
        'a' => "a",
        // A final `I` is nearly always the English letter: API’ye.
        'ı' => {
            if letter == 'I' {
                "i"
            } else {
                "ı"
            }
        }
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
    let is_head =
        |head: &&str| last.strip_suffix(*head).is_some_and(|stem| has_more_words || stem.len() > 2 || head.len() > 7);
    if COMPOUND_HEADS.iter().any(is_head) {
        return Some(true);
    }
    let Some(stem) =
        last.strip_suffix(['ı', 'i', 'u', 'ü']).filter(|_| has_more_words && !SIMPLE_NAMES.contains(&last))
    else {
        return Some(false);
    };
    let telltale = stem.strip_suffix(['s', 'ğ']).is_some_and(|stem| stem.ends_with(is_vowel));
    (telltale || stem.ends_with("lar") || stem.ends_with("ler")).then_some(true)
}
