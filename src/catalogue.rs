//! The rule sets that we ship.

use std::sync::LazyLock;

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::Kinds;
use crate::rules::judge::{
    Asked, Cases, InputLine, Item, Judge, Limit, Machine, Name, Place, Quantity,
};
use crate::rules::{
    CellKind, CellType, Cells, Described, MoveRule, Options, RuleSet, Rules, Sample, Sides,
};

pub const NAMES: [&str; 2] = ["tunnel", "warp"];

pub fn all() -> impl Iterator<Item = Rules> {
    NAMES.into_iter().filter_map(find)
}

/// In any letter case.
pub fn find(name: &str) -> Option<Rules> {
    static TUNNEL: LazyLock<Rules> = LazyLock::new(declare_tunnel);
    static WARP: LazyLock<Rules> = LazyLock::new(declare_warp);
    match name.to_ascii_lowercase().as_str() {
        "tunnel" => Some(TUNNEL.clone()),
        "warp" => Some(WARP.clone()),
        _ => None,
    }
}

/// It has inputs and mistakes of its own, and so has [`warp`].
pub fn tunnel() -> Rules {
    find("tunnel").expect("it is shipped")
}

pub fn warp() -> Rules {
    find("warp").expect("it is shipped")
}

fn cell(spellings: &str, kind: CellKind) -> CellType {
    CellType::new(spellings.chars().map(String::from).collect(), kind)
}

fn pipe(spellings: &str, sides: [Direction; 2]) -> CellType {
    CellType { opens: Some(Sides::of(&sides)), ..cell(spellings, CellKind::Floor) }
}

fn sample(input: &str) -> Sample {
    Sample { input: input.to_owned() }
}

fn declare_tunnel() -> Rules {
    let cells = Cells::new(vec![
        cell("0.·", CellKind::Wall),
        cell("1┼+", CellKind::Floor),
        pipe("2│|", [Up, Down]),
        pipe("3─-", [Left, Right]),
        pipe("4└", [Up, Right]),
        pipe("5┌", [Down, Right]),
        pipe("6┐", [Down, Left]),
        pipe("7┘", [Up, Left]),
    ]);
    let hours = Name::Own(0);
    let header = vec![Name::Rows, Name::Cols, Name::StartRow, Name::StartCol, hours];
    let judge = Judge {
        input: vec![InputLine::Numbers(header), InputLine::Map],
        cases: Cases::Counted,
        prints: vec![vec![Item::Text("#{case}".to_owned()), Item::Answer(Asked::Reachable(0))]],
        limits: vec![
            Limit::Between(Quantity::Cases, 0..=50),
            Limit::Between(Quantity::Number(Name::Rows), 5..=50),
            Limit::Between(Quantity::Number(Name::Cols), 5..=50),
            Limit::Between(Quantity::Number(hours), 1..=20),
        ],
        machine: Machine { seconds: Some(3), memory_mib: Some(256), stack_mib: Some(1) },
        takes_either_reading: false,
    };
    let samples = vec![
        sample("1\n5 5 2 2 1\n00000\n00000\n00100\n00000\n00000\n"),
        sample("1\n5 5 2 2 4\n00000\n00100\n01110\n00100\n00000\n"),
    ];
    let content = RuleSet {
        cells,
        moves: vec![MoveRule::step()],
        defaults: Options { clock: 1, ..Options::default() },
        names: vec!["L".to_owned()],
        judge: Some(judge),
    };
    Rules::new(Described { name: "tunnel".to_owned(), samples, content })
}

fn declare_warp() -> Rules {
    let mut types = vec![cell("0.·", CellKind::Floor), cell("1#", CellKind::Wall)];
    types.extend(('2'..='9').chain('a'..='z').map(|pad| cell(&pad.to_string(), CellKind::Pad)));
    let cells = Cells::new(types);
    let floor = cells.of_kind(CellKind::Floor);
    let letters: Kinds = ('a'..='z').filter_map(|letter| cells.spelled(letter)).collect();
    let judge = Judge {
        input: vec![InputLine::Numbers(vec![Name::Side]), InputLine::Map],
        prints: vec![vec![Item::Answer(Asked::Time)]],
        limits: vec![
            Limit::Between(Quantity::Number(Name::Side), 2..=1000),
            Limit::On(Place::Start, floor),
            Limit::On(Place::Goal, floor),
            Limit::Between(Quantity::Count(letters), 0..=0),
            Limit::PadsPaired,
        ],
        takes_either_reading: true,
        ..Judge::default()
    };
    let samples = vec![sample("2\n00\n00\n"), sample("4\n0000\n0000\n0000\n0000\n")];
    let content = RuleSet {
        cells,
        moves: vec![MoveRule::step()],
        defaults: Options { clock: 1, ..Options::default() },
        names: Vec::new(),
        judge: Some(judge),
    };
    Rules::new(Described { name: "warp".to_owned(), samples, content })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_sets_are_equal_by_what_they_say() {
        assert_eq!(declare_warp(), warp());
        assert_ne!(tunnel(), warp());
    }
}
