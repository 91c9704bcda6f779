use std::ops::ControlFlow;

use crate::grid::{Answer, Question};
use crate::rules::{Map, Query};

/// Watches a search whose clock is 0, and notes just what some queries need.
pub struct Tally {
    /// The goals' indexes, sorted, with their times.
    goals: Vec<(u32, Option<u32>)>,
    goals_left: usize,
    /// The first goal's index, and how far beyond it the last one's is.
    goal_range: (u32, u32),
    /// The `within` limits, sorted, and the counts for those that the search has passed.
    limits: Vec<u32>,
    counts: Vec<u32>,
    next_limit: u32,
    reached: u32,
}

/// `None` if the limit is before the start.
fn limit(within: Option<u32>, query: Query) -> Option<u32> {
    within.unwrap_or(u32::MAX).checked_sub(query.options.clock)
}

impl Tally {
    pub fn new(map: &Map, queries: impl Iterator<Item = Query>) -> Self {
        let mut goals = Vec::new();
        let mut limits = Vec::new();
        for query in queries {
            match query.question {
                Question::Time { to } => goals.push((map.index(to) as u32, None)),
                Question::Reachable { within } => limits.extend(limit(within, query)),
            }
        }
        goals.sort_unstable();
        goals.dedup();
        limits.sort_unstable();
        limits.dedup();
        // Index 0 is in the frame, so without goals no cell is in range.
        let [first, last] =
            [goals.first(), goals.last()].map(|goal| goal.map_or(0, |&(index, _)| index));
        let next_limit = limits.first().copied().unwrap_or(u32::MAX);
        Self {
            goals_left: goals.len(),
            goal_range: (first, last - first),
            goals,
            limits,
            counts: Vec::new(),
            next_limit,
            reached: 0,
        }
    }

    /// On a winding map a wave is a single cell, so the usual case must cost next to nothing.
    #[inline(always)]
    pub fn visit(&mut self, time: u32, cells: &[u32]) -> ControlFlow<()> {
        let (first, span) = self.goal_range;
        let is_in_range = |cell: u32| cell.wrapping_sub(first) <= span;
        let may_hold_goal = match *cells {
            [cell] => is_in_range(cell),
            _ => cells.iter().fold(false, |any, &cell| any | is_in_range(cell)),
        };
        let flow = if may_hold_goal || time > self.next_limit {
            self.note(time, cells)
        } else {
            ControlFlow::Continue(())
        };
        self.reached += cells.len() as u32;
        flow
    }

    #[cold]
    fn note(&mut self, time: u32, cells: &[u32]) -> ControlFlow<()> {
        while self.next_limit < time {
            self.counts.push(self.reached);
            self.next_limit = self.limits.get(self.counts.len()).copied().unwrap_or(u32::MAX);
        }
        let (first, span) = self.goal_range;
        for cell in cells.iter().filter(|cell| cell.wrapping_sub(first) <= span) {
            if let Ok(goal) = self.goals.binary_search_by_key(cell, |&(goal, _)| goal) {
                self.goals[goal].1 = Some(time);
                self.goals_left -= 1;
            }
        }
        if self.goals_left == 0 && self.counts.len() == self.limits.len() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// The answer to one of the queries that this was made for.
    pub fn answer(&self, map: &Map, query: Query) -> Answer {
        match query.question {
            Question::Time { to } => {
                let goal = self.goals.partition_point(|&(goal, _)| (goal as usize) < map.index(to));
                Answer::of_time(self.goals[goal].1.map(|time| time + query.options.clock))
            }
            Question::Reachable { within } => {
                Answer::Number(limit(within, query).map_or(0, |limit| {
                    let passed = self.limits.partition_point(|&other| other < limit);
                    self.counts.get(passed).copied().unwrap_or(self.reached)
                }))
            }
        }
    }
}
