use super::cells::opens;
use crate::grid::{Direction, Leg, Move, Pos};
use crate::rules::arrivals::{Arrivals, Legs};

pub fn route_back<'a>(arrivals: &'a Arrivals<'a>, goal: Pos) -> Legs<'a> {
    let first = leg_onto(arrivals, goal);
    Box::new(std::iter::successors(first, |leg| leg_onto(arrivals, leg.from)))
}

fn leg_onto(arrivals: &Arrivals<'_>, to: Pos) -> Option<Leg> {
    let map = arrivals.map;
    let before = arrivals.time(to)?.checked_sub(1)?;
    Direction::ALL.into_iter().find_map(|side| {
        let from = map.neighbour(map.index(to), side);
        let joins = opens(map.get(to), side) && opens(map.framed()[from], side.opposite());
        (joins && arrivals.time_at(from) == Some(before)).then(|| Leg {
            from: map.pos(from),
            to,
            by: Move::Step(side.opposite()),
        })
    })
}
