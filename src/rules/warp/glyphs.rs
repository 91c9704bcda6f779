use super::cells::{FLOOR, WALL};
use crate::grid::{Cell, Direction, Move, symbol};
use crate::rules::{Glyphs, Highlight, Role};

pub static GLYPHS: Glyphs = Glyphs { glyph, has_arm: |_, _| false, has_walls: true };

fn glyph(cell: Cell, mark: Highlight, role: Role) -> char {
    match (cell, role, mark) {
        (FLOOR, Role::Start, _) => 'S',
        (FLOOR, Role::Goal, _) => 'G',
        (FLOOR, _, Highlight::Leaves(Move::Step(Direction::Up))) => '↑',
        (FLOOR, _, Highlight::Leaves(Move::Step(Direction::Down))) => '↓',
        (FLOOR, _, Highlight::Leaves(Move::Step(Direction::Left))) => '←',
        (FLOOR, _, Highlight::Leaves(Move::Step(Direction::Right))) => '→',
        (FLOOR, _, Highlight::Reached) => '*',
        (FLOOR, ..) => '.',
        (WALL, ..) => '#',
        (pad, ..) => symbol(pad),
    }
}
