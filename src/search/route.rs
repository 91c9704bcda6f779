use super::Arrivals;
use crate::grid::{Direction, Leg, Move, Pos};
use crate::rules::Pads;

/// How the route may have come to a cell.
#[derive(Clone, Copy, PartialEq)]
enum Came {
    AnyWay,
    ByStep,
    ByJump,
}

impl Arrivals<'_> {
    /// The route's legs, last first. There are none if the goal is the start or is unreachable.
    ///
    /// A route is traced backwards by a fixed order of preference, so that no change to a search
    /// can change one: above, below, left, right, then a jump from the first pad.
    pub fn route_back(&self, goal: Pos) -> impl Iterator<Item = Leg> {
        route_back(self, goal)
    }
}

fn route_back(arrivals: &Arrivals<'_>, goal: Pos) -> impl Iterator<Item = Leg> {
    let map = arrivals.map;
    let mut here = arrivals.time(goal).map(|time| (map.index(goal), time, Came::AnyWay));
    std::iter::from_fn(move || {
        let (cell, time, came) = here?;
        if cell == map.index(arrivals.start) && time == arrivals.options.clock {
            return None;
        }
        let step = if came == Came::ByJump { None } else { step_onto(arrivals, cell) };
        let (from, by) = if let Some((_, side)) = step.filter(|&(arrival, _)| arrival == time) {
            let from = map.neighbour(cell, side);
            here = Some((
                from,
                time - 1,
                if is_forced(arrivals, from) { Came::ByJump } else { Came::AnyWay },
            ));
            (from, Move::Step(side.opposite()))
        } else {
            let left = time - arrivals.options.cost;
            let mut pads = map.indexes_of(map.framed()[cell]);
            let from = pads.find(|&pad| pad != cell && take_off(arrivals, pad) == Some(left))?;
            here = Some((from, left, Came::ByStep));
            (from, Move::Jump)
        };
        Some(Leg { from: map.pos(from), to: map.pos(cell), by })
    })
}

fn is_forced(arrivals: &Arrivals<'_>, cell: usize) -> bool {
    arrivals.options.pads == Pads::Forced && arrivals.map.is_linked(arrivals.map.framed()[cell])
}

/// The earliest time at which one may step off this cell: for a forced pad, its landing.
fn step_off(arrivals: &Arrivals<'_>, cell: usize) -> Option<u32> {
    if !is_forced(arrivals, cell) || cell == arrivals.map.index(arrivals.start) {
        return arrivals.time_at(cell);
    }
    let pad = arrivals.map.framed()[cell];
    arrivals.jumps.iter().find(|jump| jump.pad == pad && jump.from != cell).map(|jump| jump.lands)
}

/// The earliest time at which one can step onto this cell, and the preferred side to come from.
fn step_onto(arrivals: &Arrivals<'_>, cell: usize) -> Option<(u32, Direction)> {
    let steps = Direction::ALL.into_iter().filter_map(|side| {
        let map = arrivals.map;
        let from = map.moved(map.pos(cell), side.offset())?;
        let cells = &map.rules().cells;
        let opens_back = cells[map.get(from)].sides().has(side.opposite());
        if !opens_back || !cells[map.framed()[cell]].sides().has(side) {
            return None;
        }
        Some((step_off(arrivals, map.index(from))? + 1, side))
    });
    steps.min_by_key(|&(time, _)| time)
}

/// The earliest time at which one can jump from this pad without having just landed.
fn take_off(arrivals: &Arrivals<'_>, pad: usize) -> Option<u32> {
    if arrivals.options.pads == Pads::Optional && pad == arrivals.map.index(arrivals.start) {
        return Some(arrivals.options.clock);
    }
    step_onto(arrivals, pad).map(|(time, _)| time)
}
