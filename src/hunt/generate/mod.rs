//! The inputs that a hunt tries. All keep to the judge's limits.

mod sketch;
mod tunnel;
mod warp;

use fastrand::Rng;

use super::oracle::{Input, Oracle, Tier};
use crate::model::Rules;
use crate::source::text::hash;

/// The inputs that check the set-up come first.
pub const TRIVIAL: usize = 2;
/// The inputs that cover every family, and are always tried.
pub const FIRST_ROUND: usize = 150;

pub fn rng(seed: u64, purpose: &str, k: usize) -> Rng {
    Rng::with_seed(hash(format!("{k} {purpose} {seed}").as_bytes()))
}

pub fn input(oracle: &Oracle, seed: u64, k: usize) -> Input {
    let rng = &mut rng(seed, "search", k);
    match oracle.rules {
        Rules::Tunnel => tunnel::input(rng, k),
        Rules::Warp => warp::input(oracle, rng, k),
    }
}

/// An input that is small enough to trace by hand, of this tier if one can be found.
pub fn small(oracle: &Oracle, seed: u64, k: usize, tier: Tier) -> Input {
    let rng = &mut rng(seed, "small", k);
    match oracle.rules {
        Rules::Tunnel => tunnel::batch(rng, 1..=3, 5..=8),
        Rules::Warp => {
            let side = rng.usize(4..=7).min(6);
            warp::of_tier(oracle, rng, k, side, tier)
        }
    }
}
