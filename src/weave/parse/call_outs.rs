//! The first line of a quote such as `> [!TEOREM] Başlık {#id}`, which is plain text to pulldown-cmark.

use crate::document::{Anchor, Block, BlockKind, CallOut, Caption, Inline, InlineKind};

/// The name in the `[!NAME]` that `text` starts with.
pub(crate) fn name_in(text: &str) -> Option<&str> {
    let (name, _) = text.strip_prefix("[!")?.split_once(']')?;
    (!name.is_empty() && name.chars().all(char::is_alphabetic)).then_some(name)
}

/// Takes that line off the blocks of a quote. Its label and its id are still to be found.
pub(super) fn take_heading(blocks: &mut Vec<Block>, source: &str) -> Option<(CallOut, Box<Caption>)> {
    let Block { range, kind: BlockKind::Paragraph(content) } = blocks.first_mut()? else { return None };
    let first = content.first_mut().filter(|first| matches!(first.kind, InlineKind::Text))?;
    let text = &source[first.range.clone()];
    let name = name_in(text)?;
    let kind = CallOut::named(name)?;
    let title = text[name.len() + "[!]".len()..].trim_start();
    let opener = first.range.start..first.range.end - title.len();
    first.range.start = opener.end;

    let length = content.iter().position(Inline::is_break).unwrap_or(content.len());
    let title: Vec<Inline> = content.drain(..content.len().min(length + 1)).take(length).collect();
    match content.first() {
        Some(next) => range.start = next.range.start,
        None => drop(blocks.remove(0)),
    }
    Some((kind, Box::new(Caption { label: String::new(), opener, anchor: Anchor::default(), content: title })))
}
