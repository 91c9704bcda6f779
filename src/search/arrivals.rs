use std::ops::ControlFlow;

use super::Searcher;
use super::links::Jump;
use crate::grid::{Pos, Reached};
use crate::rules::{Map, Options};

const NEVER: u32 = u32::MAX;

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
}
