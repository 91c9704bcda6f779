use std::fmt;

use super::Rules;
use super::cell::{Cell, FIRST_PAD, KINDS};

pub const MAX_CELLS: usize = 100_000_000;

/// Row and column, from 0. They sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    pub row: usize,
    pub col: usize,
}

impl Pos {
    pub fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// In the order that a route prefers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A flat grid of cells. A blocked row lies above and below it and a blocked cell follows each
/// row, so every cell has four neighbours and a search needs no test for the edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    rules: Rules,
    rows: usize,
    cols: usize,
    framed: Vec<Cell>,
    /// Bit N is set if pad N occurs.
    pads: u64,
    /// Bit N is set if pad N occurs more than once.
    linked: u64,
}

impl Map {
    pub fn from_fn(
        rules: Rules,
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(Pos) -> Cell,
    ) -> Self {
        let mut builder = MapBuilder::new(rules, cols, rows);
        for row in 0..rows {
            for (col, slot) in builder.add_row().iter_mut().enumerate() {
                *slot = cell(Pos::new(row, col));
            }
        }
        builder.finish()
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn bottom_right(&self) -> Pos {
        Pos::new(self.rows - 1, self.cols - 1)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    pub fn get(&self, pos: Pos) -> Cell {
        self.framed[self.index(pos)]
    }

    pub fn is_blocked(&self, pos: Pos) -> bool {
        self.get(pos) == self.rules.blocked()
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.framed[self.index(Pos::new(row, 0))..][..self.cols]
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The cells with their frame, to be read by [`Self::index`].
    pub fn framed(&self) -> &[Cell] {
        &self.framed
    }

    /// Even with its frame, an index of the largest map fits 32 bits.
    pub fn index(&self, pos: Pos) -> usize {
        (pos.row + 1) * (self.cols + 1) + pos.col
    }

    pub fn pos(&self, index: usize) -> Pos {
        Pos::new(index / (self.cols + 1) - 1, index % (self.cols + 1))
    }

    #[inline]
    pub fn neighbour(&self, index: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => index - (self.cols + 1),
            Direction::Down => index + (self.cols + 1),
            Direction::Left => index - 1,
            Direction::Right => index + 1,
        }
    }

    /// Whether this is a pad that has a partner. A pad without one is floor.
    #[inline]
    pub fn is_linked(&self, cell: Cell) -> bool {
        self.linked >> cell & 1 == 1
    }

    pub fn has_links(&self) -> bool {
        self.linked != 0
    }

    /// The kinds of pad that occur.
    pub fn pads(&self) -> impl Iterator<Item = Cell> + use<> {
        let pads = self.pads;
        (FIRST_PAD..KINDS as Cell).filter(move |pad| pads >> pad & 1 == 1)
    }

    pub fn lone_pads(&self) -> impl Iterator<Item = Cell> {
        self.pads().filter(|&pad| !self.is_linked(pad))
    }

    /// The indexes of one kind of pad, in reading order. A scan is quick, and unlike lists of
    /// pads it needs no memory on a map that is nothing but pads.
    pub fn indexes_of(&self, pad: Cell) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(pad, &self.framed)
    }
}

pub struct MapBuilder(Map);

impl MapBuilder {
    pub fn new(rules: Rules, cols: usize, expected_rows: usize) -> Self {
        let mut framed = Vec::with_capacity((expected_rows + 2) * (cols + 1));
        framed.resize(cols + 1, rules.blocked());
        Self(Map { rules, rows: 0, cols, framed, pads: 0, linked: 0 })
    }

    /// A new row for the caller to fill.
    #[inline]
    pub fn add_row(&mut self) -> &mut [Cell] {
        let Map { rules, rows, cols, framed, .. } = &mut self.0;
        let start = framed.len();
        framed.resize(start + *cols + 1, rules.blocked());
        *rows += 1;
        &mut framed[start..start + *cols]
    }

    pub fn finish(self) -> Map {
        let mut map = self.0;
        map.framed.resize(map.framed.len() + map.cols + 1, map.rules.blocked());
        if map.rules == Rules::Warp {
            // Most chunks hold no pad, which a vectorised `|` finds out at once.
            let has_pad =
                |chunk: &&[Cell]| chunk.iter().fold(0, |all, cell| all | cell) >= FIRST_PAD;
            for &cell in map.framed.chunks(128).filter(has_pad).flatten() {
                let bit = u64::from(cell >= FIRST_PAD) << cell;
                map.linked |= map.pads & bit;
                map.pads |= bit;
            }
        }
        map
    }
}
