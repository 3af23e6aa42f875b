//! Whether a sentence may pass judgement on the lesson's numbers.

use super::measures::Measure;
use super::vocabulary::{Sense, ends_like, without_harmony};
use super::words::{Case, Words};
use crate::document::Role;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stance {
    /// It reports its values, defines, instructs or states a general truth.
    Neutral,
    /// Nothing says that it judges, and nothing that it does not.
    Unknown,
    Judging,
}

pub(super) fn of(words: &Words, measures: &[Measure], has_values: bool) -> Stance {
    let last = words.words.iter().rposition(|word| (word.is_plain() || word.text.is_empty()) && !word.in_parentheses);
    let Some(last) = last.filter(|_| !words.is_question()) else { return Stance::Neutral };
    if is_label(words, last) && !has_values {
        return Stance::Neutral;
    }
    // A phrase that ends the one clause is all that the sentence asserts.
    if words.words[last].is_phrase && measures.is_empty() && !words.has(";") {
        return Stance::Neutral;
    }
    let (verb, is_negated) = (words.text(last), words.words[last].meaning.is_negated || is_negative(words.text(last)));
    let is_report = (words.is(last, Sense::Report) && !is_negated) || ends_in_value(words, last);
    let is_specific = words.senses.has_any(&[Sense::Specific, Sense::Table]);
    let judges = compares(words)
        || describes_size(words).is_some()
        || words.senses.has_any(&[Sense::Sign, Sense::Gain, Sense::Not, Sense::Digits, Sense::Standard])
        || words.is_superlative()
        || is_sized_change(words)
        || !measures.is_empty()
        || is_negated
        || (!is_report && words.senses.has_any(&[Sense::Contrast, Sense::Close]));
    match (has_values, words.sentence.role) {
        (_, Role::Heading | Role::Caption | Role::Cell) if !judges => Stance::Neutral,
        (true, _) if judges => Stance::Judging,
        (true, _) if is_report || is_addressed(verb) => Stance::Neutral,
        (true, _) => Stance::Unknown,
        (false, _) if is_about_this_case(verb) && !words.senses.has(Sense::General) => Stance::Judging,
        (false, _) if (is_addressed(verb) && !is_specific) || is_general(words, last) => Stance::Neutral,
        (false, _) if only_points(words, last) && measures.is_empty() => Stance::Neutral,
        (false, _) if measures.is_empty() && !is_specific && is_definition(words, last) => Stance::Neutral,
        (false, _) if judges => Stance::Judging,
        (false, _) if is_unspoken(words, last) => Stance::Neutral,
        (false, _) if is_specific => Stance::Judging,
        // The aorist is the tense of general truths.
        (false, _) if is_aorist(verb) && !words.sentence.text.contains('’') && !points_back(words) => Stance::Neutral,
        (false, _) => Stance::Unknown,
    }
}

/// A formula alone, a lead-in, or a heading, caption or cell that has no predicate.
fn is_label(words: &Words, last: usize) -> bool {
    let ending = without_harmony(words.text(last));
    let is_predicate = ["DIr", "yor", "DI", "mIş", "AcAk", "mAz", "Ir", "Ar"].iter().any(|end| ending.ends_with(end));
    // `maliyeti` is no past tense.
    let is_predicate = is_predicate && !words.text(last).ends_with("eti") && !words.text(last).ends_with("atı");
    match words.sentence.role {
        Role::Prose => {
            words.text(last) == "şudur"
                || (words.has("şudur") && words.sentence.text.ends_with(':'))
                || words.words.iter().all(|word| !word.is_plain())
        }
        _ => !is_predicate && !words.has("daha"),
    }
}

/// `Şekil 1’de iki eğri görülüyor`, but not `farkın kapandığı görülüyor`.
fn only_points(words: &Words, last: usize) -> bool {
    let reports_fact = ["DIğI", "AcAğI"].iter().any(|ending| ends_like(words.text(last.saturating_sub(1)), ending));
    let is_passive = words.text(last).starts_with("gör");
    words.is(last, Sense::Points)
        && !compares(words)
        && !(is_passive && (reports_fact || describes_size(words).is_some() || words.is_superlative()))
}

