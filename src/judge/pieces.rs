//! The reader's fast path: a long input goes through a small buffer, since fresh memory for all of
//! it would cost more than the rest of the work.

use std::io::Read;

use super::case::Case;
use super::reader::{Progress, Reader};
use crate::rules::Rules;
use crate::rules::judge::Cases;

const PIECE_BYTES: usize = 128 << 10;

/// Like [`super::read_input`], but only for an input without any error, warning or answer.
/// On `false`, no case can be trusted. `size` is how many bytes the stream has.
pub fn read_in_pieces(
    mut stream: impl Read,
    size: usize,
    rules: &Rules,
    mut take: impl FnMut(Case),
) -> bool {
    let mut room = if rules.judge().cases == Cases::One { size + 1 } else { PIECE_BYTES };
    let mut buffer = Vec::new();
    let mut progress = Progress::default();
    loop {
        let wanted = room - buffer.len();
        buffer.reserve_exact(wanted);
        let Ok(got) = (&mut stream).take(wanted as u64).read_to_end(&mut buffer) else {
            return false;
        };
        let is_last = got < wanted;
        let whole_lines = memchr::memrchr(b'\n', &buffer).map_or(0, |at| at + 1);
        let piece = if is_last { &buffer[..] } else { &buffer[..whole_lines] };
        let Ok(text) = str::from_utf8(piece) else { return false };

        // The last case of a piece is cut short, and is read again with the next piece.
        let mut reader = Reader::new(text, rules, progress);
        let mut used = 0;
        let has_ended = loop {
            match reader.next_case() {
                Ok(Some(_)) if reader.problems.has_errors() => return false,
                Ok(Some(case)) => take(case),
                Ok(None) => break true,
                Err(_) => break false,
            }
            used = reader.words.rest().start;
            progress = reader.progress;
        };
        if is_last {
            return has_ended && reader.words.peek().is_none();
        }
        buffer.drain(..used);
        if buffer.len() > room / 2 {
            room *= 2;
        }
    }
}
