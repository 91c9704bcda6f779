//! Sends the checks in batches: first each file's, and then those that passed across files.

use std::ops::ControlFlow;

use super::plan::Planned;
use super::{Dispatch, Trial};

use crate::parallel;
use crate::runner::Loaded;
use crate::solution::process::{Control, Halt};
use crate::solution::{CaseOutcome, Failure, Sent, judge_batch};
use crate::source::Problem;

/// A program that times out on this many runs, and has ended on none, is not tried further.
const TIMEOUTS_TO_GIVE_UP: usize = 4;

pub struct Batches<'a> {
    checks: &'a [Planned],
    trial: Trial<'a>,
    /// For each check, its case if it can be sent.
    cases: Vec<Option<Sent<'a>>>,
    outcomes: Vec<Option<CaseOutcome>>,
}

/// Why a pass ended before its last batch.
enum Stop {
    FailedFast,
    GaveUp,
    Halted(Halt),
}

impl<'a> Batches<'a> {
    pub fn new(loaded: &'a [Loaded], checks: &'a [Planned], trial: Trial<'a>) -> Self {
        let cases = checks.iter().map(|check| check.case(loaded)).collect();
        Self { checks, trial, cases, outcomes: checks.iter().map(|_| None).collect() }
    }

    /// An outcome or none for each check.
    pub fn run(mut self) -> Result<(Vec<Option<CaseOutcome>>, Dispatch), Problem> {
        let first = self.cases.iter().flatten().next();
        let size = first.map_or(1, |sent| sent.case.map.rules().judge().max_cases);
        let checks = self.checks;
        let file = |index: &usize| checks[*index].file;

        let sendable: Vec<usize> =
            (0..checks.len()).filter(|&index| self.cases[index].is_some()).collect();
        let by_file =
            sendable.chunk_by(|a, b| file(a) == file(b)).flat_map(|file| file.chunks(size));
        let mut stop = self.send(&by_file.collect::<Vec<_>>());
        let passed = self.passed();
        if stop.is_none() {
            let across = passed
                .chunks(size)
                .filter(|batch| batch.first().map(file) != batch.last().map(file));
            stop = self.send(&across.collect::<Vec<_>>());
        }

        let mut dispatch =
            Dispatch { failed_across_files: self.passed() != passed, ..Dispatch::default() };
        const TIMED_OUT: &str = "the program had timed out on earlier ones";
        let unreached = match stop {
            Some(Stop::Halted(Halt::CannotStart(problem))) => return Err(problem),
            Some(Stop::Halted(Halt::Stopped)) => {
                dispatch.is_interrupted = true;
                "the run was interrupted"
            }
            Some(Stop::FailedFast) => "the run stopped at the first failure",
            Some(Stop::GaveUp) | None => TIMED_OUT,
        };
        for (check, case_outcome) in checks.iter().zip(&self.outcomes) {
            *match (check.truth, case_outcome) {
                (Err(why), _) => dispatch.unsent.entry(why).or_default(),
                (Ok(_), None) => dispatch.unsent.entry(unreached).or_default(),
                (Ok(_), Some(CaseOutcome::Untried)) => {
                    dispatch.unsent.entry(TIMED_OUT).or_default()
                }
                (Ok(_), Some(_)) => &mut dispatch.sent,
            } += 1;
        }
        Ok((self.outcomes, dispatch))
    }

    fn passed(&self) -> Vec<usize> {
        (0..self.outcomes.len())
            .filter(|&index| matches!(self.outcomes[index], Some(CaseOutcome::Passed(_))))
            .collect()
    }

    /// A batch is the indexes of its checks. Only a failure replaces an earlier outcome.
    fn send(&mut self, batches: &[&[usize]]) -> Option<Stop> {
        let Trial { solver, jobs, fail_fast, on_progress, .. } = self.trial;
        let judge = |index: usize, unwanted: &_| {
            let batch: Vec<_> =
                batches[index].iter().filter_map(|&check| self.cases[check].clone()).collect();
            judge_batch(solver, &batch, Control { unwanted: Some(unwanted), ..Control::default() })
        };
        let mut done = 0;
        let mut has_only_timed_out = true;
        on_progress(done, batches.len());
        parallel::in_order(0..batches.len(), jobs, judge, |judged| {
            let judged = match judged {
                Ok(judged) => judged,
                Err(halt) => return ControlFlow::Break(Stop::Halted(halt)),
            };
            let mut has_failed = false;
            for (&check, case_outcome) in batches[done].iter().zip(judged) {
                let is_failure = matches!(case_outcome, CaseOutcome::Failed(_));
                has_failed |= is_failure;
                has_only_timed_out &= match &case_outcome {
                    CaseOutcome::Failed(failed) => failed.bad_run.failure == Failure::Timeout,
                    CaseOutcome::Untried => true,
                    CaseOutcome::Passed(_) => false,
                };
                if is_failure || self.outcomes[check].is_none() {
                    self.outcomes[check] = Some(case_outcome);
                }
            }
            done += 1;
            on_progress(done, batches.len());
            if fail_fast && has_failed {
                ControlFlow::Break(Stop::FailedFast)
            } else if has_only_timed_out && done == TIMEOUTS_TO_GIVE_UP {
                ControlFlow::Break(Stop::GaveUp)
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
