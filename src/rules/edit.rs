//! Ways to make an input smaller, each from coarse to fine. An edit may give an input that is
//! invalid or no smaller; the shrinker checks.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use super::{Case, Input, Map};
use crate::grid::{Cell, Pos, Question};

/// One kind of edit.
#[derive(Clone, Copy)]
pub struct Pass {
    pub edits: fn(&Input) -> Vec<Edit>,
    /// Whether to start from its coarsest edit again after one has worked.
    pub starts_over: bool,
}

pub(super) const DROP_CASES: Pass = Pass { edits: drop_cases, starts_over: true };
pub(super) const CLEAR_MOST: Pass = Pass { edits: clear_most, starts_over: false };
pub(super) const CLEAR: Pass = Pass { edits: clear, starts_over: false };

#[derive(Clone, Debug)]
pub enum Edit {
    Drop(Range<usize>),
    /// From one case or, since state that is left over needs them aligned, from all.
    Cut {
        case: Option<usize>,
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Empties these of a case's cells that are not empty, counted in reading order.
    Clear {
        case: usize,
        filled: Range<usize>,
    },
    /// Turns all cells of these kinds into another.
    Replace {
        kinds: RangeInclusive<Cell>,
        into: Cell,
    },
    Set {
        case: usize,
        pos: Pos,
        cell: Cell,
    },
    Ask {
        case: usize,
        question: Question,
    },
}

/// Pieces of `0..length`: all of it, then halves, and so on down to single items.
pub(super) fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length).filter(|&size| size > 0), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

fn drop_cases(input: &Input) -> Vec<Edit> {
    pieces(input.len()).map(Edit::Drop).collect()
}

fn clear(input: &Input) -> Vec<Edit> {
    let edits = input.iter().enumerate().flat_map(|(case, Case { map, .. })| {
        pieces(filled(map)).map(move |filled| Edit::Clear { case, filled })
    });
    edits.collect()
}

/// On a large map, trying rows and columns takes all the time there is, so this comes first.
fn clear_most(input: &Input) -> Vec<Edit> {
    let is_large = input.len() == 1 && input[0].map.area() > 400;
    pieces(filled(&input[0].map))
        .take(if is_large { 15 } else { 0 })
        .map(|filled| Edit::Clear { case: 0, filled })
        .collect()
}

pub fn filled(map: &Map) -> usize {
    (0..map.rows()).flat_map(|row| map.row(row)).filter(|&&cell| cell != 0).count()
}

/// Changes a few cells at random and then cuts, to get out of a local minimum.
pub fn shake(input: &Input, rng: &mut Rng) -> Input {
    let mut input = input.clone();
    for _ in 0..rng.usize(1..4) {
        let case = rng.usize(..input.len());
        let map = &input[case].map;
        let mut anywhere = || Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()));
        let pos = anywhere();
        let cell = map.get(anywhere());
        input = Edit::Set { case, pos, cell }.apply(&input);
    }
    let passes = input[0].map.rules().inputs().passes.iter();
    let cuts: Vec<_> = passes
        .flat_map(|pass| (pass.edits)(&input))
        .filter(|edit| matches!(edit, Edit::Cut { .. }))
        .collect();
    rng.choice(cuts).map_or(input.clone(), |edit| edit.apply(&input))
}

impl Edit {
    pub fn apply(&self, input: &Input) -> Input {
        let edited = input.iter().enumerate().filter_map(|(index, old)| {
            Some(match *self {
                Self::Drop(ref cases) if cases.contains(&index) => return None,
                Self::Cut { case, ref rows, ref cols } if case.is_none_or(|case| case == index) => {
                    without(old, rows, cols)
                }
                Self::Clear { case, ref filled } if case == index => {
                    let mut seen = 0..;
                    redraw(old, |pos, cell| {
                        let is_cleared =
                            cell != 0 && seen.next().is_some_and(|nth| filled.contains(&nth));
                        if is_cleared && pos != old.start { 0 } else { cell }
                    })
                }
                Self::Replace { ref kinds, into } => {
                    redraw(old, |_, cell| if kinds.contains(&cell) { into } else { cell })
                }
                Self::Set { case, pos, cell } if case == index => {
                    redraw(old, |at, was| if at == pos { cell } else { was })
                }
                Self::Ask { case, question } if case == index => Case { question, ..old.clone() },
                _ => old.clone(),
            })
        });
        edited.map(|case| (case.map.rules().inputs().repair)(case)).collect()
    }
}

pub(super) fn redraw(case: &Case, mut cell: impl FnMut(Pos, Cell) -> Cell) -> Case {
    let map = &case.map;
    Case {
        map: Map::from_fn(map.rules(), map.rows(), map.cols(), |pos| cell(pos, map.get(pos))),
        ..*case
    }
}

/// Removes as many of these rows and columns as the judge's limits allow.
fn without(case: &Case, rows: &Range<usize>, cols: &Range<usize>) -> Case {
    let map = &case.map;
    let least = map.rules().inputs().least_side;
    let kept = |length: usize, cut: &Range<usize>| -> Vec<usize> {
        let cut = cut.start..cut.end.min(cut.start + length - least);
        (0..length).filter(|at| !cut.contains(at)).collect()
    };
    let rows = kept(map.rows(), rows);
    let cols = kept(map.cols(), cols);
    let moved = |kept: &[usize], at| kept.partition_point(|&other| other < at).min(kept.len() - 1);
    Case {
        map: Map::from_fn(map.rules(), rows.len(), cols.len(), |pos| {
            map.get(Pos::new(rows[pos.row], cols[pos.col]))
        }),
        start: Pos::new(moved(&rows, case.start.row), moved(&cols, case.start.col)),
        question: case.question,
    }
}
