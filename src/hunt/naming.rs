//! Finds the entry of the catalogue that a wrong program behaves like.
//!
//! A wrong name is worse than none. So one different answer rules an entry out, and the program is
//! also tried where the other entries go wrong, in case it has two mistakes.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Example, Hunt, generate};
use crate::parallel;
use crate::rules::{Case, Input, Map, Mistake, Options, Tier};
use crate::solution::process::Control;
use crate::solution::{Verdict, attempt};

/// How many small inputs are made, from which those to try are picked.
const POOL: usize = 600;
/// On how many inputs the program has to give an entry's wrong answers.
const EVIDENCE: usize = 8;
const TIME: Duration = Duration::from_secs(20);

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

        let pool = self.pool();
        let deadline = Instant::now() + TIME;
        let mut tried = HashSet::new();
        for (entries, inputs_each) in [(Some(all), 1), (None, EVIDENCE)] {
            let entries = entries.unwrap_or_else(|| suspects.clone());
            let picked = entries.iter().flat_map(|&it| self.traps(it, &pool).take(inputs_each));
            let inputs: Vec<_> =
                picked.filter(|&index| tried.insert(index)).map(|index| &pool[index]).collect();
            self.rule_out(&mut suspects, &inputs, deadline)?;
        }
        let first = suspects[0].mistake;
        let is_alone = suspects.iter().all(|suspect| suspect.mistake.id == first.id);
        let is_proven =
            suspects.iter().any(|&it| self.traps(it, &pool).nth(EVIDENCE - 1).is_some());
        (is_alone && is_proven).then_some(first)
    }

    fn pool(&self) -> Vec<Input> {
        let tiers = [Tier::NoPads, Tier::ReadingsAgree, Tier::ReadingsDiffer];
        let numbers: Vec<_> = (0..POOL).collect();
        let small =
            |&k: &usize| generate::small(&self.oracle, self.seed, k, tiers[k % tiers.len()]);
        let mut pool = parallel::map(&numbers, self.jobs, small);
        let mut seen = HashSet::new();
        pool.retain(|input| {
            self.oracle.tier(input).is_some()
                && seen.insert(self.oracle.rules.judge().input(&cases(input)))
        });
        pool
    }

    /// The indexes of the inputs that an entry gets wrong.
    fn traps(&self, suspect: Suspect, pool: &[Input]) -> impl Iterator<Item = usize> {
        (0..pool.len()).filter(move |&index| {
            pool[index].iter().zip(suspect.numbers(&pool[index])).any(|(case, number)| {
                matches!(self.oracle.solve(case.as_ref()).verdict(number), Verdict::Wrong(_))
            })
        })
    }

    /// Keeps the suspects that answer as the program does. `None` if none does, or if a run fails.
    fn rule_out(
        &self,
        suspects: &mut Vec<Suspect>,
        inputs: &[&Input],
        deadline: Instant,
    ) -> Option<()> {
        let run = |index: usize, unwanted: &_| {
            let control = Control {
                unwanted: Some(unwanted),
                deadline: Some(deadline),
                timeout: Some(self.timeout),
            };
            let attempt = attempt(self.solver, &cases(inputs[index]), control);
            (inputs[index], attempt.ok().and_then(|attempt| attempt.numbers.ok()))
        };
        parallel::in_order(0..inputs.len(), self.jobs, run, |(input, printed)| {
            suspects.retain(|suspect| Some(suspect.numbers(input)) == printed);
            if suspects.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (!suspects.is_empty()).then_some(())
    }
}

fn cases(input: &Input) -> Vec<Case<&Map>> {
    input.iter().map(Case::as_ref).collect()
}
