//! TOML as JSON values that remember where they were written.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, TableLike, Value};

use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::json::{self, Json, Object};
use crate::turkish::number::{Number, ambiguity};

#[derive(Debug)]
pub(crate) struct Toml {
    pub source: Arc<Source>,
    pub values: Object,
    /// Each key's span, by dotted path.
    spans: HashMap<String, Range<usize>>,
}

impl Toml {
    pub(crate) fn parse(source: Arc<Source>) -> Result<Self> {
        let document = Document::parse(source.text.as_str()).map_err(|error| syntax_error(&source, &error))?;
        let mut toml = Self { source: Arc::clone(&source), values: Object::new(), spans: HashMap::new() };
        toml.values = toml.table(document.as_table(), "")?;
        Ok(toml)
    }

    /// Where a dotted path is written, or else the nearest table around it.
    pub(crate) fn place(&self, path: &str) -> Place {
        self.source.place(json::ancestors(path).find_map(|path| self.spans.get(path)).cloned().unwrap_or_default())
    }

    fn table(&mut self, table: &dyn TableLike, prefix: &str) -> Result<Object> {
        let mut fields = Object::new();
        for (key, item) in table.iter() {
            let path = format!("{prefix}{key}");
            self.spans.extend(table.key(key).and_then(|key| key.span()).map(|span| (path.clone(), span)));
            let value = match item {
                Item::Value(value) => self.value(value, &path)?,
                Item::Table(table) => self.table(table, &format!("{path}."))?.into(),
                Item::ArrayOfTables(tables) => {
                    let tables = tables.iter().enumerate();
                    tables
                        .map(|(index, table)| self.table(table, &format!("{path}.{index}.")))
                        .collect::<Result<_>>()?
                }
                Item::None => continue,
            };
            fields.insert(key.to_owned(), value);
        }
        Ok(fields)
    }

    fn value(&mut self, value: &Value, path: &str) -> Result<Json> {
        Ok(match value {
            Value::String(text) => text.value().as_str().into(),
            Value::Integer(whole) => (*whole.value()).into(),
            Value::Boolean(truth) => (*truth.value()).into(),
            Value::Datetime(date) => date.value().to_string().into(),
            Value::Float(float) => {
                let place = self.source.place(value.span().unwrap_or_default());
                if let Some(hint) = ambiguity(place.text()) {
                    return Err(place.error(format!("`{path} = {}` can be read two ways", place.text())).hint(hint));
                }
                let finite = serde_json::Number::from_f64(*float.value());
                finite.ok_or_else(|| place.error(format!("`{path}` is not a finite number")))?.into()
            }
            Value::Array(items) => items.iter().map(|item| self.value(item, path)).collect::<Result<_>>()?,
            Value::InlineTable(table) => self.table(table, &format!("{path}."))?.into(),
        })
    }
}

/// Adds what to write for the slips that Turkish habits and word processors cause.
fn syntax_error(source: &Arc<Source>, error: &toml_edit::TomlError) -> Diagnostic {
    let place = source.place(error.span().unwrap_or_default());
    let line = source.line_place(place.line());
    let (key, value) = line.text().split('#').next().and_then(|line| line.split_once('=')).unwrap_or((line.text(), ""));
    let (key, value) = (key.trim(), value.trim());
    let subject = if key.is_empty() { String::new() } else { format!(" at `{key}`") };
    let diagnostic = place.error(format!("{}{subject}", error.message().trim()));
    let fraction = value.strip_prefix('%').and_then(Number::parse).map(|percent| percent.shifted(-2));
    match Number::parse(value).or(fraction) {
        _ if error.message().contains("duplicate") => diagnostic.hint("keep one of the two"),
        Some(number) if key.is_ascii() => diagnostic.hint(format!("write `{key} = {}`", number.literal())),
        _ if line.text().contains(['“', '”', '‘', '’']) => {
            diagnostic.hint("write strings in straight quotes: \"…\"")
        }
        _ if line.text().contains('\u{a0}') => diagnostic.hint("this line has a no-break space; type a plain one"),
        _ if !key.is_ascii() => diagnostic.hint("names use only a-z, A-Z, 0-9 and _: write `dugum`, not `düğüm`"),
        _ => diagnostic,
    }
}
