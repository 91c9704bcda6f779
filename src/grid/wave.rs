use super::{Direction, Grid};

/// Left and right often share a word of memory, so they are kept apart.
const ORDER: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];

/// The cells that a search reaches at one time.
pub struct Wave {
    /// Longer than `len`, so that a cell can be written before it is known to count.
    slots: Vec<u32>,
    len: usize,
}

impl Wave {
    pub fn new() -> Self {
        Self { slots: vec![0; 64], len: 0 }
    }

    #[inline]
    pub fn cells(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    pub fn push(&mut self, cell: usize) {
        self.slots.resize(self.slots.len().max(self.len + 1), 0);
        self.slots[self.len] = cell as u32;
        self.len += 1;
    }

    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut kept = 0;
        for slot in 0..self.len {
            let cell = self.slots[slot];
            self.slots[kept] = cell;
            kept += usize::from(keep(cell as usize));
        }
        self.len = kept;
    }

    /// Becomes the wave after `last`. `steps` is asked about each of its cells, with a direction
    /// and the neighbour there. The answers are as good as random, so nothing branches on them.
    #[inline(always)]
    pub fn follow(
        &mut self,
        last: &Self,
        grid: &Grid,
        mut steps: impl FnMut(usize, Direction, usize) -> bool,
    ) {
        let mut len = 0;
        // Along a corridor they are not, and a branch lets the processor run ahead.
        if let [cell] = *last.cells() {
            for direction in ORDER {
                let neighbour = grid.neighbour(cell as usize, direction);
                if steps(cell as usize, direction, neighbour) {
                    self.slots[len] = neighbour as u32;
                    len += 1;
                }
            }
            self.len = len;
            return;
        }
        for &cell in last.cells() {
            if self.slots.len() < len + 4 {
                self.grow();
            }
            let cell = cell as usize;
            let slots = &mut self.slots[len..len + 4];
            let mut taken = 0;
            for direction in ORDER {
                let neighbour = grid.neighbour(cell, direction);
                slots[taken & 3] = neighbour as u32;
                taken += usize::from(steps(cell, direction, neighbour));
            }
            len += taken;
        }
        self.len = len;
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(2 * self.slots.len(), 0);
    }
}
