//! Ways to make a map smaller.

use super::cells::{FIRST_PAD, FLOOR, LAST_PAD, WALL};
use crate::grid::{Cell, Pos};
use crate::hunt::inputs::edit::{self, Edit, Pass, pieces, redraw};
use crate::judge::{Case, Input};
use crate::rules::CellKind;

pub const PASSES: [Pass; 5] = [
    Pass { edits: remove_pads, starts_over: true },
    edit::CLEAR_MOST,
    Pass { edits: cut, starts_over: true },
    edit::CLEAR,
    Pass { edits: simplify_pads, starts_over: false },
];

/// Puts floor in both corners, and in place of a pad that is alone.
pub fn repair(case: Case) -> Case {
    if case.as_ref().broken_limit().is_none() {
        return case;
    }
    let corners = [case.start, case.map.bottom_right()];
    let case = redraw(&case, |pos, cell| if corners.contains(&pos) { FLOOR } else { cell });
    redraw(
        &case,
        |_, cell| if cell >= FIRST_PAD && !case.map.is_linked(cell) { FLOOR } else { cell },
    )
}

fn remove_pads(input: &Input, _: Cell) -> Vec<Edit> {
    let each = input[0].map.of_kind(CellKind::Pad).iter().map(|pad| pad..=pad);
    let mut edits = Vec::new();
    for kinds in [FIRST_PAD..=LAST_PAD].into_iter().chain(each) {
        edits.extend([FLOOR, WALL].map(|into| Edit::Replace { kinds: kinds.clone(), into }));
    }
    edits
}

/// A square map loses as many rows as columns.
fn cut(input: &Input, _: Cell) -> Vec<Edit> {
    let map = &input[0].map;
    let side = map.rows();
    let mut edits = Vec::new();
    for rows in pieces(side).into_iter().filter(|rows| rows.len() > 1 && rows.len() >= side / 32) {
        let starts = [rows.start, 0, side - rows.len(), (side - rows.len()) / 2];
        edits.extend(starts.map(|start| Edit::Cut {
            case: None,
            rows: rows.clone(),
            cols: start..start + rows.len(),
        }));
    }
    for length in (1..side.ilog2()).rev().map(|power| 1 << power) {
        edits.push(Edit::Cut { case: None, rows: side - length..side, cols: side - length..side });
    }
    // Removing either of two equal neighbours gives the same map.
    let column = |col| (0..side).map(move |row| map.get(Pos::new(row, col)));
    let cols: Vec<usize> =
        (0..side).filter(|&col| col == 0 || !column(col).eq(column(col - 1))).collect();
    for row in (0..side).filter(|&row| row == 0 || map.row(row) != map.row(row - 1)) {
        edits.extend(cols.iter().map(|&col| Edit::Cut {
            case: None,
            rows: row..row + 1,
            cols: col..col + 1,
        }));
    }
    edits
}

/// A wall for a pad, and low digits for high ones.
fn simplify_pads(input: &Input, _: Cell) -> Vec<Edit> {
    let map = &input[0].map;
    let pads = map.of_kind(CellKind::Pad);
    let mut edits = Vec::new();
    for index in pads.iter().flat_map(|pad| map.indexes_of(pad)) {
        edits.push(Edit::Set { case: 0, pos: map.pos(index), cell: WALL });
    }
    for pad in pads.iter() {
        edits.extend((FIRST_PAD..pad).map(|into| Edit::Replace { kinds: pad..=pad, into }));
    }
    edits
}
