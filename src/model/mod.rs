//! A valid puzzle and its checks.

mod layout;

pub use layout::{Layout, Patch};

use crate::grid::{Answer, Pos};
use crate::rules::{Options, Query};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub layout: Layout,
    pub start: Pos,
    pub goal: Pos,
    pub options: Options,
    pub checks: Vec<Check>,
    /// Where the `snapshot` statement stands.
    pub snapshot: Option<Span>,
    pub skip: Option<String>,
}

/// One `expect` line.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub query: Query,
    /// `None` for `?`.
    pub expected: Option<Answer>,
    pub answer_span: Span,
}
