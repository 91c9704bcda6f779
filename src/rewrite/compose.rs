//! Writes a judge's cases as puzzles, in the layout of `puzzle fmt`.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::Range;

use super::tiling::Tiling;
use crate::grid::{Answer, Pos, Question};
use crate::judge::{self, Case};
use crate::rules::{Map, Options};
use crate::source::text::visible;

/// An answer, or `None` for `?`, and the options under which it holds.
pub type Expectation = (Options, Option<Answer>);

#[derive(Default)]
pub struct Composer {
    text: String,
    /// The names that are taken.
    pub names: HashSet<String>,
    /// Whether each puzzle gives its start and its goal, so as not to get those of a file's defaults.
    pub gives_ends: bool,
    /// Whether every map is typed out, even where a tile would do.
    pub types_out: bool,
}

impl Composer {
    pub fn blank_line(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    pub fn comment(&mut self, line: &str) {
        let _ = writeln!(self.text, "{}", format!("# {}", visible(line)).trim_end());
    }

    /// The first expectation's options become the puzzle's. `name` must have no control characters,
    /// and gets a number if it is taken.
    pub fn puzzle(&mut self, name: &str, case: &Case<&Map>, expectations: &[Expectation]) {
        self.blank_line();
        let name = self.free_name(name).replace('\\', "\\\\").replace('"', "\\\"");
        let Case { map, start, .. } = *case;
        let defaults = map.rules().defaults;
        let options = expectations.first().map_or(defaults, |&(options, _)| options);

        let clause = options.clause(defaults);
        let _ = writeln!(self.text, "puzzle \"{name}\"\nrules {}{clause}", map.rules());
        if self.gives_ends || map.rules().default_start() != Some(start) {
            let _ = writeln!(self.text, "start {start}");
        }
        if self.gives_ends {
            let _ = writeln!(self.text, "goal {}", map.bottom_right());
        }
        self.map(map);
        let question = match case.query(options).question {
            Question::Time { to } if to == map.bottom_right() => "time".to_owned(),
            question => question.to_string(),
        };
        for (own, answer) in expectations {
            let answer = answer.map_or("?".to_owned(), |answer| answer.to_string());
            let _ = writeln!(self.text, "expect {question} = {answer}{}", own.clause(options));
        }
    }

    fn free_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.names.insert(name.clone()) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }

    fn map(&mut self, map: &Map) {
        let (rows, cols) = (map.rows(), map.cols());
        let tiling = if self.types_out { None } else { Tiling::of(map) };
        let Some(Tiling { tile, patches }) = tiling else {
            return self.block("map", map, 0..rows, 0..cols);
        };
        self.piece(&format!("map tiled {rows}x{cols}"), &tile, 0..tile.rows(), 0..tile.cols());
        for (rows, cols) in patches {
            self.piece(&format!("patch {}", Pos::new(rows.start, cols.start)), map, rows, cols);
        }
    }

    /// A tile or a patch of one row takes one line.
    fn piece(&mut self, opening: &str, map: &Map, rows: Range<usize>, cols: Range<usize>) {
        if rows.len() > 1 {
            return self.block(opening, map, rows, cols);
        }
        let row: String = map.row(rows.start)[cols]
            .iter()
            .flat_map(|&cell| [map.rules().cells[cell].symbol(), ' '])
            .collect();
        let _ = writeln!(self.text, "{opening} {{ {row}}}");
    }

    fn block(&mut self, opening: &str, map: &Map, rows: Range<usize>, cols: Range<usize>) {
        let declared = &map.rules().cells;
        let symbols: Vec<char> = declared.all().map(|cell| declared[cell].symbol()).collect();
        let cells = |row| map.row(row)[cols.clone()].iter().map(|&cell| symbols[usize::from(cell)]);
        let spaced = |row| cells(row).flat_map(|cell| [' ', cell]);
        // With blanks, such a row would get the warning `pasted_header`.
        let header = judge::size_in_header(map.rules(), &spaced(rows.start).collect::<String>());
        let is_packed = header == Some((rows.len() - 1, cols.len()));
        let _ = writeln!(self.text, "{opening} {{");
        for row in rows {
            self.text.push(' ');
            if is_packed {
                self.text.push(' ');
                self.text.extend(cells(row));
            } else {
                self.text.extend(spaced(row));
            }
            self.text.push('\n');
        }
        self.text.push_str("}\n");
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn finish(self) -> String {
        self.text
    }
}
