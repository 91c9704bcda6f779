//! `reachable within N` among pipes. The part of a row within reach is one number, with a bit for each column,
//! so a step is a few shifts and masks for each row that one can be in.

use super::pipes::open_sides;
use super::searcher::{Method, method};
use crate::grid::{Answer, Cell, Direction, Question};
use crate::rules::{Map, Query};

/// A cell has to fit three bits.
const MAX_KINDS: usize = 8;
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

/// `None` if the rule set, the map or the question needs a search.
pub fn answer(map: &Map, Query { walk, question }: Query) -> Option<Answer> {
    let Question::Reachable { within: Some(hours) } = question else { return None };
    let Method::Pipes(start) = method(map, walk) else { return None };
    let from = map.pos(start);
    let steps = hours.checked_sub(walk.options.clock)? as usize;
    let cells = &map.rules().cells;
    if cells.count() > MAX_KINDS || steps > MAX_STEPS {
        return None;
    }
    let sides = open_sides(cells);
    let masks: [[u64; 4]; MAX_KINDS] = std::array::from_fn(|pipe| {
        Direction::ALL.map(|side| if sides[pipe].has(side) { u64::MAX } else { 0 })
    });
    let first = from.col.saturating_sub(steps);
    // Whole groups of eight are the quickest to read.
    let width = (from.col + steps + 1 - first).next_multiple_of(8).min(map.cols() - first);
    let in_map = u64::MAX >> (MAX_COLS - width);
    let top = from.row.saturating_sub(steps);
    let height = map.rows().min(from.row + steps + 1) - top;
    // One more row, of walls, lies below the last.
    let mut rows = [Row::default(); 2 * MAX_STEPS + 2];
    let mut open_down = 0;
    for (index, row) in rows[..height].iter_mut().enumerate() {
        let [up, down, left, right] =
            open_columns(bit_planes(&map.row(top + index)[first..][..width]), &masks);
        row.joins_right = right & ((left & in_map) >> 1);
        row.joins_up = up & open_down;
        open_down = down;
    }
    let start = from.row - top;
    rows[start].reached = 1 << (from.col - first);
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

/// For each direction, the columns that open that way. `masks` says the same for each pipe.
#[inline(always)]
fn open_columns(planes: [u64; 3], masks: &[[u64; 4]; MAX_KINDS]) -> [u64; 4] {
    let mut open = [0; 4];
    for (pipe, masks) in masks.iter().enumerate() {
        let matching = |bit: usize| if pipe >> bit & 1 == 1 { planes[bit] } else { !planes[bit] };
        let columns = matching(0) & matching(1) & matching(2);
        for (open, mask) in open.iter_mut().zip(masks) {
            *open |= columns & mask;
        }
    }
    open
}
