//! Chooses a search by what a walk needs, and never by the name of its rule set.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::states::States;
use super::{fire, general, pipes, strips};
use crate::grid::Reached;
use crate::rules::{CellKind, Map, Walk};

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
}

#[cfg(test)]
impl Method {
    /// How many there are besides the general one.
    pub const QUICK: usize = 2;
}

pub fn method(map: &Map, walk: Walk) -> Method {
    let rules = map.rules();
    let is_plain = rules.only_steps()
        && walk.without.is_empty()
        && map.of_kind(CellKind::Door).is_empty()
        && map.of_kind(CellKind::Fire).is_empty();
    if !is_plain {
        return Method::General;
    }
    let mut starts = map.starts(walk.from);
    match (starts.next(), starts.next()) {
        (Some(start), None) if !rules.cells.are_pipes() => Method::Strips(start),
        (Some(start), None) if !map.has_links() => Method::Pipes(start),
        _ => Method::General,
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
