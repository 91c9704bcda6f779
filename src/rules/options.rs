//! The options of the language. Each rule set says which of them it takes.

use std::fmt;

pub const MAX_COST: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionName {
    Clock,
    Pads,
    Cost,
}

impl OptionName {
    pub const ALL: [Self; 3] = [Self::Clock, Self::Pads, Self::Cost];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Pads => "pads",
            Self::Cost => "cost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pads {
    Forced,
    Optional,
}

impl Pads {
    pub const ALL: [Self; 2] = [Self::Forced, Self::Optional];

    pub fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Optional => "optional",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Forced => Self::Optional,
            Self::Optional => Self::Forced,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Options {
    pub pads: Pads,
    /// The time that a jump takes, at most [`MAX_COST`].
    pub cost: u32,
    /// The time at the start cell: 0 or 1.
    pub clock: u32,
}

/// What a rule set has unless it says otherwise.
impl Default for Options {
    fn default() -> Self {
        Self { pads: Pads::Forced, cost: 1, clock: 0 }
    }
}

impl Options {
    /// One option as it is written, such as `clock 0`.
    pub fn setting(self, name: OptionName) -> String {
        let value = match name {
            OptionName::Clock => self.clock.to_string(),
            OptionName::Pads => self.pads.to_string(),
            OptionName::Cost => self.cost.to_string(),
        };
        format!("{} {value}", name.as_str())
    }

    /// The clause that turns `base` into these options, such as ` with clock 0`. Empty if they
    /// are the same.
    pub fn clause(self, base: Self) -> String {
        let changes: Vec<_> = [OptionName::Pads, OptionName::Cost, OptionName::Clock]
            .into_iter()
            .filter(|&name| self.setting(name) != base.setting(name))
            .map(|name| self.setting(name))
            .collect();
        if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(", ")) }
    }
}

impl fmt::Display for Pads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
