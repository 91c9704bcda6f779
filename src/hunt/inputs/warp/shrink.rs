//! Ways to make a map smaller.

use super::cells::{FIRST_PAD, FLOOR, LAST_PAD, WALL};
use crate::grid::Cell;
use crate::hunt::inputs::cuts;
use crate::hunt::inputs::edit::{self, Edit, Pass};
use crate::judge::{Case, Input};
use crate::rules::CellKind;

pub const PASSES: [Pass; 5] = [
    Pass { edits: remove_pads, starts_over: true },
    edit::CLEAR_MOST,
    cuts::CUT_SQUARE,
    edit::CLEAR,
    Pass { edits: simplify_pads, starts_over: false },
];

/// Puts floor in both corners, and in place of a pad that is alone.
pub fn repair(case: Case) -> Case {
    if case.as_ref().broken_limit().is_none() {
        return case;
    }
    let corners = [case.start, case.map.bottom_right()];
    let case = case.redrawn(|pos, cell| if corners.contains(&pos) { FLOOR } else { cell });
    case.redrawn(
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
