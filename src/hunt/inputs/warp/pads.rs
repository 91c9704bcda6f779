//! Maps with pads.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::capacity::{MAX_SURE_PADS, plain};
use super::cells::{FIRST_PAD, FLOOR, LAST_PAD};
use super::shrink::repair;
use super::walls::{route, time};
use crate::grid::{Answer, Cell, Move, Pos};
use crate::hunt::inputs::sketch::Sketch;
use crate::judge::{Case, Input};
use crate::rules::{Assumed, Map, Options};
use crate::search;

/// How much a failure on a map proves, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    NoPads,
    ReadingsAgree,
    ReadingsDiffer,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::NoPads, Self::ReadingsAgree, Self::ReadingsDiffer];
}

/// How many digits a map has, and the most pads of each. `None` is as many as suit its size.
const AMOUNTS: [(RangeInclusive<usize>, Option<usize>); 5] =
    [(1..=1, Some(2)), (1..=2, Some(4)), (2..=3, Some(2)), (1..=3, Some(3)), (2..=8, None)];

/// What the pads of a map are for.
#[derive(Clone, Copy)]
enum Purpose {
    OneJump,
    SeveralJumps,
    /// A walk is barely quicker than a jump, so the order of the queue decides.
    WalkBarelyWins,
    JumpBarelyWins,
    LeadAstray,
    OnlyWay,
    Any,
}

const PURPOSES: [Purpose; 7] = [
    Purpose::OneJump,
    Purpose::SeveralJumps,
    Purpose::WalkBarelyWins,
    Purpose::JumpBarelyWins,
    Purpose::LeadAstray,
    Purpose::OnlyWay,
    Purpose::Any,
];

/// A map of this tier, if a few tries find one. The tables differ in length, so the variants go
/// through all their pairs.
pub fn map(
    assumed: Assumed,
    rng: &mut Rng,
    variant: usize,
    side: usize,
    wanted: Tier,
) -> Option<Input> {
    let (digits, most) = &AMOUNTS[variant % AMOUNTS.len()];
    let most = most.unwrap_or((side * side / 12).clamp(2, MAX_SURE_PADS / 8));
    let mut fallback = None;
    for _ in 0..if side <= 16 { 300 } else { 10 } {
        let blocked = [0.0, 0.15, 0.3, 0.45][rng.usize(..4)];
        let base = match rng.usize(..6) {
            0 => Sketch::loops(rng, side, side),
            1 => Sketch::maze(rng, side, side),
            _ => Sketch::scattered(rng, side, side, blocked),
        };
        let digits = rng.usize(digits.clone());
        let case = with_pads(&plain(&base)[0], rng, digits, most);
        if tier(assumed, &case.as_ref()) != Some(wanted) {
            continue;
        }
        if serves(PURPOSES[variant % PURPOSES.len()], &case, assumed.options) {
            return Some(vec![case]);
        }
        fallback = Some(vec![case]);
    }
    fallback
}

pub fn scattered(assumed: Assumed, rng: &mut Rng, side: usize) -> Input {
    let walls =
        plain(&Sketch::from_fn(side, side, |pos| pos.row.min(pos.col) == 0 || rng.f32() > 0.25));
    let padded = with_pads(&walls[0], rng, 8, MAX_SURE_PADS / 8);
    if tier(assumed, &padded.as_ref()).is_some() { vec![padded] } else { walls }
}

/// Scatters `kinds` kinds of pad, from two to `most` of each.
fn with_pads(case: &Case, rng: &mut Rng, kinds: usize, most: usize) -> Case {
    let mut digits: Vec<Cell> = (FIRST_PAD..=LAST_PAD).collect();
    rng.shuffle(&mut digits);
    let mut pads = HashMap::new();
    for &digit in &digits[..kinds] {
        for _ in 0..rng.usize(2..=most) {
            pads.insert(
                Pos::new(rng.usize(..case.map.rows()), rng.usize(..case.map.cols())),
                digit,
            );
        }
    }
    repair(case.redrawn(|pos, cell| pads.get(&pos).copied().unwrap_or(cell)))
}

fn serves(purpose: Purpose, case: &Case, options: Options) -> bool {
    let jumps = route(case, options).iter().filter(|&&by| by == Move::Jump).count();
    let at_cost = |cost| time(case, options.with_cost(cost));
    match purpose {
        Purpose::OneJump => jumps == 1,
        Purpose::SeveralJumps => jumps >= 2,
        Purpose::WalkBarelyWins => jumps == 0 && at_cost(0) != at_cost(options.cost),
        Purpose::JumpBarelyWins => {
            jumps > 0 && at_cost(options.cost + 1) == at_cost(options.cost + 3)
        }
        Purpose::LeadAstray => jumps == 0 && time(case, options) != Answer::Unreachable,
        Purpose::OnlyWay => {
            let without_pads = case.redrawn(|_, cell| if cell >= FIRST_PAD { FLOOR } else { cell });
            jumps > 0 && time(&without_pads, options) == Answer::Unreachable
        }
        Purpose::Any => true,
    }
}

/// `None` if the case must not be used.
pub fn tier(assumed: Assumed, case: &Case<&Map>) -> Option<Tier> {
    let Assumed { options, takes_either_reading } = assumed;
    if !case.map.has_links() {
        return Some(Tier::NoPads);
    }
    if takes_either_reading && search::is_unsettled(case.map, case.main_query(options)) {
        return None;
    }
    let queries = [options, options.in_other_reading()].map(|options| case.main_query(options));
    let answers = search::answers(case.map, &queries);
    Some(if answers[0] == answers[1] { Tier::ReadingsAgree } else { Tier::ReadingsDiffer })
}
