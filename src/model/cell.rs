//! Cells, and how they are spelt.

use super::{Direction, Rules};

/// A cell is the judge's digit for it. Warp's pads `a` to `z` go on from 10.
pub type Cell = u8;

pub const ROCK: Cell = 0;
pub const CROSS: Cell = 1;
pub const FLOOR: Cell = 0;
pub const WALL: Cell = 1;
pub const FIRST_PAD: Cell = 2;
/// One more than the highest cell.
pub const KINDS: usize = 36;

/// Whether a tunnel cell opens that way.
#[inline]
pub fn opens(pipe: Cell, direction: Direction) -> bool {
    // Bit N stands for pipe N.
    let pipes: u8 = match direction {
        Direction::Up => 0b1001_0110,
        Direction::Down => 0b0110_0110,
        Direction::Left => 0b1100_1010,
        Direction::Right => 0b0011_1010,
    };
    pipes >> (pipe & 7) & 1 == 1
}

/// The cell's digit, or its letter.
pub fn symbol(cell: Cell) -> char {
    char::from_digit(cell.into(), KINDS as u32).unwrap_or('?')
}

impl Rules {
    /// The cell that a character spells. The markers `S` and `G` are not cells.
    pub const fn cell(self, character: char) -> Option<Cell> {
        Some(match (self, character) {
            (_, '.' | '·') => 0,
            (Self::Tunnel, '0'..='7') | (Self::Warp, '0'..='9') => character as u8 - b'0',
            (Self::Tunnel, '┼' | '+') => CROSS,
            (Self::Tunnel, '│' | '|') => 2,
            (Self::Tunnel, '─' | '-') => 3,
            (Self::Tunnel, '└') => 4,
            (Self::Tunnel, '┌') => 5,
            (Self::Tunnel, '┐') => 6,
            (Self::Tunnel, '┘') => 7,
            (Self::Warp, '#') => WALL,
            (Self::Warp, 'a'..='z') => character as u8 - b'a' + 10,
            _ => return None,
        })
    }

    pub fn highest_digit(self) -> Cell {
        match self {
            Self::Tunnel => 7,
            Self::Warp => 9,
        }
    }

    /// The cell that nobody can stand on.
    pub fn blocked(self) -> Cell {
        match self {
            Self::Tunnel => ROCK,
            Self::Warp => WALL,
        }
    }

    pub fn blocked_name(self) -> &'static str {
        match self {
            Self::Tunnel => "rock",
            Self::Warp => "a wall",
        }
    }

    /// A cell that is open on all sides.
    pub fn open(self) -> Cell {
        match self {
            Self::Tunnel => CROSS,
            Self::Warp => FLOOR,
        }
    }
}
