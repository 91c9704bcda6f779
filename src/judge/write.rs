//! A judge's input, just as it sends it.

use super::case::Case;
use crate::rules::judge::{Cases, InputLine};
use crate::rules::{Map, Rules};

/// There is at least one case, and no more than the judge sends in a run.
pub fn input(cases: &[Case<&Map>]) -> String {
    let judge = cases[0].map.rules().judge();
    let mut text = String::with_capacity(cases.iter().map(|case| 2 * case.map.area() + 32).sum());
    if judge.cases == Cases::Counted {
        text += &format!("{}\n", cases.len());
    }
    for case in cases {
        for line in &judge.input {
            match line {
                InputLine::Numbers(names) => {
                    let numbers: Vec<_> =
                        names.iter().map(|&name| case.number(name).to_string()).collect();
                    text += &numbers.join(" ");
                    text.push('\n');
                }
                InputLine::Map => push_map(&mut text, case.map),
            }
        }
    }
    text
}

fn push_map(text: &mut String, map: &Map) {
    let cells = &map.rules().cells;
    // Copying a string for each cell would take several times as long.
    let characters: Vec<Option<char>> =
        cells.all().map(|cell| cells[cell].name().parse().ok()).collect();
    for row in 0..map.rows() {
        for &cell in map.row(row) {
            match characters[usize::from(cell)] {
                Some(character) => text.push(character),
                None => text.push_str(cells[cell].name()),
            }
            text.push(' ');
        }
        text.pop();
        text.push('\n');
    }
}

/// The input in words.
pub fn layout(rules: &Rules) -> String {
    let judge = rules.judge();
    let mut parts = Vec::new();
    for line in &judge.input {
        parts.push(match line {
            InputLine::Numbers(names) => {
                let words: Vec<_> = names.iter().map(|name| name.word(&rules.names)).collect();
                format!("`{}`", words.join(" "))
            }
            InputLine::Map => "the rows of the map".to_owned(),
        });
    }
    match judge.cases {
        Cases::One => parts.join(", then "),
        Cases::Counted => {
            format!("the number of cases, then for each case {}", parts.join(" and "))
        }
    }
}
