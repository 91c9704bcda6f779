//! Batches of tunnel cases.

use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;

use super::capacity::{self, crosses};
use super::cells::{CROSS, ROCK, opens};
use super::judge::{HOURS, MAX_CASES, SIDES, within};
use super::shrink::{PASSES, repair};
use crate::grid::{Cell, Direction, Pos, Sketch};
use crate::rules::{Case, Input, Inputs, JudgeLimits, Map, Rules, Tier};

/// A run holds many cases, and starting a program is what takes the time. So there are few runs.
const FIRST_ROUND: usize = 100;

pub static INPUTS: Inputs = Inputs {
    nth: |_, rng, k| nth(rng, k),
    small: |_, rng, _, _| batch(rng, 1..=3, 5..=8),
    open: capacity::open,
    doubt: |_| None,
    tier: |_, _| Some(Tier::NoPads),
    repair,
    first_round: FIRST_ROUND,
    passes: &PASSES,
    judge_limits: Some(JudgeLimits {
        time: Duration::from_secs(3),
        python_time: Duration::from_secs(15),
        memory_mib: 256,
        stack_mib: 1,
        heaviest: capacity::heaviest,
    }),
    least_side: *SIDES.start(),
    traceable_side: 8,
};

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
    // The share of rock, and of crosses among the pipes, that are laid without a plan.
    let at_random = |rng: &mut Rng, rock: f32, crosses: f32| {
        Map::from_fn(Rules::Tunnel, rows, cols, |_| match rng.f32() {
            draw if draw < rock => ROCK,
            _ if rng.f32() < crosses => CROSS,
            _ => rng.u8(1..=7),
        })
    };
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
    // Edges are where pipes point off the map.
    let mut along = |length: usize| {
        [0, length - 1].get(rng.usize(..6)).copied().unwrap_or_else(|| rng.usize(..length))
    };
    let mut starts = std::iter::repeat_with(|| Pos::new(along(rows), along(cols))).take(8);
    let start = starts.find(|&pos| !map.is_blocked(pos)).unwrap_or_default();
    let hours = match rng.usize(..8) {
        0 => *HOURS.start(),
        1 => *HOURS.end(),
        2..5 => rng.u32(2..=7),
        _ => rng.u32(HOURS),
    };
    repair(Case { map, start, question: within(hours) })
}

/// Lays pipes that join up along the sketch's corridors.
fn piped(sketch: &Sketch, rng: &mut Rng) -> Map {
    Map::from_fn(Rules::Tunnel, sketch.rows, sketch.cols, |pos| {
        let is_needed = |side| sketch.neighbour(pos, side).is_some_and(|next| sketch.is_open(next));
        let fits = |&pipe: &Cell| {
            Direction::ALL.into_iter().all(|side| opens(pipe, side) || !is_needed(side))
        };
        if sketch.is_open(pos) {
            rng.choice((2..=7).filter(fits).collect::<Vec<_>>()).unwrap_or(CROSS)
        } else {
            ROCK
        }
    })
}
