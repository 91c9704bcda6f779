//! Tunnel, SW Expert Academy 1953: how many pipe cells can a fugitive reach in L hours?

mod capacity;
mod cells;
mod flawed;
mod glyphs;
mod inputs;
mod judge;
mod mistakes;
mod route;
mod search;
mod shortcut;
mod shrink;

pub(super) use search::Searcher;

use super::examples::examples;
use super::{Definition, OptionName};

pub(super) static DEFINITION: Definition = Definition {
    name: "tunnel",
    options: &[OptionName::Clock],
    cells: &cells::CELLS,
    glyphs: &glyphs::GLYPHS,
    judge: &judge::JUDGE,
    inputs: &inputs::INPUTS,
    mistakes: mistakes::MISTAKES,
    flawed: flawed::solve,
    examples: examples! {
        "tunnel":
        "hours.puzzle" ["snapshots/hours@counting-only-the-last-hour.snap"],
        "pipes.puzzle" ["snapshots/pipes@a-pipe-open-on-one-side-only.snap"],
        "search.puzzle",
        "several-cases.puzzle",
        "varied.puzzle",
        "x-large.puzzle",
    },
    shortcut: shortcut::answer,
    route_back: route::route_back,
};
