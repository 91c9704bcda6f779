//! Which checks can be put to a program that reads the judge's format.

use std::collections::BTreeMap;

use crate::external::Sent;
use crate::interpret;
use crate::judge::{Case, Unsendable};
use crate::model::{Answer, Map, Options, Puzzle};
use crate::runner::Loaded;

/// An `expect` line of a puzzle that runs.
pub struct Planned<'a> {
    pub place: Place,
    pub case: Result<Sent<'a>, Unsendable>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub item: usize,
    pub check: usize,
    /// The built-in solver's answer, if the check is sent.
    pub truth: Result<Answer, Unsendable>,
}

/// For each check: its case and the built-in answer, if a program that follows `options` can be
/// asked it.
pub fn sendable(
    puzzle: &Puzzle,
    options: Options,
) -> Vec<Result<(Case<&Map>, Answer), Unsendable>> {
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
        _ => Err(Unsendable::OtherOptions),
    };
    cases.into_iter().map(|case| case.and_then(&mut agree)).collect()
}

pub fn plan(file: &Loaded, options: Options) -> Vec<Planned<'_>> {
    let puzzles =
        file.items.iter().enumerate().filter_map(|(item, loaded)| Some((item, loaded.runnable()?)));
    let checks = puzzles.flat_map(|(item, puzzle)| {
        sendable(puzzle, options).into_iter().enumerate().map(move |(check, sendable)| Planned {
            place: Place {
                item,
                check,
                truth: sendable.as_ref().map(|&(_, truth)| truth).map_err(|&why| why),
            },
            case: sendable.map(|(case, truth)| Sent {
                case,
                expected: puzzle.checks[check].expected.unwrap_or(truth),
            }),
        })
    });
    checks.collect()
}

/// How many checks were sent, and why the others were not.
#[derive(Debug, Default)]
pub struct Dispatch {
    pub sent: usize,
    pub unsent: BTreeMap<Unsendable, usize>,
}

impl Dispatch {
    pub(super) fn of<'a>(checks: impl Iterator<Item = &'a Planned<'a>>) -> Self {
        let mut dispatch = Self::default();
        for check in checks {
            match check.case {
                Ok(_) => dispatch.sent += 1,
                Err(why) => *dispatch.unsent.entry(why).or_default() += 1,
            }
        }
        dispatch
    }

    pub fn total(&self) -> usize {
        self.sent + self.unsent.values().sum::<usize>()
    }
}
