//! A counterexample, with all that a report says of it.

use super::{Oracle, Sighting};
use crate::draw::Picture;
use crate::grid::Answer;
use crate::rules::{Arrivals, Input, Options};
use crate::solution::{Attempt, Verdict};

#[derive(Debug)]
pub struct Example {
    pub input: Input,
    pub verdict: Verdict,
    pub attempt: Attempt,
    /// For each case, its right answer: one for each reading, where they differ.
    pub answers: Vec<Vec<(Options, Answer)>>,
    /// The case that shows the verdict, if the output could be read, and its right solution.
    pub culprit: Option<(usize, Picture)>,
}

impl Example {
    pub fn new(oracle: &Oracle, Sighting { input, verdict, attempt }: Sighting) -> Self {
        let options = |pads| Options { pads, ..oracle.assumed.options };
        let answers = input.iter().map(|case| {
            oracle.answers(case).into_iter().map(|(pads, answer)| (options(pads), answer)).collect()
        });
        let mut printed = input.iter().zip(attempt.numbers.iter().flatten());
        let culprit =
            printed.position(|(case, &number)| oracle.verdict(case, number) != Verdict::Right);
        let drawn = match verdict {
            Verdict::RightUnder(pads) => options(pads.other()),
            Verdict::Right | Verdict::Wrong(_) => oracle.assumed.options,
        };
        let culprit = culprit.map(|index| {
            let case = &input[index];
            (index, Picture::new(&Arrivals::new(&case.map, case.start, drawn), case.question))
        });
        Self { answers: answers.collect(), culprit, input, verdict, attempt }
    }

    /// What the judge expects, unless that depends on the reading.
    pub fn expected_output(&self) -> Option<String> {
        let only = |answers: &Vec<_>| match answers[..] {
            [(_, answer)] => Some(answer),
            _ => None,
        };
        let answers: Vec<_> = self.answers.iter().map(only).collect::<Option<_>>()?;
        Some(self.input[0].map.rules().judge().format.output(&answers))
    }
}
