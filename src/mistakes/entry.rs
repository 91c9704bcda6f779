use crate::judge::{Case, Reply};
use crate::rules::{Map, Options};

#[derive(Debug)]
pub struct Mistake {
    /// Scripts name it in `audit --allow`, so it never changes. No two rule sets share one.
    pub id: &'static str,
    /// One sentence on the mistake.
    pub what: &'static str,
    /// One sentence on the fix.
    pub fix: &'static str,
    /// The numbers that a program with this mistake prints for the cases of one run.
    pub solve: fn(&[Case<&Map>], Options) -> Vec<i64>,
}

impl Mistake {
    pub fn replies(&self, cases: &[Case<&Map>], options: Options) -> Vec<Reply> {
        let judge = cases[0].map.rules().judge();
        (self.solve)(cases, options)
            .into_iter()
            .map(|number| Reply::of_numbers(judge, &[number], &[]))
            .collect()
    }
}

/// Makes `MISTAKES`, and an enum `Flaw` with a variant for each. The module above acts them out.
macro_rules! mistakes {
    ($($flaw:ident = $id:literal, $what:literal, $fix:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Flaw { $($flaw,)* }

        pub static MISTAKES: &[$crate::mistakes::Mistake] = &[$($crate::mistakes::Mistake {
            id: $id,
            what: $what,
            fix: $fix,
            solve: |cases, options| super::solve(Some(Flaw::$flaw), cases, options),
        },)*];
    };
}
pub(super) use mistakes;
