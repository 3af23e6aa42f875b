//! Gives each reference and citation its words and its link. From here on it is a value, and takes suffixes as one.

use std::collections::HashMap;
use std::ops::Range;

use super::Weaver;
use super::bibliography::{self, Citations};
use super::equations::commands;
use super::mentions::{self, Mention, Naming};
use crate::course::bibliography::PATH;
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Block, BlockKind, Inline, InlineKind, Link, Target, Term, Value, Zone, extent, walk_mut};
use crate::edits;
use crate::turkish::reading::Kind;
use crate::value::{Printed, Raw};

/// Stands in for a label that is not known, so that the rest of the sentence can still be checked.
const UNKNOWN: &str = "Şekil 0";

/// What the ids of this lesson are called.
type Own = HashMap<String, String>;

impl Weaver<'_> {
    pub(super) fn resolve_references(&mut self, blocks: &mut [Block], citations: &Citations) {
        let own: Own = self.document.labels.iter().cloned().collect();
        for index in 0..self.document.values.len() {
            self.resolve(index, Naming::Whole, &own);
        }
        if self.document.source.contains('@') || self.document.source.contains("ref{") {
            walk_mut(blocks, &mut |block| {
                if !matches!(block.kind, BlockKind::Code { .. } | BlockKind::Html(_)) {
                    block.passages_mut().for_each(|content| self.replace_mentions(content, &own, citations));
                }
            });
            (0..self.document.formulas.len()).for_each(|index| self.resolve_in_formula(index, &own));
        }
    }

    /// The words for an id such as `yuk` or `kumeleme#yuk`, and where it leads. None while that lesson is not known.
    fn look_up(&self, written: &str, naming: Naming, own: &Own) -> Result<Option<(String, Target)>> {
        let (name, id) = written.rsplit_once('#').unwrap_or(("", written));
        let named = |label: &str| match (naming, label.rsplit_once(' ').filter(|_| !label.starts_with('“'))) {
            (Naming::Number, Some((_, number))) => number.to_owned(),
            (Naming::InParentheses, Some((_, number))) => format!("({number})"),
            _ => label.to_owned(),
        };
        let unknown = |message: String, known: &[(String, String)]| {
            let error = Diagnostic::error(message)
                .hint(format!("end its caption, its first line or its formula with `{{#{id}}}`"));
            error.suggest(id, known.iter().map(|(id, _)| id.as_str()))
        };
        let target = |name: Option<&str>| Target::Lesson { name: name.map(str::to_owned), id: Some(id.to_owned()) };
        if name.is_empty() || name == self.lesson.name {
            let missing =
                || unknown(format!("no figure, table, equation or block has the id `{id}`"), &self.document.labels);
            return Ok(Some((named(own.get(id).ok_or_else(missing)?), target(None))));
        }
        let lesson = self.course.lesson(name).ok_or_else(|| {
            let known = self.course.lessons.iter().map(|lesson| lesson.name.as_str());
            Diagnostic::error(format!("there is no lesson `{name}`")).suggest(name, known)
        })?;
        let Some(labels_of) = self.labels_of else { return Ok(None) };
        let other = labels_of(lesson).ok_or_else(|| {
            Diagnostic::error(format!("the lesson `{name}` has errors, so its numbers are not known"))
        })?;
        let found = other.by_id.binary_search_by(|(known, _)| known.as_str().cmp(id));
        let found =
            found.map_err(|_| unknown(format!("nothing in the lesson `{name}` has the id `{id}`"), &other.by_id))?;
        Ok(Some((format!("“{}” dersindeki {}", other.title, named(&other.by_id[found].1)), target(Some(name)))))
    }

    fn resolve(&mut self, index: usize, naming: Naming, own: &Own) {
        let Some(id) = &self.document.values[index].refers_to else { return };
        match self.look_up(id, naming, own) {
            Ok(Some((words, target))) => self.link_value(index, words, target),
            unresolved => {
                let value = &mut self.document.values[index];
                value.printed.text = UNKNOWN.to_owned();
                self.diagnostics.extend(unresolved.err().map(|error| error.at(&value.expression)));
            }
        }
    }

    fn link_value(&mut self, index: usize, words: String, target: Target) {
        let value = &mut self.document.values[index];
        value.printed.kind = if words.ends_with(char::is_lowercase) { Kind::Words } else { Kind::Number };
        (value.printed.text, value.link) = (words, Some(self.document.links.len()));
        self.document.links.push(Link { target, title: String::new(), is_image: false, range: 0..0 });
    }

    fn replace_mentions(&mut self, content: &mut Vec<Inline>, own: &Own, citations: &Citations) {
        if !self.document.source.get(extent(content)).is_none_or(mentions::may_be_in) {
            return;
        }
        for mut inline in std::mem::take(content) {
            match &mut inline.kind {
                InlineKind::Emphasis(_, inner) => self.replace_mentions(inner, own, citations),
                InlineKind::Text => {
                    let (start, text) = (inline.range.start, self.document.source[inline.range.clone()].to_owned());
                    for (found, mention) in mentions::find(&text) {
                        let range = start + found.start..start + found.end;
                        let Some(index) = self.value_of(&mention, &range, own, citations) else { continue };
                        let before = std::mem::replace(&mut inline.range.start, range.end)..range.start;
                        content
                            .extend((!before.is_empty()).then_some(Inline { range: before, kind: InlineKind::Text }));
                        content.push(Inline { range, kind: InlineKind::Value(index) });
                    }
                    if inline.range.is_empty() {
                        continue;
                    }
                }
                _ => {}
            }
            content.push(inline);
        }
    }

    /// None for one that stays text, such as a user's name.
    fn value_of(&mut self, mention: &Mention, range: &Range<usize>, own: &Own, citations: &Citations) -> Option<usize> {
        if let Mention::Reference(id, naming) = mention {
            let index = self.new_value(id, range);
            self.resolve(index, *naming, own);
            return Some(index);
        }
        if let Some(unknown) = mention.cited().iter().find(|cited| !citations.has(cited.key)) {
            let (key, library) = (unknown.key, self.course.bibliography().ok().flatten());
            let fault = match library {
                Some(library) => {
                    Diagnostic::error(format!("`{PATH}` has no entry `{key}`")).suggest(key, library.keys())
                }
                None => Diagnostic::warning(format!("`{key}` is cited, but the course has no `{PATH}`"))
                    .hint("put its BibTeX entry there, or write `\\@` for a plain sign"),
            };
            if matches!(mention, Mention::Citation(_)) {
                self.report(range, fault);
            }
            return None;
        }
        let id = bibliography::id_of(mention.cited().first()?.key);
        let index = self.new_value(&id, range);
        self.link_value(index, citations.words(mention), Target::Lesson { name: None, id: Some(id) });
        Some(index)
    }

    fn new_value(&mut self, id: &str, range: &Range<usize>) -> usize {
        self.document.values.push(Value {
            printed: Printed { text: String::new(), kind: Kind::Number, raw: Raw::Text(None) },
            suffix: String::new(),
            chain: None,
            expression: self.document.place(range),
            zone: Zone::Prose,
            is_guarded: false,
            is_phrase: false,
            is_tight_literal: false,
            refers_to: Some(id.to_owned()),
            link: None,
        });
        self.document.values.len() - 1
    }

    fn resolve_in_formula(&mut self, index: usize, own: &Own) {
        let (tex, mut changes) = (self.document.formulas[index].marked(), Vec::new());
        for (name, naming) in [("\\eqref", Naming::InParentheses), ("\\ref", Naming::Number)] {
            for (range, id) in commands(&tex, name) {
                let found = self.look_up(&self.document.filled(id), naming, own).unwrap_or_else(|error| {
                    self.report(&self.document.formulas[index].range.clone(), error);
                    None
                });
                changes.push((range, format!("\\text{{{}}}", found.map_or(UNKNOWN.to_owned(), |(words, _)| words))));
            }
        }
        self.document.formulas[index].terms = Term::all_in(&edits::apply(&tex, changes));
    }
}
