//! What can be wrong with a map, in words.

use std::collections::BTreeSet;

use super::map::row_spans;
use crate::model::cell::symbol;
use crate::model::{Cell, Map, Rules};
use crate::source::text::{count, foreign_form, is_blank, quote};
use crate::source::{Code, Problem, Problems, Severity, Span};
use crate::syntax::RowFault;

const COMMENT_HELP: &str = "inside a map `#` is a wall, and a comment starts with `//`";

/// Whether the row has a `#` with a word after it.
fn may_hold_comment(row: &str) -> bool {
    row.split_once('#').is_some_and(|(_, rest)| {
        rest.trim_start_matches(is_blank).chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
    })
}

pub fn ragged(text: &str, row: Span, cells: usize, cols: usize) -> Problem {
    let help = if may_hold_comment(row.of(text)) {
        COMMENT_HELP
    } else {
        "give every row the same number of cells"
    };
    Problem::error(
        Code::RaggedRow,
        format!("this row has {}, but the first has {cols}", count(cells, "cell")),
    )
    .at(row, format!("expected {}", count(cols, "cell")))
    .help(help)
}

pub fn bad_row(text: &str, row: Span, fault: RowFault) -> Problem {
    let problem = match fault {
        RowFault::NoCellBefore(comma) => {
            Problem::error(Code::BadRow, "there is no cell before this comma")
                .at(comma, "a cell is missing")
                .help("write the cell (an empty one is `0`), or remove the comma")
        }
        RowFault::HalfPacked(word) => {
            Problem::error(Code::BadRow, "this row is partly packed and partly separated")
                .at(word, "several cells in one word")
                .help(
                    "a cell is one character: write `0102` or `0 1 0 2`, \
                     with only blanks or commas between",
                )
        }
    };
    match foreign_form(row.of(text)) {
        _ if may_hold_comment(row.of(text)) => problem.help(COMMENT_HELP),
        // In a row, `0.0` is three cells.
        Some(help) if !row.of(text).contains('.') => problem.help(help),
        _ => problem,
    }
}

pub fn bad_cell(text: &str, rules: Rules, span: Span, character: char) -> Problem {
    let help = match (rules, character) {
        (Rules::Tunnel, '#') => "rock is `0` or `.`, and a comment inside a map starts with `//`",
        (Rules::Tunnel, 'S' | 'G') => {
            "tunnel has no markers: draw the pipe, and write `start (ROW, COL)`"
        }
        (Rules::Tunnel, _) => "a cell is a digit from 0 to 7, or one of . ┼ │ ─ └ ┌ ┐ ┘ + | -",
        (Rules::Warp, _) => {
            "a cell is floor (0 .), a wall (1 #), a pad (2-9 a-z), the start (S) or the goal (G)"
        }
    };
    Problem::error(Code::BadCell, format!("{} is not a {rules} cell", quote(span.of(text))))
        .at(span, "no such cell")
        .help(foreign_form(span.of(text)).unwrap_or_else(|| help.to_owned()))
}

pub fn too_large(opening: Span) -> Problem {
    Problem::error(Code::TooLarge, "this map is larger than the limit of 100,000,000 cells")
        .at(opening, "too large")
        .help("use a smaller map")
}

pub fn warn_of_lone_pads(text: &str, body: Span, map: &Map, problems: &mut Problems) {
    for pad in map.lone_pads() {
        let help = match symbol(pad) {
            's' => "did you mean `S`, the start?",
            'g' => "did you mean `G`, the goal?",
            '2'..='9' => {
                "add its partner or make it `0`; the judge promises each pad at least twice"
            }
            _ => continue,
        };
        let row = map
            .indexes_of(pad)
            .next()
            .and_then(|index| row_spans(text, body).nth(map.pos(index).row));
        let at = row
            .and_then(|row| Some(row.start + row.of(text).find(symbol(pad))?))
            .unwrap_or(body.start);
        let problem =
            Problem::warning(Code::LonePad, format!("the pad `{}` has no partner", symbol(pad)));
        problems.push(problem.at(Span::new(at, at + 1), "counts as floor").help(help));
    }
}

pub fn starts_like_a_comment(row: &str) -> bool {
    matches!(row.as_bytes(), [b'#', b'a'..=b'z', b'a'..=b'z', rest @ ..] if rest.iter().all(u8::is_ascii_alphanumeric))
}

/// `#ab` between other rows with `a` and `b` is a wall and two pads. `#todo` is more likely a note.
pub fn warn_of_comments(text: &str, rows: &[Span], map: &Map, problems: &mut Problems) {
    for &row in rows {
        let letters: BTreeSet<Cell> = row
            .of(text)
            .chars()
            .filter(char::is_ascii_lowercase)
            .filter_map(|letter| Rules::Warp.cell(letter))
            .collect();
        if letters.len() >= 3 && row.range().len() >= "#todo".len()
            || letters.iter().any(|&pad| !map.is_linked(pad))
        {
            problems.push_with(Severity::Warning, || {
                Problem::warning(Code::CommentInMap, "this row looks like a comment")
                    .at(row, "read as a wall and pads")
                    .help(COMMENT_HELP)
            });
        }
    }
}
