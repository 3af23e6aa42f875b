//! Paths into JSON values, the common form of parameters and results.

pub(crate) use serde_json::Value as Json;

use crate::turkish::number::ambiguity;

pub(crate) type Object = serde_json::Map<String, Json>;

/// Text in the form of an ISO date is a date, unless it starts with this.
pub(crate) const AS_TEXT: char = '\u{fdd3}';

/// Whether a template can write this as a name.
pub(crate) fn is_name(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

/// A dotted path and then each one around it: `a.b.c`, `a.b`, `a`.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once('.')?.0))
}

/// What a dotted path leads to. A key may have dots of its own.
pub(crate) fn at<'a>(value: &'a Json, path: &str) -> Option<&'a Json> {
    if path.is_empty() {
        return Some(value);
    }
    let step = |key: &str| value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?));
    ancestors(path).find_map(|key| at(step(key)?, path.get(key.len() + 1..).unwrap_or_default()))
}

/// Visits every number with the expression that reaches it: `cluster.by_nodes[0].t1`.
pub(crate) fn each_number(names: &Object, visit: &mut impl FnMut(&str, &serde_json::Number)) {
    fn walk(value: &Json, path: &mut String, visit: &mut impl FnMut(&str, &serde_json::Number)) {
        let length = path.len();
        match value {
            Json::Number(number) => visit(path, number),
            Json::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
                path.extend(["[", itoa::Buffer::new().format(index), "]"]);
                walk(item, path, visit);
                path.truncate(length);
            }),
            Json::Object(fields) => fields.iter().for_each(|(key, field)| {
                if is_name(key) {
                    path.extend([".", key]);
                } else {
                    path.extend(["[", &Json::from(key.as_str()).to_string(), "]"]);
                }
                walk(field, path, visit);
                path.truncate(length);
            }),
            _ => {}
        }
    }
    names.iter().for_each(|(name, value)| walk(value, &mut name.clone(), visit));
}

/// The settings inside `fields`, by the dotted paths that `--set` takes. A list of plain values is one setting.
pub(crate) fn settings(fields: &Object) -> Vec<(String, &Json)> {
    fields.iter().flat_map(|(key, value)| settings_at(key, value)).collect()
}

pub(crate) fn settings_at<'a>(path: &str, value: &'a Json) -> Vec<(String, &'a Json)> {
    let inside = |key: &dyn std::fmt::Display, value| settings_at(&format!("{path}.{key}"), value);
    match value {
        Json::Object(fields) if !fields.keys().any(|key| key.contains('.')) => {
            fields.iter().flat_map(|(key, field)| inside(key, field)).collect()
        }
        Json::Array(items) if items.iter().any(Json::is_object) => {
            items.iter().enumerate().flat_map(|(index, item)| inside(&index, item)).collect()
        }
        _ => vec![(path.to_owned(), value)],
    }
}

/// A value as TOML writes it, which is how authors know their parameters.
pub(crate) fn to_toml(value: &Json) -> String {
    to_toml_with(value, |_| false)
}

/// Text that `is_bare` gets no quotes.
pub(crate) fn to_toml_with(value: &Json, is_bare: fn(&str) -> bool) -> String {
    let inner = |value| to_toml_with(value, is_bare);
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", ")),
        Json::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{} = {}", toml_edit::Key::new(key), inner(value)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
        Json::String(text) if is_bare(text) => text.clone(),
        Json::Number(number) if ambiguity(&number.to_string()).is_some() => format!("{number}0"),
        other => other.to_string(),
    }
}
