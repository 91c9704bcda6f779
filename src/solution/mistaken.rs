//! An entry of the catalogue of mistakes, run as a user's program is.

use super::Solver;
use super::process::{Control, Halt, Run};
use crate::rules::{Case, Mistake, Options, Rules};
use crate::source::{Problems, Source};

pub struct Mistaken {
    pub rules: Rules,
    pub mistake: &'static Mistake,
    pub options: Options,
}

impl Solver for Mistaken {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        let solve = |input: &str| {
            let judge = self.rules.judge();
            let mut cases = Vec::new();
            judge.read_input(&Source::new("", input), &mut Problems::default(), |case| {
                cases.push(case);
            });
            let cases: Vec<_> = cases.iter().map(Case::as_ref).collect();
            judge.format.output_of(self.mistake.solve(&cases, self.options))
        };
        solve.run(input, control)
    }
}
