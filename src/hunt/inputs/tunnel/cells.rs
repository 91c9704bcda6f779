//! Tunnel's cells and limits, by name.

use std::ops::RangeInclusive;

use crate::grid::{Cell, Pos};
use crate::judge::Case;
use crate::rules::Map;

pub const ROCK: Cell = 0;
pub const CROSS: Cell = 1;

pub const MAX_CASES: usize = 50;
pub const SIDES: RangeInclusive<usize> = 5..=50;
pub const HOURS: RangeInclusive<u32> = 1..=20;
/// The index of the name `L`.
pub const L: usize = 0;

pub fn case(map: Map, start: Pos, hours: u32) -> Case {
    let mut case = Case { start, ..Case::new(map) };
    case.numbers[L] = hours;
    case
}