/// `Yoğunluk, kütlenin hacme oranıdır`, `… bölünerek bulunur`.
fn is_definition(words: &Words, last: usize) -> bool {
    const RESULTS: [&str; 8] =
        ["oranıdır", "çarpımıdır", "toplamıdır", "farkıdır", "sayısıdır", "miktarıdır", "ölçüsüdür", "süredir"];
    let is_method = ["bulunur", "hesaplanır", "ölçülür"].contains(&words.text(last))
        && words.words[..last]
            .iter()
            .any(|word| ["ArAk", "IncA", "mAsIylA"].iter().any(|ending| ends_like(&word.text, ending)));
    (is_method || RESULTS.contains(&words.text(last))) && !words.is_superlative()
}

/// `Bütçe bu zammı kaldırır`: it is about something that the lesson has just said.
fn points_back(words: &Words) -> bool {
    ["bu", "bunu", "buna", "ona", "onu"].iter().any(|word| words.has(word))
}

/// It ends in a reference or a formula.
fn is_unspoken(words: &Words, last: usize) -> bool {
    words.text(last).is_empty() && words.words[last].amount.is_none()
}

/// Whether it says that something is more or less than something else, or has become so.
pub(super) fn compares(words: &Words) -> bool {
    words.words.iter().enumerate().any(|(at, word)| {
        let follows = |case| (at.saturating_sub(3)..at).any(|before| words.after_case(before, case, 1).is_some());
        let is_verb = word.meaning.senses.has_any(&[Sense::Up, Sense::Down, Sense::Exceeds]);
        // In `3 çıkar` and `5 kişi düşer` the verb only gives a result, and in `küçük kümede` nothing is compared.
        (is_verb && (!word.is(Sense::Report) || follows(Case::To)) && !is_noun_phrase(words, at))
            || (word.meaning.senses.has_any(&[Sense::Greater, Sense::Smaller]) && words.has_standard(at))
            || (word.is(Sense::Same) && (word.text != "aynı" || words.ends_clause(at)) && !is_noun_phrase(words, at))
            // Before the end, `değer` is the noun.
            || (word.is(Sense::Order) && (word.text != "değer" || at + 2 >= words.words.len() && at > 1))
            || word.meaning.senses.has_any(&[Sense::Above, Sense::Below])
    })
}

/// `{{ fark }} liralık bir artış`, `{{ fark }} dakika sonra`.
fn is_sized_change(words: &Words) -> bool {
    let is_change = |at: usize| {
        (words.is(at, Sense::Up) || words.is(at, Sense::Down)) && !words.is(at, Sense::Report)
            || ["sonra", "önce", "yani"].contains(&words.text(at))
    };
    words.amounts().any(|(at, amount)| amount.value.is_some() && (at + 1..at + 4).any(is_change))
}

/// `aynı yıl`, `artış oranı`: a word that only qualifies the next one.
fn is_noun_phrase(words: &Words, at: usize) -> bool {
    let word = &words.words[at];
    word.text == word.meaning.stem && !words.ends_clause(at) && at + 3 < words.words.len()
}

/// The word that calls an amount large or small in itself: `yalnızca %3`, `fark çok büyüktür`.
pub(super) fn describes_size(words: &Words) -> Option<usize> {
    let is_amount = |at: usize| {
        words.words.get(at).is_some_and(|word| word.amount.as_ref().is_some_and(|amount| amount.value.is_some()))
    };
    (0..words.words.len()).find(|&at| {
        let is_compared = || words.has_standard(at) || (at > 0 && matches!(words.text(at - 1), "daha" | "en"));
        let is_said = || {
            words.ends_clause(at)
                || (words.text(at + 1) == "bir" || words.text(at + 1).is_empty()) && words.ends_clause(at + 2)
        };
        words.is(at, Sense::Degree)
            || (words.is(at, Sense::Only) && is_amount(at + 1))
            || (words.is(at, Sense::Size) && is_said() && !is_compared() && !is_abstract(words, at))
    })
}

