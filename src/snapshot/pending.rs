//! New snapshots that wait for review.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::inventory::{self, SnapshotFile};
use super::owners::PossibleOwners;
use super::{Diff, SnapshotOutcome, Stored, Update, compare, layout, name, pending_path, render};
use crate::files::{self, Existing, File, folder_of};
use crate::source::{Diagnostic, Problem};

/// A new snapshot of this tool's, as it was when it was read.
pub struct Pending<'a> {
    pub snapshot: &'a SnapshotFile,
    pub stored: File,
    bytes: Vec<u8>,
    body: String,
    old: Option<Old>,
}

/// The snapshot that it replaces. After a rename, that has another name.
struct Old {
    file: File,
    bytes: Vec<u8>,
}

pub enum Acceptance {
    Stored,
    /// Its puzzle has changed since it was tested.
    Stale,
    /// Its puzzle gives the stored snapshot again, so it has been removed.
    NotNeeded,
    /// No valid puzzle has this snapshot.
    NoOwner,
}

impl Old {
    fn read(file: File) -> Result<Option<Self>, Diagnostic> {
        let bytes =
            files::read_if_there(&file.path).map_err(|problem| problem.about(&file.name))?;
        Ok(bytes.map(|bytes| Self { file, bytes }))
    }

    fn body(&self) -> Result<String, Diagnostic> {
        let stored = Stored::decode(self.bytes.clone(), Some(&self.file.path));
        Ok(stored.map_err(|problem| problem.about(&self.file.name))?.body)
    }
}

impl<'a> Pending<'a> {
    /// `None` if it is another tool's, or is gone by now.
    pub fn read(snapshot: &'a SnapshotFile) -> Result<Option<Self>, Diagnostic> {
        let about_it = |problem: Problem| problem.about(&snapshot.file.name);
        let Some(bytes) = files::read_if_there(&snapshot.file.path).map_err(about_it)? else {
            return Ok(None);
        };
        let new = Stored::decode(bytes.clone(), Some(&snapshot.file.path)).map_err(about_it)?;
        if !new.is_ours() {
            return Ok(None);
        }
        let stored = File::new(snapshot.stored_path());
        Ok(Some(Self { snapshot, old: Old::read(stored.clone())?, stored, bytes, body: new.body }))
    }

    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    pub fn renamed_from(&self) -> Option<&File> {
        self.old.as_ref().map(|old| &old.file).filter(|&file| *file != self.stored)
    }

    pub fn is_unchanged(&self) -> bool {
        self.old.as_ref().is_some_and(|old| old.body().is_ok_and(|body| body == self.body))
    }

    pub fn diff(&self) -> Result<Diff, Diagnostic> {
        Ok(Diff::new(self.old.as_ref().map(Old::body).transpose()?.as_deref(), &self.body))
    }

    /// Stores what was read, if its puzzle still gives that. If not, the new snapshot is written anew.
    pub fn accept(&self, possible_owners: &mut PossibleOwners) -> Result<Acceptance, Diagnostic> {
        let about_it = |problem: Problem| problem.about(&self.stored.name);
        // A snapshot in a later format must not give way to an earlier one.
        self.old.as_ref().map(Old::body).transpose()?;
        let files =
            possible_owners.of(&self.snapshot.home(), &self.snapshot.name).unwrap_or_default();
        let owners: Vec<_> = files
            .iter()
            .filter_map(|(path, claims)| Some((path, claims.owner(&self.snapshot.name)?)))
            .collect();
        let bodies = owners.iter().map(|(_, puzzle)| render(puzzle));
        let bodies: Vec<_> = bodies.collect::<Result<_, _>>().map_err(about_it)?;
        if !bodies.iter().any(|body| body.trim_end() == self.body) {
            let Some(((path, _), body)) = owners.first().zip(bodies.first()) else {
                return Ok(Acceptance::NoOwner);
            };
            let source = path.file_name().unwrap_or_default().to_string_lossy();
            return Ok(
                match compare(&self.stored.path, &source, body, Update::New).map_err(about_it)? {
                    SnapshotOutcome::Same => Acceptance::NotNeeded,
                    _ => Acceptance::Stale,
                },
            );
        }
        let existing = match &self.old {
            Some(old) if old.file == self.stored => Existing::ReplaceIfStill(&old.bytes),
            _ => Existing::Refuse("it appeared during the review; review again"),
        };
        // Another run may have accepted it first.
        let is_stored = || files::read(&self.stored.path).is_ok_and(|now| now == self.bytes);
        files::write(&self.stored.path, &self.bytes, existing)
            .or_else(|problem| if is_stored() { Ok(()) } else { Err(about_it(problem)) })?;
        if let Some(old) = self.old.as_ref().filter(|old| old.file != self.stored) {
            remove_if_still(&old.file, &old.bytes)?;
            files::remove(&pending_path(&old.file.path)).map_err(about_it)?;
        }
        self.reject().map(|()| Acceptance::Stored)
    }

