//! What can be asked about a grid, under any rule set.

use std::fmt;

use super::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    Time { to: Pos },
    Reachable { within: Option<u32> },
}

impl Question {
    pub const NAMES: [&str; 2] = ["time", "reachable"];

    /// The words that can follow the question with this name.
    pub fn parts(name: &str) -> &'static [&'static str] {
        match name {
            "time" => &["from", "to"],
            "reachable" => &["from", "within"],
            _ => &[],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Time { .. } => "time",
            Self::Reachable { .. } => "reachable",
        }
    }

    /// What its answer is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Time { .. } => "time",
            Self::Reachable { .. } => "count",
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time { to } => write!(f, "time to {to}"),
            Self::Reachable { within: Some(limit) } => write!(f, "reachable within {limit}"),
            Self::Reachable { within: None } => f.write_str("reachable"),
        }
    }
}

/// The answer to a question. `Display` spells it as a `.puzzle` file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// A time, or a count of cells.
    Number(u32),
    /// There is no way to the goal.
    Unreachable,
}

impl Answer {
    pub(crate) const UNREACHABLE: &str = "unreachable";

    pub(crate) fn of_time(time: Option<u32>) -> Self {
        time.map_or(Self::Unreachable, Self::Number)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Unreachable => f.pad(Self::UNREACHABLE),
        }
    }
}
