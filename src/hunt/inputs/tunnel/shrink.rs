//! Ways to make a batch smaller.

use super::cells::{CROSS, ROCK};
use crate::hunt::inputs::cuts;
use crate::hunt::inputs::edit::{self, Pass};
use crate::judge::Case;

pub const PASSES: [Pass; 5] =
    [edit::DROP_CASES, edit::CLEAR_MOST, cuts::CUT, edit::CLEAR, edit::LOWER_NUMBERS];

/// Puts a pipe under the start.
pub fn repair(case: Case) -> Case {
    if case.map.get(case.start) != ROCK {
        return case;
    }
    case.redrawn(|pos, cell| if pos == case.start { CROSS } else { cell })
}
