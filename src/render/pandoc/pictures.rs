//! Plots and images. A manuscript carries their bytes, so that neither pandoc nor typst has to fetch any.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::ast::{self, node, quoted};
use super::{Format, Writer};
use crate::diagnostic::Place;
use crate::document::{Embed, Link, Target};
use crate::json::Json;

/// At this width a plot's words are a little smaller than the text's.
const PLOT_WIDTH: &str = "13cm";
/// How each kind of file starts.
const KINDS: [(&[u8], &str); 4] = [(b"\x89PNG", "png"), (b"\xff\xd8\xff", "jpg"), (b"GIF8", "gif"), (b"RIFF", "webp")];

pub(crate) struct Picture {
    /// A plain file name, whose ending says what the bytes are.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Where it is shown.
    pub place: Place,
    /// A length or a percentage, as Typst and pandoc both read it.
    width: Option<String>,
}

impl Picture {
    pub(crate) fn in_typst(&self, alt: &str) -> String {
        // A share is of the text's width, which a page that fits its picture does not have.
        let width = self.width.as_ref().map(|width| width.replace('%', " * 0.16cm"));
        format!("image({}, width: {}, alt: {})", quoted(&self.name), width.as_deref().unwrap_or("auto"), quoted(alt))
    }
}

impl Writer<'_, '_> {
    pub(super) fn plot(&mut self, index: usize, range: &Range<usize>) -> Option<Json> {
        let Embed::Plot(plot) = &self.document.embeds[index] else { return None };
        let description = plot.chart.description();
        let svg = self.prepared.drawings[index].as_ref()?.standalone(plot.caption.as_deref().unwrap_or(&description));
        // Typst's serif is smaller and narrower than the font that the plot was laid out for.
        let svg =
            if self.format == Format::Epub { svg } else { svg.replacen("font-size=\"12\"", "font-size=\"14\"", 1) };
        let width = (self.format != Format::Epub).then(|| PLOT_WIDTH.to_owned());
        Some(self.picture(svg.into_bytes(), "svg", &description, width, range))
    }

    /// One that cannot be had is its text alternative. `width` is as HTML has it.
    pub(super) fn image(&mut self, link: &Link, alt: &str, width: Option<&str>) -> Json {
        let bytes = match &link.target {
            Target::File { published, .. } => self.prepared.attachments.get(published.as_str()).cloned(),
            Target::Typed(url) | Target::Computed(url) => in_address(url),
            Target::Lesson { .. } => None,
        };
        let (message, hint) = match bytes.map(|bytes| (kind_of(&bytes), bytes)) {
            Some((Some(kind), bytes)) => return self.picture(bytes, kind, alt, width.and_then(length), &link.range),
            Some(_) => ("an export cannot show this kind of image", "save it as SVG, PNG or JPEG"),
            None => ("this image is not a file of the course, so it is left out", "put it in the lesson's folder"),
        };
        self.warn(&link.range, message.to_owned(), hint);
        node("Emph", [self.format.text(&format!("[{}]", if alt.is_empty() { "Görsel" } else { alt }))])
    }

    fn picture(&mut self, bytes: Vec<u8>, kind: &str, alt: &str, width: Option<String>, range: &Range<usize>) -> Json {
        if kind == "svg" {
            self.note_letters_in_svg(&String::from_utf8_lossy(&bytes), range);
        }
        let index = self.book.pictures.len();
        let picture =
            Picture { name: format!("picture-{index}.{kind}"), bytes, place: self.document.place(range), width };
        let shown = if self.format == Format::Pdf {
            ast::raw("typst", &format!("#picture({});", picture.in_typst(alt)))
        } else {
            let width = picture.width.as_deref().map(|width| ("width", width));
            node(
                "Image",
                [ast::attributes("", &[], width.as_slice()), [self.format.text(alt)].into(), json!([index, ""])],
            )
        };
        self.book.pictures.push(picture);
        shown
    }
}

fn in_address(url: &str) -> Option<Vec<u8>> {
    let (kind, data) = url.strip_prefix("data:")?.split_once(',')?;
    let data: Vec<u8> = percent_decode_str(data).collect();
    if kind.ends_with(";base64") { BASE64_STANDARD.decode(data).ok() } else { Some(data) }
}

/// By its content, since a browser shows an image under any name.
fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let known = KINDS.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, kind)| *kind);
    known.or_else(|| bytes.windows(4).take(4096).any(|window| window == b"<svg").then_some("svg"))
}

fn length(width: &str) -> Option<String> {
    const PIXELS_PER_CM: f64 = 96.0 / 2.54;
    let number = f64::from(width.trim_end_matches(['%', 'p', 'x']).parse::<u16>().ok().filter(|&number| number > 0)?);
    Some(match width.ends_with('%') {
        true => format!("{}%", number.min(100.0)),
        false => format!("{:.2}cm", (number / PIXELS_PER_CM).min(16.0)),
    })
}
