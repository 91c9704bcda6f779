//! Batches of tunnel cases.

mod capacity;
mod cells;
mod shrink;

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::edit::Pass;
use super::source::Inputs;
use crate::catalogue;
use crate::grid::{Cell, Direction, Pos};
use crate::hunt::inputs::sketch::Sketch;
use crate::judge::{Case, Input};
use crate::rules::Map;
use capacity::crosses;
use cells::{CROSS, HOURS, MAX_CASES, ROCK, SIDES};

/// A run holds many cases, and starting a program is what takes the time. So there are few runs.
const FIRST_ROUND: usize = 100;

pub struct Tunnel;

impl Inputs for Tunnel {
    fn first_round(&self) -> usize {
        FIRST_ROUND
    }

    fn nth(&self, rng: &mut Rng, number: usize) -> Input {
        nth(rng, number)
    }

    fn small(&self, rng: &mut Rng, _: usize, _: usize) -> Input {
        batch(rng, 1..=3, 5..=8)
    }

    fn open(&self, step: usize) -> Option<Input> {
        capacity::open(step)
    }

    fn heaviest(&self) -> Option<Input> {
        Some(capacity::heaviest())
    }

    fn passes(&self) -> &[Pass] {
        &shrink::PASSES
    }

    fn empty_cell(&self) -> Cell {
        ROCK
    }

    fn repair(&self, case: Case) -> Case {
        shrink::repair(case)
    }

    fn at_the_limits(&self, rng: &mut Rng) -> Vec<Input> {
        let most = *SIDES.end();
        let open = crosses(most, *HOURS.end(), usize::MAX);
        let from_the_corner = Case { start: Pos::new(most - 1, most - 1), ..open.clone() };
        vec![
            vec![open],
            vec![from_the_corner],
            vec![capacity::wide_front(rng)],
            capacity::heaviest(),
        ]
    }

    fn traceable_area(&self) -> usize {
        8 * 8
    }
}

fn nth(rng: &mut Rng, k: usize) -> Input {
    let stage = if k < FIRST_ROUND { k } else { rng.usize(10..FIRST_ROUND - 1) };
    match stage {
        0 => vec![crosses(5, 1, 0)],
        1 => vec![crosses(5, 4, 1)],
        2..6 => batch(rng, 1..=1, 5..=5),
        // An exponential search should time out now, and not be slow on many batches first.
        6 => vec![crosses(*SIDES.end(), *HOURS.end(), usize::MAX)],
        7..10 => batch(rng, 2..=4, 5..=6),
        10..60 => batch(rng, MAX_CASES..=MAX_CASES, 5..=8),
        60..85 => batch(rng, MAX_CASES..=MAX_CASES, 5..=16),
        85..96 => batch(rng, 30..=MAX_CASES, SIDES),
        96..98 => batch(rng, MAX_CASES..=MAX_CASES, 49..=50),
        98 => (0..4).map(|_| capacity::wide_front(rng)).collect(),
        _ => capacity::heaviest(),
    }
}

fn batch(rng: &mut Rng, cases: RangeInclusive<usize>, sides: RangeInclusive<usize>) -> Input {
    (0..rng.usize(cases)).map(|_| case(rng, &sides)).collect()
}

fn case(rng: &mut Rng, sides: &RangeInclusive<usize>) -> Case {
    let rows = rng.usize(sides.clone());
    let cols = rng.usize(sides.clone());
    let at_random = |rng: &mut Rng, rock, crosses| scattered(rng, rows, cols, rock, crosses);
    let map = match rng.usize(..9) {
        0 => at_random(rng, 0.5, 0.2),
        1 => at_random(rng, 0.0, 0.0),
        2 | 3 => at_random(rng, 0.1, 0.5),
        4 => at_random(rng, 0.15, 1.0),
        5 => at_random(rng, 0.0, 0.85),
        6 => piped(&Sketch::maze(rng, rows, cols), rng),
        7 => piped(&Sketch::loops(rng, rows, cols), rng),
        _ => piped(&Sketch::snake(rows, cols, rng.bool()), rng),
    };
    let mut starts = (0..8).map(|_| Pos::new(place_along(rng, rows), place_along(rng, cols)));
    let start = starts.find(|&pos| !map.is_wall(pos)).unwrap_or_default();
    let hours = match rng.usize(..8) {
        0 => *HOURS.start(),
        1 => *HOURS.end(),
        2..5 => rng.u32(2..=7),
        _ => rng.u32(HOURS),
    };
    shrink::repair(cells::case(map, start, hours))
}

/// Often on an edge, where pipes point off the map.
fn place_along(rng: &mut Rng, length: usize) -> usize {
    match rng.usize(..6) {
        0 => 0,
        1 => length - 1,
        _ => rng.usize(..length),
    }
}

/// With this share of rock, and of crosses among the pipes.
fn scattered(rng: &mut Rng, rows: usize, cols: usize, rock: f32, crosses: f32) -> Map {
    Map::from_fn(&catalogue::tunnel(), rows, cols, |_| {
        if rng.f32() < rock {
            ROCK
        } else if rng.f32() < crosses {
            CROSS
        } else {
            rng.u8(1..=7)
        }
    })
}

/// Lays pipes that join up along the sketch's corridors.
fn piped(sketch: &Sketch, rng: &mut Rng) -> Map {
    let rules = &catalogue::tunnel();
    Map::from_fn(rules, sketch.rows, sketch.cols, |pos| {
        let is_needed = |side| sketch.neighbour(pos, side).is_some_and(|next| sketch.is_open(next));
        let fits = |&pipe: &Cell| {
            Direction::ALL
                .into_iter()
                .all(|side| rules.cells[pipe].sides().has(side) || !is_needed(side))
        };
        if sketch.is_open(pos) {
            rng.choice((2..=7).filter(fits).collect::<Vec<_>>()).unwrap_or(CROSS)
        } else {
            ROCK
        }
    })
}
