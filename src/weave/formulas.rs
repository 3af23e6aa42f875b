//! Sets formulas. A fault in TeX is found here, so that no writer can fail on one.

use super::math::{self, Macros};
use super::{Weaver, tex};
use crate::diagnostic::Diagnostic;
use crate::document::calculator::Relation;
use crate::document::{Formula, Term, Value, Zone};
use crate::limits;
use crate::value::{Quantity, digits, is_near};

impl Weaver<'_> {
    pub(super) fn set_formula(&mut self, index: usize) {
        let (formula, values) = (&mut self.document.formulas[index], &mut self.document.values);
        formula.terms.iter().filter_map(|term| term.value).for_each(|value| values[value].zone = Zone::Math);
        if let Err(cause) = set(formula, values, &mut self.macros) {
            let hint = match cause.starts_with("Unknown command") {
                true => "check its spelling, or define it with `\\newcommand` or under `[macros]` in course.toml",
                false => "check the TeX; a dollar sign that opens no formula is written `\\$`",
            };
            let (range, error) =
                (formula.range.clone(), Diagnostic::error(format!("cannot set this formula: {cause}")));
            self.report(&range, error.hint(hint));
        }
    }
}

fn set(formula: &mut Formula, values: &mut [Value], macros: &mut Macros) -> Result<(), String> {
    check_length(formula, values)?;
    // Values go through the macros as markers, so that each is then written for the place where it lands.
    formula.terms = Term::all_in(&macros.expand(&formula.marked())?);
    check_length(formula, values)?;
    if formula.marked().trim().is_empty() {
        return Ok(());
    }
    tex::mark_decimal_commas(&mut formula.terms);
    make_it_come_out(formula, values);
    tex::fill(&mut formula.terms, |value| (values[value].shown(), values[value].printed.quantity().is_some()));
    formula.mathml = math::convert(&formula.tex(), formula.is_display)?;
    formula.text = math::symbols(&formula.mathml);
    Ok(())
}

fn check_length(formula: &Formula, values: &[Value]) -> Result<(), String> {
    let length = |term: &Term| term.value.map_or(term.tex.len(), |value| values[value].printed.text.len());
    if formula.terms.iter().map(length).sum::<usize>() > limits::FORMULA_BYTES {
        return Err(format!("it is over the limit of {} characters", limits::FORMULA_BYTES));
    }
    Ok(())
}

/// Gives the operands digits until a calculator finds what the formula says, if the exact values do.
fn make_it_come_out(formula: &Formula, values: &mut [Value]) {
    for _ in 0..if formula.terms.len() > 1 { digits::MOST_ADDED } else { 0 } {
        let exact = formula.comparisons(values, |quantity| quantity.real.to_f64());
        let mut operands = Vec::new();
        for (shown, exact) in formula.comparisons(values, Quantity::as_read).into_iter().zip(exact) {
            // An exact result such as 29 stands for 29,00. A product of just 29,5 would round to 30.
            let is_exact = shown.right.step == Some(1.0) && is_near(exact.left.value, shown.right.value);
            if exact.holds(0.5) && !shown.holds(if is_exact { 0.005 } else { 0.499 }) {
                let is_equation = matches!(shown.relation, Relation::Equal | Relation::About);
                let sides = [shown.left, shown.right].into_iter().filter(|side| side.step.is_none() || !is_equation);
                operands.extend(sides.flat_map(|side| side.values));
            }
        }
        operands.sort_unstable();
        operands.dedup();
        if operands.into_iter().filter(|&operand| digits::add(&mut values[operand].printed)).count() == 0 {
            return;
        }
    }
}
