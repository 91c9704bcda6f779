//! A grid under a rule set.

use std::ops::Deref;

use super::{CellKind, Options, Rules};
use crate::grid::{Cell, Grid, GridBuilder, Kinds, Pos, Question};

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
    pub fn new(rules: &Rules, grid: Grid) -> Self {
        Self { rules: rules.clone(), grid }
    }

    pub fn from_fn(
        rules: &Rules,
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(Pos) -> Cell,
    ) -> Self {
        let mut builder = GridBuilder::new(cols, rows);
        for row in 0..rows {
            for (col, slot) in builder.add_row().iter_mut().enumerate() {
                *slot = cell(Pos::new(row, col));
            }
        }
        Self::new(rules, builder.finish())
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn is_wall(&self, pos: Pos) -> bool {
        self.rules.cells.is_wall(self.get(pos))
    }

    /// The cells of this kind that occur.
    pub fn of_kind(&self, kind: CellKind) -> Kinds {
        let declared = self.rules.cells.of_kind(kind);
        // Looking at the cells takes time.
        if declared.is_empty() { declared } else { declared.among(self.kinds()) }
    }

    /// The pads that have a partner. A pad without one is floor.
    pub fn linked_pads(&self) -> Kinds {
        let pads = self.of_kind(CellKind::Pad);
        if pads.is_empty() { pads } else { pads.among(self.repeated_kinds()) }
    }

    pub fn is_linked(&self, cell: Cell) -> bool {
        self.repeated_kinds().has(cell) && self.rules.cells.is_pad(cell)
    }

    /// Whether there is any jump, so that `pads` and `cost` can change an answer.
    pub fn has_links(&self) -> bool {
        !self.linked_pads().is_empty()
    }

    pub fn lone_pads(&self) -> Kinds {
        self.of_kind(CellKind::Pad).without(self.linked_pads())
    }
}

/// A question with everything that its answer depends on, but for the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub from: Pos,
    pub options: Options,
    pub question: Question,
}
