//! A suite's checks, planned once, for many solvers that need only pass or fail.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::SolverTest;
use super::batches::Batches;
use super::plan::{Sendable, plan};
use crate::runner::Loaded;
use crate::solution::{Oracle, Solver, Verdict};

pub struct Gauntlet<'a> {
    oracle: Oracle,
    /// Each with the index of its file.
    cases: Vec<(usize, Sendable<'a>)>,
    /// The id of each case's puzzle.
    ids: Vec<String>,
}

impl<'a> Gauntlet<'a> {
    pub fn new(loaded: &'a [Loaded], oracle: Oracle) -> Self {
        let mut gauntlet = Self { oracle, cases: Vec::new(), ids: Vec::new() };
        for (index, Loaded { file, items, .. }) in loaded.iter().enumerate() {
            for item in items {
                let puzzle = item.runnable().filter(|it| it.layout.rules() == oracle.rules);
                let checks = puzzle.map(|it| plan(it, oracle.assumed)).unwrap_or_default();
                for case in checks.iter().filter_map(|check| check.sent()) {
                    gauntlet.cases.push((index, case.clone()));
                    gauntlet.ids.push(item.outcome.id(&file.name));
                }
            }
        }
        gauntlet
    }

    pub fn checks(&self) -> usize {
        self.cases.len()
    }

    /// The id of the first puzzle that `puzzle test --solver` would fail.
    pub fn first_failure(&self, solver: &dyn Solver) -> Option<&str> {
        let test =
            SolverTest { solver, assumed: self.oracle.assumed, jobs: 1, on_progress: &|_, _| {} };
        let mut readings = HashSet::new();
        let mut passed = 0;
        Batches::new(self.cases.clone()).send(test, |judged| {
            for outcome in judged.iter().flat_map(|judged| &judged.outcome) {
                if let Verdict::RightUnder(pads) = outcome.verdict {
                    readings.insert(pads);
                }
                if outcome.failure().is_some() || readings.len() > 1 {
                    return ControlFlow::Break(());
                }
                passed += 1;
            }
            ControlFlow::Continue(())
        });
        self.ids.get(passed).map(String::as_str)
    }
}
