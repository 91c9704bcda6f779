//! What a rule set's judge sends, asks and promises.

use std::io::Read;

use super::{Map, Options, Query};
use crate::grid::{Grid, Pos, Question};
use crate::judge_format::{Answers, Format, Reader, read_plain};
use crate::source::{Problem, Problems, Source};

type ReadCases = fn(&mut Reader<'_>, &mut dyn FnMut(Case)) -> Result<Answers, Problem>;

pub struct Judge {
    pub format: Format,
    /// The most cases that it sends in one run.
    pub max_cases: usize,
    /// Its question, as in "the judge asks …".
    pub asks: &'static str,

    pub(super) read: ReadCases,
    /// The case of a grid and its header, which [`Format::size_in_header`] has accepted.
    pub(super) case: fn(&[usize], Grid) -> Case,
    /// The line above a case's rows.
    pub(super) header: fn(&Case<&Map>) -> String,
    /// Why its format cannot express a case, if so.
    pub(super) cannot_ask: fn(&Case<&Map>) -> Option<&'static str>,
    pub(super) broken_limit: fn(&Case<&Map>) -> Option<&'static str>,
}

impl Judge {
    /// Hands over the cases one at a time, so that none has to be kept, and returns the answers
    /// that were pasted after the last. If `problems` gets an error, no case can be trusted.
    pub fn read_input(
        &self,
        source: &Source,
        problems: &mut Problems,
        mut take: impl FnMut(Case),
    ) -> Answers {
        Reader::run(source, &self.format, problems, |reader| (self.read)(reader, &mut take))
    }

    /// Like [`Self::read_input`] and faster, but only for a valid input that is just as the judge
    /// sends it. On `false`, no case can be trusted.
    pub fn read_plain_input(&self, stream: impl Read, mut take: impl FnMut(Case)) -> bool {
        let take_valid = |header: &[usize], grid| {
            let case = (self.case)(header, grid);
            (!case.map.is_blocked(case.start)).then(|| take(case))
        };
        read_plain(stream, &self.format, take_valid).is_some()
    }

    /// What it sends for these cases, of which there are from 1 to [`Self::max_cases`].
    pub fn input(&self, cases: &[Case<&Map>]) -> String {
        let mut text =
            String::with_capacity(cases.iter().map(|case| 2 * case.map.area() + 32).sum());
        if self.format.has_numbered_cases {
            text += &format!("{}\n", cases.len());
        }
        for case in cases {
            text += &(self.header)(case);
            text.push('\n');
            (0..case.map.rows()).for_each(|row| case.map.push_row(&mut text, row));
        }
        text
    }
}

/// A map with the one question that its judge asks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case<M = Map> {
    pub map: M,
    pub start: Pos,
    pub question: Question,
}

impl<M> Case<M> {
    /// The same question about another map.
    pub fn on<N>(&self, map: N) -> Case<N> {
        Case { map, start: self.start, question: self.question }
    }

    pub fn query(&self, options: Options) -> Query {
        Query { from: self.start, options, question: self.question }
    }
}

impl Case {
    pub fn as_ref(&self) -> Case<&Map> {
        self.on(&self.map)
    }
}

impl<'a> Case<&'a Map> {
    /// The case that asks this query, options aside, or why the judge has no such case.
    pub fn asking(map: &'a Map, query: Query) -> Result<Self, &'static str> {
        let case = Self { map, start: query.from, question: query.question };
        (map.rules().judge().cannot_ask)(&case).map_or(Ok(case), Err)
    }

    /// The promise of the judge's that this case breaks, if any.
    pub fn broken_limit(&self) -> Option<&'static str> {
        (self.map.rules().judge().broken_limit)(self)
    }
}

/// The words for the first of these conditions that does not hold.
pub(super) fn first_unmet(conditions: &[(bool, &'static str)]) -> Option<&'static str> {
    conditions.iter().find(|(holds, _)| !holds).map(|&(_, words)| words)
}
