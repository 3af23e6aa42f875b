//! `out/.ders-files`: the files that ders wrote, each with the hash of what it wrote.
//!
//! The list alone never authorises a deletion: the file must still have that very content.

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh3::xxh3_64;

use crate::course::folder::tidy;

pub(super) const NAME: &str = ".ders-files";
const FIRST_LINE: &str = "# Written by ders, which deletes only unchanged files on this list.";
const LAST_LINE: &str = "# End.";
const FOLDERS: [&str; 3] = ["markdown/", "html/", "values/"];

/// A path has two hashes while a build replaces it.
#[derive(Clone, Default)]
pub(super) struct Manifest(pub BTreeMap<String, BTreeSet<u64>>);

impl Manifest {
    /// The lines that can be read, and whether that is all of a whole list.
    pub(super) fn parse(text: &str) -> (Self, bool) {
        let entry = |line: &str| {
            let (hash, path) = line.split_once(' ')?;
            let is_ours = FOLDERS.iter().any(|folder| path.starts_with(folder)) && tidy(path).as_deref() == Some(path);
            Some((path.to_owned(), u64::from_str_radix(hash, 16).ok().filter(|_| is_ours)?))
        };
        let mut manifest = Self::default();
        for (path, hash) in text.lines().filter_map(entry) {
            manifest.0.entry(path).or_default().insert(hash);
        }
        let is_intact = manifest.to_text().lines().eq(text.lines());
        (manifest, is_intact)
    }

    pub(super) fn add(&mut self, path: &str, content: &[u8]) {
        self.0.entry(path.to_owned()).or_default().insert(xxh3_64(content));
    }

    pub(super) fn vouches_for(&self, path: &str, content: &[u8]) -> bool {
        // git may have checked the file out with Windows line ends.
        let as_written = || xxh3_64(String::from_utf8_lossy(content).replace("\r\n", "\n").as_bytes());
        self.0.get(path).is_some_and(|hashes| hashes.contains(&xxh3_64(content)) || hashes.contains(&as_written()))
    }

    pub(super) fn to_text(&self) -> String {
        let lines =
            self.0.iter().flat_map(|(path, hashes)| hashes.iter().map(move |hash| format!("{hash:016x} {path}\n")));
        format!("{FIRST_LINE}\n{}{LAST_LINE}\n", lines.collect::<String>())
    }
}
