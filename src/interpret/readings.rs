//! Other readings of a question under which a wrong expectation would be right.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{answers_while, for_each_group};
use crate::grid::{Answer, Pos, Question};
use crate::rules::{Map, Options, Query, Searcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Within(u32),
    Options(Options),
    /// The start, with its row and column swapped.
    From(Pos),
    /// The goal, with its row and column swapped.
    To(Pos),
    WithoutStart,
}

/// For each query and the answer that was expected of it, the readings that give that answer.
/// Once `is_wanted` says no, the rest are left out.
pub fn other_readings(
    map: &Map,
    wrong: &[(Query, Answer)],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<Vec<Reading>> {
    let mut readings = other_limits(map, wrong, is_wanted);
    add_fitting(map, wrong, &mut readings, is_wanted, |query, _| likely(map, query));
    add_fitting(map, wrong, &mut readings, is_wanted, |query, found| {
        if found.is_empty() { unlikely(map, query) } else { Vec::new() }
    });
    readings
}

fn likely(map: &Map, Query { options, .. }: Query) -> Vec<Reading> {
    let pads = map.has_links().then_some(Options { pads: options.pads.other(), ..options });
    pads.into_iter()
        .chain([Options { clock: 1 - options.clock, ..options }])
        .map(Reading::Options)
        .collect()
}

/// These fit by chance more often, so they are offered only where nothing else does.
fn unlikely(map: &Map, Query { from, options, question }: Query) -> Vec<Reading> {
    let mut readings = Vec::new();
    if map.has_links() {
        let both = Options { pads: options.pads.other(), clock: 1 - options.clock, ..options };
        let costs =
            (0..=2).filter(|&cost| cost != options.cost).map(|cost| Options { cost, ..options });
        readings.extend(costs.chain([both]).map(Reading::Options));
    }
    let swapped = |pos: Pos| {
        Some(Pos::new(pos.col, pos.row))
            .filter(|&new| new != pos && map.contains(new) && !map.is_blocked(new))
    };
    readings.extend(swapped(from).map(Reading::From));
    readings.extend(match question {
        Question::Time { to } => swapped(to).map(Reading::To),
        Question::Reachable { .. } => Some(Reading::WithoutStart),
    });
    readings
}

/// Answers all the candidates together, so that they share their searches.
fn add_fitting(
    map: &Map,
    wrong: &[(Query, Answer)],
    readings: &mut [Vec<Reading>],
    is_wanted: &mut dyn FnMut() -> bool,
    candidates: impl Fn(Query, &[Reading]) -> Vec<Reading>,
) {
    let mut tried = Vec::new();
    let mut queries = Vec::new();
    for (index, &(query, _)) in wrong.iter().enumerate() {
        for reading in candidates(query, &readings[index]) {
            tried.push((index, reading));
            queries.push(match reading {
                Reading::Options(options) => Query { options, ..query },
                Reading::From(from) => Query { from, ..query },
                Reading::To(to) => Query { question: Question::Time { to }, ..query },
                Reading::Within(_) | Reading::WithoutStart => query,
            });
        }
    }
    let answers = answers_while(map, &queries, is_wanted).unwrap_or_default();
    for ((index, reading), answer) in tried.into_iter().zip(answers) {
        let answer = match (reading, answer) {
            (Reading::WithoutStart, Answer::Number(count)) => Answer::Number(count - 1),
            _ => answer,
        };
        if answer == wrong[index].1 {
            readings[index].push(reading);
        }
    }
}

/// The first `within` that gives each expected count.
fn other_limits(
    map: &Map,
    wrong: &[(Query, Answer)],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<Vec<Reading>> {
    let mut readings = vec![Vec::new(); wrong.len()];
    let mut searcher = None;
    for_each_group(
        wrong,
        |(query, _)| (query.from, query.options),
        |(from, options), group| {
            let counts = group.iter().filter_map(|&index| match wrong[index] {
                (Query { question: Question::Reachable { .. }, .. }, Answer::Number(count)) => {
                    Some((index, count))
                }
                _ => None,
            });
            let Some(highest) =
                counts.clone().map(|(_, count)| count).max().filter(|_| is_wanted())
            else {
                return;
            };
            let mut limits: HashMap<u32, Option<u32>> =
                counts.clone().map(|(_, count)| (count, None)).collect();
            let mut note =
                |count, time| limits.get_mut(&count).map(|limit| *limit.get_or_insert(time));
            let mut reached = 0;
            let mut now = options.clock;
            searcher.get_or_insert_with(|| Searcher::new(map)).search(
                from,
                options,
                |time, cells| {
                    if time > now {
                        note(reached, now);
                    }
                    reached += cells.count();
                    now = time;
                    if reached > highest {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            note(reached, now);
            for (index, count) in counts {
                readings[index].extend(limits[&count].map(Reading::Within));
            }
        },
    );
    readings
}
