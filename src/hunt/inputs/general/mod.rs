//! Inputs for any rule set, from its mechanics and its limits.

mod bounds;
mod draw;
mod repair;

use bounds::Bounds;
use draw::{Extras, Layout, Recipe, any_layout};
use fastrand::Rng;

use super::cuts;
use super::edit::{self, Pass};
use super::source::{Inputs, is_trap};
use crate::grid::Cell;
use crate::judge::{self, Case, Input};
use crate::mistakes::{self, Mistake};
use crate::rules::judge::Topic;
use crate::rules::{CellKind, Map, Options, Rules};
use crate::search;
use crate::source::{Code, Problem};

/// A right program in a slow language may need too long for more states than these.
const SURE_STATES: u128 = 100_000;
/// We have to solve each input too.
const MAX_WORK: u128 = 200_000_000;
/// A run may hold so many cells, or as many as the largest case.
const CELLS_IN_A_RUN: usize = 125_000;
const CASES_IN_A_RUN: usize = 50;
const TRIES_TO_KEEP_LIMITS: usize = 60;
const TRIES_TO_AIM: usize = 4000;
const CELLS_TO_AIM: usize = 100_000;
const AIMS_AT_EACH: usize = 2;

const SHAPES: [(usize, usize); 10] =
    [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (5, 1), (2, 3), (3, 2), (1, 8), (8, 1)];

/// One input of the first round.
#[derive(Clone, Copy)]
enum Step {
    Sample(usize),
    /// One case.
    Exactly(Recipe),
    Shaped(usize, usize),
    /// At the mistake with this index.
    Aimed(usize),
    /// With sides of up to so many cells more than the least.
    Random(usize),
    SmallAfterLarge,
}

pub struct General {
    rules: Rules,
    options: Options,
    bounds: Bounds,
    /// Those that a small input can show.
    mistakes: Vec<Mistake>,
    first_round: Vec<Step>,
    /// Any case that keeps the limits.
    spare: Option<Case>,
    passes: [Pass; 6],
}

impl General {
    /// An error if the limits are too few, or cannot be kept.
    pub fn new(rules: &Rules, options: Options) -> Result<Self, Problem> {
        let bounds = Bounds::of(rules)?;
        let cut = if bounds.is_square { cuts::CUT_SQUARE } else { cuts::CUT };
        let passes = [
            edit::DROP_CASES,
            edit::CLEAR_MOST,
            cut,
            edit::CLEAR,
            edit::LOWER_NUMBERS,
            edit::SIMPLIFY,
        ];
        let mut mistakes = mistakes::of(rules);
        mistakes.retain(|mistake| !mistake.is_of_capacity);
        let mut general = Self {
            rules: rules.clone(),
            options,
            bounds,
            mistakes,
            first_round: Vec::new(),
            spare: None,
            passes,
        };
        general.spare = general.find_spare();
        if general.spare.is_none() {
            let problem = Problem::error(
                Code::OutOfRange,
                format!("no input was found that keeps the limits of {rules}"),
            );
            return Err(problem.help(
                "look for limits that cannot hold together; a `sample input` shows one that does",
            ));
        }
        general.first_round = general.plan();
        Ok(general)
    }

    fn find_spare(&self) -> Option<Case> {
        let rng = &mut Rng::with_seed(0);
        for side in [3, 6, 12, 30, 100, 300] {
            let recipe = Recipe {
                size: self.bounds.fit(side, side),
                layout: Layout::Open,
                extras: Extras::Random,
            };
            if let Some(case) = self.try_case(rng, recipe) {
                return Some(case);
            }
        }
        judge::read_valid(&self.rules.samples().first()?.input, &self.rules).into_iter().next()
    }

    fn plan(&self) -> Vec<Step> {
        let mut steps: Vec<_> = (0..self.rules.samples().len()).map(Step::Sample).collect();
        steps.extend(SHAPES.iter().flat_map(|&(rows, cols)| [Step::Shaped(rows, cols); 2]));
        steps.extend([Step::Random(4); 16]);
        // An exponential search should time out now, and not be slow on many maps first.
        steps.push(Step::Exactly(Recipe {
            size: self.sure_size(24, Extras::Least),
            layout: Layout::Open,
            extras: Extras::Least,
        }));
        steps.extend((0..AIMS_AT_EACH).flat_map(|_| (0..self.mistakes.len()).map(Step::Aimed)));
        let runs = if *self.bounds.cases.end() >= 10 { 1 } else { 2 };
        for (count, side) in [(25, 6), (10, 12), (3, 40)] {
            steps.extend(std::iter::repeat_n(Step::Random(side), runs * count));
        }
        let (rows, cols) = self.bounds.largest();
        steps.extend([Step::Shaped(rows, 1), Step::Shaped(1, cols), Step::SmallAfterLarge]);
        for (layout, extras) in [
            (Layout::Open, Extras::FromTheMiddle),
            (Layout::Snake, Extras::Least),
            (Layout::Scattered(0.3), Extras::Most),
        ] {
            steps.push(Step::Exactly(Recipe {
                size: self.sure_size(usize::MAX, extras),
                layout,
                extras,
            }));
        }
        steps.extend(self.largest_recipes().into_iter().map(Step::Exactly));
        steps
    }

