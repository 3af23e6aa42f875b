//! The state of a preview, and what it serves.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::json;
use tokio::sync::watch;
use xxhash_rust::xxh3::xxh3_64;

use super::edits::Edits;
use super::page::{Built, Page, Pages};
use super::panel;
use crate::course::folder::Folder;
use crate::course::lock::Lock;
use crate::course::setting::Setting;
use crate::course::{Course, LESSON_FILE};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::Json;
use crate::model::plan::Plan;
use crate::model::{Background, Jobs, Need, Runner};
use crate::pipeline::Pipeline;
use crate::render::html::{self, Layout};
use crate::render::summary;
use crate::sync::locked;

const BLANK_PAGE: &str = include_str!("../../templates/tools/preview.html");
const SHOWN_PROBLEMS: usize = 50;
const INDEX: &str = "index";

pub(crate) struct Session {
    pub(super) folder: Folder,
    /// Rises with each change to a file, to the panel or to what has been computed.
    pub(super) version: watch::Sender<u64>,
    pub(super) background: Arc<Background>,
    /// From `--set` and the panel.
    pub(super) edits: Mutex<Edits>,
    /// By lesson: what a build would have put in its lock, so that a sentence is watched from its first save.
    pub(super) locks: Mutex<HashMap<String, Lock>>,
    pages: Pages,
    /// By name. Each has its own lock, so that no page waits for another.
    shown: Mutex<HashMap<String, Arc<Mutex<Shown>>>>,
    /// Told the diagnostics of a page when they differ from its last ones.
    report: fn(&[Diagnostic]),
}

/// A page that has been asked for.
#[derive(Default)]
struct Shown {
    version: u64,
    last_good: Option<Page>,
    /// As the page's script reads it.
    state: Json,
    /// Holding them keeps their results, and keeps those going that have not ended.
    jobs: Jobs,
    outline_jobs: Jobs,
    state_jobs: Jobs,
    reported: Vec<String>,
}

/// The best that can be said now.
#[derive(Default)]
pub(super) struct Answer<T> {
    pub content: T,
    /// A run has yet to end, and then there will be more to say.
    pub is_pending: bool,
}

/// A file of the site, if there is one.
type Served = Answer<Option<Vec<u8>>>;

impl Session {
    pub(crate) fn new(
        course: &Course,
        runner: Runner,
        settings: Vec<Setting>,
        report: fn(&[Diagnostic]),
    ) -> Result<Self> {
        // From the clock, so that a page left open also takes a restarted server for newer.
        let version =
            watch::Sender::new(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64);
        let (told, mut edits) = (version.clone(), Edits::default());
        settings.into_iter().try_for_each(|setting| edits.set(course, setting))?;
        Ok(Self {
            folder: course.folder.clone(),
            background: Background::new(runner, move || told.send_modify(|version| *version += 1))?,
            version,
            edits: Mutex::new(edits),
            locks: Mutex::default(),
            pages: Pages::default(),
            shown: Mutex::default(),
            report,
        })
    }

    /// Tells the open pages. Those with runs under way are built again here, open or not, which ends the outdated runs.
    pub(super) fn changed(&self) {
        self.version.send_modify(|version| *version += 1);
        let pages = locked(&self.shown).clone();
        for (name, shown) in pages {
            let mut shown = locked(&shown);
            if shown.jobs.are_pending || shown.outline_jobs.are_pending {
                self.catch_up(&name, &mut shown);
            }
        }
    }

    pub(super) fn course(&self) -> Result<Course> {
        let mut course = Course::open(&self.folder)?;
        for (name, lock) in locked(&self.locks).iter() {
            if let Some(position) = course.position(name) {
                course.lessons[position].unwritten_lock = lock.clone();
            }
        }
        Ok(course)
    }

    fn shown(&self, name: &str) -> Option<Arc<Mutex<Shown>>> {
        let was_shown = locked(&self.shown).contains_key(name);
        let exists = name == INDEX
            || (was_shown && self.folder.has(&format!("lessons/{name}/{LESSON_FILE}")))
            || Course::open(&self.folder).ok().is_none_or(|course| course.lesson(name).is_some());
        let mut pages = locked(&self.shown);
        if !exists {
            pages.remove(name);
        }
        exists.then(|| Arc::clone(pages.entry(name.to_owned()).or_default()))
    }

