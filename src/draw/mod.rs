//! Pictures of a solution, as text and as SVG.

pub mod glyphs;
mod moves;
mod panel;
#[cfg(feature = "cli")]
pub mod panel_svg;
mod picture;
#[cfg(feature = "cli")]
pub mod raster;
mod sheet;
#[cfg(feature = "cli")]
pub mod svg;
mod terminal;
pub mod text;

pub use moves::moves;
pub use panel::{Layer, Panel};
pub use picture::{MAX_SIDE, Picture, Tile, Window, marked_cells, numbers_title};
pub use sheet::{Sheet, Spot};
pub use terminal::{Fit, for_terminal};
