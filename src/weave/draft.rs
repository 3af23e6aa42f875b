//! Joins pieces into a draft: the author's text with a marker for each value, and no line left by tags that print
//! nothing.

use std::collections::HashMap;
use std::ops::Range;

use super::parts::Parts;
use crate::diagnostic::{Place, Result};
use crate::document::{Claim, Document, Embed, Origin, Value, Zone, is_margin, line_start, margin_of, marker};
use crate::language::Site;
use crate::limits;
use crate::value::Printed;

/// Where a claim or a branch stood.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: usize,
    /// Its line was dropped.
    pub alone: bool,
    /// Its index in `Document::claims`, if it is a claim.
    pub claim: Option<usize>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub document: Document,
    pub points: Vec<Point>,
    /// Where words that a tag chose end, so that a suffix may follow them.
    pub seams: Vec<usize>,
    /// The stretches of text that an `if` chose.
    pub branches: Vec<Range<usize>>,
    /// Each `if` that was decided, with the arm that it took.
    pub decided: Vec<(usize, usize)>,
    line_start: usize,
    /// Where the current line's last tag stood.
    last_tag: Option<usize>,
    /// A block has just written its own blank line.
    after_block: bool,
    /// For each include or component that is open: the margin that keeps its lines in the quote or item around it.
    margins: Vec<String>,
    /// The values in footnote labels, by their text.
    labels: HashMap<String, usize>,
    size: usize,
    parts: Parts,
}

impl Draft {
    /// `own_margin` bytes at the start of each line are dropped, if they are margin.
    pub(super) fn text(&mut self, place: &Place, own_margin: usize) -> Result<()> {
        self.grow(place.span.len(), place)?;
        self.parts.count(place.text(), place)?;
        self.last_tag = Some(self.document.source.len());
        let (mut end, mut is_mapped) = (place.span.start, false);
        for (number, line) in place.text().split_inclusive('\n').enumerate() {
            end += line.len();
            let margin = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
            let line = &line[if number == 0 { 0 } else { margin.min(own_margin) }..];
            if !is_mapped || own_margin > 0 {
                self.origin(place.source.place(end - line.len()..place.span.end), true);
            }
            match line.strip_suffix('\n') {
                Some(content) => is_mapped = self.end_line(content),
                None => self.document.source.push_str(line),
            }
            self.grow(self.margins.last().map_or(0, String::len), place)?;
        }
        Ok(())
    }

    /// Returns whether the text runs on as it was written.
    fn end_line(&mut self, content: &str) -> bool {
        let (text, margin) = (&mut self.document.source, self.margins.last().map_or("", String::as_str));
        text.push_str(content);
        let (line, last_tag) = (&text[self.line_start..], self.last_tag.take());
        let repeats_blank = || text[..self.line_start].ends_with(&format!("\n{}\n", line.trim_end()));
        let is_dropped =
            is_margin(line) && (last_tag.is_some() || (self.after_block && repeats_blank()) || self.line_start == 0);
        let end = match self.line_start + line.trim_end_matches([' ', '\t']).len() {
            _ if is_dropped => self.line_start,
            // Spaces before a tag that printed nothing could add up to a hard break.
            end if last_tag.is_some_and(|tag| tag > end) || line == margin => end,
            _ => text.len(),
        };
        let is_blank = is_margin(line);
        let is_intact = end == text.len() && !is_dropped && margin.is_empty();
        text.truncate(end);
        for point in self.points.iter_mut().rev().take_while(|point| point.at >= end && !point.alone) {
            (point.at, point.alone) = (end, is_dropped);
        }
        self.seams.truncate(self.seams.partition_point(|&seam| seam < end));
        let origins = &mut self.document.origins.0;
        origins.truncate(origins.partition_point(|origin| origin.at <= end));
        if !is_dropped {
            text.push('\n');
            (self.line_start, self.after_block) = (text.len(), self.after_block && is_blank);
        }
        text.push_str(margin);
        is_intact
    }

    pub(super) fn enter(&mut self) {
        self.margins.push(margin_of(&self.document.source[self.line_start..]));
    }

    pub(super) fn leave(&mut self) {
        self.margins.pop();
        self.seam();
    }

    pub(super) fn seam(&mut self) {
        let at = self.document.source.len();
        if self.seams.last() != Some(&at) {
            self.seams.push(at);
        }
    }

    /// Words that no file holds, blamed on `place`.
    pub(super) fn words(&mut self, words: &str, place: &Place) {
        self.origin(place.clone(), false);
        self.document.source.push_str(words);
    }

