//! Lays a picture out for a terminal: the map beside its arrival times if both fit, else above
//! them, else just the part around the goal or the start.

use super::text::{digits, map_row, time_row, wrap_list};
use super::{Picture, Window};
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

pub fn for_terminal(picture: &Picture, fit: Fit, look: Look) -> Vec<String> {
    let Window { rows, cols } = &picture.window;
    let gutter = digits(rows.end - 1) + 2;
    let time_digits = digits(picture.latest_time() as usize).max(digits(cols.end - 1));
    let caption = picture.caption();
    let map_width = |cols: usize| (2 * cols - 1).max(caption.len());
    let times_width = |cols: usize| cols * (time_digits + 1) - 1;
    let fit_beside =
        |cols: usize| gutter + map_width(cols) + GAP + times_width(cols).max(13) <= look.width;

    let window = match fit {
        Fit::Rows(most) if rows.len() > most || gutter + times_width(cols.len()) > look.width => {
            let cols = (1..=cols.len()).rev().find(|&cols| fit_beside(cols)).unwrap_or(5);
            picture.window.around(picture.focus(), CROPPED_ROWS.max(most / 2), cols)
        }
        Fit::Rows(_) | Fit::Whole => picture.window.clone(),
    };

    let cols = || window.cols.clone();
    let ruler = |number: &dyn Fn(usize) -> String| cols().map(number).collect::<Vec<_>>().join(" ");
    let width = map_width(cols().len());
    let padding = " ".repeat(width + 1 - 2 * cols().len());
    let mut map = vec![
        look.paint(paint::BOLD, &caption) + &" ".repeat(width - caption.len()),
        look.paint(paint::CYAN.dimmed(), ruler(&|col| (col % 10).to_string())) + &padding,
    ];
    map.extend(window.rows.clone().map(|row| map_row(picture, row, cols(), look) + &padding));
    let mut times = vec![
        look.paint(paint::BOLD, "arrival times"),
        look.paint(paint::CYAN.dimmed(), ruler(&|col| format!("{col:>time_digits$}"))),
    ];
    times.extend(window.rows.clone().map(|row| time_row(picture, row, cols(), time_digits, look)));

    let numbered = |panel: Vec<String>| {
        let numbers = [None, None].into_iter().chain(window.rows.clone().map(Some));
        numbers.zip(panel).map(move |(number, line)| match number {
            Some(row) => format!(
                "{}  {}",
                look.paint(paint::CYAN.dimmed(), format!("{row:>0$}", gutter - 2)),
                line.trim_end()
            ),
            None => format!("{:gutter$}{}", "", line.trim_end()),
        })
    };
    let mut lines: Vec<String> = if fit_beside(cols().len()) {
        numbered(
            map.iter().zip(&times).map(|(map, times)| format!("{map}{:GAP$}{times}", "")).collect(),
        )
        .collect()
    } else {
        numbered(map).chain([String::new()]).chain(numbered(times)).collect()
    };

    let mut notes: Vec<String> = picture
        .extent(&window)
        .map(|extent| extent + "; `show --svg` draws all")
        .into_iter()
        .collect();
    if !picture.moves.is_empty() {
        notes.extend(wrap_list(&format!("from {}:", picture.start), &picture.moves, look.width));
    }
    if !notes.is_empty() {
        lines.push(String::new());
    }
    lines.extend(notes);
    lines.iter().map(|line| look.own(line).into_owned()).collect()
}
