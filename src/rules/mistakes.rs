//! The typical mistakes of a rule set's solutions, each as a small wrong solver.

use super::{Case, Map, Options};

#[derive(Debug)]
pub struct Mistake {
    /// Scripts name it in `audit --allow`, so it never changes. No two rule sets share one.
    pub id: &'static str,
    /// One sentence on the mistake.
    pub what: &'static str,
    /// One sentence on the fix.
    pub fix: &'static str,
}

/// A solver that makes this mistake, or none.
pub(super) type Flawed = fn(Option<&Mistake>, &[Case<&Map>], Options) -> Vec<i64>;

impl Mistake {
    /// The numbers that a program with this mistake prints for the cases of one run.
    pub fn solve(&self, cases: &[Case<&Map>], options: Options) -> Vec<i64> {
        let rules = cases.first().map(|case| case.map.rules());
        rules.map_or(Vec::new(), |rules| (rules.definition().flawed)(Some(self), cases, options))
    }
}

/// Makes `MISTAKES`, and an enum `Flaw` with a variant for each.
macro_rules! catalogue {
    ($($flaw:ident = $id:literal, $what:literal, $fix:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Flaw { $($flaw,)* }

        pub static MISTAKES: &[$crate::rules::Mistake] = &[$($crate::rules::Mistake {
            id: $id,
            what: $what,
            fix: $fix,
        },)*];

        impl Flaw {
            pub fn of(mistake: &$crate::rules::Mistake) -> Option<Self> {
                match mistake.id { $($id => Some(Self::$flaw),)* _ => None }
            }
        }
    };
}
pub(super) use catalogue;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Question;
    use crate::rules::{Arrivals, Assumed, Pads, Rules, Tier};

    #[test]
    fn each_rule_set_has_at_least_15_and_no_id_comes_twice() {
        let mut ids = std::collections::HashSet::new();
        for mistakes in Rules::ALL.map(Rules::mistakes) {
            assert!(mistakes.len() >= 15 && mistakes.iter().all(|mistake| ids.insert(mistake.id)));
        }
    }

    #[test]
    fn without_a_mistake_the_solvers_are_right() {
        Rules::ALL.into_iter().for_each(assert_is_right);
    }

    fn assert_is_right(rules: Rules) {
        let rng = &mut fastrand::Rng::with_seed(0);
        for (family, pads) in (0..600).zip(Pads::ALL.into_iter().cycle()) {
            let options = Options { pads, ..Options::default() };
            let assumed = Assumed { options, takes_either_reading: false };
            let tier = [Tier::NoPads, Tier::ReadingsAgree, Tier::ReadingsDiffer][family % 3];
            let mut input = rules.inputs().small(assumed, rng, family, tier);
            // A suite may send what the judge never does, such as pads in the corners.
            if family % 5 == 0 {
                let Case { map, start, .. } = &mut input[0];
                let cell = |pos| if pos == *start { 2 } else { rng.u8(..5) };
                *map = Map::from_fn(rules, map.rows(), map.cols(), cell);
            }
            let right = input.iter().map(|case| {
                let arrivals = Arrivals::new(&case.map, case.start, options);
                let times = case.map.positions().filter_map(|pos| arrivals.time(pos));
                match case.question {
                    Question::Time { to } => arrivals.time(to).map_or(-1, i64::from),
                    Question::Reachable { within } => {
                        times.filter(|&it| Some(it) <= within).count() as i64
                    }
                }
            });
            let cases: Vec<_> = input.iter().map(Case::as_ref).collect();
            assert_eq!(
                (rules.definition().flawed)(None, &cases, options),
                right.collect::<Vec<_>>(),
                "{pads}: {input:?}"
            );
        }
    }
}
