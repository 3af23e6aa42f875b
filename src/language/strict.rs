//! Refuses what Tera would accept and a lesson would get silently wrong. Each rule is a function over the tree.

use std::collections::HashSet;
use std::sync::Arc;

use super::library::signatures::{self, FILTERS, FORMATTING, FUNCTIONS, TESTS};
use super::syntax::{Argument, Expr, Form, Node, Operator, Scope, Statement};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::turkish::number::ambiguity;
use crate::value::{Operation, Real};

/// The first error of each tag.
pub(super) fn check(nodes: &[Node], source: &Arc<Source>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for Node { statement, .. } in nodes {
        let mut verdict = Ok(());
        let mut previous = None;
        statement.walk(&mut |expr| {
            if verdict.is_ok() {
                verdict = known_calls(expr, source)
                    .and_then(|()| clear_numbers(expr, previous, source))
                    .and_then(|()| clear_powers(expr, source))
                    .and_then(|()| clear_filters(expr, source))
                    .and_then(|()| printed_claims(expr, statement, source))
                    .and_then(|()| filled_wordings(expr, source));
            }
            // The outer expression comes just before its first part.
            if !matches!(expr.form, Form::Group(_) | Form::Negative(_)) {
                previous = Some(expr);
            }
        });
        errors.extend(verdict.err());
    }
    errors.extend(lasting_sums(nodes, source).err());
    errors
}

/// Tera ignores an argument that it does not know.
fn known_calls(expr: &Expr, source: &Arc<Source>) -> Result<()> {
    let (call, known, what) = match &expr.form {
        Form::Filter { call, .. } => (call, FILTERS, "filter"),
        Form::Test { call, .. } => (call, TESTS, "test"),
        Form::Function(call) => (call, FUNCTIONS, "function"),
        _ => return Ok(()),
    };
    let signature = signatures::find(known, call.name)
        .ok_or_else(|| signatures::unknown(known, call.name, what).at(&source.place(call.span.clone())))?;
    let is_repeated =
        |(at, argument): &(usize, &Argument)| call.arguments[..*at].iter().any(|one| one.name == argument.name);
    if let Some((_, argument)) = call.arguments.iter().enumerate().take(signature.arguments.len() + 1).find(is_repeated)
    {
        return Err(source.place(argument.span.clone()).error(format!("`{}` is given twice", argument.name)));
    }
    match call.arguments.iter().find(|argument| !signature.arguments.contains(&argument.name)) {
        Some(argument) => {
            let message = format!("`{}` has no argument `{}`", call.name, argument.name);
            let error = source.place(argument.span.clone()).error(message);
            Err(error.suggest(argument.name, signature.arguments.iter().copied()))
        }
        None => Ok(()),
    }
}

/// `16.384` is a fraction to Tera and thousands to a Turkish author, unless it goes straight into `num(digits=…)`.
fn clear_numbers(expr: &Expr, outer: Option<&Expr>, source: &Arc<Source>) -> Result<()> {
    let Form::Number(text) = expr.form else { return Ok(()) };
    let place = || source.place(expr.span.clone());
    let is_number = Real::parse(&text.replace('_', "")).is_some_and(|real| real.number().is_ok());
    let states_digits = matches!(outer.map(|outer| &outer.form), Some(Form::Filter { input, call })
        if input.span.contains(&expr.span.start) && call.name == "num" && call.argument("digits").is_some());
    match ambiguity(text) {
        Some(hint) if !(states_digits && is_number) => {
            Err(place().error(format!("`{text}` can be read two ways")).hint(hint))
        }
        _ if is_number => Ok(()),
        _ => Err(place().error(format!("`{text}` is not a number")).hint("put a version or a date in quotes")),
    }
}

