//! What a rule set says of its cells.

use std::ops::Range;

use crate::grid::{Cell, Pos};
use crate::syntax::plain_row::{self, NO_CELL, Table};

pub struct Cells {
    pub(super) spelling: Spelling,
    pub highest_digit: Cell,
    /// The cell that nobody can stand on.
    pub blocked: Cell,
    /// Its name, as in "the start is on …".
    pub blocked_name: &'static str,
    /// A cell that is open on all sides.
    pub open: Cell,
    /// The kinds of cell that one can jump between.
    pub pads: Range<Cell>,
    /// Whether `S` and `G` may mark the start and the goal.
    pub has_marks: bool,
    /// `None` if a puzzle has to give its start.
    pub default_start: Option<Pos>,
    /// Whether the time to the goal is of interest when no check asks for it.
    pub goal_matters: bool,
    /// What a cell is, in a few words.
    pub describe: fn(Cell) -> String,
    /// The help for a pad without a partner, if that is worth a warning.
    pub lone_pad_help: fn(Cell) -> Option<&'static str>,
    /// The help for a character that is no cell.
    pub bad_cell_help: fn(char) -> &'static str,
}

impl Cells {
    /// The cell that a character spells. The marks `S` and `G` are not cells.
    #[inline]
    pub fn spelled(&self, character: char) -> Option<Cell> {
        if character.is_ascii() {
            return Some(self.spelling.ascii[character as usize]).filter(|&cell| cell != NO_CELL);
        }
        self.spelling.others.iter().find(|(other, _)| *other == character).map(|&(_, cell)| cell)
    }

    /// Replaces `row` with the cells of a plain ASCII row. On `false`, `row` holds nothing of use.
    pub fn read_plain_row(&self, text: &[u8], row: &mut Vec<Cell>) -> bool {
        row.resize(plain_row::width(text), 0);
        plain_row::digits(self.highest_digit, text, row)
            || plain_row::symbols(&self.spelling.ascii, text, row)
    }

    pub fn is_pad(&self, cell: Cell) -> bool {
        self.pads.contains(&cell)
    }
}

pub(super) struct Spelling {
    ascii: Table,
    others: &'static [(char, Cell)],
}

impl Spelling {
    /// Each cell up to `highest` is spelled by its digit or letter, and some by other characters.
    pub const fn new(highest: Cell, others: &'static [(char, Cell)]) -> Self {
        let mut ascii = [NO_CELL; 256];
        let mut cell = 0;
        while cell <= highest {
            ascii[b"0123456789abcdefghijklmnopqrstuvwxyz"[cell as usize] as usize] = cell;
            cell += 1;
        }
        let mut rest = others;
        while let [(character, cell), tail @ ..] = rest {
            if character.is_ascii() {
                ascii[*character as usize] = *cell;
            }
            rest = tail;
        }
        Self { ascii, others }
    }
}
