//! `lessons/course.toml`.

use serde::de::DeserializeOwned;

use super::folder::Folder;
use super::toml::Toml;
use crate::diagnostic::Result;
use crate::turkish::reading::Readings;

pub(crate) const PATH: &str = "lessons/course.toml";

#[derive(Debug, Default)]
pub(crate) struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    pub order: Vec<String>,
    pub units: Readings,
    pub allow_typed_numbers: Vec<String>,
}

impl Config {
    pub(super) fn read(folder: &Folder, lessons: &[String]) -> Result<Self> {
        const KEYS: [&str; 5] = ["title", "description", "order", "units", "allow_typed_numbers"];
        let Some(source) = folder.source(PATH)? else { return Ok(Self::default()) };
        let toml = Toml::parse(source)?;
        if let Some(key) = toml.values.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(toml.place(key).error(format!("unknown key `{key}`")).suggest(key, KEYS));
        }
        let lesson_list = |key: &str| {
            let names: Vec<String> = field(&toml, key)?;
            match names.iter().find(|name| lessons.binary_search(name).is_err()) {
                Some(name) => Err(toml
                    .place(key)
                    .error(format!("`{key}` names `{name}`, which is not a lesson"))
                    .suggest(name, lessons.iter().map(String::as_str))),
                None => Ok(names),
            }
        };
        let units: Readings = field(&toml, "units")?;
        // A key typed at the end of the file lands in the last table.
        if let Some(key) = units.keys().find(|key| KEYS.contains(&key.as_str())) {
            let error = toml.place(&format!("units.{key}")).error(format!("`{key}` stands inside `[units]`"));
            return Err(error.hint("move it above the `[units]` line"));
        }
        Ok(Self {
            title: field(&toml, "title")?,
            description: field(&toml, "description")?,
            order: lesson_list("order")?,
            allow_typed_numbers: lesson_list("allow_typed_numbers")?,
            units,
        })
    }
}

fn field<T: DeserializeOwned + Default>(toml: &Toml, key: &str) -> Result<T> {
    let Some(value) = toml.values.get(key) else { return Ok(T::default()) };
    T::deserialize(value).map_err(|error| toml.place(key).error(format!("`{key}`: {error}")))
}
