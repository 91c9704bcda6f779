//! What a rule set says of its cells.

use std::ops::Index;

use super::spelling::Spelling;
use crate::grid::{Cell, Direction, Kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Floor,
    Wall,
    Pad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellType {
    /// The judge uses the first, and pictures the second if there is one.
    pub spellings: Vec<String>,
    pub kind: CellKind,
    /// `None` if nothing is said, and then it opens on all sides.
    pub opens: Option<Sides>,
}

/// A bit for each [`Direction`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    pub const ALL: Self = Self(0b1111);

    pub fn of(sides: &[Direction]) -> Self {
        Self(sides.iter().fold(0, |bits, &side| bits | 1 << side as u8))
    }

    #[inline]
    pub fn has(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }
}

impl CellType {
    pub fn new(spellings: Vec<String>, kind: CellKind) -> Self {
        Self { spellings, kind, opens: None }
    }

    pub fn sides(&self) -> Sides {
        self.opens.unwrap_or(Sides::ALL)
    }

    /// As the judge writes it.
    pub fn name(&self) -> &str {
        &self.spellings[0]
    }

    /// The spellings that a map can use.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.spellings.iter().filter_map(|spelling| spelling.parse().ok())
    }

    /// As we write it in a map.
    pub fn symbol(&self) -> char {
        self.characters().next().unwrap_or('?')
    }
}

/// The cells of a rule set. A [`Cell`] is an index into them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    types: Vec<CellType>,
    /// In the map of a `.puzzle` file.
    pub spelling: Spelling,
}

impl Index<Cell> for Cells {
    type Output = CellType;

    fn index(&self, cell: Cell) -> &CellType {
        &self.types[usize::from(cell)]
    }
}

impl Cells {
    pub fn new(types: Vec<CellType>) -> Self {
        let mut spelled = Vec::new();
        for (cell, declared) in (0..).zip(&types) {
            spelled.extend(declared.characters().map(|character| (character, cell)));
        }
        Self { types, spelling: Spelling::new(spelled) }
    }

    pub fn count(&self) -> usize {
        self.types.len()
    }

    pub fn all(&self) -> std::ops::Range<Cell> {
        0..self.types.len() as Cell
    }

    pub fn of_kind(&self, kind: CellKind) -> Kinds {
        self.all().filter(|&cell| self[cell].kind == kind).collect()
    }

    /// The cell that a character spells. The marks `S` and `G` are not cells.
    #[inline]
    pub fn spelled(&self, character: char) -> Option<Cell> {
        self.spelling.cell(character)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self[cell].kind == CellKind::Wall
    }

    pub fn is_pad(&self, cell: Cell) -> bool {
        self[cell].kind == CellKind::Pad
    }

    /// Whether its cells are pipes, which open on some sides only.
    pub fn are_pipes(&self) -> bool {
        self.types.iter().any(|cell| cell.opens.is_some())
    }

    /// The cell under `S` and `G`, if they can mark the start and the goal.
    pub fn under_marks(&self) -> Option<Cell> {
        let are_free = self.spelled('S').is_none() && self.spelled('G').is_none();
        if are_free && self.types[0].kind == CellKind::Floor { Some(0) } else { None }
    }

    /// A harmless cell to put in place of a bad one, so that one error causes no others.
    pub fn stand_in(&self) -> Cell {
        self.all().find(|&cell| self[cell].kind == CellKind::Floor).unwrap_or(0)
    }

    /// What a cell is, as in "the start is on …".
    pub fn noun(&self, cell: Cell) -> &'static str {
        match self[cell].kind {
            CellKind::Wall if self.are_pipes() => "rock",
            CellKind::Wall => "a wall",
            CellKind::Floor if self.are_pipes() => "a pipe",
            CellKind::Floor => "floor",
            CellKind::Pad => "a pad",
        }
    }

    /// What a cell is, in a few words.
    pub fn describe(&self, cell: Cell) -> String {
        let noun = self.noun(cell).trim_start_matches("a ");
        let declared = &self[cell];
        match declared.kind {
            CellKind::Floor if self.are_pipes() => {
                let open = Direction::ALL.into_iter().filter(|&side| declared.sides().has(side));
                let sides: Vec<_> = open.map(Direction::name).collect();
                format!("{noun} {}, open {}", declared.name(), sides.join(", "))
            }
            CellKind::Floor | CellKind::Wall => noun.to_owned(),
            CellKind::Pad => format!("{noun} {}", declared.name()),
        }
    }

    /// The judge's spellings of these cells, such as `2-9 a-z`.
    pub fn list(&self, kinds: Kinds) -> String {
        in_runs(kinds.iter().map(|cell| self[cell].name()).collect())
    }

    /// All that a map can hold, such as `floor (0 .), a wall (1 #)`.
    pub fn legend(&self) -> Vec<String> {
        let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
        for nth in 0..self.types.iter().map(|cell| cell.spellings.len()).max().unwrap_or(0) {
            for cell in self.all() {
                let Some(spelling) = self[cell].spellings.get(nth) else { continue };
                let noun = self.noun(cell);
                match groups.iter_mut().find(|(known, _)| *known == noun) {
                    _ if spelling.chars().count() > 1 => {}
                    Some((_, spellings)) => spellings.push(spelling),
                    None => groups.push((noun, vec![spelling])),
                }
            }
        }
        groups.into_iter().map(|(noun, all)| format!("{noun} ({})", in_runs(all))).collect()
    }
}

/// With `a-z` for three or more letters or digits that follow each other.
fn in_runs(spellings: Vec<&str>) -> String {
    let follow = |a: &&str, b: &&str| match (a.as_bytes(), b.as_bytes()) {
        (&[a], &[b]) => a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == b,
        _ => false,
    };
    let runs = spellings.chunk_by(follow).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.join(" "),
    });
    runs.collect::<Vec<_>>().join(" ")
}
