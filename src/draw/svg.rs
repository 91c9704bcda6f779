//! Pictures as SVG.

use std::fmt::Write;

use super::text::digits;
use super::{Picture, Tile, Window};
use crate::grid::{Direction, Leg, Move, Pos, symbol};
use crate::rules::Mark;

pub type Color = [u8; 3];

pub const OPEN: Color = [0xFF, 0xFF, 0xFF];
pub const BLOCKED: Color = [0x33, 0x41, 0x55];
pub const REACHED: Color = [0xBB, 0xF7, 0xD0];
pub const ROUTE: Color = [0x16, 0xA3, 0x4A];
pub const PAD: Color = [0x93, 0x33, 0xEA];
pub const END: Color = [0xEA, 0x58, 0x0C];
const ROCK: Color = [0xE9, 0xED, 0xF2];
const PIPE: Color = [0x94, 0xA3, 0xB8];

/// The side of a cell, in pixels.
const CELL: i64 = 36;
/// Room for the numbers of rows and columns.
const MARGIN: i64 = 36;

pub fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Some SVG elements, and the room that they take.
#[derive(Default)]
pub struct Drawing {
    pub width: usize,
    pub height: usize,
    pub elements: String,
}

impl Drawing {
    /// Adds another drawing below this one.
    pub fn push(&mut self, other: &Self) {
        let _ = writeln!(
            self.elements,
            "<g transform=\"translate(0 {})\">\n{}</g>",
            self.height, other.elements
        );
        (self.width, self.height) = (self.width.max(other.width), self.height + other.height);
    }

    /// A line of text that is escaped already, and is `columns` wide in a terminal.
    pub fn of_text(escaped: &str, columns: usize, is_heading: bool) -> Self {
        let (size, weight, height) = if is_heading { (16, "bold", 36) } else { (13, "normal", 20) };
        let elements = format!(
            "<text x=\"12\" y=\"{}\" font-size=\"{size}\" \
             font-weight=\"{weight}\" fill=\"#0f172a\">{escaped}</text>\n",
            height - 6
        );
        Self { width: 24 + columns * size * 2 / 3, height, elements }
    }

    /// An `<svg>` element. Only a file of its own needs the namespace.
    pub fn into_svg(self, is_file: bool) -> String {
        let Self { width, height, elements } = self;
        let namespace = if is_file { " xmlns=\"http://www.w3.org/2000/svg\"" } else { "" };
        format!(
            "<svg{namespace} role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"system-ui, sans-serif\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{elements}</svg>\n"
        )
    }
}

/// The part to draw: all of the map, or else few enough cells that their times can be read.
pub fn window(picture: &Picture) -> Window {
    const SIDE: usize = 26;
    if picture.window == picture.whole {
        picture.whole.clone()
    } else {
        picture.window.around(picture.focus(), SIDE, SIDE)
    }
}

pub fn drawing(picture: &Picture) -> Drawing {
    let window = window(picture);
    let (rows, cols) = (window.rows.len() as i64, window.cols.len() as i64);
    let canvas = Canvas { picture, window };
    // The inner element clips what leads out of the window.
    let elements = format!(
        "{}<svg x=\"{MARGIN}\" y=\"{MARGIN}\" width=\"{}\" height=\"{}\">{}{}{}{}</svg>\n",
        canvas.rulers(),
        cols * CELL,
        rows * CELL,
        canvas.cells(),
        canvas.route(),
        canvas.ends(),
        canvas.labels(),
    );
    Drawing {
        width: (cols * CELL + MARGIN + 12) as usize,
        height: (rows * CELL + MARGIN + 12) as usize,
        elements,
    }
}

struct Canvas<'a> {
    picture: &'a Picture,
    window: Window,
}

