//! A breadth-first search, in which a step needs both pipes to open towards each other.
//! A pipe that has been reached turns to rock in a copy of the map, which is all the memory needed.

use std::ops::ControlFlow;

use super::cells::{ROCK, opens};
use crate::grid::{Cell, Reached, Trail, Wave};
use crate::rules::Map;

pub struct Searcher<'a> {
    map: &'a Map,
    unreached: Vec<Cell>,
    trail: Trail<u32>,
    waves: [Wave<u32>; 2],
}

impl<'a> Searcher<'a> {
    pub fn new(map: &'a Map) -> Self {
        let waves = [Wave::new(), Wave::new()];
        Self { map, unreached: map.framed().to_vec(), trail: Trail::new(), waves }
    }

    pub fn search(
        &mut self,
        start: usize,
        clock: u32,
        mut visit: impl FnMut(u32, Reached<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let map = self.map;
        let pipes = map.framed();
        let unreached = &mut self.unreached[..pipes.len()];
        match self.trail.take_back(map) {
            Some(cells) => cells.for_each(|cell| unreached[cell as usize] = pipes[cell as usize]),
            None => unreached.copy_from_slice(pipes),
        }
        let [mut wave, mut next] = self.waves.each_mut();
        wave.become_just(start as u32);
        unreached[start] = ROCK;
        let mut time = clock;
        while !wave.items().is_empty() {
            self.trail.note(wave.items());
            visit(time, Reached::Indexes(wave.items()))?;
            next.follow(wave, map, |cell, direction, neighbour| {
                let joins = opens(pipes[cell], direction)
                    & opens(unreached[neighbour], direction.opposite());
                unreached[neighbour] *= u8::from(!joins);
                joins
            });
            std::mem::swap(&mut wave, &mut next);
            time += 1;
        }
        ControlFlow::Continue(())
    }
}
