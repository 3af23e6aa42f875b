//! Decides whether a sentence's values have moved in a way that could matter to it.

use std::ops::Range;

use super::measures::Measure;
use super::scope::{Observed, Tie};
use super::stance::{self, Stance};
use super::units;
use super::vocabulary::Sense;
use super::words::{Amount, Words};
use crate::course::lock::Datum;
use crate::turkish::number::Number;
use crate::value::is_near;

/// How far a loose word such as “yaklaşık” stretches.
pub(super) const SLACK: f64 = 0.11;
/// How far a measure stretches that was exact and has no such word.
pub(super) const EXACT_SLACK: f64 = 0.03;
/// A move that stops a judgement which is not understood.
const DOUBTFUL_MOVE: f64 = 1.3;
/// A move that leaves a word of size behind.
pub(super) const FAR_MOVE: f64 = 1.4;

/// A number when the sentence was written, and now.
#[derive(Clone, Copy)]
pub(super) struct Moved<'a> {
    pub of: &'a Observed,
    pub then: f64,
    pub now: f64,
}

pub(super) struct Shift<'a> {
    pub words: &'a Words<'a>,
    pub measures: &'a [Measure],
    pub numbers: Vec<Moved<'a>>,
    /// Those that the sentences before it state.
    pub limits: &'a [f64],
    /// It is a superlative whose subject a tag prints: `En kalabalık il {{ il }}'dir`.
    pub names_leader: bool,
}

pub(super) fn shown(datum: &Datum) -> String {
    let short = |number: Number| number.rounded((3 - number.magnitude()).max(0)).trimmed().to_string();
    match datum {
        Datum::Number(number) => Number::from_f64(*number).map(short).unwrap_or_default(),
        text => text.to_string(),
    }
}

fn side(a: f64, b: f64) -> i8 {
    if is_near(a, b) { 0 } else { a.total_cmp(&b) as i8 }
}

pub(super) fn gap(a: f64, b: f64) -> f64 {
    (a - b).abs() / a.abs().max(b.abs())
}

impl Moved<'_> {
    fn crosses(self, threshold: f64) -> bool {
        side(self.then, threshold) != side(self.now, threshold)
    }

    pub(super) fn moves_by(self, factor: f64) -> bool {
        let [then, now] = [self.then.abs(), self.now.abs()];
        now > then * factor || then > now * factor
    }
}

impl<'a> Shift<'a> {
    /// What has happened, if it could matter.
    pub(super) fn cause(&self) -> Option<String> {
        if self.numbers.iter().all(|number| is_near(number.then, number.now)) {
            return None;
        }
        let is_settled =
            !self.measures.is_empty() && self.measures.iter().all(|measure| !self.referents(measure).is_empty());
        match self.measured() {
            None if is_settled && !self.has_tie(Tie::Own) && !self.words.senses.has(Sense::Order) => None,
            cause => cause
                .or_else(|| self.signs())
                .or_else(|| self.orders())
                .or_else(|| self.across_units())
                .or_else(|| self.equalities())
                .or_else(|| self.thresholds())
                .or_else(|| self.restatements())
                .or_else(|| self.sizes())
                .or_else(|| self.hidden_standards())
                .or_else(|| self.doubts()),
        }
    }

    fn has_tie(&self, tie: Tie) -> bool {
        self.numbers.iter().any(|number| number.of.tie == tie)
    }

