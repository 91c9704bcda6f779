//! What is right, which inputs are fair, and how much a failure on one proves.

use crate::grid::Answer;
use crate::interpret;
use crate::judge_format;
use crate::rules::{Assumed, Case, Input, Options, Pads, Rules, Tier};
use crate::solution::process::{Control, Halt};
use crate::solution::{Attempt, Failure, Solver, Verdict, attempt};

#[derive(Clone, Copy)]
pub struct Oracle {
    pub rules: Rules,
    pub assumed: Assumed,
}

impl Oracle {
    pub fn answer(&self, case: &Case, pads: Pads) -> Answer {
        interpret::answer(&case.map, case.query(Options { pads, ..self.assumed.options }))
    }

    /// The right answers to a case: two where either reading is taken and they differ.
    pub fn answers(&self, case: &Case) -> Vec<(Pads, Answer)> {
        let pads = self.assumed.options.pads;
        let mut answers = vec![(pads, self.answer(case, pads))];
        if self.assumed.takes_either_reading && case.map.has_links() {
            answers.push((pads.other(), self.answer(case, pads.other())));
            answers.dedup_by_key(|&mut (_, answer)| answer);
        }
        answers
    }

    /// `None` if the input must not be used.
    pub fn tier(&self, input: &Input) -> Option<Tier> {
        self.rules.inputs().tier(self.assumed, input)
    }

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
                let mut verdicts =
                    input.iter().zip(numbers).map(|(case, &number)| self.verdict(case, number));
                verdicts.find(|&verdict| verdict != Verdict::Right).unwrap_or(Verdict::Right)
            }
        };
        Ok((verdict, attempt))
    }

    pub fn verdict(&self, case: &Case, number: i64) -> Verdict {
        let answers = self.answers(case);
        match answers.iter().find(|&&(_, answer)| judge_format::number(answer) == number) {
            None => Verdict::Wrong(Failure::WrongAnswer),
            Some(&(pads, _)) if answers.len() > 1 => Verdict::RightUnder(pads),
            Some(_) => Verdict::Right,
        }
    }
}
