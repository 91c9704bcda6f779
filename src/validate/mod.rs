//! The front end: text to valid puzzles, their problems and their spans. It touches no file.
//!
//! Every independent error is found, and one error does not cause others.

mod comments;
mod draft;
mod entry;
mod expect;
mod malformed;
mod map;
mod map_problems;
mod options;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;

use draft::Draft;
pub use entry::Entry;
pub use expect::question;
pub use options::rule_set;

use crate::source::text::{plain_twin, quote};
use crate::source::{Code, Problem, Severity, Source, Span};
use crate::syntax::{Document, Keyword, Kind, Line, Statement};

/// What a puzzle is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Test,
    /// To be shown or formatted, for which it need not check anything.
    Look,
}

/// A text's entries, in order. There is always at least one.
pub fn analyze(source: &Source, purpose: Purpose) -> Analysis<'_> {
    Analysis {
        source,
        purpose,
        lines: Document::new(source.text()),
        draft: Some(Draft::new(source)),
        names: HashMap::new(),
    }
}

/// Works an entry at a time, so that the caller need not keep them all.
pub struct Analysis<'a> {
    source: &'a Source,
    purpose: Purpose,
    lines: Document<'a>,
    /// `None` after the last entry.
    draft: Option<Draft<'a>>,
    /// Where each name was first given.
    names: HashMap<String, Span>,
}

impl Iterator for Analysis<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut draft = self.draft.take()?;
        // A comment belongs to the statement on its line, or to the one right below it.
        let mut separators = Vec::new();
        let warn = |separators: &mut Vec<Span>, draft: &mut Draft<'_>| {
            separators
                .drain(..)
                .for_each(|span| comments::warn_of(span, &mut draft.entry.problems));
        };
        while let Some(Line { statement, comment }) = self.lines.next() {
            separators.extend(
                comment.and_then(|span| comments::line_separator(self.source.text(), span)),
            );
            match statement {
                Some(header) if self.begins_puzzle(&header, &draft) => {
                    let above = draft
                        .entry
                        .span
                        .map(|_| std::mem::replace(&mut draft, Draft::new(self.source)));
                    self.add_header(header, &mut draft);
                    warn(&mut separators, &mut draft);
                    if let Some(above) = above {
                        self.draft = Some(draft);
                        return Some(if above.entry.titled {
                            above.finish(self.purpose)
                        } else {
                            above.into_outside_statements()
                        });
                    }
                }
                Some(statement) => draft.add(statement),
                None if comment.is_some() => continue,
                None => {}
            }
            warn(&mut separators, &mut draft);
        }
        warn(&mut separators, &mut draft);
        Some(self.finish_last(draft))
    }
}

impl Analysis<'_> {
    /// Saves putting the next entry's errors into words, when the caller has no room for more.
    pub fn only_count_errors(&mut self) {
        if let Some(draft) = &mut self.draft {
            draft.entry.problems.only_counts_errors = true;
        }
    }

    /// A broken line that starts like `puzzle` may be a sentence that was meant as a comment.
    /// Without quotes, it begins a puzzle only if the statements below it need a new one.
    fn begins_puzzle(&self, statement: &Statement, draft: &Draft<'_>) -> bool {
        if statement.kind.keyword() != Some(Keyword::Puzzle) {
            return false;
        }
        let is_quote = |c: char| c == '"' || plain_twin(c) == Some('"') && !matches!(c, '\'' | '’');
        let below = self.lines.ahead().filter_map(|line| line.statement?.kind.keyword());
        let needs_new_puzzle = |keyword| {
            draft.entry.span.is_none()
                || matches!(keyword, Keyword::Rules | Keyword::Map) && draft.has(keyword)
        };
        statement.span.of(self.source.text()).contains(is_quote)
            || below.take_while(|&keyword| keyword != Keyword::Puzzle).any(needs_new_puzzle)
    }

    fn add_header(&mut self, header: Statement, draft: &mut Draft<'_>) {
        let entry = &mut draft.entry;
        entry.titled = true;
        if let Kind::Puzzle(quoted) = header.kind {
            entry.name = entry.problems.note(values::name(self.source.text(), quoted));
            let first = entry.name.clone().map(|name| *self.names.entry(name).or_insert(quoted));
            if let (Some(name), Some(first)) = (&entry.name, first.filter(|&first| first != quoted))
            {
                entry.problems.push_with(Severity::Error, quoted, || {
                    let line = self.source.line_of(first.start);
                    Problem::error(Code::Repeated, format!("two puzzles are named {}", quote(name)))
                        .at(quoted, "this name is taken")
                        .help(format!("rename this one, or the one on line {line}"))
                });
            }
        }
        draft.add(header);
    }

    fn finish_last(&self, mut draft: Draft<'_>) -> Entry {
        if draft.entry.span.is_none() {
            let problem = Problem::error(Code::NoPuzzle, "there is no puzzle in this file")
                .help("a puzzle needs `rules`, a `map` and an `expect`");
            draft.entry.problems.push(problem);
            return draft.entry;
        }
        if !draft.entry.titled {
            draft.entry.name = Some(stem(self.source.name()).to_owned());
        }
        draft.finish(self.purpose)
    }
}

fn stem(file: &str) -> &str {
    std::path::Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}
