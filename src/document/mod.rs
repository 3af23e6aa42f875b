//! A filled-in lesson, between the template and the outputs.
//!
//! Its skeleton is the author's Markdown with a marker in place of everything that was computed. A marker parses as a
//! word, so no value can change the lesson's structure; each output puts the slots in after parsing, escaped its way.

pub(crate) mod marker;
pub(crate) mod structure;

use std::ops::Range;

use self::marker::Piece;
use self::structure::Zone;
use crate::diagnostic::Place;
use crate::edits::Shifts;
use crate::json::Json;
use crate::plot::Chart;
use crate::turkish::reading::{Kind, attach};
use crate::turkish::suffix::Chain;

/// The words that open a caption and its label.
pub(crate) const FIGURE: &str = "Şekil";
pub(crate) const TABLE: &str = "Tablo";

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub skeleton: String,
    pub slots: Vec<Slot>,
    pub claims: Vec<Claim>,
    /// The text of its first `# ` heading.
    pub title: Option<String>,
    /// Every id that a link can name.
    pub ids: Vec<String>,
    pub origins: Origins,
}

#[derive(Debug)]
pub(crate) enum Slot {
    Value(Value),
    Figure(Box<Figure>),
    Listing(Listing),
    /// Opens a caption's paragraph.
    Caption(Caption),
    /// Ends a heading.
    Anchor(Anchor),
    /// The destination of a link or an image.
    Link(Link),
    /// A plot or a listing that has an error.
    Omitted,
}

#[derive(Debug)]
pub(crate) struct Value {
    pub text: String,
    /// With its apostrophe. Empty also when closing emphasis parts it from the text: then it is in the skeleton.
    pub suffix: String,
    pub chain: Option<Chain>,
    pub kind: Kind,
    pub raw: Json,
    pub expression: Place,
    pub zone: Zone,
    pub in_cell: bool,
    /// A claim or a branch looks after its sentence.
    pub guarded: bool,
    /// The author typed it, as in a ternary's branch.
    pub is_wording: bool,
    /// For `ref`: the id of the caption that it names.
    pub refers_to: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Figure {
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

#[derive(Debug)]
pub(crate) struct Caption {
    /// `Şekil 2`.
    pub label: String,
    pub anchor: Anchor,
}

#[derive(Debug)]
pub(crate) struct Anchor {
    pub id: String,
    /// The author wrote `{#id}`.
    pub explicit: bool,
}

#[derive(Debug)]
pub(crate) struct Link {
    pub target: Target,
    pub place: Place,
}

#[derive(Debug)]
pub(crate) enum Target {
    External(String),
    /// A lesson or a place in one; no name means this page.
    Lesson {
        name: Option<String>,
        id: Option<String>,
    },
    /// A file of the course, and its path below the lesson's own output folder.
    File {
        path: String,
        published: String,
        fragment: String,
    },
}

#[derive(Debug)]
pub(crate) struct Claim {
    pub holds: bool,
    pub expression: Place,
    pub sentence: String,
    /// Where its sentence ends in the skeleton.
    pub end: usize,
    /// Each name in the expression, with its value.
    pub names: Vec<(String, String)>,
    pub why: Option<String>,
}

/// Where each part of the skeleton was written.
#[derive(Debug, Default)]
pub(crate) struct Origins {
    /// By rising offset in the draft. A typed stretch maps byte for byte; a tag maps as a whole.
    pub stretches: Vec<Origin>,
    /// From the draft to the skeleton.
    pub shifts: Shifts,
}

#[derive(Debug)]
pub(crate) struct Origin {
    pub at: usize,
    pub place: Place,
    pub typed: bool,
}

impl Origins {
    pub(crate) fn place(&self, range: Range<usize>) -> Place {
        let (start, end) = (self.shifts.to_original(range.start), self.shifts.to_original(range.end));
        let Origin { at, place, typed } = &self.stretches[self.stretches.partition_point(|o| o.at <= start).max(1) - 1];
        let offset = |draft: usize| (place.span.start + draft.saturating_sub(*at)).min(place.span.end);
        if *typed { place.source.place(offset(start)..offset(end)) } else { place.clone() }
    }
}

impl Value {
    /// The text with its suffix.
    pub(crate) fn shown(&self) -> String {
        attach(&self.text, &self.suffix)
    }
}

impl Document {
    pub(crate) fn add(&mut self, slot: Slot) -> String {
        self.slots.push(slot);
        marker::of(self.slots.len() - 1)
    }

    /// A piece of the skeleton with its values as plain text.
    pub(crate) fn plain(&self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        for piece in marker::pieces(text) {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Slot(index) => match &self.slots[index] {
                    Slot::Value(value) => out.push_str(&value.shown()),
                    Slot::Caption(caption) => out.extend([caption.label.as_str(), "."]),
                    _ => {}
                },
            }
        }
        out
    }

    /// The id of a heading, from its piece of the skeleton.
    pub(crate) fn anchor_in(&self, heading: &str) -> Option<&str> {
        marker::find(heading).find_map(|(_, index)| {
            if let Slot::Anchor(anchor) = &self.slots[index] { Some(anchor.id.as_str()) } else { None }
        })
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &Link> {
        self.slots.iter().filter_map(|slot| if let Slot::Link(link) = slot { Some(link) } else { None })
    }
}