    pub(super) fn value(&mut self, printed: Printed, site: &Site, refers_to: Option<String>) -> Result<()> {
        self.grow(printed.text.len(), &site.expression)?;
        self.parts.count(&printed.text, &site.expression)?;
        if site.is_branched {
            self.point(None);
        }
        if printed.text.is_empty() && refers_to.is_none() {
            self.document.silent.push(site.expression.clone());
            return Ok(());
        }
        let mut index = self.document.values.len();
        // A footnote's mark and its definition must be spelled alike.
        if self.is_in_note_label() {
            if printed.text.chars().all(|c| c.is_alphanumeric() || "-.,".contains(c)) {
                self.words(&printed.text, &site.expression);
                return Ok(());
            }
            index = *self.labels.entry(printed.text.clone()).or_insert(index);
        }
        self.origin(site.expression.clone(), false);
        marker::push(&mut self.document.source, marker::VALUE, index);
        self.document.values.push(Value {
            printed,
            refers_to,
            link: None,
            suffix: String::new(),
            chain: None,
            expression: site.expression.clone(),
            zone: Zone::Markup,
            is_guarded: site.is_branched,
            is_phrase: site.is_phrase,
            is_tight_literal: site.is_tight_literal,
        });
        Ok(())
    }

    fn is_in_note_label(&self) -> bool {
        const LONGEST_LABEL: usize = 100;
        let near = self.document.source.bytes().rev().take(LONGEST_LABEL);
        let mut word = near.take_while(|byte| !matches!(byte, b' ' | b'\n' | b']'));
        word.any(|byte| byte == b'^') && word.next() == Some(b'[')
    }

    /// A plot or a listing, set off as a paragraph of its own.
    pub(super) fn embed(&mut self, embed: Embed, size: usize, place: &Place) -> Result<()> {
        self.grow(size, place)?;
        let margin = self.line();
        if !is_margin(&margin) {
            return Err(place.error("a plot, a listing or a cell must start its own line"));
        }
        self.start_block(place);
        marker::push(&mut self.document.source, marker::EMBED, self.document.embeds.len());
        self.document.embeds.push(embed);
        self.end_block(&margin);
        Ok(())
    }

    /// What the current line holds so far.
    pub(super) fn line(&self) -> String {
        self.document.source[self.line_start..].to_owned()
    }

    /// Puts a blank line above the current one.
    pub(super) fn start_block(&mut self, place: &Place) {
        let (blank, text) = (format!("{}\n", self.line().trim_end()), &mut self.document.source);
        let above = self.line_start.checked_sub(1).map(|end| &text[line_start(text, end)..end]);
        if !above.is_none_or(is_margin) {
            text.insert_str(self.line_start, &blank);
        }
        self.origin(place.clone(), false);
    }

    /// For a block that may turn out to show nothing.
    pub(super) fn absorb_blank_lines(&mut self) {
        self.after_block = true;
    }

    pub(super) fn end_block(&mut self, margin: &str) {
        self.document.source.extend(["\n", margin.trim_end(), "\n"]);
        (self.line_start, self.after_block) = (self.document.source.len(), true);
    }

    pub(super) fn claim(&mut self, claim: Claim) -> Result<()> {
        self.grow(0, &claim.expression)?;
        self.point(Some(self.document.claims.len()));
        self.document.claims.push(claim);
        Ok(())
    }

    pub(super) fn branch(&mut self, fork: usize) {
        self.point(None);
        self.decided.push((fork, 0));
    }

    pub(super) fn arm(&mut self, arm: usize) {
        if let Some((_, taken)) = self.decided.last_mut() {
            *taken = arm;
        }
    }

    pub(super) fn point(&mut self, claim: Option<usize>) {
        let at = self.document.source.len();
        if claim.is_some() || self.points.last().is_none_or(|last| last.at != at || last.alone || last.claim.is_some())
        {
            self.points.push(Point { at, alone: false, claim });
        }
    }

    /// Moves everything that names an offset of the source, after the source has been changed.
    pub(super) fn shift(&mut self, moved: impl Fn(usize) -> usize) {
        self.points.iter_mut().for_each(|point| point.at = moved(point.at));
        self.document.controls.iter_mut().for_each(|control| control.at = moved(control.at));
        self.seams.iter_mut().for_each(|seam| *seam = moved(*seam));
        self.branches.iter_mut().for_each(|branch| *branch = moved(branch.start)..moved(branch.end));
    }

    /// Ends the text with exactly one line break.
    pub(super) fn close(&mut self) {
        let text = &mut self.document.source;
        text.truncate(text.trim_end().len());
        self.points.iter_mut().for_each(|point| point.at = point.at.min(text.len()));
        text.push('\n');
    }

    fn origin(&mut self, place: Place, is_typed: bool) {
        self.document.origins.0.push(Origin { at: self.document.source.len(), place, is_typed });
    }

    fn grow(&mut self, bytes: usize, place: &Place) -> Result<()> {
        self.size += bytes;
        let Document { values, embeds, claims, .. } = &self.document;
        if values.len() + embeds.len() + claims.len() > limits::PRINTED_VALUES {
            return Err(limits::too_many_values().at(place));
        }
        if self.size > limits::RENDERED_BYTES { Err(limits::text_too_long().at(place)) } else { Ok(()) }
    }
}