    /// The heaviest comes last.
    fn largest_recipes(&self) -> Vec<Recipe> {
        let size = self.bounds.largest();
        let mut kinds = vec![
            (Layout::Open, Extras::FromTheMiddle),
            (Layout::Snake, Extras::Least),
            (Layout::WideFront, Extras::Least),
        ];
        if self.rules.judge().questions.iter().any(|asked| asked.topic == Topic::Regions) {
            kinds.push((Layout::Checkered, Extras::Least));
        }
        if !self.rules.cells.has(CellKind::Wall) {
            kinds.push((Layout::Scattered(1.0), Extras::Least));
        }
        kinds.push((Layout::Scattered(0.25), Extras::Most));
        kinds.into_iter().map(|(layout, extras)| Recipe { size, layout, extras }).collect()
    }

    /// The largest size up to this side that has few enough states to blame a timeout.
    fn sure_size(&self, side: usize, extras: Extras) -> (usize, usize) {
        let rng = &mut Rng::with_seed(0);
        let recipe = Recipe { size: self.bounds.fit(12, 12), layout: Layout::Open, extras };
        let sample = draw::draw(&self.rules, &self.bounds, rng, recipe);
        let layers = (states(&sample.as_ref()) / sample.map.area() as u128).max(1);
        let side = side.min((SURE_STATES / layers).isqrt() as usize);
        self.bounds.fit(side, side)
    }

    fn try_case(&self, rng: &mut Rng, mut recipe: Recipe) -> Option<Case> {
        let area = recipe.size.0 * recipe.size.1;
        for _ in 0..if area > 10_000 { 4 } else { TRIES_TO_KEEP_LIMITS } {
            let mut case =
                repair::repair(&self.bounds, draw::draw(&self.rules, &self.bounds, rng, recipe));
            self.lower_uses(&mut case);
            if self.rank_of_case(&case.as_ref()).is_none() {
                recipe = self.lighter(recipe);
                continue;
            }
            if recipe.extras == Extras::Random {
                draw::aim_time_limits(&self.bounds, rng, &mut case);
            }
            if case.as_ref().broken_limit().is_none() {
                return Some(case);
            }
            if let Layout::Scattered(blocked) = &mut recipe.layout {
                *blocked *= 0.8;
            }
        }
        None
    }

    /// Until we can solve it. A large map tells more than a number of uses that no route needs.
    fn lower_uses(&self, case: &mut Case) {
        for name in 0..self.rules.use_names() {
            let least = *self.bounds.numbers[name].start();
            while case.numbers[name] > least && self.rank_of_case(&case.as_ref()).is_none() {
                case.numbers[name] = least.max(case.numbers[name] / 2);
            }
        }
    }

    fn lighter(&self, recipe: Recipe) -> Recipe {
        Recipe { size: self.bounds.fit(recipe.size.0 / 2, recipe.size.1 / 2), ..recipe }
    }

    fn case(&self, rng: &mut Rng, recipe: Recipe) -> Case {
        self.try_case(rng, recipe).or_else(|| self.spare.clone()).expect("there is a spare case")
    }

    fn random_case(&self, rng: &mut Rng, more: usize) -> Case {
        let has_leaps = self.rules.moves.iter().any(|it| !it.is_step() && it.ways.len() <= 50);
        let size = self.bounds.fit(rng.usize(5..=8), rng.usize(5..=8));
        if has_leaps && more > 4 && size.0 * size.1 <= 200 && rng.bool() {
            return self.case(rng, Recipe { size, layout: Layout::Trail, extras: Extras::Random });
        }
        let [rows, cols] = [&self.bounds.rows, &self.bounds.cols]
            .map(|side| side.start().max(&2) + rng.usize(..=more));
        self.shaped_case(rng, rows, if self.bounds.is_square { rows } else { cols })
    }

    fn shaped_case(&self, rng: &mut Rng, rows: usize, cols: usize) -> Case {
        let recipe = Recipe {
            size: self.bounds.fit(rows, cols),
            layout: any_layout(rng),
            extras: Extras::Random,
        };
        self.case(rng, recipe)
    }

    /// Adds small cases, until there are about so many or the run is full.
    fn run(&self, rng: &mut Rng, mut input: Input, wanted: usize, more: usize) -> Input {
        let (least, most) = (*self.bounds.cases.start(), *self.bounds.cases.end());
        let (rows, cols) = self.bounds.largest();
        while input.len() < wanted.clamp(least, most) {
            let case = self.random_case(rng, more);
            let is_full = judge::cells(&input) + case.map.area() > CELLS_IN_A_RUN.max(rows * cols);
            if is_full && input.len() >= least {
                break;
            }
            input.push(case);
        }
        input
    }

