//! Maps that push one quantity as far as the judge's limits allow, to overflow a queue, a list or
//! a number type that was sized for the maps that its author thought of.

use std::collections::HashMap;

use fastrand::Rng;

use super::cells::{FIRST_PAD, FLOOR, LAST_PAD, WALL};
use super::shrink::repair;
use crate::catalogue;
use crate::grid::{Cell, Direction, Pos, Sketch};
use crate::judge::{Case, Input};
use crate::rules::Map;

/// A solution may fairly look at every partner of each pad that it enters. We do not know that
/// the judge has maps with more pads than this, on which that would be too slow.
pub const MAX_SURE_PADS: usize = 200;

pub fn doubt(case: &Case) -> Option<&'static str> {
    let pads = case.map.count((FIRST_PAD..=LAST_PAD).collect());
    if pads > MAX_SURE_PADS { Some("a map with over 200 pads") } else { None }
}

pub fn plain(sketch: &Sketch) -> Input {
    let cell = |pos| if sketch.is_open(pos) { FLOOR } else { WALL };
    let map = Map::from_fn(&catalogue::warp(), sketch.rows, sketch.cols, cell);
    vec![repair(Case::new(map))]
}

pub fn floor(side: usize) -> Input {
    plain(&Sketch::from_fn(side, side, |_| true))
}

pub fn open(step: usize) -> Option<Input> {
    [4, 5, 6, 7, 8, 10, 12, 16, 24, 40, 64, 100, 160, 250, 400, 640, 1000]
        .get(step)
        .copied()
        .map(floor)
}

/// Corridors that fork again and again into branches of one length, so that a search holds
/// thousands of cells at once: 16,384 if the side is 513. The way out is at the end of one branch,
/// on the given side of the map.
pub fn wide_front(rng: &mut Rng, side: usize, exit: Direction) -> Input {
    let middle = 1 << ((side - 1) / 2).ilog2();
    let edge = 2 * middle;
    let mut sketch = Sketch::from_fn(side, side, |Pos { row, col }| {
        let is_way_in = (row == 0 && col <= middle) || (col == middle && row <= middle);
        is_way_in || (row > 1 && (col == 0 || col >= edge || row >= edge))
    });
    fork(&mut sketch, Pos::new(middle, middle), middle / 2, true);
    let along = 2 + 4 * rng.usize(..edge / 4);
    let door = match exit {
        Direction::Left => Pos::new(along, 1),
        Direction::Right => Pos::new(along, edge - 1),
        Direction::Up | Direction::Down => Pos::new(edge - 1, along),
    };
    sketch.set(door, true);
    plain(&sketch)
}

fn fork(sketch: &mut Sketch, centre: Pos, reach: usize, is_across: bool) {
    if reach < 2 {
        return;
    }
    let cell = |step| {
        if is_across {
            Pos::new(centre.row, centre.col + step - reach)
        } else {
            Pos::new(centre.row + step - reach, centre.col)
        }
    };
    for step in 0..=2 * reach {
        sketch.set(cell(step), true);
    }
    for end in [cell(0), cell(2 * reach)] {
        fork(sketch, end, if is_across { reach } else { reach / 2 }, !is_across);
    }
}

/// Over 2048 pads of one digit, each between walls. Only the last leads to the goal.
pub fn many_pads(rng: &mut Rng) -> Input {
    const SIDE: usize = 96;
    let pad = rng.u8(FIRST_PAD..=LAST_PAD);
    let cell = |Pos { row, col }| match (row, col) {
        (0, 0) => FLOOR,
        (0, 1) => pad,
        _ if row == SIDE - 1 && col >= SIDE - 2 => FLOOR,
        _ if row > 1 && row % 2 == 0 && col % 2 == 0 => pad,
        _ => WALL,
    };
    vec![Case::new(Map::from_fn(&catalogue::warp(), SIDE, SIDE, cell))]
}

/// Short corridors between walls. The route has to jump with every digit, between places whose
/// rows, columns and indexes are all large.
pub fn far_pads(rng: &mut Rng, side: usize) -> Input {
    let mut digits: Vec<Cell> = (FIRST_PAD..=LAST_PAD).collect();
    rng.shuffle(&mut digits);
    let mut cells = HashMap::from([(Pos::new(0, 0), FLOOR), (Pos::new(0, 1), digits[0])]);
    for (number, pair) in digits.windows(2).enumerate() {
        let row = side - 3 - 2 * number;
        let col = rng.usize(side * 3 / 4..side - 2);
        cells.extend((col..).map(|col| Pos::new(row, col)).zip([pair[0], FLOOR, pair[1]]));
    }
    let last = [digits[digits.len() - 1], FLOOR];
    cells.extend((side - 2..).map(|col| Pos::new(side - 1, col)).zip(last));
    let cell = |pos: Pos| {
        // Looking up each of a million cells would be slow.
        let is_between = pos.row > 0 && pos.row + 2 * digits.len() < side;
        if is_between { WALL } else { cells.get(&pos).copied().unwrap_or(WALL) }
    };
    vec![Case::new(Map::from_fn(&catalogue::warp(), side, side, cell))]
}