/// `büyüklük`, `dengesizliği`: the name of a quantity.
fn is_abstract(words: &Words, at: usize) -> bool {
    let ending = without_harmony(words.text(at).strip_prefix(words.words[at].meaning.stem).unwrap_or_default());
    ending.starts_with("lIk") || ending.starts_with("lIğ")
}

/// `… 12’dir`, `… 12 liradır`.
fn ends_in_value(words: &Words, last: usize) -> bool {
    let ending = without_harmony(words.text(last));
    let is_copula =
        (ending.ends_with("DIr") || ending.ends_with("yDI")) && !ending.contains("mAkDA") && !ending.contains("mIş");
    let is_unit = words.is(last, Sense::Unit) || ending.starts_with("kAD") || is_copula;
    ending.is_empty() || (last > 0 && words.text(last - 1).is_empty() && is_unit)
}

fn is_negative(verb: &str) -> bool {
    let verb = without_harmony(verb);
    verb.ends_with("mAz")
        || ["mIyor", "mAmIş", "mAyAcAk", "mAmAkDA"].iter().any(|ending| verb.contains(ending))
        || verb.ends_with("mADI")
        || verb.starts_with("yok")
}

/// What would have been, and what cannot be done: `geçerdi`, `kutlardınız`, `kapatamaz`, `edemeyiz`.
fn is_about_this_case(verb: &str) -> bool {
    let verb = without_harmony(verb);
    let without_person = ["nIz", "k", "m"].iter().find_map(|person| verb.strip_suffix(person)).unwrap_or(&verb);
    ["ArDI", "IrDI", "mAzDI"].iter().any(|ending| without_person.ends_with(ending))
        || ["AmAz", "AmAyIz"].iter().any(|ending| verb.ends_with(ending))
}

/// `bulun`, `bakalım`, `ölçeceğiz`, `böleriz`, `verilmelidir`.
fn is_addressed(verb: &str) -> bool {
    let verb = without_harmony(verb);
    let is_order = verb.len() > 4
        && ["In", "InIz"].iter().any(|ending| verb.ends_with(ending))
        && !["yAkIn", "IzIn", "yoğIn", "IygIn"].contains(&verb.as_str());
    is_order
        || ["AlIm", "AcAğIz", "cAğIz", "rIz", "mAyIz", "mAlIDIr", "mAlI", "mAlIyIz"]
            .iter()
            .any(|ending| verb.ends_with(ending))
}

pub(super) fn is_aorist(verb: &str) -> bool {
    let verb = without_harmony(verb);
    ["Ar", "Ir", "mAz"].iter().any(|ending| verb.ends_with(ending))
        && !["mIşDIr", "mAkDADIr", "AcAkDIr"].iter().any(|ending| verb.ends_with(ending))
}

/// `… arttıkça azalır`, `… büyükse artar`, `… genellikle …`, `Her kopya …`.
fn is_general(words: &Words, last: usize) -> bool {
    let has_ending = |endings: &[&str]| {
        words.words[..last].iter().any(|word| {
            word.text.len() > 5 && word.text != "oldukça" && endings.iter().any(|ending| word.text.ends_with(ending))
        })
    };
    let is_proportion = has_ending(&["dıkça", "dikçe", "dukça", "dükçe", "tıkça", "tikçe", "tukça", "tükçe"]);
    let opens_with_any = words.text(0) == "her" && words.words.get(1).is_some_and(|next| next.is_plain());
    let is_rule = (opens_with_any
        || has_ending(&["rsa", "rse", "ysa", "yse", "ksa", "kse", "tsa", "tse", "ğında", "ğinde", "ğunda", "ğünde"]))
        && is_aorist(words.text(last));
    // What may happen, and what something means.
    let ending = without_harmony(words.text(last));
    let is_rule =
        is_rule || ending.ends_with("AbIlIr") || (ending.ends_with("mAkDIr") && words.sentence.text.contains(','));
    let has_name = words.sentence.text.contains(['’', '\'']);
    is_proportion
        || ((words.senses.has(Sense::General) || (is_rule && !has_name)) && !words.senses.has(Sense::Specific))
}
