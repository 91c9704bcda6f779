//! Variations of a question under which a wrong expectation would be right.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{answers_while, groups};
use crate::grid::{Answer, Pos, Question};
use crate::rules::{Map, Options, Query};
use crate::search::Searcher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    Within(u32),
    Options(Options),
    /// The start, with its row and column swapped.
    From(Pos),
    /// The goal, with its row and column swapped.
    To(Pos),
    WithoutStart,
}

/// For each query and the answer that was expected of it, the variations that give that answer.
/// Once `is_wanted` says no, the rest are left out.
pub fn variations(
    map: &Map,
    wrong: &[(Query, Answer)],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<Vec<Variation>> {
    let mut variations = other_limits(map, wrong, is_wanted);
    add_fitting(map, wrong, &mut variations, is_wanted, |query, _| likely(map, query));
    add_fitting(map, wrong, &mut variations, is_wanted, |query, found| {
        if found.is_empty() { unlikely(map, query) } else { Vec::new() }
    });
    variations
}

fn likely(map: &Map, Query { options, .. }: Query) -> Vec<Variation> {
    let mut variations = Vec::new();
    if map.has_two_readings() {
        variations.push(Variation::Options(options.in_other_reading()));
    }
    variations.push(Variation::Options(Options { clock: 1 - options.clock, ..options }));
    variations
}

/// These fit by chance more often, so they are offered only where nothing else does.
fn unlikely(map: &Map, Query { from, options, question }: Query) -> Vec<Variation> {
    let mut variations = Vec::new();
    if map.has_two_readings() {
        let both = Options { clock: 1 - options.clock, ..options.in_other_reading() };
        let costs =
            (0..=2).filter(|&cost| cost != options.cost).map(|cost| Options { cost, ..options });
        variations.extend(costs.chain([both]).map(Variation::Options));
    }
    let swapped = |pos: Pos| {
        Some(Pos::new(pos.col, pos.row))
            .filter(|&new| new != pos && map.contains(new) && !map.is_wall(new))
    };
    variations.extend(swapped(from).map(Variation::From));
    variations.extend(match question {
        Question::Time { to } => swapped(to).map(Variation::To),
        Question::Reachable { .. } => Some(Variation::WithoutStart),
    });
    variations
}

/// Answers all the candidates together, so that they share their searches.
fn add_fitting(
    map: &Map,
    wrong: &[(Query, Answer)],
    variations: &mut [Vec<Variation>],
    is_wanted: &mut dyn FnMut() -> bool,
    candidates: impl Fn(Query, &[Variation]) -> Vec<Variation>,
) {
    let mut tried = Vec::new();
    let mut queries = Vec::new();
    for (index, &(query, _)) in wrong.iter().enumerate() {
        for variation in candidates(query, &variations[index]) {
            tried.push((index, variation));
            queries.push(match variation {
                Variation::Options(options) => Query { options, ..query },
                Variation::From(from) => Query { from, ..query },
                Variation::To(to) => Query { question: Question::Time { to }, ..query },
                Variation::Within(_) | Variation::WithoutStart => query,
            });
        }
    }
    let answers = answers_while(map, &queries, is_wanted).unwrap_or_default();
    for ((index, variation), answer) in tried.into_iter().zip(answers) {
        let answer = match (variation, answer) {
            (Variation::WithoutStart, Answer::Number(count)) => Answer::Number(count - 1),
            _ => answer,
        };
        if answer == wrong[index].1 {
            variations[index].push(variation);
        }
    }
}

/// The first `within` that gives each expected count.
fn other_limits(
    map: &Map,
    wrong: &[(Query, Answer)],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<Vec<Variation>> {
    let mut variations = vec![Vec::new(); wrong.len()];
    let mut searcher = None;
    for ((from, options), group) in groups(wrong, |(query, _)| (query.from, query.options)) {
        let mut counts = Vec::new();
        for index in group {
            if let (Question::Reachable { .. }, Answer::Number(count)) =
                (wrong[index].0.question, wrong[index].1)
            {
                counts.push((index, count));
            }
        }
        if counts.is_empty() || !is_wanted() {
            continue;
        }
        let mut limits = counts.iter().map(|&(_, count)| (count, None)).collect();
        find_limits(searcher.get_or_insert_with(|| Searcher::new(map)), from, options, &mut limits);
        for (index, count) in counts {
            variations[index].extend(limits[&count].map(Variation::Within));
        }
    }
    variations
}

/// Notes for each count the first time by which just so many cells are reached.
fn find_limits(
    searcher: &mut Searcher<'_>,
    from: Pos,
    options: Options,
    limits: &mut HashMap<u32, Option<u32>>,
) {
    let highest = limits.keys().copied().max().unwrap_or(0);
    let mut note = |count, time| {
        if let Some(limit @ None) = limits.get_mut(&count) {
            *limit = Some(time);
        }
    };
    let mut reached = 0;
    let mut now = options.clock;
    searcher.search(from, options, |time, cells| {
        if time > now {
            note(reached, now);
        }
        reached += cells.count();
        now = time;
        if reached > highest { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    note(reached, now);
}
