//! The reader's fast path: a long input goes through a small buffer, since fresh memory for all of
//! it would cost more than the rest of the work.

use std::io::Read;

use super::case::Case;
use super::reader::{Begun, Place, Reader};
use crate::rules::Rules;
use crate::rules::judge::Cases;
use crate::source::Span;

const PIECE_BYTES: usize = 128 << 10;
/// A longer case, or an error, is left to the usual reader.
const MAX_PIECE_BYTES: usize = 32 << 20;

/// Where the fast path has stopped. Of an input with a single case, it tells nothing of use.
pub struct Stop {
    /// What has been read. Of the cases that were handed over, just the line ends are left.
    pub text: Vec<u8>,
    pub place: Place,
}

/// Like [`super::read_input`], but it stops at any error, warning or answer.
pub fn read_in_pieces(
    mut stream: impl Read,
    rules: &Rules,
    mut take: impl FnMut(Case),
) -> Result<(), Stop> {
    let mut room = PIECE_BYTES;
    let mut buffer = Vec::new();
    let mut begun = None;
    let mut lines = 0;
    // At the start of the buffer.
    let mut place = Place::default();
    while room <= MAX_PIECE_BYTES {
        let wanted = room - buffer.len();
        buffer.reserve_exact(wanted);
        let Ok(got) = (&mut stream).take(wanted as u64).read_to_end(&mut buffer) else { break };
        let is_last = got < wanted;
        let whole_lines = memchr::memrchr(b'\n', &buffer).map_or(0, |at| at + 1);
        let piece = if is_last { &buffer[..] } else { &buffer[..whole_lines] };
        let Ok(text) = str::from_utf8(piece) else { break };

        // The last case of a piece is cut short, and is read again with the next piece.
        let mut reader = Reader::new(text, rules, place.progress);
        reader.begun = begun.take();
        let (used, progress, has_ended) = reader.read_plain_cases(&mut place.taken, &mut take);
        if is_last && has_ended && reader.words.peek().is_none() {
            return Ok(());
        }
        // A single case that has ended would be read again without its first rows.
        if is_last || has_ended && rules.judge().cases == Cases::One || reader.problems.has_errors()
        {
            break;
        }
        // Its header is read again, but not the rows that it has.
        begun = reader.begun;
        if let Some(Begun { text, .. }) = &mut begun {
            buffer.drain(text.start..text.end);
            *text = Span::default();
        }
        lines += memchr::memchr_iter(b'\n', &buffer[..used]).count();
        buffer.drain(..used);
        place.progress = progress;
        if buffer.len() > room / 2 {
            room *= 2;
        }
    }
    buffer.splice(..0, std::iter::repeat_n(b'\n', lines));
    Err(Stop { text: buffer, place })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Map;
    use crate::{catalogue, judge};

    #[test]
    fn maps_that_span_pieces_are_read_whole() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for (name, cases) in [("warp", 1), ("boj7576", 1), ("boj4485", 3)] {
            let rules = &catalogue::find(name).unwrap();
            let mut case = |_| {
                Case::new(Map::from_fn(rules, 450, 450, |pos| {
                    rng.u8(..2 + u8::from(pos.row > 0)) * u8::from(pos.col > 0)
                }))
            };
            let cases: Vec<_> = (0..cases).map(&mut case).collect();
            let text = judge::input(&cases.iter().map(Case::as_ref).collect::<Vec<_>>());
            for text in [text.replace('\n', " \r\n"), text] {
                let mut read = Vec::new();
                assert!(
                    read_in_pieces(text.as_bytes(), rules, |case| read.push(case)).is_ok(),
                    "{name}"
                );
                assert!(read == cases, "{name}");
                assert!(
                    read_in_pieces(&text.as_bytes()[..2 * PIECE_BYTES], rules, drop).is_err(),
                    "{name}"
                );
            }
        }
    }
}
