//! Finds the number that a measure such as `iki katı` was true of, and says whether it still is.

use super::measures::{Bound, Measure, Scale};
use super::scope::Tie;
use super::shifts::{EXACT_SLACK, FAR_MOVE, Moved, SLACK, Shift, gap};
use super::units;
use super::vocabulary::Sense;
use crate::value::is_near;

/// A move that may change a measure whose number the lesson does not have.
const HIDDEN_MOVE: f64 = 1.2;

/// A number that a measure may be about: a value, or a ratio or a difference of two.
#[derive(Clone, Copy)]
pub(super) struct Referent {
    /// The lower, the likelier.
    rank: (bool, bool, Tie),
    then: f64,
    now: f64,
}

impl Shift<'_> {
    /// Those that a measure was true of, and that it is most likely about.
    pub(super) fn referents(&self, measure: &Measure) -> Vec<Referent> {
        let unit = (measure.at.clone())
            .find_map(|at| self.words.words[at].amount.as_ref().map(|_| self.words.unit(at)))
            .unwrap_or_default();
        let counts = |number: &Moved| {
            number.of.unit != "%" && (unit.is_empty() || number.of.unit.is_empty() || number.of.unit == unit)
        };
        let mut all = Vec::new();
        for number in &self.numbers {
            if let Some(ratio) = units::ratio(&number.of.unit, unit).filter(|_| measure.scale == Scale::Count) {
                let rank = (number.of.tie > Tie::Own, false, number.of.tie);
                all.push(Referent { rank, then: number.then.abs() * ratio, now: number.now.abs() * ratio });
                continue;
            }
            let form: fn(f64) -> f64 = match (measure.scale, number.of.unit.as_str()) {
                (Scale::Share, "%") | (Scale::Multiple, "") => |size| size,
                (Scale::Share, "") if number.then.abs() < 1.0 => |size| size,
                (Scale::Multiple, "%") => |growth| 1.0 + growth,
                (Scale::Count, _) if counts(number) => f64::abs,
                _ => continue,
            };
            let rank =
                (number.of.tie > Tie::Own, measure.scale == Scale::Multiple && number.of.unit == "%", number.of.tie);
            all.push(Referent { rank, then: form(number.then), now: form(number.now) });
        }
        // One value that is printed twice would settle any “hiçbiri” or “tamamı”.
        for (a, b) in self.pairs().filter(|(a, b)| !(is_near(a.then, b.then) && is_near(a.now, b.now))) {
            let (small, large) = if a.then.abs() < b.then.abs() { (a, b) } else { (b, a) };
            let forms: &[fn(f64, f64) -> f64] = match measure.scale {
                Scale::Share => &[|a, b| a / b, |a, b| 1.0 - a / b, |a, b| b / (a + b), |a, b| a / (a + b)],
                Scale::Multiple => &[|a, b| b / a],
                Scale::Count if counts(&a) && counts(&b) => &[|a, b| (b - a).abs()],
                Scale::Count => &[],
            };
            let rank = (
                b.of.tie > Tie::Own,
                b.of.tie > Tie::Near || a.of.unit != b.of.unit || measure.scale == Scale::Count,
                b.of.tie.max(Tie::Near),
            );
            all.extend(forms.iter().map(|form| Referent {
                rank,
                then: form(small.then, large.then),
                now: form(small.now, large.now),
            }));
        }
        let is_sharp = measure.bound.denied().is_some();
        all.retain(|referent| {
            let is_own = referent.rank == (false, false, Tie::Own);
            let is_within_sight = is_own || !is_sharp || (0.2..5.0).contains(&(referent.then / measure.size));
            referent.then.is_finite()
                && is_within_sight
                && measure.holds(referent.then, if is_own { 0.3 } else { SLACK })
        });
        let best = all.iter().map(|referent| referent.rank).min();
        all.retain(|referent| Some(referent.rank) == best);
        if measure.bound == Bound::About {
            all.sort_by(|a, b| gap(a.then, measure.size).total_cmp(&gap(b.then, measure.size)));
            all.truncate(1);
        }
        all
    }

    pub(super) fn measured(&self) -> Option<String> {
        self.measures.iter().find_map(|measure| {
            let (referents, quoted) = (self.referents(measure), self.words.quote(measure.at.clone()));
            // The author's own use of a loose word sets how far it stretches.
            let fails = |&Referent { then, now, .. }: &Referent| {
                let is_no_further = (now - measure.size).abs() <= (then - measure.size).abs() * 1.1;
                let is_exact =
                    is_near(then, measure.size) && !self.words.senses.has_any(&[Sense::About, Sense::Nearly]);
                let is_said_exact = measure.at.start > 0 && self.words.text(measure.at.start - 1) == "tam";
                let slack = if is_said_exact {
                    0.0
                } else if is_exact {
                    EXACT_SLACK
                } else {
                    SLACK
                };
                !measure.holds(now, slack) && (measure.holds(then, slack) || !is_no_further)
            };
            if referents.iter().any(fails) {
                return Some(format!("“{quoted}” no longer fits the numbers"));
            }
            // What a condition supposes need not be so.
            let supposes =
                |at| ["rsa", "rse", "hâlinde", "halinde"].iter().any(|end| self.words.text(at).ends_with(end));
            // And `tamamı` is mostly no share of a number.
            if (measure.at.end..measure.at.end + 3).any(supposes) || self.words.is(measure.at.start, Sense::Whole) {
                return None;
            }
            let is_numbered = measure.at.clone().any(|at| self.words.words[at].amount.is_some());
            let factor = if is_numbered { HIDDEN_MOVE } else { FAR_MOVE };
            // `birkaç dakika` says nothing of grams.
            let counted = self.words.words.get(measure.at.end).filter(|noun| !is_numbered && noun.is(Sense::Unit));
            let moved = self
                .focus()
                .filter(|number| counted.is_none_or(|noun| units::name(noun.meaning.stem) == number.of.unit))
                .find(|number| referents.is_empty() && number.of.tie != Tie::Far && number.moves_by(factor))?;
            Some(self.may_depend(moved, measure.at.clone()))
        })
    }
}
