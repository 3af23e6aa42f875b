//! Puts new values into the text of `params.toml`, and touches nothing else: no comment, no space, no other value.

use std::ops::Range;

use toml_edit::{Array, ArrayOfTables, Datetime, Document, Item, Key, Table, TableLike, Value};

use crate::json::{self, Json};

/// The text with `new` for `old`, which are the whole file's values with defaults filled in. None if it cannot be.
pub(super) fn rewrite(text: &str, old: &Json, new: &Json) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let mut rewriter = Rewriter { text, splices: Vec::new() };
    rewriter.table(document.as_table(), false, old, new)?;
    rewriter.splices.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut written, mut at) = (String::new(), 0);
    for (span, replacement) in &rewriter.splices {
        written.extend([text.get(at..span.start)?, replacement]);
        at = span.end;
    }
    Some(written + &text[at..])
}

struct Rewriter<'a> {
    text: &'a str,
    splices: Vec<(Range<usize>, String)>,
}

/// What happens at one place of a list.
enum Step<'a> {
    Change(usize, &'a Json),
    Remove(usize),
    InsertBefore(usize, &'a Json),
}

impl<'a> Rewriter<'a> {
    fn table(&mut self, table: &dyn TableLike, is_inline: bool, old: &Json, new: &Json) -> Option<()> {
        for (key, value) in new.as_object()?.iter().filter(|(key, value)| old[key.as_str()] != **value) {
            match table.get(key) {
                Some(Item::Value(written)) => self.value(written, &old[key], value)?,
                Some(Item::Table(inner)) => self.table(inner, false, &old[key], value)?,
                Some(Item::ArrayOfTables(rows)) => self.rows(rows, &old[key], value)?,
                _ => self.add(table, is_inline, key, value)?,
            }
        }
        Some(())
    }

    /// After the table's last value, and with the same indent and dotted start.
    fn add(&mut self, table: &dyn TableLike, is_inline: bool, key: &str, value: &Json) -> Option<()> {
        let (last, item) = table.iter().filter(|(_, item)| item.is_value()).last()?;
        let (start, end) = (table.key(last)?.span()?.start, item.span()?.end);
        let entry = format!("{} = {}", Key::new(key), literal(value));
        if is_inline {
            self.insert(end, format!(", {entry}"));
        } else {
            self.insert(self.line_end(end), format!("\n{}{entry}", &self.text[self.line_start(start)..start]));
        }
        Some(())
    }

    fn value(&mut self, written: &Value, old: &Json, new: &Json) -> Option<()> {
        match (written, old, new) {
            _ if old == new => {}
            (Value::InlineTable(table), _, Json::Object(_)) => self.table(table, true, old, new)?,
            (Value::Array(array), Json::Array(old), Json::Array(new)) => self.array(array, old, new)?,
            (Value::String(_), ..) => self.splices.push((written.span()?, json::to_toml(new))),
            _ => self.splices.push((written.span()?, literal(new))),
        }
        Some(())
    }

    fn array(&mut self, array: &Array, old: &[Json], new: &[Json]) -> Option<()> {
        let whole = array.span()?;
        let items: Vec<&Value> = array.iter().collect();
        if old.len() != new.len() && !self.text[whole.clone()].contains('\n') {
            // One line has no room for a comment.
            self.splices.push((whole, literal(&new.into())));
            return Some(());
        }
        let mut lacks_comma = !array.trailing_comma() && !old.is_empty();
        for step in steps(old, new) {
            match step {
                Step::Change(index, value) => self.value(items.get(index)?, &old[index], value)?,
                Step::Remove(index) => {
                    self.remove_item(items.get(index)?.span()?);
                    lacks_comma &= index + 1 < items.len();
                }
                Step::InsertBefore(index, value) if index < items.len() => {
                    let start = items[index].span()?.start;
                    let gap = self.indent(start).map_or(" ".to_owned(), |indent| format!("\n{indent}"));
                    self.insert(start, format!("{},{gap}", literal(value)));
                }
                Step::InsertBefore(_, value) => {
                    let (last, close) = (items.last().and_then(|item| item.span()), whole.end - 1);
                    if std::mem::take(&mut lacks_comma) {
                        self.insert(last.as_ref()?.end, ",".to_owned());
                    }
                    let indent = last.and_then(|last| self.indent(last.start)).unwrap_or("  ");
                    match self.indent(close) {
                        Some(_) => self.insert(self.line_start(close), format!("{indent}{},\n", literal(value))),
                        None => self.insert(close, format!(" {},", literal(value))),
                    }
                }
            }
        }
        Some(())
    }

    /// With its comma, which may stand on a later line.
    fn remove_item(&mut self, item: Range<usize>) {
        let mut rest = self.text[item.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        let next = self.text.len() - rest.len();
        if !rest.starts_with(',') {
            self.remove(item);
        } else if next == item.end {
            self.remove(item.start..next + 1);
        } else {
            self.splices.extend([(item, String::new()), (next..next + 1, String::new())]);
        }
    }

    fn rows(&mut self, rows: &ArrayOfTables, old: &Json, new: &Json) -> Option<()> {
        let (rows, old): (Vec<&Table>, _) = (rows.iter().collect(), old.as_array()?);
        let header = &self.text[self.header(rows.first()?)?];
        for step in steps(old, new.as_array()?) {
            match step {
                Step::Change(index, row) => self.table(*rows.get(index)?, false, &old[index], row)?,
                Step::Remove(index) => self.parts(rows.get(index)?).into_iter().for_each(|part| self.remove(part)),
                Step::InsertBefore(index, row) => {
                    let entry = |(key, value): (&String, _)| format!("\n{} = {}", Key::new(key), literal(value));
                    let entries: String = row.as_object()?.iter().map(entry).collect();
                    if let Some(next) = rows.get(index) {
                        self.insert(self.line_start(next.span()?.start), format!("{header}{entries}\n\n"));
                    } else {
                        let end = self.parts(rows.last()?).iter().map(|part| part.end).max()?;
                        self.insert(self.line_end(end), format!("\n\n{header}{entries}"));
                    }
                }
            }
        }
        Some(())
    }

    fn header(&self, table: &Table) -> Option<Range<usize>> {
        let start = table.span().filter(|_| !table.is_dotted() && !table.is_implicit())?.start;
        let line = self.text[start..self.line_end(start)].split('#').next()?;
        Some(start..start + line.trim_end().len())
    }

    /// Its header and its entries, without their comments.
    fn parts(&self, table: &Table) -> Vec<Range<usize>> {
        let mut parts = Vec::from_iter(self.header(table));
        for (_, item) in table {
            match item {
                Item::Table(inner) => parts.extend(self.parts(inner)),
                Item::ArrayOfTables(rows) => parts.extend(rows.iter().flat_map(|row| self.parts(row))),
                _ => parts.extend(item.span().map(|span| self.line_start(span.start)..span.end)),
            }
        }
        parts
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    /// With its line, if nothing else is on that.
    fn remove(&mut self, span: Range<usize>) {
        let after = self.text[span.end..self.line_end(span.end)].trim_start();
        let end = self.line_end(span.end) - after.len();
        let is_alone = after.is_empty() && self.indent(span.start).is_some();
        let start = if is_alone { self.line_start(span.start).saturating_sub(1) } else { span.start };
        self.splices.push((start..end, String::new()));
    }

    /// None unless `at` is the first thing on its line.
    fn indent(&self, at: usize) -> Option<&'a str> {
        Some(&self.text[self.line_start(at)..at]).filter(|before| before.trim().is_empty())
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }
}

/// Pairs old items with new ones, so that a comment stays with its item.
fn steps<'a>(old: &[Json], new: &'a [Json]) -> Vec<Step<'a>> {
    let [old_texts, new_texts] = [old, new].map(|items| items.iter().map(Json::to_string).collect::<Vec<_>>());
    if old.len() == new.len() && !old.iter().any(Json::is_object) {
        return new.iter().enumerate().map(|(index, value)| Step::Change(index, value)).collect();
    }
    let mut steps = Vec::new();
    let [old_texts, new_texts] =
        [&old_texts, &new_texts].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
    for change in crate::edits::between(&old_texts, &new_texts) {
        let (places, mut values) = (change.old, &new[change.new]);
        for index in places.clone() {
            let may_go = places.end - index > values.len();
            match values.split_first() {
                Some((value, rest)) if !may_go || likeness(&old[index], value) >= likeness(&old[index + 1], value) => {
                    steps.push(Step::Change(index, value));
                    values = rest;
                }
                _ => steps.push(Step::Remove(index)),
            }
        }
        steps.extend(values.iter().map(|value| Step::InsertBefore(places.end, value)));
    }
    steps
}

fn likeness(old: &Json, new: &Json) -> usize {
    old.as_object().map_or(0, |fields| fields.iter().filter(|(key, value)| new[key.as_str()] == **value).count())
}

/// A date without quotes, as TOML has it.
fn literal(value: &Json) -> String {
    json::to_toml_with(value, |text| text.parse::<Datetime>().is_ok_and(|date| date.to_string() == text))
}
