//! Loads the puzzles on disk and those of the revision, leaving out the files that are the same.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::git::Revision;
use crate::files::{self, File, Found, display_name};
use crate::library::Library;
use crate::model::Puzzle;
use crate::runner::{FileOutcome, Loaded, Loader, Selection, Suite, outcome};
use crate::source::{Code, Diagnostic, Problem, Source};
use crate::validate::Purpose;

/// A valid puzzle on one side.
pub struct Version {
    pub file: String,
    pub name: String,
    pub puzzle: Box<Puzzle>,
}

pub struct Side {
    pub versions: Vec<Version>,
    /// The ids of puzzles with errors, and the names of files in which one cannot be told.
    invalid: HashSet<String>,
    pub loader: Loader,
}

pub struct Sides {
    pub old: Side,
    pub new: Side,
    /// The puzzles of the files that were left out.
    pub unchanged: usize,
    /// The files on disk that have errors or warnings.
    pub with_problems: Vec<FileOutcome>,
    pub passed_over: Vec<Diagnostic>,
}

impl Version {
    pub fn id(&self) -> String {
        outcome::id(&self.file, Some(&self.name))
    }
}

impl Side {
    fn new(loader: Loader) -> Self {
        Self { versions: Vec::new(), invalid: HashSet::new(), loader }
    }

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

    pub fn has_errors_at(&self, version: &Version) -> bool {
        self.invalid.contains(&version.id()) || self.invalid.contains(&version.file)
    }
}

impl Sides {
    pub fn load(paths: &[PathBuf], revision: &Arc<Revision>) -> Result<Self, Diagnostic> {
        let mut old_names = Vec::new();
        let mut on_disk = Vec::new();
        for path in paths {
            let old = old_files(revision, path)?;
            // A path that has been deleted since is no error.
            if old.is_empty() && !revision.has(path) || path.exists() {
                on_disk.push(path.clone());
            }
            old_names.extend(old);
        }
        let loader = || Loader::new(Purpose::Look, Selection::default());
        let suite = Suite::new(&on_disk, loader());
        let mut sides = Self {
            passed_over: suite.passed_over(),
            old: Side::new(loader().with_library(library_of(revision.clone()))),
            new: Side::new(suite.loader),
            unchanged: 0,
            with_problems: Vec::new(),
        };
        let mut files = BTreeMap::new();
        // A link can give a file a second name.
        let mut places = HashSet::new();
        for found in suite.files.into_iter().filter(|found| !is_empty_folder(found)) {
            places.insert(revision.place_of(&found.file.path));
            files.insert(found.file.name.clone(), Some(found));
        }
        for name in old_names {
            if places.insert(revision.place_of(Path::new(&name))) {
                files.entry(name).or_insert(None);
            }
        }
        for (name, found) in files {
            let bytes = revision.read(Path::new(&name)).map_err(|problem| problem.about(&name))?;
            sides.add(&name, bytes.map(|bytes| Source::decode(&name, bytes)), found);
        }
        Ok(sides)
    }

    fn add(&mut self, name: &str, old: Option<Result<Source, Diagnostic>>, found: Option<Found>) {
        if let Some(found) = found {
            let mut loaded = self.new.loader.load(&found);
            self.with_problems.extend(loaded.problems());
            let has_same_text = matches!(&old, Some(Ok(old)) if old.text() == loaded.source.text());
            if has_same_text && !loaded.has_errors() && !loaded.names_files {
                self.unchanged += loaded.items.len();
                return;
            }
            self.new.add(&mut loaded);
        }
        match old {
            Some(Ok(source)) => {
                let mut loaded = self.old.loader.load_source(File::new(name), source);
                self.old.add(&mut loaded);
            }
            Some(Err(_)) => _ = self.old.invalid.insert(name.to_owned()),
            None => {}
        }
    }
}

fn library_of(revision: Arc<Revision>) -> Library {
    Library::new(move |path| {
        let missing = || Problem::error(Code::Io, "that revision has no such file");
        revision.read(path)?.ok_or_else(missing)
    })
}

fn is_empty_folder(found: &Found) -> bool {
    found.problem.as_ref().is_some_and(|problem| problem.code == Code::NothingToRun)
}

/// The names of the files that a search of this path would have found in the revision.
fn old_files(revision: &Revision, path: &Path) -> Result<Vec<String>, Diagnostic> {
    let name = display_name(path);
    let root = Path::new(&name);
    let mut names = Vec::new();
    for below in revision.files(root).map_err(|problem| problem.about(&name))? {
        if below.as_os_str().is_empty() {
            names.push(name.clone());
        } else if files::is_puzzle_name(below.as_os_str()) && !files::is_left_out(root, &below) {
            names.push(display_name(&root.join(below)));
        }
    }
    Ok(names)
}
