use std::ops::RangeInclusive;

use super::cells::{CROSS, LAST_PIPE, ROCK};
use crate::grid::{Pos, Question};
use crate::judge_format::{Format, Reader};
use crate::rules::judge::first_unmet;
use crate::rules::{Case, Judge, Map, Rules};
use crate::source::{Problem, Span};

pub const MAX_CASES: usize = 50;
pub const SIDES: RangeInclusive<usize> = 5..=50;
pub const HOURS: RangeInclusive<u32> = 1..=20;

pub static JUDGE: Judge = Judge {
    format: Format {
        name: "tunnel",
        layout: "T, then for each case `N M R C L` and N rows of M digits",
        has_numbered_cases: true,
        size_in_header: |numbers| match *numbers {
            [rows, cols, row, col, hours] if row < rows && col < cols && hours > 0 => {
                Some((rows, cols))
            }
            _ => None,
        },
        has_unreachable: false,
        highest_digit: LAST_PIPE,
        blocked: ROCK,
        open: CROSS,
    },
    max_cases: MAX_CASES,
    asks: "`reachable within L`",
    read: |reader, take| {
        let help = "the first line looks like `N M R C L`: put T, the number of cases, above it";
        reader.suspect_line_of(5, help);
        reader.numbered_cases(read_case, take)
    },
    case: |header, grid| Case {
        map: Map::new(Rules::Tunnel, grid),
        start: Pos::new(header[2], header[3]),
        question: within(header[4] as u32),
    },
    header: |case| {
        let Case { map, start, .. } = case;
        format!("{} {} {} {} {}", map.rows(), map.cols(), start.row, start.col, hours(case))
    },
    cannot_ask: |case| {
        (hours(case) == 0).then_some("the judge asks only `reachable within L`, L ≥ 1")
    },
    broken_limit: |case| {
        let map = case.map;
        first_unmet(&[
            (SIDES.contains(&map.rows()) && SIDES.contains(&map.cols()), "5 ≤ N, M ≤ 50"),
            (HOURS.contains(&hours(case)), "1 ≤ L ≤ 20"),
            (!map.is_blocked(case.start), "the start is on a pipe"),
        ])
    },
};

pub fn within(hours: u32) -> Question {
    Question::Reachable { within: Some(hours) }
}

/// The case's L, or 0 if it asks something else.
pub fn hours<M>(case: &Case<M>) -> u32 {
    match case.question {
        Question::Reachable { within } => within.unwrap_or(0),
        Question::Time { .. } => 0,
    }
}

fn read_case(reader: &mut Reader<'_>) -> Result<Case, Problem> {
    let (rows, rows_span) = reader.positive("N, the number of rows")?;
    let (cols, cols_span) = reader.positive("M, the number of columns")?;
    let (row, row_span) = reader.number("R, the start's row")?;
    let (col, col_span) = reader.number("C, the start's column")?;
    let (hours, hours_span) = reader.number("L, the hours")?;
    let start = Pos::new(row, col);
    let start_span = Span::new(row_span.start, col_span.end);
    if hours == 0 {
        let problem = reader.error("L is 0").at(hours_span, "below 1");
        reader.note(problem.help("the first hour is spent at the start, so L is at least 1"))?;
    }
    if row >= rows || col >= cols {
        let problem = reader
            .error(&format!("the start, {start}, is outside the map"))
            .at(start_span, format!("the map is {rows}×{cols}"));
        reader.note(problem.help("R and C count from 0, row first"))?;
    }
    let grid = reader.grid(rows, cols, Span::new(rows_span.start, cols_span.end))?;
    if grid.contains(start) && grid.is_blocked(start) {
        let problem =
            reader.error(&format!("the start, {start}, is on rock")).at(start_span, "this is rock");
        reader.note(problem.help("start on a pipe; R and C count from 0, row first"))?;
    }
    Ok(Case { map: Map::new(Rules::Tunnel, grid), start, question: within(hours as u32) })
}
