//! A judge's files: its input, its answers, and a program's output. All follows from the
//! description in the rule set.

mod answers;
mod case;
mod header;
mod limits;
mod output;
mod pieces;
mod reader;
mod rows;
mod short_case;
mod words;
mod write;

pub use answers::read_answers;
pub use case::{Case, Input, asks, cells};
pub use header::size_in_header;
pub use output::{answer, number, output, output_of, read_output};
pub use pieces::read_in_pieces;
pub use reader::{read_input, read_valid};
pub use write::{input, layout};
