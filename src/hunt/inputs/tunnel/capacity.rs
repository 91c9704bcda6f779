//! Cases that push one quantity as far as the judge's limits allow, to overflow a queue or an
//! array that was sized for the maps that its author thought of.

use fastrand::Rng;

use super::cells::{CROSS, HOURS, MAX_CASES, ROCK, SIDES, case};
use crate::catalogue;
use crate::grid::{Cell, Pos};
use crate::judge::{Case, Input};
use crate::rules::Map;

/// A quarter of a map on which 256 cells are first reached in the last hour. On an open map, 76
/// are. It was found by simulated annealing, and starts one column to the right of the start.
const WIDE_FRONT: [&str; 19] = [
    "┼┼┼┼────┼┼┼┼┼─┼┼┼┼┼",
    "─│.┌┼┼─┼┐┼┘┌.┐┼┌┼┼",
    "┘.┼.┼┼┘┼┼┼┌┼┐┼┼┼┼",
    "┘┼┼┼.┼.┐.│┼┼┼┼┼┼",
    "└┼┼┐┼.┼┼┘┼─┼│.┼",
    "┐┘┼┌┼┼┼┼─┼┌┼┼┘",
    "┼─┼─┼┼┐┼┐│└│┼",
    "┼┼│┌┼┼.┼┌┼┐┼",
    "│┌┼.┘.┼.┌┼─",
    "─┼─┼┐┌┼─.│",
    "┌─┼─┼─┼─┼",
    ".┼┼┐│┼┼┼",
    "│.┼─┼┘┼",
    "│┼.┌┼┐",
    "┼││.└",
    "┼┼┼─",
    "┌└┐",
    "┼┐",
    "┘",
];

/// Each pipe after a quarter turn to the right.
const TURNED: [Cell; 8] = [0, 1, 3, 2, 5, 6, 7, 4];

/// Crosses up to `reach` steps from a start in the middle, and rock beyond.
pub fn crosses(side: usize, hours: u32, reach: usize) -> Case {
    let start = Pos::new(side / 2, side / 2);
    let map = Map::from_fn(&catalogue::tunnel(), side, side, |pos| {
        let steps = pos.row.abs_diff(start.row) + pos.col.abs_diff(start.col);
        if steps <= reach { CROSS } else { ROCK }
    });
    case(map, start, hours)
}

pub fn open(step: usize) -> Option<Input> {
    let side = *[5, 6, 7, 8, 10, 12, 16, 20, 26, 32, 39, 50].get(step)?;
    Some(vec![crosses(side, *HOURS.end(), usize::MAX)])
}

/// The most cases, cells and hours.
pub fn heaviest() -> Input {
    vec![crosses(*SIDES.end(), *HOURS.end(), usize::MAX); MAX_CASES]
}

pub fn wide_front(rng: &mut Rng) -> Case {
    let rules = catalogue::tunnel();
    let reach = WIDE_FRONT.len();
    let side = rng.usize(2 * reach + 1..=*SIDES.end());
    let start = Pos::new(rng.usize(reach..side - reach), rng.usize(reach..side - reach));
    let cell = |pos: Pos| {
        let mut down = pos.row.cast_signed() - start.row.cast_signed();
        let mut right = pos.col.cast_signed() - start.col.cast_signed();
        for turns in 0..4 {
            if let (Ok(row), Ok(col)) = (usize::try_from(down), usize::try_from(right - 1)) {
                let glyph = WIDE_FRONT.get(row).and_then(|row| row.chars().nth(col));
                let pipe = glyph.and_then(|glyph| rules.cells.spelled(glyph)).unwrap_or(ROCK);
                return (0..turns).fold(pipe, |pipe, _| TURNED[usize::from(pipe)]);
            }
            (down, right) = (-right, down);
        }
        CROSS
    };
    case(Map::from_fn(&rules, side, side, cell), start, *HOURS.end())
}
