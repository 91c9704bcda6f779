//! Finds the typical mistake that a wrong program behaves like.
//!
//! A wrong name is worse than none. So one different answer rules a mistake out, and the program is
//! also tried where the other mistakes go wrong, in case it has two.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Example, Hunt};
use crate::judge::{self, Case, Input};
use crate::mistakes::{self, Mistake};
use crate::parallel;
use crate::rules::{Map, Options};
use crate::solution::process::Control;
use crate::solution::{Verdict, attempt};

/// How many small inputs are made, from which those to try are picked.
const POOL: usize = 600;
/// On how many different cases the program has to give a mistake's wrong answers.
const EVIDENCE: usize = 8;
const MAX_CELLS: usize = 130_000;
/// Of the program's own time, so that a busy machine changes no name.
const TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
struct Suspect {
    mistake: &'static Mistake,
    options: Options,
}

impl Suspect {
    fn numbers(self, input: &Input) -> Vec<judge::Reply> {
        self.mistake.replies(&cases(input), self.options)
    }
}

/// The suspects that still answer as the program does.
struct Inquiry<'a> {
    hunt: &'a Hunt<'a>,
    suspects: Vec<Suspect>,
    pool: Vec<Input>,
    /// Indexes into the pool.
    tried: HashSet<usize>,
    time_left: Duration,
}

impl Hunt<'_> {
    pub fn name_mistake(&self, example: &Example) -> Option<&'static Mistake> {
        let printed = example.attempt.replies.as_ref().ok()?;
        let mut all = Vec::new();
        for mistake in mistakes::of(&self.oracle.rules) {
            for options in self.oracle.assumed.readings() {
                all.push(Suspect { mistake, options });
            }
        }
        let mut suspects = all.clone();
        suspects.retain(|suspect| suspect.numbers(&example.input) == *printed);
        if suspects.is_empty() {
            return None;
        }

        let pool = self.pool(example);
        let mut inquiry =
            Inquiry { hunt: self, suspects, pool, tried: HashSet::new(), time_left: TIME };
        inquiry.try_traps_of(&all, 1);
        inquiry.try_traps_of(&inquiry.suspects.clone(), EVIDENCE);
        let first = inquiry.suspects.first()?.mistake;
        let is_alone = inquiry.suspects.iter().all(|suspect| suspect.mistake.id == first.id);
        let is_proven = inquiry.suspects.iter().any(|&suspect| inquiry.is_proven(suspect));
        if is_alone && is_proven { Some(first) } else { None }
    }

    fn pool(&self, example: &Example) -> Vec<Input> {
        let inputs = self.inputs;
        let numbers: Vec<_> = (0..POOL).collect();
        let mut pool = parallel::map(&numbers, self.jobs, |&number| {
            inputs.seeded_small(self.seed, number, number % inputs.ranks())
        });
        // A mistake of capacity shows only on larger inputs, which take longer to run.
        if example.input.iter().any(|case| case.map.area() > inputs.traceable_side().pow(2)) {
            let first_round =
                (0..inputs.first_round()).map(|number| inputs.seeded(self.seed, number));
            pool.extend(first_round.filter(|input| judge::cells(input) <= MAX_CELLS));
        }
        let mut seen = HashSet::new();
        pool.retain(|input| {
            inputs.rank(input).is_some() && seen.insert(judge::input(&cases(input)))
        });
        pool
    }
}

impl Inquiry<'_> {
    /// Runs the program where these go wrong, on so many inputs for each.
    fn try_traps_of(&mut self, entries: &[Suspect], each: usize) {
        let mut indexes = Vec::new();
        for &entry in entries {
            indexes.extend(self.traps(entry, each));
        }
        indexes.retain(|&index| self.tried.insert(index));

        let Self { hunt, pool, suspects, time_left, .. } = self;
        let run = |nth: usize, unwanted: &_| {
            let control =
                Control { unwanted: Some(unwanted), deadline: None, timeout: Some(hunt.timeout) };
            let input = &pool[indexes[nth]];
            (input, attempt(hunt.solver, &hunt.oracle.solve_all(input), control))
        };
        parallel::in_order(0..indexes.len(), hunt.jobs, run, |(input, attempt)| {
            let mut printed = None;
            if let Ok(attempt) = attempt
                && attempt.run.own_time < *time_left
            {
                *time_left -= attempt.run.own_time;
                printed = attempt.replies.ok();
            }
            suspects.retain(|suspect| Some(suspect.numbers(input)) == printed);
            if suspects.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// The indexes of the first inputs that a suspect gets wrong.
    fn traps(&self, suspect: Suspect, most: usize) -> Vec<usize> {
        let is_trap = |&index: &usize| !self.wrong_cases(suspect, &self.pool[index]).is_empty();
        (0..self.pool.len()).filter(is_trap).take(most).collect()
    }

    fn wrong_cases<'a>(&self, suspect: Suspect, input: &'a Input) -> Vec<&'a Case> {
        let mut wrong = Vec::new();
        for (case, number) in input.iter().zip(suspect.numbers(input)) {
            if let Verdict::Wrong(_) = self.hunt.oracle.solve(case.as_ref()).verdict(&number) {
                wrong.push(case);
            }
        }
        wrong
    }

    fn is_proven(&self, suspect: Suspect) -> bool {
        let mut different = HashSet::new();
        for index in self.traps(suspect, EVIDENCE) {
            for case in self.wrong_cases(suspect, &self.pool[index]) {
                different.insert(judge::input(&[case.as_ref()]));
            }
        }
        different.len() >= EVIDENCE
    }
}

fn cases(input: &Input) -> Vec<Case<&Map>> {
    input.iter().map(Case::as_ref).collect()
}
