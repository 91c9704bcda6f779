//! A map's rows to its cells.

use crate::model::cell::symbol;
use crate::model::{Cell, MAX_CELLS, Map, MapBuilder, Pos, Rules, plain_row};
use crate::source::text::{count, is_blank, lookalike, quote};
use crate::source::{Code, Problem, Problems, Severity, Span};
use crate::syntax::{self, RowFault};

/// As much as could be read, for the checks on coordinates.
#[derive(Default)]
pub struct ReadMap {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    /// With open cells in place of the bad ones.
    pub map: Option<Map>,
    pub start: Option<(Pos, Span)>,
    pub goal: Option<(Pos, Span)>,
    pub first_cell: Span,
}

/// Without a rule set, only the shape is checked.
pub fn read(
    text: &str,
    rules: Option<Rules>,
    opening: Span,
    body: Span,
    problems: &mut Problems,
) -> ReadMap {
    let errors_before = problems.total().errors;
    let mut reader = Reader { text, rules, problems, row: Vec::new(), read: ReadMap::default() };
    let (mut rows, mut width, mut builder) = (0, None, None);
    let mut wordy_rows = Vec::new();
    for span in row_spans(text, body) {
        let is_sound = reader.read_row(span, rows);
        let Reader { row, problems, read, .. } = &mut reader;
        if rows == 0 {
            read.first_cell =
                Span::of_char(span.start, span.of(text).chars().next().unwrap_or_default());
        }
        rows += 1;
        let Some(cols) = width.or(is_sound.then_some(row.len())) else { continue };
        width = Some(cols);
        if is_sound && row.len() != cols {
            problems.push_with(Severity::Error, || ragged(text, span, row.len(), cols));
        }
        // Short rows are padded, so one long row above many of them could fill the memory.
        if rows.saturating_mul(cols) > 2 * body.range().len() {
            builder = None;
        } else if rows * cols > MAX_CELLS {
            problems.push(too_large(opening));
            return ReadMap::default();
        } else if let (1, Some(rules)) = (rows, rules) {
            builder = Some(MapBuilder::new(
                rules,
                cols,
                (body.range().len() / span.range().len()).min(MAX_CELLS / cols),
            ));
        }
        if let (Some(builder), Some(rules)) = (&mut builder, rules) {
            row.resize(cols, rules.open());
            builder.add_row().copy_from_slice(row);
        }
        if rules == Some(Rules::Warp) && starts_like_a_comment(span.of(text)) {
            wordy_rows.push(span);
        }
    }
    let Reader { problems, mut read, .. } = reader;
    if rows == 0 {
        let problem = Problem::error(Code::EmptyMap, "this map is empty").at(opening, "no rows");
        problems.push(problem.help("put at least one row between the braces"));
    }
    read.size = width.map(|cols| (rows, cols));
    read.map = builder.map(MapBuilder::finish);
    if let Some(map) = read.map.as_ref().filter(|_| problems.total().errors == errors_before) {
        warn_of_lone_pads(text, body, map, problems);
        warn_of_comments(text, &wordy_rows, map, problems);
    }
    read
}

fn row_spans(text: &str, body: Span) -> impl Iterator<Item = Span> {
    syntax::rows(text, body).map(|row| row.cells).filter(|cells| !cells.is_empty())
}

struct Reader<'a> {
    text: &'a str,
    rules: Option<Rules>,
    problems: &'a mut Problems,
    /// The cells of the row last read.
    row: Vec<Cell>,
    read: ReadMap,
}

impl Reader<'_> {
    /// Returns whether the row's width can be trusted.
    fn read_row(&mut self, span: Span, index: usize) -> bool {
        let (text, bytes) = (self.text, span.of(self.text).as_bytes());
        if let Some(rules) = self.rules {
            self.row.resize(plain_row::width(bytes), 0);
            if plain_row::digits(rules, bytes, &mut self.row)
                || plain_row::symbols(rules, bytes, &mut self.row)
            {
                return true;
            }
        }
        self.row.clear();
        // The cells of a malformed row are most likely no cells, and get no errors of their own.
        if let Err(fault) = syntax::cells(text, span, |_, _| {}) {
            self.problems.push_with(Severity::Error, || bad_row(text, span, fault));
            return false;
        }
        let _ = syntax::cells(text, span, |at, character| {
            let Some(rules) = self.rules else { return self.row.push(0) };
            let cell = rules.cell(character);
            let here = Span::of_char(at, character);
            if rules == Rules::Warp && matches!(character, 'S' | 'G') {
                self.mark(character, Pos::new(index, self.row.len()), here);
            } else if cell.is_none() {
                self.problems.push_with(Severity::Error, || bad_cell(text, rules, here, character));
            }
            self.row.push(cell.unwrap_or(rules.open()));
        });
        true
    }

    fn mark(&mut self, marker: char, pos: Pos, span: Span) {
        let slot = if marker == 'S' { &mut self.read.start } else { &mut self.read.goal };
        let (first, _) = *slot.get_or_insert((pos, span));
        if first != pos {
            self.problems.push_with(Severity::Error, || {
                Problem::error(Code::Repeated, format!("this map has a second `{marker}`"))
                    .at(span, format!("the first is at {first}"))
                    .help("keep one; `from (R, C)` and `to (R, C)` ask about other cells")
            });
        }
    }
}

