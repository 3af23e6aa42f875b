//! Numbers captions, resolves `ref`, and gives headings, captions and figures their ids.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Weaver, html};
use crate::document::structure::{self, PassageKind, line_start};
use crate::document::{Anchor, Caption, FIGURE, Slot, TABLE, marker};
use crate::turkish::casing;

/// A caption in the draft.
pub(super) struct Found {
    label: String,
    /// `Şekil:`.
    opener: Range<usize>,
    words: Range<usize>,
    id: Option<WrittenId>,
    /// The slot of its plot.
    figure: Option<usize>,
}

struct WrittenId {
    id: String,
    /// With the space before it.
    range: Range<usize>,
}

/// The ids in use, and for each stem the next number to try.
#[derive(Default)]
struct Ids {
    taken: HashSet<String>,
    next: HashMap<String, usize>,
}

impl Ids {
    fn fresh(&mut self, stem: &str) -> String {
        let count = self.next.entry(stem.to_owned()).or_default();
        loop {
            *count += 1;
            let id = if *count == 1 { stem.to_owned() } else { format!("{stem}-{count}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

impl Weaver<'_> {
    pub(super) fn number_captions(&mut self) -> Vec<Found> {
        let (mut captions, mut counts) = (Vec::new(), HashMap::new());
        for passage in self.structure.passages.iter().filter(|passage| passage.kind == PassageKind::Paragraph) {
            let (start, text) = (passage.range.start, &self.text[passage.range.clone()]);
            let Some(kind) = [FIGURE, TABLE]
                .into_iter()
                .find(|kind| text.strip_prefix(kind).is_some_and(|rest| rest.starts_with(':')))
            else {
                continue;
            };
            let end = start + text.find("\n![").filter(|_| kind == FIGURE).unwrap_or(text.len());
            let next = self.text.len() - self.text[end..].trim_start_matches([' ', '\t', '\n', '>']).len();
            let figure = marker::leading(&self.text[next..])
                .filter(|&slot| matches!(self.document.slots[slot], Slot::Figure(_) | Slot::Omitted));
            let is_followed = match kind {
                FIGURE => figure.is_some() || self.text[next..].starts_with("!["),
                _ => self.structure.table_starts.binary_search(&next).is_ok(),
            };
            let opener = start..start + kind.len() + 1;
            if !is_followed {
                let what = if kind == FIGURE { "a plot or an image" } else { "a table" };
                let error = self
                    .document
                    .origins
                    .place(opener.clone())
                    .error(format!("this caption is not followed by {what}"));
                self.diagnostics
                    .push(error.hint(format!("a caption stands right above it; for plain text, write `{kind}\\:`")));
            } else if self.text[end..next].matches('\n').count() == 1 {
                let line = line_start(self.text, next);
                self.edits.replace(line..line, format!("{}\n", self.text[line..next].trim_end()));
            }
            let count: &mut usize = counts.entry(kind).or_default();
            *count += 1;
            let id = self.written_id(opener.end..end);
            let words = opener.end..id.as_ref().map_or(end, |id| id.range.start);
            captions.push(Found { label: format!("{kind} {count}"), opener, words, id, figure });
        }
        self.resolve_references(&captions);
        captions
    }

    fn resolve_references(&mut self, captions: &[Found]) {
        let labelled =
            || captions.iter().filter_map(|caption| Some((caption.id.as_ref()?.id.as_str(), &caption.label)));
        let labels: HashMap<&str, &String> = labelled().collect();
        for slot in &mut self.document.slots {
            let Slot::Value(value) = slot else { continue };
            let Some(id) = &value.refers_to else { continue };
            value.text = labels.get(id.as_str()).map_or_else(|| format!("{FIGURE} 0"), |label| label.to_string());
            value.raw = id.as_str().into();
            if !labels.contains_key(id.as_str()) {
                let error = value.expression.error(format!("no figure or table has the id `{id}`"));
                self.diagnostics
                    .push(error.hint("end its caption with `{#id}`").suggest(id, labelled().map(|(id, _)| id)));
            }
        }
    }

    /// The `{#id}` that ends a heading or a caption.
    fn written_id(&mut self, range: Range<usize>) -> Option<WrittenId> {
        let (before, id) = self.text[range.clone()]
            .strip_suffix('}')?
            .rsplit_once("{#")
            .filter(|(before, _)| !before.ends_with('\\'))?;
        let written =
            WrittenId { id: self.document.plain(id), range: range.start + before.trim_end().len()..range.end };
        if !written.id.starts_with(char::is_alphanumeric)
            || written.id.contains(|c: char| !c.is_alphanumeric() && !"-_:.".contains(c))
        {
            let error =
                self.document.origins.place(written.range.clone()).error(format!("`{}` cannot be an id", written.id));
            self.diagnostics.push(error.hint("an id starts with a letter or a digit, and may also have - _ : and ."));
        }
        Some(written)
    }

    pub(super) fn name_anchors(&mut self, captions: Vec<Found>) {
        let headings = self.structure.passages.iter().filter(|passage| matches!(passage.kind, PassageKind::Heading(_)));
        let headings: Vec<_> = headings.map(|heading| (heading, self.written_id(heading.range.clone()))).collect();
        let typed =
            self.structure.html().flat_map(|range| html::tags(self.text, range)).filter_map(|tag| tag.attribute("id"));
        let typed: Vec<_> =
            typed.map(|range| WrittenId { id: self.document.plain(&self.text[range.clone()]), range }).collect();

        let mut ids = Ids::default();
        let mut written: Vec<_> = headings
            .iter()
            .map(|(_, id)| id)
            .chain(captions.iter().map(|caption| &caption.id))
            .flatten()
            .chain(&typed)
            .collect();
        written.sort_by_key(|id| id.range.start);
        for WrittenId { id, range } in written {
            if !ids.taken.insert(id.clone()) {
                self.diagnostics.push(self.document.origins.place(range.clone()).error(format!("duplicate id `{id}`")));
            }
        }
        let anchor = |ids: &mut Ids, written: Option<&WrittenId>, words: &str| Anchor {
            id: written.map_or_else(
                || ids.fresh(Some(casing::slug(words)).filter(|slug| !slug.is_empty()).as_deref().unwrap_or("bolum")),
                |id| id.id.clone(),
            ),
            explicit: written.is_some(),
        };

        for (heading, id) in headings {
            let end = id.as_ref().map_or(heading.range.end, |id| id.range.start);
            let words = self.words(heading.range.start..end);
            let marker = self.document.add(Slot::Anchor(anchor(&mut ids, id.as_ref(), &words)));
            self.edits.replace(end..heading.range.end, marker);
            if heading.kind == PassageKind::Heading(1) {
                self.document.title.get_or_insert(words);
            }
        }
        let mut files = Ids::default();
        for Found { label, opener, words, id, figure } in captions {
            let (anchor, words) = (anchor(&mut ids, id.as_ref(), &label), self.words(words));
            if let Some(Slot::Figure(figure)) = figure.map(|slot| &mut self.document.slots[slot]) {
                (figure.name, figure.caption) = (files.fresh(&casing::slug(&anchor.id)), Some(words));
            }
            let marker = self.document.add(Slot::Caption(Caption { label, anchor }));
            self.edits.replace(opener, marker);
            id.into_iter().for_each(|id| self.edits.replace(id.range, ""));
        }
        for slot in &mut self.document.slots {
            if let Slot::Figure(figure) = slot
                && figure.name.is_empty()
            {
                figure.name = files.fresh("cizim");
            }
        }
        self.document.ids = ids.taken.into_iter().collect();
        self.document.ids.sort();
    }

    /// A stretch of the draft as the reader will see it, with its suffixes inflected.
    fn words(&self, range: Range<usize>) -> String {
        self.document.plain(&structure::words_of(&self.edits.preview(self.text, range)))
    }
}
