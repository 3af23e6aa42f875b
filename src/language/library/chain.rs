//! Calls of the library, with the arguments that a template spells out bound ahead of time.
//!
//! Tera's cost goes with the tokens that it parses and the maps of arguments that it builds. So calls that follow one
//! another are one filter to it: `a.b | num(digits=3)` reaches it as `a|_7`.

use tera::{Kwargs, State, Tera, Value};

use super::{
    Arguments, Filter, Function, dates, formats, functions, knobs, lists, memory, operators, phrases, statistics,
};
use crate::diagnostic::Place;

#[derive(Clone, Copy)]
enum Action {
    Filter(Filter),
    Function(Function),
}

pub(in crate::language) struct Step {
    action: Action,
    literals: Vec<(String, Value)>,
    /// An index into `Index::sites`, for a call that makes pieces.
    pub site: usize,
    /// What is blamed if it fails.
    place: Place,
}

/// Only the first step takes arguments from Tera.
pub(in crate::language) type Chain = Vec<Step>;

impl Step {
    /// None if the library has no filter or function of this name.
    pub(in crate::language) fn named(name: &str, place: Place) -> Option<Self> {
        let filters = [operators::FILTERS, formats::FILTERS, lists::FILTERS, statistics::FILTERS, dates::FILTERS];
        let functions = [functions::FUNCTIONS, phrases::FUNCTIONS, knobs::FUNCTIONS];
        let action = match filters.into_iter().flatten().find(|(known, _)| *known == name) {
            Some(&(_, filter)) => Action::Filter(filter),
            None => Action::Function(functions.into_iter().flatten().find(|(known, _)| *known == name)?.1),
        };
        Some(Self { action, literals: Vec::new(), site: 0, place })
    }

    pub(in crate::language) fn bind(&mut self, name: &str, value: Value) {
        self.literals.push((name.to_owned(), value));
    }

    /// Tera passes an error on only as text, so the fault waits in memory.
    fn run(&self, input: &Value, computed: Option<&Kwargs>) -> tera::TeraResult<Value> {
        let arguments = Arguments { literals: &self.literals, computed, site: self.site };
        let outcome = match self.action {
            Action::Filter(filter) => filter(input, arguments),
            Action::Function(function) => function(arguments),
        };
        outcome.map_err(|fault| {
            memory::note(fault, self.place.clone());
            tera::Error::message("")
        })
    }
}

/// What Tera knows the chain of this number by.
pub(in crate::language) fn name_of(number: usize) -> String {
    ["_", itoa::Buffer::new().format(number)].concat()
}

pub(in crate::language) fn tera(chains: Vec<Chain>) -> Tera {
    let mut tera = Tera::new();
    // Escaping is ders's own job. Tera's is on only so that captured pieces come back as "safe" strings.
    tera.autoescape_on([""]);
    for (number, chain) in chains.into_iter().enumerate() {
        tera.register_filter(name_of(number), move |input: &Value, computed: Kwargs, _: &State| {
            let first = chain[0].run(input, Some(&computed))?;
            chain[1..].iter().try_fold(first, |value, step| step.run(&value, None))
        });
    }
    tera
}
