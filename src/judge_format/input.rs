//! Reads a judge's input. Cases are handed over one at a time, so that none has to be kept.

use super::Case;
use super::answers::{Answers, read_listed};
use super::words::Words;
use crate::model::{Cell, MAX_CELLS, Map, MapBuilder, Pos, Rules};
use crate::source::text::{count, foreign_form, quote};
use crate::source::{Code, Problem, Problems, Source, Span};

/// Returns the answers that were pasted after the last case. If `problems` gets an error, the
/// cases that `take` has had cannot be trusted.
pub fn read_input(
    source: &Source,
    rules: Rules,
    problems: &mut Problems,
    take: impl FnMut(Case),
) -> Answers {
    let mut reader = Reader {
        source,
        rules,
        words: Words::new(source.text()),
        problems,
        case: 0,
        odd_row: None,
        may_lack_count: false,
    };
    reader.read(take).unwrap_or_else(|problem| {
        reader.problems.push(reader.with_likely_cause(problem));
        Answers::new()
    })
}

struct Reader<'a> {
    source: &'a Source,
    rules: Rules,
    words: Words<'a>,
    problems: &'a mut Problems,
    /// The case being read, from 1.
    case: usize,
    /// Where a row first failed to start a line. That is allowed, but when the numbers do not
    /// add up later on, the cause is most likely there.
    odd_row: Option<usize>,
    /// Whether the first line looks like a case's header. That is allowed too.
    may_lack_count: bool,
}

