//! The numbers of a case, and the line that holds its size.

use crate::grid::Pos;
use crate::rules::Rules;
use crate::rules::judge::{Asked, InputLine, Name};
use crate::source::Span;
use crate::source::text::is_blank;

/// The numbers of a case that have been read so far, with their places.
#[derive(Default)]
pub struct Header(pub Vec<(Name, u32, Span)>);

impl Header {
    pub fn get(&self, name: Name) -> Option<usize> {
        self.0.iter().find(|(given, ..)| *given == name).map(|&(_, number, _)| number as usize)
    }

    /// From the first of these numbers to the last.
    pub fn span(&self, names: &[Name]) -> Option<Span> {
        let mut spans =
            self.0.iter().filter(|(name, ..)| names.contains(name)).map(|&(.., span)| span);
        let first = spans.next()?;
        Some(Span::new(first.start, spans.next_back().unwrap_or(first).end))
    }

    /// Rows and columns.
    pub fn size(&self) -> Option<(usize, usize)> {
        let side = self.get(Name::Side);
        Some((self.get(Name::Rows).or(side)?, self.get(Name::Cols).or(side)?))
    }

    pub fn start(&self) -> Pos {
        let [row, col] = [Name::StartRow, Name::StartCol].map(|name| self.get(name).unwrap_or(0));
        Pos::new(row, col)
    }

    /// The name of a `within` that lies before the start.
    pub fn early_limit(&self, rules: &Rules) -> Option<Name> {
        for asked in rules.judge().questions() {
            if let Asked::Reachable(name) = asked
                && self
                    .get(Name::Own(name))
                    .is_some_and(|limit| limit < rules.defaults.clock as usize)
            {
                return Some(Name::Own(name));
            }
        }
        None
    }
}

/// The names on the line right above a case's rows.
pub fn names_above_map(rules: &Rules) -> Option<&[Name]> {
    rules.judge.as_ref()?.input.windows(2).find_map(|pair| match pair {
        [InputLine::Numbers(names), InputLine::Map] => Some(names.as_slice()),
        _ => None,
    })
}

/// The rows and columns that a line gives, if it reads as the one above a case's rows.
pub fn size_in_header(rules: &Rules, line: &str) -> Option<(usize, usize)> {
    let mut words = line.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty());
    let mut header = Header::default();
    for &name in names_above_map(rules)? {
        let word = words.next().filter(|word| *word == "0" || !word.starts_with('0'))?;
        header.0.push((name, word.parse().ok()?, Span::default()));
    }
    let (rows, cols) = header.size()?;
    let start = header.start();
    let is_valid = start.row < rows && start.col < cols && header.early_limit(rules).is_none();
    if is_valid && words.next().is_none() { Some((rows, cols)) } else { None }
}
