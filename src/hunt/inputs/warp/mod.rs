//! Warp maps. A run holds only one, so each is picked for something that it makes a solver do.

mod capacity;
mod cells;
mod pads;
mod shrink;
mod walls;

use fastrand::Rng;

use super::edit::Pass;
use super::source::Inputs;
use crate::grid::{Cell, Direction};
use crate::hunt::inputs::sketch::Sketch;
use crate::judge::{Case, Input};
use crate::rules::{Assumed, Map};
use capacity::{floor, plain};
use cells::{FLOOR, LONGEST_SIDE};
use pads::Tier::{self, NoPads, ReadingsAgree, ReadingsDiffer};

pub struct Warp {
    pub assumed: Assumed,
}

/// A part of the first round.
enum Stage {
    /// So many random maps of a tier, whose sides grow from the first number to the second.
    Growing(usize, Tier, usize, usize),
    /// The same, but no larger than one can trace by hand.
    Traceable(usize, Tier, usize, usize),
    Floor(usize),
    Snake(usize),
    FarPads,
    ScatteredWithPads(usize),
    WideFront(&'static [Direction]),
    ManyPads,
}

const FIRST_ROUND: &[Stage] = &[
    Stage::Floor(2),
    Stage::Floor(4),
    Stage::Growing(6, NoPads, 2, 4),
    // An exponential search should time out now, and not be slow on many maps first.
    Stage::Floor(24),
    Stage::Growing(27, NoPads, 5, 6),
    Stage::Growing(10, NoPads, 7, 16),
    Stage::Traceable(50, ReadingsAgree, 3, 7),
    Stage::Growing(10, ReadingsAgree, 7, 16),
    Stage::Traceable(26, ReadingsDiffer, 3, 7),
    Stage::Growing(6, ReadingsDiffer, 7, 12),
    Stage::Growing(3, NoPads, 20, 45),
    Stage::Growing(3, ReadingsAgree, 45, 70),
    Stage::Floor(120),
    // A route of over 131,072 steps.
    Stage::Snake(520),
    Stage::Floor(800),
    Stage::FarPads,
    Stage::ScatteredWithPads(400),
    Stage::WideFront(&[Direction::Down]),
    Stage::WideFront(&[Direction::Left, Direction::Right]),
    Stage::ManyPads,
];

/// With these, a right program in Python comes close to the default timeout. So they wait for the
/// second round, which a slow program does not reach.
const HEAVIEST: &[Stage] = &[Stage::Floor(LONGEST_SIDE), Stage::Snake(LONGEST_SIDE)];

const TRACEABLE_SIDE: usize = 6;

impl Stage {
    fn inputs(&self) -> usize {
        match *self {
            Self::Growing(inputs, ..) | Self::Traceable(inputs, ..) => inputs,
            _ => 1,
        }
    }
}

impl Warp {
    /// `step` counts within the stage, and `number` among all inputs.
    fn of_stage(&self, rng: &mut Rng, stage: &Stage, step: usize, number: usize) -> Input {
        match *stage {
            Stage::Growing(inputs, tier, least, most) => {
                self.of_tier(rng, number, least + step * (most + 1 - least) / inputs, tier)
            }
            Stage::Traceable(inputs, tier, least, most) => {
                let side = least + step * (most + 1 - least) / inputs;
                self.of_tier(rng, number, side.min(TRACEABLE_SIDE), tier)
            }
            Stage::Floor(side) => floor(side),
            Stage::Snake(side) => plain(&Sketch::snake(side, side, rng.bool())),
            Stage::FarPads => capacity::far_pads(rng, LONGEST_SIDE),
            Stage::ScatteredWithPads(side) => pads::scattered(self.assumed, rng, side),
            Stage::WideFront(exits) => {
                let exit = exits[rng.usize(..exits.len())];
                capacity::wide_front(rng, 513, exit)
            }
            Stage::ManyPads => capacity::many_pads(rng),
        }
    }

    fn after_the_stages(&self, rng: &mut Rng, number: usize) -> Input {
        if number.is_multiple_of(100) {
            return self.large(rng);
        }
        let side = match rng.usize(..100) {
            0 => rng.usize(31..=150),
            1..8 => rng.usize(13..=30),
            8..30 => rng.usize(7..=12),
            _ => rng.usize(3..=7).min(TRACEABLE_SIDE),
        };
        let tier = [NoPads, ReadingsAgree, ReadingsAgree, ReadingsDiffer][number % 4];
        let variant = rng.usize(..1000);
        self.of_tier(rng, variant, side, tier)
    }

    fn large(&self, rng: &mut Rng) -> Input {
        let side = rng.usize(260..=LONGEST_SIDE);
        let exit = Direction::ALL[rng.usize(..4)];
        match rng.usize(..6) {
            0 => capacity::wide_front(rng, side, exit),
            1 => capacity::far_pads(rng, side),
            2 => plain(&Sketch::loops(rng, side, side)),
            // Half of it can be reached, but not the goal.
            3 => plain(&Sketch::from_fn(side, side, |pos| pos.row + pos.col != side)),
            _ => pads::scattered(self.assumed, rng, side),
        }
    }

    /// A map of this tier, if a few tries find one. `variant` picks from the tables of its kinds.
    fn of_tier(&self, rng: &mut Rng, variant: usize, side: usize, tier: Tier) -> Input {
        if tier != NoPads
            && let Some(input) = pads::map(self.assumed, rng, variant, side, tier)
        {
            return input;
        }
        walls::map(self.assumed.options, rng, variant, side)
    }
}

impl Inputs for Warp {
    fn first_round(&self) -> usize {
        FIRST_ROUND.iter().map(Stage::inputs).sum()
    }

    fn nth(&self, rng: &mut Rng, number: usize) -> Input {
        let mut step = number;
        for stage in FIRST_ROUND.iter().chain(HEAVIEST) {
            if step < stage.inputs() {
                return self.of_stage(rng, stage, step, number);
            }
            step -= stage.inputs();
        }
        self.after_the_stages(rng, number)
    }

    fn small(&self, rng: &mut Rng, number: usize, rank: usize) -> Input {
        let side = rng.usize(4..=7).min(TRACEABLE_SIDE);
        self.of_tier(rng, number, side, Tier::ALL[rank])
    }

    fn open(&self, step: usize) -> Option<Input> {
        capacity::open(step)
    }

    fn at_the_limits(&self, rng: &mut Rng) -> Vec<Input> {
        vec![
            floor(LONGEST_SIDE),
            plain(&Sketch::snake(LONGEST_SIDE, LONGEST_SIDE, false)),
            capacity::far_pads(rng, LONGEST_SIDE),
            capacity::many_pads(rng),
            capacity::wide_front(rng, 513, Direction::Down),
        ]
    }

    fn doubt(&self, input: &Input) -> Option<&'static str> {
        input.iter().find_map(capacity::doubt)
    }

    fn ranks(&self) -> usize {
        Tier::ALL.len()
    }

    fn rank_of_case(&self, case: &Case<&Map>) -> Option<usize> {
        pads::tier(self.assumed, case).map(|tier| tier as usize)
    }

    fn passes(&self) -> &[Pass] {
        &shrink::PASSES
    }

    fn empty_cell(&self) -> Cell {
        FLOOR
    }

    fn repair(&self, case: Case) -> Case {
        shrink::repair(case)
    }

    fn traceable_area(&self) -> usize {
        TRACEABLE_SIDE * TRACEABLE_SIDE
    }
}
