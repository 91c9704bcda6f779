//! Finds a case that lacks a row. Read word by word, it takes the next case's header for cells.

use super::Format;
use crate::source::text::{count, is_blank};
use crate::source::{Code, Problem, Span, lines};

/// `None` unless each header and each row before the short case stands on a line of its own.
pub fn find(text: &str, body: Span, format: &Format) -> Option<Problem> {
    if !format.has_numbered_cases {
        return None;
    }
    let code = |line: Span| line.of(text).split("//").next().unwrap_or_default();
    let lines = lines(text, body).filter(|&line| !code(line).trim_matches(is_blank).is_empty());
    let mut lines = lines.skip(1).peekable();
    let starts_case = |line: Span, below: Option<Span>| {
        let size = format.header(code(line));
        size.zip(below).is_some_and(|((_, cols), below)| width(code(below)) == Some(cols))
    };
    for case in 1.. {
        let header = lines.next()?;
        let (rows, cols) = format.header(code(header))?;
        // A row of five can read as a header, so this counts only if the case does not end well.
        let mut early_header = None;
        let mut is_whole = true;
        for row in 0..rows {
            let Some(line) = lines.next() else {
                is_whole = false;
                break;
            };
            if starts_case(line, lines.peek().copied()) {
                early_header = early_header.or(Some((row, line)));
            }
            if width(code(line)) != Some(cols) {
                is_whole = false;
                break;
            }
        }
        let next_is_header = lines.peek().map(|&line| format.header(code(line)).is_some());
        let next_is_row = lines.peek().is_some_and(|&line| width(code(line)).is_some());
        if is_whole && (next_is_header != Some(false) || !next_is_row) {
            continue;
        }
        let (given, next) = early_header?;
        let message = format!(
            "case {case} is short: it has {}, but its header says {rows}",
            count(given, "row")
        );
        return Some(
            Problem::error(Code::JudgeInput, message)
                .at(next.trim(text), format!("this reads as the header of case {}", case + 1))
                .also_at(header.trim(text), format!("case {case} begins here"))
                .help("add the missing rows above this line, or correct the header's first number"),
        );
    }
    None
}

/// How many cells a line has, if it is a row.
fn width(line: &str) -> Option<usize> {
    let words = || line.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty());
    let digits: usize = words().map(str::len).sum();
    let is_row = words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        && [1, digits].contains(&words().count());
    is_row.then_some(digits)
}
