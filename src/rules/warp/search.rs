//! A breadth-first search for the steps, with jumps waiting in a queue until they land.
//!
//! All jumps cost the same, so they land in the order that they left. Of each kind of pad, only
//! the first two that are entered matter: a jump from the first lands on all the others, and one
//! from the second lands on the first. So the time is linear even if every cell is a pad.

use std::ops::ControlFlow;

use super::cells::WALL;
use crate::grid::{CellSet, KINDS, Wave};
use crate::rules::{Jump, Map, Options, Pads};

// Inlined into its caller, the loop runs short of registers.
#[inline(never)]
pub fn search(
    map: &Map,
    start: usize,
    options: Options,
    jumps: &mut Vec<Jump>,
    mut visit: impl FnMut(u32, &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // The cells that can be stepped onto, and have not been.
    let mut untrodden = CellSet::all_but(map.framed(), WALL);
    let mut links = map.has_links().then(|| Links::new(map, options, jumps));
    // The cells from which one may step on.
    let mut wave = &mut Wave::new();
    let mut next = &mut Wave::new();
    let mut time = options.clock;
    wave.push(start);
    match &mut links {
        Some(links) if links.pads.contains(start) => links.start_on(start, &mut untrodden),
        _ => _ = untrodden.remove(start),
    }
    loop {
        visit(time, wave.cells())?;
        let mut landing = None;
        if let Some(links) = &mut links {
            while links.next_landing() == Some(time) {
                visit(time, links.land(wave, &mut untrodden))?;
            }
            landing = links.next_landing();
        }
        if wave.cells().is_empty() {
            let Some(landing) = landing else { return ControlFlow::Continue(()) };
            time = landing;
            continue;
        }
        time += 1;
        next.follow(wave, map, |_, _, neighbour| untrodden.remove(neighbour));
        std::mem::swap(&mut wave, &mut next);
        if let Some(links) = &mut links
            && wave.cells().iter().any(|&cell| links.pads.contains(cell as usize))
        {
            visit(time, links.enter(wave, time))?;
        }
    }
}

/// The part of a search that deals with pads.
struct Links<'a> {
    map: &'a Map,
    options: Options,
    /// The pads that have a partner.
    pads: CellSet,
    /// The pads on which somebody has stood, free to step on.
    stood_on: CellSet,
    jumps: &'a mut Vec<Jump>,
    /// How many of `jumps` have landed.
    landed: usize,
    /// How many pads of each kind have been jumped from.
    entered: [u8; KINDS],
    /// Pads that were just reached for the first time.
    arrived: Vec<u32>,
}

impl<'a> Links<'a> {
    fn new(map: &'a Map, options: Options, jumps: &'a mut Vec<Jump>) -> Self {
        let [mut pads, stood_on] = [(); 2].map(|()| CellSet::empty(map.framed().len()));
        let linked = map.pads().filter(|&pad| map.is_linked(pad));
        linked.flat_map(|pad| map.indexes_of(pad)).for_each(|index| pads.insert(index));
        Self {
            map,
            options,
            pads,
            stood_on,
            jumps,
            landed: 0,
            entered: [0; KINDS],
            arrived: Vec::new(),
        }
    }

    fn start_on(&mut self, pad: usize, untrodden: &mut CellSet) {
        self.stand_on(pad, untrodden);
        if self.options.pads == Pads::Optional {
            self.take_off(pad, self.options.clock);
        }
    }

    /// Stepping onto a forced pad is still of use after standing on it: that is how one jumps.
    fn stand_on(&mut self, pad: usize, untrodden: &mut CellSet) {
        self.stood_on.insert(pad);
        if self.options.pads == Pads::Optional {
            untrodden.remove(pad);
        }
    }

    /// Starts the jumps from the wave's pads. Forced pads leave the wave, and those of them that
    /// are reached for the first time are returned.
    fn enter(&mut self, wave: &mut Wave, time: u32) -> &[u32] {
        self.arrived.clear();
        wave.retain(|cell| {
            if !self.pads.contains(cell) {
                return true;
            }
            self.take_off(cell, time);
            match self.options.pads {
                Pads::Optional => self.stood_on.insert(cell),
                Pads::Forced if !self.stood_on.contains(cell) => self.arrived.push(cell as u32),
                Pads::Forced => {}
            }
            self.options.pads == Pads::Optional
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
    fn land(&mut self, wave: &mut Wave, untrodden: &mut CellSet) -> &[u32] {
        let jump = self.jumps[self.landed];
        self.landed += 1;
        self.arrived.clear();
        for pad in self.map.indexes_of(jump.pad) {
            if pad != jump.from && !self.stood_on.contains(pad) {
                if untrodden.contains(pad) {
                    self.arrived.push(pad as u32);
                }
                self.stand_on(pad, untrodden);
                wave.push(pad);
            }
        }
        &self.arrived
    }
}
