//! A rule set as plain data: its cells, its moves, its defaults and its judge.

mod cells;
pub mod judge;
mod map;
mod moves;
mod options;
mod readings;
mod spelling;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

pub use cells::{CellKind, CellType, Cells, Sides};
use judge::{Asked, Judge, Limit, Name};
pub use map::{Map, Query};
pub use moves::MoveRule;
pub use options::{MAX_COST, OptionName, Options, Pads};
pub use readings::{Assumed, Reading};
pub use spelling::Spelling;

use crate::grid::{Cell, Pos};

/// The most names that a rule set may have for numbers of its own, such as tunnel's `L`.
pub const MAX_NAMES: usize = 8;

/// A rule set, which is cheap to clone. Two are equal if they say the same, whatever their names.
#[derive(Clone)]
pub struct Rules(Arc<Described>);

/// A rule set with what only describes it.
pub struct Described {
    pub name: String,
    pub samples: Vec<Sample>,
    pub content: RuleSet,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub cells: Cells,
    pub moves: Vec<MoveRule>,
    pub defaults: Options,
    /// Of its own numbers. A [`Name::Own`] is an index into these.
    pub names: Vec<String>,
    pub judge: Option<Judge>,
}

/// An input of the judge's on which a program is tried first.
pub struct Sample {
    pub input: String,
}

impl Rules {
    pub fn new(described: Described) -> Self {
        Self(Arc::new(described))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn samples(&self) -> &[Sample] {
        &self.0.samples
    }
}

impl RuleSet {
    /// For a rule set that is known to have one.
    pub fn judge(&self) -> &Judge {
        self.judge.as_ref().expect("only a rule set with a judge has cases")
    }

    /// In the order that a snapshot lists them.
    pub fn options(&self) -> Vec<OptionName> {
        let mut options = vec![OptionName::Clock];
        if !self.cells.of_kind(CellKind::Pad).is_empty() {
            options.extend([OptionName::Pads, OptionName::Cost]);
        }
        options
    }

    pub fn takes(&self, option: OptionName) -> bool {
        self.options().contains(&option)
    }

    /// `None` if a puzzle has to give its start.
    pub fn default_start(&self) -> Option<Pos> {
        match &self.judge {
            Some(judge) if judge.states(Name::StartRow) => None,
            _ => Some(Pos::default()),
        }
    }

    /// Whether the time to the goal is of interest when no check asks for it.
    pub fn goal_matters(&self) -> bool {
        self.judge.as_ref().is_none_or(|judge| judge.questions().contains(&Asked::Time))
    }

    /// Whether a pad without a partner is likely a slip.
    pub fn pairs_its_pads(&self) -> bool {
        self.judge.as_ref().is_some_and(|judge| judge.limits.contains(&Limit::PadsPaired))
    }

    /// Whether the judge's input can hold this cell.
    pub fn sends(&self, cell: Cell) -> bool {
        self.judge.as_ref().is_some_and(|judge| !judge.forbids(cell))
    }
}

impl Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        &self.0.content
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.content == other.0.content
    }
}

impl Eq for Rules {}

/// Every map is hashed with its rule set, so this has to be quick.
impl Hash for Rules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.cells.count(), self.defaults).hash(hasher);
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
