//! What grammar or arithmetic says that a sentence asserts of its values. A reading is checked on the first build
//! too, so each is narrow: what it cannot be sure of is left to watching.

use std::cmp::Ordering;

use super::measures::{self, Bound};
use super::vocabulary::{Sense, without_harmony};
use super::words::{Amount, Case, Words};
use crate::document::{Document, Object};
use crate::turkish::number::Number;
use crate::value::{Quantity, Raw, is_near};

/// How a sentence is false.
pub(super) struct Misreading {
    pub cause: String,
    /// What would keep it true.
    pub advice: String,
}

type Reading = fn(&Words, &Document) -> Option<Misreading>;

/// By the names that the lock knows them by.
pub(super) const READINGS: [(&str, Reading); 8] = [
    ("direction", direction),
    ("bounds", bounds),
    ("part", part),
    ("sign", sign),
    ("measure", measure),
    ("comparison", comparison),
    ("list", list),
    ("arithmetic", arithmetic),
];

/// How far a loose word may be off before it is plainly false.
const SLACK: f64 = 0.3;
const ADVERBS: &[&str] = &[
    "kadar",
    "dek",
    "değin",
    "doğru",
    "de",
    "da",
    "bile",
    "ise",
    "hızla",
    "birden",
    "aniden",
    "yavaşça",
    "hafifçe",
    "sürekli",
    "giderek",
    "yine",
    "oranında",
];

fn expression<'a>(amount: &Amount, document: &'a Document) -> &'a str {
    amount.value.map_or("…", |(index, _)| document.values[index].expression.text())
}

fn misreading(cause: String, advice: impl Into<String>) -> Option<Misreading> {
    Some(Misreading { cause, advice: advice.into() })
}

/// Each two amounts in a row that count the same, if one of them is computed.
fn pairs<'w>(words: &'w Words) -> impl Iterator<Item = [(usize, &'w Amount<'w>); 2]> {
    let sure = || words.amounts().filter(|(_, amount)| !amount.is_doubtful);
    sure().zip(sure().skip(1)).map(|(a, b)| [a, b]).filter(|[(first, a), (second, b)]| {
        let units = [words.unit(*first), words.unit(*second)];
        a.value.or(b.value).is_some() && (units[0] == units[1] || (units.contains(&"") && !units.contains(&"%")))
    })
}

/// `10’dan 30’a iner`, `10 saniyeden 30 saniyeye düştü`.
fn direction(words: &Words, document: &Document) -> Option<Misreading> {
    let mut waiting = Vec::new();
    for [(first, from), (second, to)] in pairs(words) {
        let Some(gap) = words
            .after_case(first, Case::From, 3)
            .or((words.skip(first + 1, &[words.text(first + 1)]) == second - 1 && words.text(second - 1) == "iken")
                .then_some(second))
        else {
            continue;
        };
        let Some(end) = words.after_case(second, Case::To, 3).filter(|_| second <= words.skip(gap, &[]) + 3) else {
            continue;
        };
        let nouns =
            |at: usize, end: usize| (at + 1..end).map(|at| words.text(at).chars().take(3).collect::<String>()).next();
        if nouns(first, gap).zip(nouns(second, end)).is_some_and(|(a, b)| a != b && a != "ike") {
            continue;
        }
        waiting.push((first..end, from, to));
        // In `a’dan b’ye, c’den d’ye çıkar` the verb is for both.
        let verb = words.skip(end, ADVERBS);
        if matches!(words.text(verb), "," | "ve") {
            continue;
        }
        let said = [(Sense::Up, Ordering::Greater), (Sense::Down, Ordering::Less)]
            .into_iter()
            .find(|(sense, _)| words.is(verb, *sense));
        for (at, from, to) in std::mem::take(&mut waiting).into_iter().rev() {
            let Some((_, said)) = said.filter(|_| !words.is_denied(verb)) else { break };
            let is_own_clause = (at.end..verb)
                .all(|at| !words.is(at, Sense::Up) && !words.is(at, Sense::Down) && words.text(at) != ";");
            let real = if is_near(from.size, to.size) { Ordering::Equal } else { to.size.total_cmp(&from.size) };
            if real != said && is_own_clause {
                let real = ["a fall", "no change", "a rise"][(real as i8 + 1) as usize];
                let (from, to) = (expression(from, document), expression(to, document));
                let cause =
                    format!("“{}” is {real}, but the verb is “{}”", words.quote(at), words.quote(verb..verb + 1));
                return misreading(cause, format!("write `{{{{ change(from={from}, to={to}) }}}}`"));
            }
        }
    }
    None
}

