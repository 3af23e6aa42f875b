//! Joins each caption to its figure or table, numbers those and the call-outs, and reads the ids that authors write.

use std::collections::HashMap;
use std::ops::Range;

use super::{Weaver, parse};
use crate::diagnostic::Diagnostic;
use crate::document::{Anchor, Block, BlockKind, CallOut, Caption, Embed, FIGURE, Inline, InlineKind, TABLE, extent};
use crate::turkish::casing;

const OWN_QUOTE: &str = "start its line with `>`, and leave the line above it empty, with no `>`";

/// How many of each kind there have been.
type Numbering = HashMap<&'static str, usize>;

impl Weaver<'_> {
    pub(super) fn number_captions(&mut self, blocks: &mut Vec<Block>) {
        self.join_captions(blocks, &mut Numbering::new(), None);
    }

    /// `owner` is the label of the numbered call-out that they stand in.
    fn join_captions(&mut self, blocks: &mut Vec<Block>, numbering: &mut Numbering, owner: Option<&str>) {
        // The last numbered call-out, and whether only its own proofs and solutions have followed it.
        let mut last = owner.map(|label| (label.to_owned(), true));
        let mut rest = std::mem::take(blocks).into_iter().peekable();
        while let Some(mut block) = rest.next() {
            match &mut block.kind {
                BlockKind::Heading { anchor, content, .. } => {
                    *anchor = self.written_id(content);
                    self.label(anchor, format!("“{}” başlıklı bölüm", self.document.text(content).trim()));
                }
                BlockKind::Quote { call_out: Some(kind), heading: Some(heading), blocks } => {
                    self.number_call_out(*kind, heading, numbering, &mut last);
                    let label = last.as_ref().filter(|_| !kind.is_alert()).map(|(label, _)| label.as_str());
                    self.join_captions(blocks, numbering, label);
                }
                BlockKind::Quote { blocks, .. } | BlockKind::Note { blocks, .. } => {
                    self.join_captions(blocks, numbering, None)
                }
                BlockKind::List { items, .. } => {
                    items.iter_mut().for_each(|item| self.join_captions(item, numbering, owner))
                }
                BlockKind::Paragraph(content) | BlockKind::Bare(content) => {
                    self.refuse_buried_call_outs(content);
                    self.take_equation_ids(content);
                    if let Some(kind) = self.caption_kind(content) {
                        let image = (kind == FIGURE).then(|| split_off_image(content)).flatten();
                        let body = image.or_else(|| rest.next_if(|next| self.takes_caption(next, kind)));
                        let caption = self.caption(kind, std::mem::take(content), numbering);
                        match &body {
                            Some(body) => block.range.end = body.range.end,
                            None => self.report(&caption.opener, stray_caption(kind)),
                        }
                        block.kind = BlockKind::Figure { caption: Box::new(caption), body: body.map(Box::new) };
                    }
                }
                _ => {}
            }
            if let Some((_, is_next)) = &mut last {
                *is_next &= owner.is_some()
                    || matches!(block.kind, BlockKind::Quote { call_out: Some(kind), .. } if !kind.is_alert());
            }
            blocks.push(block);
        }
    }

    fn number_call_out(
        &mut self,
        kind: CallOut,
        heading: &mut Caption,
        numbering: &mut Numbering,
        last: &mut Option<(String, bool)>,
    ) {
        heading.anchor = self.written_id(&mut heading.content);
        heading.content.retain(|inline| !inline.range.is_empty());
        heading.label = match last {
            _ if kind.is_alert() => kind.label().to_owned(),
            Some((_, true)) if kind.is_sequel() => kind.label().to_owned(),
            Some((owner, false)) if kind.is_sequel() => format!("{} ({owner})", kind.label()),
            None if kind.is_sequel() => {
                let error = Diagnostic::error("no numbered block stands before this one, so it belongs to nothing");
                return self.report(&heading.opener, error.hint("put it after a `[!TEOREM]` or an `[!ALIŞTIRMA]`"));
            }
            _ => last.insert((next_label(kind.label(), numbering), true)).0.clone(),
        };
        if !kind.is_alert() && !kind.is_sequel() {
            self.label(&heading.anchor, heading.label.clone());
        }
    }

    /// In the middle of a quote, a solution would be shown open, as part of its exercise.
    fn refuse_buried_call_outs(&mut self, content: &[Inline]) {
        let starts = content.iter().enumerate().filter(|(at, inline)| {
            matches!(inline.kind, InlineKind::Text) && content[..*at].last().is_none_or(Inline::is_break)
        });
        for (_, Inline { range, .. }) in starts {
            let Some(name) = parse::name_in(&self.document.source[range.clone()]) else { continue };
            let opener = range.start..range.start + name.len() + "[!]".len();
            let fault = match CallOut::named(name) {
                Some(kind) if kind.is_alert() => {
                    Diagnostic::warning("this does not open a quote, so it is no call-out").hint(OWN_QUOTE)
                }
                Some(_) => Diagnostic::error("this does not open a quote, so it is no block").hint(OWN_QUOTE),
                None => {
                    let known = CallOut::LABELS.map(|(_, label)| casing::upper(label));
                    Diagnostic::warning(format!("there is no block `{name}`"))
                        .suggest(name, known.iter().map(String::as_str))
                }
            };
            self.report(&opener, fault);
        }
    }

    fn label(&mut self, anchor: &Anchor, label: String) {
        self.document.labels.extend((!anchor.range.is_empty()).then(|| (anchor.id.clone(), label)));
    }

    fn caption_kind(&self, content: &[Inline]) -> Option<&'static str> {
        let first = content.first().filter(|first| matches!(first.kind, InlineKind::Text))?;
        let text = &self.document.source[first.range.clone()];
        [FIGURE, TABLE].into_iter().find(|kind| text.strip_prefix(kind).is_some_and(|rest| rest.starts_with(':')))
    }

    fn takes_caption(&self, block: &Block, kind: &str) -> bool {
        match &block.kind {
            BlockKind::Table { .. } => kind == TABLE,
            BlockKind::Embed(index) => kind == FIGURE && !matches!(self.document.embeds[*index], Embed::Listing(_)),
            BlockKind::Paragraph(content) => kind == FIGURE && content.first().is_some_and(is_image),
            _ => false,
        }
    }

    fn caption(&mut self, kind: &'static str, mut content: Vec<Inline>, numbering: &mut Numbering) -> Caption {
        let opener = content[0].range.start..content[0].range.start + kind.len() + 1;
        content[0].range.start = opener.end;
        let (anchor, label) = (self.written_id(&mut content), next_label(kind, numbering));
        self.label(&anchor, label.clone());
        Caption { label, opener, anchor, content }
    }

    /// Takes the `{#id}` off the end of a heading or a caption.
    fn written_id(&mut self, content: &mut Vec<Inline>) -> Anchor {
        let Range { start, end } = extent(content);
        let written = self.document.source[start..end].strip_suffix('}').and_then(|text| text.rsplit_once("{#"));
        let Some((before, id)) = written.filter(|(before, _)| !before.ends_with('\\')) else {
            return Anchor { id: String::new(), range: end..end };
        };
        // What follows the id in `{#id .unnumbered}` gets a warning of its own.
        let id = id.split_once(" .").map_or(id, |(id, _)| id);
        let anchor = Anchor { id: self.document.filled(id), range: start + before.trim_end().len()..end };
        content.retain(|inline| inline.range.start < anchor.range.start);
        if let Some(last) = content.last_mut() {
            last.range.end = last.range.end.min(anchor.range.start);
        }
        self.check_id(&anchor.id, &anchor.range);
        anchor
    }

    pub(super) fn check_id(&mut self, id: &str, range: &Range<usize>) {
        let is_foreign = |c: char| !c.is_alphanumeric() && !"-_:.".contains(c);
        if !id.starts_with(char::is_alphanumeric) || id.contains(is_foreign) {
            let error = Diagnostic::error(format!("`{id}` cannot be an id"));
            self.report(range, error.hint("an id starts with a letter or a digit, and may also have - _ : and ."));
        }
    }
}

fn next_label(kind: &'static str, numbering: &mut Numbering) -> String {
    let count = numbering.entry(kind).or_default();
    *count += 1;
    format!("{kind} {count}")
}

fn is_image(inline: &Inline) -> bool {
    matches!(inline.kind, InlineKind::Image { .. })
}

/// An image on the line below a caption is part of its paragraph.
fn split_off_image(content: &mut Vec<Inline>) -> Option<Block> {
    let at = content.windows(2).position(|pair| pair[0].is_break() && is_image(&pair[1]))?;
    let image = content.split_off(at + 1);
    content.pop();
    Some(Block { range: extent(&image), kind: BlockKind::Paragraph(image) })
}

fn stray_caption(kind: &str) -> Diagnostic {
    let what = if kind == FIGURE { "a plot or an image" } else { "a table" };
    Diagnostic::error(format!("this caption is not followed by {what}"))
        .hint(format!("a caption stands right above it; for plain text, write `{kind}\\:`"))
}
