use std::ops::ControlFlow;

use super::search;
use super::warp::Jump;
use crate::model::{Map, Options, Pos};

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
        let mut times = vec![NEVER; map.framed().len()];
        let jumps = search(map, start, options, |time, cells| {
            cells.iter().for_each(|&cell| times[cell as usize] = time);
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
