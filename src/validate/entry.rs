use crate::model::Puzzle;
use crate::rules::Rules;
use crate::source::{Problems, Span};
use crate::syntax::{Keyword, Kind, Statement};

/// A puzzle of a file, or what stands where one should.
#[derive(Debug, Default)]
pub struct Entry {
    /// `None` if this is no puzzle, or if its name cannot be read.
    pub name: Option<String>,
    /// Whether it has a `puzzle` line.
    pub titled: bool,
    /// Its first line that is no comment.
    pub span: Option<Span>,
    /// Those that parse and are no repeats, in order, each with the spans of its words.
    /// [`crate::syntax::cell_span`] finds a cell in a map's body.
    pub statements: Vec<Statement>,
    pub rules: Option<Rules>,
    /// `None` if there are errors.
    pub puzzle: Option<Box<Puzzle>>,
    pub problems: Problems,
}

impl Entry {
    pub fn statement(&self, keyword: Keyword) -> Option<&Statement> {
        self.statements.iter().find(|statement| statement.kind.keyword() == Some(keyword))
    }

    pub(super) fn kind(&self, keyword: Keyword) -> Option<&Kind> {
        self.statement(keyword).map(|statement| &statement.kind)
    }

    /// Where its `snapshot` statement stands.
    pub fn snapshot(&self) -> Option<Span> {
        self.statement(Keyword::Snapshot).map(|statement| statement.span)
    }
}
