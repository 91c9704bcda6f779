//! The line above a judge's rows, pasted into a map along with them.

use crate::rules::Rules;
use crate::source::{Code, Fix, Problem, Span};
use crate::syntax::{self, row_spans};

/// For a header that cannot be a row. Returns where the real rows begin too.
pub fn error(text: &str, rules: Option<Rules>, body: Span) -> Option<(usize, Problem)> {
    let mut rows = row_spans(text, body);
    let first = rows.next()?;
    let second = rows.next()?;
    let is_header = |header: Span, row: Span| {
        let mut all = Rules::ALL.into_iter().filter(|&other| rules.is_none_or(|own| own == other));
        all.any(|rules| {
            let size = rules.judge().format.header(header.of(text));
            size.is_some_and(|(_, cols)| syntax::width(text, row) == Some(cols))
        })
    };
    let cannot_be_row = || {
        let has_bad_digit = |rules: Rules| {
            let mut digits = first.of(text).chars().filter(char::is_ascii_digit);
            let size = rules.judge().format.header(first.of(text));
            digits.any(|digit| rules.cells().spelled(digit).is_none())
                && size.is_some_and(|(rows, _)| rows + 1 == row_spans(text, body).count())
        };
        syntax::width(text, first) != syntax::width(text, second)
            || rules.is_some_and(has_bad_digit)
    };
    let is_count = first.of(text) == "1";
    let last = if is_count && rows.next().is_some_and(|third| is_header(second, third)) {
        // A column of single cells has no header.
        Some(second).filter(|second| second.range().len() > 1)?
    } else if is_header(first, second) && cannot_be_row() {
        first
    } else {
        return None;
    };
    let span = Span::new(first.start, last.end);
    let problem = Problem::error(Code::BadRow, "this row looks like the judge's header")
        .at(span, "not a row")
        .fix(Fix::remove(span, "it"))
        .help("a map needs no size; `puzzle import` turns a judge's input into puzzles");
    Some((last.end, problem))
}

/// For a map of this size whose first row is valid, but also reads as the header of the rest.
pub fn warning(
    text: &str,
    rules: Rules,
    body: Span,
    (rows, cols): (usize, usize),
) -> Option<Problem> {
    let first = row_spans(text, body).next()?;
    let is_header =
        cols > 1 && rules.judge().format.header(first.of(text)) == Some((rows - 1, cols));
    is_header.then(|| {
        Problem::misreading(Code::PastedHeader, "this row looks like the judge's header")
            .at(first, format!("read as cells, so the map is {rows}×{cols}"))
            .fix(Fix::remove(first, "it"))
            .help(format!(
                "`puzzle import --rules {rules} FILE` turns a judge's input into puzzles; \
                 if it is a row, write it without blanks"
            ))
    })
}
