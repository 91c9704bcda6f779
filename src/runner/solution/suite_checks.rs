//! A suite's checks, planned once, for many solvers that need only pass or fail.

use std::ops::ControlFlow;

use super::SolverTest;
use super::batches::Batches;
use super::plan::{Sendable, plan};
use crate::rules::Assumed;
use crate::runner::Loaded;
use crate::solution::{Oracle, Solver, Verdict};

pub struct SuiteChecks<'a> {
    assumed: Assumed,
    /// Each with the index of its file.
    cases: Vec<(usize, Sendable<'a>)>,
    /// The id of each case's puzzle.
    ids: Vec<String>,
}

impl<'a> SuiteChecks<'a> {
    pub fn new(loaded: &'a [Loaded], oracle: &Oracle) -> Self {
        let mut suite_checks = Self { assumed: oracle.assumed, cases: Vec::new(), ids: Vec::new() };
        for (index, Loaded { file, items, .. }) in loaded.iter().enumerate() {
            for item in items {
                let puzzle = item.runnable().filter(|it| *it.layout.rules() == oracle.rules);
                let checks = puzzle.map(|it| plan(it, oracle.assumed)).unwrap_or_default();
                for case in checks.iter().filter_map(|check| check.sent()) {
                    suite_checks.cases.push((index, case.clone()));
                    suite_checks.ids.push(item.outcome.id(&file.name));
                }
            }
        }
        suite_checks
    }

    pub fn checks(&self) -> usize {
        self.cases.len()
    }

    /// The id of the first puzzle that `puzzle test --solver` would fail.
    pub fn first_failure(&self, solver: &dyn Solver) -> Option<&str> {
        let test = SolverTest { solver, assumed: self.assumed, jobs: 1, on_progress: &|_, _| {} };
        let mut reading = None;
        let mut ids = self.ids.iter();
        let mut failed = None;
        Batches::new(self.cases.clone()).send(test, |judged| {
            let verdicts = judged.iter().map(|judged| judged.outcome.as_ref().map(|it| it.verdict));
            failed = verdicts.zip(&mut ids).find(|&(verdict, _)| match verdict {
                Some(Verdict::Wrong(_)) => true,
                Some(Verdict::Follows(shown)) => *reading.get_or_insert(shown) != shown,
                Some(Verdict::Right) | None => false,
            });
            if failed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failed.map(|(_, id)| id.as_str())
    }
}
