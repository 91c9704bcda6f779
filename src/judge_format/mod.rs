//! The words and numbers of a judge's files: its input, its answers, and a program's output.

mod answers;
mod output;
mod plain;
mod reader;
mod short_case;
mod words;

use std::fmt::Write;

pub use answers::{Answers, read_answers};
pub use output::read_output;
pub use plain::read_plain;
pub use reader::Reader;

use crate::grid::{Answer, Cell};
use crate::source::text::is_blank;

/// How one judge writes its files.
pub struct Format {
    /// The rule set's name.
    pub name: &'static str,
    /// The input in words.
    pub layout: &'static str,
    /// Whether the input begins with the number of cases, and each answer with `#k`.
    pub has_numbered_cases: bool,
    /// The rows and columns of a case, if these numbers can be the line above its rows.
    pub size_in_header: fn(&[usize]) -> Option<(usize, usize)>,
    /// Whether an answer can be `-1`, for no way to the goal.
    pub has_unreachable: bool,
    pub highest_digit: Cell,
    /// The cell that frames a grid.
    pub blocked: Cell,
    /// The cell that stands in for a bad one.
    pub open: Cell,
}

impl Format {
    /// What the judge expects for these answers.
    pub fn output(&self, answers: &[Answer]) -> String {
        self.output_of(answers.iter().copied().map(number))
    }

    pub fn output_of(&self, numbers: impl IntoIterator<Item = i64>) -> String {
        let mut text = String::new();
        for (case, number) in (1..).zip(numbers) {
            if self.has_numbered_cases {
                let _ = write!(text, "#{case} ");
            }
            let _ = writeln!(text, "{number}");
        }
        text
    }

    /// The size that a line gives, if it reads as the header of a case.
    pub fn header(&self, line: &str) -> Option<(usize, usize)> {
        const MAX_NUMBERS: usize = 20;
        let words = line.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty());
        let number =
            |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
        let numbers: Option<Vec<_>> = words.take(MAX_NUMBERS).map(number).collect();
        (self.size_in_header)(&numbers?)
    }

    /// What a program's number means, if anything.
    pub fn answer(&self, number: i64) -> Option<Answer> {
        match number {
            -1 if self.has_unreachable => Some(Answer::Unreachable),
            _ => number.try_into().ok().map(Answer::Number),
        }
    }
}

/// The judge's number for an answer.
pub fn number(answer: Answer) -> i64 {
    match answer {
        Answer::Number(number) => number.into(),
        Answer::Unreachable => -1,
    }
}
