//! How one moves.

use crate::grid::Direction;

/// One `move` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRule {
    /// Each goes so far down, and so far right.
    pub ways: Vec<(isize, isize)>,
}

impl MoveRule {
    /// To any of the four neighbours.
    pub fn step() -> Self {
        Self { ways: Direction::ALL.map(Direction::offset).into() }
    }
}
