//! One side of a [`Panel`], as SVG.

use maud::{Markup, html};

use super::svg::{self, CELL, Drawing, MARGIN, hex, path};
use super::text::digits;
use super::{Panel, Spot, glyphs};
use crate::grid::{Direction, Pos};

const EDITED: svg::Color = [0xD9, 0x46, 0xEF];

/// A spot, and its middle.
type Placed = (Pos, Spot, (i64, i64));

pub fn drawing(panel: &Panel, side: usize) -> Drawing {
    let window = &panel.window;
    let along = |at: usize, first: usize| MARGIN + (at - first) as i64 * CELL + CELL / 2;
    let mut spots: Vec<Placed> = Vec::new();
    for pos in window.positions() {
        if let Some(spot) = panel.sides[side].spot(pos) {
            spots.push((
                pos,
                spot,
                (along(pos.col, window.cols.start), along(pos.row, window.rows.start)),
            ));
        }
    }
    let edited = spots.iter().filter(|(pos, ..)| panel.is_edited(*pos));
    let elements = html! {
        (svg::rulers(window))
        (cells(&spots)) (lines(&spots)) (labels(panel, &spots))
        g.edited fill="none" stroke=(hex(EDITED)) stroke-width="5" {
            (path(edited.map(|&(.., middle)| svg::square(middle))))
        }
    };
    let [width, height] = [&window.cols, &window.rows]
        .map(|range| range.len() * CELL as usize + MARGIN as usize + 12);
    Drawing { width, height, elements }
}

fn cells(spots: &[Placed]) -> Markup {
    let fill = |spot: Spot| match spot {
        _ if spot.is_marked() => svg::REACHED,
        _ if spot.is_wall => svg::BLOCKED,
        _ => svg::OPEN,
    };
    html! {
        @for color in [svg::OPEN, svg::REACHED, svg::BLOCKED] {
            @let filled = spots.iter().filter(|(_, spot, _)| fill(*spot) == color);
            g fill=(hex(color)) stroke="#cbd5e1" { (path(filled.map(|&(.., middle)| svg::square(middle)))) }
        }
    }
}

/// The pipes, and a step of the route for each arrow.
fn lines(spots: &[Placed]) -> Markup {
    let line = |(x, y): (i64, i64), side: Direction, length: i64| {
        let (down, right) = side.offset();
        format!("M{x} {y}l{} {}", right as i64 * length, down as i64 * length)
    };
    let mut pipes = Vec::new();
    let mut steps = Vec::new();
    for &(_, spot, middle) in spots {
        for side in Direction::ALL {
            if glyphs::pipe_sides(spot.plain).is_some_and(|sides| sides.has(side)) {
                pipes.push(line(middle, side, CELL / 2 - 4));
            }
            if spot.shown.contains(&glyphs::arrow(side)) {
                steps.push(line(middle, side, CELL));
            }
        }
    }
    html! {
        g stroke=(hex(svg::PIPE)) stroke-width="8" stroke-linecap="square" { (path(pipes.into_iter())) }
        g stroke=(hex(svg::ROUTE)) stroke-width="4" stroke-linecap="round" { (path(steps.into_iter())) }
    }
}

/// The numbers, in red where they have changed, and in a corner each glyph that says more.
fn labels(panel: &Panel, spots: &[Placed]) -> Markup {
    let highest = spots.iter().filter_map(|(_, spot, _)| spot.number).max().unwrap_or(0);
    let says_more = |spot: Spot| {
        let glyph = spot.shown[0];
        let is_arrow = Direction::ALL.into_iter().any(|side| glyphs::arrow(side) == glyph);
        !(is_arrow || ".#*".contains(glyph) || glyphs::pipe_sides(spot.plain).is_some())
    };
    html! {
        g font-size=((54 / digits(highest as usize)).min(13)) text-anchor="middle" fill=(hex(svg::INK))
            stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke"
        {
            @for &(pos, spot, (x, y)) in spots {
                @if let Some(number) = spot.number {
                    @let color = if panel.has_other_number(pos) { Some(hex(svg::FIRE)) } else { None };
                    text x=(x) y=(y + 5) fill=[color] { (number) }
                }
                @if says_more(spot) {
                    text x=(x - 11) y=(y - 6) font-size="12" font-weight="bold" fill=(hex(svg::KEY)) {
                        (spot.shown[0])
                    }
                }
            }
        }
    }
}
