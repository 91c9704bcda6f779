//! The answers of a buffer's checks.

use super::Buffer;
use crate::interpret;
use crate::model::Puzzle;
use crate::runner::mismatch;
use crate::source::{Code, Problem};
use crate::validate::Entry;

/// Solving more on every key would keep the editor waiting.
const MAX_SOLVED_CELLS: usize = 4_000_000;

impl Buffer {
    pub(super) fn solve(&mut self, is_wanted: &mut dyn FnMut() -> bool) -> Option<()> {
        let puzzles = self.entries.iter().filter_map(|entry| entry.puzzle.as_deref());
        if puzzles.map(|puzzle| puzzle.layout.area()).sum::<usize>() > MAX_SOLVED_CELLS {
            let message = format!(
                "the puzzles of this file have over {} million cells in all, \
                 so it is validated but not solved here",
                MAX_SOLVED_CELLS / 1_000_000
            );
            let problem = Problem::warning(Code::NotSolved, message);
            self.unsolved = Some(problem.help("`puzzle test` checks its answers"));
            return Some(());
        }
        for index in 0..self.entries.len() {
            let puzzle = self.entries[index].puzzle.as_deref();
            let Some(puzzle) = puzzle.filter(|puzzle| puzzle.skip.is_none()) else { continue };
            let map = puzzle.layout.build();
            let queries: Vec<_> = puzzle.checks.iter().map(|check| check.query).collect();
            let answers = interpret::answers_while(&map, &queries, is_wanted)?;
            let mut wrong: Vec<_> = puzzle.checks.iter().copied().zip(answers).collect();
            wrong.retain(|&(check, actual)| check.expected != Some(actual));
            let problems = mismatch::problems(&map, &wrong, is_wanted);
            if !is_wanted() {
                return None;
            }
            for problem in problems {
                // Its label only repeats its message.
                self.add(Problem { label: String::new(), ..problem });
            }
            self.corrections
                .extend(wrong.iter().map(|&(check, actual)| (check.answer_span, actual)));
        }
        Some(())
    }

    /// The entry's puzzle, if it is valid and the buffer is small enough to solve.
    pub(super) fn solvable<'a>(&self, entry: &'a Entry) -> Option<&'a Puzzle> {
        if self.unsolved.is_some() { None } else { entry.puzzle.as_deref() }
    }
}
