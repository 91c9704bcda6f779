//! Hands questions to their solver: one search for each start and options, which goes no
//! further than its questions need.

mod tally;
#[cfg(test)]
mod tests;
mod variations;
mod view;

use tally::Tally;
pub use variations::{Variation, variations};
pub use view::{View, views};

use std::collections::BTreeMap;

use crate::grid::Answer;
use crate::model::Puzzle;
use crate::rules::{Map, Options, Query};
use crate::search::{self, Searcher};

pub fn answer(map: &Map, query: Query) -> Answer {
    search::shortcut(map, query).unwrap_or_else(|| answers(map, &[query])[0])
}

/// An answer for each of a puzzle's checks.
pub fn check_answers(puzzle: &Puzzle) -> Vec<Answer> {
    let queries: Vec<_> = puzzle.checks.iter().map(|check| check.query).collect();
    answers(&puzzle.layout.build(), &queries)
}

/// An answer for each query, in their order.
pub fn answers(map: &Map, queries: &[Query]) -> Vec<Answer> {
    answers_while(map, queries, &mut || true).unwrap_or_default()
}

/// Asks `is_wanted` before each search, and gives `None` once it says no.
pub fn answers_while(
    map: &Map,
    queries: &[Query],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Option<Vec<Answer>> {
    let mut answers = vec![Answer::Unreachable; queries.len()];
    let mut searcher = None;
    // The clock only shifts the times, so it needs no search of its own.
    let search_of = |query: &Query| (query.from, Options { clock: 0, ..query.options });
    for ((from, options), group) in groups(queries, search_of) {
        if !is_wanted() {
            return None;
        }
        let mut tally = Tally::new(map, group.iter().map(|&index| queries[index]));
        tally.watch(searcher.get_or_insert_with(|| Searcher::new(map)), from, options);
        for index in group {
            answers[index] = tally.answer(queries[index]);
        }
    }
    Some(answers)
}

/// For each key, the indexes of the items that have it.
pub fn groups<T, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> BTreeMap<K, Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (index, item) in items.iter().enumerate() {
        groups.entry(key(item)).or_default().push(index);
    }
    groups
}
