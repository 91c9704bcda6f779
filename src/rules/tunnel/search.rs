//! A breadth-first search, in which a step needs both pipes to open towards each other.
//! A pipe that has been reached turns to rock in a copy of the map, which is all the memory needed.

use std::ops::ControlFlow;

use super::cells::{ROCK, opens};
use crate::grid::Wave;
use crate::rules::Map;

pub fn search(
    map: &Map,
    start: usize,
    clock: u32,
    mut visit: impl FnMut(u32, &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let pipes = map.framed();
    let mut unreached = pipes.to_vec();
    let mut wave = &mut Wave::new();
    let mut next = &mut Wave::new();
    wave.push(start);
    unreached[start] = ROCK;
    let mut time = clock;
    while !wave.cells().is_empty() {
        visit(time, wave.cells())?;
        next.follow(wave, map, |cell, direction, neighbour| {
            let joins =
                opens(pipes[cell], direction) & opens(unreached[neighbour], direction.opposite());
            unreached[neighbour] *= u8::from(!joins);
            joins
        });
        std::mem::swap(&mut wave, &mut next);
        time += 1;
    }
    ControlFlow::Continue(())
}
