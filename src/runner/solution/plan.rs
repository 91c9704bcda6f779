//! Which checks can be put to a program that reads the judge's format.

use crate::grid::Answer;
use crate::interpret;
use crate::judge::Case;
use crate::model::{Check, Layout, Puzzle};
use crate::rules::{Assumed, Map, Options};
use crate::search;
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
    NotSent(String),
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
    let readings = [assumed.options, assumed.options.in_other_reading()];
    // All are answered together, so that they share their searches.
    let mut queries = Vec::new();
    for Check { query, .. } in &puzzle.checks {
        queries.push(*query);
        for options in [readings[0], readings[usize::from(map.has_two_readings())]] {
            queries.push(Case::asking(map, *query).map_or(*query, |case| case.query(options)));
        }
    }
    let answers = interpret::answers(map, &queries);
    let mut planned = Vec::new();
    for (&check, &[truth, own, other]) in puzzle.checks.iter().zip(answers.as_chunks().0) {
        let mut accepted = vec![(readings[0], own)];
        if assumed.takes_either_reading && own != other {
            accepted.push((readings[1], other));
        }
        if check.expected.is_some_and(|expected| expected != truth) {
            planned.push(Planned { check, truth, delivery: Delivery::Disputed });
            continue;
        }
        let delivery = match Case::asking(map, check.query) {
            Err(why) => Delivery::NotSent(why),
            Ok(case) => match objection(&case, assumed, truth, [own, other]) {
                Some(why) => Delivery::NotSent(why.to_owned()),
                None => {
                    Delivery::Sent(Sendable { case: case.on(&puzzle.layout), answers: accepted })
                }
            },
        };
        planned.push(Planned { check, truth, delivery });
    }
    planned
}

/// Why a right program may give another answer than the check's `truth`. It gives `own` under the
/// assumed options, and `other` in their other reading.
fn objection(
    case: &Case<&Map>,
    assumed: Assumed,
    truth: Answer,
    [own, other]: [Answer; 2],
) -> Option<&'static str> {
    let Assumed { options, takes_either_reading } = assumed;
    if truth != own && truth != other {
        Some("its options differ from --cost or --clock")
    } else if truth != own && !takes_either_reading {
        Some("it is for the other reading of the pads")
    } else if takes_either_reading
        && search::is_unsettled(case.map, case.start, case.goal(), options)
    {
        Some("accepted programs differ on maps that use a pad number twice")
    } else {
        None
    }
}
