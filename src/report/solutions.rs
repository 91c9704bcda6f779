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
    let lines = rows.iter().map(|row| {
        let style = if row.status.is_red() { paint::RED } else { paint::GREEN };
        let shown = |text: &str| visible(&clip(text, 100)).into_owned();
        (
            [shown(&row.solver), row.verdict.clone(), shown(&row.detail), duration(row.elapsed)],
            style,
        )
    });
    let lines: Vec<_> = [(heading, paint::BOLD)].into_iter().chain(lines).collect();
    let width =
        |column: usize| lines.iter().map(|(cells, _)| cells[column].width()).max().unwrap_or(0);
    let padding = |cells: &[String; 4], column| " ".repeat(width(column) - cells[column].width());
    let lines = lines.iter().map(|(cells, style)| {
        let left: String =
            (0..3).map(|column| format!("{}{}  ", cells[column], padding(cells, column))).collect();
        look.paint(*style, format!("{left}{}{}", padding(cells, 3), cells[3])) + "\n"
    });
    lines.collect()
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
