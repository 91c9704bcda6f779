//! Pictures as SVG.

use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthStr;

use super::glyphs::{self, Highlight, Role, has_arm};
use super::text::digits;
use super::{Picture, Tile, Window};
use crate::grid::{Direction, Leg, Move, Pos};
use crate::rules::CellKind;

pub type Color = [u8; 3];

pub const OPEN: Color = [0xFF, 0xFF, 0xFF];
pub const BLOCKED: Color = [0x33, 0x41, 0x55];
pub const REACHED: Color = [0xBB, 0xF7, 0xD0];
pub const ROUTE: Color = [0x16, 0xA3, 0x4A];
pub const PAD: Color = [0x93, 0x33, 0xEA];
pub const END: Color = [0xEA, 0x58, 0x0C];
pub const FIRE: Color = [0xDC, 0x26, 0x26];
pub const KEY: Color = [0x03, 0x69, 0xA1];
const OTHER: Color = [0x47, 0x55, 0x69];
const ROCK: Color = [0xE9, 0xED, 0xF2];
pub const INK: Color = [0x0F, 0x17, 0x2A];
pub const PIPE: Color = [0x94, 0xA3, 0xB8];

/// The side of a cell, in pixels.
pub const CELL: i64 = 36;
/// Room for the numbers of rows and columns.
pub const MARGIN: i64 = 36;

pub fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Some SVG elements, and the room that they take.
#[derive(Default)]
pub struct Drawing {
    pub width: usize,
    pub height: usize,
    pub elements: Markup,
}

impl Drawing {
    /// Adds another drawing below this one.
    pub fn push(&mut self, other: &Self) {
        let moved = html! { g transform={ "translate(0 " (self.height) ")" } { (other.elements) } };
        moved.render_to(&mut self.elements.0);
        self.width = self.width.max(other.width);
        self.height += other.height;
    }

    pub fn of_text(line: &str, is_heading: bool) -> Self {
        let (size, weight, height) = if is_heading { (16, "bold", 36) } else { (13, "normal", 20) };
        let elements = html! {
            text x="12" y=(height - 6) font-size=(size) font-weight=(weight) fill=(hex(INK)) { (line) }
        };
        Self { width: 24 + line.width() * size * 2 / 3, height, elements }
    }

    /// An `<svg>` element. Only a file of its own needs the namespace.
    pub fn into_svg(self, is_file: bool) -> Markup {
        let Self { width, height, elements } = self;
        let namespace = if is_file { Some("http://www.w3.org/2000/svg") } else { None };
        html! {
            svg xmlns=[namespace] role="img"
                width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family="system-ui, sans-serif"
            {
                rect width="100%" height="100%" fill="#fff" {}
                (elements)
            }
        }
    }
}

/// The part to draw: all of the map, or else few enough cells that their times can be read.
pub fn window(picture: &Picture) -> Window {
    const SIDE: usize = 26;
    if picture.window == picture.whole {
        picture.whole.clone()
    } else {
        picture.window.around(picture.focus, SIDE, SIDE)
    }
}

