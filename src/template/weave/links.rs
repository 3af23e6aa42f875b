//! Works out what each link and image points at, so that every output can write its own address for it.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::{Weaver, html};
use crate::course::{LESSON_FILE, composed};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Link, Slot, Target, marker};

impl Weaver<'_> {
    pub(super) fn resolve_links(&mut self) {
        for destination in &self.structure.destinations {
            self.resolve(destination.range.clone(), &destination.url, destination.is_image);
        }
        for tag in self.structure.html().flat_map(|range| html::tags(self.text, range)) {
            for (attribute, is_image) in [("href", false), ("src", true), ("poster", true)] {
                tag.attribute(attribute)
                    .into_iter()
                    .for_each(|range| self.resolve(range.clone(), &self.text[range], is_image));
            }
        }
    }

    fn resolve(&mut self, range: Range<usize>, written: &str, is_image: bool) {
        let place = self.document.origins.place(range.clone());
        match self.target(&self.document.plain(written), is_image) {
            Ok(Target::External(_)) if !written.contains(marker::OPEN) => {}
            Ok(target) => {
                let marker = self.document.add(Slot::Link(Link { target, place }));
                self.edits.replace(range, marker);
            }
            Err(fault) => self.diagnostics.push(fault.at(&place)),
        }
    }

    fn target(&self, url: &str, is_image: bool) -> Result<Target> {
        let scheme = url.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains(['/', '#', '?']));
        if let Some(scheme) = scheme {
            // Browsers skip spaces and control characters in a scheme.
            let scheme = scheme.replace(|c: char| c <= ' ', "").to_lowercase();
            let is_picture = is_image && url.starts_with("data:image/");
            if ["javascript", "vbscript", "data", "file"].contains(&scheme.as_str()) && !is_picture {
                return Err(Diagnostic::error(format!("a lesson cannot link to a `{scheme}:` address")));
            }
        }
        if scheme.is_some() || url.starts_with("//") || (url.starts_with('/') && !is_image) {
            return Ok(Target::External(url.to_owned()));
        }

        let decoded = |part: &str| composed(&percent_decode_str(part).decode_utf8_lossy());
        let (address, fragment) = url.split_at(url.find('#').unwrap_or(url.len()));
        let id = fragment.strip_prefix('#').filter(|id| !id.is_empty()).map(decoded);
        if address.is_empty() && !is_image {
            return Ok(Target::Lesson { name: None, id });
        }
        let address = decoded(address);
        let (path, folder) = (self.lesson.path(&address), &self.course.folder);
        let is_file = folder.locate(&path)?.is_some_and(|real| real.is_file());
        let source_of = path
            .strip_prefix("lessons/")
            .map(|rest| rest.strip_suffix(LESSON_FILE).unwrap_or(rest).trim_end_matches('/'));
        let page = address.trim_start_matches("./").trim_start_matches("../");
        let page_of = page.strip_suffix(".md").or(page.strip_suffix(".html")).unwrap_or(page);
        if let Some(lesson) =
            source_of.and_then(|name| self.course.lesson(name)).or(self.course.lesson(page_of).filter(|_| !is_file))
        {
            return Ok(Target::Lesson { name: Some(lesson.name.clone()), id });
        }
        if !is_file {
            let what = if is_image { "the image" } else { "the link's target" };
            let siblings = folder.names_in(&self.lesson.directory())?;
            let lessons = self
                .course
                .lessons
                .iter()
                .filter(|_| !is_image)
                .map(|lesson| format!("../{}/{LESSON_FILE}", lesson.name));
            let known: Vec<String> = siblings.into_iter().chain(lessons).collect();
            return Err(Diagnostic::warning(format!("{what} `{address}` does not exist"))
                .suggest(&address, known.iter().map(String::as_str)));
        }
        folder.check_public(&path)?;
        let own = path.strip_prefix(&format!("{}/", self.lesson.directory())).map(str::to_owned);
        Ok(Target::File {
            published: own.unwrap_or_else(|| format!("ortak/{path}")),
            path,
            fragment: fragment.to_owned(),
        })
    }
}