    /// The numbers that the sentence is most likely about.
    pub(super) fn focus(&self) -> impl Iterator<Item = Moved<'a>> {
        let reach = match (self.has_tie(Tie::Own), self.has_tie(Tie::Named) || self.has_tie(Tie::Near)) {
            (true, _) => Tie::Own,
            (_, true) => Tie::Near,
            _ => Tie::Far,
        };
        self.numbers.iter().copied().filter(move |number| number.of.tie <= reach)
    }

    /// Each two that count the same, the closer first.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Moved<'a>, Moved<'a>)> {
        let all =
            self.numbers.iter().enumerate().flat_map(|(at, a)| self.numbers[at + 1..].iter().map(move |b| (*a, *b)));
        let alike = all.filter(|(a, b)| a.of.is_like(b.of) && a.of.tie.max(b.of.tie) < Tie::Fitting);
        alike.map(|(a, b)| if a.of.tie <= b.of.tie { (a, b) } else { (b, a) })
    }

    /// The pairs that the sentence most likely compares.
    fn compared(&self) -> impl Iterator<Item = (Moved<'a>, Moved<'a>)> {
        let (has_own, compares) = (self.has_tie(Tie::Own), stance::compares(self.words));
        let ranks = self.words.is_superlative() || self.words.words.iter().any(|word| word.text.starts_with("sıra"));
        let names_two =
            !ranks && self.pairs().any(|(a, b)| b.of.tie == Tie::Named && a.of.cell.is_some() && b.of.cell.is_some());
        let only_reports = stance::of(self.words, self.measures, has_own) != Stance::Judging;
        let weighs = compares || self.words.senses.has_any(&[Sense::Gain, Sense::Sign, Sense::Size, Sense::Reaches]);
        let is_alone = !self.has_tie(Tie::Near) && !self.has_tie(Tie::Named);
        self.pairs().filter(move |(a, b)| match (a.of.tie, b.of.tie) {
            _ if a.of.cell.is_some() != b.of.cell.is_some() && !has_own => false,
            // Two columns are compared only in a row that the sentence names.
            _ if a.of.cell.zip(b.of.cell).is_some_and(|(a, b)| a.0 != b.0) && a.of.tie != Tie::Named => false,
            (Tie::Named, Tie::Named) if a.of.cell.is_none() && !weighs => false,
            (Tie::Own, Tie::Own) => true,
            (Tie::Own, Tie::Near | Tie::Far) if only_reports => false,
            (Tie::Own, Tie::Named) => a.of.unit == b.of.unit || a.of.unit == "%" || compares,
            (Tie::Own, _) => a.of.unit == b.of.unit || self.words.senses.has(Sense::Order),
            _ if has_own => false,
            (Tie::Far, _) => is_alone || (a.of.cell.is_none() && !self.has_tie(Tie::Named)),
            (_, Tie::Far) => !names_two,
            _ => true,
        })
    }

    fn signs(&self) -> Option<String> {
        let number = self.focus().find(|number| number.crosses(0.0))?;
        let what = match (number.then, number.now) {
            (_, 0.0) => "has reached zero",
            (0.0, _) => "has left zero",
            _ => "has changed its sign",
        };
        Some(format!("`{}` {what}", number.of.name))
    }

    fn orders(&self) -> Option<String> {
        let (a, b) = self.compared().find(|(a, b)| side(a.then, b.then) != side(a.now, b.now))?;
        let order = |a, b| ["below", "equal to", "above"][(side(a, b) + 1) as usize];
        Some(format!(
            "`{}` was {} `{}`, and now it is {} it",
            a.of.name,
            order(a.then, b.then),
            b.of.name,
            order(a.now, b.now)
        ))
    }

    /// A comparison whose two sides are printed in different units.
    fn across_units(&self) -> Option<String> {
        let says_more = self.words.has("daha");
        if !(says_more || stance::compares(self.words)) || self.compared().next().is_some() {
            return None;
        }
        let near = || self.numbers.iter().filter(|number| number.of.tie <= Tie::Near && number.of.cell.is_none());
        let (a, b) = near().flat_map(|a| near().map(move |b| (a, b))).find(|(a, b)| {
            let has_turned = |ratio: f64| side(a.then, b.then * ratio) != side(a.now, b.now * ratio);
            match units::ratio(&b.of.unit, &a.of.unit) {
                Some(ratio) => a.of.unit != b.of.unit && has_turned(ratio),
                // They may be two names for one unit, or two sizes of it.
                None if says_more && a.of.tie == Tie::Own && b.of.tie != Tie::Own && !a.of.unit.is_empty() => {
                    has_turned(1.0) || b.moves_by(DOUBTFUL_MOVE)
                }
                None => false,
            }
        })?;
        Some(format!("`{}` and `{}` have moved against each other, in different units", a.of.name, b.of.name))
    }

    /// An equality that no two of the numbers show, as of a sum, is lost with any move.
    fn equalities(&self) -> Option<String> {
        let words = self.words;
        let is_said =
            |at: &usize| words.text(*at).starts_with("eşit") && words.ends_clause(*at) && !words.is_denied(*at);
        let at = (0..words.words.len()).find(is_said)?;
        let is_shown = self.compared().any(|(a, b)| is_near(a.then, b.then));
        let moved = self.focus().find(|number| !is_shown && !is_near(number.then, number.now))?;
        Some(self.may_depend(moved, at..at + 1))
    }

    /// The numbers that the sentence plainly types, apart from its measures.
    fn typed(&self) -> impl Iterator<Item = (usize, &'a Amount<'a>)> {
        let is_measure = |at: &usize| self.measures.iter().any(|measure| measure.at.contains(at));
        self.words
            .amounts()
            .filter(move |(at, amount)| amount.value.is_none() && !amount.is_doubtful && !is_measure(at))
    }

    /// The numbers that the text types, and the 1 that a ratio turns on.
    fn thresholds(&self) -> Option<String> {
        let typed = self.typed().filter(|(at, amount)| {
            amount.suffix != "sI"
                && (amount.size != 2.0 || !self.words.words.get(at + 1).is_some_and(|next| next.is_plain()))
        });
        let typed: Vec<(usize, &Amount)> = typed.collect();
        let mut stated: Vec<f64> =
            typed.iter().map(|(_, amount)| amount.size).chain(self.limits.iter().copied()).collect();
        if self.words.senses.has(Sense::Digits) {
            stated.extend((-1..10).map(|power| 10_f64.powi(power)));
        }
        let is_ranked = self.compared().any(|(a, b)| a.of.tie == b.of.tie && a.of.tie <= Tie::Named)
            && (self.words.has("daha") || self.words.has("en"));
        let has_own_pair = self.compared().any(|(_, b)| b.of.tie == Tie::Own);
        self.focus().find_map(|number| {
            let is_ratio = number.of.unit.is_empty() && number.then.fract() != 0.0 && !is_ranked && !has_own_pair;
            let is_part = number.of.unit == "%" && number.of.tie == Tie::Own && !stance::compares(self.words);
            let in_its_unit = |&(at, amount): &(usize, &Amount)| {
                Some(amount.size * units::ratio(self.words.unit(at), &number.of.unit)?)
            };
            let threshold = stated
                .iter()
                .copied()
                .chain(typed.iter().filter_map(in_its_unit))
                .chain((is_ratio || is_part).then_some(1.0))
                .find(|&threshold| number.crosses(threshold))?;
            Some(format!("`{}` has crossed {}", number.of.name, shown(&Datum::Number(threshold))))
        })
    }

    /// `{{ n }} dakikada bir, yani saatte beş kez`: a typed number that restates a value follows from it.
    fn restatements(&self) -> Option<String> {
        let so = self.words.words.iter().position(|word| word.text == "yani")?;
        let (at, _) = self.typed().find(|(at, amount)| *at > so && amount.size > 1.0)?;
        let moved = self.focus().find(|number| number.of.tie == Tie::Own && number.moves_by(1.0 + EXACT_SLACK))?;
        Some(self.may_depend(moved, at..at + 1))
    }

    /// `normal aralıktadır`: it is measured against something that the lesson does not print.
    fn hidden_standards(&self) -> Option<String> {
        let at = self.words.words.iter().position(|word| word.is(Sense::Standard))?;
        let moved = self.focus().find(|number| self.measures.is_empty() && number.moves_by(1.0 + SLACK))?;
        Some(self.may_depend(moved, at..at + 1))
    }

    /// A judgement whose two sides are not both in it may rest on anything, so a large move is worth a glance.
    fn doubts(&self) -> Option<String> {
        let has_own = self.has_tie(Tie::Own);
        // `{{ n }} gün gecikir` holds while its amount is above zero.
        let is_gained = |(at, amount): (usize, &Amount)| {
            amount.value.is_some() && (1..=3).any(|gap| self.words.is(at + gap, Sense::Gain))
        };
        let is_gain = self.words.amounts().any(is_gained) && !stance::compares(self.words);
        let is_understood = self.words.sentence.is_premise
            || self.names_leader
            || is_gain
            || !self.measures.is_empty()
            || (has_own && self.compared().next().is_some());
        let is_doubtful = !is_understood && stance::of(self.words, self.measures, has_own) == Stance::Judging;
        let moved =
            self.focus().find(|number| is_doubtful && number.moves_by(DOUBTFUL_MOVE) && !self.is_truer(number))?;
        Some(format!("`{}` has moved far, and this judgement may rest on it", moved.of.name))
    }

    /// `yalnızca {{ n }} yatak` can only become truer as its number falls.
    fn is_truer(&self, number: &Moved) -> bool {
        let says_little = ["yalnızca", "sadece", "topu"].iter().any(|word| self.words.has(word));
        let is_alone = self.focus().count() == 1 && number.of.tie == Tie::Own;
        says_little && is_alone && number.now.abs() < number.then.abs() && !stance::compares(self.words)
    }

    pub(super) fn may_depend(&self, moved: Moved, words: Range<usize>) -> String {
        format!("`{}` has moved, and “{}” may depend on it", moved.of.name, self.words.quote(words))
    }

    fn sizes(&self) -> Option<String> {
        let close = self.words.words.iter().position(|word| word.is(Sense::Close));
        if let Some(at) = close.filter(|&at| self.measures.is_empty() && (at == 0 || self.words.text(at - 1) != "daha"))
        {
            let nearest = self
                .compared()
                .filter(|(a, b)| gap(a.then, b.then) < 0.2)
                .min_by(|(a, b), (c, d)| gap(a.then, b.then).total_cmp(&gap(c.then, d.then)));
            let parted = match nearest {
                Some((a, b)) => (gap(a.now, b.now) > (1.5 * gap(a.then, b.then)).max(0.05)).then_some(a),
                None => self.focus().find(|number| {
                    number.moves_by(if self.words.is(at, Sense::Barely) { 1.0 + EXACT_SLACK } else { FAR_MOVE })
                        && (number.of.unit != "%" || (number.now - number.then).abs() > 0.02)
                }),
            };
            return parted
                .map(|number| format!("`{}` has moved away from “{}”", number.of.name, self.words.quote(at..at + 1)));
        }
        let at = stance::describes_size(self.words).filter(|_| self.measures.is_empty())?;
        let is_far = |number: &Moved| {
            number.moves_by(FAR_MOVE) && (number.of.unit != "%" || (number.now - number.then).abs() > 0.05)
        };
        let number = self.focus().filter(|number| !self.is_truer(number)).find(is_far)?;
        Some(format!("`{}` has moved far from where it was “{}”", number.of.name, self.words.quote(at..at + 1)))
    }
}
