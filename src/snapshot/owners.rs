//! Which `.puzzle` files a snapshot can belong to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::name;
use crate::files::{File, folder_of, is_puzzle_name};
use crate::validate::{Purpose, self};

/// The `.puzzle` files of each folder by their stems, letter case aside. A folder is listed once,
/// however many snapshots it has.
#[derive(Default)]
pub struct Owners(Mutex<HashMap<PathBuf, Option<Listing>>>);

type Listing = HashMap<String, Vec<PathBuf>>;

impl Owners {
    /// The folder's files whose snapshots start with this stem. `None` if it cannot be listed.
    pub fn of(&self, folder: &Path, stem: &str) -> Option<Vec<PathBuf>> {
        let mut folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = folders.entry(folder.to_owned()).or_insert_with(|| list(folder)).as_ref()?;
        Some(listing.get(&stem.to_lowercase()).cloned().unwrap_or_default())
    }

    /// Other files whose snapshots would have the same names as this one's.
    pub fn with_same_stem(&self, file: &Path) -> Vec<PathBuf> {
        let mut files = self.of(folder_of(file), &name::stem(file)).unwrap_or_default();
        files.retain(|other| {
            other.file_name() != file.file_name()
                && other.canonicalize().ok() != file.canonicalize().ok()
        });
        files
    }
}

fn list(folder: &Path) -> Option<Listing> {
    let mut listing = Listing::new();
    for entry in folder.read_dir().ok()? {
        let path = entry.ok()?.path();
        if is_puzzle_name(path.as_os_str()) {
            listing.entry(name::stem(&path).to_lowercase()).or_default().push(path);
        }
    }
    listing.values_mut().for_each(|files| files.sort());
    Some(listing)
}

/// The names of the snapshots that a file's puzzles have, skipped ones included.
/// `None` if the file has errors, since then it may claim any.
pub fn claims(path: &Path) -> Option<Vec<String>> {
    let source = File::new(path).load().ok()?;
    let mut names = Vec::new();
    for entry in validate::analyze(&source, Purpose::Test) {
        if entry.puzzle?.snapshot.is_some() {
            names.push(name::of(path, entry.name.as_deref().filter(|_| entry.titled)));
        }
    }
    Some(names)
}
