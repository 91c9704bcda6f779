//! Writes a judge's cases as puzzles, in the layout of `puzzle fmt`.

use std::fmt::Write;

use crate::grid::{Answer, Question};
use crate::rules::{Case, Map, Options};
use crate::source::text::visible;

/// An answer, or `None` for `?`, and the options under which it holds.
pub type Expectation = (Options, Option<Answer>);

#[derive(Default)]
pub struct Composer(String);

impl Composer {
    pub fn blank_line(&mut self) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
    }

    pub fn comment(&mut self, line: &str) {
        let _ = writeln!(self.0, "{}", format!("# {}", visible(line)).trim_end());
    }

    /// The first expectation's options become the puzzle's. `name` must have no control characters.
    pub fn puzzle(&mut self, name: &str, case: &Case<&Map>, expectations: &[Expectation]) {
        self.blank_line();
        let text = &mut self.0;
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        let options = expectations.first().map_or_else(Options::default, |&(options, _)| options);

        let _ = writeln!(
            text,
            "puzzle \"{name}\"\nrules {}{}",
            case.map.rules(),
            options.clause(Options::default())
        );
        if case.map.rules().cells().default_start != Some(case.start) {
            let _ = writeln!(text, "start {}", case.start);
        }
        text.push_str("map {\n");
        for row in 0..case.map.rows() {
            text.push_str("  ");
            case.map.push_row(text, row);
        }
        text.push_str("}\n");
        let question = match case.question {
            Question::Time { to } if to == case.map.bottom_right() => "time".to_owned(),
            question => question.to_string(),
        };
        for (own, answer) in expectations {
            let answer = answer.map_or("?".to_owned(), |answer| answer.to_string());
            let _ = writeln!(text, "expect {question} = {answer}{}", own.clause(options));
        }
    }

    pub fn finish(self) -> String {
        self.0
    }
}
