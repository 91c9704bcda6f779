//! A counterexample, with all that a report says of it.

use crate::draw::Picture;
use crate::grid::Answer;
use crate::judge::Input;
use crate::rewrite::Composer;
use crate::rules::Options;
use crate::search::Arrivals;
use crate::solution::Trial;
use crate::solution::{Attempt, Oracle, Sent, Solver, Verdict};
use crate::source::Diagnostic;

#[derive(Debug)]
pub struct Example {
    pub input: Input,
    pub verdict: Verdict,
    pub attempt: Attempt,
    /// For each case, its right answer: one for each reading, where they differ.
    pub answers: Vec<Vec<(Options, Answer)>>,
    /// Empty if it depends on the reading.
    pub expected_output: String,
    /// `None` if the output could not be read.
    pub wrong_case: Option<WrongCase>,
    pub finding: Option<Diagnostic>,
}

/// The case that shows the verdict.
#[derive(Debug)]
pub struct WrongCase {
    pub index: usize,
    pub expected: String,
    pub printed: i64,
    /// Of its right solution.
    pub picture: Picture,
}

impl Example {
    pub fn new(
        solver: &dyn Solver,
        oracle: &Oracle,
        Trial { input, verdict, attempt }: Trial,
    ) -> Self {
        let solved: Vec<_> = input.iter().map(|case| oracle.solve(case.as_ref())).collect();
        let options = match verdict {
            Verdict::Follows(reading) => reading.other().applied_to(oracle.assumed.options),
            Verdict::Right | Verdict::Wrong(_) => oracle.assumed.options,
        };
        let mut cases = solved.iter().zip(attempt.numbers.iter().flatten()).enumerate();
        let wrong = cases.find(|&(_, (sent, &printed))| sent.verdict(printed) != Verdict::Right);
        let wrong_case = wrong.map(|(index, (sent, &printed))| {
            let picture = Picture::new(
                &Arrivals::new(sent.case.map, sent.case.start, options),
                sent.case.query(options).question,
            );
            WrongCase { index, expected: sent.expected(), printed, picture }
        });
        let expected_output = Sent::output(&solved);
        let answers = solved.into_iter().map(|sent| sent.answers).collect();
        Self {
            finding: solver.finding(&attempt),
            input,
            verdict,
            attempt,
            answers,
            expected_output,
            wrong_case,
        }
    }

    /// Adds a puzzle for each of its cases, with the right answers.
    pub fn compose(&self, composer: &mut Composer, title: &str) {
        for (number, (case, answers)) in (1..).zip(self.input.iter().zip(&self.answers)) {
            let name = match self.verdict {
                Verdict::Follows(reading) => format!("{title}, against {}", reading.other()),
                _ if self.input.len() > 1 => format!("{title}, case {number}"),
                _ => title.to_owned(),
            };
            let expectations: Vec<_> =
                answers.iter().map(|&(options, answer)| (options, Some(answer))).collect();
            composer.puzzle(&name, &case.as_ref(), &expectations);
        }
    }
}