/// `30 ile 10 arasındadır`, `en az 30, en çok 10`.
fn bounds(words: &Words, document: &Document) -> Option<Misreading> {
    pairs(words).find_map(|[(first, low), (second, high)]| {
        let is_joined = second <= first + 3 && ["ile", "ila", "ilâ", "-", "–"].contains(&words.text(second - 1));
        let range = (second + 1..second + 4)
            .find(|&at| words.text(at).starts_with("aras") || words.text(at).starts_with("aralığ"));
        // `arasındaki fark` and `arasında seçim yapmak` name two things in any order.
        let is_range = range.is_some_and(|at| {
            let is_relation = |word: &str| {
                ["fark", "seç", "ilişki", "tercih", "oran", "karar"].iter().any(|stem| word.starts_with(stem))
            };
            !words.text(at).ends_with("ki")
                && (at..at + 8).all(|later| {
                    !is_relation(words.text(later))
                        && (later == at
                            || later >= words.words.len()
                            || words.words[later].amount.is_none()
                            || words.text(at + 1) == ",")
                })
        });
        let is_spelled_out = first > 0
            && words.is(first - 1, Sense::AtLeast)
            && words.is(second - 1, Sense::AtMost)
            && second <= first + 4;
        let is_false = (is_joined && is_range && low.size >= high.size) || (is_spelled_out && low.size > high.size);
        let (low, high) = (expression(low, document), expression(high, document));
        let cause = format!("in “{}” the first bound is not below the second", words.quote(first..second + 1));
        is_false.then(|| Misreading { cause, advice: format!("write `{{{{ between(values=[{low}, {high}]) }}}}`") })
    })
}

/// `altı düğümün otuzu`, `24 öğrenci var; bunların 30’u`.
fn part(words: &Words, document: &Document) -> Option<Misreading> {
    words.amounts().filter(|(_, amount)| !amount.is_doubtful && !amount.is_share).find_map(|(at, part)| {
        let is_part =
            Case::Its.ends(&part.suffix) || (part.suffix.is_empty() && words.text(at + 1).starts_with("tanesi"));
        let owner = (0..at).rfind(|&before| {
            !matches!(words.text(before), "yalnızca" | "sadece" | "ancak" | "ise" | "tam" | "yaklaşık" | "de" | "da")
        })?;
        let is_owned = |case: Case| {
            case.ends(words.words[owner].amount.as_ref().map_or(words.text(owner), |amount| &amount.suffix))
        };
        if !is_part || !(is_owned(Case::Of) || is_owned(Case::From)) {
            return None;
        }
        let is_pronoun = words.text(owner).starts_with("bunlar") || words.text(owner).starts_with("onlar");
        let owns = |(whole_at, _): &(usize, &Amount)| {
            is_pronoun
                || [Case::Of, Case::From]
                    .iter()
                    .any(|&case| (1..=3).any(|reach| words.after_case(*whole_at, case, reach) == Some(owner + 1)))
        };
        let whole = words.amounts().rfind(|(before, amount)| *before < at && !amount.is_doubtful).filter(owns);
        let whole = whole.filter(|(whole_at, whole)| {
            !whole.is_share
                && whole.value.or(part.value).is_some()
                && (*whole_at + 1 >= owner || !qualifies(words.text(whole_at + 1), is_pronoun))
        });
        let fault = match whole {
            Some((_, whole)) if part.size > whole.size && words.unit(at).is_empty() => "is more than its whole",
            _ if part.size <= 0.0 && part.value.is_some() && is_owned(Case::Of) => "is no part of anything",
            _ => return None,
        };
        let (own, whole) = (expression(part, document), whole.map_or("…", |(_, whole)| expression(whole, document)));
        let advice = format!("write `{{{{ portion(part={own}, of={whole}, yes=\"…\", no=\"…\") }}}}`");
        misreading(format!("“{}” {fault}", words.quote(at..at + 1)), advice)
    })
}

