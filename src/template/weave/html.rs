//! Just enough of the raw HTML that an author types to find its tags, attributes and text.

use std::ops::Range;

const KNOWN: &str = "a abbr address area article aside audio b bdi bdo blockquote br button canvas caption center \
    cite code col colgroup data dd del details dfn div dl dt em embed fieldset figcaption figure footer form h1 h2 \
    h3 h4 h5 h6 header hr i iframe img input ins kbd label legend li link main map mark meter nav noscript object \
    ol optgroup option output p picture pre progress q rp rt ruby s samp script section select small source span \
    strong style sub summary sup table tbody td template textarea tfoot th thead time tr track u ul var video wbr \
    svg g path rect circle ellipse line polyline polygon text tspan defs use marker title desc \
    math mi mn mo mrow mfrac msup msub msqrt mtext";

pub(crate) struct Tag<'a> {
    /// With the content too, for a comment, a script, a style and code.
    pub range: Range<usize>,
    name: &'a str,
    source: &'a str,
}

impl<'a> Tag<'a> {
    /// Capitals count as unknown: `Vec<Option>` and `List<A>` are types, not tags.
    pub(crate) fn is_known(&self) -> bool {
        self.name.is_empty() || KNOWN.split(' ').any(|known| known == self.name)
    }

    /// The range of a quoted attribute's value.
    pub(crate) fn attribute(&self, name: &str) -> Option<Range<usize>> {
        let opening = self.source.split('>').next().filter(|_| !self.name.is_empty())?;
        opening.match_indices(name).find_map(|(at, _)| {
            let value = opening[at + name.len()..]
                .strip_prefix('=')
                .filter(|_| opening[..at].ends_with(char::is_whitespace))?;
            let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
            let start = self.range.start + at + name.len() + 2;
            Some(start..start + value[1..].find(quote)?)
        })
    }
}

pub(crate) fn tags(text: &str, within: Range<usize>) -> impl Iterator<Item = Tag<'_>> {
    let mut at = within.start;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..within.end].find('<')?;
            let rest = &text[start..within.end];
            let named = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
            let name = &named[..named.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(named.len())];
            let closer = match name {
                _ if rest.starts_with("<!--") => "-->".to_owned(),
                "script" | "style" | "pre" | "code" if !rest.starts_with("</") && rest.contains("</") => {
                    format!("</{name}>")
                }
                _ if name.starts_with(|c: char| c.is_ascii_alphabetic()) => ">".to_owned(),
                _ => {
                    at = start + 1;
                    continue;
                }
            };
            at = start + rest.find(&closer).map_or(rest.len(), |end| end + closer.len());
            return Some(Tag { range: start..at, name, source: &text[start..at] });
        }
    })
}

/// The stretches between the tags.
pub(crate) fn between_tags(text: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let mut start = within.start;
    let mut stretches: Vec<_> =
        tags(text, within.clone()).map(|tag| std::mem::replace(&mut start, tag.range.end)..tag.range.start).collect();
    stretches.push(start..within.end);
    stretches
}
