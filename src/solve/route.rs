//! Routes. They are traced backwards by a fixed order of preference, so that no change to a
//! search can change one: above, below, left, right, then a jump from the first pad.

use super::Arrivals;
use crate::model::cell::opens;
use crate::model::{Direction, Pads, Pos, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Step(Direction),
    Jump,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub from: Pos,
    pub to: Pos,
    pub by: Move,
}

/// How the route may have come to a cell.
#[derive(Clone, Copy, PartialEq)]
enum Came {
    AnyWay,
    ByStep,
    ByJump,
}

impl Arrivals<'_> {
    /// The route's legs, last first. There are none if the goal is the start or is unreachable.
    pub fn route_back(&self, goal: Pos) -> impl Iterator<Item = Leg> {
        let map = self.map;
        let mut here = self.time(goal).map(|time| (map.index(goal), time, Came::AnyWay));
        std::iter::from_fn(move || {
            let (cell, time, came) = here?;
            if cell == map.index(self.start) && time == self.options.clock {
                return None;
            }
            let step = (came != Came::ByJump).then(|| self.step_onto(cell)).flatten();
            let (from, by) = if let Some((_, side)) = step.filter(|&(arrival, _)| arrival == time) {
                let from = map.neighbour(cell, side);
                here = Some((
                    from,
                    time - 1,
                    if self.is_forced(from) { Came::ByJump } else { Came::AnyWay },
                ));
                (from, Move::Step(side.opposite()))
            } else {
                let left = time - self.options.cost;
                let mut pads = map.indexes_of(map.framed()[cell]);
                let from = pads.find(|&pad| pad != cell && self.take_off(pad) == Some(left))?;
                here = Some((from, left, Came::ByStep));
                (from, Move::Jump)
            };
            Some(Leg { from: map.pos(from), to: map.pos(cell), by })
        })
    }

    fn is_forced(&self, cell: usize) -> bool {
        self.options.pads == Pads::Forced && self.map.is_linked(self.map.framed()[cell])
    }

    /// The earliest time at which one may step off this cell: for a forced pad, its landing.
    fn step_off(&self, cell: usize) -> Option<u32> {
        if !self.is_forced(cell) || cell == self.map.index(self.start) {
            return self.time_at(cell);
        }
        let pad = self.map.framed()[cell];
        self.jumps.iter().find(|jump| jump.pad == pad && jump.from != cell).map(|jump| jump.lands)
    }

    /// The earliest time at which one can step onto this cell, and the preferred side to come from.
    fn step_onto(&self, cell: usize) -> Option<(u32, Direction)> {
        let cells = self.map.framed();
        let steps = Direction::ALL.into_iter().filter_map(|side| {
            let neighbour = self.map.neighbour(cell, side);
            let joins = self.map.rules() == Rules::Warp
                || opens(cells[cell], side) && opens(cells[neighbour], side.opposite());
            Some((self.step_off(neighbour).filter(|_| joins)? + 1, side))
        });
        steps.min_by_key(|&(time, _)| time)
    }

    /// The earliest time at which one can jump from this pad without having just landed.
    fn take_off(&self, pad: usize) -> Option<u32> {
        if self.options.pads == Pads::Optional && pad == self.map.index(self.start) {
            return Some(self.options.clock);
        }
        self.step_onto(pad).map(|(time, _)| time)
    }
}
