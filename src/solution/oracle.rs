//! What is right: what the rules give, or else what an accepted program prints.

use std::sync::Arc;

use super::Solver;
use super::sent::Sent;
use crate::judge::{Case, Input};
use crate::rules::{Assumed, Map, Rules};

#[derive(Clone)]
pub struct Oracle {
    pub rules: Rules,
    pub assumed: Assumed,
    /// It takes the place of the rules' own answers.
    pub reference: Option<Arc<dyn Solver + Send>>,
}

impl Oracle {
    pub fn new(rules: &Rules, assumed: Assumed) -> Self {
        Self { rules: rules.clone(), assumed, reference: None }
    }

    pub fn solve<'a>(&self, case: Case<&'a Map>) -> Sent<'a> {
        let mut replies = Vec::new();
        for options in self.assumed.readings() {
            if replies.is_empty() || case.map.has_two_readings() {
                replies.push((options, case.right_reply(options)));
            }
        }
        replies.dedup_by(|a, b| a.1 == b.1);
        Sent { case, replies }
    }

    pub fn solve_all<'a>(&self, input: &'a Input) -> Vec<Sent<'a>> {
        input.iter().map(|case| self.solve(case.as_ref())).collect()
    }
}
