//! Whether a case keeps what the judge promises.

use std::ops::RangeInclusive;

use super::case::Case;
use crate::rules::judge::{Limit, Place, Quantity};
use crate::rules::{Map, Rules};

impl Case<&Map> {
    /// The promise of the judge's that this case breaks, in words.
    pub fn broken_limit(&self) -> Option<String> {
        let rules = self.map.rules();
        if self.map.is_wall(self.start) {
            return Some(format!(
                "the start is not on {}",
                rules.cells.noun(self.map.get(self.start))
            ));
        }
        let broken = rules.judge().limits.iter().find(|limit| !self.keeps(limit))?;
        Some(in_words(rules, broken))
    }

    fn keeps(&self, limit: &Limit) -> bool {
        let map = self.map;
        match limit {
            Limit::Between(Quantity::Cases, _) => true,
            Limit::Between(Quantity::Number(name), range) => range.contains(&self.number(*name)),
            Limit::Between(Quantity::Count(kinds), range) => {
                range.contains(&(map.count(*kinds) as u32))
            }
            Limit::On(Place::Start, kinds) => kinds.has(map.get(self.start)),
            Limit::On(Place::Goal, kinds) => kinds.has(map.get(self.goal())),
            Limit::PadsPaired => map.lone_pads().is_empty(),
        }
    }
}

fn in_words(rules: &Rules, limit: &Limit) -> String {
    match limit {
        Limit::Between(Quantity::Cases, range) => comparison("cases", range),
        Limit::Between(Quantity::Number(name), range) => comparison(name.word(&rules.names), range),
        Limit::Between(Quantity::Count(kinds), range) => {
            comparison(&format!("the count of `{}`", rules.cells.list(*kinds)), range)
        }
        Limit::On(Place::Start, kinds) => format!("the start is on `{}`", rules.cells.list(*kinds)),
        Limit::On(Place::Goal, kinds) => format!("the goal is on `{}`", rules.cells.list(*kinds)),
        Limit::PadsPaired => "each pad occurs at least twice".to_owned(),
    }
}

fn comparison(quantity: &str, range: &RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => format!("{quantity} = {least}"),
        (0, most) => format!("{quantity} ≤ {most}"),
        (least, u32::MAX) => format!("{quantity} ≥ {least}"),
        (least, most) => format!("{least} ≤ {quantity} ≤ {most}"),
    }
}