    pub fn reject(&self) -> Result<(), Diagnostic> {
        remove_if_still(&self.snapshot.file, &self.bytes)
    }
}

/// What has been written since has not been reviewed, so it stays.
fn remove_if_still(file: &File, bytes: &[u8]) -> Result<(), Diagnostic> {
    let remove = || match files::read_if_there(&file.path)? {
        Some(now) if now == bytes => files::remove(&file.path),
        _ => Ok(()),
    };
    remove().map_err(|problem: Problem| problem.about(&file.name))
}

/// Where letter case counts, a name that differs only in that finds no snapshot, but still owns it.
fn pair_by_letter_case(pending: &mut [Pending<'_>], snapshots: &[SnapshotFile]) {
    let key = |snapshot: &SnapshotFile| (snapshot.home(), name::key(&snapshot.name));
    let stored: HashMap<_, _> =
        snapshots.iter().filter(|it| !it.is_pending).map(|it| (key(it), it)).collect();
    let mut possible_owners = PossibleOwners::default();
    for new in pending.iter_mut().filter(|new| new.is_new()) {
        if let Some(old) = stored.get(&key(new.snapshot))
            && let Some([(_, claims)]) = possible_owners.of(&old.home(), &old.name)
            && !claims.names().any(|name| *name == old.name)
        {
            new.old = Old::read(old.file.clone()).ok().flatten();
        }
    }
}

/// Takes a new snapshot for the renamed form of one that has lost its owner, if each is like the
/// other and like no third.
pub fn pair_renamed(pending: &mut [Pending<'_>], paths: &[PathBuf]) {
    let new = pending.iter().filter(|new| new.is_new());
    let folders: BTreeSet<_> = new.map(|new| folder_of(&new.stored.path).to_owned()).collect();
    if folders.is_empty() {
        return;
    }
    // The old snapshot of a file that was named is not among that file's own.
    let (snapshots, _) = inventory::find(&[paths, &Vec::from_iter(folders)].concat());
    pair_by_letter_case(pending, &snapshots);
    let orphans = inventory::orphans(&snapshots, paths);
    let stored = orphans.iter().filter(|orphan| !orphan.is_pending);
    let read = |orphan: &&SnapshotFile| {
        Old::read(orphan.file.clone()).ok()?.and_then(|old| Some((old.body().ok()?, old)))
    };
    let (bodies, olds): (Vec<_>, Vec<_>) = stored.filter_map(read).unzip();
    let maps: Vec<_> = bodies.iter().map(|body| layout::Outline::of(body)).collect();
    let mut likes: HashMap<usize, Vec<(usize, bool)>> = HashMap::new();
    for (index, new) in pending.iter().enumerate().filter(|(_, new)| new.is_new()) {
        let outline = layout::Outline::of(&new.body);
        let alike: Vec<_> = (0..maps.len()).filter(|&old| maps[old].is_like(&outline)).collect();
        alike.iter().for_each(|&old| likes.entry(old).or_default().push((index, alike.len() == 1)));
    }
    for (index, old) in olds.into_iter().enumerate() {
        if let Some(&[(new, true)]) = likes.get(&index).map(Vec::as_slice) {
            pending[new].old = Some(old);
        }
    }
}
