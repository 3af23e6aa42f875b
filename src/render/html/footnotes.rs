//! Moves footnotes to the end of the page, numbered in the order that they are cited.

use std::collections::HashMap;

use pulldown_cmark::Event;

#[derive(Default)]
pub(super) struct Footnotes<'a> {
    numbers: HashMap<String, usize>,
    texts: Vec<(String, Vec<Event<'a>>)>,
    /// Where the open definitions start among the page's events.
    starts: Vec<usize>,
}

impl<'a> Footnotes<'a> {
    /// Ids of the page's own start with `_`, which no author's id can.
    pub(super) fn reference(&mut self, label: &str) -> Event<'a> {
        let next = self.numbers.len() + 1;
        let number = *self.numbers.entry(label.to_lowercase()).or_insert(next);
        let id = if number == next { format!(" id=\"_atif-{number}\"") } else { String::new() };
        Event::InlineHtml(
            format!("<sup><a{id} href=\"#_dipnot-{number}\" role=\"doc-noteref\">{number}</a></sup>").into(),
        )
    }

    pub(super) fn open(&mut self, at: usize) {
        self.starts.push(at);
    }

    /// `source` is the definition, from its `[^label]:`.
    pub(super) fn close(&mut self, source: &str, events: &mut Vec<Event<'a>>) {
        let label = source.split(']').next().unwrap_or_default().trim_start().trim_start_matches("[^");
        self.texts.push((label.trim().to_lowercase(), events.split_off(self.starts.pop().unwrap_or(events.len()))));
    }

    pub(super) fn finish(mut self) -> Vec<Event<'a>> {
        if self.texts.is_empty() {
            return Vec::new();
        }
        self.texts.sort_by_key(|(label, _)| self.numbers.get(label).copied().unwrap_or(usize::MAX));
        let mut events = vec![Event::Html("<section class=\"footnotes\" aria-label=\"Dipnotlar\"><ol>\n".into())];
        for (label, mut text) in self.texts {
            let number = self.numbers.remove(&label);
            events.push(Event::Html(
                number.map_or("<li>".to_owned(), |number| format!("<li id=\"_dipnot-{number}\">")).into(),
            ));
            if let Some(number) = number {
                let back = format!(" <a href=\"#_atif-{number}\" role=\"doc-backlink\" aria-label=\"Metne dön\">↑</a>");
                text.insert(text.len().saturating_sub(1), Event::InlineHtml(back.into()));
            }
            events.extend(text.into_iter().chain([Event::Html("</li>\n".into())]));
        }
        events.push(Event::Html("</ol></section>\n".into()));
        events
    }
}