pub fn drawing(picture: &Picture) -> Drawing {
    let window = window(picture);
    let width = window.cols.len() as i64 * CELL;
    let height = window.rows.len() as i64 * CELL;
    let canvas = Canvas { picture, window };
    let elements = html! {
        (rulers(&canvas.window))
        // The inner element clips what leads out of the window.
        svg x=(MARGIN) y=(MARGIN) width=(width) height=(height) {
            (canvas.cells()) (canvas.pipes()) (canvas.route()) (canvas.ends()) (canvas.labels())
        }
    };
    Drawing {
        width: (width + MARGIN + 12) as usize,
        height: (height + MARGIN + 12) as usize,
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

    /// One path for each colour keeps the page quick.
    fn cells(&self) -> Markup {
        let fill = |tile: Tile| match tile.cell {
            _ if self.picture.is_wall(tile) => BLOCKED,
            cell if self.picture.rules.cells.is_wall(cell) => ROCK,
            _ if tile.mark != Highlight::None => REACHED,
            _ => OPEN,
        };
        let squares = |color| {
            let tiles = self.tiles().filter(|&(tile, _)| fill(tile) == color);
            path(tiles.map(|(_, middle)| square(middle)))
        };
        html! {
            @for color in [OPEN, ROCK, REACHED, BLOCKED] {
                g fill=(hex(color)) stroke="#cbd5e1" { (squares(color)) }
            }
        }
    }

    fn pipes(&self) -> Markup {
        let cells = &self.picture.rules.cells;
        let arms = self.tiles().flat_map(|(tile, (x, y))| {
            let sides =
                Direction::ALL.into_iter().filter(move |&side| has_arm(cells, tile.cell, side));
            sides.map(move |side| {
                let (axis, sign) = match side {
                    Direction::Up => ('v', -1),
                    Direction::Down => ('v', 1),
                    Direction::Left => ('h', -1),
                    Direction::Right => ('h', 1),
                };
                format!("M{x} {y}{axis}{}", sign * (CELL / 2 - 4))
            })
        });
        html! { g stroke=(hex(PIPE)) stroke-width="8" stroke-linecap="square" { (path(arms)) } }
    }

    fn route(&self) -> Markup {
        let legs = |is_jump| {
            let all = self.picture.route.iter().flatten();
            all.filter(move |leg| matches!(leg.by, Move::Step(_)) != is_jump)
        };
        let ends = |leg: &Leg| (self.centre(leg.from), self.centre(leg.to));
        let steps =
            legs(false).map(ends).map(|((x, y), (to_x, to_y))| format!("M{x} {y}L{to_x} {to_y}"));
        let jumps = legs(true).map(ends).map(|((x, y), (to_x, to_y))| {
            let bend_x = (x + to_x) / 2 + (to_y - y).signum() * CELL * 3 / 4;
            let bend_y = (y + to_y) / 2 + (x - to_x).signum() * CELL * 3 / 4;
            format!("M{x} {y}Q{bend_x} {bend_y} {to_x} {to_y}")
        });
        html! {
            g stroke=(hex(ROUTE)) stroke-width="4" stroke-linecap="round" { (path(steps)) }
            g fill="none" stroke=(hex(PAD)) stroke-width="3" stroke-dasharray="5 4" { (path(jumps)) }
        }
    }

    fn ends(&self) -> Markup {
        let ends = [("start", Role::Start, None), ("goal", Role::Goal, Some("6 3"))];
        html! {
            @for (name, role, dashes) in ends {
                @for (_, (x, y)) in self.tiles().filter(|(tile, _)| tile.role == role) {
                    rect x=(x - CELL / 2 + 2) y=(y - CELL / 2 + 2) width=(CELL - 4) height=(CELL - 4)
                        rx="4" fill="none" stroke=(hex(END)) stroke-width="3" stroke-dasharray=[dashes]
                    {
                        title { (name) }
                    }
                }
            }
        }
    }

    /// Arrival times in the middle of cells, and in its corner the glyph of each that is more than floor.
    fn labels(&self) -> Markup {
        let size = (54 / digits(self.picture.latest_time() as usize)).min(13);
        let cells = &self.picture.rules.cells;
        let has_badge = |cell| {
            let is_drawn =
                cells.is_wall(cell) || cells.are_pipes() && cells[cell].kind == CellKind::Floor;
            glyphs::needs_legend(cells, cell) || !(is_drawn || glyphs::is_plain_floor(cells, cell))
        };
        html! {
            g font-size=(size) text-anchor="middle" fill=(hex(INK))
                stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke"
            {
                @for (tile, (x, y)) in self.tiles() {
                    @if let Some(time) = tile.time { text x=(x) y=(y + 4) { (time) } }
                }
            }
            g font-size="10" font-weight="bold" text-anchor="middle" fill="#fff" {
                @for (tile, (x, y)) in self.tiles().filter(|(tile, _)| has_badge(tile.cell)) {
                    (badge(cells[tile.cell].kind, x - 11, y - 11))
                    text x=(x - 11) y=(y - 8) { (cells[tile.cell].glyph()) }
                }
            }
        }
    }
}

/// Each kind has a shape of its own, so that colour is not needed.
fn badge(kind: CellKind, x: i64, y: i64) -> Markup {
    let (outline, color) = match kind {
        CellKind::Pad => return html! { circle cx=(x) cy=(y) r="7" fill=(hex(PAD)) {} },
        CellKind::Key => ("m0 -9l9 9l-9 9l-9 -9z", KEY),
        CellKind::Door => ("m-7 8v-9a7 7 0 0 1 14 0v9z", KEY),
        CellKind::Fire => ("m0 -11l10 17h-20z", FIRE),
        CellKind::Start | CellKind::Goal => ("m-7 -7h14v14h-14z", END),
        CellKind::Floor | CellKind::Wall => ("m-7 -7h14v14h-14z", OTHER),
    };
    html! { path d={ "M" (x) " " (y) (outline) } fill=(hex(color)) {} }
}

pub fn rulers(window: &Window) -> Markup {
    let middles = || (0..).map(|at: i64| MARGIN + at * CELL + CELL / 2);
    html! {
        g font-size="11" fill="#64748b" text-anchor="middle" {
            @for (x, col) in middles().zip(window.cols.clone()) {
                text x=(x) y=(MARGIN - 8) { (col) }
            }
            @for (y, row) in middles().zip(window.rows.clone()) {
                text x=(MARGIN / 2) y=(y + 4) { (row) }
            }
        }
    }
}

/// The outline of the cell with this middle.
pub fn square((x, y): (i64, i64)) -> String {
    format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)
}

pub fn path(pieces: impl Iterator<Item = String>) -> Markup {
    let data: String = pieces.collect();
    html! { @if !data.is_empty() { path d=(data) {} } }
}