    /// The file at this path of the site. Only what a build would publish is ever served.
    pub(super) fn get(&self, path: &str, is_update: bool) -> Served {
        let served = match path.split_once('/') {
            None => path.strip_suffix(".html").and_then(|name| self.page(name, is_update)),
            _ if format!("html/{path}") == summary::INDEX_PATH => self.search_index(),
            Some(("assets", name)) => Some(Answer { content: self.asset(name), is_pending: false }),
            Some((lesson, rest)) if state_name(rest).is_some() => self.state(lesson, rest),
            Some((lesson, rest)) => self.attachment(lesson, rest),
        };
        served.unwrap_or_default()
    }

    fn asset(&self, name: &str) -> Option<Vec<u8>> {
        let layout = Course::open(&self.folder).and_then(|course| Layout::load(&course, false));
        let asset = layout.ok()?.assets.into_iter().find(|(own, _)| own == name).map(|(_, bytes)| bytes);
        asset.or_else(|| (name == html::FONT_NAME).then(|| html::FONT.to_vec()))
    }

    fn search_index(&self) -> Option<Served> {
        let (course, shown) = (self.course().ok()?, self.shown(INDEX)?);
        let (mut shown, settings) = (locked(&shown), locked(&self.edits).settings(&course));
        let (summaries, jobs) = self.background.attempt(Need::Course, |runner| {
            self.pages.summaries(Pipeline { course: &course, settings: &settings, runner })
        });
        shown.jobs = jobs;
        Some(Answer { content: Some(summary::index(&summaries.ok()?.0).into()), is_pending: shown.jobs.are_pending })
    }

