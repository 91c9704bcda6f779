use std::ops::ControlFlow;

use crate::grid::{Answer, Pos, Question, Reached, Zone};
use crate::rules::{Map, Options, Query};
use crate::search::Searcher;

/// Watches a search whose clock is 0, and notes just what some queries need.
pub struct Tally<'a> {
    map: &'a Map,
    /// The goals' indexes, sorted, with their times.
    goals: Vec<(u32, Option<u32>)>,
    goals_left: usize,
    goal_zone: Zone,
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

impl<'a> Tally<'a> {
    pub fn new(map: &'a Map, queries: impl Iterator<Item = Query>) -> Self {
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
        let next_limit = limits.first().copied().unwrap_or(u32::MAX);
        Self {
            map,
            goals_left: goals.len(),
            goal_zone: Zone::around(map, goals.iter().map(|&(index, _)| index)),
            goals,
            limits,
            counts: Vec::new(),
            next_limit,
            reached: 0,
        }
    }

    /// Searches for as long as a query is open.
    pub fn watch(&mut self, searcher: &mut Searcher<'_>, from: Pos, options: Options) {
        searcher.search(
            from,
            options,
            #[inline(always)]
            |time, cells| self.visit(time, cells),
        );
    }

    /// On a winding map a wave is a single cell, so the usual case must cost next to nothing.
    #[inline(always)]
    pub fn visit(&mut self, time: u32, cells: Reached<'_>) -> ControlFlow<()> {
        if time > self.next_limit || cells.may_enter(&self.goal_zone) {
            self.note(time, cells)?;
        }
        if !self.limits.is_empty() {
            self.reached += cells.count();
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn note(&mut self, time: u32, cells: Reached<'_>) -> ControlFlow<()> {
        while self.next_limit < time {
            self.counts.push(self.reached);
            self.next_limit = self.limits.get(self.counts.len()).copied().unwrap_or(u32::MAX);
        }
        if cells.may_enter(&self.goal_zone) {
            cells.for_each_index(self.map, |cell| {
                if let Ok(goal) = self.goals.binary_search_by_key(&cell, |&(goal, _)| goal as usize)
                {
                    self.goals[goal].1 = Some(time);
                    self.goals_left -= 1;
                }
            });
        }
        if self.goals_left == 0 && self.counts.len() == self.limits.len() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// The answer to one of the queries that this was made for.
    pub fn answer(&self, query: Query) -> Answer {
        match query.question {
            Question::Time { to } => {
                let goal =
                    self.goals.partition_point(|&(goal, _)| (goal as usize) < self.map.index(to));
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
