//! A grid under a rule set.

use std::ops::Deref;

use super::{Options, Rules};
use crate::grid::{Cell, Grid, GridBuilder, Pos, Question};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    rules: Rules,
    grid: Grid,
}

impl Deref for Map {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl Map {
    /// The grid's frame must be of the rule set's blocked cell.
    pub fn new(rules: Rules, grid: Grid) -> Self {
        Self { rules, grid }
    }

    pub fn from_fn(
        rules: Rules,
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(Pos) -> Cell,
    ) -> Self {
        let mut builder = GridBuilder::new(rules.cells().blocked, cols, rows);
        for row in 0..rows {
            for (col, slot) in builder.add_row().iter_mut().enumerate() {
                *slot = cell(Pos::new(row, col));
            }
        }
        Self::new(rules, builder.finish())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The kinds of pad that occur.
    pub fn pads(&self) -> impl Iterator<Item = Cell> {
        self.rules.cells().pads.clone().filter(|&pad| self.has(pad))
    }

    /// Whether this is a pad that has a partner. A pad without one is floor.
    pub fn is_linked(&self, cell: Cell) -> bool {
        self.rules.cells().is_pad(cell) && self.has_several(cell)
    }

    /// Whether there is any jump, so that `pads` and `cost` can change an answer.
    pub fn has_links(&self) -> bool {
        self.pads().any(|pad| self.is_linked(pad))
    }

    pub fn lone_pads(&self) -> impl Iterator<Item = Cell> {
        self.pads().filter(|&pad| !self.is_linked(pad))
    }
}

/// A question with everything that its answer depends on, but for the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub from: Pos,
    pub options: Options,
    pub question: Question,
}
