//! The two folders of a class: the students' sheets and the key. They are replaced together or not at all, and only
//! while they hold nothing but what ders wrote.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use xxhash_rust::xxh3::xxh3_64;

use crate::diagnostic::{Diagnostic, Result};
use crate::export::staging::{Staging, undisturbed};
use crate::output::file::check_unpublished;
use crate::output::{Out, lock_folder};

pub(crate) const SHEETS: &str = "ogrenciler";
pub(crate) const KEY: &str = "anahtar";
/// In each folder: the digest of every file that ders put there.
const LIST: &str = ".ders-sheets";
/// What file managers leave in a folder that they have shown.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub(crate) struct Folders {
    out: Out,
    staging: Staging,
}

impl Folders {
    /// `root` is the course's folder.
    pub(crate) fn new(path: &Path, root: &Path) -> Result<Self> {
        check_unpublished(path, root, "students' sheets")?;
        let out = Out::new(path, root)?;
        let nearest = out.path().ancestors().find(|folder| folder.exists()).unwrap_or(root);
        if !nearest.is_dir() {
            let error = Diagnostic::usage(format!("`{}` is not a folder", nearest.display()));
            return Err(error.hint("with `--roster`, `--out` names a folder"));
        }
        let folders = Self { staging: Staging::inside(nearest)?, out };
        // Another export may be moving its folders in.
        let _lock = lock_folder(folders.out.path());
        folders.check().map(|()| folders)
    }

    pub(super) fn add(&self, folder: &str, name: &str, bytes: &[u8]) -> Result<()> {
        self.staging.write(&format!("{folder}/{name}"), bytes)
    }

    fn check(&self) -> Result<()> {
        for name in [SHEETS, KEY] {
            let folder = self.out.path().join(name);
            let in_the_way = |path: &str| {
                let message =
                    format!("`{}` is in the way: ders did not write it, or it has changed", self.out.shown(path));
                Diagnostic::error(message).hint("move it, or choose another `--out`")
            };
            match folder.symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(_) => return Err(in_the_way(name)),
                Err(_) => continue,
            }
            let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
            let listed: HashSet<&str> = list.lines().collect();
            let found = contents(&folder).map_err(|error| self.failed(&error))?;
            if let Some((file, _)) = found.iter().find(|(_, line)| !listed.contains(line.as_str())) {
                return Err(in_the_way(&format!("{name}/{file}")));
            }
        }
        Ok(())
    }

    pub(super) fn publish(self) -> Result<()> {
        let lock = fs::create_dir_all(self.out.path()).and_then(|()| lock_folder(self.out.path()));
        let _lock = lock.map_err(|error| self.failed(&error))?;
        self.check()?;
        undisturbed(|| self.swap()).map_err(|error| self.failed(&error))
    }

    fn swap(&self) -> io::Result<()> {
        let (mut away, mut into_place): (Vec<[PathBuf; 2]>, Vec<_>) = Default::default();
        for name in [SHEETS, KEY] {
            let (staged, folder) = (self.staging.path().join(name), self.out.path().join(name));
            fs::write(
                staged.join(LIST),
                contents(&staged)?.into_iter().map(|(_, line)| line + "\n").collect::<String>(),
            )?;
            // A key may have been made private.
            if let Ok(old) = folder.metadata() {
                fs::set_permissions(&staged, old.permissions())?;
                away.push([folder.clone(), staged.with_extension("old")]);
            }
            into_place.push([staged, folder]);
        }
        // The old ones go first, so that new sheets never stand beside an old key.
        let moves = [away, into_place].concat();
        for (done, [from, to]) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                moves[..done].iter().rev().for_each(|[from, to]| drop(fs::rename(to, from)));
                return Err(error);
            }
        }
        Ok(())
    }

    fn failed(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot write `{}`: {error}", self.out.shown("")))
    }
}

/// The name of each thing in a folder, and its line of the list. Only a plain file has a digest.
fn contents(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, is_file) = (entry.file_name().to_string_lossy().into_owned(), entry.file_type()?.is_file());
        if !is_file {
            found.push((name.clone(), name));
        } else if name != LIST && !LITTER.contains(&name.as_str()) {
            found.push((name.clone(), format!("{:016x} {name}", xxh3_64(&fs::read(entry.path())?))));
        }
    }
    found.sort();
    Ok(found)
}
