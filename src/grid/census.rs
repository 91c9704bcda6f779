//! Which kinds of cell a grid holds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Cell, FRAME, Kinds};

/// The kinds that occur at least so often.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub once: Kinds,
    pub twice: Kinds,
}

impl Census {
    fn take(cells: &[Cell]) -> Self {
        let mut census = Self::default();
        // Every kind below this one has been seen twice.
        let mut first_rare = 0;
        for chunk in cells.chunks(128) {
            // Most chunks hold only the low, common kinds, which a vectorised `max` shows at once.
            // Adding 1 makes the frame the lowest of all.
            if chunk.iter().fold(0, |highest, &cell| cell.wrapping_add(1).max(highest))
                <= first_rare
            {
                continue;
            }
            for &cell in chunk {
                if cell == FRAME || census.twice.has(cell) {
                    continue;
                }
                if census.once.has(cell) {
                    census.twice.add(cell);
                }
                census.once.add(cell);
            }
            while census.twice.has(first_rare) {
                first_rare += 1;
            }
        }
        census
    }
}

/// Taken when it is first needed. It follows from the cells, so comparisons leave it out.
#[derive(Clone, Default)]
pub struct LazyCensus(OnceLock<Census>);

impl LazyCensus {
    pub fn of(&self, cells: &[Cell]) -> &Census {
        self.0.get_or_init(|| Census::take(cells))
    }
}

impl PartialEq for LazyCensus {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LazyCensus {}

impl Hash for LazyCensus {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for LazyCensus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
