//! Maps without pads.

use fastrand::Rng;

use super::capacity::plain;
use crate::grid::Direction::{self, Left, Up};
use crate::grid::{Answer, Move};
use crate::hunt::inputs::sketch::Sketch;
use crate::judge::{Case, Input};
use crate::rules::Options;
use crate::search::{self, Arrivals};

#[derive(Clone, Copy)]
enum Walls {
    /// With the share of walls.
    Scattered(f32),
    ScatteredWithNoWay,
    Maze,
    Loops,
    Snake,
    /// A whole row or column is wall.
    Barred,
    /// The shortest way has to turn back in these directions.
    Winding(&'static [Direction]),
}

const KINDS: [Walls; 10] = [
    Walls::Scattered(0.12),
    Walls::Scattered(0.35),
    Walls::ScatteredWithNoWay,
    Walls::Maze,
    Walls::Loops,
    Walls::Snake,
    Walls::Barred,
    Walls::Winding(&[Up]),
    Walls::Winding(&[Left]),
    Walls::Winding(&[Up, Left]),
];

const TRIES: usize = 30;

pub fn map(options: Options, rng: &mut Rng, variant: usize, side: usize) -> Input {
    let kind = KINDS[variant % KINDS.len()];
    let wants_way = !matches!(kind, Walls::ScatteredWithNoWay | Walls::Barred);
    let mut input = Input::new();
    for _ in 0..=TRIES {
        input = plain(&match kind {
            Walls::Scattered(share) => Sketch::scattered(rng, side, side, share),
            Walls::ScatteredWithNoWay => Sketch::scattered(rng, side, side, 0.35),
            Walls::Maze => Sketch::maze(rng, side, side),
            Walls::Loops => Sketch::loops(rng, side, side),
            Walls::Barred => barred(rng, side),
            Walls::Snake => {
                return plain(&Sketch::snake(
                    side,
                    side,
                    (variant / KINDS.len()).is_multiple_of(2),
                ));
            }
            Walls::Winding(back) => return winding(options, rng, side, back),
        });
        if (time(&input[0], options) != Answer::Unreachable) == wants_way {
            break;
        }
    }
    input
}

fn barred(rng: &mut Rng, side: usize) -> Sketch {
    let lane = rng.usize(..side);
    let is_row = rng.bool();
    Sketch::from_fn(side, side, |pos| {
        lane != if is_row { pos.row } else { pos.col } && rng.f32() > 0.1
    })
}

/// Moves walls about until the way turns back. Chance alone rarely does that on a small map.
fn winding(options: Options, rng: &mut Rng, side: usize, back: &[Direction]) -> Input {
    let mut sketch = Sketch::loops(rng, side, side);
    let mut best = windiness(options, &sketch, back);
    for _ in 0..if side <= 16 { 600 } else { 20 } {
        let mut moved = sketch.clone();
        for _ in 0..rng.usize(1..=3) {
            moved.set(sketch.anywhere(rng), rng.f32() > 0.4);
        }
        let new = windiness(options, &moved, back);
        if new >= best {
            sketch = moved;
            best = new;
        }
    }
    plain(&sketch)
}

/// Whether there is a way, and how often it turns back, up to twice in each direction.
fn windiness(options: Options, sketch: &Sketch, back: &[Direction]) -> (bool, usize) {
    let route = route(&plain(sketch)[0], options);
    let mut turns = 0;
    for &direction in back {
        turns += route.iter().filter(|&&by| by == Move::Step(direction)).count().min(2);
    }
    (!route.is_empty(), turns)
}

pub fn route(case: &Case, options: Options) -> Vec<Move> {
    let arrivals = Arrivals::new(&case.map, case.as_ref().walk(options));
    arrivals.route_back(case.map.bottom_right()).map(|leg| leg.by).collect()
}

pub fn time(case: &Case, options: Options) -> Answer {
    search::answer(&case.map, case.as_ref().main_query(options))
}
