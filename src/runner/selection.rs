//! Which puzzles and files take part.

use std::str::FromStr;

use crate::rules::Rules;
use crate::source::text::hash;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// An id has to match one of these, if there are any.
    pub filters: Vec<String>,
    pub exact: bool,
    /// An id must hold none of these.
    pub skips: Vec<String>,
    pub rules: Option<Rules>,
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.filters.is_empty() && self.skips.is_empty() && self.rules.is_none()
    }

    /// A name or a rule set that cannot be read might match, so it does.
    pub fn holds(&self, file: &str, name: Option<&str>, rules: Option<Rules>) -> bool {
        let matches = |name| {
            let id = super::outcome::id(file, Some(name));
            self.filters
                .iter()
                .any(|filter| if self.exact { id == *filter } else { id.contains(filter) })
        };
        self.rules.zip(rules).is_none_or(|(wanted, rules)| wanted == rules)
            && (self.filters.is_empty() || name.is_none_or(matches))
            && !self.skips.iter().any(|skip| super::outcome::id(file, name).contains(skip))
    }
}

/// Shard `index` of `count`, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Partition {
    index: u64,
    count: u64,
}

impl Partition {
    pub fn holds(self, file: &str) -> bool {
        hash(file.as_bytes()) % self.count == self.index - 1
    }
}

impl FromStr for Partition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write K/N with K from 1 to N, such as 2/4")
    }
}

impl std::fmt::Display for Partition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
