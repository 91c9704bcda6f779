//! A solved map as plain characters and numbers. Unlike a [`Picture`], it needs no rule set, so an
//! old snapshot can give one.

use super::text::map_row;
use super::{Picture, Window, glyphs, numbers_title};
use crate::grid::Pos;
use crate::paint::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// With nothing marked on it.
    pub plain: char,
    /// As a picture has it, and the sign or the link on its right.
    pub shown: [char; 2],
    pub number: Option<u32>,
    pub is_wall: bool,
}

impl Spot {
    /// Whether it is reached, on the route, or one of its ends.
    pub fn is_marked(self) -> bool {
        self.shown[0] != self.plain || !matches!(self.shown[1], ' ' | '─' | '━')
    }
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    pub numbers_title: String,
    /// In words.
    pub route: Vec<String>,
    pub window: Window,
    /// Those of the window, in reading order.
    pub spots: Vec<Spot>,
}

impl Sheet {
    pub fn new(window: Window, spots: Vec<Spot>) -> Self {
        Self {
            title: "map".to_owned(),
            numbers_title: String::new(),
            route: Vec::new(),
            window,
            spots,
        }
    }

    pub fn of(picture: &Picture) -> Self {
        let Window { rows, cols } = &picture.window;
        let mut spots = Vec::new();
        for row in rows.clone() {
            let text = map_row(picture, row, cols.clone(), Look::PLAIN);
            let mut characters = text.chars();
            for col in cols.clone() {
                let tile = picture.tile(Pos::new(row, col));
                spots.push(Spot {
                    plain: glyphs::plain(&picture.rules.cells, tile.cell),
                    shown: [(); 2].map(|()| characters.next().unwrap_or(' ')),
                    number: tile.time,
                    is_wall: picture.is_wall(tile),
                });
            }
        }
        Self {
            title: picture.caption(),
            numbers_title: numbers_title(picture.question).to_owned(),
            route: picture.moves.clone(),
            window: picture.window.clone(),
            spots,
        }
    }

    pub fn spot(&self, pos: Pos) -> Option<Spot> {
        if self.window.contains(pos) { Some(self.spots[self.window.index(pos)]) } else { None }
    }

    /// The part of it that lies in this window.
    pub fn cropped(&self, to: &Window) -> Self {
        let window = self.window.shared_with(to);
        let spots = window.positions().filter_map(|pos| self.spot(pos)).collect();
        let Self { title, numbers_title, route, .. } = self;
        Self {
            title: title.clone(),
            numbers_title: numbers_title.clone(),
            route: route.clone(),
            window,
            spots,
        }
    }
}
