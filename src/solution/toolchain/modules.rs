//! The user's own modules, which go into the scratch folder with a script.
//!
//! From its real place, a module that opens a file beside itself would reach the user's file.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The files with these extensions in `folder` that `script` imports, directly or not, each with
/// its relative path. A package counts whole.
pub fn imported_by(script: &str, folder: &Path, extensions: &[&str]) -> Vec<(PathBuf, Vec<u8>)> {
    let mut unused: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let is_module = |entry: &DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|found| extensions.iter().any(|&wanted| found == wanted))
    };
    let mut modules = Vec::new();
    let mut unread = vec![script.to_owned()];
    while let Some(text) = unread.pop() {
        let names = imported_names(&text);
        let is_named = |path: &mut PathBuf| {
            path.file_stem().is_some_and(|stem| names.contains(&*stem.to_string_lossy()))
        };
        let entries = unused.extract_if(.., is_named).flat_map(WalkDir::new).flatten();
        for entry in entries.filter(is_module) {
            if let (Ok(name), Ok(bytes)) =
                (entry.path().strip_prefix(folder), fs::read(entry.path()))
            {
                unread.push(String::from_utf8_lossy(&bytes).into_owned());
                modules.push((name.to_owned(), bytes));
            }
        }
    }
    modules
}

/// Every word on a line that imports. A module too many does no harm.
fn imported_names(text: &str) -> HashSet<&str> {
    let lines = text
        .lines()
        .filter(|line| ["import", "from", "require"].iter().any(|word| line.contains(word)));
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))).collect()
}
