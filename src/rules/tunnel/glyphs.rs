use super::cells::opens;
use crate::grid::Cell;
use crate::rules::{Glyphs, Mark, Role};

pub static GLYPHS: Glyphs = Glyphs { glyph, has_arm: opens, has_walls: false };

fn glyph(pipe: Cell, mark: Mark, _: Role) -> char {
    let pipes = match mark {
        Mark::None => ['.', '┼', '│', '─', '└', '┌', '┐', '┘'],
        Mark::Reached | Mark::Leaves(_) => ['.', '╋', '┃', '━', '┗', '┏', '┓', '┛'],
    };
    pipes[usize::from(pipe)]
}