/// Whether a noun after a number only describes another, as in `6 kişilik sınıfın`. Before `bunların` a plain noun
/// may end alike.
fn qualifies(noun: &str, is_before_pronoun: bool) -> bool {
    let noun = without_harmony(noun);
    let noun = noun.strip_suffix('k').unwrap_or(&noun);
    noun.ends_with(if is_before_pronoun { "lI" } else { "I" })
}

/// `-%10 arttı`, `-20 ms daha yavaştır`, `0,5 kat daha hızlı`.
fn sign(words: &Words, _: &Document) -> Option<Misreading> {
    words.amounts().filter(|(_, amount)| amount.value.is_some() && amount.size < 1.0).find_map(|(at, amount)| {
        let is_cased = |next: usize| {
            [Case::To, Case::From, Case::Of].iter().any(|&case| words.after_case(at, case, next - at - 1).is_some())
        };
        let has_sense = |word: usize| {
            [Sense::Up, Sense::Down, Sense::Gain].iter().any(|&sense| words.is(word, sense))
                || ["daha", "fazla", "fazladır", "az", "azdır"].contains(&words.text(word))
        };
        let mut next = (at + 1..at + 4)
            .take_while(|&next| next < words.words.len() && (words.words[next].is_plain() || words.text(next) == "/"));
        let word = next.find(|&next| has_sense(next)).filter(|&word| word <= words.skip(at + 2, ADVERBS))?;
        // `x = -3 çıkar` only gives a result, and `kişi başına 0 lira düşer` a share.
        let is_result = words.text(word).starts_with("çık")
            || (words.text(word).starts_with("düş") && amount.size == 0.0 && !amount.is_share);
        let is_multiple = words.text(at + 1) == "kat" && words.text(word) == "daha";
        let has_case = if amount.suffix.starts_with("lI") {
            false
        } else {
            !amount.suffix.is_empty() || (words.is(at + 1, Sense::Unit) && is_cased(at + 2))
        };
        if is_result
            || has_case
            || words.words[at].in_parentheses
            || words.is_denied(word)
            || (amount.size > 0.0 && !is_multiple)
        {
            return None;
        }
        let cause = format!("“{}” needs an amount above {}", words.quote(word..word + 1), u8::from(is_multiple));
        misreading(
            format!("{cause}, not “{}”", words.quote(at..at + 1)),
            "write `{{ change_by(from=…, to=…) }}` or `{{ compare(a=…, b=…) }}`",
        )
    })
}

/// `yarısı (%10)`, `bir milyonu bulmaz (1.200.000)`, `sayı (1.200.000) bir milyonu bulmaz`.
fn measure(words: &Words, document: &Document) -> Option<Misreading> {
    measures::measures(words).iter().find_map(|measure| {
        let (at, amount) = measure.described(words)?;
        let (_, quantity) = amount.value?;
        let scale = amount.size / quantity.as_read();
        let exact = quantity.real.to_f64() * if scale.is_finite() { scale } else { 1.0 };
        let filter = if amount.is_share { "fraction" } else { "about" };
        let advice = format!(
            "write `{{{{ ({}) | {filter} }}}}`",
            expression(amount, document).split(" |").next().unwrap_or_default()
        );
        let cause = format!("“{}” does not describe {}", words.quote(measure.at.clone()), words.quote(at..at + 1));
        (!measure.holds(amount.size, SLACK) && !measure.holds(exact, SLACK)).then_some(Misreading { cause, advice })
    })
}

