//! Pictures of a solution, as text and as SVG.

pub mod glyphs;
mod moves;
mod panel;
mod picture;
#[cfg(feature = "cli")]
pub mod raster;
#[cfg(feature = "cli")]
pub mod svg;
mod terminal;
pub mod text;

pub use moves::moves;
pub use panel::Panel;
pub use picture::{MAX_SIDE, Picture, Tile, Window, marked_cells, numbers_title};
pub use terminal::{Fit, for_terminal};
