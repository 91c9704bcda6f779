//! Lays a picture out for a terminal: the map beside its arrival times if both fit, else above
//! them, else just the part around the goal or the start.

use super::text::{digits, ends_in_mark, map_row, time_row, wrap_list};
use super::{Picture, Window, numbers_title};
use crate::paint::{self, Look};

const GAP: usize = 4;
/// The rows of a map that is too large to be shown whole.
const CROPPED_ROWS: usize = 13;

/// How much of a picture to draw.
#[derive(Clone, Copy)]
pub enum Fit {
    /// In lines of at most `look.width` columns, and cropped if the map has more rows than this.
    Rows(usize),
    Whole,
}

/// The measures of a picture's two panels.
struct Layout<'a> {
    picture: &'a Picture,
    look: Look,
    caption: String,
    /// The room for the rows' numbers.
    gutter: usize,
    time_digits: usize,
}

pub fn for_terminal(picture: &Picture, fit: Fit, look: Look) -> Vec<String> {
    let Window { rows, cols } = &picture.window;
    let layout = Layout {
        picture,
        look,
        caption: picture.caption(),
        gutter: digits(rows.end - 1) + 2,
        time_digits: digits(picture.latest_time() as usize).max(digits(cols.end - 1)),
    };
    let window = layout.window(fit);
    let map = layout.map_panel(&window);
    let times = layout.times_panel(&window);
    let mut lines = Vec::new();
    if layout.fits_beside(window.cols.len()) {
        let both =
            map.iter().zip(&times).map(|(map, times)| format!("{map}{:1$}{times}", "", GAP - 1));
        lines.extend(layout.numbered(&window, both.collect()));
    } else {
        lines.extend(layout.numbered(&window, map));
        lines.push(String::new());
        lines.extend(layout.numbered(&window, times));
    }
    let notes = layout.notes(&window);
    if !notes.is_empty() {
        lines.push(String::new());
        lines.extend(notes);
    }
    lines.iter().map(|line| look.own(line).into_owned()).collect()
}

impl Layout<'_> {
    fn map_width(&self, cols: usize) -> usize {
        (2 * cols - 1).max(self.caption.len())
    }

    fn times_width(&self, cols: usize) -> usize {
        cols * (self.time_digits + 1) - 1
    }

    fn fits_beside(&self, cols: usize) -> bool {
        self.gutter
            + self.map_width(cols)
            + GAP
            + self.times_width(cols).max(numbers_title(self.picture.question).len())
            <= self.look.width
    }

    fn window(&self, fit: Fit) -> Window {
        let all = &self.picture.window;
        let Fit::Rows(most) = fit else { return all.clone() };
        if all.rows.len() <= most
            && self.gutter + self.times_width(all.cols.len()) <= self.look.width
        {
            return all.clone();
        }
        let cols = (1..=all.cols.len()).rev().find(|&cols| self.fits_beside(cols)).unwrap_or(5);
        all.around(self.picture.focus, CROPPED_ROWS.max(most / 2), cols)
    }

    fn ruler(&self, numbers: impl Iterator<Item = String>) -> String {
        self.look.paint(paint::CYAN.dimmed(), numbers.collect::<Vec<_>>().join(" "))
    }

    fn map_panel(&self, Window { rows, cols }: &Window) -> Vec<String> {
        // One more column is for a mark after the last cell.
        let width = self.map_width(cols.len()) + 1;
        let padding = " ".repeat(width + 1 - 2 * cols.len());
        let mut lines = vec![
            self.look.paint(paint::BOLD, &self.caption) + &" ".repeat(width - self.caption.len()),
            self.ruler(cols.clone().map(|col| (col % 10).to_string())) + &padding,
        ];
        for row in rows.clone() {
            let taken = usize::from(ends_in_mark(self.picture, row, cols));
            lines.push(map_row(self.picture, row, cols.clone(), self.look) + &padding[taken..]);
        }
        lines
    }

    fn times_panel(&self, Window { rows, cols }: &Window) -> Vec<String> {
        let digits = self.time_digits;
        let mut lines = vec![
            self.look.paint(paint::BOLD, numbers_title(self.picture.question)),
            self.ruler(cols.clone().map(|col| format!("{col:>digits$}"))),
        ];
        for row in rows.clone() {
            lines.push(time_row(self.picture, row, cols.clone(), digits, self.look));
        }
        lines
    }

    /// A panel has a title and a ruler above its rows.
    fn numbered(&self, window: &Window, panel: Vec<String>) -> Vec<String> {
        let width = self.gutter - 2;
        let mut numbers = vec![" ".repeat(width); 2];
        for row in window.rows.clone() {
            numbers.push(self.look.paint(paint::CYAN.dimmed(), format!("{row:>width$}")));
        }
        numbers
            .iter()
            .zip(panel)
            .map(|(number, line)| format!("{number}  {}", line.trim_end()))
            .collect()
    }

    fn notes(&self, window: &Window) -> Vec<String> {
        let picture = self.picture;
        let mut notes = Vec::new();
        if let Some(extent) = picture.whole.part(window) {
            notes.push(extent + "; `show --svg` draws all");
        }
        let legend = picture.legend(window);
        if !legend.is_empty() {
            notes.extend(wrap_list("cells:", &legend, self.look.width));
        }
        if !picture.moves.is_empty() {
            notes.extend(wrap_list(
                &format!("from {}:", picture.start),
                &picture.moves,
                self.look.width,
            ));
        }
        notes
    }
}
