//! All that is particular to a rule set, one folder each.
//!
//! A folder fills in the tables that the files beside it define: [`Cells`], [`Glyphs`], [`Judge`],
//! [`Inputs`] and a list of each [`Mistake`]. The rest of the program asks [`Rules`], and names no
//! rule set.

mod arrivals;
mod cells;
pub mod edit;
mod examples;
mod glyphs;
mod inputs;
mod judge;
mod map;
mod mistakes;
mod options;
mod tunnel;
mod warp;

use std::fmt;
use std::ops::ControlFlow;

pub use arrivals::Arrivals;
use arrivals::{Jump, TraceRoute};
pub use cells::Cells;
pub use examples::ExampleFile;
pub use glyphs::{Glyphs, Highlight, Role};
pub use inputs::{Input, Inputs, JudgeLimits, TRIVIAL, Tier};
pub use judge::{Case, Judge};
pub use map::{Map, Query};
pub use mistakes::Mistake;
pub use options::{Assumed, MAX_COST, OptionName, Options, Pads};

use crate::grid::{Answer, Pos, Reached};
use crate::source::text::either;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Tunnel,
    Warp,
}

struct Definition {
    name: &'static str,
    /// In the order that a snapshot lists them.
    options: &'static [OptionName],
    cells: &'static Cells,
    glyphs: &'static Glyphs,
    judge: &'static Judge,
    inputs: &'static Inputs,
    mistakes: &'static [Mistake],
    flawed: mistakes::Flawed,
    examples: &'static [ExampleFile],
    shortcut: fn(&Map, Query) -> Option<Answer>,
    route_back: TraceRoute,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Tunnel, Self::Warp];

    fn definition(self) -> &'static Definition {
        match self {
            Self::Tunnel => &tunnel::DEFINITION,
            Self::Warp => &warp::DEFINITION,
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn options(self) -> &'static [OptionName] {
        self.definition().options
    }

    pub fn takes(self, option: OptionName) -> bool {
        self.options().contains(&option)
    }

    /// The names of the rule sets that take an option, for a message.
    pub fn taking(option: OptionName) -> String {
        let all = Self::ALL.into_iter().filter(|rules| rules.takes(option));
        either(&all.map(Self::name).collect::<Vec<_>>())
    }

    pub fn cells(self) -> &'static Cells {
        self.definition().cells
    }

    pub fn glyphs(self) -> &'static Glyphs {
        self.definition().glyphs
    }

    pub fn judge(self) -> &'static Judge {
        self.definition().judge
    }

    pub fn inputs(self) -> &'static Inputs {
        self.definition().inputs
    }

    pub fn examples(self) -> &'static [ExampleFile] {
        self.definition().examples
    }

    pub fn mistakes(self) -> &'static [Mistake] {
        self.definition().mistakes
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Map {
    /// The answer, if the rule set has a quicker way to it than a search.
    pub fn shortcut(&self, query: Query) -> Option<Answer> {
        (self.rules().definition().shortcut)(self, query)
    }
}

/// Searches one map, as often as needed. Many short searches cost only what they visit.
pub struct Searcher<'a> {
    map: &'a Map,
    own: OwnSearcher<'a>,
}

/// No table holds these, since the visitor has to be compiled into their loops.
#[expect(clippy::large_enum_variant, reason = "there is one at a time, on the stack")]
enum OwnSearcher<'a> {
    Tunnel(tunnel::Searcher<'a>),
    Warp(warp::Searcher<'a>),
}

impl<'a> Searcher<'a> {
    pub fn new(map: &'a Map) -> Self {
        let own = match map.rules() {
            Rules::Tunnel => OwnSearcher::Tunnel(tunnel::Searcher::new(map)),
            Rules::Warp => OwnSearcher::Warp(warp::Searcher::new(map)),
        };
        Self { map, own }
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
        let _ = match &mut self.own {
            OwnSearcher::Tunnel(own) => own.search(start, options.clock, visit),
            OwnSearcher::Warp(own) => own.search(start, options, &mut jumps, visit),
        };
        jumps
    }
}
