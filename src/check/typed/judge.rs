//! Decides whether a typed quantity can go stale. The commoner the number, the more its sentence must tie it to a run.

use std::cell::{LazyCell, OnceCell};
use std::collections::HashSet;

use super::find::{Distance, Sentence, Typed};
use super::kinds::Kind;
use super::matching::{Candidate, Numbers};
use super::measures::{Fit, Measures, Stem};
use super::numerals::{Numeral, word_after, words};
use super::vocabulary::{AFTER_A_RESULT, ASSUMING, OF_A_CONSTANT, REPORTING, WELL_KNOWN};
use crate::document::{FIGURE, TABLE};
use crate::json::Object;
use crate::language::Index;
use crate::turkish::casing;

/// The highest accepted risk that a result matches a typed number by chance, near values and away from them.
pub(crate) const CHANCE: f64 = 0.2;
const CHANCE_FAR_FROM_VALUES: f64 = 0.05;

pub(crate) enum Verdict {
    /// These print it, and are likely to be what it means.
    Printed(Vec<Candidate>),
    LooksComputed,
    /// The number of one of the lesson's own figures or tables.
    Caption,
    LeftAlone,
}

impl Verdict {
    pub(crate) fn is_error(&self) -> bool {
        !matches!(self, Self::LeftAlone)
    }
}

pub(crate) struct Judge<'a> {
    template: &'a Index,
    names: &'a Object,
    named: &'a [(String, f64)],
    numbers: OnceCell<Numbers>,
    measures: OnceCell<Measures>,
    captions: OnceCell<Vec<&'static str>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(template: &'a Index, names: &'a Object, named: &'a [(String, f64)]) -> Self {
        Self { template, names, named, numbers: OnceCell::new(), measures: OnceCell::new(), captions: OnceCell::new() }
    }

    pub(crate) fn numbers(&self) -> &Numbers {
        self.numbers.get_or_init(|| Numbers::of(self.names, self.named))
    }

    fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| Measures::of(self.template))
    }

    fn has_caption(&self, word: &str) -> bool {
        let is_used = |word: &&str| {
            let opener = format!("{word}:");
            self.template.texts.iter().any(|text| text.place.text().contains(&opener))
        };
        self.captions.get_or_init(|| [FIGURE, TABLE].into_iter().filter(is_used).collect()).contains(&word)
    }

    pub(crate) fn verdicts<'s>(&self, sentence: &'s Sentence) -> impl Iterator<Item = (&'s Typed, Verdict)> {
        let mentioned = LazyCell::new(|| Stem::all_of(words(&sentence.text).chain(words(&sentence.header))));
        let reports = LazyCell::new(|| words(&sentence.text).any(|word| REPORTING.has(&casing::lower(word))));
        sentence.numbers.iter().map(move |typed| {
            let verdict = match typed.kind {
                Kind::Caption(word) if self.has_caption(word) => Verdict::Caption,
                Kind::Caption(_) | Kind::Recomputed => Verdict::LeftAlone,
                _ if self.names.is_empty() => Verdict::LeftAlone,
                _ => match self.likely(typed, sentence, &mentioned) {
                    likely if !likely.is_empty() => Verdict::Printed(likely),
                    _ if self.looks_computed(typed, sentence, *reports) => Verdict::LooksComputed,
                    _ => Verdict::LeftAlone,
                },
            };
            (typed, verdict)
        })
    }

    fn likely(&self, typed: &Typed, sentence: &Sentence, mentioned: &HashSet<Stem>) -> Vec<Candidate> {
        let numeral = &typed.numeral;
        let (counted, chance) = (Stem::all_of(numeral.counted(&sentence.text)), self.numbers().chance_matches(numeral));
        let fit = |candidate: &Candidate| self.measures().fit(&candidate.path, &counted, mentioned);
        let mut candidates = self.numbers().candidates(numeral);
        candidates.retain(|candidate| match typed.kind {
            Kind::LikelyName => {
                self.is_parameter(&candidate.path) && fit(candidate) == Fit::Agrees && !sentence.has_givens
            }
            _ if self.is_parameter(&candidate.path) => means_parameter(numeral, sentence, fit(candidate)),
            _ => {
                // Every share is a percentage, and some item of a long list has every value.
                let is_named = numeral.percent.is_none() && !candidate.path.contains('[');
                means_result(numeral, sentence, chance, is_named && fit(candidate) == Fit::Agrees)
            }
        });
        candidates.sort_by_key(|candidate| fit(candidate) != Fit::Agrees);
        candidates
    }

    /// A list's items count as results, since there may be as many.
    fn is_parameter(&self, path: &str) -> bool {
        let root = path.split('.').next().and_then(|root| self.names.get(root));
        !path.contains('[') && (path.contains(".params.") || root.is_some_and(|root| root.get("params").is_none()))
    }

    /// Nothing prints it, as when it has already gone stale or the template computes it.
    fn looks_computed(&self, typed: &Typed, sentence: &Sentence, reports: bool) -> bool {
        let numeral = &typed.numeral;
        if typed.kind != Kind::Quantity || sentence.has_givens || is_constant(numeral, &sentence.text) {
            return false;
        }
        let (digits, has_decimals) = (numeral.number.significant_digits(), numeral.number.decimals() > 0);
        let is_precise = numeral.rarity() >= 3;
        match sentence.nearest_value {
            Distance::Sentence => is_precise || has_decimals || numeral.percent.is_some(),
            Distance::Paragraph => is_precise,
            Distance::Far => {
                let after = numeral.sides(&sentence.text).1;
                // A percent sign says too little of what is measured, and `g/mol` is another unit than `g`.
                let is_measured = || {
                    numeral.percent.is_none()
                        && !after.starts_with('/')
                        && self.measures().has_any(&Stem::all_of(numeral.counted(&sentence.text)))
                };
                let is_formatted = numeral.percent.is_some() || numeral.size() >= 1000.0;
                let is_reported = reports || AFTER_A_RESULT.has(word_after(after.trim_start_matches('$')));
                (is_reported && is_precise)
                    || (has_decimals && digits >= 4 && is_formatted)
                    || (digits + i16::from(has_decimals) >= 4 && is_measured())
            }
        }
    }
}

