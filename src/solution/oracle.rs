//! What is right.

use super::attempt::{Attempt, attempt};
use super::process::{Control, Halt};
use super::{Failure, Solver, Verdict};
use crate::grid::Answer;
use crate::interpret;
use crate::judge::{self, Case, Input};
use crate::rules::{Assumed, Map, Options, Rules};

#[derive(Clone)]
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
        match self.answers.iter().find(|&&(_, answer)| judge::number(answer) == number) {
            None => Verdict::Wrong(Failure::WrongAnswer),
            Some((options, _)) if self.answers.len() > 1 => Verdict::Follows(options.reading()),
            Some(_) => Verdict::Right,
        }
    }

    /// The right number, or each with its reading.
    pub fn expected(&self) -> String {
        if let [(_, only)] = self.answers[..] {
            return judge::number(only).to_string();
        }
        let each = self.answers.iter().map(|&(options, answer)| {
            format!("{} with {}", judge::number(answer), options.reading())
        });
        each.collect::<Vec<_>>().join(" or ")
    }

    /// What the judge expects for these cases. Empty if that depends on the reading.
    pub fn output(cases: &[Self]) -> String {
        let mut answers = Vec::new();
        for sent in cases {
            let [(_, answer)] = sent.answers[..] else { return String::new() };
            answers.push(answer);
        }
        judge::output(cases[0].case.map.rules(), &answers)
    }
}

impl Oracle {
    pub fn solve<'a>(&self, case: Case<&'a Map>) -> Sent<'a> {
        let mut answers = Vec::new();
        for options in self.assumed.readings() {
            if answers.is_empty() || case.map.has_two_readings() {
                answers.push((options, interpret::answer(case.map, case.query(options))));
            }
        }
        answers.dedup_by_key(|&mut (_, answer)| answer);
        Sent { case, answers }
    }

    /// Runs the solver. The verdict is that of the first case which is not plainly right.
    pub fn judge(
        &self,
        solver: &dyn Solver,
        input: &Input,
        control: Control<'_>,
    ) -> Result<(Verdict, Attempt), Halt> {
        let cases: Vec<_> = input.iter().map(Case::as_ref).collect();
        let attempt = attempt(solver, &cases, control)?;
        let verdict = match &attempt.numbers {
            Ok(numbers) => self.verdict(cases, numbers),
            Err(bad_run) => Verdict::Wrong(bad_run.failure),
        };
        Ok((verdict, attempt))
    }

    fn verdict(&self, cases: Vec<Case<&Map>>, printed: &[i64]) -> Verdict {
        for (case, &number) in cases.into_iter().zip(printed) {
            let verdict = self.solve(case).verdict(number);
            if verdict != Verdict::Right {
                return verdict;
            }
        }
        Verdict::Right
    }
}
