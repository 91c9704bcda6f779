//! Warp maps. A run holds only one, so each is picked for something that it makes a solver do.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::capacity::{self, MAX_SURE_PADS, floor, plain};
use super::cells::{FIRST_PAD, FLOOR, LAST_DIGIT, LAST_PAD};
use super::judge::{self, SIDES};
use super::shrink::{PASSES, repair};
use crate::grid::{Cell, Direction, Move, Pos, Sketch};
use crate::rules::edit::Edit;
use crate::rules::{
    Arrivals, Assumed, Case, Input, Inputs, Map, Options, Pads, Rules, Searcher, Tier,
};

const FIRST_ROUND: usize = 152;

pub static INPUTS: Inputs = Inputs {
    nth,
    small: |assumed, rng, family, tier| {
        let side = rng.usize(4..=7).min(6);
        of_tier(assumed, rng, family, side, tier)
    },
    open: capacity::open,
    doubt: capacity::doubt,
    tier,
    repair,
    first_round: FIRST_ROUND,
    judge_limits: None,
    passes: &PASSES,
    least_side: *SIDES.start(),
    traceable_side: 6,
};

const TIERS: [Tier; 3] = [Tier::NoPads, Tier::ReadingsAgree, Tier::ReadingsDiffer];
fn nth(assumed: Assumed, rng: &mut Rng, k: usize) -> Input {
    let largest = *SIDES.end();
    // Sides grow with `k`, from `least` to `most` over a stage that starts at `first`.
    let grow = |first: usize, length: usize, least: usize, most: usize| {
        least + (k - first) * (most + 1 - least) / length
    };
    let (side, tier) = match k {
        0 => return floor(2),
        1 => return floor(4),
        2..8 => (grow(2, 6, 2, 4), Tier::NoPads),
        // An exponential search should time out now, and not be slow on many maps first.
        8 => return floor(24),
        9..36 => (grow(9, 27, 5, 6), Tier::NoPads),
        36..46 => (grow(36, 10, 7, 16), Tier::NoPads),
        46..96 => (grow(46, 50, 3, 7).min(6), Tier::ReadingsAgree),
        96..106 => (grow(96, 10, 7, 16), Tier::ReadingsAgree),
        106..132 => (grow(106, 26, 3, 7).min(6), Tier::ReadingsDiffer),
        132..138 => (grow(132, 6, 7, 12), Tier::ReadingsDiffer),
        138..144 => (grow(138, 6, 20, 70), TIERS[(k - 138) / 3]),
        144 => return floor(120),
        // A route of over 131,072 steps.
        145 => return plain(&Sketch::snake(520, 520, rng.bool())),
        // With more cells to visit, a right program in Python comes close to the default timeout.
        // So the heaviest maps wait for the second round, which a slow program does not reach.
        146 => return floor(800),
        147 => return capacity::far_pads(rng, largest),
        148 => return scattered_with_pads(assumed, rng, 400),
        149 => return capacity::wide_front(rng, 513, Direction::Down),
        150 => {
            let exit = if rng.bool() { Direction::Left } else { Direction::Right };
            return capacity::wide_front(rng, 513, exit);
        }
        151 => return capacity::many_pads(rng),
        152 => return floor(largest),
        153 => return plain(&Sketch::snake(largest, largest, rng.bool())),
        154.. if k.is_multiple_of(100) => return large(assumed, rng),
        154.. => {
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
    of_tier(assumed, rng, family, side, tier)
}

fn large(assumed: Assumed, rng: &mut Rng) -> Input {
    let side = rng.usize(260..=*SIDES.end());
    let exit = Direction::ALL[rng.usize(..4)];
    match rng.usize(..6) {
        0 => capacity::wide_front(rng, side, exit),
        1 => capacity::far_pads(rng, side),
        2 => plain(&Sketch::loops(rng, side, side)),
        // Half of it can be reached, but not the goal.
        3 => plain(&Sketch::from_fn(side, side, |pos| pos.row + pos.col != side)),
        _ => scattered_with_pads(assumed, rng, side),
    }
}

fn scattered_with_pads(assumed: Assumed, rng: &mut Rng, side: usize) -> Input {
    let is_open = |pos: Pos| pos.row.min(pos.col) == 0 || rng.f32() > 0.25;
    let walls = plain(&Sketch::from_fn(side, side, is_open));
    let padded = with_pads(&walls, rng, 8, MAX_SURE_PADS / 8);
    if INPUTS.tier(assumed, &padded).is_some() { padded } else { walls }
}

/// A map of this tier, if a few tries find one. `family` picks its walls and what its pads do.
fn of_tier(assumed: Assumed, rng: &mut Rng, family: usize, side: usize, tier: Tier) -> Input {
    if tier == Tier::NoPads {
        return walls(assumed, rng, family, side);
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
            _ => (rng.usize(2..=8), (side * side / 12).clamp(2, MAX_SURE_PADS / 8)),
        };
        let input = with_pads(&plain(&base), rng, kinds, each);
        if INPUTS.tier(assumed, &input) == Some(tier) {
            if has_trait(assumed, &input[0], family) {
                return input;
            }
            fallback = Some(input);
        }
    }
    fallback.unwrap_or_else(|| walls(assumed, rng, family, side))
}

fn walls(assumed: Assumed, rng: &mut Rng, family: usize, side: usize) -> Input {
    let has_way = |input: &Input| time(&input[0].as_ref(), assumed.options).is_some();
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
            let lane = rng.usize(..side);
            let is_row = rng.bool();
            Sketch::from_fn(side, side, |pos| {
                lane != if is_row { pos.row } else { pos.col } && rng.f32() > 0.1
            })
        }),
        7 => winding(assumed, rng, side, &[Direction::Up]),
        8 => winding(assumed, rng, side, &[Direction::Left]),
        _ => winding(assumed, rng, side, &[Direction::Up, Direction::Left]),
    }
}

