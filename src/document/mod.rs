//! A filled-in lesson: one tree of blocks and inlines, already inflected, numbered and resolved.

pub(crate) mod calculator;
pub(crate) mod exercises;
pub(crate) mod marker;
mod origins;
mod tree;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::origins::{Origin, Origins};
pub(crate) use self::tree::*;
use crate::diagnostic::Place;
use crate::turkish::reading::attach;
use crate::turkish::suffix::Chain;
use crate::value::Printed;
use crate::value::chart::Chart;
use crate::value::knob::Knob;

/// The words that open a caption and its label.
pub(crate) const FIGURE: &str = "Şekil";
pub(crate) const TABLE: &str = "Tablo";
/// The language of a listing that a cell printed.
pub(crate) const OUTPUT: &str = "output";

#[derive(Debug, Default)]
pub(crate) struct Document {
    /// The author's Markdown, with a marker in place of everything that was computed.
    pub source: String,
    pub origins: Origins,
    pub blocks: Vec<Block>,
    pub values: Vec<Value>,
    pub formulas: Vec<Formula>,
    pub links: Vec<Link>,
    pub embeds: Vec<Embed>,
    /// In the order of the source.
    pub sentences: Vec<Sentence>,
    pub claims: Vec<Claim>,
    pub controls: Vec<Control>,
    pub answers: Vec<Answer>,
    pub logic: Logic,
    /// The expressions that printed nothing.
    pub silent: Vec<Place>,
    /// The numbers that the author has named, printed or not.
    pub named: Vec<(String, f64)>,
    /// The text of its first `# ` heading.
    pub title: Option<String>,
    /// Every id that a link can name, sorted.
    pub ids: Vec<String>,
    /// What `ref` calls each id that it can name: `Şekil 2`.
    pub labels: Vec<(String, String)>,
    pub slips: Vec<(Range<usize>, Slip)>,
}

#[derive(Debug)]
pub(crate) struct Value {
    pub printed: Printed,
    /// With its apostrophe. Empty also when closing emphasis parts it from the text: then it is an inline of its own.
    pub suffix: String,
    pub chain: Option<Chain>,
    pub expression: Place,
    pub zone: Zone,
    /// A claim or a branch looks after its sentence.
    pub is_guarded: bool,
    /// It is part of a phrase that is true at every value.
    pub is_phrase: bool,
    /// It is `{{7}}`: one literal, tight between its braces.
    pub is_tight_literal: bool,
    /// For a reference or a citation: the id that it names, and the link to that once it is found.
    pub refers_to: Option<String>,
    pub link: Option<usize>,
}

/// What surrounds a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Zone {
    Prose,
    Code,
    Math,
    /// An address, an id or the inside of an HTML tag.
    Markup,
}

#[derive(Debug, Default)]
pub(crate) struct Formula {
    pub range: Range<usize>,
    pub is_display: bool,
    pub terms: Vec<Term>,
    /// Those of its numbered rows.
    pub ids: Vec<String>,
    /// Empty if it only defines macros.
    pub mathml: String,
    /// Its symbols, for where there can be only text.
    pub text: String,
}

