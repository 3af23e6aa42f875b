//! Turns the YAML that may open a lesson into the Markdown that says the same.

use std::ops::Range;

use yaml_rust2::{Yaml, YamlLoader};

use super::draft::Draft;
use crate::diagnostic::Result;
use crate::document::{Origin, Origins, Slip};
use crate::escape;

/// The keys that are read, in the order that they are shown, each with what goes around its text.
const KEYS: [(&str, &str, &str); 3] =
    [("title", "# ", "\n\n"), ("author", "<p class=\"author\">", "</p>\n\n"), ("description", "", "\n\n")];
/// Longer text between two rules is prose.
const LONGEST: usize = 20_000;

impl Draft {
    pub(super) fn read_front_matter(&mut self) -> Result<()> {
        let (old, origins) = (&self.document.source, &self.document.origins);
        let Some(yaml) = yaml_of(old) else { return Ok(()) };
        let documents = YamlLoader::load_from_str(&old[yaml.clone()]).map_err(|error| {
            let line: usize =
                old[yaml.clone()].split_inclusive('\n').take(error.marker().line() - 1).map(str::len).sum();
            let place = origins.place(yaml.start + line..yaml.start + line + 1);
            place.error(format!("the front matter is not YAML: {}", error.info())).hint("put the text in quotes")
        })?;
        let Some(fields) = documents.first().and_then(Yaml::as_hash) else { return Ok(()) };
        let body = old.len() - old[yaml.end + "---".len()..].trim_start_matches('\n').len();

        let (mut new, mut moved) = (String::new(), vec![Origin { is_typed: false, ..origins.0[0].clone() }]);
        for (key, opener, closer) in KEYS {
            let Some(text) = fields.get(&Yaml::String(key.into())).and_then(text_of) else { continue };
            if key == "title" && old[body..].lines().next() == Some(&format!("# {text}")) {
                continue;
            }
            let text = if key == "author" { escape::html(&text).into_owned() } else { text };
            new.push_str(opener);
            let start = old[yaml.clone()].find(&format!("{key}:")).map_or(0, |at| yaml.start + at + key.len());
            match old[start..yaml.end].find(&text) {
                Some(at) => moved.extend(shifted(origins, start + at..start + at + text.len(), new.len())),
                None => moved.push(Origin { at: new.len(), place: origins.place(start..start), is_typed: false }),
            }
            new.extend([&text, closer]);
        }
        let keys = fields.keys().filter_map(Yaml::as_str).filter(|key| KEYS.iter().all(|(known, ..)| known != key));
        self.document.slips.extend(keys.map(|key| (0..0, Slip::UnreadKey(key.to_owned()))));

        moved.extend(shifted(origins, body..old.len(), new.len()));
        let opening = new.len();
        (self.document.source, self.document.origins) = (new + &old[body..], Origins(moved));
        self.shift(|at| at.checked_sub(body).map_or(0, |rest| opening + rest));
        self.close();
        Ok(())
    }
}

/// What stands between the two rules, if it starts with a key. Aliases could blow it up, and no lesson needs one.
pub(crate) fn yaml_of(text: &str) -> Option<Range<usize>> {
    let rest = text.strip_prefix("---\n")?;
    let (key, _) = rest.lines().find(|line| !line.starts_with('#'))?.split_once(':')?;
    let length = ["\n---\n", "\n...\n"].iter().filter_map(|rule| rest.find(rule)).min()? + 1;
    let is_key = key.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c));
    let has_anchor = rest[..length].contains(": &") || rest[..length].contains("- &");
    (is_key && length <= LONGEST && !has_anchor).then_some(4..4 + length)
}

/// On one line. Several authors are a list.
pub(crate) fn text_of(field: &Yaml) -> Option<String> {
    match field {
        Yaml::String(text) | Yaml::Real(text) => Some(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        Yaml::Integer(whole) => Some(whole.to_string()),
        Yaml::Array(items) => Some(items.iter().filter_map(text_of).collect::<Vec<_>>().join(", ")),
        Yaml::Hash(_) => text_of(&field["name"]),
        _ => None,
    }
}

/// The origins of `range`, for when it stands at `to`.
fn shifted(origins: &Origins, range: Range<usize>, to: usize) -> impl Iterator<Item = Origin> {
    origins.within(&range).iter().map(move |origin| {
        let part = origin.from(range.start);
        Origin { at: to + part.at - range.start, ..part }
    })
}
