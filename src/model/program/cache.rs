//! The output of programs that declare their inputs, kept in `.ders/cache` by the hash of all that they depend on.

use std::fs;
use std::io::{self, Write};
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_128;

use super::{Files, Output};
use crate::course::folder::Folder;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::sync::locked;

const DIRECTORY: &str = ".ders/cache";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caching {
    /// Every program runs, and an entry that differs from its output is noted.
    Verify,
    ReadOnly,
    ReadWrite,
}

pub(in crate::model) struct Cache {
    folder: Folder,
    caching: Caching,
    /// The programs whose entries proved stale.
    stale: Mutex<Vec<String>>,
}

impl Cache {
    pub(in crate::model) fn new(folder: &Folder, caching: Caching) -> Self {
        Self { folder: folder.clone(), caching, stale: Mutex::default() }
    }

    pub(super) fn get(&self, run: &str, inputs: u128) -> Option<Output> {
        (self.caching != Caching::Verify).then(|| self.entry(run, inputs))?
    }

    /// None if it is missing, damaged or from other inputs.
    fn entry(&self, run: &str, inputs: u128) -> Option<Output> {
        let entry = self.folder.bytes(&path(run), 3 * limits::ATTACHMENT_BYTES).ok()??;
        let (seal, packed) = entry.split_first_chunk()?;
        unpack(packed).filter(|_| *seal == seal_of(run, inputs, packed))
    }

    /// A cache that cannot be written only costs time, so failure is silent.
    pub(super) fn put(&self, run: &str, inputs: u128, output: &Output, name: String) {
        let write = || -> io::Result<()> {
            let (directory, packed) = (self.folder.root().join(DIRECTORY), pack(output));
            fs::create_dir_all(&directory)?;
            if directory.canonicalize()? != directory {
                return Ok(());
            }
            let _ = fs::File::create_new(directory.join(".gitignore")).and_then(|mut file| file.write_all(b"*\n"));
            let mut file = tempfile::NamedTempFile::new_in(directory)?;
            file.write_all(&seal_of(run, inputs, &packed))?;
            file.write_all(&packed)?;
            file.persist(self.folder.root().join(path(run)))?;
            Ok(())
        };
        match self.caching {
            Caching::ReadWrite => drop(write()),
            Caching::Verify if self.entry(run, inputs).is_some_and(|cached| cached != *output) => {
                locked(&self.stale).push(name);
            }
            _ => {}
        }
    }

    /// Why a build would not mend `out/`.
    pub(in crate::model) fn faults(&self) -> Vec<Diagnostic> {
        let mut stale = locked(&self.stale).clone();
        stale.sort();
        stale.dedup();
        let fault = |name| {
            Diagnostic::error(format!("the cache has another result for `{name}` than it gives now"))
                .note("it reads something that `inputs` does not name, or draws numbers without a fixed seed")
                .hint(format!("mend that, delete `{DIRECTORY}`, and build again"))
        };
        stale.iter().map(fault).collect()
    }
}

/// One entry a run, so that editing a program replaces its entry instead of adding one.
fn path(run: &str) -> String {
    format!("{DIRECTORY}/{:032x}", xxh3_128(run.as_bytes()))
}

fn seal_of(run: &str, inputs: u128, packed: &[u8]) -> [u8; 16] {
    (xxh3_128(format!("{}{run}{inputs}", env!("CARGO_PKG_VERSION")).as_bytes()) ^ xxh3_128(packed)).to_le_bytes()
}

/// The names and lengths of its files and of its strays.
type Contents = [Vec<(String, usize)>; 2];

/// A line of `Contents`, the files, and last what was printed.
fn pack(output: &Output) -> Vec<u8> {
    let groups = [&output.files, &output.strays];
    let contents: Contents =
        groups.map(|files| files.iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect());
    let mut packed = format!("{}\n", serde_json::json!(contents)).into_bytes();
    groups.into_iter().flat_map(Files::values).for_each(|bytes| packed.extend_from_slice(bytes));
    packed.extend_from_slice(&output.printed);
    packed
}

fn unpack(packed: &[u8]) -> Option<Output> {
    let (line, mut rest) = packed.split_at(packed.iter().position(|&byte| byte == b'\n')? + 1);
    let [files, strays] = serde_json::from_slice::<Contents>(line).ok()?.map(|files| {
        files
            .into_iter()
            .map(|(name, length)| Some((name, rest.split_off(..length)?.into())))
            .collect::<Option<Files>>()
    });
    Some(Output { files: files?, strays: strays?, printed: rest.to_vec() })
}
