//! A puzzle's solution in full, for snapshots and `puzzle show`.

use std::collections::BTreeMap;

use super::Tally;
use crate::grid::{Answer, Pos, Question};
use crate::model::Puzzle;
use crate::rules::{Map, Options, Query};
use crate::search::Arrivals;

/// The solution for one start and one set of options.
pub struct View<'a> {
    pub arrivals: Arrivals<'a>,
    /// Sorted, so that moving an `expect` line changes no snapshot.
    pub answers: Vec<(Question, Answer)>,
    /// The question to draw: a `time`, to the goal if that is asked, or else the widest `reachable`.
    pub subject: Question,
}

/// The puzzle's own start and options first, then each other pair that its checks use.
pub fn views<'a>(puzzle: &'a Puzzle, map: &'a Map) -> impl Iterator<Item = View<'a>> {
    let own = (puzzle.start, puzzle.options);
    let mut groups: BTreeMap<(Pos, Options), Vec<Question>> = BTreeMap::new();
    for check in &puzzle.checks {
        groups
            .entry((check.query.from, check.query.options))
            .or_default()
            .push(check.query.question);
    }
    let own_questions = groups.remove(&own).unwrap_or_default();
    [(own, own_questions)].into_iter().chain(groups).map(move |((from, options), mut questions)| {
        let to_goal = Question::Time { to: puzzle.goal };
        let prominence = |question: &Question| match *question {
            Question::Time { to } => (0, u32::from(to != puzzle.goal), to),
            Question::Reachable { within } => (1, u32::MAX - within.unwrap_or(u32::MAX), from),
        };
        let subject = questions.iter().copied().min_by_key(prominence).unwrap_or(to_goal);
        if (from, options) == own {
            if map.rules().goal_matters() || questions.is_empty() {
                questions.push(to_goal);
            }
            questions.push(Question::Reachable { within: None });
        }
        questions.sort_unstable();
        questions.dedup();
        let query = |question| Query { from, options, question };
        let mut tally = Tally::new(map, questions.iter().copied().map(query));
        let arrivals = Arrivals::watched(map, from, options, |time, cells| {
            let _ = tally.visit(time - options.clock, cells);
        });
        let answers =
            questions.into_iter().map(|question| (question, tally.answer(query(question))));
        View { arrivals, answers: answers.collect(), subject }
    })
}
