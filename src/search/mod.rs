//! Searches of a map. Which one runs depends on what the rule set needs, and never on its name.

mod arrivals;
mod links;
mod pipe_rows;
mod pipes;
mod route;
mod strips;

use std::ops::ControlFlow;

pub use arrivals::Arrivals;
use links::Jump;
pub use pipe_rows::answer as shortcut;

use crate::grid::{Move, Pos, Reached};
use crate::rules::{Map, Options, Pads};

/// Searches one map, as often as needed. Many short searches cost only what they visit.
pub struct Searcher<'a> {
    map: &'a Map,
    method: Method<'a>,
}

/// This is no trait, since the visitor has to be compiled into their loops.
enum Method<'a> {
    Pipes(Box<pipes::Searcher<'a>>),
    Strips(Box<strips::Searcher<'a>>),
}

impl<'a> Searcher<'a> {
    pub fn new(map: &'a Map) -> Self {
        let method = if map.rules().cells.are_pipes() {
            Method::Pipes(Box::new(pipes::Searcher::new(map)))
        } else {
            Method::Strips(Box::new(strips::Searcher::new(map)))
        };
        Self { map, method }
    }

    /// Calls `visit` with a time and the cells that are first reached then, until it breaks.
    /// Times never fall, but one may come twice. Each cell comes once.
    ///
    /// A search keeps no times: the visitor counts cells, looks for a goal or writes times down.
    pub fn search(
        &mut self,
        start: Pos,
        options: Options,
        visit: impl FnMut(u32, Reached<'_>) -> ControlFlow<()>,
    ) -> Vec<Jump> {
        let mut jumps = Vec::new();
        let start = self.map.index(start);
        let _ = match &mut self.method {
            Method::Pipes(pipes) => pipes.search(start, options.clock, visit),
            Method::Strips(strips) => strips.search(start, options, &mut jumps, visit),
        };
        jumps
    }
}

/// Whether programs that follow the same reading can still differ on the way to this goal. Some
/// accepted ones close a kind of pad after one use, and no statement says whether they are right.
pub fn is_unsettled(map: &Map, start: Pos, goal: Pos, options: Options) -> bool {
    if !map.has_links() {
        return false;
    }
    let arrivals = Arrivals::new(map, start, Options { pads: Pads::Forced, ..options });
    let mut used = Vec::new();
    for leg in arrivals.route_back(goal).filter(|leg| leg.by == Move::Jump) {
        if used.contains(&map.get(leg.from)) {
            return true;
        }
        used.push(map.get(leg.from));
    }
    false
}
