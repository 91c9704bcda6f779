use std::ops::ControlFlow;

use super::{Map, Options, Searcher};
use crate::grid::{Cell, Leg, Pos, Reached};

const NEVER: u32 = u32::MAX;

/// A jump that a search has made, which a route needs to know of.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub pad: Cell,
    pub from: usize,
    pub lands: u32,
}

pub(super) type Legs<'a> = Box<dyn Iterator<Item = Leg> + 'a>;
pub(super) type TraceRoute = for<'a> fn(&'a Arrivals<'a>, Pos) -> Legs<'a>;

/// Every cell's arrival time. Pictures and routes need this, and plain answers do not.
pub struct Arrivals<'a> {
    pub map: &'a Map,
    pub start: Pos,
    pub options: Options,
    times: Vec<u32>,
    pub(super) jumps: Vec<Jump>,
}

impl<'a> Arrivals<'a> {
    pub fn new(map: &'a Map, start: Pos, options: Options) -> Self {
        Self::watched(map, start, options, |_, _| {})
    }

    /// Shows each wave to `watch` too, which saves it a search of its own.
    pub fn watched(
        map: &'a Map,
        start: Pos,
        options: Options,
        mut watch: impl FnMut(u32, Reached<'_>),
    ) -> Self {
        let mut times = vec![NEVER; map.framed().len()];
        let jumps = Searcher::new(map).search(start, options, |time, cells| {
            cells.for_each_index(map, |cell| times[cell] = time);
            watch(time, cells);
            ControlFlow::Continue(())
        });
        Self { map, start, options, times, jumps }
    }

    pub fn time(&self, pos: Pos) -> Option<u32> {
        self.time_at(self.map.index(pos))
    }

    pub(super) fn time_at(&self, index: usize) -> Option<u32> {
        Some(self.times[index]).filter(|&time| time != NEVER)
    }

    /// The route's legs, last first. There are none if the goal is the start or is unreachable.
    ///
    /// A route is traced backwards by a fixed order of preference, so that no change to a search
    /// can change one: above, below, left, right, then a jump from the first pad.
    pub fn route_back(&self, goal: Pos) -> impl Iterator<Item = Leg> {
        (self.map.rules().definition().route_back)(self, goal)
    }
}
