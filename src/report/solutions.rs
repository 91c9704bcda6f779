//! What is said of whole solutions: the files that one opens, and the table that compares several.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::human::duration;
use crate::paint::{self, Look};
use crate::rules::Rules;
use crate::runner::Status;
use crate::source::text::{clip, visible};
use crate::source::{Code, Diagnostic};

pub struct Row {
    pub solver: String,
    pub status: Status,
    pub verdict: String,
    pub detail: String,
    pub elapsed: Duration,
}

/// The verdict that a diagnostic stands for.
pub fn verdict(diagnostic: &Diagnostic) -> String {
    match diagnostic.code {
        Code::SetUp | Code::Usage | Code::Io => "cannot run".to_owned(),
        code => code.short_name().replace('_', " "),
    }
}

/// `detail` is the heading of that column.
pub fn table(rows: &[Row], detail: &str, look: Look) -> String {
    let heading = ["solution", "verdict", detail, "time"].map(str::to_owned);
    let mut lines = vec![(heading, paint::BOLD)];
    for row in rows {
        let style = if row.status.is_red() { paint::RED } else { paint::GREEN };
        let cells =
            [cell(&row.solver), row.verdict.clone(), cell(&row.detail), duration(row.elapsed)];
        lines.push((cells, style));
    }
    let mut widths = [0; 4];
    for (cells, _) in &lines {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    let mut text = String::new();
    for (cells, style) in &lines {
        text += &look.paint(*style, aligned(cells, widths));
        text.push('\n');
    }
    text
}

fn cell(text: &str) -> String {
    visible(&clip(text, 100)).into_owned()
}

/// The last column, the time, stands to the right.
fn aligned(cells: &[String; 4], widths: [usize; 4]) -> String {
    let mut line = String::new();
    for (column, (cell, width)) in cells.iter().zip(widths).enumerate() {
        let padding = " ".repeat(width - cell.width());
        if column + 1 < cells.len() {
            line += &format!("{cell}{padding}  ");
        } else {
            line += &format!("{padding}{cell}");
        }
    }
    line
}

pub fn files(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{}`", visible(name))).collect();
    match names.split_last() {
        None => String::new(),
        Some((only, [])) => format!("the program opens {only}, which was in a scratch folder\n"),
        Some((last, rest)) => format!(
            "the program opens {} and {last}, which were in a scratch folder\n",
            rest.join(", ")
        ),
    }
}

pub fn found_rules(rules: &Rules) -> String {
    format!("going by its answers, the program solves {rules}\n")
}
