//! Chooses a search by what a walk needs, and never by the name of its rule set.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::layers::{self, Breaks};
use super::states::States;
use super::{fire, general, leaps, pipes, strips};
use crate::grid::Reached;
use crate::rules::{CellKind, Map, Rules, Walk};

/// Searches one map, as often as needed. Many short searches cost little more than what they visit.
pub struct Searcher<'a> {
    map: &'a Map,
    strips: Option<strips::Searcher<'a>>,
    pipes: Option<pipes::Searcher<'a>>,
    fire: Option<Arc<Vec<u32>>>,
    /// Whether a search has met a time that does not fit.
    pub has_overflowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    General,
    /// From the cell with this index.
    Strips(usize),
    Pipes(usize),
    Layers(Breaks),
    Leaps,
}

#[cfg(test)]
impl Method {
    /// How many there are besides the general one.
    pub const QUICK: usize = 4;
}

pub fn method(map: &Map, walk: Walk) -> Method {
    let rules = map.rules();
    let take_one = rules.cells.all().all(|cell| rules.cells[cell].takes == 1);
    if !take_one || !walk.without.is_empty() || !map.of_kind(CellKind::Door).is_empty() {
        return Method::General;
    }
    let has_fire = !map.of_kind(CellKind::Fire).is_empty();
    let is_plain = !rules.cells.are_pipes() && !map.has_links();
    let Some(breaks) = breaks(map, walk) else {
        return if is_plain && !has_fire && suits_leaps(rules) {
            Method::Leaps
        } else {
            Method::General
        };
    };
    let mut starts = map.starts(walk.from);
    let needs_layers = breaks.most > 0 || has_fire;
    if !needs_layers && let (Some(start), None) = (starts.next(), starts.next()) {
        if !rules.cells.are_pipes() {
            return Method::Strips(start);
        }
        if !map.has_links() {
            return Method::Pipes(start);
        }
    }
    if is_plain { Method::Layers(breaks) } else { Method::General }
}

fn suits_leaps(rules: &Rules) -> bool {
    rules.reach() <= leaps::MAX_REACH
        && rules.moves.iter().all(|rule| rule.is_free() && rule.takes.unwrap_or(1) <= 1)
}

/// `None` unless each move is a step that takes 1: one onto open cells, and perhaps one into walls.
fn breaks(map: &Map, walk: Walk) -> Option<Breaks> {
    let rules = map.rules();
    if !rules.moves.iter().all(|rule| rule.is_step() && rule.takes.unwrap_or(1) == 1) {
        return None;
    }
    match &rules.moves[..] {
        [only] if only.is_free() => Some(Breaks::default()),
        [free, breaking] | [breaking, free] if free.is_free() => {
            let walls =
                breaking.into.filter(|into| into.iter().all(|cell| rules.cells.is_wall(cell)))?;
            let most = breaking.uses(walk.options).filter(|&most| most <= layers::MAX_BREAKS)?;
            Some(Breaks { walls, most: most as usize })
        }
        _ => None,
    }
}

impl<'a> Searcher<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, strips: None, pipes: None, fire: None, has_overflowed: false }
    }

    /// Calls `visit` with a time and the cells that are first reached then, until it breaks.
    /// Times never fall, but one may come twice. Each cell comes once.
    ///
    /// A search keeps no times: the visitor counts cells, looks for a goal or writes times down.
    pub fn search(&mut self, walk: Walk, visit: impl FnMut(u32, Reached<'_>) -> ControlFlow<()>) {
        let map = self.map;
        match method(map, walk) {
            Method::Strips(start) => {
                let strips = self.strips.get_or_insert_with(|| strips::Searcher::new(map));
                let _ = strips.search(start, walk.options, visit);
            }
            Method::Pipes(start) => {
                let pipes = self.pipes.get_or_insert_with(|| pipes::Searcher::new(map));
                let _ = pipes.search(start, walk.options.clock, visit);
            }
            Method::Layers(breaks) => _ = layers::search(map, walk, breaks, visit),
            Method::Leaps => _ = leaps::search(map, walk, visit),
            Method::General => {
                let fire = self.fire.get_or_insert_with(|| Arc::new(fire::delays(map)));
                let states = States::new(map, walk, fire.clone());
                let mut search = general::Search::new(&states);
                let has_run_out = search.run(visit).is_continue();
                self.has_overflowed |= has_run_out && search.has_overflowed;
            }
        }
    }
}
