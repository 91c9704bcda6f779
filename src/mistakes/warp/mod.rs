//! A warp solution as a contestant writes it, with at most one flaw.

mod list;

use std::collections::VecDeque;

use list::Flaw::{self, *};
pub use list::MISTAKES;

use crate::grid::{Cell, Direction, Pos};
use crate::judge::Case;
use crate::rules::{Map, Options, Pads};

const WALL: Cell = 1;
const FIRST_PAD: Cell = 2;
const LAST_DIGIT: Cell = 9;
const NEVER: u32 = u32::MAX;

pub fn solve(flaw: Option<Flaw>, cases: &[Case<&Map>], options: Options) -> Vec<i64> {
    let answer = |case: &Case<&Map>| match Program::new(flaw, case.map, options).search() {
        NEVER if flaw == Some(NoMinusOne) => 0,
        NEVER => -1,
        time if flaw == Some(ShortTime) => (time as i16).into(),
        time => i64::from(time) - i64::from(flaw == Some(CountsMoves)),
    };
    cases.iter().map(answer).collect()
}

/// Cells go by their index in the map's frame.
struct Program<'a> {
    flaw: Option<Flaw>,
    map: &'a Map,
    options: Options,
    /// When one can step on from each cell.
    times: Vec<u32>,
    /// Each queue is in the order of time, so the two together are a priority queue.
    steps: VecDeque<usize>,
    landings: VecDeque<usize>,
    pushes: usize,
    /// For each kind, in reading order, the pads that nobody has landed on.
    pads: Vec<Vec<usize>>,
    has_jumped: bool,
}

impl<'a> Program<'a> {
    fn new(flaw: Option<Flaw>, map: &'a Map, options: Options) -> Self {
        let mut program = Self {
            flaw,
            map,
            options,
            times: vec![NEVER; map.framed().len()],
            steps: VecDeque::new(),
            landings: VecDeque::new(),
            pushes: 0,
            pads: vec![Vec::new(); map.rules().cells.count()],
            has_jumped: false,
        };
        for cell in 0..map.framed().len() {
            let Some(kind) = program.pad_kind(cell) else { continue };
            if !program.has(ListOf100Pads) || program.pads[kind].len() < 100 {
                program.pads[kind].push(cell);
            }
        }
        program
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn pad_kind(&self, cell: usize) -> Option<usize> {
        match (self.flaw, self.map.framed()[cell]) {
            (_, ..FIRST_PAD) | (Some(IgnoresPads), _) | (Some(NineIsNoPad), LAST_DIGIT) => None,
            (_, pad) if !self.map.is_linked(pad) => None,
            (Some(AnyPad), _) => Some(0),
            (_, pad) => Some(pad.into()),
        }
    }

    fn search(mut self) -> u32 {
        let [start, goal] =
            [Pos::default(), self.map.bottom_right()].map(|pos| self.map.index(pos));
        let is_optional = self.options.pads == Pads::Optional;
        let mut onto_goal = NEVER;
        self.arrive(start, self.options.clock, false);
        if is_optional {
            self.jump(start, self.options.clock);
        }
        while let Some(here) = self.pop() {
            let time = self.times[here] + 1;
            for next in self.neighbours(here) {
                if is_optional || self.pad_kind(next).is_none() {
                    self.arrive(next, time, false);
                } else if next == goal {
                    onto_goal = onto_goal.min(time);
                }
                self.jump(next, time);
            }
        }
        self.times[goal].min(onto_goal)
    }

    fn neighbours(&self, here: usize) -> impl Iterator<Item = usize> + use<'a> {
        const DIAGONALS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
        let Self { flaw, map, .. } = *self;
        let Pos { row, col } = map.pos(here);
        let side = map.cols().cast_signed();
        let diagonals = if flaw == Some(StepsDiagonally) { &DIAGONALS[..] } else { &[] };
        let offsets =
            Direction::ALL.map(Direction::offset).into_iter().chain(diagonals.iter().copied());
        offsets.filter_map(move |(down, right)| {
            let (row, col) = (row.cast_signed() + down, col.cast_signed() + right);
            let (row, col) = match flaw {
                Some(NeverUp | RightAndDownOnly) if down < 0 => return None,
                Some(NeverLeft | RightAndDownOnly) if right < 0 => return None,
                Some(WrapsRows) => (row + col.div_euclid(side), col.rem_euclid(side)),
                _ => (row, col),
            };
            let next = Pos::new(row.try_into().ok()?, col.try_into().ok()?);
            let is_wall = |cell| cell == WALL || flaw == Some(PadsAreWalls) && cell >= FIRST_PAD;
            if map.contains(next) && !is_wall(map.get(next)) { Some(map.index(next)) } else { None }
        })
    }

    /// Jumps from a cell that is entered at this time, if it is a pad.
    fn jump(&mut self, from: usize, time: u32) {
        let Some(kind) = self.pad_kind(from) else { return };
        if std::mem::replace(&mut self.has_jumped, true) && self.has(JumpsOnce) {
            return;
        }
        let cost = match self.flaw {
            Some(FreeJump) => 0,
            Some(SlowJump) => self.options.cost + 1,
            _ => self.options.cost,
        };
        let pads = &mut self.pads[kind];
        let is_other = |pad: &usize| *pad != from;
        let partners: Vec<usize> = match self.flaw {
            Some(FirstPartnerOnly) => pads.iter().copied().filter(is_other).take(1).collect(),
            Some(LastPartnerOnly) => pads.iter().copied().rev().filter(is_other).take(1).collect(),
            Some(ForwardsOnly) => pads.split_off(pads.partition_point(|&pad| pad <= from)),
            _ => pads.extract_if(.., |pad| is_other(pad)).collect(),
        };
        for mut pad in partners {
            if self.has(BytePadPosition) {
                let Pos { row, col } = self.map.pos(pad);
                pad = self.map.index(Pos::new(row % 256, col % 256));
            }
            self.arrive(pad, time + cost, true);
        }
    }

    fn arrive(&mut self, cell: usize, time: u32, is_landing: bool) {
        let has_one_queue = self.has(LandingQueuedEarly) || self.has(DepthFirst);
        let old = self.times[cell];
        if time >= old || has_one_queue && old != NEVER {
            return;
        }
        self.times[cell] = time;
        self.pushes += 1;
        match self.flaw {
            Some(RingOf512) if self.steps.len() + 1 == 512 => self.steps.clear(),
            Some(QueueOf100000) if self.pushes > 100_000 => {}
            _ if is_landing && !has_one_queue => self.landings.push_back(cell),
            _ => self.steps.push_back(cell),
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let time = |queue: &VecDeque<usize>| queue.front().map_or(NEVER, |&cell| self.times[cell]);
        if self.has(DepthFirst) {
            self.steps.pop_back()
        } else if time(&self.landings) < time(&self.steps) {
            self.landings.pop_front()
        } else {
            self.steps.pop_front()
        }
    }
}
