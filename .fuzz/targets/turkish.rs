#![no_main]

use ders::turkish::number::{Number, ambiguity};
use ders::turkish::reading::{Kind, Reading, Readings};
use ders::turkish::suffix::Chain;
use ders::turkish::{casing, quantity, sentence};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (value, suffix) = text.rsplit_once('\'').unwrap_or((text, "de"));
    if let (Ok(reading), Ok(chain)) = (Reading::of(value, Kind::Text, &Readings::new()), Chain::parse(suffix)) {
        reading.inflect(value, &chain);
    }
    if let Some(number) = Number::parse(value) {
        quantity::percent(&number, None, false);
        quantity::bytes(&number, quantity::fitting_unit(&number, false), None);
    }
    ambiguity(value);
    casing::slug(&casing::title(text));
    assert!(sentence::split(text).into_iter().all(|range| !text[range].trim().is_empty()));
});
