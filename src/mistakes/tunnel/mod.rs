//! A tunnel solution as a contestant writes it, with at most one flaw.

mod list;

use std::collections::{HashSet, VecDeque};

use list::Flaw::{self, *};

use super::{Mistake, Style};
use crate::grid::{Cell, Direction, Pos};
use crate::judge::{Case, Reply};
use crate::rules::Map;

const ROCK: Cell = 0;

fn opens(map: &Map, pipe: Cell, side: Direction) -> bool {
    pipe != ROCK && map.rules().cells[pipe].sides().has(side)
}

pub fn mistakes() -> Vec<Mistake> {
    let mut all = Vec::new();
    for &(flaw, [id, what, fix]) in list::FLAWS {
        let mut mistake =
            Mistake::new(id, what, fix, move |cases, style| solve(Some(flaw), cases, style));
        mistake.is_of_capacity =
            matches!(flaw, QueueIndexNotReset | RingOf100 | ByteCount | MapOf49);
        all.push(mistake);
    }
    all
}

#[cfg(test)]
pub fn none() -> Mistake {
    Mistake::new("", "", "", |cases, style| solve(None, cases, style))
}

fn solve(flaw: Option<Flaw>, cases: &[Case<&Map>], style: &Style) -> Vec<Reply> {
    let judge = cases[0].map.rules().judge();
    let mut program = Program { flaw, ..Program::default() };
    let counts =
        (1..=cases.len()).map(|read| program.answer(&cases[..read], style.options.clock.into()));
    counts.map(|count| Reply::of_numbers(judge, &[count], &[])).collect()
}

/// Its fields outlive each case, as global variables do.
#[derive(Default)]
struct Program {
    flaw: Option<Flaw>,
    visited: HashSet<Pos>,
    /// Cells with their hours.
    queue: VecDeque<(Pos, i64)>,
    pushes: usize,
    count: i64,
}

impl Program {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// The answer to the last of the cases that it has read.
    fn answer(&mut self, read: &[Case<&Map>], clock: i64) -> i64 {
        let Case { map, start, numbers: [hours, ..], .. } = &read[read.len() - 1];
        self.reset(map);
        let start = if self.has(StartSwapped) { Pos::new(start.col, start.row) } else { *start };
        let last_hour = match (self.flaw, i64::from(*hours)) {
            (Some(HourTooMany), hours) => hours + 1,
            (Some(HourTooFew), hours) => hours - 1,
            (Some(FirstHourMoves), hours) => hours.max(2),
            (Some(IgnoresHours), _) => i64::MAX,
            (_, hours) => hours,
        };
        self.reach(start, clock, last_hour);
        self.count -= i64::from(self.has(StartNotCounted));
        if self.has(StartNotMarked) {
            self.visited.remove(&start);
        }
        while let Some((here, hour)) =
            if self.has(MarksTooEarly) { self.queue.pop_back() } else { self.queue.pop_front() }
        {
            if hour >= last_hour && self.has(QueueNotCleared) {
                break;
            } else if hour >= last_hour || self.has(CountsTwice) && !self.visited.insert(here) {
                continue;
            }
            for direction in Direction::ALL {
                let Some(next) = self.step(map, here, direction) else { continue };
                let [own, other] = [here, next].map(|pos| self.pipe(read, pos));
                let leaves = opens(map, own, direction) || self.has(NextPipeOnly);
                let enters = opens(map, other, direction.opposite())
                    || self.has(OwnPipeOnly) && other != ROCK;
                if leaves && enters && !self.visited.contains(&next) {
                    self.reach(next, hour + 1, last_hour);
                }
            }
        }
        if self.has(ByteCount) { self.count % 256 } else { self.count }
    }

    fn reset(&mut self, map: &Map) {
        match self.flaw {
            Some(VisitedNotCleared) => {}
            Some(VisitedClearedInPart) => {
                self.visited.retain(|pos| pos.row.max(pos.col) >= map.rows())
            }
            _ => self.visited.clear(),
        }
        if !self.has(CountNotReset) {
            self.count = 0;
        }
    }

    fn reach(&mut self, pos: Pos, hour: i64, last_hour: i64) {
        if !self.has(CountsTwice) {
            self.visited.insert(pos);
        }
        self.count += i64::from(!self.has(LastHourOnly) || hour == last_hour);
        self.pushes += 1;
        match self.flaw {
            Some(RingOf100) if self.queue.len() + 1 == 100 => self.queue.clear(),
            Some(QueueIndexNotReset) if self.pushes > 2500 => {}
            _ => self.queue.push_back((pos, hour)),
        }
    }

    /// `None` if it takes the neighbour to be outside the map.
    fn step(&self, map: &Map, here: Pos, direction: Direction) -> Option<Pos> {
        let [rows, cols] = [map.rows(), map.cols()].map(usize::cast_signed);
        let (down, right) = direction.offset();
        let (row, col) = (here.row.cast_signed() + down, here.col.cast_signed() + right);
        let (row, col) = match self.flaw {
            Some(RunsIntoNextRow) => (row + col.div_euclid(cols), col.rem_euclid(cols)),
            Some(NegativeIndex) if row < 0 || col < 0 => {
                (row.rem_euclid(rows), col.rem_euclid(cols))
            }
            _ => (row, col),
        };
        let (rows, cols) = match self.flaw {
            Some(BoundsSwapped) => (0..rows, 0..rows),
            Some(SkipsFirstRow) => (1..rows, 1..cols),
            Some(SkipsLastRow) => (0..rows - 1, 0..cols - 1),
            Some(StaleMap) => (0..isize::MAX, 0..isize::MAX),
            Some(MapOf49) => (0..rows.min(49), 0..cols.min(49)),
            _ => (0..rows, 0..cols),
        };
        if !rows.contains(&row) || !cols.contains(&col) {
            return None;
        }
        Some(Pos::new(row.cast_unsigned(), col.cast_unsigned()))
    }

    fn pipe(&self, read: &[Case<&Map>], pos: Pos) -> Cell {
        let kept = if self.has(StaleMap) { read.len() } else { 1 };
        let map = read.iter().rev().take(kept).map(|case| case.map).find(|map| map.contains(pos));
        match (self.flaw, map.map_or(ROCK, |map| map.get(pos))) {
            (Some(StraightsSwapped), pipe @ (2 | 3))
            | (Some(RightBendsSwapped), pipe @ (4 | 5))
            | (Some(LeftBendsSwapped), pipe @ (6 | 7)) => pipe ^ 1,
            (_, pipe) => pipe,
        }
    }
}
