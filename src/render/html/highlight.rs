//! Colours code at build time, with a few short classes instead of every scope.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::document::OUTPUT;
use crate::sync::locked;
use crate::{escape, limits};

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The first that matches any scope of a token wins; an empty class means no colour.
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "c"),
        ("string", "s"),
        ("constant", "n"),
        ("keyword.operator", ""),
        ("keyword", "k"),
        ("storage", "k"),
        ("entity.name", "f"),
        ("support.function", "f"),
        ("support.type", "f"),
    ];
    classes.into_iter().filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class))).collect()
});

/// Remembers its work, since lessons share listings and a preview shows the same ones after every save.
#[derive(Default)]
pub(crate) struct Highlighter(Mutex<HashMap<[String; 2], Arc<OnceLock<String>>>>);

impl Highlighter {
    /// Loads the grammars meanwhile. Otherwise every thread would wait for them at its first listing.
    pub(crate) fn prepare() {
        std::thread::spawn(|| LazyLock::force(&SYNTAXES));
    }

    pub(super) fn html(&self, language: &str, code: &str) -> String {
        let mut known = locked(&self.0);
        let cell = Arc::clone(known.entry([language, code].map(str::to_owned)).or_default());
        drop(known);
        cell.get_or_init(|| coloured(language, code).unwrap_or_else(|| escape::html(code).into_owned())).clone()
    }
}

fn coloured(language: &str, code: &str) -> Option<String> {
    // The grammars are regular expressions, some of which are slow on very long lines.
    const LONGEST_LINE: usize = 2000;
    if ["", "text", OUTPUT].contains(&language)
        || code.len() > limits::HIGHLIGHTED_BYTES
        || code.lines().any(|line| line.len() > LONGEST_LINE)
    {
        return None;
    }
    let mut parser = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let (mut stack, mut html, mut open) = (ScopeStack::new(), String::new(), "");
    for line in code.split_inclusive('\n') {
        let operations = parser.parse_line(line, &SYNTAXES).ok()?;
        for (token, operation) in ScopeRegionIterator::new(&operations, line) {
            stack.apply(operation).ok()?;
            let applies =
                |(prefix, _): &&(Scope, &str)| stack.as_slice().iter().any(|scope| prefix.is_prefix_of(*scope));
            let class =
                if token.is_empty() { open } else { CLASSES.iter().find(applies).map_or("", |(_, class)| class) };
            switch(&mut html, std::mem::replace(&mut open, class), class);
            html.push_str(&escape::html(token));
        }
    }
    switch(&mut html, open, "");
    Some(html)
}

fn switch(html: &mut String, from: &str, to: &str) {
    if from != to {
        html.extend((!from.is_empty()).then_some("</span>"));
        html.extend((!to.is_empty()).then_some(["<span class=\"", to, "\">"]).into_iter().flatten());
    }
}