fn clear_powers(expr: &Expr, source: &Arc<Source>) -> Result<()> {
    match &expr.form {
        Form::Binary { left, operator: Operator::Arithmetic(Operation::Power), .. }
            if matches!(left.form, Form::Negative(_)) =>
        {
            let error = source.place(expr.span.clone()).error("the minus would be taken before the power");
            Err(error.hint("write `-(a ** b)` or `(-a) ** b`"))
        }
        _ => Ok(()),
    }
}

/// In `a / b | round` the filter takes only `b`.
fn clear_filters(expr: &Expr, source: &Arc<Source>) -> Result<()> {
    let Form::Binary { operator: Operator::Arithmetic(_), right, .. } = &expr.form else { return Ok(()) };
    let (mut filtered, mut operand) = (right, None);
    while let Form::Filter { input, call } = &filtered.form {
        if FORMATTING.contains(&call.name) {
            operand = Some(&input.span);
        }
        filtered = input;
    }
    let Some(operand) = operand else { return Ok(()) };
    let text = |start: usize, end: usize| source.text[start..end].trim();
    let (left, whole) = (text(expr.span.start, operand.start), text(expr.span.start, operand.end));
    let (filters, operand) = (text(operand.end, expr.span.end), text(operand.start, operand.end));
    let error = source.place(expr.span.clone()).error(format!("the filter takes only `{operand}`"));
    Err(error.hint(format!("write `({whole}) {filters}`, or `{left} ({operand} {filters})`")))
}

fn printed_claims(expr: &Expr, statement: &Statement, source: &Arc<Source>) -> Result<()> {
    let is_printed =
        || matches!(statement, Statement::Print(all) if all.outcomes().iter().any(|one| one.span == expr.span));
    match &expr.form {
        Form::Function(call) if call.name == "claim" && !(is_printed() && call.argument("that").is_some()) => {
            let error = source.place(expr.span.clone()).error("this claim would never be checked");
            Err(error.hint("write it as `{{ claim(that=…) }}`"))
        }
        _ => Ok(()),
    }
}

fn filled_wordings(expr: &Expr, source: &Arc<Source>) -> Result<()> {
    match wordings(expr).find(|wording| matches!(&wording.form, Form::Text(text) if text.contains("{{ "))) {
        Some(wording) => {
            let error = source.place(wording.span.clone()).error("a tag inside a string is not filled in");
            Err(error.hint("choose the wording with `{% if %}` instead"))
        }
        None => Ok(()),
    }
}

/// The strings that a ternary or a `change` chooses between.
fn wordings<'t, 'a>(expr: &'t Expr<'a>) -> impl Iterator<Item = &'t Expr<'a>> {
    let choices = match &expr.form {
        Form::Ternary { yes, no, .. } => vec![yes.bare(), no.bare()],
        Form::Function(call) if call.name == "change" => call.arguments.iter().map(|one| one.value.bare()).collect(),
        _ => Vec::new(),
    };
    choices.into_iter().filter(|choice| matches!(choice.form, Form::Text(_)))
}

/// A `set` inside a loop lasts one round, so a sum that it keeps would not add up.
fn lasting_sums(nodes: &[Node], source: &Arc<Source>) -> Result<()> {
    let (mut loops, mut own_names) = (0, HashSet::new());
    for Node { statement, span } in nodes {
        match statement {
            Statement::For(head) => {
                loops += 1;
                own_names.extend(&head.names);
            }
            Statement::End(Scope::For) => {
                loops -= 1;
                own_names.retain(|_| loops > 0);
            }
            Statement::Set { name, is_global: false, .. } if loops > 0 && own_names.insert(name) => {
                let mut reads_itself = false;
                statement.walk(&mut |expr| reads_itself |= matches!(expr.form, Form::Name(read) if read == *name));
                let is_part = |expr: &Expr| matches!(expr.form, Form::Get { .. });
                if reads_itself && !matches!(statement, Statement::Set { value: Some(value), .. } if is_part(value)) {
                    let message = format!("`{name}` would start again from its old value each time round the loop");
                    let error = source.place(span.clone()).error(message);
                    return Err(error.hint("write `set_global`, or use a filter such as `sum`"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
