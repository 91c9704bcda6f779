//! The typical mistakes of a rule set's solutions, each as a small wrong solver.

mod entry;
mod general;
mod tunnel;

pub use entry::{Mistake, Style};

use crate::catalogue;
use crate::rules::Rules;

/// Those that its mechanics make possible. Its limits may still keep one from ever showing.
pub fn of(rules: &Rules) -> Vec<Mistake> {
    if *rules == catalogue::tunnel() {
        tunnel::mistakes()
    } else if *rules == catalogue::warp() {
        general::of_warp(rules)
    } else if rules.judge.as_ref().is_some_and(|judge| !judge.prints.is_empty()) {
        general::mistakes(rules)
    } else {
        Vec::new()
    }
}

/// Whether its inputs and its list of mistakes were made for it alone.
pub fn is_hand_made(rules: &Rules) -> bool {
    *rules == catalogue::tunnel() || *rules == catalogue::warp()
}

/// The solver from which the wrong ones of a rule set are made.
#[cfg(test)]
pub fn none(rules: &Rules) -> Mistake {
    if *rules == catalogue::tunnel() { tunnel::none() } else { general::none() }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_rule_set_has_mistakes_with_ids_of_their_own() {
        for rules in catalogue::all() {
            let all = of(&rules);
            let ids: HashSet<_> = all.iter().map(|mistake| &mistake.id).collect();
            assert!(all.len() >= 10 && ids.len() == all.len(), "{rules}: {all:?}");
        }
        assert_eq!(
            [catalogue::tunnel(), catalogue::warp()].map(|rules| of(&rules).len()),
            [29, 24]
        );
    }
}
