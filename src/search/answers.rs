//! Answers: one search for each walk, which goes no further than its questions need.

use std::collections::BTreeMap;

use super::pipe_rows;
use super::regions::Regions;
use super::searcher::Searcher;
use super::tally::Tally;
use crate::grid::{Answer, Question};
use crate::rules::{Map, Query, Walk};

pub fn answer(map: &Map, query: Query) -> Answer {
    pipe_rows::answer(map, query).unwrap_or_else(|| answers(map, &[query])[0])
}

/// An answer for each query, in their order. None of them may have a [`super::refusal`].
pub fn answers(map: &Map, queries: &[Query]) -> Vec<Answer> {
    answers_while(map, queries, &mut || true).unwrap_or_default()
}

/// Asks `is_wanted` before each search, and gives `None` once it says no.
pub fn answers_while(
    map: &Map,
    queries: &[Query],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Option<Vec<Answer>> {
    answers_with(&mut Searcher::new(map), map, queries, is_wanted)
}

pub(super) fn answers_with(
    searcher: &mut Searcher<'_>,
    map: &Map,
    queries: &[Query],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Option<Vec<Answer>> {
    let mut answers = vec![Answer::Unreachable; queries.len()];
    for (walk, group) in by_walk(queries.iter().copied()) {
        if !is_wanted() {
            return None;
        }
        let Some(walk) = walk else {
            let sizes = Regions::new(map).sizes;
            let largest = sizes.iter().copied().max().unwrap_or(0);
            for index in group {
                let is_count = queries[index].question == Question::Regions;
                answers[index] =
                    Answer::Number(if is_count { sizes.len() as u32 } else { largest });
            }
            continue;
        };
        let mut tally = Tally::new(map, group.iter().map(|&index| queries[index].question));
        tally.watch(searcher, walk);
        for index in group {
            answers[index] = tally.answer(queries[index].question);
        }
    }
    Some(answers)
}

/// For each walk, the indexes of the queries about it. Those about regions have none.
pub fn by_walk(queries: impl Iterator<Item = Query>) -> BTreeMap<Option<Walk>, Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, query) in queries.enumerate() {
        groups.entry(query.needed_walk()).or_default().push(index);
    }
    groups
}
