//! Looks for an input that a solver gets wrong, and shrinks it.
//!
//! Input `k` depends only on the seed and `k`, and of runs made side by side the earliest in
//! order wins. So the number of threads changes nothing.

mod example;
mod generate;
mod naming;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod timeout;

use std::time::Duration;

pub use example::{Example, WrongCase};
use search::Search;
use shrink::Shrinker;

use crate::rules::{Input, Pads};
use crate::solution::process::{Control, Halt};
use crate::solution::set_up::{Trial, Trivial};
use crate::solution::{Oracle, Solver};

/// What ends the shrinking, if it is not done by then.
#[derive(Clone, Copy)]
pub enum ShrinkLimit {
    Time(Duration),
    /// The cells of all the inputs that are tried. With one job, any machine gets the same result.
    Cells(usize),
}

pub struct Hunt<'a> {
    pub solver: &'a dyn Solver,
    /// The same solver without the user's limits on stack and memory, if there are any.
    pub unlimited: Option<&'a dyn Solver>,
    pub oracle: Oracle,
    pub seed: u64,
    /// These two end the search, but never its first round.
    pub budget: Duration,
    pub max_inputs: usize,
    /// The solver's own limit for a run.
    pub timeout: Duration,
    pub shrink_limit: ShrinkLimit,
    pub jobs: usize,
    pub on_progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

pub enum Progress<'a> {
    Searching { inputs: usize },
    Shrinking(&'a Input),
}

#[derive(Debug)]
pub enum HuntOutcome {
    Nothing {
        /// The reading of the pads that the solver has shown, unless one was asked for.
        follows: Option<Pads>,
        is_interrupted: bool,
    },
    /// One example, or one for each reading if the solver mixes them.
    Counterexample { examples: Vec<Example>, shrinking: Shrinking },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    Minimal,
    CutShort,
    /// A second run on the same input did not fail in the same way.
    Flaky,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tried {
    pub inputs: usize,
    pub cases: usize,
    pub longest_side: usize,
    /// The kind of input on which it timed out, though the judge may have none of that kind.
    pub doubtful_timeout: Option<&'static str>,
}

impl Hunt<'_> {
    /// It is an error if the solver does not seem to get its input.
    pub fn run(&self) -> Result<(HuntOutcome, Tried), Halt> {
        let mut search = Search::new(self);
        let outcome = match self.find(&mut search) {
            Ok(Some((trials, shrinking))) => {
                (self.on_progress)(Progress::Shrinking(&trials[0].input));
                let examples =
                    trials.into_iter().map(|trial| Example::new(self.solver, &self.oracle, trial));
                HuntOutcome::Counterexample { examples: examples.collect(), shrinking }
            }
            Ok(None) => HuntOutcome::Nothing { follows: search.follows(), is_interrupted: false },
            Err(Halt::Stopped) => {
                HuntOutcome::Nothing { follows: search.follows(), is_interrupted: true }
            }
            Err(halt) => return Err(halt),
        };
        Ok((outcome, search.tried))
    }

    fn find(&self, search: &mut Search<'_>) -> Result<Option<(Vec<Trial>, Shrinking)>, Halt> {
        let trivial = Trivial::run(self.solver, &self.oracle, self.jobs, self.timeout)?;
        match self.unlimited {
            // If it takes a limit to fail a trivial input, the set-up is right.
            Some(solver) => Trivial::run(solver, &self.oracle, self.jobs, self.timeout)?
                .check(solver, self.oracle.rules)?,
            None => trivial.check(self.solver, self.oracle.rules)?,
        }
        let finished = trivial.0.iter().filter(|trial| !trial.attempt.has_timed_out());
        let start_up = finished.map(|trial| trial.attempt.run.elapsed).max().unwrap_or_default();
        let mut found = trivial.0.into_iter().find_map(|trial| search.note(trial));
        while let Some(mut trials) =
            found.map_or_else(|| search.go_on(), |found| Ok(Some(found)))?
        {
            if !trials[0].attempt.has_timed_out() {
                return Shrinker::new(self).run(trials).map(Some);
            }
            let (trial, shrinking) = timeout::shrink(self, trials.remove(0), start_up)?;
            if trial.attempt.has_timed_out() {
                return Ok(Some((vec![trial], shrinking)));
            }
            found = search.note_run_alone(trial);
        }
        Ok(None)
    }

    fn trial(&self, input: Input, control: Control<'_>) -> Result<Trial, Halt> {
        Trial::run(self.solver, &self.oracle, input, control)
    }
}
