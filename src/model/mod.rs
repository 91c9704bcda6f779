//! The language's nouns. A value of these types has been validated.

pub mod cell;
mod map;
pub mod plain_row;
mod puzzle;
mod rules;

pub use cell::Cell;
pub use map::{Direction, MAX_CELLS, Map, MapBuilder, Pos};
pub use puzzle::{Answer, Check, Puzzle, Query, Question};
pub use rules::{MAX_COST, Options, Pads, Rules};
