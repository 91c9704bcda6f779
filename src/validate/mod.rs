//! Statements to valid [`Puzzle`]s. Every independent error is found, and one error does not
//! cause others.

mod draft;
mod expect;
mod map;
mod map_problems;
mod options;
mod values;

use std::collections::HashMap;

use draft::Draft;
pub use expect::question;
pub use options::rule_set;

use crate::model::Puzzle;
use crate::rules::Rules;
use crate::source::text::quote;
use crate::source::{Code, Problem, Problems, Severity, Source, Span};
use crate::syntax::{Document, Keyword, Kind, Line};

/// What a puzzle is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Test,
    /// To be shown or formatted, for which it need not check anything.
    Look,
}

/// A puzzle of a file, or what stands where one should.
#[derive(Debug, Default)]
pub struct Entry {
    /// `None` if this is no puzzle, or if its name cannot be read.
    pub name: Option<String>,
    /// Whether it has a `puzzle` line.
    pub titled: bool,
    /// Its first statement.
    pub span: Option<Span>,
    pub rules: Option<Rules>,
    pub snapshot: Option<Span>,
    /// `None` if there are errors.
    pub puzzle: Option<Box<Puzzle>>,
    pub problems: Problems,
}

/// Hands over the file's entries, in order. There is always at least one.
/// `take` returns whether it has room for more errors; if not, later ones are only counted.
pub fn entries(source: &Source, purpose: Purpose, mut take: impl FnMut(Entry) -> bool) {
    let mut names = HashMap::new();
    let mut draft = Draft::new(source);
    for Line { statement, comment } in Document::new(source.text()) {
        if let Some(problem) = comment.and_then(|comment| hidden_line(source.text(), comment)) {
            draft.entry.problems.push(problem);
        }
        let Some(statement) = statement else { continue };
        if statement.kind.keyword() != Some(Keyword::Puzzle) {
            draft.add(statement);
            continue;
        }
        if draft.entry.span.is_some() {
            let above = std::mem::replace(&mut draft, Draft::new(source));
            let entry =
                if above.entry.titled { above.finish(purpose) } else { above.into_strays() };
            draft.entry.problems.only_counts_errors = !take(entry);
        }
        let entry = &mut draft.entry;
        (entry.titled, entry.span) = (true, Some(statement.span));
        match statement.kind {
            Kind::Puzzle(quoted) => name(source, quoted, &mut names, entry),
            _ => draft.add(statement),
        }
    }
    if draft.entry.span.is_none() {
        let problem = Problem::error(Code::NoPuzzle, "there is no puzzle in this file")
            .help("a puzzle needs `rules`, a `map` and an `expect`");
        draft.entry.problems.push(problem);
        take(draft.entry);
        return;
    }
    if !draft.entry.titled {
        draft.entry.name = Some(stem(source.name()).to_owned());
    }
    take(draft.finish(purpose));
}

fn name(source: &Source, quoted: Span, names: &mut HashMap<String, Span>, entry: &mut Entry) {
    entry.name = entry.problems.note(values::name(source.text(), quoted));
    let Some(name) = &entry.name else { return };
    let first = *names.entry(name.clone()).or_insert(quoted);
    if first != quoted {
        entry.problems.push_with(Severity::Error, || {
            let line = source.line_of(first.start);
            Problem::error(Code::Repeated, format!("two puzzles are named {}", quote(name)))
                .at(quoted, "this name is taken")
                .help(format!("rename this one, or the one on line {line}"))
        });
    }
}

/// Some editors show a new line after these characters, where the comment in fact goes on.
fn hidden_line(text: &str, comment: Span) -> Option<Problem> {
    let (at, found) = comment.of(text).match_indices(['\u{85}', '\u{2028}', '\u{2029}']).next()?;
    let span = Span::new(comment.start + at, comment.start + at + found.len());
    let problem =
        Problem::warning(Code::HiddenLine, "this comment goes on past a Unicode line separator");
    Some(problem.at(span, "not a line end").help("put a plain line break in its place"))
}

fn stem(file: &str) -> &str {
    std::path::Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}
