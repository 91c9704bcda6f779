//! Arrival times, one file a rule set.
//!
//! A search keeps no times. It hands each wave of cells to a visitor, which counts them, looks
//! for a goal or, in [`Arrivals`], writes their time down.

mod arrivals;
mod cell_set;
mod route;
#[cfg(test)]
mod tests;
mod tunnel;
mod warp;
mod wave;

use std::ops::ControlFlow;

pub use arrivals::Arrivals;
pub use route::{Leg, Move};

use crate::model::{Map, Options, Pos, Rules};

/// Calls `visit` with a time and the indexes of cells that are first reached then, until it
/// breaks. Times never fall, but one may come twice. Each cell comes once.
pub fn search(
    map: &Map,
    start: Pos,
    options: Options,
    mut visit: impl FnMut(u32, &[u32]) -> ControlFlow<()>,
) -> Vec<warp::Jump> {
    let mut jumps = Vec::new();
    let _ = match map.rules() {
        Rules::Tunnel => tunnel::search(map, map.index(start), options.clock, &mut visit),
        Rules::Warp => warp::search(map, map.index(start), options, &mut jumps, &mut visit),
    };
    jumps
}
