//! The snapshot files under some paths: those that wait for review, and those that nothing owns.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::owners::{Claims, PossibleOwners};
use super::{Stored, name};
use crate::files::{self, File, Found, folder_of, io_problem, is_misnamed, is_puzzle_name};
use crate::source::Diagnostic;

/// A `.snap` or `.snap.new` file in a `snapshots` folder.
pub struct SnapshotFile {
    pub file: File,
    /// Without `.snap` or `.snap.new`.
    pub(super) name: String,
    pub is_pending: bool,
}

fn split_name(file_name: &OsStr) -> Option<(&str, bool)> {
    let file_name = file_name.to_str()?;
    let pending = file_name.strip_suffix(".snap.new").map(|name| (name, true));
    pending.or_else(|| Some((file_name.strip_suffix(".snap")?, false)))
}

/// The snapshots under these paths and those of the `.puzzle` files there, each once and sorted.
/// Also returns the paths that gave errors.
pub fn find(paths: &[PathBuf]) -> (Vec<SnapshotFile>, Vec<Diagnostic>) {
    let mut candidates = Vec::new();
    let mut errors = Vec::new();
    // A walk can miss a file's own folder of snapshots, if that is a link or the file was named.
    let mut stems: BTreeMap<PathBuf, HashSet<String>> = BTreeMap::new();
    for Found { file, problem } in
        files::find_any(paths, |name| split_name(name).is_some() || is_puzzle_name(name))
    {
        if let Some(problem) = problem {
            errors.push(problem.about(&file.name));
        } else if file.path.file_name().and_then(split_name).is_some() {
            candidates.push(file);
        } else {
            stems
                .entry(file.path.with_file_name(name::FOLDER))
                .or_default()
                .extend(name::spellings(&file.path, None).iter().map(|stem| name::key(stem)));
        }
    }
    let mut owned = Vec::new();
    for (folder, stems) in stems {
        let is_theirs = |name: &OsStr| {
            split_name(name)
                .is_some_and(|(name, _)| stems.contains(&name::key(name::stem_in(name))))
        };
        let listing = folder.read_dir();
        let name = files::display_name(&folder);
        if let Some(error) = listing
            .as_ref()
            .err()
            .filter(|error| error.kind() != ErrorKind::NotFound || folder.is_symlink())
            && !errors.iter().any(|known: &Diagnostic| known.file() == name)
        {
            errors.push(io_problem("read this folder", error).about(&name));
        }
        let entries = listing.into_iter().flatten().flatten();
        owned.extend(
            entries
                .filter(|entry| is_theirs(&entry.file_name()))
                .map(|entry| File::new(entry.path())),
        );
    }

    let mut seen = HashSet::new();
    // Of two names for one snapshot, that beside its puzzle's file leads to its owner.
    let snapshots = owned.into_iter().chain(candidates).filter_map(|file| {
        let (name, is_pending) = split_name(file.path.file_name()?)
            .map(|(name, is_pending)| (name.to_owned(), is_pending))?;
        let is_in_place = folder_of(&std::path::absolute(&file.path).ok()?).ends_with(name::FOLDER);
        (is_in_place && seen.insert(in_real_folder(&file.path)?)).then_some(SnapshotFile {
            file,
            name,
            is_pending,
        })
    });
    let mut snapshots: Vec<_> = snapshots.collect();
    snapshots.sort_by(|a, b| a.file.name.cmp(&b.file.name));
    (snapshots, errors)
}

/// One name for a file that several linked folders hold. The file need not exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?))
}

impl SnapshotFile {
    /// The `.snap` file that this is, or would become.
    pub fn stored_path(&self) -> PathBuf {
        self.file.path.with_file_name(format!("{}.snap", self.name))
    }

    /// The folder in which its `.puzzle` file would be.
    pub(super) fn home(&self) -> PathBuf {
        let path = std::path::absolute(&self.file.path).unwrap_or_else(|_| self.file.path.clone());
        folder_of(folder_of(&path)).to_owned()
    }
}

/// This tool's snapshots whose file is gone, or is valid and does not claim them.
/// In any doubt, a snapshot counts as owned.
pub fn orphans<'a>(snapshots: &'a [SnapshotFile], paths: &[PathBuf]) -> Vec<&'a SnapshotFile> {
    let mut possible_owners = PossibleOwners::default();
    let mut is_orphan = |snapshot: &&SnapshotFile| {
        let Some(files) = possible_owners.of(&snapshot.home(), &snapshot.name) else {
            return false;
        };
        if files.iter().any(|(_, claims)| claims.owner(&snapshot.name).is_some()) {
            return false;
        }
        let Ok(Some(stored)) = Stored::read(&snapshot.file.path) else { return false };
        // A file with errors may claim any snapshot, unless it is just a neighbour such as `a.cpp`.
        let may_claim = |(path, claims): &(PathBuf, Claims)| {
            let file_name = name::key(&path.file_name().unwrap_or_default().to_string_lossy());
            let may_be_source =
                stored.source.as_ref().is_none_or(|source| name::key(source) == file_name);
            let is_meant_as_puzzle = is_puzzle_name(path.as_os_str()) || is_misnamed(path);
            claims.has_errors && (is_meant_as_puzzle || claims.has_statements || may_be_source)
        };
        stored.is_ours() && !files.iter().any(may_claim)
    };
    let mut orphans: Vec<_> = snapshots.iter().filter(&mut is_orphan).collect();
    if !orphans.is_empty() {
        let linked = reached_through_links(paths);
        orphans.retain(|orphan| {
            !folder_of(&orphan.file.path).is_symlink()
                && in_real_folder(&orphan.stored_path()).is_some_and(|real| !linked.contains(&real))
        });
    }
    orphans
}

/// Where all claimed snapshots really are, since a link may give one a second name.
fn reached_through_links(paths: &[PathBuf]) -> HashSet<PathBuf> {
    let mut reached = HashSet::new();
    for Found { file, .. } in files::find(paths) {
        for path in Claims::of(&file.path).names().map(|name| name::path(&file.path, name)) {
            reached.extend(in_real_folder(&path).into_iter().chain(path.canonicalize()));
        }
    }
    reached
}

/// The `.snap` files in these folders.
pub fn stored_in(folders: &[PathBuf]) -> impl Iterator<Item = SnapshotFile> {
    let entries =
        folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
    entries.filter_map(|entry| {
        let (name, is_pending) = split_name(&entry.file_name())
            .map(|(name, is_pending)| (name.to_owned(), is_pending))?;
        (!is_pending).then(|| SnapshotFile { file: File::new(entry.path()), name, is_pending })
    })
}
