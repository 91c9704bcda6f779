//! The judges' formats: their input, their output and their limits.

mod answers;
mod input;
mod words;

use std::fmt::Write;
use std::ops::RangeInclusive;

pub use answers::read_answers;
pub use input::read_input;

use crate::model::cell::{FLOOR, symbol};
use crate::model::{Answer, Map, Options, Pos, Query, Question, Rules};

/// How many tunnel cases the judge sends in one run.
pub const MAX_CASES: usize = 50;
pub const TUNNEL_SIDES: RangeInclusive<usize> = 5..=50;
pub const TUNNEL_HOURS: RangeInclusive<u32> = 1..=20;
pub const WARP_SIDES: RangeInclusive<usize> = 2..=1000;

/// A map with the one question that its judge asks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case<M = Map> {
    pub map: M,
    pub start: Pos,
    /// Tunnel's L. Warp has none.
    pub hours: Option<u32>,
}

/// Why a check cannot be put to a program that reads the judge's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unsendable {
    NotWithin,
    NotCornerToCorner,
    NotSquare,
    LetterPads,
    OtherOptions,
}

impl Unsendable {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NotWithin => "the judge asks only `reachable within L`, L ≥ 1",
            Self::NotCornerToCorner => "the judge asks only `time`, corner to corner",
            Self::NotSquare => "the judge's maps are square",
            Self::LetterPads => "the judge's pads are digits",
            Self::OtherOptions => "its options differ from --pads, --cost, --clock",
        }
    }
}

impl Case {
    pub fn warp(map: Map) -> Self {
        Self { map, start: Pos::default(), hours: None }
    }

    pub fn as_ref(&self) -> Case<&Map> {
        Case { map: &self.map, start: self.start, hours: self.hours }
    }
}

impl<'a> Case<&'a Map> {
    /// The case that asks this query, options aside.
    pub fn asking(map: &'a Map, query: Query) -> Result<Self, Unsendable> {
        let start = query.from;
        match (map.rules(), query.question) {
            (Rules::Tunnel, Question::Reachable { within: hours @ Some(1..) }) => {
                Ok(Self { map, start, hours })
            }
            (Rules::Tunnel, _) => Err(Unsendable::NotWithin),
            (Rules::Warp, Question::Time { to })
                if start == Pos::default() && to == map.bottom_right() =>
            {
                if map.rows() != map.cols() {
                    Err(Unsendable::NotSquare)
                } else if map.pads().any(|pad| pad > Rules::Warp.highest_digit()) {
                    Err(Unsendable::LetterPads)
                } else {
                    Ok(Self { map, start, hours: None })
                }
            }
            (Rules::Warp, _) => Err(Unsendable::NotCornerToCorner),
        }
    }

    pub fn query(&self, options: Options) -> Query {
        let question = match self.map.rules() {
            Rules::Tunnel => Question::Reachable { within: self.hours },
            Rules::Warp => Question::Time { to: self.map.bottom_right() },
        };
        Query { from: self.start, options, question }
    }

    /// The promise of the judge's that this case breaks, if any.
    pub fn broken_limit(&self) -> Option<&'static str> {
        let map = self.map;
        let limits: &[(bool, &str)] = match map.rules() {
            Rules::Tunnel => &[
                (
                    TUNNEL_SIDES.contains(&map.rows()) && TUNNEL_SIDES.contains(&map.cols()),
                    "5 ≤ N, M ≤ 50",
                ),
                (self.hours.is_some_and(|hours| TUNNEL_HOURS.contains(&hours)), "1 ≤ L ≤ 20"),
                (!map.is_blocked(self.start), "the start is on a pipe"),
            ],
            Rules::Warp => &[
                (WARP_SIDES.contains(&map.rows()), "2 ≤ N ≤ 1000"),
                (map.lone_pads().next().is_none(), "each pad occurs at least twice"),
                (
                    map.get(self.start) == FLOOR && map.get(map.bottom_right()) == FLOOR,
                    "both corners are floor",
                ),
            ],
        };
        limits.iter().find(|(holds, _)| !holds).map(|&(_, limit)| limit)
    }
}

/// What the judge sends for these cases: one of warp, or any number of tunnel.
pub fn input(cases: &[Case<&Map>]) -> String {
    let mut text = String::with_capacity(cases.iter().map(|case| 2 * case.map.area() + 32).sum());
    if cases.first().is_some_and(|case| case.map.rules() == Rules::Tunnel) {
        let _ = writeln!(text, "{}", cases.len());
    }
    for Case { map, start, hours } in cases {
        let _ = match hours {
            Some(hours) => {
                writeln!(text, "{} {} {} {} {hours}", map.rows(), map.cols(), start.row, start.col)
            }
            None => writeln!(text, "{}", map.rows()),
        };
        (0..map.rows()).for_each(|row| push_row(&mut text, map, row));
    }
    text
}

/// A row as digits with spaces between them, and its line end.
pub fn push_row(text: &mut String, map: &Map, row: usize) {
    text.extend(map.row(row).iter().flat_map(|&cell| [symbol(cell), ' ']));
    text.pop();
    text.push('\n');
}

/// The judge's number for an answer.
pub fn number(answer: Answer) -> i64 {
    match answer {
        Answer::Number(number) => number.into(),
        Answer::Unreachable => -1,
    }
}

/// What the judge expects for these answers.
pub fn output(rules: Rules, answers: &[Answer]) -> String {
    let mut text = String::new();
    for (case, &answer) in (1..).zip(answers) {
        let _ = match rules {
            Rules::Tunnel => writeln!(text, "#{case} {}", number(answer)),
            Rules::Warp => writeln!(text, "{}", number(answer)),
        };
    }
    text
}
