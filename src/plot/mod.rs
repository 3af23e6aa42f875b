//! From a checked chart description to SVG. Nothing unchecked reaches plotters, which hangs on some ranges.

mod axis;
mod chart;
mod draw;
mod layout;

pub(crate) use self::chart::Chart;
pub(crate) use self::draw::{Drawing, draw};
