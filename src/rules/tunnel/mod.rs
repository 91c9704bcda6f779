//! Tunnel, SW Expert Academy 1953: how many pipe cells can a fugitive reach in L hours?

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
    name: "tunnel",
    options: &[OptionName::Clock],
    cells: &cells::CELLS,
    glyphs: &glyphs::GLYPHS,
    judge: &judge::JUDGE,
    inputs: &inputs::INPUTS,
    route_back: route::route_back,
};
