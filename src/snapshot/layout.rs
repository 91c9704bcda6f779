//! Reads the parts of a snapshot's body back, to compare them.

use crate::grid::Pos;

/// A body's first line and its map: the cells, or else their digest.
pub struct Outline<'a> {
    heading: &'a str,
    cells: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn of(body: &'a str) -> Self {
        let mut paragraphs = body.split("\n\n");
        let heading = paragraphs.next().unwrap_or_default();
        let map = paragraphs.next().unwrap_or_default();
        let cells = if map.starts_with("map digest") {
            vec![map]
        } else {
            map.lines().skip(1).flat_map(|row| row.split_whitespace().skip(1)).collect()
        };
        Self { heading, cells }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        if self.heading != other.heading {
            return false;
        }
        let same = self.cells.iter().zip(&other.cells).filter(|(a, b)| a == b).count();
        is_mostly(same, self.cells.len())
    }
}

/// Whether so many equal cells make two maps versions of one.
pub fn is_mostly(same: usize, all: usize) -> bool {
    all > 0 && 3 * same >= 2 * all
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Map,
    Picture,
    Times,
}

pub struct Grid<'a> {
    /// The `from` line that it stands under. Empty for the map and under the first.
    pub view: &'a str,
    pub kind: Kind,
    pub title: &'a str,
    /// Each cell with the gap or the link after it.
    rows: Vec<Vec<String>>,
}

impl Grid<'_> {
    pub fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.iter().map(Vec::len).max().unwrap_or(0))
    }

    pub fn cell(&self, pos: Pos) -> &str {
        self.rows.get(pos.row).and_then(|row| row.get(pos.col)).map_or("", String::as_str)
    }
}

pub fn grids(body: &str) -> Vec<Grid<'_>> {
    let mut grids = Vec::new();
    let mut views = Vec::new();
    for paragraph in body.split("\n\n") {
        let (title, rows) = paragraph.split_once('\n').unwrap_or((paragraph, ""));
        if title.starts_with("from ") {
            views.push(title);
        }
        let Some(kind) = kind_of(title) else { continue };
        let view = if views.len() > 1 { views[views.len() - 1] } else { "" };
        let rows = rows.lines().map(|row| cells(row, kind)).collect();
        grids.push(Grid { view, kind, title, rows });
    }
    grids
}

fn kind_of(title: &str) -> Option<Kind> {
    if title == "map" {
        Some(Kind::Map)
    } else if title == "arrival times" || title == "region numbers" {
        Some(Kind::Times)
    } else if title.starts_with("route to ") || title.starts_with("reached") {
        Some(Kind::Picture)
    } else {
        None
    }
}

fn cells(row: &str, kind: Kind) -> Vec<String> {
    match kind {
        Kind::Times => row.split_whitespace().skip(1).map(|time| format!("{time} ")).collect(),
        Kind::Map | Kind::Picture => {
            let characters: Vec<char> = row.chars().skip("  0  ".len()).chain([' ']).collect();
            characters.chunks_exact(2).map(String::from_iter).collect()
        }
    }
}