fn route(assumed: Assumed, case: &Case) -> Vec<Move> {
    Arrivals::new(&case.map, case.start, assumed.options)
        .route_back(case.map.bottom_right())
        .map(|leg| leg.by)
        .collect()
}

/// Moves walls about until the shortest way has to turn back in these directions. Chance alone
/// rarely does that on a small map.
fn winding(assumed: Assumed, rng: &mut Rng, side: usize, back: &[Direction]) -> Input {
    let score = |sketch: &Sketch| {
        let route = route(assumed, &plain(sketch)[0]);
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
            sketch = moved;
            best = new;
        }
    }
    plain(&sketch)
}

/// Scatters `kinds` kinds of pad, from two to `most` of each.
fn with_pads(input: &Input, rng: &mut Rng, kinds: usize, most: usize) -> Input {
    let map = &input[0].map;
    let mut digits: Vec<Cell> = (FIRST_PAD..=LAST_DIGIT).collect();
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
    vec![repair(judge::case(padded))]
}

/// Whether the pads do what this family is for.
fn has_trait(assumed: Assumed, case: &Case, family: usize) -> bool {
    let jumps = route(assumed, case).iter().filter(|&&by| by == Move::Jump).count();
    let at_cost = |cost| time(&case.as_ref(), Options { cost, ..assumed.options });
    let cost = assumed.options.cost;
    match family % 7 {
        0 => jumps == 1,
        1 => jumps >= 2,
        // A jump and a walk take almost the same time, so the order of the queue decides.
        2 => jumps == 0 && at_cost(0) != at_cost(cost),
        3 => jumps > 0 && at_cost(cost + 1) == at_cost(cost + 3),
        // The pads lead the wrong way.
        4 => jumps == 0 && at_cost(cost).is_some(),
        // There is no way through without them.
        5 => {
            let floor = Edit::Replace { kinds: FIRST_PAD..=LAST_PAD, into: FLOOR }
                .apply(&vec![case.clone()]);
            jumps > 0 && time(&floor[0].as_ref(), assumed.options).is_none()
        }
        _ => true,
    }
}

fn tier(assumed: Assumed, case: &Case<&Map>) -> Option<Tier> {
    if !case.map.has_links() {
        return Some(Tier::NoPads);
    }
    if assumed.takes_either_reading && reuses_a_pad(case, assumed.options) {
        return None;
    }
    let [forced, optional] = Pads::ALL.map(|pads| time(case, Options { pads, ..assumed.options }));
    Some(if forced == optional { Tier::ReadingsAgree } else { Tier::ReadingsDiffer })
}

/// Some accepted programs close a pad's number after one use, and the statement does not
/// settle whether they are right.
fn reuses_a_pad(case: &Case<&Map>, options: Options) -> bool {
    let arrivals = Arrivals::new(case.map, case.start, Options { pads: Pads::Forced, ..options });
    let mut is_used = [false; LAST_PAD as usize + 1];
    let mut jumps = arrivals.route_back(case.map.bottom_right()).filter(|leg| leg.by == Move::Jump);
    jumps.any(|leg| std::mem::replace(&mut is_used[usize::from(case.map.get(leg.from))], true))
}

/// The time from corner to corner, if there is a way.
fn time(case: &Case<&Map>, options: Options) -> Option<u32> {
    let goal = case.map.index(case.map.bottom_right());
    let mut arrival = None;
    Searcher::new(case.map).search(case.start, options, |time, cells| {
        cells.for_each_index(case.map, |cell| arrival = arrival.or((cell == goal).then_some(time)));
        if arrival.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    arrival
}
