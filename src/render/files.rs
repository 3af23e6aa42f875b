//! The files of `out/` in memory. An image that many lessons show is held once.

use std::collections::{BTreeMap, HashMap};
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use crate::sync::locked;
use xxhash_rust::xxh3::xxh3_128;

pub(crate) type Bytes = Arc<Vec<u8>>;

/// Contents by their path in `out/`.
#[derive(Clone, Default)]
pub(crate) struct Files(pub BTreeMap<String, Bytes>);

impl Files {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn insert(&mut self, path: String, content: Vec<u8>) {
        self.0.insert(path, Arc::new(content));
    }
}

impl Deref for Files {
    type Target = BTreeMap<String, Bytes>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Extend<(String, Vec<u8>)> for Files {
    fn extend<I: IntoIterator<Item = (String, Vec<u8>)>>(&mut self, files: I) {
        files.into_iter().for_each(|(path, content)| self.insert(path, content));
    }
}

impl FromIterator<(String, Vec<u8>)> for Files {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, content)| (path, Arc::new(content))).collect())
    }
}

impl<const N: usize> From<[(String, Vec<u8>); N]> for Files {
    fn from(files: [(String, Vec<u8>); N]) -> Self {
        files.into_iter().collect()
    }
}

/// Copies what is shared.
impl IntoIterator for Files {
    type Item = (String, Vec<u8>);
    type IntoIter = Box<dyn Iterator<Item = Self::Item>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.0.into_iter().map(|(path, content)| (path, Arc::unwrap_or_clone(content))))
    }
}

/// Gives equal contents one place in memory.
#[derive(Default)]
pub(crate) struct Pool(Mutex<HashMap<u128, Bytes>>);

impl Pool {
    pub(crate) fn share(&self, content: &[u8]) -> Bytes {
        let hash = xxh3_128(content);
        let mut held = locked(&self.0);
        Arc::clone(held.entry(hash).or_insert_with(|| Arc::new(content.to_vec())))
    }
}
