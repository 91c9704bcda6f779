//! Where a puzzle starts and ends, from its statements, its marks and its defaults.

use super::map_problems::second_mark;
use super::marks::{Endpoint, Mark, Marks};
use super::terrain::Terrain;
use crate::grid::Pos;
use crate::rules::Map;
use crate::source::{Code, Problem, Problems, Span};

/// What a puzzle, or its file's defaults, say of one end in a statement.
#[derive(Clone, Copy, Default)]
pub enum Stated {
    #[default]
    No,
    /// It has had its error.
    Badly,
    /// With the span of the whole statement.
    At(Mark, Span),
}

pub struct Ends<'a> {
    pub text: &'a str,
    pub terrain: &'a Terrain,
    pub map: Option<&'a Map>,
    /// The defaults stand above this offset.
    pub own_text: usize,
}

/// The end is that of a default with an error, which has been reported.
pub struct BadDefault;

impl Ends<'_> {
    /// `None` if nothing gives the end, or if what gives it is wrong.
    pub fn place(
        &self,
        end: Endpoint,
        own: Stated,
        default: Stated,
        problems: &mut Problems,
    ) -> Result<Option<Pos>, BadDefault> {
        report_repeats(end, own, &self.terrain.marks[end as usize], problems);
        let placed = match own {
            Stated::Badly => return Ok(None),
            Stated::At(point, _) => self.own_point(end, point),
            Stated::No => match (self.marked(end), default) {
                (Some(marked), _) => marked,
                (None, Stated::Badly) => return Err(BadDefault),
                (None, Stated::At(point, _)) if self.is_outside_default_map(point) => {
                    return Err(BadDefault);
                }
                (None, Stated::At(point, _)) => self.default_point(end, point),
                (None, Stated::No) if end == Endpoint::Start => {
                    return Ok(self.usual_start(problems));
                }
                (None, Stated::No) => return Ok(None),
            },
        };
        Ok(problems.note(placed))
    }

    /// The puzzle's own mark, or else a default one, unless a patch has covered one.
    fn marked(&self, end: Endpoint) -> Option<Result<Pos, Problem>> {
        let marks = &self.terrain.marks[end as usize];
        if let Some(mark) = marks.own.first() {
            return Some(Ok(mark.pos));
        }
        if let Some((mark, patch)) = marks.covered {
            return Some(Err(covered(end, mark, patch)));
        }
        marks.inherited.map(|mark| Ok(mark.pos))
    }

    fn is_outside_default_map(&self, point: Mark) -> bool {
        self.terrain.is_inherited() && inside(point, self.terrain.size).is_err()
    }

    fn own_point(&self, end: Endpoint, point: Mark) -> Result<Pos, Problem> {
        if let Err(problem) = inside(point, self.terrain.size) {
            if self.terrain.is_inherited() {
                return Err(problem.also_at(self.terrain.opening, "the default map"));
            }
            return Err(problem);
        }
        if end == Endpoint::Start
            && let Err(problem) = standing(point, self.map)
        {
            return Err(match self.cell(point.pos) {
                Some(cell) if cell.start < self.own_text => {
                    problem.also_at(cell, "the cell, in the defaults")
                }
                _ => problem,
            });
        }
        Ok(point.pos)
    }

    /// An error that needs the puzzle's own text too points at that text.
    fn default_point(&self, end: Endpoint, point: Mark) -> Result<Pos, Problem> {
        let name = end.keyword().name();
        let with_own = |problem: Problem, own: Span| {
            Problem { span: Some(own), ..problem }
                .also_at(point.span, format!("the default {name}"))
                .help(format!("give this puzzle its own `{name} (ROW, COL)`"))
        };
        if let Err(problem) = inside(point, self.terrain.size) {
            let message = format!("the default {name}, {}, is outside this map", point.pos);
            return Err(with_own(Problem { message, ..problem }, self.terrain.opening));
        }
        if end == Endpoint::Start
            && let Err(problem) = standing(point, self.map)
        {
            return Err(match self.cell(point.pos) {
                Some(cell) if cell.start >= self.own_text => with_own(problem, cell),
                _ => problem,
            });
        }
        Ok(point.pos)
    }

    fn usual_start(&self, problems: &mut Problems) -> Option<Pos> {
        let pos = self.map?.rules().default_start()?;
        if let Err(problem) = standing(Mark { pos, span: Span::default() }, self.map) {
            let cell = self.cell(pos).unwrap_or(self.terrain.opening);
            problems.push(
                problem
                    .at(cell, "the default start")
                    .help("open this cell, or give another start with `start (ROW, COL)`"),
            );
        }
        Some(pos)
    }

    fn cell(&self, pos: Pos) -> Option<Span> {
        self.terrain.origins.span_of(self.text, pos)
    }
}

/// A puzzle, and its defaults, may each give an end once.
pub fn report_repeats(end: Endpoint, stated: Stated, marks: &Marks, problems: &mut Problems) {
    let Some(first) = marks.own.first().or(marks.excess.as_ref()) else { return };
    let letter = end.letter();
    for second in marks.own.iter().skip(1).chain(&marks.excess) {
        problems.push(second_mark(letter, first.pos, second.span));
    }
    if let Stated::At(_, statement) = stated {
        let problem =
            Problem::error(Code::Repeated, format!("the {} is given twice", end.keyword().name()))
                .at(statement, format!("the map has `{letter}` at {}", first.pos))
                .help(format!("keep either this statement or the `{letter}`"));
        problems.push(problem);
    }
}

fn covered(end: Endpoint, mark: Mark, patch: Span) -> Problem {
    let letter = end.letter();
    let name = end.keyword().name();
    Problem::error(
        Code::CoveredMark,
        format!("this patch covers the {name}, the `{letter}` at {}", mark.pos),
    )
    .at(patch, format!("nothing says where the {name} is now"))
    .also_at(mark.span, "covered")
    .help(format!("put `{letter}` in a patch, or write `{name} (ROW, COL)`"))
}

pub fn inside(Mark { pos, span }: Mark, size: Option<(usize, usize)>) -> Result<(), Problem> {
    let Some((rows, cols)) = size.filter(|&(rows, cols)| pos.row >= rows || pos.col >= cols) else {
        return Ok(());
    };
    let last = Pos::new(rows - 1, cols - 1);
    let help = if pos.row == rows || pos.col == cols {
        format!("coordinates count from 0, row first, so the bottom right cell is {last}")
    } else {
        format!("the row comes first, and the cells go from (0, 0) to {last}")
    };
    Err(Problem::error(Code::OutsideMap, format!("{pos} is outside the map"))
        .at(span, format!("the map is {rows}×{cols}"))
        .help(help))
}

/// Whether one can start from a point inside the map.
pub fn standing(Mark { pos, span }: Mark, map: Option<&Map>) -> Result<(), Problem> {
    let Some(map) = map.filter(|map| map.is_wall(pos)) else { return Ok(()) };
    let blocked = map.rules().cells.noun(map.get(pos));
    Err(Problem::error(Code::BlockedStart, format!("the start, {pos}, is on {blocked}"))
        .at(span, format!("this is {blocked}"))
        .help("start on an open cell; coordinates count from 0, row first"))
}
