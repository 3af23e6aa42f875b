#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ders::fuzzing::turkish(text));
