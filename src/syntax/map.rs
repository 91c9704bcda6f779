//! The inside of a map, scanned by hand for speed: `map_body` and `row` in the grammar.

use memchr::{memchr3, memmem};

use crate::source::text::is_blank;
use crate::source::{Code, Problem, Span, line_at, lines};

/// The offset of the brace, or else of the place where the map has to end without one.
pub(super) fn find_closing_brace(text: &str, mut from: usize) -> Result<usize, usize> {
    let bytes = text.as_bytes();
    while let Some(at) = memchr3(b'}', b'/', b'"', &bytes[from..]).map(|found| from + found) {
        from = match bytes[at..] {
            [b'}', ..] => return Ok(at),
            [b'/', b'/', ..] => line_at(text, at).0.end,
            [b'"', ..] if ends_in_header(&text[..at]) => return Err(at),
            _ => at + 1,
        };
    }
    Err(text.len())
}

/// Whether the text's last line is just the word `puzzle`.
fn ends_in_header(text: &str) -> bool {
    let text = text.trim_end_matches(is_blank);
    text.split_at_checked(text.len().saturating_sub("puzzle".len())).is_some_and(
        |(before, word)| {
            word.eq_ignore_ascii_case("puzzle")
                && before.trim_end_matches(is_blank).ends_with(['\n', '\r'])
        },
    )
}

/// A line of a map.
pub struct Row {
    /// Without the blanks around them, so empty if the line has none.
    pub cells: Span,
    pub comment: Option<Span>,
}

pub fn rows(text: &str, body: Span) -> impl Iterator<Item = Row> {
    let has_comments = memchr::memchr(b'/', body.of(text).as_bytes()).is_some();
    lines(text, body).map(move |line| {
        let comment = has_comments.then(|| memmem::find(line.of(text).as_bytes(), b"//")).flatten();
        let end = comment.map_or(line.end, |at| line.start + at);
        Row {
            cells: Span::new(line.start, end).trim(text),
            comment: comment.map(|_| Span::new(end, line.end).trim(text)),
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFault {
    /// A word of several cells, in a row that has other words.
    HalfPacked(Span),
    NoCellBefore(Span),
}

impl RowFault {
    pub fn problem(self) -> Problem {
        match self {
            Self::NoCellBefore(comma) => {
                Problem::error(Code::BadRow, "there is no cell before this comma")
                    .at(comma, "a cell is missing")
                    .help("write the cell (an empty one is `0`), or remove the comma")
            }
            Self::HalfPacked(word) => {
                Problem::error(Code::BadRow, "this row is partly packed and partly separated")
                    .at(word, "several cells in one word")
                    .help(
                        "a cell is one character: write `0102` or `0 1 0 2`, \
                         with only blanks or commas between",
                    )
            }
        }
    }
}

/// Calls `cell` with each cell's offset and character. Returns whether the row is packed.
pub fn cells(text: &str, row: Span, mut cell: impl FnMut(usize, char)) -> Result<bool, RowFault> {
    let (mut words, mut word, mut long_word) = (0, Span::default(), None);
    let (mut in_word, mut may_take_comma) = (false, false);
    for (at, character) in row.of(text).char_indices() {
        let here = Span::of_char(row.start + at, character);
        if character == ',' && !std::mem::take(&mut may_take_comma) {
            return Err(RowFault::NoCellBefore(here));
        } else if character == ',' || is_blank(character) {
            in_word = false;
            continue;
        } else if !in_word {
            (words, word) = (words + 1, here);
        } else if long_word.is_none_or(|long: Span| long.start == word.start) {
            long_word = Some(Span::new(word.start, here.end));
        }
        (in_word, may_take_comma) = (true, true);
        cell(here.start, character);
    }
    match long_word {
        Some(long) if words > 1 => Err(RowFault::HalfPacked(long)),
        _ => Ok(words == 1),
    }
}

#[cfg(test)]
mod tests {
    use pest::Parser;
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::seeded;
    use crate::syntax::parse::{Grammar, Rule};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn rows_follow_the_grammar(row in "[01┼, \t\u{A0}\u{3000}]{0,5}[0,]") {
            let scanned = cells(&row, Span::new(0, row.len()), |_, _| {});
            prop_assert_eq!(scanned.is_ok(), Grammar::parse(Rule::row, &row).is_ok());
        }

        #[test]
        fn a_map_ends_where_the_grammar_says(body in "(0|/|//|\\}|\"|\n|\r| |puzzle|\nPuzzle ){0,12}") {
            let end = Grammar::parse(Rule::map_body, &body).unwrap().as_str().len();
            let brace = body[end..].starts_with('}').then_some(end);
            prop_assert_eq!(find_closing_brace(&body, 0).ok(), brace);
        }
    }

    #[test]
    fn blanks_follow_the_grammar() {
        for character in ('\0'..='\u{3100}').chain('\u{FE00}'..='\u{FFFF}') {
            let parses = Grammar::parse(Rule::start, &format!("start{character}(0, 0)")).is_ok();
            assert_eq!(parses, is_blank(character), "{character:?}");
        }
    }
}
