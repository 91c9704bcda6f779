use std::ops::Range;

use super::glyphs::{Highlight, Role};
use super::moves;
use crate::grid::{Cell, Leg, Pos, Question};
use crate::rules::Rules;
use crate::search::Arrivals;

/// The most rows, and columns, that a picture holds.
pub const MAX_SIDE: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Window {
    /// At most this many rows and columns, as nearly centred on `focus` as fits.
    pub fn around(&self, focus: Pos, rows: usize, cols: usize) -> Self {
        let part = |whole: &Range<usize>, middle: usize, length: usize| {
            let length = length.min(whole.len());
            let start = middle.saturating_sub(length / 2).clamp(whole.start, whole.end - length);
            start..start + length
        };
        Self { rows: part(&self.rows, focus.row, rows), cols: part(&self.cols, focus.col, cols) }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.rows.contains(&pos.row) && self.cols.contains(&pos.col)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Pos::new(row, col)))
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.row - self.rows.start) * self.cols.len() + pos.col - self.cols.start
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub cell: Cell,
    pub time: Option<u32>,
    pub mark: Highlight,
}

/// The part of a map that explains one answer: its route, or else the region that is reached.
#[derive(Clone, Debug)]
pub struct Picture {
    pub rules: Rules,
    pub whole: Window,
    pub window: Window,
    pub start: Pos,
    pub question: Question,
    /// The legs that touch the window. `None` if a region is drawn.
    pub route: Option<Vec<Leg>>,
    /// The route in words, shortened.
    pub moves: Vec<String>,
    tiles: Vec<Tile>,
}

impl Picture {
    pub fn new(arrivals: &Arrivals<'_>, question: Question) -> Self {
        let map = arrivals.map;
        let start = arrivals.start;
        let whole = Window { rows: 0..map.rows(), cols: 0..map.cols() };
        let (focus, goal, limit) = match question {
            Question::Time { to } => (to, arrivals.time(to).map(|_| to), None),
            Question::Reachable { within } => (start, None, within),
        };
        let window = whole.around(focus, MAX_SIDE, MAX_SIDE);
        let tile = |pos| {
            let time = arrivals.time(pos);
            let is_reached = goal
                .map_or(time.is_some_and(|time| time <= limit.unwrap_or(time)), |goal| pos == goal);
            Tile {
                cell: map.get(pos),
                time,
                mark: if is_reached { Highlight::Reached } else { Highlight::None },
            }
        };
        let mut tiles: Vec<Tile> = window.positions().map(tile).collect();
        let is_in_sight = |leg: &Leg| window.contains(leg.from) || window.contains(leg.to);
        let route: Option<Vec<Leg>> =
            goal.map(|goal| arrivals.route_back(goal).filter(is_in_sight).collect());
        for leg in route.iter().flatten().filter(|leg| window.contains(leg.from)) {
            tiles[window.index(leg.from)].mark = Highlight::Leaves(leg.by);
        }
        let moves = goal.map(|goal| moves(arrivals, goal, 16)).unwrap_or_default();
        Self { rules: map.rules().clone(), whole, window, start, question, route, moves, tiles }
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles[self.window.index(pos)]
    }

    pub fn goal(&self) -> Option<Pos> {
        match self.question {
            Question::Time { to } => Some(to),
            Question::Reachable { .. } => None,
        }
    }

    pub fn role(&self, pos: Pos) -> Role {
        if pos == self.start {
            Role::Start
        } else if Some(pos) == self.goal() {
            Role::Goal
        } else {
            Role::None
        }
    }

    /// Whether this is drawn as a wall. Among pipes, walls are the background.
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.rules.cells.is_wall(tile.cell) && !self.rules.cells.are_pipes()
    }

    /// The cell to keep in sight when the picture is cropped.
    pub fn focus(&self) -> Pos {
        self.goal().unwrap_or(self.start)
    }

    pub fn latest_time(&self) -> u32 {
        self.tiles.iter().filter_map(|tile| tile.time).max().unwrap_or(0)
    }

    /// What is marked. Snapshots hold these words.
    pub fn caption(&self) -> String {
        match self.question {
            Question::Time { to } if self.route.is_some() => format!("route to {to}"),
            Question::Time { .. } | Question::Reachable { within: None } => "reached".to_owned(),
            Question::Reachable { within: Some(limit) } => format!("reached within {limit}"),
        }
    }

    /// Which part of the map a window is, unless it is all of it.
    pub fn extent(&self, window: &Window) -> Option<String> {
        let Window { rows, cols } = window;
        if *window == self.whole {
            return None;
        }
        let size = format!("{}×{}", self.whole.rows.len(), self.whole.cols.len());
        Some(format!(
            "rows {}-{} and columns {}-{} of {size}",
            rows.start,
            rows.end - 1,
            cols.start,
            cols.end - 1
        ))
    }
}
