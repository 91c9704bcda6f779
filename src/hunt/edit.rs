//! Ways to make an input smaller, each from coarse to fine. An edit may give an input that is
//! invalid or no smaller; the shrinker checks.

use std::ops::Range;

use fastrand::Rng;

use super::Input;
use crate::judge_format::{Case, TUNNEL_SIDES};
use crate::model::cell::{CROSS, FIRST_PAD, FLOOR, WALL};
use crate::model::{Cell, Map, Pos, Rules};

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
    /// Turns one kind of pad, or all, into another cell.
    Pads {
        kind: Option<Cell>,
        into: Cell,
    },
    Set {
        case: usize,
        pos: Pos,
        cell: Cell,
    },
    Hours {
        case: usize,
        hours: u32,
    },
}

/// Pieces of `0..length`: all of it, then halves, and so on down to single items.
fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length).filter(|&size| size > 0), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

pub fn drop_cases(input: &Input) -> Vec<Edit> {
    pieces(input.len()).map(Edit::Drop).collect()
}

pub fn remove_pads(input: &Input) -> Vec<Edit> {
    let kinds = [None].into_iter().chain(input[0].map.pads().map(Some));
    kinds.flat_map(|kind| [FLOOR, WALL].map(|into| Edit::Pads { kind, into })).collect()
}

pub fn cut(input: &Input) -> Vec<Edit> {
    let map = &input[0].map;
    if map.rules() == Rules::Warp {
        return cut_square(map);
    }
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

/// A square map loses as many rows as columns.
fn cut_square(map: &Map) -> Vec<Edit> {
    let side = map.rows();
    let mut edits = Vec::new();
    for rows in pieces(side).filter(|rows| rows.len() > 1 && rows.len() >= side / 32) {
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

pub fn clear(input: &Input) -> Vec<Edit> {
    let edits = input.iter().enumerate().flat_map(|(case, Case { map, .. })| {
        pieces(filled(map)).map(move |filled| Edit::Clear { case, filled })
    });
    edits.collect()
}

/// On a large map, trying rows and columns takes all the time there is, so this comes first.
pub fn clear_most(input: &Input) -> Vec<Edit> {
    let is_large = input.len() == 1 && input[0].map.area() > 400;
    pieces(filled(&input[0].map))
        .take(if is_large { 15 } else { 0 })
        .map(|filled| Edit::Clear { case: 0, filled })
        .collect()
}

pub fn filled(map: &Map) -> usize {
    (0..map.rows()).flat_map(|row| map.row(row)).filter(|&&cell| cell != 0).count()
}

pub fn shorten_hours(input: &Input) -> Vec<Edit> {
    let edits = input.iter().enumerate().flat_map(|(case, Case { hours, .. })| {
        (1..hours.unwrap_or(0)).map(move |hours| Edit::Hours { case, hours })
    });
    edits.collect()
}

/// A wall for a pad, and low digits for high ones.
pub fn simplify_pads(input: &Input) -> Vec<Edit> {
    let map = &input[0].map;
    let walls = map.pads().flat_map(|pad| map.indexes_of(pad)).map(|index| Edit::Set {
        case: 0,
        pos: map.pos(index),
        cell: WALL,
    });
    walls
        .chain(
            map.pads().flat_map(|pad| {
                (FIRST_PAD..pad).map(move |into| Edit::Pads { kind: Some(pad), into })
            }),
        )
        .collect()
}

/// Changes a few cells at random and then cuts, to get out of a local minimum.
pub fn shake(input: &Input, rng: &mut Rng) -> Input {
    let mut input = input.clone();
    for _ in 0..rng.usize(1..4) {
        let case = rng.usize(..input.len());
        let map = &input[case].map;
        let mut anywhere = || Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()));
        let (pos, cell) = (anywhere(), map.get(anywhere()));
        input = Edit::Set { case, pos, cell }.apply(&input);
    }
    rng.choice(cut(&input)).map_or(input.clone(), |edit| edit.apply(&input))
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
                Self::Pads { kind, into } if old.map.has_links() => redraw(old, |_, cell| {
                    if cell >= FIRST_PAD && kind.is_none_or(|kind| kind == cell) {
                        into
                    } else {
                        cell
                    }
                }),
                Self::Set { case, pos, cell } if case == index => {
                    redraw(old, |at, was| if at == pos { cell } else { was })
                }
                Self::Hours { case, hours } if case == index => {
                    Case { hours: Some(hours), ..old.clone() }
                }
                _ => old.clone(),
            })
        });
        edited.map(mend).collect()
    }
}

fn redraw(case: &Case, mut cell: impl FnMut(Pos, Cell) -> Cell) -> Case {
    let map = &case.map;
    Case {
        map: Map::from_fn(map.rules(), map.rows(), map.cols(), |pos| cell(pos, map.get(pos))),
        ..*case
    }
}

/// Removes as many of these rows and columns as the judge's limits allow.
fn without(case: &Case, rows: &Range<usize>, cols: &Range<usize>) -> Case {
    let map = &case.map;
    let least = if map.rules() == Rules::Tunnel { *TUNNEL_SIDES.start() } else { 2 };
    let kept = |length: usize, cut: &Range<usize>| -> Vec<usize> {
        let cut = cut.start..cut.end.min(cut.start + length - least);
        (0..length).filter(|at| !cut.contains(at)).collect()
    };
    let (rows, cols) = (kept(map.rows(), rows), kept(map.cols(), cols));
    let moved = |kept: &[usize], at| kept.partition_point(|&other| other < at).min(kept.len() - 1);
    Case {
        map: Map::from_fn(map.rules(), rows.len(), cols.len(), |pos| {
            map.get(Pos::new(rows[pos.row], cols[pos.col]))
        }),
        start: Pos::new(moved(&rows, case.start.row), moved(&cols, case.start.col)),
        hours: case.hours,
    }
}

/// Restores the judge's promises: a start on a pipe, floor in the corners, and no pad alone.
pub fn mend(mut case: Case) -> Case {
    let (start, goal) = (case.start, case.map.bottom_right());
    if case.as_ref().broken_limit().is_none() {
        return case;
    }
    if case.map.rules() == Rules::Tunnel {
        return redraw(&case, |pos, cell| if pos == start && cell == 0 { CROSS } else { cell });
    }
    case = redraw(&case, |pos, cell| if pos == start || pos == goal { FLOOR } else { cell });
    redraw(
        &case,
        |_, cell| if cell >= FIRST_PAD && !case.map.is_linked(cell) { FLOOR } else { cell },
    )
}
