//! How a rule set's cells look in a picture.
//!
//! Stored snapshots hold these glyphs. To draw them differently, keep them for format 1.

use crate::grid::{Cell, Direction, Move};

pub struct Glyphs {
    pub(super) glyph: fn(Cell, Highlight, Role) -> char,
    pub(super) has_arm: fn(Cell, Direction) -> bool,
    /// Whether blocked cells are drawn as walls. If not, they are the background.
    pub has_walls: bool,
}

impl Glyphs {
    pub fn of(&self, cell: Cell, mark: Highlight, role: Role) -> char {
        (self.glyph)(cell, mark, role)
    }

    /// A cell with nothing marked on it.
    pub fn plain(&self, cell: Cell) -> char {
        self.of(cell, Highlight::None, Role::None)
    }

    /// Whether a line goes from the middle of the cell to this side.
    pub fn has_arm(&self, cell: Cell, side: Direction) -> bool {
        (self.has_arm)(cell, side)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    None,
    /// In the region, or at the end of the route.
    Reached,
    /// On the route, which goes on like this.
    Leaves(Move),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    None,
    Start,
    Goal,
}
