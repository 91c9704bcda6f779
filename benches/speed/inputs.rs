//! Seeded inputs.

use fastrand::Rng;

pub struct Grid {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> u8) -> Self {
        Self { side, cells: (0..side * side).map(|at| cell(at / side, at % side)).collect() }
    }

    pub fn open(side: usize) -> Self {
        Self::from_fn(side, |_, _| 0)
    }

    /// 30% walls, and open corners so that the search is not over at once.
    pub fn walls(side: usize, rng: &mut Rng) -> Self {
        let is_near_corner = |row: usize, col: usize| row + col < 4 || row + col > 2 * side - 6;
        Self::from_fn(side, |row, col| u8::from(!is_near_corner(row, col) && rng.f32() < 0.3))
    }

    /// The pads keep away from the goal, so that the search still covers most of the map.
    pub fn walls_and_pads(side: usize) -> Self {
        let rng = &mut Rng::with_seed(1);
        let mut grid = Self::walls(side, rng);
        for pad in (2..=9).flat_map(|pad| [pad; 4]) {
            grid.cells[rng.usize(1..side / 2) * side + rng.usize(1..side / 2)] = pad;
        }
        grid
    }

    pub fn snake(side: usize) -> Self {
        let gap = |row: usize| if row % 4 == 1 { side - 1 } else { 0 };
        Self::from_fn(side, |row, col| u8::from(row % 2 == 1 && row + 1 < side && col != gap(row)))
    }

    pub fn kinds(side: usize) -> [(&'static str, Self); 3] {
        [
            ("open", Self::open(side)),
            ("30% walls with pads", Self::walls_and_pads(side)),
            ("snake", Self::snake(side)),
        ]
    }

    pub fn rows(&self) -> String {
        let gap = |at: usize| if (at + 1).is_multiple_of(self.side) { '\n' } else { ' ' };
        self.cells
            .iter()
            .enumerate()
            .flat_map(|(at, cell)| [char::from(b'0' + cell), gap(at)])
            .collect()
    }

    pub fn judge_input(&self) -> String {
        format!("{}\n{}", self.side, self.rows())
    }

    pub fn puzzle(&self, statements: &str) -> String {
        format!("rules warp\nmap {{\n{}}}\n{statements}\n", self.rows())
    }
}

/// Cases of 50×50 with L = 20. Half the cells are crosses, so the fugitive gets far.
pub fn tunnel_cases(cases: usize) -> String {
    let rng = &mut Rng::with_seed(2);
    let mut text = format!("{cases}\n");
    for _ in 0..cases {
        let start = (rng.usize(..50), rng.usize(..50));
        let grid =
            Grid::from_fn(
                50,
                |row, col| if (row, col) == start || rng.bool() { 1 } else { rng.u8(..8) },
            );
        text += &format!("50 50 {} {} 20\n{}", start.0, start.1, grid.rows());
    }
    text
}
