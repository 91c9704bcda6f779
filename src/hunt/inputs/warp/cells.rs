//! Warp's cells and limits, by name.

use crate::grid::Cell;

pub const FLOOR: Cell = 0;
pub const WALL: Cell = 1;
/// The judge has only the pads that are digits.
pub const FIRST_PAD: Cell = 2;
pub const LAST_PAD: Cell = 9;

pub const LONGEST_SIDE: usize = 1000;