fn means_parameter(numeral: &Numeral, sentence: &Sentence, fit: Fit) -> bool {
    let is_beside_value = sentence.nearest_value == Distance::Sentence;
    let is_uncommon = numeral.rarity() == 3 && (numeral.number.decimals() > 0 || numeral.size() >= 1000.0);
    let is_bare_among_values =
        sentence.nearest_value == Distance::Paragraph && numeral.counted(&sentence.text).is_empty();
    if numeral.rarity() >= 4 {
        true
    } else if sentence.has_givens {
        is_beside_value && fit == Fit::Agrees
    } else {
        fit != Fit::Differs || is_beside_value || is_uncommon || is_bare_among_values
    }
}

fn means_result(numeral: &Numeral, sentence: &Sentence, chance: f64, agrees: bool) -> bool {
    let rarity = numeral.rarity();
    if sentence.has_givens {
        return rarity >= 4 && chance <= CHANCE_FAR_FROM_VALUES;
    }
    agrees
        || match sentence.nearest_value {
            Distance::Sentence => rarity >= 2 && chance <= CHANCE,
            Distance::Paragraph => rarity >= 3 && chance <= CHANCE,
            Distance::Far => (rarity >= 3 && chance <= CHANCE_FAR_FROM_VALUES) || (rarity >= 4 && chance <= CHANCE),
        }
}

/// The author says that it is assumed, or everyone knows it.
fn is_constant(numeral: &Numeral, text: &str) -> bool {
    const NEAR_WORDS: usize = 4;
    let (before, after) = numeral.sides(text);
    let clause = after.split([',', ';']).next().unwrap_or_default();
    let is_power_of_two = numeral.size().log2().fract() == 0.0 && numeral.number.decimals() == 0;
    (numeral.percent.is_none() && (is_power_of_two || WELL_KNOWN.has(&numeral.number.to_string())))
        || words(clause).take(NEAR_WORDS).any(|word| ASSUMING.has_stem_of(word))
        || words(before).rev().take(NEAR_WORDS).any(|word| OF_A_CONSTANT.has_stem_of(&casing::lower(word)))
}
