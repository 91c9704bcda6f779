//! The fast path for an input that is just as a judge sends it: a line for each header and each
//! row, and nothing else. It goes through a small buffer, since fresh memory for a large input
//! costs more than all the rest of the work. Any other input is for [`super::Reader`].

use std::io::Read;

use super::Format;
use crate::grid::{Cell, Grid, GridBuilder, MAX_CELLS};
use crate::syntax::plain_row;

const BUFFER_BYTES: usize = 64 << 10;
/// A row has to fit the buffer, with its blanks and its line end.
const MAX_COLS: usize = BUFFER_BYTES / 2 - 1;
/// The most that a header may have, and the blanks at the end.
const MAX_LINE_BYTES: usize = 80;
/// A header may promise rows that never come, so a larger grid grows as they do.
const MAX_RESERVED_CELLS: usize = 16 << 20;

/// Gives `take` the numbers of each header and the grid below it. `None`, from `take` or from this,
/// means that the input is not plain or not valid, and that nothing of it can be trusted.
pub fn read_plain(
    stream: impl Read,
    format: &Format,
    mut take: impl FnMut(&[usize], Grid) -> Option<()>,
) -> Option<()> {
    let mut lines = Lines { stream, buffer: vec![0; BUFFER_BYTES], start: 0, end: 0 };
    let first_line = if format.has_numbered_cases { lines.numbers()? } else { vec![1] };
    let [cases @ 1..=usize::MAX] = first_line[..] else { return None };
    for _ in 0..cases {
        let header = lines.numbers()?;
        let (rows, cols) = (format.size_in_header)(&header)?;
        if !(1..=MAX_COLS).contains(&cols) || !(1..=MAX_CELLS / cols).contains(&rows) {
            return None;
        }
        let mut builder =
            GridBuilder::new(format.blocked, cols, rows.min(MAX_RESERVED_CELLS / cols));
        for _ in 0..rows {
            lines.row(format.highest_digit, builder.add_row())?;
        }
        take(&header, builder.finish())?;
    }
    let rest = lines.ahead(MAX_LINE_BYTES)?;
    (rest.len() < MAX_LINE_BYTES && rest.iter().all(|byte| b" \r\n".contains(byte))).then_some(())
}

struct Lines<R> {
    stream: R,
    buffer: Vec<u8>,
    /// Where the bytes that have not been read yet lie in the buffer.
    start: usize,
    end: usize,
}

impl<R: Read> Lines<R> {
    /// At least this many bytes, unless the input ends first.
    #[inline(always)]
    fn ahead(&mut self, wanted: usize) -> Option<&[u8]> {
        if self.end - self.start < wanted {
            self.refill(wanted)?;
        }
        Some(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn refill(&mut self, wanted: usize) -> Option<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        while self.end < wanted {
            match self.stream.read(&mut self.buffer[self.end..]).ok()? {
                0 => break,
                count => self.end += count,
            }
        }
        Some(())
    }

    fn numbers(&mut self) -> Option<Vec<usize>> {
        let ahead = self.ahead(MAX_LINE_BYTES)?;
        let length = ahead.iter().take(MAX_LINE_BYTES).position(|&byte| byte == b'\n')?;
        let words = str::from_utf8(&ahead[..length]).ok()?.trim_end_matches([' ', '\r']).split(' ');
        let numbers =
            words.map(|word| word.parse::<u32>().ok().map(|number| number as usize)).collect();
        self.start += length + 1;
        numbers
    }

    #[inline]
    fn row(&mut self, highest: Cell, row: &mut [Cell]) -> Option<()> {
        let ahead = self.ahead(2 * row.len() + 2)?;
        let (text, after) = ahead.split_at_checked(plain_row::length(ahead, row.len()))?;
        let line_end = match after {
            [] => 0,
            [b'\n', ..] => 1,
            [b' ' | b'\r', b'\n', ..] => 2,
            [b' ', b'\r', b'\n', ..] => 3,
            _ => return None,
        };
        plain_row::digits(highest, text, row).then_some(())?;
        self.start += text.len() + line_end;
        Some(())
    }
}
