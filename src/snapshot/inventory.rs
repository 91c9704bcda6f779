//! The snapshot files under some paths: those that wait for review, and those that nothing owns.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Diff, Owners, Stored, claims, name};
use crate::files::{Existing, File, Found, folder_of, is_puzzle_name, self};
use crate::source::{Diagnostic, Problem};

/// A `.snap` or `.snap.new` file in a `snapshots` folder.
pub struct SnapshotFile {
    pub file: File,
    /// Without `.snap` or `.snap.new`.
    name: String,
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
                .insert(name::stem(&file.path));
        }
    }
    for (folder, stems) in stems {
        let is_theirs = |name: &OsStr| {
            split_name(name).is_some_and(|(name, _)| stems.contains(name::stem_in(name)))
        };
        let entries = folder.read_dir().into_iter().flatten().flatten();
        candidates.extend(
            entries
                .filter(|entry| is_theirs(&entry.file_name()))
                .map(|entry| File::new(entry.path())),
        );
    }
    candidates.sort_by(|a, b| a.name.cmp(&b.name));
    let mut seen = HashSet::new();
    let snapshots = candidates.into_iter().filter_map(|file| {
        let (name, is_pending) = split_name(file.path.file_name()?)
            .map(|(name, is_pending)| (name.to_owned(), is_pending))?;
        let is_in_place = folder_of(&std::path::absolute(&file.path).ok()?).ends_with(name::FOLDER);
        (is_in_place && seen.insert(in_real_folder(&file.path)?)).then_some(SnapshotFile {
            file,
            name,
            is_pending,
        })
    });
    (snapshots.collect(), errors)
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
    fn home(&self) -> PathBuf {
        let path = std::path::absolute(&self.file.path).unwrap_or_else(|_| self.file.path.clone());
        folder_of(folder_of(&path)).to_owned()
    }
}

/// A new snapshot of this tool's, as it was when it was read.
pub struct Pending {
    pub stored: File,
    file: File,
    bytes: Vec<u8>,
    body: String,
    old_bytes: Option<Vec<u8>>,
}

impl Pending {
    /// `None` if it is another tool's.
    pub fn read(snapshot: &SnapshotFile) -> Result<Option<Self>, Diagnostic> {
        let file = snapshot.file.clone();
        let stored = File::new(snapshot.stored_path());
        let bytes = files::read(&file.path).map_err(|problem| problem.about(&file.name))?;
        let new = Stored::decode(bytes.clone(), Some(&file.path))
            .map_err(|problem| problem.about(&file.name))?;
        if !new.is_ours() {
            return Ok(None);
        }
        let old_bytes =
            files::read_if_there(&stored.path).map_err(|problem| problem.about(&stored.name))?;
        Ok(Some(Self { stored, file, bytes, body: new.body, old_bytes }))
    }

    pub fn is_new(&self) -> bool {
        self.old_bytes.is_none()
    }

    pub fn diff(&self) -> Result<Diff, Diagnostic> {
        Ok(Diff::new(self.old()?.as_ref().map(|old| old.body.as_str()), &self.body))
    }

    fn old(&self) -> Result<Option<Stored>, Diagnostic> {
        self.old_bytes
            .clone()
            .map(|bytes| Stored::decode(bytes, Some(&self.stored.path)))
            .transpose()
            .map_err(|problem| problem.about(&self.stored.name))
    }

    /// Stores what was read, and not whatever the file may hold by now.
    pub fn accept(&self) -> Result<(), Diagnostic> {
        // A snapshot in a later format must not give way to an earlier one.
        self.old()?;
        let existing = match &self.old_bytes {
            Some(bytes) => Existing::ReplaceIfStill(bytes),
            None => Existing::Refuse("it appeared during the review; review again"),
        };
        files::write(&self.stored.path, &self.bytes, existing)
            .map_err(|problem| problem.about(&self.stored.name))?;
        self.reject()
    }

    pub fn reject(&self) -> Result<(), Diagnostic> {
        let remove = || -> Result<(), Problem> {
            // A newer one has not been reviewed, so it stays.
            if files::read(&self.file.path)? == self.bytes {
                files::remove(&self.file.path)
            } else {
                Ok(())
            }
        };
        remove().map_err(|problem| problem.about(&self.file.name))
    }
}

/// This tool's snapshots whose `.puzzle` file is gone, or is valid and does not claim them.
/// In any doubt, a snapshot counts as owned.
pub fn orphans<'a>(snapshots: &'a [SnapshotFile], paths: &[PathBuf]) -> Vec<&'a SnapshotFile> {
    let owners = Owners::default();
    let mut claimed: HashMap<PathBuf, Option<HashSet<String>>> = HashMap::new();
    let mut may_claim = |owner: PathBuf, name: &str| {
        let names = claimed.entry(owner).or_insert_with_key(|owner| {
            Some(claims(owner)?.iter().map(|name| name.to_lowercase()).collect())
        });
        names.as_ref().is_none_or(|names| names.contains(&name.to_lowercase()))
    };
    let mut orphans: Vec<_> = snapshots
        .iter()
        .filter(|snapshot| {
            let home = snapshot.home();
            let Some(files) = owners.of(&home, name::stem_in(&snapshot.name)) else { return false };
            if files.into_iter().any(|owner| may_claim(owner, &snapshot.name)) {
                return false;
            }
            let Ok(Some(stored)) = Stored::read(&snapshot.file.path) else { return false };
            // A file with any other extension runs when it is named, and has snapshots too.
            let named =
                stored.source.as_ref().map(|source| home.join(source)).filter(|path| path.exists());
            stored.is_ours() && !named.is_some_and(|owner| may_claim(owner, &snapshot.name))
        })
        .collect();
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
        for path in
            claims(&file.path).into_iter().flatten().map(|name| name::path(&file.path, &name))
        {
            reached.extend(in_real_folder(&path).into_iter().chain(path.canonicalize()));
        }
    }
    reached
}