    fn of_step(&self, rng: &mut Rng, step: Step) -> Input {
        let (first, wanted, more) = match step {
            Step::Sample(index) => {
                return judge::read_valid(&self.rules.samples()[index].input, &self.rules);
            }
            Step::Aimed(index) => return self.aimed_at(rng, &self.mistakes[index], self.options),
            Step::Exactly(recipe) => (self.case(rng, recipe), 1, 0),
            Step::Shaped(rows, cols) => (self.shaped_case(rng, rows, cols), 1, 0),
            Step::Random(more) => {
                (self.random_case(rng, more), if more <= 4 { 3 } else { CASES_IN_A_RUN }, more)
            }
            Step::SmallAfterLarge => {
                let (rows, cols) = self.sure_size(100, Extras::Most);
                (self.shaped_case(rng, rows, cols), usize::MAX, 4)
            }
        };
        self.run(rng, vec![first], wanted.min(1000), more)
    }
}

/// Of its largest search.
fn states(case: &Case<&Map>) -> u128 {
    let queries = case.queries(case.map.rules().defaults);
    queries
        .into_iter()
        .map(|query| search::state_count(case.map, query))
        .fold(case.map.area() as u128, u128::max)
}

impl Inputs for General {
    fn first_round(&self) -> usize {
        self.first_round.len()
    }

    fn nth(&self, rng: &mut Rng, number: usize) -> Input {
        let step = match (self.first_round.get(number), rng.usize(..200)) {
            (Some(&step), _) => step,
            (None, 0) => Step::Random(300),
            (None, 1..12) => Step::Random(40),
            (None, 12..50) => Step::Random(12),
            (None, 50..80) if !self.mistakes.is_empty() => {
                Step::Aimed(rng.usize(..self.mistakes.len()))
            }
            (None, _) => Step::Random(6),
        };
        self.of_step(rng, step)
    }

    fn small(&self, rng: &mut Rng, _: usize, _: usize) -> Input {
        let cases = rng.usize(1..=2);
        self.run(rng, Vec::new(), cases, 3)
    }

    /// The tries grow slowly, so that what is found is small.
    fn aimed_at(&self, rng: &mut Rng, mistake: &Mistake, options: Options) -> Input {
        let mut input = Input::new();
        let mut cells = 0;
        for nth in 0..TRIES_TO_AIM {
            input = self.run(rng, Input::new(), 1 + nth % 2, 2 + (nth / 40).min(4));
            cells += judge::cells(&input);
            if is_trap(mistake, &input, options) || cells > CELLS_TO_AIM {
                break;
            }
        }
        input
    }

    fn at_the_limits(&self, rng: &mut Rng) -> Vec<Input> {
        self.largest_recipes()
            .into_iter()
            .map(|recipe| self.of_step(rng, Step::Exactly(recipe)))
            .collect()
    }

    fn open(&self, step: usize) -> Option<Input> {
        let side = *[4, 5, 6, 7, 8, 10, 12, 16, 24, 40, 64, 100, 160, 316].get(step)?;
        let recipe = Recipe {
            size: self.sure_size(side, Extras::Least),
            layout: Layout::Open,
            extras: Extras::Least,
        };
        Some(self.of_step(&mut Rng::with_seed(0), Step::Exactly(recipe)))
    }

    fn heaviest(&self) -> Option<Input> {
        let recipe = self.largest_recipes().pop()?;
        Some(self.of_step(&mut Rng::with_seed(0), Step::Exactly(recipe)))
    }

    fn doubt(&self, input: &Input) -> Option<&'static str> {
        let all: u128 = input.iter().map(|case| states(&case.as_ref())).sum();
        if all > SURE_STATES { Some("an input of over 100,000 states") } else { None }
    }

    fn rank_of_case(&self, case: &Case<&Map>) -> Option<usize> {
        let is_light = states(case).saturating_mul(self.rules.way_count() as u128) <= MAX_WORK
            && search::refusal(case.map, &case.queries(self.options)).is_none();
        if is_light { Some(0) } else { None }
    }

    fn least_cases(&self) -> usize {
        *self.bounds.cases.start()
    }

    fn passes(&self) -> &[Pass] {
        &self.passes
    }

    fn empty_cell(&self) -> Cell {
        let cells = &self.rules.cells;
        match cells.of_kind(CellKind::Wall).iter().next() {
            Some(wall) if self.rules.asks_only_about_regions() => wall,
            _ => cells.stand_in(),
        }
    }

    fn repair(&self, case: Case) -> Case {
        repair::repair(&self.bounds, case)
    }

    fn traceable_area(&self) -> usize {
        let (rows, cols) = self.bounds.fit(0, 0);
        (rows * cols).max(20)
    }
}
