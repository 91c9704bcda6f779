//! Warp maps. A run holds only one, so each is picked for something that it makes a solver do.

use fastrand::Rng;

use super::FIRST_ROUND;
use super::sketch::Sketch;
use crate::hunt::edit::{Edit, mend};
use crate::hunt::oracle::{Input, Oracle, Tier};
use crate::judge_format::{Case, WARP_SIDES};
use crate::model::cell::{FIRST_PAD, FLOOR, WALL};
use crate::model::{Answer, Cell, Direction, Map, Options, Pads, Pos, Rules};
use crate::solve::{Arrivals, Move};

const TIERS: [Tier; 3] = [Tier::NoPads, Tier::ReadingsAgree, Tier::ReadingsDiffer];
/// A solver may fairly look at every partner of each pad that it enters, so large maps have few.
const MAX_PADS: usize = 200;

pub fn input(oracle: &Oracle, rng: &mut Rng, k: usize) -> Input {
    let largest = *WARP_SIDES.end();
    let open = |side| plain(&Sketch::from_fn(side, side, |_| true));
    // Sides grow with `k`, from `least` to `most` over a stage that starts at `first`.
    let grow = |first: usize, length: usize, least: usize, most: usize| {
        least + (k - first) * (most + 1 - least) / length
    };
    let (side, tier) = match k {
        0 => return open(2),
        1 => return open(4),
        2..8 => (grow(2, 6, 2, 4), Tier::NoPads),
        8..36 => (grow(8, 28, 5, 6), Tier::NoPads),
        36..46 => (grow(36, 10, 7, 16), Tier::NoPads),
        46..96 => (grow(46, 50, 3, 7).min(6), Tier::ReadingsAgree),
        96..106 => (grow(96, 10, 7, 16), Tier::ReadingsAgree),
        106..132 => (grow(106, 26, 3, 7).min(6), Tier::ReadingsDiffer),
        132..138 => (grow(132, 6, 7, 12), Tier::ReadingsDiffer),
        138..144 => (grow(138, 6, 20, 70), TIERS[(k - 138) / 3]),
        144 => return open(120),
        145 => return plain(&Sketch::snake(201, 201, false)),
        // A search visits about half a million cells of each of these. With twice that, a right
        // program in Python comes close to the default timeout.
        146 => return plain(&Sketch::snake(largest, largest, true)),
        147 => return open(700),
        148 => {
            let is_open =
                |pos: Pos| pos.row + pos.col != largest && (pos.row == 0 || rng.f32() > 0.2);
            return plain(&Sketch::from_fn(largest, largest, is_open));
        }
        149 => {
            let walls = plain(&Sketch::from_fn(800, 800, |pos| {
                pos.row.min(pos.col) == 0 || rng.f32() > 0.25
            }));
            let padded = with_pads(&walls, rng, 8, MAX_PADS / 8);
            return if oracle.tier(&padded).is_some() { padded } else { walls };
        }
        FIRST_ROUND.. => {
            let side = match rng.usize(..100) {
                0 => rng.usize(31..=150),
                1..8 => rng.usize(13..=30),
                8..30 => rng.usize(7..=12),
                _ => rng.usize(3..=7).min(6),
            };
            (side, TIERS[[0, 1, 1, 2][k % 4]])
        }
    };
    let family = if k < FIRST_ROUND { k } else { rng.usize(..1000) };
    of_tier(oracle, rng, family, side, tier)
}

/// A map of this tier, if a few tries find one. `family` picks its walls and what its pads do.
pub fn of_tier(oracle: &Oracle, rng: &mut Rng, family: usize, side: usize, tier: Tier) -> Input {
    if tier == Tier::NoPads {
        return walls(oracle, rng, family, side);
    }
    let mut fallback = None;
    let tries = if side <= 16 { 300 } else { 10 };
    for _ in 0..tries {
        let blocked = [0.0, 0.15, 0.3, 0.45][rng.usize(..4)];
        let base = match rng.usize(..6) {
            0 => Sketch::loops(rng, side, side),
            1 => Sketch::maze(rng, side, side),
            _ => Sketch::scattered(rng, side, side, blocked),
        };
        let (kinds, each) = match family % 5 {
            0 => (1, 2),
            1 => (rng.usize(1..=2), 4),
            2 => (rng.usize(2..=3), 2),
            3 => (rng.usize(1..=3), 3),
            _ => (rng.usize(2..=8), (side * side / 12).clamp(2, MAX_PADS / 8)),
        };
        let input = with_pads(&plain(&base), rng, kinds, each);
        if oracle.tier(&input) == Some(tier) {
            if has_trait(oracle, &input[0], family) {
                return input;
            }
            fallback = Some(input);
        }
    }
    fallback.unwrap_or_else(|| walls(oracle, rng, family, side))
}

