//! Judged runs, and those on the trivial inputs.

use std::ops::ControlFlow;
use std::time::Duration;

use super::process::{Control, End, Halt};
use super::{Attempt, Oracle, Solver, Verdict};
use crate::judge::{self, Input};
use crate::parallel;
use crate::source::text::{clip, quote};

/// An input, and a run on it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: Input,
    pub verdict: Verdict,
    pub attempt: Attempt,
}

impl Trial {
    pub fn run(
        solver: &dyn Solver,
        oracle: &Oracle,
        input: Input,
        control: Control<'_>,
    ) -> Result<Self, Halt> {
        let (verdict, attempt) = oracle.judge(solver, &input, control)?;
        Ok(Self { input, verdict, attempt })
    }
}

/// Runs on the rule set's samples, whose answers differ. After a timeout there are no more.
pub struct Trivial(pub Vec<Trial>);

impl Trivial {
    pub fn run(
        solver: &dyn Solver,
        oracle: &Oracle,
        jobs: usize,
        timeout: Duration,
    ) -> Result<Self, Halt> {
        let samples = oracle.rules.samples().iter();
        let inputs: Vec<_> =
            samples.map(|sample| judge::read_valid(&sample.input, &oracle.rules)).collect();
        let run = |index: usize, unwanted: &_| {
            let control =
                Control { unwanted: Some(unwanted), timeout: Some(timeout), deadline: None };
            Trial::run(solver, oracle, inputs[index].clone(), control)
        };
        let mut trials = Vec::new();
        parallel::in_order(0..inputs.len(), jobs, run, |trial| {
            let goes_on = trial.as_ref().is_ok_and(|trial| !trial.attempt.has_timed_out());
            trials.push(trial);
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        trials.into_iter().collect::<Result<_, _>>().map(Self)
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.0.iter().map(|trial| &trial.attempt)
    }

    pub fn has_one_output(&self) -> bool {
        self.attempts().all(|attempt| attempt.run.stdout == self.0[0].attempt.run.stdout)
    }

    /// What the program did.
    pub fn account(&self) -> String {
        let printed = |attempt: &Attempt| {
            quote(&clip(String::from_utf8_lossy(&attempt.run.stdout).trim(), 20))
        };
        let first = &self.0[0].attempt;
        match self
            .attempts()
            .find(|attempt| attempt.run.end != End::Finished)
            .map(|attempt| &attempt.replies)
        {
            Some(Err(bad_run)) if self.attempts().any(Attempt::has_timed_out) => {
                format!("hung ({bad_run})")
            }
            Some(Err(bad_run)) => format!("failed ({bad_run})"),
            _ if self.has_one_output() && first.run.stdout.is_empty() => {
                "printed nothing".to_owned()
            }
            _ if self.has_one_output() => {
                format!("printed the same, {}, though their answers differ", printed(first))
            }
            _ => format!(
                "printed {}",
                self.attempts().map(printed).collect::<Vec<_>>().join(" and ")
            ),
        }
    }
}
