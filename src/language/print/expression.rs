//! Prints expressions. Where Tera would let a mistake pass, a filter of `library::operators` takes its place.
//!
//! Every expression comes out as an operand and a chain of filters, so that it needs no parentheses to be used.

use super::Printer;
use crate::language::syntax::{ComponentCall, Entry, Expr, Form, Key, Loop, Operator, Span};
use crate::value::{Operation, Real};

fn filter_of(operator: Operator) -> &'static str {
    match operator {
        Operator::Or => " or ",
        Operator::And => " and ",
        Operator::In => "_in",
        Operator::NotIn => "_not_in",
        Operator::Equal => "_eq",
        Operator::Unequal => "_ne",
        Operator::Less => "_lt",
        Operator::AtMost => "_le",
        Operator::Greater => "_gt",
        Operator::AtLeast => "_ge",
        Operator::Join => "_join",
        Operator::Arithmetic(Operation::Add) => "_add",
        Operator::Arithmetic(Operation::Subtract) => "_sub",
        Operator::Arithmetic(Operation::Multiply) => "_mul",
        Operator::Arithmetic(Operation::Divide) => "_div",
        Operator::Arithmetic(Operation::Quotient) => "_quot",
        Operator::Arithmetic(Operation::Remainder) => "_rem",
        Operator::Arithmetic(Operation::Power) => "_pow",
    }
}

/// Whether its value is sure to be true or false.
fn is_truth(expr: &Expr) -> bool {
    match &expr.bare().form {
        Form::Binary { left, operator: Operator::And | Operator::Or, right } => is_truth(left) && is_truth(right),
        Form::Binary { operator, .. } => !matches!(operator, Operator::Join | Operator::Arithmetic(_)),
        form => matches!(form, Form::Truth(_) | Form::Not(_) | Form::Test { .. }),
    }
}

/// Whether it is a name with keys that are literals or such paths again, which can be looked up without failing.
pub(super) fn is_path(expr: &Expr) -> bool {
    match &expr.form {
        Form::Get { of, keys } => {
            is_path(of) && keys.iter().all(|key| matches!(key.form, Form::Text(_) | Form::Number(_)) || is_path(key))
        }
        form => matches!(form, Form::Name(_)),
    }
}