impl Canvas<'_> {
    fn centre(&self, pos: Pos) -> (i64, i64) {
        let along = |at: usize, first: usize| (at as i64 - first as i64) * CELL + CELL / 2;
        (along(pos.col, self.window.cols.start), along(pos.row, self.window.rows.start))
    }

    fn tiles(&self) -> impl Iterator<Item = (Tile, (i64, i64))> {
        self.window.positions().map(|pos| (self.picture.tile(pos), self.centre(pos)))
    }

    fn is_pad(&self, tile: Tile) -> bool {
        self.picture.rules.cells().is_pad(tile.cell)
    }

    fn rulers(&self) -> String {
        let mut text = "<g font-size=\"11\" fill=\"#64748b\" text-anchor=\"middle\">".to_owned();
        for (at, col) in (0..).zip(self.window.cols.clone()) {
            let _ = write!(
                text,
                "<text x=\"{}\" y=\"{}\">{col}</text>",
                MARGIN + at * CELL + CELL / 2,
                MARGIN - 8
            );
        }
        for (at, row) in (0..).zip(self.window.rows.clone()) {
            let _ = write!(
                text,
                "<text x=\"{}\" y=\"{}\">{row}</text>",
                MARGIN / 2,
                MARGIN + at * CELL + CELL / 2 + 4
            );
        }
        text + "</g>\n"
    }

    /// One path for each colour keeps the page quick.
    fn cells(&self) -> String {
        let rules = self.picture.rules;
        let fill = |tile: Tile| match tile.cell {
            _ if self.picture.is_wall(tile) => BLOCKED,
            cell if cell == rules.cells().blocked => ROCK,
            _ if tile.mark != Mark::None => REACHED,
            _ => OPEN,
        };
        let mut text = String::new();
        for color in [OPEN, ROCK, REACHED, BLOCKED] {
            let squares = self.tiles().filter(|&(tile, _)| fill(tile) == color);
            let squares = squares.map(|(_, (x, y))| {
                format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)
            });
            text += &path(squares, &format!("fill=\"{}\" stroke=\"#cbd5e1\"", hex(color)));
        }
        let arms = self.tiles().flat_map(|(tile, (x, y))| {
            Direction::ALL
                .into_iter()
                .filter(move |&side| rules.glyphs().has_arm(tile.cell, side))
                .map(move |side| {
                    let (axis, sign) = match side {
                        Direction::Up => ('v', -1),
                        Direction::Down => ('v', 1),
                        Direction::Left => ('h', -1),
                        Direction::Right => ('h', 1),
                    };
                    format!("M{x} {y}{axis}{}", sign * (CELL / 2 - 4))
                })
        });
        text += &path(
            arms,
            &format!("stroke=\"{}\" stroke-width=\"8\" stroke-linecap=\"square\"", hex(PIPE)),
        );
        text
    }

    fn route(&self) -> String {
        let legs = |is_jump| {
            self.picture.route.iter().flatten().filter(move |leg| (leg.by == Move::Jump) == is_jump)
        };
        let ends = |leg: &Leg| (self.centre(leg.from), self.centre(leg.to));
        let steps =
            legs(false).map(ends).map(|((x, y), (to_x, to_y))| format!("M{x} {y}L{to_x} {to_y}"));
        let jumps = legs(true).map(ends).map(|((x, y), (to_x, to_y))| {
            let (bend_x, bend_y) =
                ((to_y - y).signum() * CELL * 3 / 4, (x - to_x).signum() * CELL * 3 / 4);
            format!(
                "M{x} {y}Q{} {} {to_x} {to_y}",
                (x + to_x) / 2 + bend_x,
                (y + to_y) / 2 + bend_y
            )
        });
        path(
            steps,
            &format!("stroke=\"{}\" stroke-width=\"4\" stroke-linecap=\"round\"", hex(ROUTE)),
        ) + &path(
            jumps,
            &format!(
                "fill=\"none\" stroke=\"{}\" stroke-width=\"3\" stroke-dasharray=\"5 4\"",
                hex(PAD)
            ),
        )
    }

    fn ends(&self) -> String {
        let ends = [("start", Some(self.picture.start)), ("goal", self.picture.goal())];
        let frames = ends.into_iter().filter_map(|(name, pos)| {
            let (x, y) = self.centre(pos?);
            let (x, y, side) = (x - CELL / 2 + 2, y - CELL / 2 + 2, CELL - 4);
            let dashes = if name == "goal" { " stroke-dasharray=\"6 3\"" } else { "" };
            Some(format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" rx=\"4\" fill=\"none\" stroke=\"{}\" \
                 stroke-width=\"3\"{dashes}><title>{name}</title></rect>",
                hex(END)
            ))
        });
        frames.collect()
    }

    /// Arrival times in the middle of cells, and pads' names in their corners.
    fn labels(&self) -> String {
        let size = (54 / digits(self.picture.latest_time() as usize)).min(13);
        let mut times = format!(
            "<g font-size=\"{size}\" text-anchor=\"middle\" fill=\"#0f172a\" stroke=\"#fff\" stroke-width=\"4\" \
             stroke-linejoin=\"round\" paint-order=\"stroke\">"
        );
        let mut pads =
            "<g font-size=\"10\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#fff\">"
                .to_owned();
        for (tile, (x, y)) in self.tiles() {
            if let Some(time) = tile.time {
                let _ = write!(times, "<text x=\"{x}\" y=\"{}\">{time}</text>", y + 4);
            }
            if self.is_pad(tile) {
                let (x, y) = (x - 11, y - 11);
                let _ =
                    write!(pads, "<circle cx=\"{x}\" cy=\"{y}\" r=\"7\" fill=\"{}\"/>", hex(PAD));
                let _ =
                    write!(pads, "<text x=\"{x}\" y=\"{}\">{}</text>", y + 3, symbol(tile.cell));
            }
        }
        times + "</g>" + &pads + "</g>"
    }
}

fn path(pieces: impl Iterator<Item = String>, attributes: &str) -> String {
    let data: String = pieces.collect();
    if data.is_empty() { data } else { format!("<path {attributes} d=\"{data}\"/>\n") }
}
