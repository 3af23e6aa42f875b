//! From finished lessons to the bytes of a PDF, a Word file or an EPUB.
//!
//! `render::pandoc` writes the manuscript. `pandoc` and `typst` do the rest, in a staging folder that holds all they
//! may read.

pub(crate) mod bank;
mod letters;
mod pdf;
mod programs;
pub(crate) mod roster;
mod staging;
pub(crate) mod variants;
mod word;

use std::sync::Arc;

use self::programs::{PANDOC, TYPST};
use self::staging::Staging;
pub(crate) use self::staging::abandon_all;
use crate::course::Course;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::render::pandoc::{Format, Manuscript, TitleBlock};
use crate::render::{Finished, data_url};

const EPUB_STYLE: &str = include_str!("../../templates/epub.css");

/// Made once, it exports any number of files, from any thread.
pub(crate) struct Exporter<'a> {
    course: &'a Course,
    format: Format,
    /// The course's own `book.typ`.
    template: Option<Arc<Source>>,
}

pub(crate) struct Exported {
    pub bytes: Vec<u8>,
    /// What the format cannot show.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Exporter<'a> {
    /// Fails if a program that the format needs is missing or too old.
    pub(crate) fn new(course: &'a Course, format: Format) -> Result<Self, Vec<Diagnostic>> {
        let needed = if format == Format::Epub { &[PANDOC][..] } else { &[PANDOC, TYPST] };
        let faults: Vec<Diagnostic> = needed.iter().filter_map(|program| program.check().err()).collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        Ok(Self { course, format, template: if format == Format::Pdf { pdf::template(course)? } else { None } })
    }

    /// One lesson is a handout, and several are a book. Each is shown as it is `published`.
    pub(crate) fn export(&self, lessons: &[&Finished], title: &TitleBlock) -> Result<Exported> {
        self.export_whole(&lessons.iter().map(|lesson| lesson.published()).collect::<Vec<_>>(), title)
    }

    /// With whatever solutions these lessons have.
    fn export_whole(&self, lessons: &[&Finished], title: &TitleBlock) -> Result<Exported> {
        let (mut manuscript, staging) = (Manuscript::of(self.course, lessons, title, self.format)?, Staging::new()?);
        letters::check(&manuscript, &staging)?;
        let bytes = match self.format {
            Format::Pdf => pdf::typeset(&manuscript, self.course, self.template.as_ref(), &staging)?,
            Format::Docx => word::convert(&mut manuscript, &staging)?,
            Format::Epub => epub(&mut manuscript, &staging)?,
        };
        Ok(Exported { bytes, warnings: manuscript.warnings })
    }
}

fn epub(manuscript: &mut Manuscript, staging: &Staging) -> Result<Vec<u8>> {
    let images: Vec<String> =
        manuscript.pictures.iter().map(|picture| data_url(&picture.name, &picture.bytes)).collect();
    manuscript.set_images(|index| (images[index].clone(), None));
    // In its sandbox, pandoc reads no style sheet.
    let style = format!("--variable=header-includes:<style>{EPUB_STYLE}</style>");
    let title_page = format!("--epub-title-page={}", manuscript.is_book);
    let mut arguments = vec!["--to=epub3", &style, "--toc-depth=2", &title_page];
    arguments.extend(manuscript.is_book.then_some("--toc"));
    programs::pandoc(manuscript, &arguments, staging)
}