impl<'a> Printer<'_, 'a> {
    pub(super) fn quoted(&mut self, text: &str) {
        self.push("\"");
        for character in text.chars() {
            if matches!(character, '"' | '\\') {
                self.push("\\");
            }
            self.out.code.push(character);
        }
        self.push("\"");
    }

    pub(super) fn expression(&mut self, expr: &Expr<'a>) {
        let span = &expr.span;
        match &expr.form {
            Form::Null => self.push("none"),
            Form::Truth(truth) => self.push(if *truth { "true" } else { "false" }),
            Form::Number(text) => self.number(&text.replace('_', ""), span),
            // Tera's flag of safety tells the author's own words from data.
            Form::Text(text) => {
                self.quoted(text);
                self.filter("_wording", span);
            }
            Form::Name(_) | Form::Get { .. } => self.path(expr, true),
            Form::Slice { of, bounds } => {
                self.push("(");
                self.expression(of);
                self.filter("_unformatted", span);
                self.push(")[");
                for (position, bound) in bounds.iter().enumerate() {
                    self.push(if position == 0 || (position == 2 && bound.is_none()) { "" } else { ":" });
                    bound.iter().for_each(|bound| self.expression(bound));
                }
                self.push("]");
            }
            Form::List(entries) => self.collection(["[", "]"], entries, span),
            Form::Map(entries) => self.collection(["{ ", " }"], entries, span),
            Form::Comprehension { item, over, condition } => {
                self.push("[");
                self.expression(item);
                self.loop_head(over, 1);
                if let Some(condition) = condition {
                    self.push(" if ");
                    self.condition(condition);
                }
                self.push("]");
                self.filter("_bounded", span);
            }
            Form::Group(inner) => self.expression(inner),
            Form::Not(inner) => {
                self.push("(not ");
                self.condition(inner);
                self.push(")");
            }
            Form::Negative(inner) => {
                self.expression(inner);
                self.filter("_negate", span);
            }
            Form::Binary { left, operator: Operator::And | Operator::Or, .. } => {
                self.push("(");
                self.logic(expr, left);
                self.push(")");
            }
            Form::Binary { left, operator, right } => {
                self.expression(left);
                self.call(filter_of(*operator), [("b", &**right)], span);
            }
            Form::Ternary { .. } => {
                self.push("(");
                self.ternary(expr);
                self.push(")");
            }
            Form::Filter { input, call } => self.filtered(input, call, span),
            Form::Test { input, call, is_negated } => {
                self.push("(");
                self.maybe_undefined(input, matches!(call.name, "defined" | "undefined"));
                self.filter("_plain", span);
                self.push(if *is_negated { " is not " } else { " is " });
                self.call_of_tera(call, span);
                self.push(")");
            }
            Form::Function(call) => self.function(call, span),
            Form::Component(call) => {
                self.push("(");
                self.component_call(call);
                self.push("/>)");
            }
        }
    }

    /// Tera knows neither exponents nor whole numbers past 64 bits.
    fn number(&mut self, text: &str, span: &Span) {
        match Real::parse(text) {
            Some(Real::Float(float)) if float.fract() == 0.0 => self.push(&format!("{float}.0")),
            Some(Real::Float(float)) => self.push(&float.to_string()),
            Some(Real::Big(_)) => {
                self.quoted(text);
                self.filter("_big", span);
            }
            _ => self.push(text),
        }
    }

    /// A chain of `and`, or of `or`, stays flat, because Tera limits nesting.
    fn logic(&mut self, expr: &Expr<'a>, left: &Expr<'a>) {
        let Form::Binary { operator, right, .. } = &expr.form else { return };
        match &left.form {
            Form::Binary { left: first, operator: same, .. } if same == operator && is_truth(left) => {
                self.logic(left, first)
            }
            _ => self.condition(left),
        }
        self.push(filter_of(*operator));
        self.expression(right);
    }

    fn ternary(&mut self, expr: &Expr<'a>) {
        let Form::Ternary { yes, condition, no } = &expr.form else { return self.expression(expr) };
        self.expression(yes);
        self.push(" if ");
        self.condition(condition);
        self.push(" else ");
        self.ternary(no);
    }

    pub(super) fn condition(&mut self, expr: &Expr<'a>) {
        self.expression(expr);
        if !is_truth(expr) {
            self.filter("_condition", &expr.span);
        }
    }

    /// `weight` is the work of one round.
    pub(super) fn loop_head(&mut self, head: &Loop<'a>, weight: usize) {
        self.out.code.extend([" for ", &head.names.join(","), " in "]);
        self.expression(&head.items);
        self.filter("_loop", &head.items.span).bind("weight", weight.into());
    }

    pub(super) fn maybe_undefined(&mut self, expr: &Expr<'a>, may_be_undefined: bool) {
        match expr.bare().form {
            Form::Name(_) | Form::Get { .. } if may_be_undefined => self.path(expr.bare(), false),
            _ => self.expression(expr),
        }
    }

    /// Each key is a step of its own, so that the one that fails is known.
    pub(super) fn path(&mut self, expr: &Expr<'a>, is_required: bool) {
        let (root, mut keys) = match &expr.form {
            Form::Get { of, keys } => (&**of, keys.as_slice()),
            _ => (expr, &[][..]),
        };
        match (&root.form, keys) {
            (Form::Name("loop"), [Expr { form: Form::Text(field), .. }, rest @ ..]) if crate::json::is_name(field) => {
                self.blame(&expr.span);
                self.out.code.extend(["loop?.", field]);
                keys = rest;
            }
            (Form::Name(name), _) => self.push(name),
            _ => self.maybe_undefined(root, !is_required),
        }
        let get = if is_required { "_get" } else { "_find" };
        if keys.is_empty() {
            self.filter(get, &expr.span);
        }
        for key in keys {
            match &key.form {
                Form::Text(text) => self.filter(get, &expr.span).bind("key", text.as_str().into()),
                _ if is_required || !is_path(key) => _ = self.call(get, [("key", key)], &expr.span),
                _ => {
                    self.with_computed(get, &expr.span, |printer| {
                        printer.push("key=");
                        printer.path(key, false);
                    });
                }
            }
        }
    }

    fn collection(&mut self, [opener, closer]: [&str; 2], entries: &[Entry<'a>], span: &Span) {
        self.push(opener);
        for Entry { key, value } in entries {
            match key {
                Key::None => {}
                Key::Spread => self.push("..."),
                Key::Written(key) => self.out.code.extend([key, ":"]),
            }
            self.expression(value);
            self.push(",");
        }
        self.push(closer);
        self.filter("_bounded", span);
    }

    pub(super) fn component_call(&mut self, call: &ComponentCall<'a>) {
        self.blame(&call.span);
        self.out.code.extend(["<", &call.name, " "]);
        let is_given = |name| call.attributes.iter().any(|entry| matches!(entry.key, Key::Written(key) if key == name));
        let parameters = self.links.components[call.name.as_str()].parameters.iter();
        for parameter in parameters.filter(|parameter| parameter.prefix.is_empty() && !is_given(parameter.name)) {
            parameter.default.iter().for_each(|default| self.attribute(&Key::Written(parameter.name), default));
        }
        call.attributes.iter().for_each(|entry| self.attribute(&entry.key, &entry.value));
    }

    fn attribute(&mut self, key: &Key, value: &Expr<'a>) {
        match key {
            Key::Written(name) => self.out.code.extend([name, "={ "]),
            _ => self.push("{ ..."),
        }
        self.expression(value);
        self.push(" } ");
    }
}
