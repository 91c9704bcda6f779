//! The mistakes that follow from a rule set's mechanics. Each file lists those of a few.

mod acts;
mod cells;
mod flaw;
mod moves;
mod pads;
mod questions;
mod shape;
mod solver;
mod walk;

use acts::List;

use super::Mistake;
use crate::rules::Rules;

/// Scripts have audited warp with just these, in this order.
const OF_WARP: [&str; 24] = [
    "never-up",
    "never-left",
    "right-and-down-only",
    "depth-first",
    "no-minus-one",
    "counts-moves",
    "steps-diagonally",
    "wraps-rows",
    "ignores-pads",
    "pads-are-walls",
    "nine-is-no-pad",
    "free-jump",
    "slow-jump",
    "landing-queued-early",
    "first-partner-only",
    "last-partner-only",
    "forwards-only",
    "any-pad",
    "jumps-once",
    "ring-of-512",
    "queue-of-100000",
    "short-time",
    "list-of-100-pads",
    "byte-pad-position",
];

pub fn mistakes(rules: &Rules) -> Vec<Mistake> {
    let mut list = List { rules, all: Vec::new() };
    moves::add(&mut list);
    if rules.judge().questions.iter().any(|asked| !asked.is_about_regions()) {
        moves::add_uses(&mut list);
        cells::add(&mut list);
        pads::add(&mut list);
    }
    questions::add(&mut list);
    shape::add(&mut list);
    list.all
}

pub fn of_warp(rules: &Rules) -> Vec<Mistake> {
    let mut list = List { rules, all: mistakes(rules) };
    questions::add_no_minus_one(&mut list);
    OF_WARP
        .iter()
        .filter_map(|id| list.all.iter().find(|mistake| mistake.id == *id).cloned())
        .collect()
}

#[cfg(test)]
pub fn none() -> Mistake {
    Mistake::new("", "", "", |cases, style| acts::flawed(flaw::Flaw::None, cases, style))
}
