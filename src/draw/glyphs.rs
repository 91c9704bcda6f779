//! How cells look in a picture.
//!
//! Stored snapshots hold these glyphs. To draw them differently, keep them for format 1.

use crate::grid::{Cell, Direction, Move};
use crate::rules::{CellKind, Cells};

/// By the bits of their [`crate::rules::Sides`].
const PIPES: [char; 16] =
    ['□', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
const HEAVY_PIPES: [char; 16] =
    ['■', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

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

/// A cell with nothing marked on it.
pub fn plain(cells: &Cells, cell: Cell) -> char {
    marked(cells, cell, Highlight::None, Role::None)
}

pub fn marked(cells: &Cells, cell: Cell, highlight: Highlight, role: Role) -> char {
    let declared = &cells[cell];
    let own = declared.characters().take(2).last().unwrap_or('?');
    if declared.kind != CellKind::Floor {
        return own;
    }
    if cells.are_pipes() {
        let pipes = if highlight == Highlight::None { PIPES } else { HEAVY_PIPES };
        return pipes[usize::from(declared.sides().0)];
    }
    match (role, highlight) {
        (Role::Start, _) => 'S',
        (Role::Goal, _) => 'G',
        (Role::None, Highlight::Leaves(Move::Step(direction))) => arrow(direction),
        (Role::None, Highlight::Reached) => '*',
        (Role::None, Highlight::Leaves(Move::Jump) | Highlight::None) => own,
    }
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
    }
}

/// Whether a line goes from the middle of the cell to this side.
pub fn has_arm(cells: &Cells, cell: Cell, side: Direction) -> bool {
    cells.are_pipes() && !cells.is_wall(cell) && cells[cell].sides().has(side)
}

/// Whether this is the cell that most of a map is made of, which should not draw the eye.
pub fn is_background(cells: &Cells, cell: Cell) -> bool {
    if cells.are_pipes() { cells.is_wall(cell) } else { cells[cell].kind == CellKind::Floor }
}