impl Reader<'_> {
    fn read(&mut self, mut take: impl FnMut(Case)) -> Result<Answers, Problem> {
        self.words.pass_titles(self.problems);
        self.may_lack_count = self.rules == Rules::Tunnel && self.words.on_this_line(6) == 5;
        let cases = match self.rules {
            Rules::Tunnel => self.positive("T, the number of cases")?.0,
            Rules::Warp => 1,
        };
        for case in 1..=cases {
            if case > 1 && self.words.peek().is_none_or(|word| word.starts_with('#')) {
                return Err(Problem::error(
                    Code::JudgeInput,
                    format!(
                        "case {case} is missing: T is {cases}, but the input ends after {}",
                        count(case - 1, "case")
                    ),
                )
                .at(self.words.end(), format!("expected case {case}"))
                .help(format!("add the other cases, or make the first number {}", case - 1)));
            }
            self.case = case;
            let read = match self.rules {
                Rules::Tunnel => self.tunnel_case()?,
                Rules::Warp => self.warp_case()?,
            };
            if !self.problems.has_errors() {
                take(read);
            }
        }
        self.rest(cases)
    }

    fn tunnel_case(&mut self) -> Result<Case, Problem> {
        let (rows, rows_span) = self.positive("N, the number of rows")?;
        let (cols, cols_span) = self.positive("M, the number of columns")?;
        let (row, row_span) = self.number("R, the start's row")?;
        let (col, col_span) = self.number("C, the start's column")?;
        let (hours, hours_span) = self.number("L, the hours")?;
        let (start, start_span) = (Pos::new(row, col), Span::new(row_span.start, col_span.end));
        // After a lost or an extra cell, a header is made of cells, and all that follows is noise.
        let mut faults = Vec::new();
        if hours == 0 {
            faults.push(
                self.error("L is 0")
                    .at(hours_span, "below 1")
                    .help("the first hour is spent at the start, so L is at least 1"),
            );
        }
        if row >= rows || col >= cols {
            let problem = self.error(&format!("the start, {start}, is outside the map"));
            faults.push(
                problem
                    .at(start_span, format!("the map is {rows}×{cols}"))
                    .help("R and C count from 0, row first"),
            );
        }
        for fault in faults {
            self.fault(fault)?;
        }
        let map = self.map(rows, cols, Span::new(rows_span.start, cols_span.end))?;
        if map.contains(start) && map.is_blocked(start) {
            let problem = self
                .error(&format!("the start, {start}, is on rock"))
                .at(start_span, "this is rock");
            self.fault(problem.help("start on a pipe; R and C count from 0, row first"))?;
        }
        Ok(Case { map, start, hours: Some(hours as u32) })
    }

    fn warp_case(&mut self) -> Result<Case, Problem> {
        let (side, span) = self.positive("N, the side of the map")?;
        let first =
            self.words.clone().word().map_or(span, |word| Span::new(word.start, word.start + 1));
        let case = Case::warp(self.map(side, side, span)?);
        if case.map.is_blocked(case.start) {
            let problem = self.error("the start, (0, 0), is on a wall").at(first, "this is a wall");
            self.fault(problem.help("make the top left cell `0`"))?;
        }
        Ok(case)
    }

    fn map(&mut self, rows: usize, cols: usize, size: Span) -> Result<Map, Problem> {
        let cells = rows.saturating_mul(cols);
        if cells > MAX_CELLS {
            let problem = self.error(&format!(
                "a map of {rows}×{cols} is larger than the limit of 100,000,000 cells"
            ));
            return Err(Problem { code: Code::TooLarge, ..problem }
                .at(size, "too large")
                .help(self.layout()));
        }
        // A cell takes at least a byte, so this bounds what a header can make us allocate.
        let rows_left = self.words.bytes_left() / cols;
        if rows_left == 0 {
            return Err(self.too_few_cells(rows, cols, 0));
        }
        let mut builder = MapBuilder::new(self.rules, cols, rows.min(rows_left));
        for index in 0..rows {
            let row = builder.add_row();
            if !self.words.plain_row(self.rules, row) && !self.row(row, index > 0)? {
                return Err(self.too_few_cells(rows, cols, index));
            }
        }
        Ok(builder.finish())
    }

    /// Reads a row word by word. Returns whether the input held all of it.
    fn row(&mut self, row: &mut [Cell], follows_row: bool) -> Result<bool, Problem> {
        let (text, rules) = (self.words.text, self.rules);
        let mut filled = 0;
        while filled < row.len() {
            let (end_of_last, starts_line) = (self.words.end().start, self.words.align());
            let Some(span) = self.words.word() else { return Ok(false) };
            let word = span.of(text);
            if rules == Rules::Tunnel && word == "#1" {
                return Ok(false);
            }
            if starts_line != (filled == 0) && (filled > 0 || follows_row) {
                self.odd_row.get_or_insert(end_of_last);
            }
            let is_packed = filled == 0
                && word.len() == row.len()
                && word.bytes().all(|byte| byte.is_ascii_digit());
            if word == "," || !is_packed && word.chars().nth(1).is_some() {
                return Err(self.not_a_cell(span, row.len()));
            }
            for (at, character) in word.char_indices() {
                let digit = character.to_digit(10).map(|digit| digit as Cell);
                let cell = digit.filter(|&digit| digit <= rules.highest_digit());
                if cell.is_none() {
                    let problem =
                        self.not_a_cell(Span::of_char(span.start + at, character), row.len());
                    self.fault(problem)?;
                }
                row[filled] = cell.unwrap_or(rules.open());
                filled += 1;
            }
        }
        Ok(true)
    }

    fn not_a_cell(&self, span: Span, cols: usize) -> Problem {
        let (word, rules) = (span.of(self.words.text), self.rules);
        if word == "," {
            let problem =
                self.error("there is no cell before this comma").at(span, "a cell is missing");
            return problem.help("write the cell (an empty one is `0`), or remove the comma");
        }
        let help = foreign_form(word).unwrap_or_else(|| {
            let highest = rules.highest_digit();
            format!("a cell is one digit from 0 to {highest}, and a packed row has exactly {cols}")
        });
        self.error(&format!("{} is not a {rules} cell", quote(word)))
            .at(span, "no such cell")
            .help(help)
    }

    /// What follows the last case: nothing, or tunnel's answers.
    fn rest(&mut self, cases: usize) -> Result<Answers, Problem> {
        let mut after_titles = self.words.clone();
        after_titles.pass_titles(&mut Problems::default());
        if self.rules == Rules::Tunnel
            && after_titles.peek().is_some_and(|word| word.starts_with('#'))
        {
            self.words.pass_titles(self.problems);
            return Ok(read_listed(&mut self.words, self.rules, self.problems));
        }
        let Some(extra) = self.words.word() else { return Ok(Answers::new()) };
        let (message, help) = match self.rules {
            Rules::Tunnel => (
                format!(
                    "too many cases or cells: T is {cases}, \
                     but the input goes on after case {cases}"
                ),
                "raise the first number, or remove the rest; answers may follow as `#1 5`",
            ),
            Rules::Warp => (
                "too many cells: the input goes on after the map".to_owned(),
                "check N, or remove the rest; an input holds one map",
            ),
        };
        let help = foreign_form(extra.of(self.words.text)).unwrap_or_else(|| help.to_owned());
        Err(Problem::error(Code::JudgeInput, message).at(extra, "expected the end").help(help))
    }

    fn number(&mut self, what: &str) -> Result<(usize, Span), Problem> {
        let Some(span) = self.words.word() else {
            let problem = self.error(&format!("the input ends before {what}"));
            return Err(problem.at(self.words.end(), "expected a number").help(self.layout()));
        };
        let word = span.of(self.words.text);
        word.parse::<u32>().map(|number| (number as usize, span)).map_err(|_| {
            self.error(&format!("{} cannot be {what}", quote(word)))
                .at(span, format!("not a number from 0 to {}", u32::MAX))
                .help(foreign_form(word).unwrap_or_else(|| self.layout()))
        })
    }

    fn positive(&mut self, what: &str) -> Result<(usize, Span), Problem> {
        match self.number(what)? {
            (0, span) => {
                Err(self.error(&format!("{what}, is 0")).at(span, "below 1").help(self.layout()))
            }
            number => Ok(number),
        }
    }

    /// Notes an error after which reading can go on, unless the numbers are out of step.
    fn fault(&mut self, problem: Problem) -> Result<(), Problem> {
        if self.odd_row.is_some() || self.may_lack_count {
            return Err(problem);
        }
        self.problems.push(problem);
        Ok(())
    }

    fn too_few_cells(&self, rows: usize, cols: usize, row: usize) -> Problem {
        self.error(&format!(
            "too few cells: the map is {rows}×{cols}, but its cells end in row {} of {rows}",
            row + 1
        ))
        .at(self.words.end(), "expected more cells")
        .help("add the missing cells, or correct the size")
    }

    fn with_likely_cause(&self, problem: Problem) -> Problem {
        if self.may_lack_count {
            return problem.help(
                "the first line looks like `N M R C L`: put T, the number of cases, above it",
            );
        }
        let Some(offset) = self.odd_row else { return problem };
        let help = format!(
            "line {} does not end where a row does, \
             so look there for a missing or an extra cell; otherwise {}",
            self.source.line_of(offset),
            problem.help.as_deref().unwrap_or_default()
        );
        problem.help(help)
    }

    fn layout(&self) -> String {
        match self.rules {
            Rules::Tunnel => {
                "tunnel's input is T, then for each case `N M R C L` and N rows of M digits"
            }
            Rules::Warp => "warp's input is N, then N rows of N digits",
        }
        .to_owned()
    }

    fn prefix(&self) -> String {
        if self.rules == Rules::Tunnel && self.case > 0 {
            format!("case {}: ", self.case)
        } else {
            String::new()
        }
    }

    fn error(&self, message: &str) -> Problem {
        Problem::error(Code::JudgeInput, self.prefix() + message)
    }
}
