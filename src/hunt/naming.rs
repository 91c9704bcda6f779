//! Finds the entry of the catalogue that a wrong program behaves like.
//!
//! A wrong name is worse than none. So one different answer rules an entry out, and the program is
//! also tried where the other entries go wrong, in case it has two mistakes.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Example, Hunt, generate};
use crate::parallel;
use crate::rules::{Case, Input, Map, Mistake, Options, Tier};
use crate::solution::process::Control;
use crate::solution::{Verdict, attempt};

/// How many small inputs are made, from which those to try are picked.
const POOL: usize = 600;
/// On how many different cases the program has to give an entry's wrong answers.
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
    fn numbers(self, input: &Input) -> Vec<i64> {
        self.mistake.solve(&cases(input), self.options)
    }
}

impl Hunt<'_> {
    pub fn name_mistake(&self, example: &Example) -> Option<&'static Mistake> {
        let printed = example.attempt.numbers.as_ref().ok()?;
        let readings = |mistake| {
            self.oracle.assumed.readings().map(move |options| Suspect { mistake, options })
        };
        let all: Vec<_> = self.oracle.rules.mistakes().iter().flat_map(readings).collect();
        let mut suspects = all.clone();
        suspects.retain(|suspect| suspect.numbers(&example.input) == *printed);
        if suspects.is_empty() {
            return None;
        }

        let pool = self.pool(example);
        let mut time_left = TIME;
        let mut tried = HashSet::new();
        let mut new_traps = |entries: &[Suspect], each| -> Vec<&Input> {
            let picked = entries.iter().flat_map(|&it| self.traps(it, &pool).take(each));
            picked.filter(|&index| tried.insert(index)).map(|index| &pool[index]).collect()
        };
        self.rule_out(&mut suspects, &new_traps(&all, 1), &mut time_left)?;
        let evidence = new_traps(&suspects, EVIDENCE);
        self.rule_out(&mut suspects, &evidence, &mut time_left)?;
        let first = suspects[0].mistake;
        let is_alone = suspects.iter().all(|suspect| suspect.mistake.id == first.id);
        let is_proven = |&suspect: &Suspect| {
            let traps = self.traps(suspect, &pool).take(EVIDENCE);
            let wrong = traps.flat_map(|index| self.wrong_cases(suspect, &pool[index]));
            let texts = wrong.map(|case| self.oracle.rules.judge().input(&[case.as_ref()]));
            texts.collect::<HashSet<_>>().len() >= EVIDENCE
        };
        (is_alone && suspects.iter().any(is_proven)).then_some(first)
    }

    fn pool(&self, example: &Example) -> Vec<Input> {
        let tiers = [Tier::NoPads, Tier::ReadingsAgree, Tier::ReadingsDiffer];
        let numbers: Vec<_> = (0..POOL).collect();
        let small =
            |&k: &usize| generate::small(&self.oracle, self.seed, k, tiers[k % tiers.len()]);
        let mut pool = parallel::map(&numbers, self.jobs, small);
        // A mistake of capacity shows only on larger inputs, which take longer to run.
        let inputs = self.oracle.rules.inputs();
        if example.input.iter().any(|case| case.map.area() > inputs.traceable_side.pow(2)) {
            let cells = |input: &Input| input.iter().map(|case| case.map.area()).sum::<usize>();
            let first_round =
                (0..inputs.first_round).map(|k| generate::input(&self.oracle, self.seed, k));
            pool.extend(first_round.filter(|input| cells(input) <= MAX_CELLS));
        }
        let mut seen = HashSet::new();
        pool.retain(|input| {
            self.oracle.tier(input).is_some()
                && seen.insert(self.oracle.rules.judge().input(&cases(input)))
        });
        pool
    }

    /// The indexes of the inputs that an entry gets wrong.
    fn traps(&self, suspect: Suspect, pool: &[Input]) -> impl Iterator<Item = usize> {
        (0..pool.len())
            .filter(move |&index| self.wrong_cases(suspect, &pool[index]).next().is_some())
    }

    fn wrong_cases<'a>(
        &self,
        suspect: Suspect,
        input: &'a Input,
    ) -> impl Iterator<Item = &'a Case> {
        let is_wrong = |&(case, number): &(&Case, i64)| {
            matches!(self.oracle.solve(case.as_ref()).verdict(number), Verdict::Wrong(_))
        };
        input.iter().zip(suspect.numbers(input)).filter(is_wrong).map(|(case, _)| case)
    }

    /// Keeps the suspects that answer as the program does. `None` if none does, or if a run fails.
    fn rule_out(
        &self,
        suspects: &mut Vec<Suspect>,
        inputs: &[&Input],
        time_left: &mut Duration,
    ) -> Option<()> {
        let run = |index: usize, unwanted: &_| {
            let control =
                Control { unwanted: Some(unwanted), deadline: None, timeout: Some(self.timeout) };
            let attempt = attempt(self.solver, &cases(inputs[index]), control);
            (inputs[index], attempt.ok())
        };
        parallel::in_order(0..inputs.len(), self.jobs, run, |(input, attempt)| {
            let mut printed = None;
            if let Some(attempt) = attempt
                && attempt.run.own_time < *time_left
            {
                *time_left -= attempt.run.own_time;
                printed = attempt.numbers.ok();
            }
            suspects.retain(|suspect| Some(suspect.numbers(input)) == printed);
            if suspects.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (!suspects.is_empty()).then_some(())
    }
}

fn cases(input: &Input) -> Vec<Case<&Map>> {
    input.iter().map(Case::as_ref).collect()
}
