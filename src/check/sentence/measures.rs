//! The amounts that a sentence states in its own words: `yarıdan azı`, `yaklaşık iki katı`, `bir milyonu bulmaz`.

use std::ops::Range;

use super::vocabulary::Sense;
use super::words::{Amount, Case, Words};
use crate::value::is_near;

pub(super) struct Measure {
    /// Its words.
    pub at: Range<usize>,
    pub scale: Scale,
    pub bound: Bound,
    pub size: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Count,
    Share,
    Multiple,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Exactly,
    About,
    /// About, but not more.
    Nearly,
    /// `birkaç`: from its size to five times that.
    Several,
    Above,
    AtLeast,
    Below,
    AtMost,
    /// `küçük bir bölümü`: below, with no sharp edge.
    WellBelow,
}

impl Bound {
    pub(super) fn denied(self) -> Option<Self> {
        match self {
            Self::Above => Some(Self::AtMost),
            Self::AtLeast => Some(Self::Below),
            Self::Below => Some(Self::AtLeast),
            Self::AtMost => Some(Self::Above),
            _ => None,
        }
    }

    /// `slack` is the share by which a loose word may be off.
    pub(super) fn holds(self, number: f64, size: f64, slack: f64) -> bool {
        let is_equal = is_near(number, size);
        match self {
            Self::Exactly => is_equal,
            Self::About => (number - size).abs() <= slack * size.abs(),
            Self::Nearly => {
                number >= size * (1.0 - slack) && number <= size * (1.0 + (slack - 0.1).max(0.0) / 2.0 + 1e-9)
            }
            Self::Several => number >= size * (1.1 - slack) && number < size * 4.5 * (1.0 + slack),
            Self::Above => number > size && !is_equal,
            Self::AtLeast => number > size || is_equal,
            Self::Below => number < size && !is_equal,
            Self::AtMost => number < size || is_equal,
            Self::WellBelow => number < size * (1.0 + 4.0 * (slack - 0.1).max(0.0)),
        }
    }
}

impl Measure {
    /// The computed amount that it is plainly about.
    pub(super) fn described<'w>(&self, words: &'w Words) -> Option<(usize, &'w Amount<'w>)> {
        let alone_at = |at: usize| {
            let is_aside = words.text(at.checked_sub(1)?) == "("
                && (words.text(at + 1) == ")" || (words.words.get(at + 1)?.is_plain() && words.text(at + 2) == ")"));
            Some((at, words.words[at].amount.as_ref()?)).filter(|_| is_aside)
        };
        let is_share = self.scale == Scale::Share;
        let after = (self.at.end + 1..self.at.end + 3).filter(|&at| at < words.words.len()).find_map(alone_at);
        let is_final = self.bound.denied().is_some() && words.ends_clause(self.at.end - 1);
        let before = (self.at.start.saturating_sub(3)..self.at.start).find_map(alone_at).filter(|_| is_final);
        let (at, amount) = after.filter(|(at, _)| *at == self.at.end + 1 || (is_final && !is_share)).or(before)?;
        let own = (self.at.start..self.at.end).find(|&own| words.words[own].amount.is_some());
        let counts_alike = own.is_none_or(|own| {
            words.unit(own) == words.unit(at) || words.unit(own).is_empty() && words.unit(at) != "bayt"
        });
        // `çoğu değil (%10)`.
        let is_denied =
            self.bound.denied().is_none() && words.words[self.at.end..].iter().any(|word| word.is(Sense::Not));
        (self.scale != Scale::Multiple && amount.is_share == is_share && counts_alike && !is_denied)
            .then_some((at, amount))
    }

    /// A share may be off only as far as its rest is too: 0.9 is not “about three quarters”.
    pub(super) fn holds(&self, number: f64, slack: f64) -> bool {
        let is_large_share =
            self.scale == Scale::Share && self.bound == Bound::About && (0.5..0.9).contains(&self.size);
        self.bound.holds(number, self.size, if is_large_share { slack * 0.5 / self.size } else { slack })
    }
}

/// How the words from `at` on place something against the amount before them, and where they end.
pub(super) fn comparison(words: &Words, has_case: impl Fn(Case) -> Option<usize>) -> Option<(Bound, usize)> {
    const FILLERS: &[&str] = &[
        "daha", "çok", "biraz", "hayli", "epey", "bile", "de", "da", "hemen", "az", "oldukça", "henüz", "hâlâ",
        "ancak", "zor", "kat",
    ];
    let rules = [
        (Case::From, Sense::Greater, Bound::Above),
        (Case::From, Sense::Smaller, Bound::Below),
        (Case::Of, Sense::Above, Bound::Above),
        (Case::Of, Sense::Below, Bound::Below),
        (Case::Object, Sense::Exceeds, Bound::Above),
        (Case::Object, Sense::Reaches, Bound::AtLeast),
        (Case::To, Sense::Reaches, Bound::AtLeast),
        (Case::To, Sense::Same, Bound::Exactly),
        (Case::With, Sense::Same, Bound::Exactly),
    ];
    // `çok daha az` is less, and `daha çok` more.
    let last_word = |after: usize| {
        (after..=words.skip(after, FILLERS))
            .rfind(|&at| rules.iter().any(|rule| words.is(at, rule.1)) && !words.words[at].in_parentheses)
    };
    rules.iter().find_map(|&(case, sense, bound)| {
        let at = last_word(has_case(case)?).filter(|&at| words.is(at, sense))?;
        Some((if words.is_denied(at) { bound.denied()? } else { bound }, at + 1))
    })
}

