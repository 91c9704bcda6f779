//! What is right.

use super::process::{Control, Halt};
use super::{Attempt, Failure, Solver, Verdict, attempt};
use crate::grid::Answer;
use crate::rules::{Assumed, Case, Input, Map, Options, Rules, Tier};
use crate::{interpret, judge_format};

#[derive(Clone, Copy)]
pub struct Oracle {
    pub rules: Rules,
    pub assumed: Assumed,
}

/// A case and its right answer: one for each reading, where either is taken and they differ.
#[derive(Clone)]
pub struct Sent<'a> {
    pub case: Case<&'a Map>,
    pub answers: Vec<(Options, Answer)>,
}

impl Sent<'_> {
    pub fn verdict(&self, number: i64) -> Verdict {
        match self.answers.iter().find(|&&(_, answer)| judge_format::number(answer) == number) {
            None => Verdict::Wrong(Failure::WrongAnswer),
            Some((options, _)) if self.answers.len() > 1 => Verdict::RightUnder(options.pads),
            Some(_) => Verdict::Right,
        }
    }

    /// The right number, or each with its reading.
    pub fn expected(&self) -> String {
        let numbers =
            self.answers.iter().map(|&(options, answer)| match judge_format::number(answer) {
                number if self.answers.len() > 1 => format!("{number} with pads {}", options.pads),
                number => number.to_string(),
            });
        numbers.collect::<Vec<_>>().join(" or ")
    }

    /// What the judge expects for these cases. Empty if that depends on the reading.
    pub fn output(cases: &[Self]) -> String {
        let answers =
            cases.iter().map(|sent| (sent.answers.len() == 1).then_some(sent.answers[0].1));
        let answers: Option<Vec<_>> = answers.collect();
        answers.map_or(String::new(), |answers| {
            cases[0].case.map.rules().judge().format.output(&answers)
        })
    }
}

impl Oracle {
    pub fn solve<'a>(&self, case: Case<&'a Map>) -> Sent<'a> {
        let readings = self.assumed.readings().take(1 + usize::from(case.map.has_links()));
        let solve = |options| (options, interpret::answer(case.map, case.query(options)));
        let mut answers: Vec<_> = readings.map(solve).collect();
        answers.dedup_by_key(|&mut (_, answer)| answer);
        Sent { case, answers }
    }

    /// `None` if the input must not be used.
    pub fn tier(&self, input: &Input) -> Option<Tier> {
        self.rules.inputs().tier(self.assumed, input)
    }

    /// Runs the solver. The verdict is that of the first case which is not plainly right.
    pub fn judge(
        &self,
        solver: &dyn Solver,
        input: &Input,
        control: Control<'_>,
    ) -> Result<(Verdict, Attempt), Halt> {
        let attempt =
            attempt(solver, &input.iter().map(Case::as_ref).collect::<Vec<_>>(), control)?;
        let verdict = match &attempt.numbers {
            Err(bad_run) => Verdict::Wrong(bad_run.failure),
            Ok(numbers) => {
                let printed = input.iter().zip(numbers);
                let mut verdicts =
                    printed.map(|(case, &number)| self.solve(case.as_ref()).verdict(number));
                verdicts.find(|&verdict| verdict != Verdict::Right).unwrap_or(Verdict::Right)
            }
        };
        Ok((verdict, attempt))
    }
}
