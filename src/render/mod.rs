//! From documents to the files of `out/`, in memory.

pub(crate) mod html;
mod markdown;
pub(crate) mod record;
pub(crate) mod summary;

use std::collections::{BTreeMap, HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;

use self::html::{Highlighter, Layout};
use self::summary::Summary;
use crate::course::{Course, RESERVED_NAMES};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Slot, Target};
use crate::pipeline::Generated;
use crate::plot::{self, Drawing};
use crate::{escape, limits};

/// Contents by their path in `out/`.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The lessons and ids that some link names.
type Linked = HashSet<(String, String)>;

#[derive(Clone, Copy)]
enum Side {
    Markdown,
    Html,
}

impl Side {
    /// Relative, so that the output works from any folder.
    fn address(self, target: &Target, from: &str) -> String {
        match target {
            Target::External(url) => escape::url(url),
            Target::File { published, fragment, .. } => {
                escape::path(&format!("{from}/{published}")) + &escape::url(fragment)
            }
            Target::Lesson { name: None, id } => format!("#{}", escape::path(id.as_deref().unwrap_or_default())),
            Target::Lesson { name: Some(name), id } => {
                let extension = if matches!(self, Self::Html) { "html" } else { "md" };
                let fragment = id.as_ref().map(|id| format!("#{}", escape::path(id)));
                format!("{}.{extension}{}", escape::path(name), fragment.unwrap_or_default())
            }
        }
    }
}

/// A lesson with what both outputs need: its plots drawn, and the files that it links to read.
pub(crate) struct Prepared<'a> {
    lesson: &'a Generated<'a>,
    /// By slot.
    drawings: HashMap<usize, Drawing>,
    /// By their path below the lesson's own output folder.
    pub attachments: BTreeMap<&'a str, Vec<u8>>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn of(lesson: &'a Generated, course: &Course) -> Result<Self> {
        let mut prepared = Self { lesson, drawings: HashMap::new(), attachments: BTreeMap::new() };
        for (index, slot) in lesson.document.slots.iter().enumerate() {
            match slot {
                Slot::Figure(figure) => drop(prepared.drawings.insert(index, plot::draw(&figure.chart))),
                Slot::Link(link) => {
                    if let Target::File { path, published, .. } = &link.target
                        && !prepared.attachments.contains_key(published.as_str())
                    {
                        let bytes = course
                            .folder
                            .bytes(path, limits::ATTACHMENT_BYTES)
                            .map_err(|error| error.at(&link.place))?;
                        prepared.attachments.insert(published, bytes.unwrap_or_default());
                    }
                }
                _ => {}
            }
        }
        Ok(prepared)
    }

    /// Its Markdown, with figures and attachments, and its record of values.
    fn text_files(&self, linked: &Linked) -> Result<Files> {
        let (name, markdown) = (self.lesson.name(), markdown::render(self.lesson, linked));
        let mut files = self.attachments_under("markdown");
        for (&index, drawing) in &self.drawings {
            let Slot::Figure(figure) = &self.lesson.document.slots[index] else { continue };
            let svg = drawing.standalone(figure.caption.as_deref().unwrap_or(self.lesson.title()));
            if files.insert(format!("markdown/{name}/{}.svg", figure.name), svg.into()).is_some() {
                let clash = format!("in the lesson `{name}`, a plot and an image would both be `{}.svg`", figure.name);
                return Err(Diagnostic::error(clash).hint("rename the image, or give the plot's caption another id"));
            }
        }
        files.insert(format!("values/{name}.json"), record::render(self.lesson, &markdown));
        files.insert(format!("markdown/{name}.md"), markdown.text.into());
        Ok(files)
    }

    fn attachments_under(&self, folder: &str) -> Files {
        self.attachments
            .iter()
            .map(|(path, bytes)| (format!("{folder}/{}/{path}", self.lesson.name()), bytes.clone()))
            .collect()
    }

    /// `summaries` are in reading order, and its own is at `position`.
    pub(crate) fn page(&self, summaries: &[Summary], position: usize, site: &Site) -> Result<String> {
        let address = |target: &Target| match target {
            Target::File { published, .. } if site.layout.single_file => {
                data_url(published, &self.attachments[published.as_str()])
            }
            _ => Side::Html.address(target, self.lesson.name()),
        };
        let context =
            html::Context { highlighter: site.highlighter, address: &address, traces_values: site.is_preview };
        html::page(self.lesson, &self.drawings, (summaries, position), site.layout, &context)
    }
}

