//! Looks for an input that a solver gets wrong, and shrinks it.
//!
//! Input `k` depends only on the seed and `k`, and of runs made side by side the earliest in
//! order wins. So the number of threads changes nothing.

mod example;
mod generate;
mod oracle;
mod shrink;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub use example::Example;
pub use oracle::Oracle;
use shrink::Shrinker;

use crate::parallel;
use crate::rules::{Input, Pads, TRIVIAL};
use crate::solution::process::{Control, End, Halt};
use crate::solution::{Attempt, Solver, Verdict};

/// What ends the shrinking, if it is not done by then.
#[derive(Clone, Copy)]
pub enum ShrinkLimit {
    Time(Duration),
    /// Runs of the solver. With one job, this gives the same result on any machine.
    #[cfg(test)]
    Steps(usize),
}

pub struct Hunt<'a> {
    pub solver: &'a dyn Solver,
    pub oracle: Oracle,
    pub seed: u64,
    /// These two end the search, but never its first round.
    pub budget: Duration,
    pub max_inputs: usize,
    pub shrink_limit: ShrinkLimit,
    pub jobs: usize,
    pub on_progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

pub enum Progress<'a> {
    Searching { inputs: usize },
    Shrinking(&'a Input),
}

/// An input, and a run on it that was not plainly right.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub input: Input,
    pub verdict: Verdict,
    pub attempt: Attempt,
}

#[derive(Debug)]
pub enum HuntOutcome {
    /// The two trivial inputs did not get two answers.
    BadSetUp(Box<[Attempt; 2]>),
    Nothing {
        /// The reading of the pads that the solver has shown, unless one was asked for.
        follows: Option<Pads>,
        is_interrupted: bool,
    },
    /// One example, or one for each reading if the solver mixes them.
    Counterexample { examples: Vec<Example>, shrinking: Shrinking },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

impl Tried {
    fn add(&mut self, input: &Input) {
        self.inputs += 1;
        self.cases += input.len();
        self.longest_side = input
            .iter()
            .map(|case| case.map.rows().max(case.map.cols()))
            .fold(self.longest_side, usize::max);
    }
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<(HuntOutcome, Tried), Halt> {
        let mut search = Search::default();
        let outcome = match self.search(&mut search) {
            Ok(Searched::Found(sightings)) => {
                let (sightings, shrinking) = Shrinker::new(self).run(sightings)?;
                let examples =
                    sightings.into_iter().map(|sighting| Example::new(&self.oracle, sighting));
                HuntOutcome::Counterexample { examples: examples.collect(), shrinking }
            }
            Ok(Searched::BadSetUp(attempts)) => HuntOutcome::BadSetUp(attempts),
            Ok(Searched::Nothing) => {
                HuntOutcome::Nothing { follows: search.follows(), is_interrupted: false }
            }
            Err(Halt::Stopped) => {
                HuntOutcome::Nothing { follows: search.follows(), is_interrupted: true }
            }
            Err(halt) => return Err(halt),
        };
        Ok((outcome, search.tried))
    }

    fn observe(&self, input: Input, control: Control<'_>) -> Result<Sighting, Halt> {
        let (verdict, attempt) = self.oracle.judge(self.solver, &input, control)?;
        Ok(Sighting { input, verdict, attempt })
    }

    fn search(&self, search: &mut Search) -> Result<Searched, Halt> {
        let started = Instant::now();
        let first_round = self.oracle.rules.inputs().first_round;
        let try_input = |k: usize, unwanted: &_| {
            let is_over = k >= first_round && started.elapsed() >= self.budget;
            let control = Control { unwanted: Some(unwanted), ..Control::default() };
            (!is_over)
                .then(|| self.observe(generate::input(&self.oracle, self.seed, k), control))
                .transpose()
        };

        let mut trivial = Vec::new();
        parallel::in_order(0..TRIVIAL, self.jobs, try_input, |sighting| {
            trivial.extend(sighting.transpose());
            ControlFlow::<()>::Continue(())
        });
        let trivial = trivial.into_iter().collect::<Result<Vec<_>, _>>()?;
        let [first, second] = [0, 1].map(|k| &trivial[k].attempt);
        if first.run.stdout == second.run.stdout
            || [first, second].iter().all(|attempt| attempt.run.end != End::Finished)
        {
            return Ok(Searched::BadSetUp(Box::new([first.clone(), second.clone()])));
        }

        let mut found = trivial.into_iter().find_map(|sighting| search.note(sighting)).map(Ok);
        if found.is_none() {
            let rest = TRIVIAL..self.max_inputs.clamp(first_round, usize::MAX / 2);
            let ended = parallel::in_order(rest, self.jobs, try_input, |sighting| {
                (self.on_progress)(Progress::Searching { inputs: search.tried.inputs });
                match sighting {
                    Ok(Some(sighting)) => {
                        search.note(sighting).map_or(ControlFlow::Continue(()), |found| {
                            ControlFlow::Break(Some(Ok(found)))
                        })
                    }
                    Ok(None) => ControlFlow::Break(None),
                    Err(halt) => ControlFlow::Break(Some(Err(halt))),
                }
            });
            found = ended.flatten();
        }
        Ok(found.transpose()?.map_or(Searched::Nothing, Searched::Found))
    }
}

enum Searched {
    BadSetUp(Box<[Attempt; 2]>),
    Nothing,
    Found(Vec<Sighting>),
}

#[derive(Default)]
struct Search {
    tried: Tried,
    /// The first map on which the solver showed a reading.
    reading: Option<Sighting>,
}

impl Search {
    /// Returns the evidence, once there is enough.
    fn note(&mut self, sighting: Sighting) -> Option<Vec<Sighting>> {
        self.tried.add(&sighting.input);
        match (sighting.verdict, &self.reading) {
            (Verdict::Wrong(_), _) => return Some(vec![sighting]),
            (Verdict::RightUnder(_), Some(first)) if first.verdict != sighting.verdict => {
                return Some(vec![first.clone(), sighting]);
            }
            (Verdict::RightUnder(_), None) => self.reading = Some(sighting),
            (Verdict::RightUnder(_) | Verdict::Right, _) => {}
        }
        None
    }

    fn follows(&self) -> Option<Pads> {
        match self.reading.as_ref()?.verdict {
            Verdict::RightUnder(pads) => Some(pads),
            Verdict::Right | Verdict::Wrong(_) => None,
        }
    }
}