    /// Only the state on view is computed. Its figures stay with the page, for the requests that follow.
    fn state(&self, name: &str, path: &str) -> Option<Served> {
        let (course, shown) = (self.course().ok()?, self.shown(name)?);
        let (lesson, mut shown, settings) =
            (course.lesson(name)?, locked(&shown), locked(&self.edits).settings(&course));
        let (neighbours, _) = self.background.attempt(Need::Course, |runner| {
            self.pages.neighbours(Pipeline { course: &course, settings: &settings, runner }, lesson)
        });
        let (files, jobs) = self.background.attempt(Need::Lesson, |runner| {
            self.pages.state(
                Pipeline { course: &course, settings: &settings, runner },
                lesson,
                state_name(path)?,
                neighbours,
            )
        });
        shown.state_jobs = jobs;
        let (is_pending, folder) = (shown.state_jobs.are_pending, format!("html/{name}/"));
        let own = files
            .into_iter()
            .flatten()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&folder)?.to_owned(), bytes)));
        let attachments = &mut shown.last_good.as_mut()?.attachments;
        attachments.extend(own);
        Some(Answer { content: attachments.remove(path), is_pending })
    }

    /// From the page as it was last built, so that a hundred images cost one build.
    fn attachment(&self, lesson: &str, path: &str) -> Option<Served> {
        let shown = self.shown(lesson)?;
        let mut shown = locked(&shown);
        self.catch_up(lesson, &mut shown);
        let content = shown.last_good.as_ref().and_then(|page| page.attachments.get(path)).cloned();
        Some(Answer { is_pending: content.is_none() && shown.jobs.are_pending, content })
    }

    fn page(&self, name: &str, is_update: bool) -> Option<Served> {
        let shown = self.shown(name)?;
        let mut shown = locked(&shown);
        // A reload also shows changes to files that are not watched.
        if is_update {
            self.catch_up(name, &mut shown);
        } else {
            self.refresh(name, &mut shown);
        }
        let state = shown.state.to_string().replace('<', "\\u003c");
        let additions = format!(
            "<script type=\"application/json\" id=\"_state\">{state}</script>\
             <link rel=\"stylesheet\" href=\"_ders/preview.css\"><script src=\"_ders/preview.js\"></script>"
        );
        let mut html = shown.last_good.as_ref().map_or(BLANK_PAGE, |page| &page.html).to_owned();
        html.insert_str(html.rfind("</body>").unwrap_or(html.len()), &additions);
        Some(Answer { content: Some(html.into()), is_pending: shown.jobs.are_pending })
    }

    fn catch_up(&self, name: &str, shown: &mut Shown) {
        if shown.version != *self.version.borrow() {
            self.refresh(name, shown);
        }
    }

    fn refresh(&self, name: &str, shown: &mut Shown) {
        shown.version = *self.version.borrow();
        let course = self.course();
        let (settings, edits) = {
            let mut edits = locked(&self.edits);
            (course.as_ref().map(|course| edits.settings(course)).unwrap_or_default(), edits.clone())
        };
        let built = course.as_ref().map_err(Clone::clone).and_then(|course| self.build(name, course, &settings, shown));
        let is_computing = built.is_ok() && shown.jobs.are_pending;
        let Built { page, diagnostics, lock, acceptable } = built.unwrap_or_else(Built::from);
        locked(&self.locks).extend(lock.map(|lock| (name.to_owned(), lock)));
        let is_current = page.is_some();
        shown.last_good = page.or(shown.last_good.take());

        let rendered: Vec<String> =
            diagnostics.iter().take(SHOWN_PROBLEMS).map(|problem| problem.render(false)).collect();
        if !is_computing && std::mem::replace(&mut shown.reported, rendered.clone()) != rendered {
            (self.report)(&diagnostics);
        }
        let problem = |(diagnostic, text): (&Diagnostic, String)| {
            let accepts = acceptable.contains(&diagnostic.message).then_some(&diagnostic.message);
            json!({ "is_error": diagnostic.is_error(), "text": text, "accepts": accepts })
        };
        let plan = course.as_ref().ok().and_then(|course| Plan::of(course, course.lesson(name)?, &settings).ok());
        let page = shown.last_good.as_ref();
        shown.state = json!({
            "lesson": name,
            "version": shown.version,
            "frame": page.map(|page| page.frame.to_string()),
            "files": page.map(|page| digests(name, page)).unwrap_or_default(),
            "is_computing": is_computing,
            "is_current": is_current,
            "is_unsaved": edits.of(name).next().is_some(),
            "unsaved_elsewhere": unsaved_elsewhere(name, plan.as_ref(), &settings),
            "problems": diagnostics.iter().zip(rendered).map(problem).collect::<Json>(),
            "panel": plan.and_then(|plan| panel::of(&plan, &edits, &diagnostics).ok()),
        });
    }

    fn build(&self, name: &str, course: &Course, settings: &[Setting], shown: &mut Shown) -> Result<Built> {
        let (built, jobs) = match course.lesson(name) {
            None => {
                self.background.attempt(Need::Course, |runner| self.pages.index(Pipeline { course, settings, runner }))
            }
            Some(lesson) => {
                let neighbours = |runner: &Runner| self.pages.neighbours(Pipeline { course, settings, runner }, lesson);
                self.background.attempt(Need::Lesson, |runner| {
                    let outline = || {
                        let (neighbours, jobs) = self.background.attempt(Need::Course, neighbours);
                        shown.outline_jobs = jobs;
                        neighbours
                    };
                    self.pages.lesson(Pipeline { course, settings, runner }, lesson, outline)
                })
            }
        };
        // A slip in params.toml that is mended at once should not cost a slow run.
        built.inspect(|_| shown.jobs = jobs)
    }
}

fn state_name(path: &str) -> Option<&str> {
    path.strip_prefix(html::knobs::FOLDER)?.strip_prefix('/')?.strip_suffix(".js").filter(|name| !name.contains('/'))
}

/// By address, so that the page can tell a replaced image.
fn digests(lesson: &str, page: &Page) -> BTreeMap<String, String> {
    page.attachments.iter().map(|(path, bytes)| (format!("{lesson}/{path}"), xxh3_64(bytes).to_string())).collect()
}

/// The other lessons whose unsaved values have a part in this page.
fn unsaved_elsewhere<'a>(name: &str, plan: Option<&Plan>, settings: &'a [Setting]) -> Vec<&'a str> {
    let has_a_part = |other: &&str| {
        let is_referred_to = |plan: &Plan| plan.course.lesson(other).is_some_and(|other| other.labels.get().is_some());
        name == INDEX || (*other != name && plan.is_some_and(|plan| plan.draws_on(other) || is_referred_to(plan)))
    };
    let mut lessons: Vec<&str> = settings.iter().map(|setting| setting.lesson.as_str()).filter(has_a_part).collect();
    lessons.sort_unstable();
    lessons.dedup();
    lessons
}
