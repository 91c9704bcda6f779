//! The part of a map around a change, before and after.

use super::text::digits;
use super::{Sheet, Spot, Window};
use crate::grid::Pos;
use crate::paint::{self, Look};
use crate::source::text::{clip, count, visible};

/// A map with a longer side is cropped to the second number.
const MAX_SIDE: (usize, usize) = (32, 21);
const MAX_ROWS_IN_A_TERMINAL: (usize, usize) = (14, 11);
const GAP: &str = "    ";

#[derive(Clone, Debug)]
pub struct Panel {
    /// How its walk differs from the puzzle's own, such as ` from (1, 2)`.
    pub heading: String,
    whole: Window,
    pub window: Window,
    focus: Pos,
    /// Before and after, or just one if the puzzle is new.
    pub sides: Vec<Sheet>,
    /// How many cells of the whole map were edited.
    edited: usize,
}

/// What a block of text shows of each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Route,
    Numbers,
}

impl Panel {
    /// It lies around the cell that is reached first.
    pub fn of_new(size: (usize, usize), sheet: &Sheet) -> Self {
        let time = |&pos: &Pos| sheet.spot(pos).and_then(|spot| spot.number).unwrap_or(u32::MAX);
        let focus = sheet.window.positions().min_by_key(time).unwrap_or_default();
        Self::new(String::new(), size, focus, &[sheet], 0)
    }

    /// It lies around the first edited cell, or else the first that is solved in another way.
    /// `None` if the two look the same.
    pub fn between(
        heading: String,
        sizes: [(usize, usize); 2],
        [old, new]: [&Sheet; 2],
        edited: &[Pos],
    ) -> Option<Self> {
        let shown = |sheet: &Sheet, pos| sheet.spot(pos).map(|spot| spot.shown);
        let all = || new.window.positions().chain(old.window.positions());
        let focus = edited
            .first()
            .copied()
            .or_else(|| all().find(|&pos| shown(old, pos) != shown(new, pos)))
            .or_else(|| all().find(|&pos| old.spot(pos) != new.spot(pos)))?;
        let size = (sizes[0].0.max(sizes[1].0), sizes[0].1.max(sizes[1].1));
        Some(Self::new(heading, size, focus, &[old, new], edited.len()))
    }

    fn new(
        heading: String,
        size: (usize, usize),
        focus: Pos,
        sides: &[&Sheet],
        edited: usize,
    ) -> Self {
        let whole = Window { rows: 0..size.0, cols: 0..size.1 };
        let window = whole.around(focus, fitted(size.0, MAX_SIDE), fitted(size.1, MAX_SIDE));
        let sides = sides.iter().map(|sheet| sheet.cropped(&window)).collect();
        Self { heading, whole, window, focus, sides, edited }
    }

    pub fn is_edited(&self, pos: Pos) -> bool {
        self.differs(pos, |spot| spot.plain)
    }

    pub fn has_other_number(&self, pos: Pos) -> bool {
        self.differs(pos, |spot| (spot.number, spot.is_wall))
    }

    fn differs<T: PartialEq>(&self, pos: Pos, part: fn(Spot) -> T) -> bool {
        self.sides[0].spot(pos).map(part) != self.sides[self.sides.len() - 1].spot(pos).map(part)
    }

    /// Which part of the map a window is, unless it is all of it.
    pub fn extent(&self, window: &Window) -> Option<String> {
        let mut text = self.whole.part(window)?;
        let shown = window.positions().filter(|&pos| self.is_edited(pos)).count();
        if let left_out @ 1.. = self.edited.saturating_sub(shown) {
            text += &format!("; {} not shown", count(left_out, "changed cell"));
        }
        Some(text)
    }

    /// In at most `look.width` columns. `>` and `^` point at the cells that have changed.
    pub fn lines(&self, layer: Layer, look: Look) -> Vec<String> {
        self.block(layer, look).lines()
    }

    pub fn is_cropped_in(&self, look: Look) -> bool {
        self.block(Layer::Numbers, look).window != self.whole
    }

    fn block(&self, layer: Layer, look: Look) -> Block<'_> {
        let spots = self.sides.iter().flat_map(|sheet| &sheet.spots);
        let highest = spots.filter_map(|spot| spot.number).max().unwrap_or(0) as usize;
        let width = if layer == Layer::Route { 2 } else { digits(highest) + 1 };
        let gutter = digits(self.window.rows.end) + 3;
        let room = (look.width.saturating_sub(gutter) / self.sides.len()).saturating_sub(GAP.len());
        let rows = fitted(self.window.rows.len(), MAX_ROWS_IN_A_TERMINAL);
        let window = self.window.around(self.focus, rows, (room / width).max(1));
        Block { panel: self, layer, look, window, width, gutter }
    }
}

