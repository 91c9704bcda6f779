//! The text of a snapshot, format 1, as `docs/snapshots.md` describes it.
//!
//! Stored snapshots must keep matching, so this output never changes. A new layout is a new
//! version beside it, and a stored snapshot is compared in the version that it names.

use std::fmt::Write;
use std::hash::Hasher;

use crate::draw::text::{digits, map_row, time_row, wrap_list};
use crate::draw::{self, Picture};
use crate::files::{MAX_BYTES, too_large};
use crate::grid::{Answer, Question};
use crate::interpret::{View, views};
use crate::model::Puzzle;
use crate::paint::Look;
use crate::rules::Map;
use crate::source::Problem;

pub const HEADING: &str = "puzzle snapshot v";
pub const VERSION: u32 = 1;

/// A map with a longer side gets digests in place of pictures.
const MAX_DRAWN: usize = 64;
const _: () = assert!(MAX_DRAWN <= draw::MAX_SIDE);

pub fn render(puzzle: &Puzzle) -> Result<String, Problem> {
    let map = &*puzzle.layout.build();
    let is_drawn = map.rows().max(map.cols()) <= MAX_DRAWN;
    let mut text =
        format!("{HEADING}{VERSION}: {}, {}x{}\n\n", map.rules(), map.rows(), map.cols());
    if is_drawn {
        panel(&mut text, "map", map, |row| {
            let glyphs = map
                .row(row)
                .iter()
                .map(|&cell| draw::glyphs::plain(&map.rules().cells, cell).to_string());
            glyphs.collect::<Vec<_>>().join(" ")
        });
    } else {
        let declared = &map.rules().cells;
        let names: Vec<_> = declared.all().map(|cell| declared[cell].name().as_bytes()).collect();
        let cells =
            (0..map.rows()).flat_map(|row| map.row(row)).map(|&cell| names[usize::from(cell)]);
        let _ = writeln!(text, "map digest {}", digest(cells));
    }
    for view in views(puzzle, map) {
        answers(&mut text, &view);
        if is_drawn {
            pictures(&mut text, &view);
        } else {
            let times = map
                .positions()
                .map(|pos| view.arrivals.time(pos).unwrap_or(u32::MAX).to_le_bytes());
            let _ = writeln!(text, "arrival times digest {}", digest(times));
        }
        if text.len() > MAX_BYTES {
            return Err(
                too_large("its text would be").help("move some `expect` lines to another puzzle")
            );
        }
    }
    Ok(text)
}

fn answers(text: &mut String, View { arrivals, answers, .. }: &View<'_>) {
    let settings =
        arrivals.map.rules().options().into_iter().map(|name| arrivals.options.setting(name));
    let _ = writeln!(
        text,
        "\nfrom {} with {}",
        arrivals.start,
        settings.collect::<Vec<_>>().join(", ")
    );
    for (question, answer) in answers {
        let _ = writeln!(text, "  {question} = {answer}");
    }
    text.push('\n');
}

fn pictures(text: &mut String, View { arrivals, answers, subject }: &View<'_>) {
    let map = arrivals.map;
    let picture = Picture::new(arrivals, *subject);
    panel(text, &picture.caption(), map, |row| map_row(&picture, row, 0..map.cols(), Look::PLAIN));
    for &(question, answer) in answers {
        if let (Question::Time { to }, Answer::Number(_)) = (question, answer)
            && to != arrivals.start
        {
            let moves = draw::moves(arrivals, to, usize::MAX);
            let _ = writeln!(
                text,
                "\n{}",
                wrap_list(&format!("moves to {to}:"), &moves, 76).join("\n")
            );
        }
    }
    // Going by the area keeps the columns still when one cell changes the latest time.
    let width = digits(map.area().max(picture.latest_time() as usize));
    text.push('\n');
    panel(text, "arrival times", map, |row| {
        time_row(&picture, row, 0..map.cols(), width, Look::PLAIN)
    });
}

/// Rows carry their numbers, so that a diff pairs each with its old self.
fn panel(text: &mut String, title: &str, map: &Map, row: impl Fn(usize) -> String) {
    let _ = writeln!(text, "{title}");
    for index in 0..map.rows() {
        let _ = writeln!(text, "{index:>3}  {}", row(index));
    }
}

fn digest(pieces: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for piece in pieces {
        hasher.write(piece.as_ref());
    }
    format!("{:016x}", hasher.finish())
}
