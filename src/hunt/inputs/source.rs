//! What a hunt needs of a rule set's inputs.

use fastrand::Rng;

use super::edit::{Edit, Pass};
use crate::grid::{Cell, Pos};
use crate::judge::{self, Case, Input};
use crate::mistakes::{Mistake, Style};
use crate::rules::judge::Name;
use crate::rules::{Map, Options};
use crate::source::text::hash;

/// Every input that is made here keeps to the judge's limits.
pub trait Inputs: Send + Sync {
    /// How many inputs are always tried. They cover every kind.
    fn first_round(&self) -> usize;

    /// The input with this number. In the first round they go from small to large.
    fn nth(&self, rng: &mut Rng, number: usize) -> Input;

    /// An input that a person can trace by hand, of this rank if one can be found.
    fn small(&self, rng: &mut Rng, number: usize, rank: usize) -> Input;

    /// A small input that this mistake gets wrong, if one can be found.
    fn aimed_at(&self, rng: &mut Rng, mistake: &Mistake, options: Options) -> Input {
        let mut input = Input::new();
        for number in 0..TRIES_TO_AIM {
            input = self.small(rng, number, number % self.ranks());
            if is_trap(mistake, &input, options) && self.rank(&input).is_some() {
                break;
            }
        }
        input
    }

    /// A few inputs, each of which pushes one quantity as far as the limits allow.
    fn at_the_limits(&self, rng: &mut Rng) -> Vec<Input>;

    /// Single open maps from small to the largest, on which a slow search takes longer and longer.
    fn open(&self, step: usize) -> Option<Input>;

    /// The input that comes closest to the limits of the judge's machine, if they are known.
    fn heaviest(&self) -> Option<Input> {
        None
    }

    /// What makes an input so heavy that a right program may time out on it.
    fn doubt(&self, _input: &Input) -> Option<&'static str> {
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

    fn least_cases(&self) -> usize {
        1
    }

    /// The kinds of edit, from coarse to fine.
    fn passes(&self) -> &[Pass];

    /// What shrinking puts in place of the cells that a failure does not need.
    fn empty_cell(&self) -> Cell;

    /// Restores the judge's promises after an edit.
    fn repair(&self, case: Case) -> Case;

    /// The most cells of a map that a person can trace by hand.
    fn traceable_area(&self) -> usize;

    /// `None` if the input must not be used.
    fn rank(&self, input: &Input) -> Option<usize> {
        if input.len() < self.least_cases() {
            return None;
        }
        let mut highest = None;
        for case in input.iter().map(Case::as_ref) {
            highest = highest.max(Some(self.rank_of_case(&case)?));
            if case.broken_limit().is_some() {
                return None;
            }
        }
        highest
    }
}

const TRIES_TO_AIM: usize = 300;
/// An input is a trap only if the mistake shows under so many orders of the ways.
const ORDERS: u64 = 6;

pub fn is_trap(mistake: &Mistake, input: &Input, options: Options) -> bool {
    let cases: Vec<_> = input.iter().map(Case::as_ref).collect();
    let right: Vec<_> = cases.iter().map(|case| case.right_reply(options)).collect();
    let orders = if mistake.depends_on_order { ORDERS } else { 1 };
    // 7 has no factor in common with the number of orders, so these are far apart.
    let style = |nth: u64| Style { order: 7 * nth, ..Style::usual(options) };
    (0..orders).all(|nth| mistake.replies(&cases, &style(nth)) != right)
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

    pub fn edited(&self, input: &Input, edit: &Edit) -> Input {
        edit.apply(input).into_iter().map(|case| self.repair(case)).collect()
    }

    /// Changes a few cells at random and then cuts, to get out of a local minimum.
    pub fn shaken(&self, input: &Input, seed: u64, number: usize) -> Input {
        let rng = &mut rng(seed, "shake", number);
        let changed = self.with_other_cells(rng, input.clone());
        self.cut_anywhere(rng, changed)
    }

    /// An input that is a little different: in a few cells, a row or a column, or a number.
    pub fn near(&self, input: &Input, seed: u64, number: usize) -> Input {
        let rng = &mut rng(seed, "near", number);
        let mut input = input.clone();
        // A large input is near only the smaller ones that tell how much room a program has.
        if judge::cells(&input) > 2500 && rng.bool() || rng.u8(..8) == 0 {
            return self.cut_anywhere(rng, input);
        }
        for _ in 0..rng.usize(..3) {
            let case = rng.usize(..input.len());
            let map = &input[case].map;
            let pos = Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()));
            let is_square = map.rules().states(Name::Side);
            let (row, col) = match rng.usize(..3) {
                0 if !is_square => (Some(pos.row), None),
                1 if !is_square => (None, Some(pos.col)),
                _ => (Some(pos.row), Some(pos.col)),
            };
            input = self.edited(&input, &Edit::Double { case, row, col });
        }
        if rng.u8(..4) > 0 { self.with_other_cells(rng, input) } else { input }
    }

    fn with_other_cells(&self, rng: &mut Rng, mut input: Input) -> Input {
        for _ in 0..rng.usize(1..4) {
            let case = rng.usize(..input.len());
            let map = &input[case].map;
            let pos = Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()));
            let cell = match rng.u8(..4) {
                0 => rng.u8(..map.rules().cells.count().min(3) as Cell),
                _ => map.get(Pos::new(rng.usize(..map.rows()), rng.usize(..map.cols()))),
            };
            if map.rules().sends(cell) {
                input = self.edited(&input, &Edit::Set { case, pos, cell });
            }
        }
        input
    }

    fn cut_anywhere(&self, rng: &mut Rng, input: Input) -> Input {
        let edits = self.passes().iter().flat_map(|pass| (pass.edits)(&input, self.empty_cell()));
        let mut cuts: Vec<_> =
            edits.filter(|edit| matches!(edit, Edit::Cut { .. })).take(1000).collect();
        if judge::cells(&input) > 2500 {
            cuts.truncate(30);
        }
        match rng.choice(cuts) {
            Some(cut) => self.edited(&input, &cut),
            None => input,
        }
    }
}
