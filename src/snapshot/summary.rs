//! What has changed between two snapshot bodies: in words, and as the parts of their grids.

use std::collections::HashMap;

use super::body::HEADING;
use super::layout::{self, Grid};
use crate::draw::{MAX_SIDE, Panel};
use crate::grid::Pos;
use crate::source::text::count;

const MAX_FACTS: usize = 4;

pub fn facts(old: &str, new: &str) -> Vec<String> {
    if old.contains("<<<<<<<") {
        return vec!["the stored snapshot holds a merge conflict".to_owned()];
    } else if !old.starts_with(HEADING) {
        return vec!["the stored snapshot is damaged, or is another tool's".to_owned()];
    }
    let [old, new] = &[old, new].map(|body| body.lines().collect::<Vec<_>>());
    let mut facts = vec![changed_cells(old, new)];
    facts.extend(changed_answers(old, new));
    if let Some(fact) = changed_route(old, new) {
        facts.push(fact);
    }
    facts
}

/// The first line and the answers of a snapshot that is new.
pub fn overview(new: &str) -> Vec<String> {
    let lines: Vec<_> = new.lines().collect();
    let Some(&heading) = lines.first() else { return Vec::new() };
    let mut facts = vec![heading.to_owned()];
    for ((_, question), answer) in answers(&lines).into_iter().take(MAX_FACTS) {
        facts.push(format!("{question} = {answer}"));
    }
    facts
}

/// One for each grid that differs, in their order.
pub fn panels(old: Option<&str>, new: &str) -> Vec<Panel> {
    let old_grids = old.map(layout::grids).unwrap_or_default();
    let old_grids: HashMap<_, _> =
        old_grids.iter().map(|grid| ((grid.view, grid.kind), grid)).collect();
    let mut panels: Vec<Panel> = Vec::new();
    for grid in layout::grids(new) {
        // Each shows the change that is nearest to the first one, which is in the map if that has any.
        let near = panels.first().map(|first| first.focus).unwrap_or_default();
        let old = old_grids.get(&(grid.view, grid.kind)).copied();
        if let Some(panel) = panel(old, &grid, near) {
            panels.push(panel);
        }
    }
    panels
}

fn panel(old: Option<&Grid<'_>>, new: &Grid<'_>, near: Pos) -> Option<Panel> {
    let title = if new.view.is_empty() {
        new.title.to_owned()
    } else {
        format!("{} {}", new.title, new.view)
    };
    let new_cell = |pos| new.cell(pos).to_owned();
    let (rows, cols) = new.size();
    if rows * cols == 0 {
        return None;
    }
    let Some(old) = old else {
        return Some(Panel::new(&title, (rows, cols), near, 0, &[&new_cell]));
    };
    // A damaged file could be of any size.
    let rows = rows.max(old.size().0.min(MAX_SIDE));
    let cols = cols.max(old.size().1.min(MAX_SIDE));
    let positions = (0..rows).flat_map(|row| (0..cols).map(move |col| Pos::new(row, col)));
    let changed: Vec<_> = positions.filter(|&pos| old.cell(pos) != new.cell(pos)).collect();
    let focus = *changed
        .iter()
        .min_by_key(|pos| pos.row.abs_diff(near.row) + pos.col.abs_diff(near.col))?;
    Some(Panel::new(
        &title,
        (rows, cols),
        focus,
        changed.len(),
        &[&|pos| old.cell(pos).to_owned(), &new_cell],
    ))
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
    let old = answers(old);
    let new = answers(new);
    let old_answers: HashMap<_, _> = old.iter().copied().collect();
    let first_view = new.first().map(|((view, _), _)| *view);
    let mut changes = new.iter().filter_map(|(key @ (view, question), now)| {
        let was = old_answers.get(key).filter(|was| *was != now)?;
        let view = if Some(*view) == first_view { String::new() } else { format!(" ({view})") };
        Some(format!("{question} was {was} and is now {now}{view}"))
    });
    let mut facts: Vec<String> = changes.by_ref().take(MAX_FACTS).collect();
    let more = changes.count();
    if more > 0 {
        facts.push(format!("{} changed", count(more, "more answer")));
    }
    if !old.iter().map(|(key, _)| key).eq(new.iter().map(|(key, _)| key)) {
        facts.push("the start, the options or the questions have changed".to_owned());
    }
    let kept = new.iter().find(|(key, now)| old_answers.get(key) == Some(now));
    if facts.is_empty() {
        facts.push("the answers are the same".to_owned());
    } else if let Some(((view, question), answer)) = kept
        && Some(*view) == first_view
    {
        facts.push(format!("{question} is still {answer}"));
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
    if old.is_empty() || new.is_empty() {
        return None;
    }
    let state = if old == new { "is the same" } else { "has changed" };
    Some(format!("the route {state}"))
}

/// Each answer, under its `from` line and its question.
fn answers<'a>(lines: &[&'a str]) -> Vec<((&'a str, &'a str), &'a str)> {
    let mut view = "";
    let mut answers = Vec::new();
    for &line in lines {
        if line.starts_with("from ") {
            view = line;
        }
        if let Some((question, answer)) = line.trim_start().split_once(" = ") {
            answers.push(((view, question), answer));
        }
    }
    answers
}
