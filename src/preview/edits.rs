//! The values that are set but not saved. Each remembers what `params.toml` said when it was made.

use crate::course::setting::{Setting, head};
use crate::course::{Course, Lesson};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{self, Json};
use crate::model::plan::{Entry, Plan};

#[derive(Clone, PartialEq)]
pub(super) struct Edit {
    /// A change within a list of rows sets the whole list, since a row has no name but its place.
    pub setting: Setting,
    /// None for a value of a data file, which only `--set` reaches.
    pub saved: Option<Json>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Edits(Vec<Edit>);

/// An edit whose parameter has since been changed in the file. It has no effect until it is made again.
#[derive(serde::Serialize)]
pub(super) struct Conflict {
    pub path: String,
    pub message: String,
}

/// Every parameter of the plan, shaped like `params.toml`.
pub(super) struct Values(pub Json);

impl Values {
    pub(super) fn of(plan: &Plan) -> Self {
        let value = |entry: &Entry| match entry {
            Entry::Plain(value) => value.clone(),
            Entry::Run(run) => run.setup.clone().into_iter().chain(run.params.clone()).collect(),
        };
        Self(plan.entries.iter().map(|(name, entry)| (name.clone(), value(entry))).collect())
    }

    pub(super) fn saved(course: &Course, lesson: &Lesson) -> Result<Self> {
        Plan::of(course, lesson, &[]).map(|plan| Self::of(&plan))
    }

    pub(super) fn at(&self, path: &str) -> Option<&Json> {
        json::at(&self.0, path)
    }

    /// The lists of rows that `path` is or lies in, innermost first.
    pub(super) fn lists<'a>(&self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let has_rows = |value: &Json| value.as_array().is_some_and(|items| items.iter().any(Json::is_object));
        json::ancestors(path).filter(move |path| self.at(path).is_some_and(has_rows))
    }
}

impl Edits {
    pub(super) fn of<'a>(&'a self, lesson: &'a str) -> impl Iterator<Item = &'a Edit> {
        self.0.iter().filter(move |edit| edit.setting.lesson == lesson)
    }

    /// Those in effect. What the file has come to say itself is forgotten.
    pub(super) fn settings(&mut self, course: &Course) -> Vec<Setting> {
        let mut settings = Vec::new();
        self.0.retain(|edit| {
            let Some(lesson) = course.lesson(&edit.setting.lesson) else { return true };
            let Ok(saved) = Values::saved(course, lesson) else { return true };
            let now = saved.at(&edit.setting.path);
            if now == edit.saved.as_ref() {
                settings.push(edit.setting.clone());
            }
            now == edit.saved.as_ref() || now != Some(&edit.setting.value)
        });
        settings
    }

    pub(super) fn conflicts(&self, lesson: &str, saved: &Values) -> Vec<Conflict> {
        let conflict = |Edit { setting: Setting { path, value, .. }, .. }: &Edit| {
            let change = if saved.at(path).is_some() { "changed in" } else { "removed from" };
            let value = json::to_toml(value);
            let message = format!("`{path}` was {change} params.toml while the panel had it unsaved as `{value}`");
            Conflict { path: path.clone(), message }
        };
        self.of(lesson).filter(|edit| saved.at(&edit.setting.path) != edit.saved.as_ref()).map(conflict).collect()
    }

    /// Leaves them as they were if the setting does not fit its parameter.
    pub(super) fn set(&mut self, course: &Course, setting: Setting) -> Result<()> {
        let lesson = course.named(&setting.lesson)?;
        let saved = Values::saved(course, lesson)?;
        let mut settings = self.settings(course);
        settings.push(setting.clone());
        let changed = Values::of(&Plan::of(course, lesson, &settings)?);

        let is_edited = |path: &&str| self.of(&lesson.name).any(|edit| edit.setting.path == *path);
        let edited = json::ancestors(&setting.path).filter(is_edited).last();
        let path = edited.or(saved.lists(&setting.path).last()).unwrap_or(&setting.path).to_owned();
        let value = changed.at(&path).unwrap_or(&setting.value).clone();
        self.forget(&lesson.name, Some(&path));
        let others = Plan::of(course, lesson, &self.settings(course))?;
        if Values::of(&others).at(&path) != Some(&value) {
            self.0.push(Edit { saved: saved.at(&path).cloned(), setting: Setting { path, value, ..setting } });
        }
        Ok(())
    }

    /// Those at or within one path, or all of the lesson's.
    pub(super) fn forget(&mut self, lesson: &str, path: Option<&str>) {
        let is_meant = |own: &str| path.is_none_or(|path| json::ancestors(own).any(|around| around == path));
        self.0.retain(|Edit { setting, .. }| setting.lesson != lesson || !is_meant(&setting.path));
    }
}

impl Edit {
    pub(super) fn check_savable(&self) -> Result<()> {
        let (run, rest) = head(&self.setting.path);
        let error = || Diagnostic::usage(format!("`{rest}` is a value of the data file of `{run}`, not a parameter"));
        self.saved.as_ref().map(drop).ok_or_else(|| error().hint("change it in that file"))
    }
}