fn plain(sketch: &Sketch) -> Input {
    let map = Map::from_fn(Rules::Warp, sketch.rows, sketch.cols, |pos| {
        if sketch.is_open(pos) { FLOOR } else { WALL }
    });
    vec![mend(Case::warp(map))]
}

fn walls(oracle: &Oracle, rng: &mut Rng, family: usize, side: usize) -> Input {
    let has_way = |input: &Input| oracle.answer(&input[0], Pads::Forced) != Answer::Unreachable;
    let mut draw = |wants_way: bool, sketch: &dyn Fn(&mut Rng) -> Sketch| {
        let mut tries = std::iter::repeat_with(|| plain(&sketch(rng))).enumerate();
        tries
            .find(|(tried, input)| has_way(input) == wants_way || *tried == 30)
            .map(|(_, input)| input)
            .unwrap_or_default()
    };
    match family % 10 {
        0 => draw(true, &|rng| Sketch::scattered(rng, side, side, 0.12)),
        1 => draw(true, &|rng| Sketch::scattered(rng, side, side, 0.35)),
        2 => draw(false, &|rng| Sketch::scattered(rng, side, side, 0.35)),
        3 => draw(true, &|rng| Sketch::maze(rng, side, side)),
        4 => draw(true, &|rng| Sketch::loops(rng, side, side)),
        5 => plain(&Sketch::snake(side, side, family % 20 < 10)),
        6 => draw(false, &|rng| {
            let (lane, is_row) = (rng.usize(..side), rng.bool());
            Sketch::from_fn(side, side, |pos| {
                lane != if is_row { pos.row } else { pos.col } && rng.f32() > 0.1
            })
        }),
        7 => winding(oracle, rng, side, &[Direction::Up]),
        8 => winding(oracle, rng, side, &[Direction::Left]),
        _ => winding(oracle, rng, side, &[Direction::Up, Direction::Left]),
    }
}

fn route(oracle: &Oracle, case: &Case) -> Vec<Move> {
    Arrivals::new(&case.map, case.start, oracle.options)
        .route_back(case.map.bottom_right())
        .map(|leg| leg.by)
        .collect()
}

/// Moves walls about until the shortest way has to turn back in these directions. Chance alone
/// seldom does that on a small map.
fn winding(oracle: &Oracle, rng: &mut Rng, side: usize, back: &[Direction]) -> Input {
    let score = |sketch: &Sketch| {
        let route = route(oracle, &plain(sketch)[0]);
        let turns = back.iter().map(|&direction| {
            route.iter().filter(|&&by| by == Move::Step(direction)).count().min(2)
        });
        (!route.is_empty(), turns.sum::<usize>())
    };
    let mut sketch = Sketch::loops(rng, side, side);
    let mut best = score(&sketch);
    for _ in 0..if side <= 16 { 600 } else { 20 } {
        let mut moved = sketch.clone();
        for _ in 0..rng.usize(1..=3) {
            moved.set(sketch.anywhere(rng), rng.f32() > 0.4);
        }
        let new = score(&moved);
        if new >= best {
            (sketch, best) = (moved, new);
        }
    }
    plain(&sketch)
}

/// Scatters `kinds` kinds of pad, from two to `most` of each.
fn with_pads(input: &Input, rng: &mut Rng, kinds: usize, most: usize) -> Input {
    let map = &input[0].map;
    let mut digits: Vec<Cell> = (FIRST_PAD..=Rules::Warp.highest_digit()).collect();
    rng.shuffle(&mut digits);
    let mut pads = std::collections::HashMap::new();
    for &digit in &digits[..kinds] {
        for _ in 0..rng.usize(2..=most) {
            pads.insert(Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols())), digit);
        }
    }
    let padded = Map::from_fn(Rules::Warp, map.rows(), map.cols(), |pos| {
        pads.get(&pos).copied().unwrap_or(map.get(pos))
    });
    vec![mend(Case::warp(padded))]
}

/// Whether the pads do what this family is for.
fn has_trait(oracle: &Oracle, case: &Case, family: usize) -> bool {
    let jumps = route(oracle, case).iter().filter(|&&by| by == Move::Jump).count();
    let at_cost = |cost| {
        Oracle { options: Options { cost, ..oracle.options }, ..*oracle }
            .answer(case, oracle.options.pads)
    };
    let cost = oracle.options.cost;
    match family % 7 {
        0 => jumps == 1,
        1 => jumps >= 2,
        // A jump and a walk are neck and neck, so the order of the queue decides.
        2 => jumps == 0 && at_cost(0) != at_cost(cost),
        3 => jumps > 0 && at_cost(cost + 1) == at_cost(cost + 3),
        // The pads lead the wrong way.
        4 => jumps == 0 && at_cost(cost) != Answer::Unreachable,
        // There is no way through without them.
        5 => {
            let floor = Edit::Pads { kind: None, into: FLOOR }.apply(&vec![case.clone()]);
            jumps > 0 && oracle.answer(&floor[0], Pads::Forced) == Answer::Unreachable
        }
        _ => true,
    }
}
