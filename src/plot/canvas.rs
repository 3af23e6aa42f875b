//! Shapes and words, drawn by plotters into plain SVG.

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// `plot.css` maps these literals to the page's theme.
pub(super) const INK: RGBColor = RGBColor(0x33, 0x33, 0x33);
pub(super) const GRID: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);
/// plotters divides the size that it is given by 1.24.
const FONT_SIZE: f64 = 12.0 * 1.24;
/// What the outermost group sets, or SVG assumes. plotters repeats it on every element, which doubles a page.
const INHERITED: [&str; 4] = [
    " font-family=\"sans-serif\" font-size=\"12\" opacity=\"1\" fill=\"#333333\"",
    " opacity=\"1\"",
    " stroke=\"none\"",
    " stroke-width=\"1\"",
];

pub(super) type Point = (i32, i32);

pub(super) struct Canvas {
    size: (u32, u32),
    svg: String,
}

pub(super) struct Pen<'a>(DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let svg = "<g font-family=\"sans-serif\" font-size=\"12\" fill=\"#333333\" stroke-linejoin=\"round\">\n";
        Self { size: (width as u32, height as u32), svg: svg.to_owned() }
    }

    pub(super) fn paint(&mut self, strokes: impl FnOnce(&Pen)) {
        let mut document = String::with_capacity(1 << 12);
        strokes(&Pen(SVGBackend::with_string(&mut document, self.size).into_drawing_area()));
        let (_, shapes) = document.split_once('\n').unwrap_or_default();
        self.svg += shapes.trim_end_matches("</svg>\n");
    }

    /// plotters would draw each dash as an element of its own.
    pub(super) fn paint_dashed(&mut self, pattern: &str, strokes: impl FnOnce(&Pen)) {
        self.svg.extend(["<g stroke-dasharray=\"", pattern, "\">\n"]);
        self.paint(strokes);
        self.svg += "</g>\n";
    }

    /// Text cannot be hit by the replacing, since its quotes are escaped.
    pub(super) fn finish(self) -> String {
        let (mut svg, mut done) = (String::with_capacity(self.svg.len() / 2), 0);
        for at in memchr::memchr_iter(b' ', self.svg.as_bytes()) {
            if let Some(found) =
                INHERITED.iter().find(|attributes| at >= done && self.svg[at..].starts_with(**attributes))
            {
                svg += &self.svg[std::mem::replace(&mut done, at + found.len())..at];
            }
        }
        svg + &self.svg[done..] + "</g>\n"
    }
}

impl<'a> Pen<'a> {
    pub(super) fn draw<E>(&self, element: &E)
    where
        E: Drawable<SVGBackend<'a>>,
        for<'b> &'b E: PointCollection<'b, Point>,
    {
        self.0.draw(element).expect("drawing into a string cannot fail");
    }

    pub(super) fn line(&self, points: impl Into<Vec<Point>>, colour: RGBColor, width: u32) {
        self.draw(&PathElement::new(points, colour.stroke_width(width)));
    }

    /// Between two opposite corners.
    pub(super) fn rectangle(&self, a: Point, b: Point, colour: RGBColor) {
        self.draw(&Rectangle::new([a, b], colour.filled()));
    }

    /// `at` is level with the middle of the first line.
    pub(super) fn text(&self, lines: &[String], (x, y): Point, anchor: HPos) {
        for (row, line) in (0..).zip(lines) {
            self.write(line, (x, y + row * super::text::LINE), anchor, FontTransform::None);
        }
    }

    /// Reading upwards, and ending at `end`.
    pub(super) fn upright_text(&self, line: &str, end: Point) {
        self.write(line, end, HPos::Right, FontTransform::Rotate270);
    }

    fn write(&self, line: &str, at: Point, anchor: HPos, turn: FontTransform) {
        let font = ("sans-serif", FONT_SIZE).into_font().transform(turn);
        let style = font.color(&INK).pos(Pos::new(anchor, VPos::Center));
        self.0.draw_text(line, &style, at).expect("drawing into a string cannot fail");
    }
}