/// What all pages share.
pub(crate) struct Site<'a> {
    pub layout: &'a Layout,
    pub highlighter: &'a Highlighter,
    pub is_preview: bool,
}

pub(crate) fn data_url(name: &str, bytes: &[u8]) -> String {
    format!("data:{};base64,{}", mime_guess::from_path(name).first_or_octet_stream(), BASE64_STANDARD.encode(bytes))
}

/// All of `out/` for these lessons. `others` stand in for the course's remaining lessons in links, index and search.
pub(crate) fn everything(
    course: &Course,
    lessons: &[Generated],
    others: Vec<Summary>,
    single_file: bool,
) -> Result<Files, Vec<Diagnostic>> {
    let layout = Layout::load(course, single_file)?;
    let site = Site { layout: &layout, highlighter: &Highlighter::default(), is_preview: false };
    let mut summaries: Vec<Summary> = lessons.par_iter().map(Summary::of).chain(others).collect();
    summaries.sort_by_key(|summary| course.position(&summary.name));
    let linked = summaries.iter().flat_map(|summary| summary.links.iter().cloned()).collect();

    let (files, index) = rayon::join(
        || {
            each_lesson(lessons, course, |prepared| {
                let name = prepared.lesson.name();
                let position =
                    summaries.partition_point(|summary| course.position(&summary.name) < course.position(name));
                let mut files = prepared.text_files(&linked)?;
                files.insert(format!("html/{name}.html"), prepared.page(&summaries, position, &site)?.into());
                files.extend(if single_file { Files::new() } else { prepared.attachments_under("html") });
                Ok(files)
            })
        },
        || (!single_file).then(|| summary::index(&summaries)),
    );
    let mut files = files?;
    files.insert("html/index.html".to_owned(), layout.index(&summaries)?.into());
    files.extend(layout.assets.into_iter().map(|(name, bytes)| (format!("html/assets/{name}"), bytes)));
    files.extend(index.map(|index| (summary::INDEX_PATH.to_owned(), index.into())));
    Ok(files)
}

/// The part of `out/` that a review reads: `markdown/` and `values/`.
pub(crate) fn text(course: &Course, lessons: &[Generated]) -> Result<Files, Vec<Diagnostic>> {
    let linked = lessons.iter().flat_map(summary::links_of).collect();
    each_lesson(lessons, course, |prepared| prepared.text_files(&linked))
}

fn each_lesson(
    lessons: &[Generated],
    course: &Course,
    render: impl Fn(Prepared) -> Result<Files> + Sync,
) -> Result<Files, Vec<Diagnostic>> {
    let rendered: Vec<Result<Files>> = lessons.par_iter().map(|lesson| render(Prepared::of(lesson, course)?)).collect();
    let errors: Vec<Diagnostic> = rendered.iter().filter_map(|files| files.as_ref().err().cloned()).collect();
    if errors.is_empty() { Ok(rendered.into_iter().flatten().flatten().collect()) } else { Err(errors) }
}

/// The lesson that a path in `out/` belongs to; none for the site's own files.
pub(crate) fn lesson_of(path: &str) -> Option<&str> {
    let (_, rest) = path.split_once('/')?;
    let (name, _) = rest.split_once('/').or(rest.rsplit_once('.'))?;
    Some(name).filter(|name| !RESERVED_NAMES.contains(name))
}
