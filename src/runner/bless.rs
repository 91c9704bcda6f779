//! Writes computed answers into a file.

use super::{Loaded, Selection};
use crate::grid::{Answer, Question};
use crate::source::Diagnostic;
use crate::{interpret, rewrite};

pub struct BlessOutcome {
    pub file: String,
    /// How many of its puzzles were selected and run.
    pub puzzles: usize,
    pub written: Vec<Written>,
    pub left_wrong: usize,
    pub broken_bounds: usize,
}

pub struct Written {
    pub line: usize,
    pub question: Question,
    pub old_text: String,
    pub answer: Answer,
}

/// Replaces each `?`, and with `overwrite` each wrong answer. The file must have no errors.
pub fn bless(
    loaded: &Loaded,
    selection: &Selection,
    overwrite: bool,
) -> Result<BlessOutcome, Diagnostic> {
    let Loaded { file, source, .. } = loaded;
    let mut outcome = BlessOutcome {
        file: file.name.clone(),
        puzzles: 0,
        written: Vec::new(),
        left_wrong: 0,
        broken_bounds: 0,
    };
    let mut answers = Vec::new();
    for item in &loaded.items {
        let Some(puzzle) = item.runnable() else { continue };
        if !selection.holds(&file.name, item.outcome.name.as_deref(), Some(puzzle.layout.rules())) {
            continue;
        }
        outcome.puzzles += 1;
        for (check, answer) in puzzle.checks.iter().zip(interpret::check_answers(puzzle)) {
            match check.expected {
                Some(_) if check.holds(answer) => {}
                Some(_) if !check.is_exact() => outcome.broken_bounds += 1,
                Some(_) if !overwrite => outcome.left_wrong += 1,
                _ => {
                    answers.push((check.answer_span, answer));
                    outcome.written.push(Written {
                        line: source.line_of(check.answer_span.start),
                        question: check.query.question,
                        old_text: check.answer_span.of(source.text()).to_owned(),
                        answer,
                    });
                }
            }
        }
    }
    if !answers.is_empty() {
        file.replace(source, &rewrite::bless(source.text(), &answers))?;
    }
    Ok(outcome)
}