pub(super) fn measures(words: &Words) -> Vec<Measure> {
    (0..words.words.len()).filter_map(|at| numbered(words, at).or_else(|| vague(words, at))).collect()
}

fn vague(words: &Words, at: usize) -> Option<Measure> {
    let is_loose = at > 0 && (words.is(at - 1, Sense::Nearly) || words.is(at - 1, Sense::About));
    let (scale, bound, size) = match &words.words[at] {
        word if word.is(Sense::HalfOrMore) => (Scale::Share, Bound::Above, 0.5),
        word if word.is(Sense::SmallPart) => (Scale::Share, Bound::WellBelow, 0.27),
        word if word.is(Sense::Whole) => (Scale::Share, if is_loose { Bound::Nearly } else { Bound::Exactly }, 1.0),
        word if word.is(Sense::Nothing) && is_loose => (Scale::Share, Bound::WellBelow, 0.05),
        word if word.is(Sense::Nothing) => (Scale::Share, Bound::Exactly, 0.0),
        word if word.is(Sense::Several) && is_times(words, at + 1) => (Scale::Multiple, Bound::Several, 2.0),
        word if word.is(Sense::Several) => (Scale::Count, Bound::Several, 1.5),
        _ => return None,
    };
    Some(Measure { at: at - usize::from(is_loose)..at + 1, scale, bound, size })
}

fn is_times(words: &Words, at: usize) -> bool {
    let text = words.text(at);
    let rest = text.strip_prefix("kat").or(text.strip_prefix("misl"));
    rest.is_some_and(|rest| {
        ["", "ı", "i", "a", "tan"].contains(&rest)
            || ["la", "lıy", "ın", "ıd", "ıy", "in", "id"].iter().any(|start| rest.starts_with(start))
    })
}

/// A bare count, as in “iki araç”, measures nothing.
fn numbered(words: &Words, at: usize) -> Option<Measure> {
    let amount = words.words[at].amount.as_ref().filter(|amount| amount.value.is_none())?;
    let scale = if is_times(words, at + 1) {
        Scale::Multiple
    } else if amount.is_share {
        Scale::Share
    } else {
        Scale::Count
    };
    // `her on kişiden dördü`.
    let whole =
        words.amounts().rfind(|(before, whole)| *before < at && whole.value.is_none() && whole.size > amount.size);
    let whole = whole.filter(|(before, _)| *before > 0 && words.text(before - 1) == "her" && at <= before + 3);
    if let Some((before, whole)) = whole {
        return Some(Measure {
            at: before - 1..at + 1,
            scale: Scale::Share,
            bound: Bound::About,
            size: amount.size / whole.size,
        });
    }
    let own_end = at + 1 + usize::from(scale == Scale::Multiple);
    let before = |sense| at > 0 && words.is(at - 1, sense);
    let (bound, end) =
        match comparison(words, |case| words.after_case(at, case, if amount.is_doubtful { 1 } else { 2 })) {
            _ if before(Sense::AtLeast) => (Bound::AtLeast, own_end),
            _ if before(Sense::AtMost) => (Bound::AtMost, own_end),
            _ if before(Sense::Nearly) => (Bound::Nearly, own_end),
            // `iki biçimde de aynıdır`.
            Some((Bound::Exactly, end)) if scale == Scale::Count && ["de", "da"].contains(&words.text(end - 2)) => {
                return None;
            }
            // `onu bulmak`, `temiz bir panelden az`.
            Some(_)
                if amount.is_doubtful
                    && words.unit(at).is_empty()
                    && scale == Scale::Count
                    && (amount.size == 1.0) == amount.suffix.is_empty() =>
            {
                return None;
            }
            Some((bound, end)) if !(bound == Bound::AtLeast && before(Sense::About)) => (bound, end),
            _ if words.text(own_end) == "bile" && words.is(own_end + 1, Sense::Not) => (Bound::Below, own_end + 2),
            _ if words.is(own_end, Sense::About) && !amount.is_doubtful => (Bound::About, own_end + 1),
            _ if scale != Scale::Count || (before(Sense::About) && !amount.is_doubtful) => (Bound::About, own_end),
            _ => return None,
        };
    let has_lead = [Sense::AtLeast, Sense::AtMost, Sense::Nearly, Sense::About].into_iter().any(before);
    Some(Measure { at: at - usize::from(has_lead)..end, scale, bound, size: amount.size })
}
