//! The course's pages.

mod blocks;
mod body;
mod footnotes;
mod highlight;
mod layout;
mod parameters;

use std::collections::HashMap;

pub(crate) use self::highlight::Highlighter;
pub(crate) use self::layout::Layout;
use super::summary::Summary;
use crate::diagnostic::Result;
use crate::document::Target;
use crate::pipeline::Generated;
use crate::plot::Drawing;

pub(super) struct Context<'a> {
    pub highlighter: &'a Highlighter,
    pub address: &'a dyn Fn(&Target) -> String,
    /// For a preview: each value says where it came from.
    pub traces_values: bool,
}

/// `summaries` are in reading order, and the lesson's own is at `position`.
pub(super) fn page(
    lesson: &Generated,
    drawings: &HashMap<usize, Drawing>,
    (summaries, position): (&[Summary], usize),
    layout: &Layout,
    context: &Context,
) -> Result<String> {
    let mut body = body::render(&lesson.document, drawings, context)?;
    if lesson.document.title.is_none() {
        body.insert_str(0, &format!("<h1>{}</h1>\n", crate::escape::html(lesson.title())));
    }
    layout.lesson(&body, &parameters::rows(&lesson.plan), summaries, position)
}
