//! How two snapshot bodies differ, down to the cells.

use std::ops::Range;

use similar::{DiffTag, TextDiff};

use super::summary;
use crate::draw::Panel;
use crate::source::text::{clip, visible};

/// Enough to show a small map whole around its changed row.
const CONTEXT: usize = 6;
/// Longer texts are compared a block at a time. That bounds the work without a time limit, which
/// would make the result depend on the machine.
const BLOCK: usize = 500;
/// Of the user's own text, more would be of no use.
const MAX_TEXT_LINES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Kept,
    Removed,
    Added,
    /// Stands for lines that are left out.
    Gap,
}

#[derive(Clone, Debug)]
pub struct DiffLine {
    pub change: Change,
    /// Safe to print.
    pub text: String,
    /// The characters that differ from the line that this one is paired with.
    pub marked: Vec<Range<usize>>,
}

impl DiffLine {
    /// The text in pieces, and whether each is marked.
    pub fn pieces(&self) -> impl Iterator<Item = (String, bool)> {
        let mut characters = self.text.chars();
        let mut done = 0;
        let mut pieces: Vec<(String, bool)> = Vec::new();
        for range in &self.marked {
            pieces.push((characters.by_ref().take(range.start - done).collect(), false));
            pieces.push((characters.by_ref().take(range.len()).collect(), true));
            done = range.end;
        }
        pieces.push((characters.collect(), false));
        pieces.into_iter().filter(|(piece, _)| !piece.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
    /// What happened to the map, the route and the answers. For a new snapshot, its answers.
    pub summary: Vec<String>,
    /// Whether the lines are of our drawing, and not of the user's text.
    pub is_drawing: bool,
    /// The grids that differ, each around its change.
    pub panels: Vec<Panel>,
    /// Whether the map is too large for a snapshot to show its cells.
    pub has_digests: bool,
}

impl Diff {
    /// Compares snapshot bodies. `old` is `None` if nothing is stored yet.
    pub fn new(old: Option<&str>, new: &str) -> Self {
        let old_lines: Vec<_> = old.unwrap_or_default().lines().collect();
        let new_lines: Vec<_> = new.lines().collect();
        let facts = match old {
            Some(old) => summary::facts(old, new),
            None => summary::overview(new),
        };
        Self {
            lines: changes(&old_lines, &new_lines).collect(),
            summary: facts.iter().map(|fact| visible(&clip(fact, 200)).into_owned()).collect(),
            is_drawing: true,
            panels: summary::panels(old, new),
            has_digests: new.contains("\nmap digest "),
        }
    }

    /// Compares the user's own texts.
    pub fn of_text(old: &[&str], new: &[&str], summary: Vec<String>) -> Self {
        let mut all = changes(old, new);
        let mut lines: Vec<_> = all.by_ref().take(MAX_TEXT_LINES).collect();
        if all.next().is_some() {
            lines.push(line(Change::Gap, "... and more", None));
        }
        Self { lines, summary, is_drawing: false, panels: Vec::new(), has_digests: false }
    }
}

fn changes<'a>(old: &'a [&str], new: &'a [&str]) -> impl Iterator<Item = DiffLine> + 'a {
    let blocks = 0..old.len().max(new.len()).div_ceil(BLOCK);
    // Each group starts with a gap, which the first does not need.
    blocks.flat_map(move |index| groups(block(old, index), block(new, index))).skip(1)
}

fn block<'a>(lines: &'a [&'a str], index: usize) -> &'a [&'a str] {
    lines.chunks(BLOCK).nth(index).unwrap_or_default()
}

fn groups(old: &[&str], new: &[&str]) -> Vec<DiffLine> {
    let mut lines = Vec::new();
    for group in TextDiff::from_slices(old, new).grouped_ops(CONTEXT) {
        lines.push(line(Change::Gap, "...", None));
        for (tag, old_range, new_range) in group.iter().map(similar::DiffOp::as_tag_tuple) {
            let old = &old[old_range];
            let new = &new[new_range];
            if tag == DiffTag::Equal {
                lines.extend(old.iter().map(|text| line(Change::Kept, text, None)));
                continue;
            }
            // Old rows stay together, and so do new ones, so that each still reads as a map.
            let are_paired = old.len() == new.len();
            for (change, ours, theirs) in [(Change::Removed, old, new), (Change::Added, new, old)] {
                for (at, text) in ours.iter().enumerate() {
                    let other = if are_paired { Some(theirs[at]) } else { None };
                    lines.push(line(change, text, other));
                }
            }
        }
    }
    lines
}

fn line(change: Change, text: &str, other: Option<&str>) -> DiffLine {
    let text = visible(&clip(text, 700)).into_owned();
    let mut marked: Vec<Range<usize>> = Vec::new();
    // Rows start with their number and keep their columns. Sentences speak for themselves.
    let is_row = text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    if let Some(other) = other
        && is_row
        && other.chars().count() == text.chars().count()
    {
        for (at, (ours, theirs)) in text.chars().zip(other.chars()).enumerate() {
            if ours == theirs {
                continue;
            }
            match marked.last_mut() {
                Some(last) if last.end == at => last.end += 1,
                _ => marked.push(at..at + 1),
            }
        }
    }
    DiffLine { change, text, marked }
}
