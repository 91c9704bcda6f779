//! Ways to make a batch smaller.

use super::cells::{CROSS, L, ROCK};
use crate::grid::Cell;
use crate::hunt::inputs::edit::{self, Edit, Pass, pieces, redraw};
use crate::judge::{Case, Input};

pub const PASSES: [Pass; 5] = [
    edit::DROP_CASES,
    edit::CLEAR_MOST,
    Pass { edits: cut, starts_over: true },
    edit::CLEAR,
    Pass { edits: shorten_hours, starts_over: true },
];

/// Puts a pipe under the start.
pub fn repair(case: Case) -> Case {
    if case.map.get(case.start) != ROCK {
        return case;
    }
    redraw(&case, |pos, cell| if pos == case.start { CROSS } else { cell })
}

fn cut(input: &Input, _: Cell) -> Vec<Edit> {
    let mut edits = Vec::new();
    if input.len() > 1 {
        let rows = input.iter().map(|case| case.map.rows()).max().unwrap_or(0);
        let cols = input.iter().map(|case| case.map.cols()).max().unwrap_or(0);
        add_cuts(&mut edits, None, rows, cols);
    }
    for (index, Case { map, .. }) in input.iter().enumerate() {
        add_cuts(&mut edits, Some(index), map.rows(), map.cols());
    }
    edits
}

fn add_cuts(edits: &mut Vec<Edit>, case: Option<usize>, rows: usize, cols: usize) {
    for rows in pieces(rows) {
        edits.push(Edit::Cut { case, rows, cols: 0..0 });
    }
    for cols in pieces(cols) {
        edits.push(Edit::Cut { case, rows: 0..0, cols });
    }
}

fn shorten_hours(input: &Input, _: Cell) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (case, Case { numbers, .. }) in input.iter().enumerate() {
        edits.extend((1..numbers[L]).map(|value| Edit::Number { case, name: L, value }));
    }
    edits
}
