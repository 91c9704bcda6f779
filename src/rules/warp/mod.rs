//! Warp, goorm's maze with pads: how long is the shortest way through?

mod capacity;
mod cells;
mod glyphs;
mod inputs;
mod judge;
mod route;
mod search;
mod shrink;

pub(super) use search::search;

use super::{Definition, OptionName};

pub(super) static DEFINITION: Definition = Definition {
    name: "warp",
    options: &[OptionName::Clock, OptionName::Pads, OptionName::Cost],
    cells: &cells::CELLS,
    glyphs: &glyphs::GLYPHS,
    judge: &judge::JUDGE,
    inputs: &inputs::INPUTS,
    route_back: route::route_back,
};
