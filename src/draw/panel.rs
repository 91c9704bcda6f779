//! The part of a grid around a change, before and after.

use super::Window;
use super::text::digits;
use crate::grid::Pos;
use crate::paint::{self, Look};
use crate::source::text::{clip, count, visible};

const MAX_ROWS: usize = 7;
const MAX_COLS: usize = 15;
const GAP: &str = "   ";

fn beside(start: &str, sides: &[String], look: Look) -> String {
    look.own(format!("{start}{}", sides.join(GAP)).trim_end()).into_owned()
}

/// The text of a cell, with the gap or the link after it.
pub type Cells<'a> = &'a dyn Fn(Pos) -> String;

#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    whole: Window,
    window: Window,
    pub focus: Pos,
    /// Before and after, or just the grid if it is new. Each has the window's cells in order.
    sides: Vec<Vec<String>>,
    /// How many cells differ in the whole grid.
    changed: usize,
}

impl Panel {
    pub fn new(
        title: &str,
        (rows, cols): (usize, usize),
        focus: Pos,
        changed: usize,
        sides: &[Cells<'_>],
    ) -> Self {
        let whole = Window { rows: 0..rows, cols: 0..cols };
        let window = whole.around(focus, MAX_ROWS, MAX_COLS);
        let shown = |text: &str, limit| visible(&clip(text, limit)).into_owned();
        let sides =
            sides.iter().map(|cell| window.positions().map(|pos| shown(&cell(pos), 12)).collect());
        Self { title: shown(title, 100), sides: sides.collect(), whole, window, focus, changed }
    }

    /// In at most `look.width` columns. A `>` marks the rows that have changed.
    pub fn lines(&self, look: Look) -> Vec<String> {
        let width =
            self.sides.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0).max(2);
        let gutter = digits(self.window.rows.end) + 3;
        let room = (look.width.saturating_sub(gutter) / self.sides.len()).saturating_sub(GAP.len());
        let window = self.window.around(self.focus, MAX_ROWS, (room / width).max(1));
        let side_width = (window.cols.len() * width).max("before".len());
        let changes_shown = window.positions().filter(|&pos| self.has_changed(pos)).count();
        let title = format!("{}: {}", self.title, self.extent(&window, changes_shown));
        let mut lines = Vec::new();
        for line in textwrap::wrap(&look.own(&title), look.width) {
            lines.push(look.paint(paint::BOLD, line));
        }
        let no_number = " ".repeat(gutter);
        if self.sides.len() > 1 {
            lines.push(beside(
                &no_number,
                &["before", "after"].map(|side| format!("{side:side_width$}")),
                look,
            ));
        }
        let rulers = vec![format!("{:side_width$}", self.ruler(&window, width)); self.sides.len()];
        lines.push(look.paint(paint::CYAN.dimmed(), beside(&no_number, &rulers, look)));
        let padding = " ".repeat(side_width - window.cols.len() * width);
        for row in window.rows.clone() {
            let positions: Vec<_> = window.cols.clone().map(|col| Pos::new(row, col)).collect();
            let sign = if positions.iter().any(|&pos| self.has_changed(pos)) { '>' } else { ' ' };
            let sides = (0..self.sides.len())
                .map(|side| self.row(side, &positions, width, look) + &padding);
            lines.push(beside(
                &format!("{sign}{row:>0$}  ", gutter - 3),
                &sides.collect::<Vec<_>>(),
                look,
            ));
        }
        lines
    }

    fn cell(&self, side: usize, pos: Pos) -> &str {
        &self.sides[side][self.window.index(pos)]
    }

    fn has_changed(&self, pos: Pos) -> bool {
        self.cell(0, pos) != self.cell(self.sides.len() - 1, pos)
    }

    fn row(&self, side: usize, positions: &[Pos], width: usize, look: Look) -> String {
        let mut text = String::new();
        for &pos in positions {
            let style = if self.has_changed(pos) {
                [paint::RED, paint::GREEN][side].bold()
            } else {
                paint::PLAIN
            };
            text += &look.paint(style, format!("{:>width$}", self.cell(side, pos)));
        }
        text
    }

    /// The columns' numbers. If they are wider than a cell, only every fifth, and so that of the change.
    fn ruler(&self, window: &Window, width: usize) -> String {
        if digits(window.cols.end) < width {
            return window.cols.clone().map(|col| format!("{col:>0$} ", width - 1)).collect();
        }
        let mut ruler = String::new();
        for (index, col) in window.cols.clone().enumerate() {
            let fits = index * width + col.to_string().len() <= window.cols.len() * width;
            if col.abs_diff(self.focus.col).is_multiple_of(5) && fits {
                ruler = format!("{ruler:0$}{col}", index * width);
            }
        }
        ruler
    }

    fn extent(&self, window: &Window, changes_shown: usize) -> String {
        let Window { rows, cols } = window;
        let mut text = format!(
            "rows {}-{} and columns {}-{} of {}×{}",
            rows.start,
            rows.end - 1,
            cols.start,
            cols.end - 1,
            self.whole.rows.len(),
            self.whole.cols.len()
        );
        if let left_out @ 1.. = self.changed.saturating_sub(changes_shown) {
            text += &format!("; {} not shown", count(left_out, "changed cell"));
        }
        text
    }
}
