//! Warp, goorm's maze with pads: how long is the shortest way through?

mod capacity;
mod cells;
mod flawed;
mod glyphs;
mod inputs;
mod judge;
mod links;
mod mistakes;
mod route;
mod search;
mod shrink;

pub(super) use search::Searcher;

use super::examples::examples;
use super::{Definition, OptionName};

pub(super) static DEFINITION: Definition = Definition {
    name: "warp",
    options: &[OptionName::Clock, OptionName::Pads, OptionName::Cost],
    cells: &cells::CELLS,
    glyphs: &glyphs::GLYPHS,
    judge: &judge::JUDGE,
    inputs: &inputs::INPUTS,
    mistakes: mistakes::MISTAKES,
    flawed: flawed::solve,
    examples: examples! {
        "warp":
        "pads.puzzle" ["snapshots/pads@walking-on-from-a-pad.snap"],
        "queue.puzzle",
        "varied.puzzle",
        "walls.puzzle" ["snapshots/walls@never-stepping-up.snap"],
        "wide-front.puzzle",
        "x-large.puzzle",
    },
    shortcut: |_, _| None,
    route_back: route::route_back,
};
