//! Reads the numbers and grids of a judge's input. A rule set says in which order they come.

use super::answers::{Answers, read_listed};
use super::words::Words;
use super::{Format, short_case};
use crate::grid::{Cell, Grid, GridBuilder, MAX_CELLS};
use crate::source::text::{count, foreign_form, quote};
use crate::source::{Code, Problem, Problems, Source, Span};
use crate::syntax::RowError;

pub struct Reader<'a> {
    source: &'a Source,
    format: &'a Format,
    words: Words<'a>,
    problems: &'a mut Problems,
    /// The number of the case being read, if cases have numbers.
    case: Option<usize>,
    /// Where a row first failed to start a line. That is allowed, but when the numbers do not
    /// add up later on, the cause is most likely there.
    odd_row: Option<usize>,
    /// Another likely cause of whatever goes wrong, as a help line.
    suspicion: Option<&'static str>,
}

impl Reader<'_> {
    /// Runs `read` on the text below any titles. Returns the answers that `read` has found.
    pub fn run(
        source: &Source,
        format: &Format,
        problems: &mut Problems,
        read: impl FnOnce(&mut Reader<'_>) -> Result<Answers, Problem>,
    ) -> Answers {
        let mut words = Words::new(source.text());
        words.pass_titles(problems);
        let body = words.rest();
        let found = &mut Problems::default();
        let mut reader = Reader {
            source,
            format,
            words,
            problems: found,
            case: None,
            odd_row: None,
            suspicion: None,
        };
        let answers = read(&mut reader).unwrap_or_else(|problem| {
            reader.problems.push(reader.with_likely_cause(problem));
            Answers::new()
        });
        // The cases after a short one are out of step, and their errors would only mislead.
        match found.has_errors().then(|| short_case::find(source.text(), body, format)).flatten() {
            Some(problem) => problems.push(problem),
            None => problems.append(std::mem::take(found)),
        }
        answers
    }

    /// Gives this help for any later error, if the next line has this many words.
    pub fn suspect_line_of(&mut self, words: usize, help: &'static str) {
        if self.words.on_this_line(words + 1) == words {
            self.suspicion = Some(help);
        }
    }

    /// Reads T, then T cases, and then any answers that follow them.
    pub fn numbered_cases<T>(
        &mut self,
        read_case: impl Fn(&mut Self) -> Result<T, Problem>,
        mut take: impl FnMut(T),
    ) -> Result<Answers, Problem> {
        let (cases, _) = self.positive("T, the number of cases")?;
        for case in 1..=cases {
            if case > 1 && self.words.peek().is_none_or(|word| word.contains('#')) {
                return Err(self.missing_case(case, cases));
            }
            self.case = Some(case);
            let read = read_case(self)?;
            if !self.problems.has_errors() {
                take(read);
            }
        }
        let mut after_titles = self.words.clone();
        after_titles.pass_titles(&mut Problems::default());
        if after_titles.peek().is_some_and(|word| word.starts_with('#')) {
            self.words.pass_titles(self.problems);
            return Ok(read_listed(&mut self.words, self.format, self.problems));
        }
        self.end(
            &format!(
                "too many cases or cells: T is {cases}, but the input goes on after case {cases}"
            ),
            "raise the first number, or remove the rest; answers may follow as `#1 5`",
        )
    }

    /// Reads the one case of an input.
    pub fn only_case<T>(
        &mut self,
        read_case: impl Fn(&mut Self) -> Result<T, Problem>,
        take: impl FnOnce(T),
    ) -> Result<Answers, Problem> {
        let read = read_case(self)?;
        if !self.problems.has_errors() {
            take(read);
        }
        self.end(
            "too many cells: the input goes on after the map",
            "check the map's size, or remove the rest; an input holds one map",
        )
    }

    fn missing_case(&self, case: usize, cases: usize) -> Problem {
        let given = count(case - 1, "case");
        let message =
            format!("case {case} is missing: T is {cases}, but the input ends after {given}");
        Problem::error(Code::JudgeInput, message)
            .at(self.words.end(), format!("expected case {case}"))
            .help(format!("add the other cases, or make the first number {}", case - 1))
    }

    /// The first character of the next word, if there is one.
    pub fn next_character(&self) -> Option<Span> {
        let word = self.words.clone().word()?;
        Some(Span::of_char(word.start, word.of(self.words.text).chars().next()?))
    }

    /// `size` is where the numbers of rows and columns stand.
    pub fn grid(&mut self, rows: usize, cols: usize, size: Span) -> Result<Grid, Problem> {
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
        let mut builder = GridBuilder::new(self.format.blocked, cols, rows.min(rows_left));
        for index in 0..rows {
            let row = builder.add_row();
            if !self.words.plain_row(self.format.highest_digit, row) && !self.row(row, index > 0)? {
                return Err(self.too_few_cells(rows, cols, index));
            }
        }
        Ok(builder.finish())
    }

    /// Reads a row word by word. Returns whether the input held all of it.
    fn row(&mut self, row: &mut [Cell], follows_row: bool) -> Result<bool, Problem> {
        let text = self.words.text;
        let mut filled = 0;
        while filled < row.len() {
            let end_of_last = self.words.end().start;
            let starts_line = self.words.align();
            let Some(span) = self.words.word() else { return Ok(false) };
            let word = span.of(text);
            if self.format.has_numbered_cases && word.ends_with("#1") {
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
                let cell = digit.filter(|&digit| digit <= self.format.highest_digit);
                if cell.is_none() {
                    let problem =
                        self.not_a_cell(Span::of_char(span.start + at, character), row.len());
                    self.note(problem)?;
                }
                row[filled] = cell.unwrap_or(self.format.open);
                filled += 1;
            }
        }
        Ok(true)
    }

    fn not_a_cell(&self, span: Span, cols: usize) -> Problem {
        let word = span.of(self.words.text);
        if word == "," {
            let problem = RowError::NoCellBefore(span).problem();
            return Problem {
                code: Code::JudgeInput,
                message: self.prefix() + &problem.message,
                ..problem
            };
        }
        let help = foreign_form(word).unwrap_or_else(|| {
            let highest = self.format.highest_digit;
            format!("a cell is one digit from 0 to {highest}, and a packed row has exactly {cols}")
        });
        self.error(&format!("{} is not a {} cell", quote(word), self.format.name))
            .at(span, "no such cell")
            .help(help)
    }

    /// An error with these words, unless the input ends here.
    fn end(&mut self, message: &str, help: &str) -> Result<Answers, Problem> {
        let Some(extra) = self.words.word() else { return Ok(Answers::new()) };
        let help = foreign_form(extra.of(self.words.text)).unwrap_or_else(|| help.to_owned());
        Err(Problem::error(Code::JudgeInput, message).at(extra, "expected the end").help(help))
    }

    /// `what` names the number in errors.
    pub fn number(&mut self, what: &str) -> Result<(usize, Span), Problem> {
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

    pub fn positive(&mut self, what: &str) -> Result<(usize, Span), Problem> {
        match self.number(what)? {
            (0, span) => {
                Err(self.error(&format!("{what}, is 0")).at(span, "below 1").help(self.layout()))
            }
            number => Ok(number),
        }
    }

    /// Notes an error after which reading can go on, unless the numbers are out of step.
    pub fn note(&mut self, problem: Problem) -> Result<(), Problem> {
        if self.odd_row.is_some() || self.suspicion.is_some() {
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
        if let Some(help) = self.suspicion {
            return problem.help(help);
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
        format!("{}'s input is {}", self.format.name, self.format.layout)
    }

    fn prefix(&self) -> String {
        self.case.map_or(String::new(), |case| format!("case {case}: "))
    }

    pub fn error(&self, message: &str) -> Problem {
        Problem::error(Code::JudgeInput, self.prefix() + message)
    }
}
