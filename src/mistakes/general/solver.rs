//! A whole solution as a contestant writes it, with at most one flaw.

use std::collections::{HashSet, VecDeque};

use super::flaw::Flaw;
use super::walk;
use crate::grid::{Answer, Direction, Goal, Pos, Question};
use crate::judge::{Case, Solved};
use crate::mistakes::Style;
use crate::rules::{CellKind, Map, Options};
use crate::search::{self, NEVER};

/// It outlives each case, as global variables do.
pub struct Solver {
    flaw: Flaw,
    order: u64,
    marked: HashSet<Pos>,
}

impl Solver {
    pub fn new(flaw: Flaw, style: &Style) -> Self {
        Self { flaw, order: style.order, marked: HashSet::new() }
    }

    pub fn solve(&mut self, case: &Case<&Map>, options: Options) -> Solved {
        let map = case.map;
        let queries = case.queries(options);
        let mut solved =
            Solved { answers: vec![Answer::Unreachable; queries.len()], sizes: Vec::new() };
        let mut reached = Vec::new();
        for (walk, group) in search::by_walk(queries.iter().copied()) {
            let Some(walk) = walk else {
                solved.sizes = self.region_sizes(map);
                for index in group {
                    if let Some(answer) = queries[index].question.answer_from_sizes(&solved.sizes) {
                        solved.answers[index] = answer;
                    }
                }
                if self.flaw == Flaw::VisitedNotCleared {
                    reached = map.positions().filter(|&pos| !map.is_wall(pos)).collect();
                }
                continue;
            };
            let times = walk::times(map, walk, self.flaw, self.order, &self.marked);
            for index in group {
                solved.answers[index] = answer(map, &times, queries[index].question);
            }
            if self.flaw == Flaw::VisitedNotCleared {
                reached = map.positions().filter(|&pos| times[map.index(pos)] != NEVER).collect();
            }
        }
        self.marked.extend(reached);
        solved
    }

    /// A flood from each cell that is not marked yet. Without a flaw, the rules have lost a way, so
    /// it follows each way in one direction only.
    fn region_sizes(&self, map: &Map) -> Vec<u32> {
        let cells = &map.rules().cells;
        let free = map.rules().moves.iter().filter(|rule| rule.is_free());
        let ways = match self.flaw {
            Flaw::None => free.flat_map(|rule| rule.ways.clone()).collect(),
            _ => search::joining_ways(map),
        };
        let mut is_open: Vec<bool> =
            map.positions().map(|pos| !map.is_wall(pos) && !self.marked.contains(&pos)).collect();
        let mut take = |pos: Pos| std::mem::take(&mut is_open[pos.row * map.cols() + pos.col]);
        let mut unjumped = map.linked_pads();
        let mut sizes = Vec::new();
        let mut queue = VecDeque::new();
        for first in map.positions() {
            if !take(first) {
                continue;
            }
            let mut size = 0;
            queue.push_back(first);
            while let Some(pos) = queue.pop_front() {
                size += 1;
                for &way in &ways {
                    let Some(next) = self.flaw.target(map, pos, way) else { continue };
                    let opens = |pos, side| cells[map.get(pos)].sides().has(side);
                    if Direction::of(way)
                        .is_none_or(|side| opens(pos, side) && opens(next, side.opposite()))
                        && take(next)
                    {
                        queue.push_back(next);
                    }
                }
                if unjumped.has(map.get(pos)) {
                    unjumped.remove(map.get(pos));
                    queue.extend(
                        map.indexes_of(map.get(pos))
                            .map(|index| map.pos(index))
                            .filter(|&pad| take(pad)),
                    );
                }
                match self.flaw {
                    Flaw::Ring(slots) if queue.len() >= slots => queue.clear(),
                    Flaw::QueueOf(room) if size as usize >= room => queue.clear(),
                    _ => {}
                }
            }
            sizes.push(size);
        }
        sizes
    }
}

/// `times` are by the index of the cell.
fn answer(map: &Map, times: &[u32], question: Question) -> Answer {
    let limit = question.within().unwrap_or(NEVER - 1);
    let time = |pos| times[map.index(pos)];
    let found = match question.goal() {
        None => return Answer::Number(times.iter().filter(|&&time| time <= limit).count() as u32),
        Some(Goal::At(pos)) => Some(time(pos)),
        Some(Goal::Cells) => map.indexes_of_kind(CellKind::Goal).map(|index| times[index]).min(),
        Some(Goal::Outside) => map
            .positions()
            .filter(|&pos| map.is_on_edge(pos))
            .map(|pos| time(pos).saturating_add(1))
            .min(),
        Some(Goal::All) => {
            map.positions().filter(|&pos| map.kind_at(pos).counts_for_all()).map(time).max()
        }
        Some(Goal::Nowhere) => None,
    };
    Answer::of_time(found.filter(|&time| time <= limit))
}
