//! Prints calls of filters and functions. Those of the library become steps of a `Chain`.

use tera::Value;

use super::Printer;
use super::expression::is_path;
use crate::language::library::chain::{self, Step};
use crate::language::library::signatures::{self, FILTERS, Takes};
use crate::language::library::{from_real, wording};
use crate::language::syntax::{Call, Expr, Form, Span};
use crate::value::Real;

/// What a function is applied to, since a chain is a filter.
const NO_INPUT: &str = "0";

fn literal(expr: &Expr) -> Option<Value> {
    match &expr.form {
        Form::Truth(truth) => Some((*truth).into()),
        Form::Number(text) => Real::parse(&text.replace('_', "")).map(from_real),
        Form::Text(text) => Some(wording(text)),
        _ => None,
    }
}

fn arguments_of<'t, 'a>(call: &'t Call<'a>) -> impl Iterator<Item = (&'a str, &'t Expr<'a>)> {
    call.arguments.iter().map(|argument| (argument.name, &argument.value))
}

/// The paths in a claim, bar those that exist only inside a comprehension.
fn paths_in<'t, 'a>(expr: &'t Expr<'a>, locals: &[&str], paths: &mut Vec<&'t Expr<'a>>) {
    match &expr.form {
        _ if is_path(expr) => {
            let mut is_local = false;
            expr.walk(&mut |part| is_local |= matches!(part.form, Form::Name(name) if locals.contains(&name)));
            paths.extend((!is_local).then_some(expr));
        }
        Form::Comprehension { over, .. } => {
            expr.each_part(&mut |part| paths_in(part, &[locals, &over.names].concat(), paths))
        }
        _ => expr.each_part(&mut |part| paths_in(part, locals, paths)),
    }
}

impl<'a> Printer<'_, 'a> {
    fn step(&self, name: &str, blamed: &Span) -> Step {
        Step::named(name, self.out.source.place(blamed.clone())).expect("`strict` has checked the names")
    }

    fn start_chain(&mut self, blamed: &Span) -> usize {
        self.push("|");
        self.blame(blamed);
        self.push(&chain::name_of(self.chains.len()));
        self.chains.push(Vec::new());
        self.chains.len() - 1
    }

    fn end_chain(&mut self, number: usize, step: Step) -> &mut Step {
        self.last_chain = Some((self.out.code.len(), number));
        self.chains[number].push_mut(step)
    }

    /// A step whose arguments are all literals. It joins the chain before it, if there is one.
    pub(super) fn filter(&mut self, name: &str, blamed: &Span) -> &mut Step {
        let number = match self.last_chain {
            Some((end, number)) if end == self.out.code.len() => number,
            _ => self.start_chain(blamed),
        };
        self.end_chain(number, self.step(name, blamed))
    }

    /// A step with arguments for Tera to compute, which `print` writes.
    pub(super) fn with_computed(&mut self, name: &str, blamed: &Span, print: impl FnOnce(&mut Self)) -> &mut Step {
        let number = self.start_chain(blamed);
        self.push("(");
        print(self);
        self.push(")");
        self.end_chain(number, self.step(name, blamed))
    }

    pub(super) fn call<'e>(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = (&'a str, &'e Expr<'a>)>,
        blamed: &Span,
    ) -> &mut Step
    where
        'a: 'e,
    {
        let (mut literals, mut computed) = (Vec::new(), Vec::new());
        for (name, expr) in arguments {
            match literal(expr) {
                Some(value) => literals.push((name, value)),
                None => computed.push((name, expr)),
            }
        }
        let step = if computed.is_empty() {
            self.filter(name, blamed)
        } else {
            self.with_computed(name, blamed, |printer| {
                computed.into_iter().for_each(|(name, expr)| printer.argument(name, expr, false))
            })
        };
        literals.into_iter().for_each(|(name, value)| step.bind(name, value));
        step
    }

    fn argument(&mut self, name: &str, value: &Expr<'a>, is_plain: bool) {
        self.push(if self.out.code.ends_with('(') { "" } else { "," });
        self.out.code.extend([name, "="]);
        self.expression(value);
        if is_plain {
            self.filter("_plain", &value.span);
        }
    }

    /// Tera's own filters and tests get plain arguments, bar those that they only hand back.
    pub(super) fn call_of_tera(&mut self, call: &Call<'a>, blamed: &Span) {
        self.blame(blamed);
        self.push(call.name);
        if !call.arguments.is_empty() {
            self.push("(");
            arguments_of(call)
                .for_each(|(name, value)| self.argument(name, value, !matches!(name, "value" | "default")));
            self.push(")");
        }
    }

    pub(super) fn filtered(&mut self, input: &Expr<'a>, call: &Call<'a>, span: &Span) {
        let takes = signatures::find(FILTERS, call.name).map_or(Takes::Own, |signature| signature.takes);
        self.maybe_undefined(input, call.name == "default");
        if let Some(guard) = takes.guard() {
            self.filter(guard, &input.span);
        }
        if takes == Takes::Own {
            self.call(call.name, arguments_of(call), span);
        } else {
            self.push("|");
            self.call_of_tera(call, span);
        }
    }

    /// A function is told its site: where it stands. Those of its arguments follow that one.
    pub(super) fn function(&mut self, call: &Call<'a>, span: &Span) {
        if let Some(that) = call.argument("that") {
            return self.claim(call, that);
        }
        let site = self.site(span);
        if let Some(printed) = signatures::phrase_arguments(call.name) {
            for name in printed {
                self.site(call.argument(name).map_or(span, |argument| &argument.span));
            }
            self.index.sites[site..].iter_mut().for_each(|site| site.is_phrase = true);
        }
        self.push(NO_INPUT);
        self.call(call.name, arguments_of(call), span).site = site;
    }

    /// Its names are looked up only if it breaks.
    fn claim(&mut self, call: &Call<'a>, that: &Expr<'a>) {
        let (site, mut paths) = (self.site(&that.span), Vec::new());
        paths_in(that, &[], &mut paths);
        self.index.sites[site].names = paths.iter().map(|path| self.out.source.place(path.span.clone())).collect();
        self.out.code.extend(["(", NO_INPUT]);
        self.filter("claim", &that.span).site = site;
        self.push(" if ");
        self.expression(that);
        self.filter("_truth", &that.span);
        self.out.code.extend([" else ", NO_INPUT]);
        let broken = self.with_computed("_broken", &that.span, |printer| {
            printer.push("names=[");
            for path in paths {
                printer.path(path, false);
                printer.push(",");
            }
            printer.push("]");
            call.argument("why").into_iter().for_each(|why| printer.argument("why", why, false));
        });
        broken.site = site;
        self.push(")");
    }
}
