//! Runs suites. It returns what happened, in order, and prints nothing.

pub mod bless;
pub mod compare;
mod destination;
pub mod export;
mod load;
mod mismatch;
mod outcome;
mod selection;
pub mod solution;
mod test;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub use destination::Destination;
pub use load::{Item, Loaded, Loader};
pub use outcome::{
    CheckOutcome, Evidence, FileOutcome, Finding, PuzzleOutcome, RunError, Status, Summary,
};
pub use selection::{Partition, Selection};
pub use test::{Snapshots, test_puzzle};

use crate::files::{self, Found};
use crate::parallel;
use crate::snapshot::Update;
use crate::source::{Code, Diagnostic, Problem};

pub struct Suite {
    /// The first path, which stands for the suite in errors.
    name: String,
    pub files: Vec<Found>,
    pub loader: Loader,
    pub partition: Option<Partition>,
    pub jobs: usize,
    pub fail_fast: bool,
}

#[derive(Clone, Copy)]
pub enum Work {
    Validate,
    Test(Snapshots),
}

impl Suite {
    pub fn new(paths: &[PathBuf], loader: Loader) -> Self {
        let name = paths.first().map_or(".".to_owned(), |path| files::display_name(path));
        Self {
            name,
            files: files::find(paths),
            loader,
            partition: None,
            jobs: parallel::cores(),
            fail_fast: false,
        }
    }

    pub fn load_all(&self) -> Vec<Loaded> {
        parallel::map(&self.files, self.jobs, |found| self.loader.load(found))
    }

    /// A path that is wrong concerns every shard.
    pub fn is_in_shard(&self, found: &Found) -> bool {
        found.problem.is_some()
            || self.partition.is_none_or(|partition| partition.holds(&found.file.name))
    }

    pub fn run(&self, work: Work, mut take: impl FnMut(FileOutcome)) -> Summary {
        let (shard, others): (Vec<&Found>, Vec<&Found>) =
            self.files.iter().partition(|found| self.is_in_shard(found));
        // What comes after the first failure is not reported, so it must not write snapshots.
        let may_write = matches!(work, Work::Test(snapshots) if snapshots.update != Update::No);
        let jobs = if self.fail_fast && may_write { 1 } else { self.jobs };
        let jobs_for_each = (jobs / shard.len().max(1)).max(1);
        let run_file = |found: &&Found| {
            let loaded = self.loader.load(found);
            match work {
                Work::Validate => loaded.into_outcome(),
                Work::Test(snapshots) => {
                    test::test_file(loaded, snapshots, jobs_for_each, self.fail_fast)
                }
            }
        };
        let mut summary = Summary::default();
        parallel::each(&shard, jobs, run_file, |file| {
            self.hand_over(file, &mut summary, &mut take)
        });

        // A skipped puzzle has still been validated.
        let counts = |status| status != Status::Skipped || matches!(work, Work::Validate);
        let has_work = |found: &&Found| {
            self.loader.load(found).items.iter().any(|item| counts(item.outcome.status))
        };
        let did_work =
            summary.total() > summary.skipped || summary.skipped > 0 && counts(Status::Skipped);
        if !did_work && !others.iter().any(has_work) {
            summary.errors.push(self.nothing_to_run(summary.skipped > 0).into());
        }
        summary
    }

    /// Counts a file's puzzles, up to the first failure if the run is to end there.
    fn hand_over(
        &self,
        mut file: FileOutcome,
        summary: &mut Summary,
        take: &mut impl FnMut(FileOutcome),
    ) -> ControlFlow<()> {
        let failure =
            file.puzzles.iter().position(|puzzle| self.fail_fast && puzzle.status.is_red());
        file.puzzles.truncate(failure.map_or(usize::MAX, |index| index + 1));
        file.puzzles.iter().for_each(|puzzle| summary.count(puzzle.status));
        take(file);
        summary.stopped_early = failure.is_some();
        if summary.stopped_early { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn nothing_to_run(&self, all_skipped: bool) -> Diagnostic {
        let (message, help) = if self.files.is_empty() {
            ("nothing to run: no path was given", "name a file or a folder")
        } else if all_skipped || self.loader.selection.is_everything() {
            (
                "nothing to run: every selected puzzle is skipped",
                "remove a `skip` statement, or select other puzzles",
            )
        } else {
            (
                "nothing to run: no puzzle is selected",
                "check --filter and --rules; `puzzle test --list` prints every id",
            )
        };
        self.error(Problem::error(Code::NothingToRun, message).help(help))
    }

    pub fn error(&self, problem: Problem) -> Diagnostic {
        problem.about(&self.name)
    }
}
