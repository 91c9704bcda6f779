//! Runs cases together, as the judge does, and then finds out which of them is to blame.

use std::time::Duration;

use super::{Attempt, Fault, Solver, Verdict, attempt};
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
pub enum Ruling {
    /// With the time of the run that it was part of.
    Passed(Duration),
    Failed(Box<Failure>),
    /// Its batch timed out, and an earlier case does so alone.
    Untried,
}

#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    /// What the program gave for this case.
    pub number: Option<i64>,
    /// If the case passes alone: its number, from 1, in the run that failed.
    pub in_company: Option<usize>,
    pub attempt: Attempt,
    pub expected_output: String,
    pub broken_limit: Option<&'static str>,
}

/// A ruling for each case.
pub fn judge_batch(
    solver: &dyn Solver,
    batch: &[Sent<'_>],
    control: Control<'_>,
) -> Result<Vec<Ruling>, Halt> {
    let run = |cases: &[Sent<'_>]| {
        attempt(solver, &cases.iter().map(|sent| sent.case.clone()).collect::<Vec<_>>(), control)
    };
    let together = run(batch)?;
    if batch.len() == 1 {
        return Ok(vec![rule(&together, batch, 0)]);
    }
    let mut rulings = Vec::new();
    let mut has_timed_out = false;
    for index in 0..batch.len() {
        let in_company = rule(&together, batch, index);
        rulings.push(match in_company {
            Ruling::Passed(_) => in_company,
            // A program that loops would take a full timeout for each case.
            _ if has_timed_out => Ruling::Untried,
            _ => match rule(&run(&batch[index..=index])?, &batch[index..=index], 0) {
                Ruling::Failed(alone) => {
                    has_timed_out = alone.fault.verdict == Verdict::Timeout;
                    Ruling::Failed(alone)
                }
                _ if together.numbers.is_ok() => in_company,
                alone => alone,
            },
        });
    }
    if together.numbers.is_err()
        && !rulings.iter().any(|ruling| matches!(ruling, Ruling::Failed(_)))
    {
        // Each case passes alone, so blame the one that ends the shortest run that breaks.
        let mut sound = 1;
        let mut broken = batch.len();
        let mut shortest = together;
        while broken - sound > 1 {
            let middle = sound.midpoint(broken);
            match run(&batch[..middle])? {
                attempt if attempt.numbers.is_err() => (broken, shortest) = (middle, attempt),
                _ => sound = middle,
            }
        }
        rulings[broken - 1] = rule(&shortest, &batch[..broken], broken - 1);
    }
    Ok(rulings)
}

fn rule(attempt: &Attempt, cases: &[Sent<'_>], index: usize) -> Ruling {
    let expected = judge_format::number(cases[index].expected);
    let (fault, number) = match &attempt.numbers {
        Ok(numbers) if numbers[index] == expected => return Ruling::Passed(attempt.run.elapsed),
        Ok(numbers) => {
            let detail = format!("expected {expected}, but the program printed {}", numbers[index]);
            (Fault { verdict: Verdict::WrongAnswer, detail }, Some(numbers[index]))
        }
        Err(fault) => (fault.clone(), None),
    };
    let answers: Vec<Answer> = cases.iter().map(|sent| sent.expected).collect();
    Ruling::Failed(Box::new(Failure {
        fault,
        number,
        in_company: (cases.len() > 1).then_some(index + 1),
        attempt: attempt.clone(),
        expected_output: cases[index].case.map.rules().judge().format.output(&answers),
        broken_limit: cases.iter().find_map(|sent| sent.case.broken_limit()),
    }))
}
