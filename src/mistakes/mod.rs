//! The typical mistakes of a rule set's solutions, each as a small wrong solver.

mod entry;
mod tunnel;
mod warp;

pub use entry::Mistake;

use crate::catalogue;
use crate::rules::Rules;

pub fn of(rules: &Rules) -> &'static [Mistake] {
    if *rules == catalogue::tunnel() {
        tunnel::MISTAKES
    } else if *rules == catalogue::warp() {
        warp::MISTAKES
    } else {
        &[]
    }
}

/// What the wrong solvers print when they make no mistake.
#[cfg(test)]
pub fn solve_rightly(
    cases: &[crate::judge::Case<&crate::rules::Map>],
    options: crate::rules::Options,
) -> Vec<i64> {
    if *cases[0].map.rules() == catalogue::tunnel() {
        tunnel::solve(None, cases, options)
    } else {
        warp::solve(None, cases, options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_set_has_at_least_15_and_no_id_comes_twice() {
        let mut ids = std::collections::HashSet::new();
        for rules in [catalogue::tunnel(), catalogue::warp()] {
            assert!(
                of(&rules).len() >= 15 && of(&rules).iter().all(|mistake| ids.insert(mistake.id))
            );
        }
    }
}