fn fitted(length: usize, (most, cropped): (usize, usize)) -> usize {
    if length <= most { length } else { cropped }
}

struct Block<'a> {
    panel: &'a Panel,
    layer: Layer,
    look: Look,
    window: Window,
    /// Of a cell.
    width: usize,
    gutter: usize,
}

impl Block<'_> {
    fn lines(&self) -> Vec<String> {
        let Self { panel, look, window, .. } = self;
        let mut lines = Vec::new();
        for line in textwrap::wrap(&look.own(&self.title()), look.width) {
            lines.push(look.paint(paint::BOLD, line));
        }
        if panel.sides.len() > 1 {
            lines.push(self.line("", |side| self.padded(["before", "after"][side])));
        }
        lines.push(look.paint(paint::CYAN.dimmed(), self.line("", |_| self.padded(&self.ruler()))));
        for row in window.rows.clone() {
            let has_changed = window.cols.clone().any(|col| self.has_changed(Pos::new(row, col)));
            let start =
                format!("{}{row:>1$}", if has_changed { '>' } else { ' ' }, self.gutter - 3);
            lines.push(self.line(&start, |side| self.row(side, row)));
        }
        if self.layer == Layer::Route && window.positions().any(|pos| panel.is_edited(pos)) {
            let is_edited =
                |col| window.rows.clone().any(|row| panel.is_edited(Pos::new(row, col)));
            let carets = window.cols.clone().map(|col| if is_edited(col) { "^ " } else { "  " });
            let carets: String = carets.collect();
            lines.push(self.line("", |_| self.padded(&carets)));
        }
        lines
    }

    fn title(&self) -> String {
        let sheet = &self.panel.sides[self.panel.sides.len() - 1];
        let name = if self.layer == Layer::Route { &sheet.title } else { &sheet.numbers_title };
        let mut title = visible(&clip(&format!("{name}{}", self.panel.heading), 100)).into_owned();
        if let Some(extent) = self.panel.extent(&self.window) {
            title += &format!(": {extent}");
        }
        title
    }

    fn line(&self, start: &str, side: impl Fn(usize) -> String) -> String {
        let sides: Vec<_> = (0..self.panel.sides.len()).map(side).collect();
        let line = format!("{start:0$}{1}", self.gutter, sides.join(GAP));
        self.look.own(line.trim_end()).into_owned()
    }

    fn side_width(&self) -> usize {
        (self.window.cols.len() * self.width).max("before".len())
    }

    fn padded(&self, text: &str) -> String {
        format!("{text:0$}", self.side_width())
    }

    fn has_changed(&self, pos: Pos) -> bool {
        match self.layer {
            Layer::Route => self.panel.is_edited(pos),
            Layer::Numbers => self.panel.has_other_number(pos),
        }
    }

    fn row(&self, side: usize, row: usize) -> String {
        let mut text = String::new();
        for pos in self.window.cols.clone().map(|col| Pos::new(row, col)) {
            let Some(spot) = self.panel.sides[side].spot(pos) else {
                text += &" ".repeat(self.width);
                continue;
            };
            let style = match self.layer {
                Layer::Route if self.has_changed(pos) => {
                    [paint::RED, paint::GREEN][side].bold().invert()
                }
                Layer::Numbers if self.has_changed(pos) => [paint::RED, paint::GREEN][side].bold(),
                Layer::Route if spot.is_marked() => paint::YELLOW.bold(),
                _ => paint::PLAIN,
            };
            let safe = |glyph: char| if glyph.is_control() { '?' } else { glyph };
            let (cell, after) = match (self.layer, spot.number) {
                (Layer::Route, _) => (safe(spot.shown[0]).to_string(), safe(spot.shown[1])),
                (Layer::Numbers, Some(number)) => (number.to_string(), ' '),
                (Layer::Numbers, None) => (if spot.is_wall { "#" } else { "." }.to_owned(), ' '),
            };
            text += &self.look.paint(style, format!("{:>1$}", visible(&cell), self.width - 1));
            text.push(after);
        }
        text + &" ".repeat(self.side_width() - self.window.cols.len() * self.width)
    }

    /// The columns' numbers. If they are wider than a cell, only every fifth, and so that of the change.
    fn ruler(&self) -> String {
        let Self { window, width, panel, .. } = self;
        if digits(window.cols.end - 1) < *width {
            return window.cols.clone().map(|col| format!("{col:>0$} ", width - 1)).collect();
        }
        let mut ruler = String::new();
        for (index, col) in window.cols.clone().enumerate() {
            let fits = index * width + digits(col) <= window.cols.len() * width;
            if col.abs_diff(panel.focus.col).is_multiple_of(5) && fits {
                ruler = format!("{ruler:0$}{col}", index * width);
            }
        }
        ruler
    }
}
