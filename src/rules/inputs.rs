//! What a rule set gives a hunt: inputs to try, and ways to make them smaller.

use std::time::Duration;

use fastrand::Rng;

use super::edit::Pass;
use super::{Assumed, Case, Map};

/// The inputs that check the set-up come first. Their answers differ.
pub const TRIVIAL: usize = 2;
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
    /// Single open maps from small to the largest, on which a slow search takes longer and longer.
    pub(super) open: fn(usize) -> Option<Input>,
    /// What makes a case so heavy that the judge may have none like it.
    pub(super) doubt: fn(&Case) -> Option<&'static str>,
    pub(super) tier: fn(Assumed, &Case<&Map>) -> Option<Tier>,
    /// Restores the judge's promises after an edit.
    pub(super) repair: fn(Case) -> Case,
    /// How many inputs are always tried. They cover every family.
    pub first_round: usize,
    /// The kinds of edit, from coarse to fine.
    pub passes: &'static [Pass],
    /// `None` if they are not known.
    pub judge_limits: Option<JudgeLimits>,
    /// The shortest side that the judge allows.
    pub least_side: usize,
    /// The longest side of a map that a person can trace by hand.
    pub traceable_side: usize,
}

/// What a judge allows one run.
pub struct JudgeLimits {
    pub time: Duration,
    pub python_time: Duration,
    pub memory_mib: u64,
    pub stack_mib: u64,
    /// The input that comes closest to them.
    pub heaviest: fn() -> Input,
}

impl JudgeLimits {
    pub fn time_for(&self, is_python: bool) -> Duration {
        if is_python { self.python_time } else { self.time }
    }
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

    pub fn trivial(&self, assumed: Assumed) -> [Input; TRIVIAL] {
        std::array::from_fn(|number| self.nth(assumed, &mut Rng::with_seed(0), number))
    }

    /// The open input of this step, if there are so many.
    pub fn open(&self, step: usize) -> Option<Input> {
        (self.open)(step)
    }

    /// Why a timeout on this input proves nothing, if so.
    pub fn doubt(&self, input: &Input) -> Option<&'static str> {
        input.iter().find_map(self.doubt)
    }

    /// Whether all programs that the judge has accepted give one of the assumed answers.
    pub fn is_fair(&self, assumed: Assumed, case: &Case<&Map>) -> bool {
        !assumed.takes_either_reading || (self.tier)(assumed, case).is_some()
    }

    /// `None` if the input must not be used.
    pub fn tier(&self, assumed: Assumed, input: &Input) -> Option<Tier> {
        if input.iter().any(|case| case.as_ref().broken_limit().is_some()) {
            return None;
        }
        let tiers: Option<Vec<Tier>> =
            input.iter().map(|case| (self.tier)(assumed, &case.as_ref())).collect();
        tiers?.into_iter().max()
    }
}
