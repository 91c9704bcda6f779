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

use crate::grid::{Answer, Pos};
use crate::model::Puzzle;
use crate::rules::{Map, Options, Query, Searcher};

pub fn answer(map: &Map, query: Query) -> Answer {
    map.shortcut(query).unwrap_or_else(|| answers(map, &[query])[0])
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
    let mut goes_on = true;
    // The clock only shifts the times, so it needs no search of its own.
    let search = |query: &Query| (query.from, Options { clock: 0, ..query.options });
    let mut answers = vec![Answer::Unreachable; queries.len()];
    let mut searcher = None;
    for_each_group(queries, search, |(from, options): (Pos, Options), group| {
        goes_on = goes_on && is_wanted();
        if !goes_on {
            return;
        }
        let mut tally = Tally::new(map, group.iter().map(|&index| queries[index]));
        let searcher = searcher.get_or_insert_with(|| Searcher::new(map));
        tally.watch(searcher, from, options);
        for &index in group {
            answers[index] = tally.answer(queries[index]);
        }
    });
    goes_on.then_some(answers)
}

/// Calls `work` once for each key, with the indexes of the items that have it.
pub fn for_each_group<T, K: Ord>(
    items: &[T],
    key: impl Fn(&T) -> K,
    mut work: impl FnMut(K, &[usize]),
) {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&index| key(&items[index]));
    for group in order.chunk_by(|&a, &b| key(&items[a]) == key(&items[b])) {
        work(key(&items[group[0]]), group);
    }
}
