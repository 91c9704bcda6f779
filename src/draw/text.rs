//! Rows of a picture as text. Shapes carry all the meaning, and colour only repeats it.
//!
//! Stored snapshots hold these rows. To draw them differently, keep this version for format 1.

use std::ops::Range;

use anstyle::Style;

use super::glyphs::{self, Highlight, Role, has_arm};
use super::{Picture, Tile};
use crate::grid::{Direction, Move, Pos};
use crate::paint::{self, Look};
use crate::rules::CellKind;

fn glyph(picture: &Picture, pos: Pos) -> char {
    let Tile { cell, mark, role, .. } = picture.tile(pos);
    glyphs::marked(&picture.rules.cells, cell, mark, role)
}

fn style(picture: &Picture, pos: Pos) -> Style {
    let Tile { cell, mark, role, .. } = picture.tile(pos);
    let kind = picture.rules.cells[cell].kind;
    let is_pad = picture.rules.cells.is_pad(cell);
    match mark {
        _ if role != Role::None => paint::YELLOW.bold(),
        Highlight::None if kind == CellKind::Fire => paint::RED,
        Highlight::None if matches!(kind, CellKind::Key | CellKind::Door) => paint::CYAN,
        Highlight::None if is_pad => paint::MAGENTA,
        Highlight::None if glyphs::is_background(&picture.rules.cells, cell) => paint::DIM,
        Highlight::None => paint::PLAIN,
        _ if is_pad => paint::MAGENTA.bold(),
        _ => paint::GREEN.bold(),
    }
}

/// What stands between a cell and the one to its right: the pipe that joins them, if any.
fn link(picture: &Picture, pos: Pos) -> (char, Style) {
    let left = picture.tile(pos);
    let right = picture.tile(Pos::new(pos.row, pos.col + 1));
    let cells = &picture.rules.cells;
    if !has_arm(cells, left.cell, Direction::Right) || !has_arm(cells, right.cell, Direction::Left)
    {
        return (' ', paint::PLAIN);
    }
    let is_marked = match picture.route {
        Some(_) => {
            left.mark == Highlight::Leaves(Move::Step(Direction::Right))
                || right.mark == Highlight::Leaves(Move::Step(Direction::Left))
        }
        None => left.mark != Highlight::None && right.mark != Highlight::None,
    };
    if is_marked { ('━', paint::GREEN.bold()) } else { ('─', paint::PLAIN) }
}

/// Whether the last cell of a row has a mark after it.
pub fn ends_in_mark(picture: &Picture, row: usize, cols: &Range<usize>) -> bool {
    let Tile { cell, mark, .. } = picture.tile(Pos::new(row, cols.end - 1));
    glyphs::mark_beside(&picture.rules.cells, cell, mark).is_some()
}

/// Two columns a cell, less one unless it [`ends_in_mark`].
pub fn map_row(picture: &Picture, row: usize, cols: Range<usize>, look: Look) -> String {
    let mut text = String::new();
    for pos in cols.clone().map(|col| Pos::new(row, col)) {
        text += &look.paint(style(picture, pos), glyph(picture, pos));
        let Tile { cell, mark, .. } = picture.tile(pos);
        if let Some(sign) = glyphs::mark_beside(&picture.rules.cells, cell, mark) {
            text += &look.paint(paint::GREEN.bold(), sign);
        } else if pos.col + 1 < cols.end {
            let (link, style) = link(picture, pos);
            text += &look.paint(style, link);
        }
    }
    text
}

/// `digits` columns a cell, and a space between cells.
pub fn time_row(
    picture: &Picture,
    row: usize,
    cols: Range<usize>,
    digits: usize,
    look: Look,
) -> String {
    let cells = cols.map(|col| {
        let pos = Pos::new(row, col);
        let tile @ Tile { time, mark, .. } = picture.tile(pos);
        let text = match time {
            Some(time) => time.to_string(),
            None if picture.is_wall(tile) => "#".to_owned(),
            None => ".".to_owned(),
        };
        look.paint(
            if mark == Highlight::None { paint::DIM } else { style(picture, pos) },
            format!("{text:>digits$}"),
        )
    });
    cells.collect::<Vec<_>>().join(" ")
}

pub fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Items with commas between them, broken into lines between items.
pub fn wrap_list(title: &str, items: &[String], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = title.to_owned();
    for (index, item) in items.iter().enumerate() {
        if index > 0 && line.len() + item.len() + 2 > width {
            lines.push(std::mem::replace(&mut line, " ".repeat(title.len())));
        }
        line += &format!(" {item}{}", if index + 1 < items.len() { "," } else { "" });
    }
    lines.push(line);
    lines
}
