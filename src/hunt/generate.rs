//! The inputs that a hunt tries. Each depends only on the seed and its number.

use fastrand::Rng;

use crate::rules::{Input, Tier};
use crate::solution::Oracle;
use crate::source::text::hash;

pub fn rng(seed: u64, purpose: &str, k: usize) -> Rng {
    Rng::with_seed(hash(format!("{k} {purpose} {seed}").as_bytes()))
}

pub fn input(oracle: &Oracle, seed: u64, k: usize) -> Input {
    oracle.rules.inputs().nth(oracle.assumed, &mut rng(seed, "search", k), k)
}

pub fn small(oracle: &Oracle, seed: u64, k: usize, tier: Tier) -> Input {
    oracle.rules.inputs().small(oracle.assumed, &mut rng(seed, "small", k), k, tier)
}
