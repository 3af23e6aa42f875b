//! Joins marks into a draft: the author's text with a marker for each value, and no line left by tags that print nothing.

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::document::structure::{Zone, is_margin, line_start};
use crate::document::{Claim, Document, Origin, Slot, Value};
use crate::limits;
use crate::template::library::printed::Printed;
use crate::template::source::Site;

/// Where a claim or a branch stood.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub at: usize,
    /// Its line was dropped.
    pub alone: bool,
    /// Its index in `Document::claims`, if it is a claim.
    pub claim: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub document: Document,
    pub points: Vec<Point>,
    line_start: usize,
    /// Where the current line's last tag stood.
    last_tag: Option<usize>,
    /// A block has just written its own blank line.
    after_block: bool,
    size: usize,
}

impl Draft {
    pub(crate) fn text(&mut self, place: &Place) -> Result<()> {
        self.grow(place.span.len(), place)?;
        self.last_tag = Some(self.document.skeleton.len());
        let (mut offset, mut is_mapped) = (place.span.start, false);
        for line in place.text().split_inclusive('\n') {
            if !is_mapped {
                self.origin(place.source.place(offset..place.span.end), true);
            }
            offset += line.len();
            is_mapped = match line.strip_suffix('\n') {
                Some(content) => self.end_line(content),
                None => {
                    self.document.skeleton.push_str(line);
                    true
                }
            };
        }
        Ok(())
    }

    /// Returns whether the line stands as it was written.
    fn end_line(&mut self, content: &str) -> bool {
        let text = &mut self.document.skeleton;
        text.push_str(content);
        let (line, last_tag) = (&text[self.line_start..], self.last_tag.take());
        let is_dropped = is_margin(line) && (last_tag.is_some() || self.after_block || self.line_start == 0);
        let end = match self.line_start + line.trim_end_matches([' ', '\t']).len() {
            _ if is_dropped => self.line_start,
            // Spaces before a tag that printed nothing could add up to a hard break.
            end if last_tag.is_some_and(|tag| tag > end) => end,
            _ => text.len(),
        };
        let is_intact = end == text.len() && !is_dropped;
        text.truncate(end);
        for point in self.points.iter_mut().rev().take_while(|point| point.at >= end && !point.alone) {
            (point.at, point.alone) = (end, is_dropped);
        }
        let stretches = &mut self.document.origins.stretches;
        stretches.truncate(stretches.partition_point(|origin| origin.at <= end));
        if !is_dropped {
            text.push('\n');
            (self.line_start, self.after_block) = (text.len(), false);
        }
        is_intact
    }

    /// Words that no file holds, blamed on `place`.
    pub(crate) fn words(&mut self, words: &str, place: &Place) {
        self.origin(place.clone(), false);
        self.document.skeleton.push_str(words);
    }

    pub(crate) fn value(&mut self, printed: Printed, site: &Site, refers_to: Option<String>) -> Result<()> {
        self.grow(printed.text.len(), &site.expression)?;
        if site.branched {
            self.point(None);
        }
        if printed.text.is_empty() && refers_to.is_none() {
            return Ok(());
        }
        let Printed { text, kind, raw } = printed;
        let marker = self.document.add(Slot::Value(Value {
            text,
            kind,
            raw,
            refers_to,
            suffix: String::new(),
            chain: None,
            expression: site.expression.clone(),
            zone: Zone::Prose,
            in_cell: false,
            guarded: site.branched,
            is_wording: site.is_wording,
        }));
        self.words(&marker, &site.expression);
        Ok(())
    }

    /// A plot or a listing, set off as a paragraph of its own.
    pub(crate) fn block(&mut self, slot: Slot, size: usize, place: &Place) -> Result<()> {
        self.grow(size, place)?;
        let text = &mut self.document.skeleton;
        let margin = text[self.line_start..].to_owned();
        if !is_margin(&margin) {
            return Err(place.error("a plot or a listing must start its own line"));
        }
        let blank = format!("{}\n", margin.trim_end());
        let above = self.line_start.checked_sub(1).map(|end| &text[line_start(text, end)..end]);
        if !above.is_none_or(is_margin) {
            text.insert_str(self.line_start, &blank);
        }
        let marker = self.document.add(slot);
        self.words(&format!("{marker}\n{blank}"), place);
        (self.line_start, self.after_block) = (self.document.skeleton.len(), true);
        Ok(())
    }

    pub(crate) fn claim(&mut self, claim: Claim) -> Result<()> {
        self.grow(0, &claim.expression)?;
        self.point(Some(self.document.claims.len()));
        self.document.claims.push(claim);
        Ok(())
    }

    pub(crate) fn point(&mut self, claim: Option<usize>) {
        self.points.push(Point { at: self.document.skeleton.len(), alone: false, claim });
    }

    /// Ends the text with exactly one line break.
    pub(crate) fn close(&mut self) {
        let text = &mut self.document.skeleton;
        text.truncate(text.trim_end().len());
        self.points.iter_mut().for_each(|point| point.at = point.at.min(text.len()));
        text.push('\n');
    }

    fn origin(&mut self, place: Place, typed: bool) {
        self.document.origins.stretches.push(Origin { at: self.document.skeleton.len(), place, typed });
    }

    fn grow(&mut self, bytes: usize, place: &Place) -> Result<()> {
        self.size += bytes;
        if self.document.slots.len() + self.document.claims.len() > limits::PRINTED_VALUES {
            return Err(
                place.error(format!("the lesson is over the limit of {} values and claims", limits::PRINTED_VALUES))
            );
        }
        if self.size > limits::RENDERED_BYTES { Err(too_long().at(place)) } else { Ok(()) }
    }
}

pub(crate) fn too_long() -> Diagnostic {
    Diagnostic::error(format!("the lesson's text is over the limit of {}", limits::mebibytes(limits::RENDERED_BYTES)))
}
