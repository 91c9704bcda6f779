//! Tests the user's own solver in place of the built-in one.

mod plan;
mod record;

use std::ops::ControlFlow;

pub use plan::{Dispatch, sendable};
use plan::{Planned, plan};
use record::Recorder;

use super::{FileOutcome, Loaded, Status, Suite, Summary};
use crate::external::{Ruling, Sent, Solver, judge_batch};
use crate::judge::MAX_CASES;
use crate::model::{Options, Rules};
use crate::parallel;
use crate::process::{Control, Halt};
use crate::source::{Code, Problem};

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub solver: &'a dyn Solver,
    /// What the solver is taken to follow, since the judge's format cannot say.
    pub options: Options,
    /// Whether to suggest `--input-file` when the signs point to it.
    pub may_open_file: bool,
}

pub struct Tested {
    pub files: Vec<FileOutcome>,
    pub dispatch: Dispatch,
    /// Whether a case failed only in a batch that spans files.
    pub failed_across_files: bool,
}

/// Told how many runs are done, of how many.
pub type OnProgress<'a> = &'a dyn Fn(usize, usize);

impl Suite {
    /// Runs on files that are loaded already, since the caller needs their rule set first.
    pub fn run_trial(
        &self,
        mut loaded: Vec<Loaded>,
        trial: Trial<'_>,
        on_progress: OnProgress<'_>,
        mut take: impl FnMut(FileOutcome),
    ) -> Result<(Summary, Tested), Halt> {
        let mut in_shard = self.files.iter().map(|found| self.is_in_shard(found));
        let others: Vec<_> = loaded.extract_if(.., |_| in_shard.next() == Some(false)).collect();
        let mut tested = test(loaded, trial, self.jobs, self.fail_fast, on_progress)?;
        let mut summary = Summary::default();
        let _ = tested
            .files
            .drain(..)
            .try_for_each(|file| self.hand_over(file, &mut summary, &mut take));
        let has_work = |file: &Loaded| {
            file.has_errors() || plan(file, trial.options).iter().any(|check| check.case.is_ok())
        };
        if summary.total() == summary.skipped && !others.iter().any(has_work) {
            summary.errors.push(match tested.dispatch.total() {
                0 => self.nothing_to_run(summary.skipped > 0),
                _ => self.error(nothing_sent()),
            });
        }
        Ok((summary, tested))
    }
}

pub fn nothing_sent() -> Problem {
    Problem::error(Code::NothingToRun, "nothing to run: no check can be sent to the solver")
        .help("tunnel's judge asks `reachable within L`, and warp's the `time` from corner to corner of a square map")
}

/// The one rule set of the puzzles that would run, if there are any.
pub fn common_rules(loaded: &[Loaded]) -> Result<Option<Rules>, Problem> {
    let mut all = loaded
        .iter()
        .flat_map(|file| &file.items)
        .filter_map(|item| Some(item.runnable()?.map.rules()));
    let first = all.next();
    if all.any(|rules| Some(rules) != first) {
        return Err(Problem::error(
            Code::Usage,
            "both tunnel and warp puzzles are selected, but a program solves one of them",
        )
        .help("add `--rules tunnel` or `--rules warp`"));
    }
    Ok(first)
}

/// A case, by its file and its place in that file's plan.
type Slot = (usize, usize);

pub fn test(
    mut loaded: Vec<Loaded>,
    trial: Trial<'_>,
    jobs: usize,
    fail_fast: bool,
    on_progress: OnProgress<'_>,
) -> Result<Tested, Halt> {
    let plans: Vec<Vec<Planned<'_>>> =
        loaded.iter().map(|file| plan(file, trial.options)).collect();
    let mut rulings: Vec<Vec<Option<Ruling>>> =
        plans.iter().map(|plan| plan.iter().map(|_| None).collect()).collect();
    let sent = |&(file, index): &Slot| plans[file][index].case.as_ref().ok();
    let slots: Vec<Slot> = (0..plans.len())
        .flat_map(|file| (0..plans[file].len()).map(move |index| (file, index)))
        .filter(|slot| sent(slot).is_some())
        .collect();
    let is_tunnel =
        slots.first().and_then(sent).is_some_and(|sent| sent.case.map.rules() == Rules::Tunnel);
    let size = if is_tunnel { MAX_CASES } else { 1 };

    // Returns whether any case failed.
    let run = |batches: Vec<&[Slot]>,
               rulings: &mut Vec<Vec<Option<Ruling>>>,
               keeps_passes: bool| {
        let (mut done, mut has_failed) = (0, false);
        let judge = |index: usize, unwanted: &_| {
            let batch: Vec<Sent<'_>> = batches[index].iter().filter_map(sent).cloned().collect();
            judge_batch(
                trial.solver,
                &batch,
                Control { unwanted: Some(unwanted), ..Control::default() },
            )
        };
        let halt = parallel::in_order(0..batches.len(), jobs, judge, |judged| {
            let judged = match judged {
                Ok(judged) => judged,
                Err(halt) => return ControlFlow::Break(Some(halt)),
            };
            for (&(file, index), ruling) in batches[done].iter().zip(judged) {
                let is_failure = matches!(ruling, Ruling::Failed(_));
                has_failed |= is_failure;
                if is_failure || keeps_passes {
                    rulings[file][index] = Some(ruling);
                }
            }
            done += 1;
            on_progress(done, batches.len());
            if fail_fast && has_failed {
                ControlFlow::Break(None)
            } else {
                ControlFlow::Continue(())
            }
        });
        halt.flatten().map_or(Ok(has_failed), Err)
    };

    let by_file = slots.chunk_by(|a, b| a.0 == b.0).flat_map(|file| file.chunks(size));
    let has_failed = run(by_file.collect(), &mut rulings, true)?;
    let mut failed_across_files = false;
    if !(fail_fast && has_failed) {
        let passed: Vec<Slot> = slots
            .iter()
            .copied()
            .filter(|&(file, index)| matches!(rulings[file][index], Some(Ruling::Passed(_))))
            .collect();
        let across = passed.chunks(size).filter(|batch| batch[0].0 != batch[batch.len() - 1].0);
        failed_across_files = run(across.collect(), &mut rulings, false)?;
    }

    let dispatch = Dispatch::of(plans.iter().flatten());
    let recorder = Recorder::new(
        trial,
        slots
            .iter()
            .filter_map(|slot| Some((sent(slot)?.expected, rulings[slot.0][slot.1].as_ref()?))),
    );
    let results: Vec<Vec<_>> =
        plans.iter().map(|plan| plan.iter().map(|check| check.place).collect()).collect();
    for ((file, planned), rulings) in loaded.iter_mut().zip(results).zip(rulings) {
        recorder.record(file, planned.into_iter().zip(rulings));
    }
    let mut files: Vec<FileOutcome> = loaded.into_iter().map(Loaded::into_outcome).collect();
    for puzzle in files
        .iter_mut()
        .flat_map(|file| &mut file.puzzles)
        .filter(|puzzle| puzzle.status == Status::Skipped)
    {
        puzzle.note.get_or_insert_with(|| "not sent".to_owned());
    }
    Ok(Tested { files, dispatch, failed_across_files })
}
