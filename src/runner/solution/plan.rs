//! Which checks can be put to a program that reads the judge's format.

use crate::grid::Answer;
use crate::interpret;
use crate::model::{Check, Puzzle};
use crate::rules::{Case, Map, Options};
use crate::runner::Loaded;
use crate::solution::Sent;

/// An `expect` line of a puzzle that runs, by its indexes.
pub struct Planned {
    pub file: usize,
    pub item: usize,
    pub index: usize,
    pub check: Check,
    /// The built-in solver's answer, if the check can be sent.
    pub truth: Result<Answer, &'static str>,
}

impl Planned {
    /// What the solver must answer.
    pub fn expected(&self) -> Option<Answer> {
        self.truth.ok().map(|truth| self.check.expected.unwrap_or(truth))
    }

    pub fn case<'a>(&self, loaded: &'a [Loaded]) -> Option<Sent<'a>> {
        let map = &loaded[self.file].items[self.item].runnable()?.map;
        Some(Sent { expected: self.expected()?, case: Case::asking(map, self.check.query).ok()? })
    }
}

/// For each check: its case and the built-in answer, if a program that follows `options` can be
/// asked it.
pub fn sendable(
    puzzle: &Puzzle,
    options: Options,
) -> Vec<Result<(Case<&Map>, Answer), &'static str>> {
    let cases: Vec<_> =
        puzzle.checks.iter().map(|check| Case::asking(&puzzle.map, check.query)).collect();
    let both_ways = cases
        .iter()
        .zip(&puzzle.checks)
        .filter_map(|(case, check)| Some([check.query, case.as_ref().ok()?.query(options)]));
    let answers = interpret::answers(&puzzle.map, &both_ways.flatten().collect::<Vec<_>>());
    let mut answers = answers.as_chunks().0.iter();
    let mut agree = |case| match answers.next() {
        Some([own, theirs]) if own == theirs => Ok((case, *own)),
        _ => Err("its options differ from --pads, --cost, --clock"),
    };
    cases.into_iter().map(|case| case.and_then(&mut agree)).collect()
}

pub fn plan(loaded: &[Loaded], options: Options) -> Vec<Planned> {
    let mut checks = Vec::new();
    for (file, Loaded { items, .. }) in loaded.iter().enumerate() {
        for (item, puzzle) in
            items.iter().enumerate().filter_map(|(at, item)| Some((at, item.runnable()?)))
        {
            for (index, sendable) in sendable(puzzle, options).into_iter().enumerate() {
                let check = puzzle.checks[index];
                let truth = sendable.map(|(_, truth)| truth);
                checks.push(Planned { file, item, index, check, truth });
            }
        }
    }
    checks
}