/// A stretch of a formula: the author's TeX, or a value's.
#[derive(Debug)]
pub(crate) struct Term {
    pub tex: String,
    pub value: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Link {
    pub target: Target,
    pub title: String,
    pub is_image: bool,
    /// Where its address stands.
    pub range: Range<usize>,
}

#[derive(Debug)]
pub(crate) enum Target {
    /// An address that every output can use as the author typed it.
    Typed(String),
    /// One that values are part of.
    Computed(String),
    /// A lesson or a place in one; no name means this page.
    Lesson { name: Option<String>, id: Option<String> },
    /// A file, and its path below the lesson's own output folder.
    File { content: Content, published: String, fragment: String },
}

#[derive(Debug)]
pub(crate) enum Content {
    /// With its path.
    InCourse(String),
    /// By a run.
    Made(Arc<[u8]>),
}

#[derive(Debug)]
pub(crate) enum Embed {
    Plot(Box<Plot>),
    Listing(Listing),
    /// One that has an error.
    Omitted,
}

#[derive(Debug)]
pub(crate) struct Plot {
    pub chart: Chart,
    /// The stem of its SVG file.
    pub name: String,
    pub caption: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Listing {
    pub language: String,
    pub code: String,
}

#[derive(Debug, Default)]
pub(crate) struct Sentence {
    pub range: Range<usize>,
    /// As the reader sees it.
    pub text: String,
    /// The values and formulas in `text`, each with its range there.
    pub objects: Vec<(Range<usize>, Object)>,
    pub role: Role,
    /// Sentences of one paragraph, list or table have the same.
    pub paragraph: usize,
    /// How many headings stand before it, its own included.
    pub section: usize,
    /// It has a claim, or a branch chose some of its words.
    pub is_guarded: bool,
    /// It stands in an exercise, a definition or a theorem, whose numbers are given and not found.
    pub is_premise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Object {
    Value(usize),
    Formula(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Prose,
    Heading,
    Caption,
    Cell,
}

#[derive(Debug)]
pub(crate) struct Claim {
    pub holds: bool,
    pub expression: Place,
    pub sentence: Option<usize>,
    /// If it is broken: each name in the expression, with its value.
    pub names: Vec<(String, String)>,
    pub why: Option<String>,
}

/// A knob, where its tag stands.
#[derive(Debug)]
pub(crate) struct Control {
    pub knob: Knob,
    /// The choice that the parameter has now.
    pub current: usize,
    /// An offset in the source.
    pub at: usize,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub value: usize,
    /// A fraction of the value.
    pub tolerance: Option<f64>,
}

/// What decides a lesson's words besides its runs. A review tells a flipped branch from an edit by it.
#[derive(Debug, Default)]
pub(crate) struct Logic {
    /// The `if`s that were reached, as they stand in the template.
    pub decisions: Vec<Decision>,
    /// The name and the expression of each `set`.
    pub definitions: Vec<(String, Place)>,
}

#[derive(Debug)]
pub(crate) struct Decision {
    pub condition: Place,
    pub arms: Vec<Place>,
    /// Each time that it was reached: the arm, counted from 1, or 0 for none.
    pub took: Vec<usize>,
}

/// Text that Markdown drops or reads otherwise than its author meant.
#[derive(Debug)]
pub(crate) enum Slip {
    /// Past the header's width.
    DroppedCells,
    /// `[text][label]` or `[^note]`.
    UndefinedLabel,
    UnknownTag,
    RepeatedNote,
    UncitedNote,
    UnreadKey(String),
}

impl Value {
    /// The text with its suffix.
    pub(crate) fn shown(&self) -> String {
        attach(&self.printed.text, &self.suffix)
    }
}

impl Term {
    /// The terms of TeX that has a marker for each value.
    pub(crate) fn all_in(tex: &str) -> Vec<Self> {
        let (mut terms, mut done) = (Vec::new(), 0);
        for (found, index) in marker::find(tex, marker::VALUE) {
            terms.push(Self { tex: tex[done..found.start].to_owned(), value: None });
            terms.push(Self { tex: String::new(), value: Some(index) });
            done = found.end;
        }
        terms.push(Self { tex: tex[done..].to_owned(), value: None });
        terms
    }
}

impl Formula {
    /// Its TeX with a marker for each value.
    pub(crate) fn marked(&self) -> String {
        self.terms.iter().map(|term| term.value.map_or(term.tex.clone(), marker::of_value)).collect()
    }

    pub(crate) fn tex(&self) -> String {
        self.terms.iter().map(|term| term.tex.as_str()).collect()
    }
}

impl Document {
    pub(crate) fn place(&self, range: &Range<usize>) -> Place {
        self.origins.place(range.clone())
    }

    /// Those that the reader can turn.
    pub(crate) fn visible_knobs(&self) -> Vec<&Knob> {
        self.controls.iter().map(|control| &control.knob).filter(|knob| !knob.is_hidden).collect()
    }

    /// A piece of the source with its values as plain text.
    pub(crate) fn filled(&self, source: &str) -> String {
        marker::fill(source, |index| self.values[index].shown())
    }

    /// The words of some inlines, without their markup.
    pub(crate) fn text(&self, content: &[Inline]) -> String {
        let mut text = String::new();
        content.iter().for_each(|inline| self.push_text(inline, &mut text));
        text
    }

    pub(crate) fn push_text(&self, inline: &Inline, text: &mut String) {
        match &inline.kind {
            InlineKind::Text => text.push_str(&self.source[inline.range.clone()]),
            InlineKind::Decoded(own) | InlineKind::Respelled(own) => text.push_str(own),
            InlineKind::Value(index) => text.push_str(&self.values[*index].shown()),
            InlineKind::Formula(index) => text.push_str(&self.formulas[*index].text),
            InlineKind::SoftBreak | InlineKind::HardBreak => text.push(' '),
            InlineKind::Tag { name, .. } => text.extend((&**name == "br").then_some(' ')),
            _ => inline.content().into_iter().flatten().for_each(|inner| self.push_text(inner, text)),
        }
    }

    /// Those inside its formulas too.
    pub(crate) fn values_in<'a>(&'a self, sentence: &'a Sentence) -> impl Iterator<Item = usize> + 'a {
        sentence.objects.iter().flat_map(|(_, object)| {
            let (own, terms) = match *object {
                Object::Value(index) => (Some(index), &[][..]),
                Object::Formula(index) => (None, &self.formulas[index].terms[..]),
            };
            own.into_iter().chain(terms.iter().filter_map(|term| term.value))
        })
    }

    /// Where it was written. One that opens with words from a `set` or a component is still placed at its own line.
    pub(crate) fn place_of(&self, sentence: &Sentence) -> Place {
        let origins = self.origins.within(&sentence.range);
        let last = &origins[origins.len() - 1].place;
        let is_here = |origin: &Origin| Arc::ptr_eq(&origin.place.source, &last.source) && origin.is_typed;
        let Some(own) = origins.iter().find(|origin| is_here(origin)) else { return self.place(&sentence.range) };
        let whole = self.place(&sentence.range);
        let is_same_line =
            Arc::ptr_eq(&whole.source, &last.source) && whole.line() >= own.from(sentence.range.start).place.line();
        if is_same_line { whole } else { self.place(&(own.at.max(sentence.range.start)..sentence.range.end)) }
    }

    /// A claim's sentence, cut short: a loop can put thousands of claims in one, and each is recorded with it.
    pub(crate) fn sentence_of(&self, claim: &Claim) -> String {
        const LONGEST: usize = 500;
        let text = claim.sentence.map_or("", |index| &self.sentences[index].text);
        match text[..text.floor_char_boundary(LONGEST)].rsplit_once(' ') {
            Some((opening, _)) if text.len() > LONGEST => format!("{opening} …"),
            _ => text[..text.floor_char_boundary(LONGEST)].to_owned(),
        }
    }
}

/// The start of the line that holds `offset`.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// Whether this start of a line only continues a quote or a list item.
pub(crate) fn is_margin(start: &str) -> bool {
    start.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'>'))
}

/// What a line must start with to stay inside the quotes, items and notes that `line` is in.
pub(crate) fn margin_of(line: &str) -> String {
    let (mut margin, mut rest) = (String::new(), line);
    loop {
        let words = rest.trim_start_matches([' ', '\t', '>']);
        margin.push_str(&rest[..rest.len() - words.len()]);
        let Some((word, after)) = words.split_once(' ') else { return margin };
        let number = word.strip_suffix(['.', ')']).filter(|digits| digits.parse::<u32>().is_ok());
        if word.starts_with("[^") && word.ends_with("]:") {
            margin.push_str("    ");
        } else if number.is_some() || ["-", "+", "*"].contains(&word) {
            margin.push_str(&" ".repeat(word.len() + 1));
        } else {
            return margin;
        }
        rest = after;
    }
}
