//! Compares the puzzles on disk with those of a git revision.

mod facts;
mod pairs;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use facts::Fact;

use super::{FileOutcome, Loaded, Loader, Selection, Suite, outcome};
use crate::draw::Panel;
use crate::files::git::Revision;
use crate::files::{self, File, Found, display_name};
use crate::library::Library;
use crate::model::Puzzle;
use crate::source::{Code, Diagnostic, Problem, Source};
use crate::validate::Purpose;

pub struct Comparison {
    pub differences: Vec<Difference>,
    pub unchanged: usize,
    /// The files on disk that have errors or warnings.
    pub with_problems: Vec<FileOutcome>,
    /// A warning for each file that was left out because of its name.
    pub passed_over: Vec<Diagnostic>,
}

impl Comparison {
    /// The files on disk that have errors.
    pub fn invalid(&self) -> Vec<&FileOutcome> {
        let has_errors = |file: &&FileOutcome| file.puzzles.iter().any(|it| it.status.is_red());
        self.with_problems.iter().filter(has_errors).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Added,
    Removed,
    Renamed,
    Moved,
    Changed,
}

pub struct Difference {
    pub kind: Kind,
    pub id: String,
    /// If it was renamed or moved.
    pub old_id: Option<String>,
    pub facts: Vec<Fact>,
    /// The map around its first changed cell.
    pub panel: Option<Panel>,
}

/// A valid puzzle on one side.
struct Version {
    file: String,
    name: String,
    puzzle: Box<Puzzle>,
}

#[derive(Default)]
struct Side {
    versions: Vec<Version>,
    /// The ids of puzzles with errors, and the names of files in which one cannot be told.
    invalid: HashSet<String>,
}

impl Version {
    fn id(&self) -> String {
        outcome::id(&self.file, Some(&self.name))
    }
}

impl Side {
    fn add(&mut self, loaded: &mut Loaded) {
        for item in &mut loaded.items {
            match (item.outcome.name.clone(), item.puzzle.take()) {
                (Some(name), Some(puzzle)) => {
                    self.versions.push(Version { file: loaded.file.name.clone(), name, puzzle })
                }
                _ => _ = self.invalid.insert(item.outcome.id(&loaded.file.name)),
            }
        }
    }

    fn has_errors_at(&self, version: &Version) -> bool {
        self.invalid.contains(&version.id()) || self.invalid.contains(&version.file)
    }
}

pub fn compare(paths: &[PathBuf], base: &str) -> Result<Comparison, Diagnostic> {
    let revision = Arc::new(Revision::open(base).map_err(|problem| problem.about(""))?);
    let old_loader =
        Loader::new(Purpose::Look, Selection::default()).with_library(library_of(revision.clone()));
    let mut files: BTreeMap<String, Option<Found>> = BTreeMap::new();
    let mut on_disk = Vec::new();
    for path in paths {
        let old = old_files(&revision, path)?;
        // A path that has been deleted since is no error.
        if old.is_empty() || path.exists() {
            on_disk.push(path.clone());
        }
        files.extend(old.into_iter().map(|name| (name, None)));
    }
    let suite = Suite::new(&on_disk, Loader::new(Purpose::Look, Selection::default()));
    let passed_over = suite.passed_over();
    let Suite { files: found, loader, .. } = suite;
    let found = found.into_iter().filter(|found| !is_empty_folder(found));
    files.extend(found.map(|found| (found.file.name.clone(), Some(found))));

    let mut old = Side::default();
    let mut new = Side::default();
    let mut unchanged = 0;
    let mut with_problems = Vec::new();
    for (name, found) in files {
        let bytes = revision.read(&name).map_err(|problem| problem.about(&name))?;
        let source = bytes.map(|bytes| Source::decode(&name, bytes));
        if let Some(mut loaded) = found.map(|found| loader.load(&found)) {
            let is_unchanged = !loaded.has_errors()
                && !loaded.names_files
                && matches!(&source, Some(Ok(old)) if old.text() == loaded.source.text());
            if is_unchanged {
                unchanged += loaded.items.len();
            } else {
                new.add(&mut loaded);
            }
            if let Some(file) = loaded.problems() {
                with_problems.push(file);
            }
            if is_unchanged {
                continue;
            }
        }
        match source {
            Some(Ok(source)) => old.add(&mut old_loader.load_source(File::new(&name), source)),
            Some(Err(_)) => _ = old.invalid.insert(name),
            None => {}
        }
    }
    let mut differences = Vec::new();
    for (before, after) in pairs::pair(&old.versions, &new.versions) {
        if after.is_none() && before.is_some_and(|before| new.has_errors_at(before)) {
            // It is not gone: it has errors, which are reported.
            continue;
        }
        match difference(before, after, &old) {
            Some(difference) => differences.push(difference),
            None => unchanged += 1,
        }
    }
    Ok(Comparison { differences, unchanged, with_problems, passed_over })
}

fn library_of(revision: Arc<Revision>) -> Library {
    Library::new(move |path| {
        let missing = || Problem::error(Code::Io, "that revision has no such file");
        revision.read(&display_name(path))?.ok_or_else(missing)
    })
}

fn is_empty_folder(found: &Found) -> bool {
    found.problem.as_ref().is_some_and(|problem| problem.code == Code::NothingToRun)
}

/// The names of the files that a search of this path would have found in the revision.
fn old_files(revision: &Revision, path: &Path) -> Result<Vec<String>, Diagnostic> {
    let root = display_name(path);
    let files = revision.files(Path::new(&root)).map_err(|problem| problem.about(&root))?;
    let found = files.iter().filter(|file| would_be_found(file, Path::new(&root)));
    Ok(found.map(|file| display_name(file)).collect())
}

fn would_be_found(file: &Path, root: &Path) -> bool {
    let below = file.strip_prefix(root).unwrap_or(file);
    file == root || (files::is_puzzle_name(file.as_os_str()) && !files::is_left_out(root, below))
}

/// For a puzzle that has no valid version on the other side.
fn alone(kind: Kind, version: &Version, facts: Vec<Fact>) -> Difference {
    Difference { kind, id: version.id(), old_id: None, facts, panel: None }
}

/// `None` if nothing but the layout differs.
fn difference(before: Option<&Version>, after: Option<&Version>, old: &Side) -> Option<Difference> {
    let (before, after) = match (before, after) {
        (Some(before), Some(after)) => (before, after),
        (Some(before), None) => {
            return Some(alone(Kind::Removed, before, facts::of_one(&before.puzzle)));
        }
        (None, Some(after)) if old.has_errors_at(after) => {
            let mut facts = vec![Fact::from("it had errors before".to_owned())];
            facts.extend(facts::of_one(&after.puzzle));
            return Some(alone(Kind::Changed, after, facts));
        }
        (None, after) => {
            return after.map(|after| alone(Kind::Added, after, facts::of_one(&after.puzzle)));
        }
    };
    let (facts, panel) = facts::between(&before.puzzle, &after.puzzle);
    let kind = if before.name != after.name {
        Kind::Renamed
    } else if before.file != after.file {
        Kind::Moved
    } else if facts.is_empty() {
        return None;
    } else {
        Kind::Changed
    };
    let old_id = if kind == Kind::Changed { None } else { Some(before.id()) };
    Some(Difference { kind, id: after.id(), old_id, facts, panel })
}
