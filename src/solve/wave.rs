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

    /// Becomes the wave after `last`. For each of its cells, `around` gives the four neighbours
    /// and whether each is stepped onto. That is as good as random, so there is no branch on it.
    #[inline]
    pub fn follow(&mut self, last: &Self, mut around: impl FnMut(usize) -> [(usize, bool); 4]) {
        let mut len = 0;
        for &cell in last.cells() {
            if self.slots.len() < len + 4 {
                self.slots.resize(2 * len + 4, 0);
            }
            let slots = &mut self.slots[len..len + 4];
            let mut taken = 0;
            for (neighbour, is_taken) in around(cell as usize) {
                slots[taken & 3] = neighbour as u32;
                taken += usize::from(is_taken);
            }
            len += taken;
        }
        self.len = len;
    }
}
