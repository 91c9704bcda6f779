//! What is right.

use super::attempt::{Attempt, attempt};
use super::process::{Control, Halt};
use super::sent::Sent;
use super::{Solver, Verdict};
use crate::judge::{Case, Input};
use crate::rules::{Assumed, Map, Rules};

#[derive(Clone)]
pub struct Oracle {
    pub rules: Rules,
    pub assumed: Assumed,
}

impl Oracle {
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

    /// Runs the solver. The verdict is that of the first case which is not plainly right.
    pub fn judge(
        &self,
        solver: &dyn Solver,
        input: &Input,
        control: Control<'_>,
    ) -> Result<(Verdict, Attempt), Halt> {
        let cases = self.solve_all(input);
        let attempt = attempt(solver, &cases, control)?;
        let verdict = match &attempt.replies {
            Ok(replies) => {
                let mut verdicts =
                    cases.iter().zip(replies).map(|(sent, reply)| sent.verdict(reply));
                verdicts.find(|&verdict| verdict != Verdict::Right).unwrap_or(Verdict::Right)
            }
            Err(bad_run) => Verdict::Wrong(bad_run.failure),
        };
        Ok((verdict, attempt))
    }
}
