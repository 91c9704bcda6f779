//! Writes the puzzles that a suite lacks.

use std::time::Duration;

use super::{Audit, programs};
use crate::hunt::{Example, Hunt, HuntOutcome, ShrinkLimit, inputs_for};
use crate::rewrite::Composer;
use crate::runner::solution::SuiteChecks;
use crate::runner::{Destination, Loader, Selection};
use crate::solution::{Mistaken, Oracle};
use crate::source::Source;
use crate::validate::Purpose;

/// Cases that fail only together can land in two runs, if their file has many others.
const TRIES: u64 = 3;
/// About a second's work.
const CELLS_TO_SHRINK: usize = 20_000_000;

/// Puzzles for `destination` that catch the missed mistakes, and the ids of any that they do not.
/// The same suite gets the same puzzles.
pub fn fill_gaps(
    audits: &[Audit],
    destination: &Destination,
    on_mistake: impl Fn(&str),
) -> (String, Vec<&'static str>) {
    let mut composer = destination.composer();
    let mut still_missed = Vec::new();
    for audit @ Audit { oracle, .. } in audits {
        for program in audit.missed().flat_map(|mistake| programs(oracle, mistake)) {
            on_mistake(program.mistake.id);
            let mut seeds = 0..TRIES;
            while !catches(destination, composer.text(), oracle, &program) {
                let Some(seed) = seeds.next() else {
                    still_missed.push(program.mistake.id);
                    break;
                };
                for example in find(oracle, &program, seed) {
                    compose(&mut composer, &program, &example);
                }
            }
        }
    }
    (composer.finish(), still_missed)
}

fn catches(destination: &Destination, puzzles: &str, oracle: &Oracle, program: &Mistaken) -> bool {
    let source = Source::new(&destination.file.name, destination.text_with(puzzles));
    let loader = Loader::new(Purpose::Look, Selection::default());
    let loaded = [loader.load_source(destination.file.clone(), source)];
    SuiteChecks::new(&loaded, oracle).first_failure(program).is_some()
}

fn find(oracle: &Oracle, program: &Mistaken, seed: u64) -> Vec<Example> {
    let hunt = Hunt {
        solver: program,
        oracle,
        inputs: &*inputs_for(oracle),
        seed,
        budget: Duration::MAX,
        max_inputs: 1000,
        timeout: Duration::MAX,
        shrink_limit: ShrinkLimit::Cells(CELLS_TO_SHRINK),
        jobs: 1,
        on_progress: &|_| {},
    };
    match hunt.run() {
        Ok((HuntOutcome::Counterexample { examples, .. }, _)) => examples,
        Ok((HuntOutcome::Nothing { .. }, _)) | Err(_) => Vec::new(),
    }
}

fn compose(composer: &mut Composer, Mistaken { mistake, .. }: &Mistaken, example: &Example) {
    composer.blank_line();
    composer.comment(&format!("Catches `{}`: {}", mistake.id, mistake.what));
    if example.input.len() > 1 {
        composer.comment("It takes these cases in one run, so keep them together and in order.");
    }
    example.compose(composer, mistake.id);
}
