use super::cells::opens;
use crate::grid::Cell;
use crate::rules::{Glyphs, Highlight, Role};

pub static GLYPHS: Glyphs = Glyphs { glyph, has_arm: opens, has_walls: false };

fn glyph(pipe: Cell, mark: Highlight, _: Role) -> char {
    let pipes = match mark {
        Highlight::None => ['.', '┼', '│', '─', '└', '┌', '┐', '┘'],
        Highlight::Reached | Highlight::Leaves(_) => ['.', '╋', '┃', '━', '┗', '┏', '┓', '┛'],
    };
    pipes[usize::from(pipe)]
}
