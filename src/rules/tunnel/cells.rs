use crate::grid::{Cell, Direction};
use crate::rules::cells::{Cells, Spelling};

pub const ROCK: Cell = 0;
pub const CROSS: Cell = 1;
pub const LAST_PIPE: Cell = 7;

pub static CELLS: Cells = Cells {
    spelling: Spelling::new(LAST_PIPE, &DRAWN),
    highest_digit: LAST_PIPE,
    blocked: ROCK,
    blocked_name: "rock",
    open: CROSS,
    pads: 0..0,
    has_marks: false,
    default_start: None,
    goal_matters: false,
    describe: |pipe| {
        let sides =
            Direction::ALL.into_iter().filter(|&side| opens(pipe, side)).map(Direction::name);
        match sides.collect::<Vec<_>>().join(", ") {
            sides if sides.is_empty() => "rock".to_owned(),
            sides => format!("pipe {pipe}, open {sides}"),
        }
    },
    lone_pad_help: |_| None,
    bad_cell_help: |character| match character {
        '#' => "rock is `0` or `.`, and a comment inside a map starts with `//`",
        'S' | 'G' => "tunnel has no marks: draw the pipe, and write `start (ROW, COL)`",
        _ => "a cell is a digit from 0 to 7, one of . + | -, or a pipe in box-drawing characters",
    },
};

#[rustfmt::skip]
const DRAWN: [(char, Cell); 12] = [
    ('┼', CROSS), ('│', 2), ('─', 3), ('└', 4), ('┌', 5), ('┐', 6), ('┘', 7), ('·', ROCK),
    ('+', CROSS), ('|', 2), ('-', 3), ('.', ROCK),
];

#[inline]
pub fn opens(pipe: Cell, direction: Direction) -> bool {
    // Bit N stands for pipe N.
    let pipes: u8 = match direction {
        Direction::Up => 0b1001_0110,
        Direction::Down => 0b0110_0110,
        Direction::Left => 0b1100_1010,
        Direction::Right => 0b0011_1010,
    };
    pipes >> (pipe & 7) & 1 == 1
}
