//! Merges an adopted file's bibliography into the course's.

use std::collections::HashMap;

use biblatex::Bibliography;

use super::Remark;
use crate::course::bibliography::PATH;
use crate::diagnostic::Source;

/// `known` with the entries of `new` that it lacks.
pub(super) fn merged(known: &str, new: &Source, remarks: &mut Vec<Remark>) -> String {
    let old: HashMap<&str, &str> = entries(known).collect();
    let mut all = known.to_owned();
    for (key, entry) in entries(&new.text) {
        match old.get(key) {
            None => all += &format!("{}{entry}\n", if all.is_empty() { "" } else { "\n" }),
            Some(other) if other.split_whitespace().eq(entry.split_whitespace()) => {}
            Some(_) => remarks.push(Remark::new(
                &format!("@{key}"),
                format!("`{PATH}` has another entry `{key}`, which is kept; check that it is the same work"),
            )),
        }
    }
    if Bibliography::parse(&all).is_err() {
        remarks.push(Remark::new("", format!("`{}` is not BibTeX, so its sources did not come over", new.path)));
        return known.to_owned();
    }
    all
}

/// Each with its key.
fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_first = |at: &usize| text[..*at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
    let starts: Vec<usize> = text.match_indices('@').map(|(at, _)| at).filter(is_first).chain([text.len()]).collect();
    (1..starts.len()).filter_map(move |index| {
        let entry = text[starts[index - 1]..starts[index]].trim_end();
        Some((entry.split_once(['{', '('])?.1.split([',', '=']).next()?.trim(), entry))
    })
}
