//! What a hunt needs of a rule set's inputs.

use fastrand::Rng;

use super::edit::{Edit, Pass};
use crate::grid::{Cell, Pos};
use crate::judge::{Case, Input};
use crate::rules::Map;
use crate::source::text::hash;

/// Every input that is made here keeps to the judge's limits.
pub trait Inputs: Sync {
    /// How many inputs are always tried. They cover every kind.
    fn first_round(&self) -> usize;

    /// The input with this number. In the first round they go from small to large.
    fn nth(&self, rng: &mut Rng, number: usize) -> Input;

    /// An input that a person can trace by hand, of this rank if one can be found.
    fn small(&self, rng: &mut Rng, number: usize, rank: usize) -> Input;

    /// Single open maps from small to the largest, on which a slow search takes longer and longer.
    fn open(&self, step: usize) -> Option<Input>;

    /// The input that comes closest to the limits of the judge's machine, if they are known.
    fn heaviest(&self) -> Option<Input> {
        None
    }

    /// What makes a case so heavy that the judge may have none like it.
    fn doubt(&self, _case: &Case) -> Option<&'static str> {
        None
    }

    /// How many ranks there are. A failure on an input of a lower rank is the clearer one.
    fn ranks(&self) -> usize {
        1
    }

    /// `None` if the case must not be used.
    fn rank_of_case(&self, _case: &Case<&Map>) -> Option<usize> {
        Some(0)
    }

    /// The kinds of edit, from coarse to fine.
    fn passes(&self) -> &[Pass];

    /// What shrinking puts in place of the cells that a failure does not need.
    fn empty_cell(&self) -> Cell;

    /// Restores the judge's promises after an edit.
    fn repair(&self, case: Case) -> Case;

    /// The longest side of a map that a person can trace by hand.
    fn traceable_side(&self) -> usize;
}

/// An input depends only on the seed, its purpose and its number.
fn rng(seed: u64, purpose: &str, number: usize) -> Rng {
    Rng::with_seed(hash(format!("{number} {purpose} {seed}").as_bytes()))
}

impl dyn Inputs + '_ {
    pub fn seeded(&self, seed: u64, number: usize) -> Input {
        self.nth(&mut rng(seed, "search", number), number)
    }

    pub fn seeded_small(&self, seed: u64, number: usize, rank: usize) -> Input {
        self.small(&mut rng(seed, "small", number), number, rank)
    }

    /// `None` if the input must not be used.
    pub fn rank(&self, input: &Input) -> Option<usize> {
        let mut highest = None;
        for case in input.iter().map(Case::as_ref) {
            if case.broken_limit().is_some() {
                return None;
            }
            highest = highest.max(Some(self.rank_of_case(&case)?));
        }
        highest
    }

    pub fn edited(&self, input: &Input, edit: &Edit) -> Input {
        edit.apply(input).into_iter().map(|case| self.repair(case)).collect()
    }

    /// Changes a few cells at random and then cuts, to get out of a local minimum.
    pub fn shaken(&self, input: &Input, seed: u64, number: usize) -> Input {
        let rng = &mut rng(seed, "shake", number);
        let mut input = input.clone();
        for _ in 0..rng.usize(1..4) {
            let case = rng.usize(..input.len());
            let map = &input[case].map;
            let pos = Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()));
            let cell = map.get(Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols())));
            input = self.edited(&input, &Edit::Set { case, pos, cell });
        }
        let edits = self.passes().iter().flat_map(|pass| (pass.edits)(&input, self.empty_cell()));
        let cuts: Vec<_> = edits.filter(|edit| matches!(edit, Edit::Cut { .. })).collect();
        match rng.choice(cuts) {
            Some(cut) => self.edited(&input, &cut),
            None => input,
        }
    }
}