/// `Üstveri (80 bayt) içerikten (120 bayt) büyüktür`, `80, 120’den büyüktür`.
fn comparison(words: &Words, document: &Document) -> Option<Misreading> {
    pairs(words).find_map(|[(first, a), (second, b)]| {
        let has_case = |case: Case| match words.words[second].in_parentheses {
            true => (second >= 2 && case.ends(words.text(second - 2))).then_some(second),
            false => words.after_case(second, case, 1),
        };
        let (bound, end) = measures::comparison(words, has_case)?;
        let is_subject = match words.words[first].in_parentheses {
            true => first >= 2 && !Case::From.ends(words.text(first - 2)) && !words.text(first - 2).ends_with("ken"),
            false => {
                a.suffix.is_empty()
                    && (words.skip(first + 1, &["ise", "de", "da"])
                        + usize::from(words.text(second - 1) == ",")
                        + usize::from(words.is(first + 1, Sense::Unit))
                        == second
                        || (a.is_share && words.words[first + 1].in_parentheses))
            }
        };
        let is_one_clause = (first..second).all(|at| !matches!(words.text(at), ";" | ":" | "ve" | "ama"));
        let is_reaching = words.is(end - 1, Sense::Reaches) && !words.words[end - 1].meaning.is_negated;
        if !is_subject
            || !is_one_clause
            || is_reaching
            || !words.ends_clause(end - 1)
            || bound.holds(a.size, b.size, 0.0)
        {
            return None;
        }
        let is_loose = bound == Bound::Exactly
            && (words.senses.has_any(&[Sense::Close, Sense::About]) || words.text(end).starts_with("say"));
        let (a, b) = (expression(a, document), expression(b, document));
        let cause = format!(
            "“{}” is not so of {} and {}",
            words.quote(end - 1..end),
            words.quote(first..first + 1),
            words.quote(second..second + 1)
        );
        (!is_loose).then(|| Misreading {
            cause,
            advice: format!("write `{{{{ compare(a={a}, b={b}, more=\"…\", less=\"…\", same=\"…\") }}}}`"),
        })
    })
}

/// `Muğla illerinde`.
fn list(words: &Words, document: &Document) -> Option<Misreading> {
    words.sentence.objects.iter().find_map(|(range, object)| {
        let Object::Value(index) = *object else { return None };
        let value = &document.values[index];
        let next = words.words.partition_point(|word| word.range.start < range.end);
        let is_plural =
            || ["ları", "leri"].iter().any(|ending| words.text(next).rfind(ending).is_some_and(|at| at > 1));
        let is_alone = matches!(&value.printed.raw, Raw::List(items) if items.len() == 1) && value.chain.is_none();
        if !(is_alone && is_plural()) {
            return None;
        }
        let cause =
            format!("the list has only “{}”, but “{}” is plural", value.printed.text, words.quote(next..next + 1));
        misreading(cause, "word the single case with `{% if … | length == 1 %}`")
    })
}

/// `$10 + 30 = 6$`.
fn arithmetic(words: &Words, document: &Document) -> Option<Misreading> {
    let is_supposed =
        || ["olamaz", "yanlış", "çelişki", "olsaydı", "sağlanma"].iter().any(|word| words.sentence.text.contains(word));
    let formulas = words.sentence.objects.iter().filter_map(|(_, object)| match *object {
        Object::Formula(index) if !is_supposed() && !words.senses.has(Sense::Not) => Some(&document.formulas[index]),
        _ => None,
    });
    formulas.filter(|formula| formula.terms.len() > 1).find_map(|formula| {
        let exact = formula.comparisons(&document.values, |quantity| quantity.real.to_f64());
        formula.comparisons(&document.values, Quantity::as_read).iter().zip(exact).find_map(|(shown, exact)| {
            // Rounded operands may put the last digit off by one.
            let is_close =
                shown.holds(1.5) || (shown.left.value - shown.right.value).abs() <= 0.005 * shown.right.value.abs();
            if shown.holds(0.5) || (exact.holds(0.5) && is_close) {
                return None;
            }
            let [left, right] = [&shown.left, &shown.right].map(|side| {
                Number::from_f64(side.value)
                    .map_or(String::new(), |number| number.rounded(4 - number.magnitude().min(0)).trimmed().to_string())
            });
            let advice = if exact.holds(0.5) {
                "leave `digits` out, and ders shows as many as it takes"
            } else {
                "compute each number of the formula in a tag"
            };
            misreading(format!("a calculator makes one side {left} and the other {right}"), advice)
        })
    })
}
