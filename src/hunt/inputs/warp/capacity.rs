//! Maps that push one quantity as far as the judge's limits allow, to overflow a queue, a list or
//! a number type that was sized for the maps that its author thought of.

use std::collections::HashMap;

use fastrand::Rng;

use super::cells::{FIRST_PAD, FLOOR, LAST_PAD, WALL};
use super::shrink::repair;
use crate::catalogue;
use crate::grid::{Cell, Direction, Pos};
use crate::hunt::inputs::sketch::Sketch;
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

pub fn wide_front(rng: &mut Rng, side: usize, exit: Direction) -> Input {
    plain(&Sketch::wide_front(rng, side, side, exit))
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
