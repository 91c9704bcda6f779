//! Statements as they were written. Words and numbers are spans, and not yet validated.

use super::{Fault, first_word};
use crate::source::Span;

#[derive(Debug)]
pub struct Line {
    pub statement: Option<Statement>,
    pub comment: Option<Span>,
}

impl Line {
    pub(super) fn broken(meant: Option<Keyword>, span: Span, fault: Fault) -> Self {
        let kind = Kind::Broken { meant, fault };
        Self { statement: Some(Statement { span, kind }), comment: None }
    }
}

#[derive(Debug)]
pub struct Statement {
    /// For a map, just `map {`.
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    /// The name, with its quotes.
    Puzzle(Span),
    Rules {
        name: Span,
        options: Vec<Setting>,
    },
    /// What stands between the braces.
    Map(Span),
    Start(Point),
    Goal(Point),
    Expect(Expect),
    Snapshot,
    /// The reason, with its quotes.
    Skip(Span),
    /// Knowing what was meant saves a second error that says it is missing.
    Broken {
        meant: Option<Keyword>,
        fault: Fault,
    },
}

impl Kind {
    pub fn keyword(&self) -> Option<Keyword> {
        Some(match self {
            Self::Puzzle(_) => Keyword::Puzzle,
            Self::Rules { .. } => Keyword::Rules,
            Self::Map(_) => Keyword::Map,
            Self::Start(_) => Keyword::Start,
            Self::Goal(_) => Keyword::Goal,
            Self::Expect(_) => Keyword::Expect,
            Self::Snapshot => Keyword::Snapshot,
            Self::Skip(_) => Keyword::Skip,
            Self::Broken { meant, .. } => return *meant,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub span: Span,
    pub row: Span,
    pub col: Span,
}

/// One option, such as `clock 0`.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: Span,
    pub value: Option<Span>,
}

#[derive(Debug)]
pub struct Expect {
    pub question: Span,
    pub parts: Vec<Part>,
    pub answer: Span,
    pub options: Vec<Setting>,
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub span: Span,
    pub kind: PartKind,
}

#[derive(Clone, Copy, Debug)]
pub enum PartKind {
    From(Point),
    To(Point),
    Within(Span),
}

impl PartKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::From(_) => "from",
            Self::To(_) => "to",
            Self::Within(_) => "within",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Puzzle,
    Rules,
    Map,
    Start,
    Goal,
    Expect,
    Snapshot,
    Skip,
}

impl Keyword {
    pub const ALL: [Self; 8] = [
        Self::Puzzle,
        Self::Rules,
        Self::Map,
        Self::Start,
        Self::Goal,
        Self::Expect,
        Self::Snapshot,
        Self::Skip,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Rules => "rules",
            Self::Map => "map",
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Expect => "expect",
            Self::Snapshot => "snapshot",
            Self::Skip => "skip",
        }
    }

    /// How the statement is written, for a help line.
    pub fn form(self) -> &'static str {
        match self {
            Self::Puzzle => "`puzzle \"NAME\"`",
            Self::Rules => "`rules tunnel` or `rules warp`, then optionally `with OPTION, OPTION`",
            Self::Map => "`map {` on one line, then a row a line, then `}`",
            Self::Start => "`start (ROW, COL)`",
            Self::Goal => "`goal (ROW, COL)`",
            Self::Expect => {
                "`expect time [from (R, C)] [to (R, C)] = N` or \
                 `expect reachable [from (R, C)] [within N] = N`, then optionally `with OPTION, OPTION`"
            }
            Self::Snapshot => "`snapshot`, alone on its line",
            Self::Skip => "`skip \"REASON\"`",
        }
    }

    pub(super) fn starting(line: &str) -> Option<Self> {
        let word = first_word(line);
        Self::ALL.into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword.name()))
    }
}
