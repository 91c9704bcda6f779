use std::fmt;

pub const MAX_COST: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Tunnel,
    Warp,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Tunnel, Self::Warp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tunnel => "tunnel",
            Self::Warp => "warp",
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

impl Default for Options {
    fn default() -> Self {
        Self { pads: Pads::Forced, cost: 1, clock: 1 }
    }
}

impl Options {
    /// The clause that turns `base` into these options, such as ` with clock 0`. Empty if they
    /// are the same.
    pub fn clause(self, base: Self) -> String {
        let changes = [
            (self.pads != base.pads).then(|| format!("pads {}", self.pads)),
            (self.cost != base.cost).then(|| format!("cost {}", self.cost)),
            (self.clock != base.clock).then(|| format!("clock {}", self.clock)),
        ];
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(", ")) }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Pads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
