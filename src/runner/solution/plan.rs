//! Which checks can be put to a program that reads the judge's format.

use crate::grid::Answer;
use crate::interpret;
use crate::model::{Check, Layout, Puzzle};
use crate::rules::{Assumed, Case, Options};
use crate::solution::Sent;

/// An `expect` line, and what becomes of it.
pub struct Planned<'a> {
    pub check: Check,
    /// The built-in solver's answer.
    pub truth: Answer,
    pub delivery: Delivery<'a>,
}

pub enum Delivery<'a> {
    Sent(Sendable<'a>),
    /// Its written answer is wrong, so a program that agreed with it would be wrong too.
    Disputed,
    /// With the reason.
    NotSent(&'static str),
}

/// A case that waits to be sent. Its map is not built until then.
#[derive(Clone)]
pub struct Sendable<'a> {
    pub case: Case<&'a Layout>,
    answers: Vec<(Options, Answer)>,
}

/// Builds the cases' maps, for as long as `work` takes.
pub fn with_maps<'a, T>(
    cases: impl IntoIterator<Item = &'a Sendable<'a>>,
    work: impl FnOnce(&[Sent<'_>]) -> T,
) -> T {
    let built: Vec<_> = cases.into_iter().map(|it| (it, it.case.map.build())).collect();
    let sent = built
        .iter()
        .map(|(it, map)| Sent { case: it.case.on(&**map), answers: it.answers.clone() });
    work(&sent.collect::<Vec<_>>())
}

pub const DISPUTED: &str = "its answer is not the built-in solver's";

impl<'a> Planned<'a> {
    pub fn sent(&self) -> Option<&Sendable<'a>> {
        match &self.delivery {
            Delivery::Sent(sent) => Some(sent),
            Delivery::Disputed | Delivery::NotSent(_) => None,
        }
    }
}

pub fn plan(puzzle: &Puzzle, assumed: Assumed) -> Vec<Planned<'_>> {
    let map = &*puzzle.layout.build();
    let readings =
        [assumed.options, Options { pads: assumed.options.pads.other(), ..assumed.options }];
    // All are answered together, so that they share their searches. Without links the readings agree.
    let queries = puzzle.checks.iter().flat_map(|check| {
        let case = Case::asking(map, check.query).ok();
        let under = |options| case.as_ref().map_or(check.query, |case| case.query(options));
        [check.query, under(readings[0]), under(readings[usize::from(map.has_links())])]
    });
    let answers = interpret::answers(map, &queries.collect::<Vec<_>>());
    let planned =
        puzzle.checks.iter().zip(answers.as_chunks().0).map(|(&check, &[truth, own, other])| {
            let is_either = assumed.takes_either_reading;
            let delivery = match Case::asking(map, check.query) {
                _ if check.expected.is_some_and(|expected| expected != truth) => Delivery::Disputed,
                Err(why) => Delivery::NotSent(why),
                Ok(_) if truth != own && truth != other => {
                    Delivery::NotSent("its options differ from --cost or --clock")
                }
                Ok(_) if truth != own && !is_either => {
                    Delivery::NotSent("it is for the other reading of the pads")
                }
                Ok(case) if !map.rules().inputs().is_fair(assumed, &case) => Delivery::NotSent(
                    "accepted programs differ on maps that use a pad number twice",
                ),
                Ok(case) => {
                    let count = if is_either && own != other { 2 } else { 1 };
                    Delivery::Sent(Sendable {
                        case: case.on(&puzzle.layout),
                        answers: readings.into_iter().zip([own, other]).take(count).collect(),
                    })
                }
            };
            Planned { check, truth, delivery }
        });
    planned.collect()
}
