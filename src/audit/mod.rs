//! Mutation testing: which entries of the catalogue of mistakes does a suite catch?

mod gaps;

pub use gaps::fill_gaps;

use crate::mistakes::{self, Mistake};
use crate::parallel;
use crate::runner::Loaded;
use crate::runner::solution::SuiteChecks;
use crate::solution::{Mistaken, Oracle};

/// The audit of one rule set's puzzles.
pub struct Audit {
    pub oracle: Oracle,
    /// How many checks could be sent to a program.
    pub checks: usize,
    /// Each with the id of the first puzzle that catches it.
    pub mistakes: Vec<(&'static Mistake, Option<String>)>,
}

impl Audit {
    pub fn run(loaded: &[Loaded], oracle: Oracle, allowed: &[String], jobs: usize) -> Self {
        let suite_checks = SuiteChecks::new(loaded, &oracle);
        let all = mistakes::of(&oracle.rules).iter();
        let wanted: Vec<_> = all.filter(|it| !allowed.iter().any(|id| id == it.id)).collect();
        let mistakes = parallel::map(&wanted, jobs, |&mistake| {
            // If either reading is accepted, a program with this mistake may follow either.
            let ids: Option<Vec<_>> = programs(&oracle, mistake)
                .iter()
                .map(|program| suite_checks.first_failure(program))
                .collect();
            (mistake, ids.map(|ids| ids[0].to_owned()))
        });
        Self { oracle, checks: suite_checks.checks(), mistakes }
    }

    pub fn missed(&self) -> impl Iterator<Item = &'static Mistake> {
        self.mistakes.iter().filter(|(_, id)| id.is_none()).map(|&(mistake, _)| mistake)
    }
}

/// A program with this mistake, for each reading that is accepted.
fn programs(oracle: &Oracle, mistake: &'static Mistake) -> Vec<Mistaken> {
    let readings = oracle.assumed.readings().into_iter();
    readings.map(|options| Mistaken { rules: oracle.rules.clone(), mistake, options }).collect()
}
