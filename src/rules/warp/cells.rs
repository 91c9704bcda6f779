use crate::grid::{Cell, KINDS, Pos, symbol};
use crate::rules::cells::{Cells, Spelling};

pub const FLOOR: Cell = 0;
pub const WALL: Cell = 1;
pub const FIRST_PAD: Cell = 2;
pub const LAST_DIGIT: Cell = 9;
pub const LAST_PAD: Cell = KINDS as Cell - 1;

pub static CELLS: Cells = Cells {
    spelling: Spelling::new(LAST_PAD, &[('.', FLOOR), ('·', FLOOR), ('#', WALL)]),
    highest_digit: LAST_DIGIT,
    blocked: WALL,
    blocked_name: "a wall",
    open: FLOOR,
    pads: FIRST_PAD..LAST_PAD + 1,
    has_marks: true,
    default_start: Some(Pos { row: 0, col: 0 }),
    goal_matters: true,
    describe: |cell| match cell {
        FLOOR => "floor".to_owned(),
        WALL => "wall".to_owned(),
        pad => format!("pad {}", symbol(pad)),
    },
    lone_pad_help: |pad| {
        (pad <= LAST_DIGIT)
            .then_some("add its partner or make it `0`; the judge promises each pad at least twice")
    },
    bad_cell_help: |_| "a cell is floor (0 .), a wall (1 #), a pad (2-9 a-z), the start (S) or the goal (G)",
};
