//! Tests the user's own solver in place of the built-in one.

mod batches;
mod plan;
mod record;

use std::collections::BTreeMap;

use batches::Batches;
pub use plan::sendable;
use plan::{Planned, plan};
use record::Recorder;

use super::{FileOutcome, Loaded, Suite, Summary};
use crate::rules::{Options, Rules};
use crate::solution::Solver;
use crate::source::{Code, Problem};

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub solver: &'a dyn Solver,
    /// What the solver is taken to follow, since the judge's format cannot say.
    pub options: Options,
    /// Whether to suggest `--input-file` when the signs point to it.
    pub may_open_file: bool,
    pub jobs: usize,
    pub fail_fast: bool,
    /// Told how many runs are done, of how many.
    pub on_progress: &'a dyn Fn(usize, usize),
}

/// What became of the checks.
#[derive(Debug, Default)]
pub struct Dispatch {
    pub sent: usize,
    /// How many were not, by the reason.
    pub unsent: BTreeMap<&'static str, usize>,
    /// Whether a case failed only in a batch that spans files.
    pub failed_across_files: bool,
    pub is_interrupted: bool,
}

impl Dispatch {
    pub fn total(&self) -> usize {
        self.sent + self.unsent.values().sum::<usize>()
    }
}

impl Suite {
    /// Runs on files that are loaded already, since the caller needs their rule set first.
    pub fn run_trial(
        &self,
        mut loaded: Vec<Loaded>,
        trial: Trial<'_>,
        mut take: impl FnMut(FileOutcome),
    ) -> Result<(Summary, Dispatch), Problem> {
        let mut in_shard = self.files.iter().map(|found| self.is_in_shard(found));
        let others: Vec<_> = loaded.extract_if(.., |_| in_shard.next() == Some(false)).collect();
        let (files, dispatch) = test(loaded, trial)?;
        let mut summary = Summary::default();
        let _ =
            files.into_iter().try_for_each(|file| self.hand_over(file, &mut summary, &mut take));

        let others_have_work = || {
            others.iter().any(Loaded::has_errors)
                || plan(&others, trial.options).iter().any(|check| check.truth.is_ok())
        };
        if dispatch.is_interrupted {
            let problem = Problem::error(Code::Interrupted, "the run was interrupted");
            summary
                .errors
                .push(problem.help("the checks that have no verdict count as skipped").about(""));
        } else if summary.total() == summary.skipped && !others_have_work() {
            summary.errors.push(match dispatch.total() {
                0 => self.nothing_to_run(summary.skipped > 0),
                _ => self.error(nothing_sent()),
            });
        }
        Ok((summary, dispatch))
    }
}

fn nothing_sent() -> Problem {
    let questions = Rules::ALL.map(|rules| format!("{rules}'s judge asks {}", rules.judge().asks));
    Problem::error(Code::NothingToRun, "nothing to run: no check can be sent to the solver")
        .help(questions.join(", and "))
}

/// The one rule set of the puzzles that would run, if there are any.
pub fn common_rules(loaded: &[Loaded]) -> Result<Option<Rules>, Problem> {
    let mut all = loaded
        .iter()
        .flat_map(|file| &file.items)
        .filter_map(|item| Some(item.runnable()?.map.rules()));
    let Some(first) = all.next() else { return Ok(None) };
    let Some(other) = all.find(|&rules| rules != first) else { return Ok(Some(first)) };
    let message =
        format!("both {first} and {other} puzzles are selected, but a program solves one of them");
    Err(Problem::error(Code::Usage, message)
        .help(format!("add `--rules {first}` or `--rules {other}`")))
}

/// The files must have one rule set. It is an error if the solver cannot be started.
pub fn test(
    mut loaded: Vec<Loaded>,
    trial: Trial<'_>,
) -> Result<(Vec<FileOutcome>, Dispatch), Problem> {
    let checks: Vec<Planned> = plan(&loaded, trial.options);
    let (outcomes, dispatch) = Batches::new(&loaded, &checks, trial).run()?;
    let recorder = Recorder::new(trial, checks.iter().zip(&outcomes));
    recorder.record(&mut loaded, checks.iter().zip(outcomes));
    Ok((loaded.into_iter().map(Loaded::into_outcome).collect(), dispatch))
}
