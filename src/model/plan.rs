//! What a lesson's `params.toml` asks for, once settings are applied and `like` is followed.

use super::builtin::{self, Model};
use super::command::Command;
use super::data::DataFile;
use crate::course::setting::Setting;
use crate::course::toml::Toml;
use crate::course::{Course, Lesson};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{self, Json, Object};
use crate::limits;
use crate::turkish::number::ambiguity;

const KINDS: [&str; 4] = ["model", "command", "data", "like"];

#[derive(Debug)]
pub(crate) struct Plan<'a> {
    pub lesson: &'a Lesson,
    pub toml: &'a Toml,
    /// In the order of the file.
    pub entries: Vec<(String, Entry)>,
}

#[derive(Debug)]
pub(crate) enum Entry {
    Plain(Json),
    Run(Run),
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub engine: Engine,
    /// With defaults filled in.
    pub params: Object,
    /// The keys that say how to run, as written: `command`, `inputs`, `decimal` and so on.
    pub setup: Object,
    /// The lessons and runs that it is `like`, nearest first.
    pub bases: Vec<(String, String)>,
    /// The keys that its own table or a setting gives.
    own_keys: Vec<String>,
    /// The folder that its paths start from.
    directory: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    Builtin(&'static Model),
    Command(Command),
    Data(DataFile),
}

/// One value that `--set`, `vary` and the preview's panel can change.
#[derive(Debug)]
pub(crate) struct Knob<'a> {
    /// Dotted, from the top of `params.toml`.
    pub path: String,
    pub value: &'a Json,
    pub run: Option<&'a Run>,
    /// The built-in model's parameter that it is, or is a part of.
    pub declared: Option<&'static builtin::Parameter>,
    /// A `like` run takes it from a base in the same lesson, where it is a knob already.
    pub inherited: bool,
}

impl Knob<'_> {
    /// Its Turkish name, if it has one.
    pub(crate) fn label(&self) -> &'static str {
        self.declared.map_or("", |parameter| parameter.label)
    }
}

impl<'a> Plan<'a> {
    pub(crate) fn of(course: &'a Course, lesson: &'a Lesson, settings: &[Setting]) -> Result<Self> {
        let toml = lesson.params()?;
        let mine = || settings.iter().filter(|setting| setting.lesson == lesson.name);
        if let Some(setting) = mine().find(|setting| !toml.values.contains_key(head(&setting.path).0)) {
            return Err(unknown_setting(setting, head(&setting.path).0, &toml.values));
        }
        let mut entries = Vec::new();
        for (name, value) in &toml.values {
            if !json::is_name(name) {
                let error = toml.place(name).error(format!("`{name}` cannot be a name in a lesson"));
                return Err(error.hint("names use only a-z, A-Z, 0-9 and _: write `dugum`, not `düğüm`"));
            }
            let entry = if is_run(value) {
                Entry::Run(resolve(course, lesson, name, settings, &mut Vec::new())?)
            } else {
                let mut value = value.clone();
                for setting in mine().filter(|setting| head(&setting.path).0 == name) {
                    assign(&mut value, head(&setting.path).1, setting)?;
                }
                Entry::Plain(value)
            };
            entries.push((name.clone(), entry));
        }
        Ok(Self { lesson, toml, entries })
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = (&String, &Run)> {
        self.entries.iter().filter_map(|(name, entry)| match entry {
            Entry::Run(run) => Some((name, run)),
            Entry::Plain(_) => None,
        })
    }

    /// Everything that decides the lesson's results, shaped like `params.toml`, with defaults filled in.
    /// What a run inherits within the lesson stands only at its base, so that one change shows once.
    pub(crate) fn parameters(&self) -> Object {
        let shown = |name: &String, entry: &Entry| match entry {
            Entry::Plain(value) => value.clone(),
            Entry::Run(run) => {
                let like = self.toml.values[name].get("like").map(|base| ("like".to_owned(), base.clone()));
                let own = run.setup.iter().chain(&run.params).filter(|(key, _)| !self.inherits(run, key));
                like.into_iter().chain(own.map(|(key, value)| (key.clone(), value.clone()))).collect()
            }
        };
        self.entries.iter().map(|(name, entry)| (name.clone(), shown(name, entry))).collect()
    }

    fn inherits(&self, run: &Run, key: &str) -> bool {
        run.bases.first().is_some_and(|(lesson, _)| *lesson == self.lesson.name)
            && !run.own_keys.iter().any(|own| own == key)
    }

    pub(crate) fn knobs(&self) -> Vec<Knob<'_>> {
        let mut knobs = Vec::new();
        for (name, entry) in &self.entries {
            match entry {
                Entry::Plain(value) => {
                    knobs.extend(json::settings_at(name, value).into_iter().map(|(path, value)| Knob {
                        path,
                        value,
                        run: None,
                        declared: None,
                        inherited: false,
                    }))
                }
                Entry::Run(run) => knobs.extend(json::settings(&run.params).into_iter().map(|(path, value)| Knob {
                    declared: if let Engine::Builtin(model) = run.engine {
                        model.parameter(head(&path).0)
                    } else {
                        None
                    },
                    inherited: self.inherits(run, head(&path).0),
                    path: format!("{name}.{path}"),
                    run: Some(run),
                    value,
                })),
            }
        }
        knobs
    }
}

