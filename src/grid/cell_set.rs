use super::Cell;

/// A bit for each cell. A wave crosses every row of a large map, and with a byte for each cell
/// those rows would not fit the processor's caches.
pub struct CellSet(Vec<u64>);

impl CellSet {
    pub fn empty(cells: usize) -> Self {
        Self(vec![0; cells / 64 + 1])
    }

    /// The cells that are not `other`.
    pub fn all_but(cells: &[Cell], other: Cell) -> Self {
        let (chunks, rest) = cells.as_chunks();
        let mut last = [other; 64];
        last[..rest.len()].copy_from_slice(rest);
        Self(chunks.iter().chain([&last]).map(|chunk| pack(chunk, other)).collect())
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    /// Returns whether it was in the set.
    #[inline]
    pub fn remove(&mut self, index: usize) -> bool {
        let was_there = self.contains(index);
        self.0[index / 64] &= !(1 << (index % 64));
        was_there
    }
}

/// Compares eight cells at a time, as the bytes of one number.
fn pack(cells: &[Cell; 64], other: Cell) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    cells.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        let difference = u64::from_le_bytes(eight) ^ (EACH_BYTE * u64::from(other));
        // Cells are below 128, so this carries into a byte's top bit unless the byte is 0.
        let differs = (difference + EACH_BYTE * 0x7F) >> 7 & EACH_BYTE;
        bits << 8 | differs.wrapping_mul(GATHER) >> 56
    })
}
