//! What a rule set's judge sends, asks and promises.

use std::ops::RangeInclusive;

use crate::grid::{Cell, Kinds};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judge {
    /// The lines of one case.
    pub input: Vec<InputLine>,
    pub cases: Cases,
    /// The lines of one case's output.
    pub prints: Vec<Vec<Item>>,
    pub limits: Vec<Limit>,
    pub machine: Machine,
    /// Whether it accepts either [`super::Reading`].
    pub takes_either_reading: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputLine {
    Numbers(Vec<Name>),
    Map,
}

/// A number of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Rows,
    Cols,
    /// Both the rows and the columns.
    Side,
    StartRow,
    StartCol,
    /// An index into the rule set's names.
    Own(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cases {
    #[default]
    One,
    /// Their number comes first.
    Counted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// `{case}` in it stands for the case's number.
    Text(String),
    Answer(Asked),
}

/// A question, as it is asked about every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    Time,
    /// With the index of the name that gives its `within`.
    Reachable(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit {
    Between(Quantity, RangeInclusive<u32>),
    On(Place, Kinds),
    PadsPaired,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Number(Name),
    Cases,
    Count(Kinds),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Start,
    Goal,
}

/// What the judge allows one run, as far as that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    pub seconds: Option<u32>,
    pub memory_mib: Option<u32>,
    pub stack_mib: Option<u32>,
}

impl Name {
    /// As it is written. `own` are the rule set's names.
    pub fn word(self, own: &[String]) -> &str {
        match self {
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Side => "side",
            Self::StartRow => "start.row",
            Self::StartCol => "start.col",
            Self::Own(index) => &own[index],
        }
    }
}

impl Judge {
    /// The numbers in a case's input, in order.
    pub fn numbers(&self) -> impl Iterator<Item = Name> {
        self.input.iter().flat_map(|line| match line {
            InputLine::Numbers(names) => names.iter().copied(),
            InputLine::Map => [].iter().copied(),
        })
    }

    pub fn states(&self, name: Name) -> bool {
        self.numbers().any(|stated| stated == name)
    }

    pub fn questions(&self) -> Vec<Asked> {
        let mut questions = Vec::new();
        for item in self.prints.iter().flatten() {
            if let Item::Answer(asked) = item {
                questions.push(*asked);
            }
        }
        questions
    }

    /// Whether each case's output begins with `#` and its number.
    pub fn numbers_its_answers(&self) -> bool {
        let first = self.prints.first().and_then(|line| line.first());
        matches!(first, Some(Item::Text(text)) if text.starts_with("#{case}"))
    }

    /// What all its limits together leave of a quantity.
    pub fn range(&self, quantity: Quantity) -> RangeInclusive<u32> {
        let mut least = 0;
        let mut most = u32::MAX;
        for limit in &self.limits {
            if let Limit::Between(limited, range) = limit
                && *limited == quantity
            {
                least = least.max(*range.start());
                most = most.min(*range.end());
            }
        }
        least..=most
    }

    /// The rows, and the columns, that a map may have.
    pub fn sides(&self) -> [RangeInclusive<usize>; 2] {
        let side = self.range(Quantity::Number(Name::Side));
        [Name::Rows, Name::Cols].map(|name| {
            let own = self.range(Quantity::Number(name));
            *own.start().max(side.start()).max(&1) as usize..=*own.end().min(side.end()) as usize
        })
    }

    /// The most cases that it sends in one run.
    pub fn max_cases(&self) -> usize {
        match self.cases {
            Cases::One => 1,
            Cases::Counted => *self.range(Quantity::Cases).end() as usize,
        }
    }

    /// Whether the count of this cell is limited to 0.
    pub fn forbids(&self, cell: Cell) -> bool {
        self.limits.iter().any(|limit| {
            matches!(limit, Limit::Between(Quantity::Count(kinds), range) if kinds.has(cell) && *range.end() == 0)
        })
    }
}