impl Run {
    /// Equal for runs that give equal results.
    pub(crate) fn identity(&self) -> String {
        let directory = if matches!(self.engine, Engine::Builtin(_)) { "" } else { &self.directory };
        let mut identity = serde_json::json!([directory, self.setup, self.params]);
        identity.sort_all_objects();
        identity.to_string()
    }
}

fn is_run(value: &Json) -> bool {
    KINDS.iter().any(|kind| value.get(kind).is_some())
}

fn head(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// `chain` holds the runs that are waiting for this one.
fn resolve(course: &Course, lesson: &Lesson, name: &str, settings: &[Setting], chain: &mut Vec<String>) -> Result<Run> {
    let toml = lesson.params()?;
    let place = |key: &str| toml.place(&format!("{name}.{key}"));
    let mut own = toml.values[name].as_object().cloned().unwrap_or_default();
    if let [first, second, ..] = KINDS.into_iter().filter(|kind| own.contains_key(*kind)).collect::<Vec<_>>()[..] {
        let error = place(second).error(format!("`{name}` has both `{first}` and `{second}`"));
        return Err(error.hint("a run has exactly one of `model`, `command`, `data` and `like`"));
    }

    let (mut table, bases, directory) = if let Some(like) = own.shift_remove("like") {
        chain.push(format!("{}.{name}", lesson.name));
        let (owner, base) = find_base(course, lesson, &like, chain).map_err(|error| error.at(&place("like")))?;
        let Run { mut setup, params, mut bases, directory, .. } = resolve(course, owner, &base, settings, chain)?;
        setup.extend(params);
        bases.insert(0, (owner.name.clone(), base));
        (setup, bases, directory)
    } else {
        let model = own.get("model").map(model_of).transpose().map_err(|error| error.at(&place("model")))?;
        (model.map(Model::defaults).unwrap_or_default(), Vec::new(), lesson.directory())
    };
    let mut own_keys: Vec<String> = own.keys().cloned().collect();
    table.extend(own);
    let mut table = Json::Object(table);
    for setting in settings.iter().filter(|setting| setting.lesson == lesson.name && head(&setting.path).0 == name) {
        assign(&mut table, head(&setting.path).1, setting)?;
        own_keys.push(head(head(&setting.path).1).0.to_owned());
    }

    let Json::Object(table) = table else { return Err(place("").error(format!("`{name}` must stay a table"))) };
    let setup_keys = match () {
        () if table.contains_key("model") => &["model"],
        () if table.contains_key("command") => Command::KEYS,
        () => DataFile::KEYS,
    };
    let (setup, params): (Object, Object) = table.into_iter().partition(|(key, _)| setup_keys.contains(&key.as_str()));
    let engine = engine_of(&setup, &params, &directory).map_err(|(key, error)| error.at(&place(&key)))?;
    Ok(Run { engine, params, setup, bases, own_keys, directory })
}

fn find_base<'a>(
    course: &'a Course,
    lesson: &'a Lesson,
    like: &Json,
    chain: &[String],
) -> Result<(&'a Lesson, String)> {
    let like = like.as_str().ok_or_else(|| Diagnostic::error("`like` must be \"RUN\" or \"LESSON.RUN\""))?;
    let (owner, base) = like.rsplit_once('.').unwrap_or((&lesson.name, like));
    let owner = course.lesson(owner).ok_or_else(|| {
        Diagnostic::error(format!("there is no lesson `{owner}`"))
            .suggest(owner, course.lessons.iter().map(|lesson| lesson.name.as_str()))
    })?;
    let values = &owner.params()?.values;
    if !values.get(base).is_some_and(is_run) {
        let runs = values.iter().filter(|(_, value)| is_run(value)).map(|(name, _)| name.as_str());
        return Err(Diagnostic::error(format!("the lesson `{}` has no run `{base}`", owner.name)).suggest(base, runs));
    }
    let next = format!("{}.{base}", owner.name);
    if chain.contains(&next) {
        return Err(Diagnostic::error(format!("`like` goes round in a cycle: {} → {next}", chain.join(" → "))));
    }
    if chain.len() > limits::DEPTH {
        return Err(Diagnostic::error(format!("`like` is nested past the limit of {}", limits::DEPTH)));
    }
    Ok((owner, base.to_owned()))
}

