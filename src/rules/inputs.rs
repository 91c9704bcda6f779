//! What a rule set gives a hunt: inputs to try, and ways to make them smaller.

use fastrand::Rng;

use super::edit::Pass;
use super::{Assumed, Case};

/// The inputs that check the set-up come first. Their answers differ.
pub const TRIVIAL: usize = 2;
/// The inputs that cover every family, and are always tried.
pub const FIRST_ROUND: usize = 150;

/// The cases that one run is given.
pub type Input = Vec<Case>;

/// How much a failure on an input proves, from the most to the least. Without pads, all inputs
/// are of the first tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    NoPads,
    ReadingsAgree,
    ReadingsDiffer,
}

/// Every input that is made here keeps to the judge's limits. Shrinking takes cell 0 for empty.
pub struct Inputs {
    pub(super) nth: fn(Assumed, &mut Rng, usize) -> Input,
    pub(super) small: fn(Assumed, &mut Rng, usize, Tier) -> Input,
    pub(super) tier: fn(Assumed, &Case) -> Option<Tier>,
    /// Restores the judge's promises after an edit.
    pub(super) repair: fn(Case) -> Case,
    /// The kinds of edit, from coarse to fine.
    pub passes: &'static [Pass],
    /// The shortest side that the judge allows.
    pub least_side: usize,
    /// The longest side of a map that a person can trace by hand.
    pub traceable_side: usize,
}

impl Inputs {
    /// The input with this number. In the first round they go from small to large.
    pub fn nth(&self, assumed: Assumed, rng: &mut Rng, number: usize) -> Input {
        (self.nth)(assumed, rng, number)
    }

    /// An input that a person can trace by hand, of this tier if one can be found.
    pub fn small(&self, assumed: Assumed, rng: &mut Rng, family: usize, tier: Tier) -> Input {
        (self.small)(assumed, rng, family, tier)
    }

    /// `None` if the input must not be used.
    pub fn tier(&self, assumed: Assumed, input: &Input) -> Option<Tier> {
        if input.iter().any(|case| case.as_ref().broken_limit().is_some()) {
            return None;
        }
        let tiers: Option<Vec<Tier>> =
            input.iter().map(|case| (self.tier)(assumed, case)).collect();
        tiers?.into_iter().max()
    }
}
