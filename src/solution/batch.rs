//! Runs cases together, as the judge does, and then finds out which of them is to blame.

use std::time::Duration;

use super::{Attempt, BadRun, Failure, Solver, attempt};
use crate::grid::Answer;
use crate::judge_format;
use crate::rules::{Case, Map};
use crate::solution::process::{Control, Halt};

#[derive(Clone)]
pub struct Sent<'a> {
    pub case: Case<&'a Map>,
    pub expected: Answer,
}

#[derive(Debug)]
pub enum CaseOutcome {
    /// With the time of the run that it was part of.
    Passed(Duration),
    Failed(Box<FailedCase>),
    /// Its batch timed out, and an earlier case does so alone.
    Untried,
}

#[derive(Debug)]
pub struct FailedCase {
    pub bad_run: BadRun,
    /// What the program gave for this case.
    pub number: Option<i64>,
    /// If the case passes alone: its number, from 1, in the run that failed.
    pub place_in_batch: Option<usize>,
    pub attempt: Attempt,
    pub expected_output: String,
    pub broken_limit: Option<&'static str>,
}

/// An outcome for each case.
pub fn judge_batch(
    solver: &dyn Solver,
    batch: &[Sent<'_>],
    control: Control<'_>,
) -> Result<Vec<CaseOutcome>, Halt> {
    let run = |cases: &[Sent<'_>]| {
        attempt(solver, &cases.iter().map(|sent| sent.case.clone()).collect::<Vec<_>>(), control)
    };
    let together = run(batch)?;
    if batch.len() == 1 {
        return Ok(vec![rule(&together, batch, 0)]);
    }
    let mut outcomes = Vec::new();
    let mut has_timed_out = false;
    for index in 0..batch.len() {
        let in_batch = rule(&together, batch, index);
        outcomes.push(match in_batch {
            CaseOutcome::Passed(_) => in_batch,
            // A program that loops would take a full timeout for each case.
            _ if has_timed_out => CaseOutcome::Untried,
            _ => match rule(&run(&batch[index..=index])?, &batch[index..=index], 0) {
                CaseOutcome::Failed(alone) => {
                    has_timed_out = alone.bad_run.failure == Failure::Timeout;
                    CaseOutcome::Failed(alone)
                }
                _ if together.numbers.is_ok() => in_batch,
                alone => alone,
            },
        });
    }
    if together.numbers.is_err()
        && !outcomes.iter().any(|case_outcome| matches!(case_outcome, CaseOutcome::Failed(_)))
    {
        // Each case passes alone, so blame the one that ends the shortest run that breaks.
        let mut passing = 1;
        let mut broken = batch.len();
        let mut shortest = together;
        while broken - passing > 1 {
            let middle = passing.midpoint(broken);
            match run(&batch[..middle])? {
                attempt if attempt.numbers.is_err() => (broken, shortest) = (middle, attempt),
                _ => passing = middle,
            }
        }
        outcomes[broken - 1] = rule(&shortest, &batch[..broken], broken - 1);
    }
    Ok(outcomes)
}

fn rule(attempt: &Attempt, cases: &[Sent<'_>], index: usize) -> CaseOutcome {
    let expected = judge_format::number(cases[index].expected);
    let (bad_run, number) = match &attempt.numbers {
        Ok(numbers) if numbers[index] == expected => {
            return CaseOutcome::Passed(attempt.run.elapsed);
        }
        Ok(numbers) => {
            let detail = format!("expected {expected}, but the program printed {}", numbers[index]);
            (BadRun { failure: Failure::WrongAnswer, detail }, Some(numbers[index]))
        }
        Err(bad_run) => (bad_run.clone(), None),
    };
    let answers: Vec<Answer> = cases.iter().map(|sent| sent.expected).collect();
    CaseOutcome::Failed(Box::new(FailedCase {
        bad_run,
        number,
        place_in_batch: (cases.len() > 1).then_some(index + 1),
        attempt: attempt.clone(),
        expected_output: cases[index].case.map.rules().judge().format.output(&answers),
        broken_limit: cases.iter().find_map(|sent| sent.case.broken_limit()),
    }))
}
