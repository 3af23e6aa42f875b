//! Regenerates Turkish lessons from models: after any change, a lesson is true and grammatical again, or the build
//! stops and points at the sentence.
//!
//! Data flows one way: `course` → `model` → `language` → `weave` → `document` → `render` → `output`.
//! [`turkish`] stands alone, and is useful on its own.

mod check;
pub mod cli;
mod course;
mod diagnostic;
mod document;
mod edits;
mod escape;
mod export;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod json;
mod language;
mod limits;
mod model;
mod output;
mod pipeline;
mod plot;
mod preview;
mod render;
mod review;
mod sync;
pub mod turkish;
mod unix;
mod value;
mod weave;
