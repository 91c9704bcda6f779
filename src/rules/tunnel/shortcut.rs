//! The judge's own question, on a map of about the judge's size. A row is one number, with a bit
//! for each column, so an hour is a few shifts and masks for each row that the fugitive can be in.

use super::cells::{LAST_PIPE, opens};
use crate::grid::{Answer, Cell, Direction, Question};
use crate::rules::{Map, Query};

const MAX_COLS: usize = u64::BITS as usize;
/// Each step passes over all rows so far, so with more of them the usual search is quicker.
const MAX_STEPS: usize = 31;

#[derive(Clone, Copy, Default)]
struct Row {
    /// The pipes that join the one to their right.
    joins_right: u64,
    /// The pipes that join the one above them.
    joins_up: u64,
    reached: u64,
}

pub fn answer(map: &Map, Query { from, options, question }: Query) -> Option<Answer> {
    let Question::Reachable { within: Some(hours) } = question else { return None };
    let steps = hours.checked_sub(options.clock)? as usize;
    if map.cols() > MAX_COLS || steps > MAX_STEPS {
        return None;
    }
    let top = from.row.saturating_sub(steps);
    let height = map.rows().min(from.row + steps + 1) - top;
    // One more row, of rock, lies below the last.
    let mut rows = [Row::default(); 2 * MAX_STEPS + 2];
    let mut open_down = 0;
    for (index, row) in rows[..height].iter_mut().enumerate() {
        let planes = bit_planes(map.row(top + index));
        let open = |direction| open_towards(planes, direction);
        row.joins_right = open(Direction::Right) & (open(Direction::Left) >> 1);
        row.joins_up = open(Direction::Up) & open_down;
        open_down = open(Direction::Down);
    }
    let start = from.row - top;
    rows[start].reached = 1 << from.col;
    for step in 1..=steps {
        let mut above = 0;
        for index in start.saturating_sub(step)..height.min(start + step + 1) {
            let Row { joins_right, joins_up, reached } = rows[index];
            let below = rows[index + 1];
            let sideways = ((reached & joins_right) << 1) | ((reached >> 1) & joins_right);
            let up_or_down = (above & joins_up) | (below.reached & below.joins_up);
            rows[index].reached |= sideways | up_or_down;
            above = reached;
        }
    }
    Some(Answer::Number(rows[..height].iter().map(|row| row.reached.count_ones()).sum()))
}

/// For each of the three bits of a pipe's number, the columns in which it is set.
fn bit_planes(pipes: &[Cell]) -> [u64; 3] {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = pipes.as_chunks();
    let rest = rest.iter().rev().fold(0, |bytes, &pipe| bytes << 8 | u64::from(pipe));
    let mut planes = [0; 3];
    for bytes in [rest].into_iter().chain(eights.iter().rev().copied().map(u64::from_le_bytes)) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            let gathered = ((bytes >> bit) & LOWEST_BITS).wrapping_mul(GATHER) >> 56;
            *plane = (*plane << 8) | gathered;
        }
    }
    planes
}

#[inline(always)]
fn open_towards(planes: [u64; 3], direction: Direction) -> u64 {
    let columns_of = |pipe: Cell| {
        let matching = |bit: usize| if pipe >> bit & 1 == 1 { planes[bit] } else { !planes[bit] };
        matching(0) & matching(1) & matching(2)
    };
    let open_pipes = (0..LAST_PIPE + 1).filter(|&pipe| opens(pipe, direction));
    open_pipes.fold(0, |columns, pipe| columns | columns_of(pipe))
}
