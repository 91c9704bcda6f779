//! Ways to make a batch smaller.

use super::cells::{CROSS, ROCK};
use super::judge::{hours, within};
use crate::rules::edit::{self, Edit, Pass, pieces, redraw};
use crate::rules::{Case, Input};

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

fn cut(input: &Input) -> Vec<Edit> {
    let (rows, cols) = input
        .iter()
        .fold((0, 0), |(rows, cols), case| (case.map.rows().max(rows), case.map.cols().max(cols)));
    let all = (input.len() > 1).then_some((None, rows, cols));
    let each = input
        .iter()
        .enumerate()
        .map(|(index, case)| (Some(index), case.map.rows(), case.map.cols()));
    let edits = all.into_iter().chain(each).flat_map(|(case, rows, cols)| {
        let across = pieces(rows).map(move |rows| Edit::Cut { case, rows, cols: 0..0 });
        across.chain(pieces(cols).map(move |cols| Edit::Cut { case, rows: 0..0, cols }))
    });
    edits.collect()
}

fn shorten_hours(input: &Input) -> Vec<Edit> {
    let edits = input.iter().enumerate().flat_map(|(index, case)| {
        (1..hours(case)).map(move |hours| Edit::Ask { case: index, question: within(hours) })
    });
    edits.collect()
}
