//! Looks words up in `vocabulary.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

macro_rules! senses {
    ($($sense:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Sense { $($sense),* }

        const SENSES: &[(&str, Sense)] = &[$(($name, Sense::$sense)),*];
    };
}

senses! {
    Up "up" Down "down" Greater "greater" Smaller "smaller" Same "same" Above "above" Below "below"
    Exceeds "exceeds" Reaches "reaches" Gain "gain" About "about" Nearly "nearly" AtLeast "at_least" AtMost "at_most"
    HalfOrMore "half_or_more" SmallPart "small_part" Whole "whole" Nothing "nothing" Several "several" Close "close"
    Only "only" Degree "degree" Size "size" Contrast "contrast" Order "order" Sign "sign" Digits "digits" Standard "standard" Barely "barely" Points "points"
    Specific "specific" Table "table" General "general" Report "report"
    Unit "unit" Not "not" Other "other"
}

#[derive(Clone, Copy, Default)]
pub(super) struct Senses(u64);

impl Senses {
    pub(super) fn has(self, sense: Sense) -> bool {
        self.0 & 1 << sense as u32 != 0
    }

    pub(super) fn has_any(self, senses: &[Sense]) -> bool {
        senses.iter().any(|&sense| self.has(sense))
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the vocabulary knows of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Meaning {
    pub senses: Senses,
    /// The stem that matched.
    pub stem: &'static str,
    /// It is a verb in the negative.
    pub is_negated: bool,
    /// The next word is part of it.
    pub takes_next: bool,
}

struct Entry {
    sense: Sense,
    /// The word before `stem`, for a pair.
    first: Option<&'static str>,
    stem: &'static str,
    /// `-`, `*` or a space.
    ending: char,
}

/// By the first letters of their first word.
static ENTRIES: LazyLock<HashMap<[Option<char>; 2], Vec<Entry>>> = LazyLock::new(|| {
    let mut entries: HashMap<_, Vec<_>> = HashMap::default();
    for (name, words) in include_str!("vocabulary.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "))
    {
        let &(_, sense) = SENSES.iter().find(|(known, _)| *known == name).expect("each line names a sense");
        for word in words.split(' ') {
            let (stem, ending) =
                word.strip_suffix(['-', '*']).map_or((word, ' '), |stem| (stem, word.as_bytes()[stem.len()].into()));
            let (first, stem) = stem.split_once('_').map_or((None, stem), |(first, stem)| (Some(first), stem));
            entries.entry(key(first.unwrap_or(stem))).or_default().push(Entry { sense, first, stem, ending });
        }
    }
    entries
});

fn key(word: &str) -> [Option<char>; 2] {
    let mut letters = word.chars();
    [letters.next(), letters.next()]
}

/// Both words are in lower case.
pub(super) fn look_up(word: &str, next: &str) -> Meaning {
    let (mut meaning, mut longest) = (Meaning::default(), 0);
    for entry in ENTRIES.get(&key(word)).into_iter().flatten() {
        let Some(rest) = (match entry.first {
            Some(first) if first == word => next.strip_prefix(entry.stem),
            // Most entries differ from the word in their last byte, which is quicker to compare than all.
            None if word.as_bytes().get(entry.stem.len() - 1) == entry.stem.as_bytes().last() => {
                word.strip_prefix(entry.stem)
            }
            _ => None,
        }) else {
            continue;
        };
        let negation = match entry.ending {
            '-' => verb_ending(rest),
            ending => (ending == '*' || rest.is_empty()).then_some(false),
        };
        let length = entry.stem.len() + entry.first.map_or(0, |first| first.len() + 100);
        if let Some(is_negated) = negation.filter(|_| length >= longest) {
            let known = if length > longest { Senses::default() } else { meaning.senses };
            let senses = known.with(Senses(1 << entry.sense as u32));
            (meaning, longest) =
                (Meaning { senses, stem: entry.stem, is_negated, takes_next: entry.first.is_some() }, length);
        }
    }
    meaning
}

/// `A` for a and e, `I` for ı, i, u and ü, and `D` for d and t.
fn unharmonised(letter: char) -> char {
    match letter {
        'a' | 'e' => 'A',
        'ı' | 'i' | 'u' | 'ü' => 'I',
        'd' | 't' => 'D',
        other => other,
    }
}

pub(super) fn without_harmony(letters: &str) -> String {
    let mut plain = String::with_capacity(letters.len());
    letters.chars().for_each(|letter| plain.push(unharmonised(letter)));
    plain
}

/// `ending` is spelled without harmony.
pub(super) fn ends_like(letters: &str, ending: &str) -> bool {
    let mut backwards = letters.chars().rev().map(unharmonised);
    ending.chars().rev().all(|letter| backwards.next() == Some(letter))
}

/// Whether the letters after a verb's stem negate it; none if they are no verb's ending.
fn verb_ending(letters: &str) -> Option<bool> {
    const VOICES: [&str; 7] = ["", "Il", "In", "Ir", "DIr", "IrIl", "l"];
    const NEGATIONS: [&str; 9] = ["mAz", "mADI", "mAmI", "mAyAc", "mAyAn", "mAyAr", "mAmAk", "mAsA", "mIyor"];
    const TENSES: [&str; 22] = [
        "r", "Ar", "Ir", "DI", "mIş", "Iyor", "yor", "AcA", "yAcA", "mAk", "mAlI", "mAsI", "mAyA", "sA", "ArAk",
        "yArAk", "Ip", "IncA", "An", "yAn", "AbIl", "AlIm",
    ];
    let ending = without_harmony(letters);
    let after_voice = || VOICES.iter().filter_map(|voice| ending.strip_prefix(voice));
    let is_negated = |rest: &str| {
        let able = rest.strip_prefix('A').or(rest.strip_prefix("yA")).unwrap_or(rest);
        NEGATIONS.iter().any(|negation| able.starts_with(negation))
    };
    let has_tense = |rest: &str| TENSES.iter().any(|tense| rest.starts_with(tense));
    after_voice().any(is_negated).then_some(true).or_else(|| after_voice().any(has_tense).then_some(false))
}
