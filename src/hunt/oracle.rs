//! What is right, which inputs are fair, and how much a failure on one proves.

use crate::interpret;
use crate::judge_format::{self, Case};
use crate::model::{Answer, Options, Pads, Rules};
use crate::solution::process::{Control, Halt};
use crate::solution::{Attempt, Solver, Verdict, attempt};
use crate::solve::{Arrivals, Move};

/// What one run is given: one case of warp, or a batch of tunnel.
pub type Input = Vec<Case>;

#[derive(Clone, Copy)]
pub struct Oracle {
    pub rules: Rules,
    pub options: Options,
    /// Whether an answer under the other reading of the pads is right too.
    pub takes_either_reading: bool,
}

/// From the surest evidence to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    NoPads,
    ReadingsAgree,
    ReadingsDiffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Right,
    /// Right under just this reading.
    Follows(Pads),
    Wrong(Verdict),
}

impl Oracle {
    pub fn answer(&self, case: &Case, pads: Pads) -> Answer {
        interpret::answer(&case.map, case.as_ref().query(Options { pads, ..self.options }))
    }

    /// The right answers to a case: two where either reading is taken and they differ.
    pub fn answers(&self, case: &Case) -> Vec<(Pads, Answer)> {
        let pads = self.options.pads;
        let mut answers = vec![(pads, self.answer(case, pads))];
        if self.takes_either_reading && case.map.has_links() {
            answers.push((pads.other(), self.answer(case, pads.other())));
            answers.dedup_by_key(|&mut (_, answer)| answer);
        }
        answers
    }

    /// `None` if the input must not be used.
    pub fn tier(&self, input: &Input) -> Option<Tier> {
        if input.is_empty() || input.iter().any(|case| case.as_ref().broken_limit().is_some()) {
            return None;
        }
        match &input[0] {
            case if !case.map.has_links() => Some(Tier::NoPads),
            case if self.takes_either_reading && self.reuses_a_pad(case) => None,
            case if self.answer(case, Pads::Forced) == self.answer(case, Pads::Optional) => {
                Some(Tier::ReadingsAgree)
            }
            _ => Some(Tier::ReadingsDiffer),
        }
    }

    /// Some accepted programs close a pad's number after one use, and the statement does not
    /// settle whether they are right.
    fn reuses_a_pad(&self, case: &Case) -> bool {
        let arrivals =
            Arrivals::new(&case.map, case.start, Options { pads: Pads::Forced, ..self.options });
        let mut used = 0u64;
        arrivals.route_back(case.map.bottom_right()).filter(|leg| leg.by == Move::Jump).any(|leg| {
            let before = used;
            used |= 1 << case.map.get(leg.from);
            used == before
        })
    }

    pub fn judge(
        &self,
        solver: &dyn Solver,
        input: &Input,
        control: Control<'_>,
    ) -> Result<(Sign, Attempt), Halt> {
        let attempt =
            attempt(solver, &input.iter().map(Case::as_ref).collect::<Vec<_>>(), control)?;
        let sign = match &attempt.numbers {
            Err(fault) => Sign::Wrong(fault.verdict),
            Ok(numbers) => {
                let mut signs =
                    input.iter().zip(numbers).map(|(case, &number)| self.sign(case, number));
                signs.find(|&sign| sign != Sign::Right).unwrap_or(Sign::Right)
            }
        };
        Ok((sign, attempt))
    }

    pub fn sign(&self, case: &Case, number: i64) -> Sign {
        let answers = self.answers(case);
        match answers.iter().find(|&&(_, answer)| judge_format::number(answer) == number) {
            None => Sign::Wrong(Verdict::WrongAnswer),
            Some(&(pads, _)) if answers.len() > 1 => Sign::Follows(pads),
            Some(_) => Sign::Right,
        }
    }
}
