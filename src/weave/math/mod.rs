//! From the TeX that teachers write to MathML.
//!
//! 1. `macros` expands what only this course or a LaTeX package knows, which leaves TeX that any renderer reads.
//! 2. `dialect` says the same in the commands that math-core has.
//! 3. `mathml` converts that, and `width` prepares the result for narrow pages.
//! 4. `symbols` reads it back as plain text.

mod chemistry;
mod dialect;
mod elements;
mod macros;
mod mathml;
mod reader;
mod symbols;
mod width;

pub(super) use self::macros::Macros;
pub(super) use self::mathml::convert;
pub(super) use self::symbols::symbols;