const COMMENT_HELP: &str = "inside a map `#` is a wall, and a comment starts with `//`";

/// Whether the row has a `#` with a word after it.
fn may_hold_comment(row: &str) -> bool {
    row.split_once('#').is_some_and(|(_, rest)| {
        rest.trim_start_matches(is_blank).chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
    })
}

fn ragged(text: &str, row: Span, cells: usize, cols: usize) -> Problem {
    let help = if may_hold_comment(row.of(text)) {
        COMMENT_HELP
    } else {
        "give every row the same number of cells"
    };
    Problem::error(
        Code::RaggedRow,
        format!("this row has {}, but the first has {cols}", count(cells, "cell")),
    )
    .at(row, format!("expected {}", count(cols, "cell")))
    .help(help)
}

fn bad_row(text: &str, row: Span, fault: RowFault) -> Problem {
    let problem = match fault {
        RowFault::NoCellBefore(comma) => Problem::error(Code::BadRow, "there is no cell before this comma")
            .at(comma, "a cell is missing")
            .help("write the cell (an empty one is `0`), or remove the comma"),
        RowFault::HalfPacked(word) => Problem::error(Code::BadRow, "this row is partly packed and partly separated")
            .at(word, "several cells in one word")
            .help("a cell is one character: write `0102` or `0 1 0 2`, with only blanks or commas between"),
    };
    if may_hold_comment(row.of(text)) { problem.help(COMMENT_HELP) } else { problem }
}

fn bad_cell(text: &str, rules: Rules, span: Span, character: char) -> Problem {
    let help = match (rules, character) {
        (Rules::Tunnel, '#') => "rock is `0` or `.`, and a comment inside a map starts with `//`",
        (Rules::Tunnel, 'S' | 'G') => {
            "tunnel has no markers: draw the pipe, and write `start (ROW, COL)`"
        }
        (Rules::Tunnel, _) => "a cell is a digit from 0 to 7, or one of . ┼ │ ─ └ ┌ ┐ ┘ + | -",
        (Rules::Warp, _) => {
            "a cell is floor (0 .), a wall (1 #), a pad (2-9 a-z), the start (S) or the goal (G)"
        }
    };
    Problem::error(Code::BadCell, format!("{} is not a {rules} cell", quote(span.of(text))))
        .at(span, "no such cell")
        .help(
            lookalike(character)
                .filter(|_| character > '\u{FF00}')
                .unwrap_or_else(|| help.to_owned()),
        )
}

fn too_large(opening: Span) -> Problem {
    Problem::error(Code::TooLarge, "this map is larger than the limit of 100,000,000 cells")
        .at(opening, "too large")
        .help("use a smaller map")
}

fn warn_of_lone_pads(text: &str, body: Span, map: &Map, problems: &mut Problems) {
    for pad in map.lone_pads() {
        let help = match symbol(pad) {
            's' => "did you mean `S`, the start?",
            'g' => "did you mean `G`, the goal?",
            '2'..='9' => {
                "add its partner or make it `0`; the judge promises each pad at least twice"
            }
            _ => continue,
        };
        let row = map
            .indexes_of(pad)
            .next()
            .and_then(|index| row_spans(text, body).nth(map.pos(index).row));
        let at = row
            .and_then(|row| Some(row.start + row.of(text).find(symbol(pad))?))
            .unwrap_or(body.start);
        let problem =
            Problem::warning(Code::LonePad, format!("the pad `{}` has no partner", symbol(pad)));
        problems.push(problem.at(Span::new(at, at + 1), "counts as floor").help(help));
    }
}

fn starts_like_a_comment(row: &str) -> bool {
    matches!(row.as_bytes(), [b'#', b'a'..=b'z', b'a'..=b'z', rest @ ..] if rest.iter().all(u8::is_ascii_alphanumeric))
}

/// `#ab` between other rows with `a` and `b` is a wall and two pads. `#todo` is more likely a note.
fn warn_of_comments(text: &str, rows: &[Span], map: &Map, problems: &mut Problems) {
    for &row in rows {
        let mut letters = row.of(text).chars().filter(char::is_ascii_lowercase);
        if letters.any(|letter| Rules::Warp.cell(letter).is_some_and(|pad| !map.is_linked(pad))) {
            problems.push_with(Severity::Warning, || {
                Problem::warning(Code::CommentInMap, "this row looks like a comment")
                    .at(row, "read as a wall and pads")
                    .help(COMMENT_HELP)
            });
        }
    }
}
