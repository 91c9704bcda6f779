use std::ops::RangeInclusive;

use super::cells::{FLOOR, LAST_DIGIT, WALL};
use crate::grid::{Pos, Question};
use crate::judge_format::{Format, Reader};
use crate::rules::judge::first_unmet;
use crate::rules::{Case, Judge, Map, Rules};
use crate::source::Problem;

pub const SIDES: RangeInclusive<usize> = 2..=1000;

pub static JUDGE: Judge = Judge {
    format: Format {
        name: "warp",
        layout: "N, then N rows of N digits",
        has_numbered_cases: false,
        size_in_header: |numbers| match *numbers {
            [side] => Some((side, side)),
            _ => None,
        },
        has_unreachable: true,
        highest_digit: LAST_DIGIT,
        blocked: WALL,
        open: FLOOR,
    },
    max_cases: 1,
    asks: "the `time` from corner to corner of a square map",

    read: |reader, take| reader.only_case(read_case, take),
    case: |_, grid| case(Map::new(Rules::Warp, grid)),
    header: |case| case.map.rows().to_string(),
    cannot_ask: |Case { map, start, question }| {
        first_unmet(&[
            (
                *start == Pos::default() && *question == Question::Time { to: map.bottom_right() },
                "the judge asks only `time`, corner to corner",
            ),
            (map.rows() == map.cols(), "the judge's maps are square"),
            (map.pads().all(|pad| pad <= LAST_DIGIT), "the judge's pads are digits"),
        ])
    },
    broken_limit: |Case { map, start, .. }| {
        first_unmet(&[
            (SIDES.contains(&map.rows()), "2 ≤ N ≤ 1000"),
            (map.lone_pads().next().is_none(), "each pad occurs at least twice"),
            (
                map.get(*start) == FLOOR && map.get(map.bottom_right()) == FLOOR,
                "both corners are floor",
            ),
        ])
    },
};

/// The judge's case for a map: from corner to corner.
pub fn case(map: Map) -> Case {
    Case { start: Pos::default(), question: Question::Time { to: map.bottom_right() }, map }
}

fn read_case(reader: &mut Reader<'_>) -> Result<Case, Problem> {
    let (side, span) = reader.positive("N, the side of the map")?;
    let first_cell = reader.next_character().unwrap_or(span);
    let case = case(Map::new(Rules::Warp, reader.grid(side, side, span)?));
    if case.map.is_blocked(case.start) {
        let problem =
            reader.error("the start, (0, 0), is on a wall").at(first_cell, "this is a wall");
        reader.note(problem.help("make the top left cell `0`"))?;
    }
    Ok(case)
}
