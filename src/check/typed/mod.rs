//! Numbers that the author typed and that can go stale. Every branch is checked, taken or not.
//!
//! 1. `find` gathers the sentences that have `numerals`, less the `kinds` that name something and the notation of
//!    `formulas`.
//! 2. `judge` weighs each number by the values that print it (`matching`), by what those count (`measures`) and by
//!    its sentence.

pub(crate) mod find;
mod formulas;
pub(crate) mod judge;
pub(crate) mod kinds;
pub(crate) mod matching;
mod measures;
pub(crate) mod numerals;
mod passage;
mod vocabulary;

use self::find::{Sentence, Typed};
use self::judge::{Judge, Verdict};
use crate::diagnostic::Diagnostic;
use crate::json::Object;
use crate::language::Index;

const SUGGESTIONS: usize = 3;
const OTHERS_NAMED: usize = 8;

/// At most one error a sentence.
pub(crate) fn check(template: &Index, names: &Object, named: &[(String, f64)]) -> Vec<Diagnostic> {
    if !find::may_have_quantities(template) {
        return Vec::new();
    }
    let judge = Judge::new(template, names, named);
    find::sentences(template).iter().filter_map(|sentence| in_sentence(sentence, &judge)).collect()
}

fn in_sentence(sentence: &Sentence, judge: &Judge) -> Option<Diagnostic> {
    let written = |typed: &Typed| format!("`{}`", &sentence.text[typed.numeral.range.clone()]);
    let mut stale = judge.verdicts(sentence).filter(|(_, verdict)| verdict.is_error());
    let (typed, verdict) = stale.next()?;
    let mut error =
        typed.place.error(format!("the number {} is typed, so it will not follow the model", written(typed)));
    let others: Vec<String> = stale.take(OTHERS_NAMED).map(|(other, _)| written(other)).collect();
    if !others.is_empty() {
        error = error.note(format!("also typed here: {}", others.join(", ")));
    }
    Some(error.hint(advice(typed, &verdict, sentence.in_string)))
}

fn advice(typed: &Typed, verdict: &Verdict, in_string: bool) -> String {
    let shown = |expression: String| match in_string {
        true if expression.contains('|') => format!("`\"…\" ~ ({expression}) ~ \"…\"`"),
        true => format!("`\"…\" ~ {expression} ~ \"…\"`"),
        false => format!("`{{{{ {expression} }}}}`"),
    };
    let start = match verdict {
        Verdict::Caption => {
            return "captions are numbered for you: end this one with `{#id}`, and refer to it with `{{ ref(id=\"id\") }}`".to_owned();
        }
        Verdict::Printed(likely) => {
            let choices: Vec<_> =
                likely.iter().take(SUGGESTIONS).map(|candidate| shown(candidate.expression())).collect();
            format!("write {}", choices.join("\nor "))
        }
        Verdict::LooksComputed | Verdict::LeftAlone => "compute it".to_owned(),
    };
    format!("{start}\nor, if it is a true constant, {}", shown(matching::constant(&typed.numeral)))
}
