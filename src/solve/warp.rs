//! Warp: a breadth-first search for the steps, with jumps waiting in a queue until they land.
//!
//! All jumps cost the same, so they land in the order that they left. Of each kind of pad, only
//! the first two that are entered matter: a jump from the first lands on all the others, and one
//! from the second lands on the first. So the time is linear even if every cell is a pad.

use std::ops::ControlFlow;

use super::wave::Wave;
use crate::model::cell::{FIRST_PAD, KINDS, WALL};
use crate::model::{Cell, Direction, Map, Options, Pads};

/// Nobody has stepped onto this cell yet, and it is no wall.
const UNTRODDEN: u8 = 1;
const PAD: u8 = 2;
/// Somebody has stood on this pad, free to step on.
const LANDED: u8 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub pad: Cell,
    pub from: usize,
    pub lands: u32,
}

pub fn search(
    map: &Map,
    start: usize,
    options: Options,
    jumps: &mut Vec<Jump>,
    mut visit: impl FnMut(u32, &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let state = |&cell| u8::from(cell != WALL) * UNTRODDEN + u8::from(cell >= FIRST_PAD) * PAD;
    let states = map.framed().iter().map(state).collect();
    let mut search =
        Search { map, options, states, jumps, landed: 0, entered: [0; KINDS], arrived: Vec::new() };
    // The cells from which one may step on.
    let (mut wave, mut next) = (Wave::new(), Wave::new());
    let mut time = options.clock;
    search.begin(start);
    wave.push(start);
    visit(time, wave.cells())?;
    loop {
        while search.next_landing() == Some(time) {
            visit(time, search.land(&mut wave))?;
        }
        if wave.cells().is_empty() {
            let Some(landing) = search.next_landing() else { return ControlFlow::Continue(()) };
            time = landing;
            continue;
        }
        time += 1;
        if search.step(&wave, &mut next) {
            visit(time, search.enter_pads(&mut next, time))?;
        }
        visit(time, next.cells())?;
        std::mem::swap(&mut wave, &mut next);
    }
}

struct Search<'a> {
    map: &'a Map,
    options: Options,
    states: Vec<u8>,
    jumps: &'a mut Vec<Jump>,
    /// How many of `jumps` have landed.
    landed: usize,
    /// How many pads of each kind have been jumped from.
    entered: [u8; KINDS],
    /// Pads that were just reached for the first time.
    arrived: Vec<u32>,
}

impl Search<'_> {
    fn begin(&mut self, start: usize) {
        self.stand_on(start);
        if self.options.pads == Pads::Optional && self.map.is_linked(self.map.framed()[start]) {
            self.take_off(start, self.options.clock);
        }
    }

    /// Stepping onto a forced pad is still of use after standing on it: that is how one jumps.
    fn stand_on(&mut self, cell: usize) {
        self.states[cell] |= LANDED;
        if self.options.pads == Pads::Optional || !self.map.is_linked(self.map.framed()[cell]) {
            self.states[cell] &= !UNTRODDEN;
        }
    }

    /// Returns whether the new wave may hold a pad.
    #[inline]
    fn step(&mut self, wave: &Wave, next: &mut Wave) -> bool {
        let (map, states, mut seen) = (self.map, self.states.as_mut_slice(), 0);
        next.follow(wave, |cell| {
            Direction::ALL.map(|direction| {
                let neighbour = map.neighbour(cell, direction);
                let state = states[neighbour];
                states[neighbour] = state & !UNTRODDEN;
                seen |= state;
                (neighbour, state & UNTRODDEN != 0)
            })
        });
        seen & PAD != 0
    }

    /// Starts the jumps from the wave's pads. Forced pads leave the wave, and those of them that
    /// are reached for the first time are returned.
    fn enter_pads(&mut self, wave: &mut Wave, time: u32) -> &[u32] {
        self.arrived.clear();
        wave.retain(|cell| {
            if self.states[cell] & PAD == 0 || !self.map.is_linked(self.map.framed()[cell]) {
                return true;
            }
            self.take_off(cell, time);
            if self.options.pads == Pads::Optional {
                self.stand_on(cell);
                return true;
            }
            if self.states[cell] & LANDED == 0 {
                self.arrived.push(cell as u32);
            }
            false
        });
        &self.arrived
    }

    fn take_off(&mut self, from: usize, time: u32) {
        let pad = self.map.framed()[from];
        if self.entered[usize::from(pad)] < 2 {
            self.entered[usize::from(pad)] += 1;
            self.jumps.push(Jump { pad, from, lands: time + self.options.cost });
        }
    }

    #[inline]
    fn next_landing(&self) -> Option<u32> {
        self.jumps.get(self.landed).map(|jump| jump.lands)
    }

    /// Adds the next jump's pads to the wave, and returns those reached for the first time.
    fn land(&mut self, wave: &mut Wave) -> &[u32] {
        let jump = self.jumps[self.landed];
        self.landed += 1;
        self.arrived.clear();
        for pad in self.map.indexes_of(jump.pad) {
            let state = self.states[pad];
            if pad != jump.from && state & LANDED == 0 {
                if state & UNTRODDEN != 0 {
                    self.arrived.push(pad as u32);
                }
                self.stand_on(pad);
                wave.push(pad);
            }
        }
        &self.arrived
    }
}