fn model_of(name: &Json) -> Result<&'static Model> {
    builtin::named(name.as_str().unwrap_or(&name.to_string()))
}

/// A fault in a run, with the key that it belongs to.
pub(super) type KeyError = (String, Diagnostic);

/// A setup key of a run, if it is there; `accepts` describes its type.
pub(super) fn setup_key<T: serde::de::DeserializeOwned>(
    setup: &Object,
    key: &str,
    accepts: &str,
) -> Result<Option<T>, KeyError> {
    setup.get(key).map(T::deserialize).transpose().map_err(|_| wrong_key(key, accepts))
}

pub(super) fn wrong_key(key: &str, accepts: &str) -> KeyError {
    (key.to_owned(), Diagnostic::error(format!("`{key}` must be {accepts}")))
}

fn engine_of(setup: &Object, params: &Object, directory: &str) -> Result<Engine, KeyError> {
    let only = |known: Vec<&str>, owner: &str| match params.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => {
            Err((key.clone(), Diagnostic::error(format!("{owner} has no parameter `{key}`")).suggest(key, known)))
        }
        None => Ok(()),
    };
    if let Some(name) = setup.get("model") {
        let model = model_of(name).map_err(|error| ("model".to_owned(), error))?;
        only(
            model.parameters.iter().map(|parameter| parameter.name).collect(),
            &format!("the model `{}`", model.name),
        )?;
        return Ok(Engine::Builtin(model));
    }
    if setup.contains_key("data") {
        only(DataFile::KEYS.to_vec(), "a `data` run")?;
        return DataFile::new(setup, directory).map(Engine::Data);
    }
    // A program would read "3.000" as three.
    for (path, value) in json::settings(params) {
        if let Some(hint) = value.as_str().filter(|text| text.matches('.').count() == 1).and_then(ambiguity) {
            let error = Diagnostic::error(format!("`{path} = {value}` is text that reads as two different numbers"));
            return Err((path, error.hint(format!("{hint}, with no quotes"))));
        }
    }
    Command::new(setup, directory).map(Engine::Command)
}

/// Replaces what `path` names inside `target`. A number stays a number, so that `0,5` cannot slip in as text.
fn assign(target: &mut Json, path: &str, setting: &Setting) -> Result<()> {
    let (key, rest) = head(path);
    let inner = match target {
        _ if path.is_empty() => {
            let Setting { path, value, .. } = setting;
            if std::mem::discriminant(target) != std::mem::discriminant(value) && !target.is_string() {
                let error = format!("`{path}` is {} now, so it cannot be set to {value}", json::to_toml(target));
                return Err(
                    Diagnostic::usage(error).hint("write a value of the same kind, as in TOML: 5000, 0.25, [3, 4]")
                );
            }
            *target = value.clone();
            return Ok(());
        }
        Json::Object(fields) if !fields.contains_key(key) => return Err(unknown_setting(setting, key, fields)),
        Json::Object(fields) => fields.get_mut(key),
        Json::Array(items) => key.parse().ok().and_then(|index: usize| items.get_mut(index)),
        _ => None,
    };
    assign(inner.ok_or_else(|| unknown_setting(setting, key, &Object::new()))?, rest, setting)
}

fn unknown_setting(setting: &Setting, key: &str, known: &Object) -> Diagnostic {
    Diagnostic::usage(format!("the lesson `{}` has no parameter `{}`", setting.lesson, setting.path))
        .suggest(key, known.keys().map(String::as_str))
}
