//! One case of a judge's input, and whether a check can be sent as one.

use crate::grid::{Pos, Question};
use crate::rules::judge::{Asked, Name};
use crate::rules::{MAX_NAMES, Map, Options, Query, Rules};

/// The cases that one run is given.
pub type Input = Vec<Case>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case<M = Map> {
    pub map: M,
    /// The top left cell, unless the input states it.
    pub start: Pos,
    /// For each of the rule set's own names.
    pub numbers: [u32; MAX_NAMES],
}

impl<M> Case<M> {
    pub fn new(map: M) -> Self {
        Self { map, start: Pos::default(), numbers: [0; MAX_NAMES] }
    }

    /// The same numbers with another map.
    pub fn on<N>(&self, map: N) -> Case<N> {
        Case { map, start: self.start, numbers: self.numbers }
    }
}

impl Case {
    pub fn as_ref(&self) -> Case<&Map> {
        self.on(&self.map)
    }
}

impl<'a> Case<&'a Map> {
    pub fn goal(&self) -> Pos {
        self.map.bottom_right()
    }

    pub fn number(&self, name: Name) -> u32 {
        match name {
            Name::Rows | Name::Side => self.map.rows() as u32,
            Name::Cols => self.map.cols() as u32,
            Name::StartRow => self.start.row as u32,
            Name::StartCol => self.start.col as u32,
            Name::Own(index) => self.numbers[index],
        }
    }

    /// What the judge asks about it.
    pub fn query(&self, options: Options) -> Query {
        let question = match self.map.rules().judge().questions()[0] {
            Asked::Time => Question::Time { to: self.goal() },
            Asked::Reachable(name) => Question::Reachable { within: Some(self.numbers[name]) },
        };
        Query { from: self.start, options, question }
    }

    /// The case that asks this query, options aside, or why the judge has no such case.
    pub fn asking(map: &'a Map, query: Query) -> Result<Self, String> {
        let rules = map.rules();
        let judge = rules.judge();
        let mut case = Self::new(map);
        if judge.states(Name::StartRow) {
            case.start = query.from;
        }
        if let (Asked::Reachable(name), Question::Reachable { within: Some(limit) }) =
            (judge.questions()[0], query.question)
        {
            // A limit before the start is no valid input.
            case.numbers[name] = limit.max(rules.defaults.clock);
        }
        if case.query(query.options) != query {
            return Err(format!("the judge asks only {}", asks(rules)));
        }
        if judge.states(Name::Side) && map.rows() != map.cols() {
            return Err("the judge's maps are square".to_owned());
        }
        if map.kinds().iter().any(|cell| judge.forbids(cell)) {
            let forbidden = rules.cells.all().filter(|&cell| judge.forbids(cell)).collect();
            return Err(format!("the judge's maps have no `{}`", rules.cells.list(forbidden)));
        }
        Ok(case)
    }
}

/// The judge's question, as in "the judge asks …".
pub fn asks(rules: &Rules) -> String {
    match rules.judge().questions()[0] {
        Asked::Time => "`time`, corner to corner".to_owned(),
        Asked::Reachable(name) => format!("`reachable within {}`", rules.names[name]),
    }
}

/// In all its maps.
pub fn cells(input: &Input) -> usize {
    input.iter().map(|case| case.map.area()).sum()
}
