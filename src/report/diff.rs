//! A diff as text. It leads with what has changed, and is cut down to fit a screen.

use unicode_width::UnicodeWidthStr;

use super::{INDENT, indent};
use crate::paint::{self, Look};
use crate::snapshot::{Change, Diff, DiffLine};
use crate::source::text::count;

/// With what stands around it, each of these makes at most 60 lines.
pub const LINES_IN_A_DIAGNOSTIC: usize = 41;
pub const LINES_IN_A_REVIEW: usize = 52;

pub fn full(diff: &Diff, look: Look) -> String {
    indent(facts(diff, look).into_iter().chain(changed_lines(diff, look)))
}

/// All of it if that fits, or if `look` asks for that. Otherwise, the grids around the change.
pub fn within(height: usize, diff: &Diff, look: Look) -> String {
    let inside = Look { width: look.width - INDENT, ..look };
    let mut lines = facts(diff, look);
    let is_narrow = diff.lines.iter().all(|line| line.text.width() + 2 <= inside.width);
    if look.full
        || is_narrow
            && diff.lines.len() <= height
            && lines.len() + changed_lines(diff, look).len() <= height
    {
        return full(diff, look);
    }
    // The last two lines count what is left out.
    let room = height - 2;
    lines.truncate(room);
    let mut shown = 0;
    for panel in diff.panels.iter().map(|panel| panel.lines(inside)) {
        if lines.len() + panel.len() >= room {
            break;
        }
        lines.extend(panel.into_iter().chain([String::new()]));
        shown += 1;
    }
    let grids = match diff.panels.len() - shown {
        0 => String::new(),
        more => format!("{} not shown; ", count(more, "more grid")),
    };
    let note = format!("{grids}--full shows all {}", count(diff.lines.len(), "line"));
    lines.extend(
        textwrap::wrap(&note, inside.width).iter().map(|line| look.paint(paint::DIM, line)),
    );
    indent(lines)
}

/// With a blank line below them, if there are any.
fn facts(diff: &Diff, look: Look) -> Vec<String> {
    let options =
        textwrap::Options::new(look.width - INDENT).initial_indent("• ").subsequent_indent("  ");
    let mut facts: Vec<&str> = diff.summary.iter().map(String::as_str).collect();
    if diff.has_digests {
        facts.push("the map is stored as a digest; `puzzle diff` shows its cells");
    }
    let wrapped = facts.into_iter().flat_map(|fact| textwrap::wrap(fact, &options));
    let mut lines: Vec<_> = wrapped.map(|line| look.paint(paint::BOLD, look.own(&line))).collect();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines
}

fn changed_lines(diff: &Diff, look: Look) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, line) in diff.lines.iter().enumerate() {
        let (sign, style) = match line.change {
            Change::Kept => (' ', paint::PLAIN),
            Change::Gap => (' ', paint::DIM),
            Change::Removed => ('-', paint::RED),
            Change::Added => ('+', paint::GREEN),
        };
        let pieces = line.pieces().map(|(piece, is_marked)| {
            let piece = if diff.is_drawing { look.own(&piece) } else { piece.as_str().into() };
            look.paint(if is_marked { style.bold().invert() } else { style }, piece)
        });
        lines.push(
            format!("{} {}", look.paint(style, sign), pieces.collect::<String>())
                .trim_end()
                .to_owned(),
        );
        // Between several rows, carets would break the picture up.
        if !look.color && is_lone_addition(diff, index) && !line.marked.is_empty() {
            lines.push(carets(line));
        }
    }
    lines
}

fn is_lone_addition(diff: &Diff, index: usize) -> bool {
    is_added(diff, index) && !is_added(diff, index + 1) && !is_added(diff, index.wrapping_sub(1))
}

fn is_added(diff: &Diff, index: usize) -> bool {
    diff.lines.get(index).is_some_and(|line| line.change == Change::Added)
}

/// Points at the changed cells where colour cannot.
fn carets(line: &DiffLine) -> String {
    let pieces = line
        .pieces()
        .map(|(piece, is_marked)| if is_marked { "^" } else { " " }.repeat(piece.chars().count()));
    format!("  {}", pieces.collect::<String>().trim_end())
}
