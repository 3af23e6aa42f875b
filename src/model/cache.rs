//! The output of commands that declare their inputs, kept in `.ders/cache` by the hash of all that they depend on.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_128;

use crate::course::folder::Folder;
use crate::limits;

const DIRECTORY: &str = ".ders/cache";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caching {
    Off,
    ReadOnly,
    ReadWrite,
}

pub(super) struct Cache {
    folder: Folder,
    caching: Caching,
}

impl Cache {
    pub(super) fn new(folder: &Folder, caching: Caching) -> Self {
        Self { folder: folder.clone(), caching }
    }

    /// None if the entry is missing, damaged or from other files.
    pub(super) fn get(&self, run: &str, files: u128) -> Option<Vec<u8>> {
        let entry = (self.caching != Caching::Off).then(|| self.folder.bytes(&path(run), 2 * limits::DATA_BYTES));
        let entry = entry?.ok()??;
        let (seal, output) = entry.split_first_chunk()?;
        (*seal == seal_of(run, files, output)).then(|| output.to_vec())
    }

    /// A cache that cannot be written only costs time, so failure is silent.
    pub(super) fn put(&self, run: &str, files: u128, output: &[u8]) {
        let write = || -> io::Result<()> {
            let directory: PathBuf = self.folder.root().join(DIRECTORY);
            fs::create_dir_all(&directory)?;
            if directory.canonicalize()? != directory {
                return Ok(());
            }
            let _ = fs::File::create_new(directory.join(".gitignore")).and_then(|mut file| file.write_all(b"*\n"));
            let mut file = tempfile::NamedTempFile::new_in(directory)?;
            file.write_all(&seal_of(run, files, output))?;
            file.write_all(output)?;
            file.persist(self.folder.root().join(path(run)))?;
            Ok(())
        };
        if self.caching == Caching::ReadWrite {
            let _ = write();
        }
    }
}

/// One entry a run, so that editing a program replaces its entry instead of adding one.
fn path(run: &str) -> String {
    format!("{DIRECTORY}/{:032x}", xxh3_128(run.as_bytes()))
}

fn seal_of(run: &str, files: u128, output: &[u8]) -> [u8; 16] {
    (xxh3_128(format!("{run}{files}").as_bytes()) ^ xxh3_128(output)).to_le_bytes()
}
