//! Which kinds of cell a grid holds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::Cell;

/// Bit N of each is set if kind N occurs at least so often.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub once: u64,
    pub twice: u64,
}

impl Census {
    fn take(cells: &[Cell]) -> Self {
        let mut census = Self::default();
        for chunk in cells.chunks(128) {
            // Most chunks hold only the low, common kinds, which a vectorised `max` shows at once.
            let highest = chunk.iter().fold(0, |highest, &cell| cell.max(highest));
            if u32::from(highest) < census.twice.trailing_ones() {
                continue;
            }
            for &cell in chunk {
                census.twice |= census.once & 1 << cell;
                census.once |= 1 << cell;
            }
        }
        census
    }
}

/// Taken when it is first needed. It follows from the cells, so comparisons leave it out.
#[derive(Clone, Default)]
pub struct LazyCensus(OnceLock<Census>);

impl LazyCensus {
    pub fn of(&self, cells: &[Cell]) -> Census {
        *self.0.get_or_init(|| Census::take(cells))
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
