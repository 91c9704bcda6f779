use super::Grid;

/// With more changes than one for this many cells, a pass over the grid is the quicker way back.
const CELLS_FOR_A_CHANGE: usize = 64;

/// What a search has marked, so that the next one can take just that back.
pub struct Trail<T> {
    marks: Vec<T>,
    /// How many more marks are worth keeping, or `None` if some have not been kept.
    room: Option<usize>,
}

impl<T: Copy> Trail<T> {
    /// It keeps nothing of the first search, which is usually the only one.
    pub fn new() -> Self {
        Self { marks: Vec::new(), room: Some(0) }
    }

    #[inline(always)]
    pub fn note(&mut self, marks: &[T]) {
        if let Some(room) = self.room {
            self.room = room.checked_sub(marks.len());
            if self.room.is_some() {
                self.marks.extend_from_slice(marks);
            }
        }
    }

    /// The marks since the last call, or `None` if the caller has to start afresh.
    pub fn take_back(&mut self, grid: &Grid) -> Option<impl Iterator<Item = T>> {
        let is_whole = self.room.is_some();
        let all_room = self.room.map(|room| room + self.marks.len());
        self.room = all_room.or(Some(grid.area() / CELLS_FOR_A_CHANGE));
        Some(self.marks.drain(..)).filter(|_| is_whole)
    }
}
