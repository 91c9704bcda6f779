//! How two snapshot bodies differ, down to the cells.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::body::HEADING;
use crate::source::text::{clip, count, visible};

/// Enough to show a small map whole around its changed row.
const CONTEXT: usize = 6;
const MAX_LINES: usize = 600;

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
        let ends = self.marked.iter().flat_map(|range| [(range.start, false), (range.end, true)]);
        let pieces = ends.chain([(usize::MAX, false)]).map(move |(end, is_marked)| {
            (
                characters
                    .by_ref()
                    .take(end - std::mem::replace(&mut done, end))
                    .collect::<String>(),
                is_marked,
            )
        });
        pieces.filter(|(piece, _)| !piece.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
    /// What happened to the map, the route and the answers. Empty for a new snapshot.
    pub summary: Vec<String>,
    /// Whether the lines are of our drawing, and not of the user's text.
    pub is_drawing: bool,
}

impl Diff {
    /// Compares snapshot bodies. `old` is `None` if nothing is stored yet.
    pub fn new(old: Option<&str>, new: &str) -> Self {
        let old_lines: Vec<_> = old.unwrap_or_default().lines().collect();
        let new_lines: Vec<_> = new.lines().collect();
        let facts = match old {
            None => Vec::new(),
            Some(old) if old.contains("<<<<<<<") => {
                vec!["the stored snapshot holds a merge conflict".to_owned()]
            }
            Some(old) if !old.starts_with(HEADING) => {
                vec!["the stored snapshot is damaged, or is another tool's".to_owned()]
            }
            Some(_) => {
                let old = &old_lines;
                let new = &new_lines;
                [changed_cells(old, new)]
                    .into_iter()
                    .chain(changed_route(old, new))
                    .chain(changed_answers(old, new))
                    .collect()
            }
        };
        let summary = facts.iter().map(|fact| visible(&clip(fact, 200)).into_owned()).collect();
        Self { summary, is_drawing: true, ..Self::of_lines(&old_lines, &new_lines) }
    }

    /// Compares any texts, without a summary.
    pub fn of_lines(old_lines: &[&str], new_lines: &[&str]) -> Self {
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(old_lines, new_lines);
        // Each line with the one that it replaces, or that replaces it.
        let mut all = Vec::new();
        for group in diff.grouped_ops(CONTEXT) {
            all.extend((!all.is_empty()).then_some((Change::Gap, "...", None)));
            for (tag, old, new) in group.iter().map(similar::DiffOp::as_tag_tuple) {
                let old = &old_lines[old];
                let new = &new_lines[new];
                if tag == DiffTag::Equal {
                    all.extend(old.iter().map(|&text| (Change::Kept, text, None)));
                    continue;
                }
                // Old rows stay together, and so do new ones, so that each still reads as a map.
                let are_paired = old.len() == new.len();
                for (change, ours, theirs) in
                    [(Change::Removed, old, new), (Change::Added, new, old)]
                {
                    all.extend(
                        (0..ours.len())
                            .map(|at| (change, ours[at], are_paired.then(|| theirs[at]))),
                    );
                }
            }
        }
        let mut lines: Vec<_> = all
            .iter()
            .take(MAX_LINES)
            .map(|&(change, text, other)| line(change, text, other))
            .collect();
        if all.len() > MAX_LINES {
            lines.push(line(
                Change::Gap,
                &format!("... and {}", count(all.len() - MAX_LINES, "more line")),
                None,
            ));
        }
        Self { lines, summary: Vec::new(), is_drawing: false }
    }
}

fn line(change: Change, text: &str, other: Option<&str>) -> DiffLine {
    let text = visible(&clip(text, 700)).into_owned();
    let mut marked: Vec<Range<usize>> = Vec::new();
    // Rows start with their number and keep their columns. Sentences speak for themselves.
    let is_row = text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    if let Some(other) =
        other.filter(|other| is_row && other.chars().count() == text.chars().count())
    {
        for (at, _) in
            text.chars().zip(other.chars()).enumerate().filter(|(_, (ours, theirs))| ours != theirs)
        {
            match marked.last_mut() {
                Some(last) if last.end == at => last.end += 1,
                _ => marked.push(at..at + 1),
            }
        }
    }
    DiffLine { change, text, marked }
}

fn changed_cells(old: &[&str], new: &[&str]) -> String {
    if old.first() != new.first() {
        return "the rule set or the size has changed".to_owned();
    }
    let old = map_section(old);
    let new = map_section(new);
    let mut changes = old.iter().zip(new).skip(1).enumerate().flat_map(|(row, (old, new))| {
        let cells = old.split_whitespace().zip(new.split_whitespace()).skip(1).enumerate();
        cells
            .filter(|(_, (old, new))| old != new)
            .map(move |(col, (old, new))| format!("({row}, {col}) was {old} and is now {new}"))
    });
    match (changes.next(), changes.count()) {
        (Some(only), 0) => format!("cell {only}"),
        (Some(first), more) => format!("cell {first}, and {} changed", count(more, "more cell")),
        (None, _) if old == new => "the map is the same".to_owned(),
        (None, _) => "the map has changed".to_owned(),
    }
}

fn map_section<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    lines.split(|line| line.is_empty()).nth(1).unwrap_or_default()
}

fn changed_answers(old: &[&str], new: &[&str]) -> Vec<String> {
    const MAX_FACTS: usize = 6;
    let old = answers(old);
    let new = answers(new);
    let old_answers: HashMap<_, _> = old.iter().copied().collect();
    let first_view = new.first().map(|((view, _), _)| *view);
    let changes = new.iter().filter_map(|(key @ (view, question), now)| {
        let was = old_answers.get(key).filter(|was| *was != now)?;
        let view = if Some(*view) == first_view { String::new() } else { format!(" ({view})") };
        Some(format!("{question} was {was} and is now {now}{view}"))
    });
    let mut facts: Vec<String> = changes.take(MAX_FACTS).collect();
    if !old.iter().map(|(key, _)| key).eq(new.iter().map(|(key, _)| key)) {
        facts.push("the start, the options or the questions have changed".to_owned());
    }
    let kept: Vec<_> = new.iter().filter(|(key, now)| old_answers.get(key) == Some(now)).collect();
    match kept.first() {
        _ if facts.is_empty() => facts.push("the answers are the same".to_owned()),
        Some(((view, question), answer)) if Some(*view) == first_view => {
            facts.push(format!("{question} is still {answer}"))
        }
        _ => {}
    }
    facts
}

fn changed_route(old: &[&str], new: &[&str]) -> Option<String> {
    let [old, new] = [old, new].map(|lines| {
        let paragraphs = lines.split(|line| line.is_empty());
        paragraphs
            .filter(|lines| lines.first().is_some_and(|line| line.starts_with("moves ")))
            .collect::<Vec<_>>()
    });
    let state = if old == new { "is the same" } else { "has changed" };
    (!old.is_empty() && !new.is_empty()).then(|| format!("the route {state}"))
}

/// Each answer, under its `from` line and its question.
fn answers<'a>(lines: &[&'a str]) -> Vec<((&'a str, &'a str), &'a str)> {
    let mut view = "";
    let answers = lines.iter().filter_map(|line| {
        view = if line.starts_with("from ") { line } else { view };
        line.trim_start().split_once(" = ").map(|(question, answer)| ((view, question), answer))
    });
    answers.collect()
}
