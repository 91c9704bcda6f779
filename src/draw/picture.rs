use std::ops::Range;

use super::glyphs::{self, Highlight, Role};
use super::moves;
use crate::grid::{Cell, Goal, Kinds, Leg, Pos, Question, Start};
use crate::rules::{CellKind, Map, Query, Rules};
use crate::search::Survey;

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

    pub fn shared_with(&self, other: &Self) -> Self {
        let shared = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { rows: shared(&self.rows, &other.rows), cols: shared(&self.cols, &other.cols) }
    }

    /// In words, which part of this a window is, unless it is all of it.
    pub fn part(&self, window: &Self) -> Option<String> {
        if window == self {
            return None;
        }
        let [rows, cols] =
            [&window.rows, &window.cols].map(|it| format!("{}-{}", it.start, it.end - 1));
        Some(format!("rows {rows} and columns {cols} of {}×{}", self.rows.len(), self.cols.len()))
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
    /// Its arrival time, or the number of its region.
    pub time: Option<u32>,
    pub mark: Highlight,
    pub role: Role,
}

/// The part of a map that explains one answer: its route, the cells that are reached, or the regions.
#[derive(Clone, Debug)]
pub struct Picture {
    pub rules: Rules,
    pub whole: Window,
    pub window: Window,
    /// Where the route begins, if there is one.
    pub start: Start,
    /// The cell that decides a `time`.
    pub goal: Option<Pos>,
    /// The cell to keep in sight when the picture is cropped.
    pub focus: Pos,
    pub question: Question,
    /// The legs that touch the window. `None` if there is no route.
    pub route: Option<Vec<Leg>>,
    /// The route in words, shortened.
    pub moves: Vec<String>,
    tiles: Vec<Tile>,
}

/// What the numbers of a picture's tiles are. Snapshots hold these words.
pub fn numbers_title(question: Question) -> &'static str {
    if question.is_about_regions() { "region numbers" } else { "arrival times" }
}

/// Which cells are marked, a route's legs aside.
pub fn marked_cells<'a>(survey: &'a Survey<'_>, question: Question) -> impl Fn(Pos) -> bool + 'a {
    let end = survey
        .arrivals()
        .zip(question.goal())
        .and_then(|(arrivals, goal)| arrivals.route_end(goal));
    let largest = match survey {
        Survey::Regions(regions) => regions.largest(),
        Survey::Arrivals(_) => None,
    };
    move |pos| match (question, end, survey.number(pos)) {
        (_, Some(end), _) => pos == end,
        (_, _, None) | (Question::Regions, ..) => false,
        (Question::LargestRegion, _, number) => number == largest,
        (Question::Reachable { within: Some(limit) }, _, Some(time)) => time <= limit,
        _ => true,
    }
}

impl Picture {
    pub fn of(map: &Map, query: Query) -> Self {
        Self::new(&Survey::new(map, query.needed_walk()), query.question)
    }

    pub fn new(survey: &Survey<'_>, question: Question) -> Self {
        Self::around(survey, question, None)
    }

    /// Without a `focus`, it lies around the goal or the start.
    pub fn around(survey: &Survey<'_>, question: Question, focus: Option<Pos>) -> Self {
        let map = survey.map();
        let arrivals = survey.arrivals();
        let start = arrivals.map_or(Start::Nowhere, |arrivals| arrivals.walk().from);
        let goal =
            arrivals.zip(question.goal()).and_then(|(arrivals, goal)| arrivals.deciding_cell(goal));
        let is_marked = marked_cells(survey, question);
        let first_start = map.starts(start).next().map(|index| map.pos(index));
        let focus = focus
            .or(goal)
            .or(first_start)
            .or_else(|| map.positions().find(|&pos| is_marked(pos)))
            .unwrap_or_default();
        let whole = Window { rows: 0..map.rows(), cols: 0..map.cols() };
        let window = whole.around(focus, MAX_SIDE, MAX_SIDE);
        let mut tiles = Vec::new();
        for pos in window.positions() {
            let role = if arrivals.is_some_and(|arrivals| arrivals.is_start(pos)) {
                Role::Start
            } else if Some(pos) == goal {
                Role::Goal
            } else {
                Role::None
            };
            let mark = if is_marked(pos) { Highlight::Reached } else { Highlight::None };
            tiles.push(Tile { cell: map.get(pos), time: survey.number(pos), mark, role });
        }
        let rules = map.rules().clone();
        let mut picture = Self {
            rules,
            whole,
            window,
            start,
            goal,
            focus,
            question,
            route: None,
            moves: Vec::new(),
            tiles,
        };
        if let (Some(arrivals), Some(to), Some(end)) = (arrivals, question.goal(), goal)
            && arrivals.time(end).is_some()
        {
            picture.add_route(end, arrivals.route_back(end));
            picture.moves = moves(arrivals, to, 16);
        }
        picture
    }

    /// A cell that is passed twice shows how it is left the last time, so the arrows lead to the goal.
    fn add_route(&mut self, end: Pos, legs_back: impl Iterator<Item = Leg>) {
        let mut route = Vec::new();
        self.start = Start::At(end);
        for leg in legs_back {
            self.start = Start::At(leg.from);
            if self.window.contains(leg.from)
                && !matches!(self.tile(leg.from).mark, Highlight::Leaves(_))
            {
                self.tiles[self.window.index(leg.from)].mark = Highlight::Leaves(leg.by);
            }
            if self.window.contains(leg.from) || self.window.contains(leg.to) {
                route.push(leg);
            }
        }
        self.route = Some(route);
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles[self.window.index(pos)]
    }

    /// What the cells of a window are, where that is not plain to see.
    pub fn legend(&self, window: &Window) -> Vec<String> {
        let cells = &self.rules.cells;
        let shown: Kinds = window.positions().map(|pos| self.tile(pos).cell).collect();
        let mut legend = Vec::new();
        for cell in shown.iter().filter(|&cell| glyphs::needs_legend(cells, cell)) {
            let glyph = glyphs::plain(cells, cell);
            let entry = if glyph.to_digit(10) == Some(cells[cell].takes)
                && cells[cell].kind == CellKind::Floor
            {
                "a digit is the time that its cell takes".to_owned()
            } else {
                format!("{glyph} {}", cells.describe(cell).replace(',', ""))
            };
            if !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        legend
    }

    /// Whether this is drawn as a wall. Among pipes, walls are the background.
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.rules.cells.is_wall(tile.cell) && !self.rules.cells.are_pipes()
    }

    pub fn latest_time(&self) -> u32 {
        self.tiles.iter().filter_map(|tile| tile.time).max().unwrap_or(0)
    }

    /// What is marked. Snapshots hold these words.
    pub fn caption(&self) -> String {
        match self.question {
            Question::Time { to: Goal::Outside, .. } if self.route.is_some() => {
                "route to outside".to_owned()
            }
            Question::Time { .. } if let (Some(_), Some(goal)) = (&self.route, self.goal) => {
                format!("route to {goal}")
            }
            Question::Time { .. } | Question::Reachable { within: None } => "reached".to_owned(),
            Question::Regions => "regions".to_owned(),
            Question::LargestRegion => "largest region".to_owned(),
            Question::Reachable { within: Some(limit) } => format!("reached within {limit}"),
        }
    }
}
