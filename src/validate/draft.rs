//! One puzzle's statements, gathered in any order and then validated together.

use super::expect::Context;
use super::map::{self, ReadMap};
use super::{Entry, Purpose, malformed, options, values};
use crate::grid::Pos;
use crate::model::Puzzle;
use crate::rules::{Options, Rules};
use crate::source::{Code, Problem, Problems, Severity, Source, Span};
use crate::syntax::{Keyword, Kind, Statement};

pub(super) struct Draft<'a> {
    source: &'a Source,
    pub entry: Entry,
    /// The first statement of each keyword that parses.
    first: [Option<Span>; Keyword::ALL.len()],
    /// Whether any line was meant as this statement, which is then not missing.
    is_meant: [bool; Keyword::ALL.len()],
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            entry: Entry::default(),
            first: Default::default(),
            is_meant: Default::default(),
        }
    }

    pub fn add(&mut self, statement: Statement) {
        let span = statement.span;
        self.entry.span.get_or_insert(span);
        let problems = &mut self.entry.problems;
        if let Kind::Broken { error, .. } = &statement.kind {
            problems.push_with(Severity::Error, span, || {
                malformed::problem(error, self.source.text(), span)
            });
        }
        let Some(keyword) = statement.kind.keyword() else { return };
        self.is_meant[keyword as usize] = true;
        if matches!(statement.kind, Kind::Broken { .. }) {
            return;
        }
        let first = *self.first[keyword as usize].get_or_insert(span);
        if first == span || keyword == Keyword::Expect {
            return self.entry.statements.push(statement);
        }
        problems.push_with(Severity::Error, span, || {
            let line = self.source.line_of(first.start);
            Problem::error(Code::Repeated, format!("this puzzle has a second `{}`", keyword.name()))
                .at(span, "repeated")
                .help(format!(
                    "keep this one or the one on line {line}; \
                     a new puzzle begins with `puzzle \"NAME\"`"
                ))
        });
    }

    /// The statements above the first `puzzle` line.
    pub fn into_outside_statements(mut self) -> Entry {
        for &Statement { span, .. } in &self.entry.statements {
            self.entry.problems.push_with(Severity::Error, span, || {
                Problem::error(
                    Code::OutsidePuzzle,
                    "this statement is above the first `puzzle` line",
                )
                .at(span, "belongs to no puzzle")
                .help("move it below a `puzzle \"NAME\"` line; puzzles inherit nothing")
            });
        }
        self.entry
    }

    pub fn finish(mut self, purpose: Purpose) -> Entry {
        let text = self.source.text();
        let problems = &mut std::mem::take(&mut self.entry.problems);
        let mut rules = None;
        let mut options = Options::default();
        if let Some(Kind::Rules { name, options: settings }) = self.entry.kind(Keyword::Rules) {
            rules = problems.note(options::rules(text, *name));
            options = options::apply(text, settings, rules, options, problems);
        }
        self.report_missing(rules, purpose, problems);
        let map = match self.entry.statement(Keyword::Map) {
            Some(&Statement { span, kind: Kind::Map(body) }) => {
                map::read(text, rules, span, body, problems)
            }
            _ => ReadMap::default(),
        };
        let skip = match self.entry.kind(Keyword::Skip) {
            Some(&Kind::Skip(quoted)) => problems.note(values::unquote(text, quoted)),
            _ => None,
        };

        let mut context = Context {
            text,
            rules,
            size: map.size,
            map: map.map.as_ref(),
            start: rules.and_then(|rules| rules.cells().default_start).unwrap_or_default(),
            goal: map.size.map_or(Pos::default(), |(rows, cols)| Pos::new(rows - 1, cols - 1)),
            options,
        };
        self.place_ends(&map, &mut context, problems);
        let checks = self
            .entry
            .statements
            .iter()
            .filter_map(|statement| match &statement.kind {
                Kind::Expect(expect) => context.check(expect, problems),
                _ => None,
            })
            .collect();
        let Context { start, goal, .. } = context;

        let entry = self.entry;
        let map = map.map.filter(|_| !problems.has_errors());
        let puzzle = map.map(|map| Puzzle {
            map,
            start,
            goal,
            options,
            checks,
            snapshot: entry.snapshot(),
            skip,
        });
        Entry { rules, puzzle: puzzle.map(Box::new), problems: std::mem::take(problems), ..entry }
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.is_meant[keyword as usize]
    }

    fn report_missing(&self, rules: Option<Rules>, purpose: Purpose, problems: &mut Problems) {
        let header = self.entry.span.unwrap_or_default();
        let start = rules
            .is_some_and(|rules| rules.cells().default_start.is_none())
            .then_some(Keyword::Start);
        for keyword in
            [Keyword::Rules, Keyword::Map].into_iter().chain(start).filter(|&k| !self.has(k))
        {
            problems.push_with(Severity::Error, header, || {
                Problem::error(Code::Missing, format!("this puzzle has no `{}`", keyword.name()))
                    .at(header, format!("`{}` is missing", keyword.name()))
                    .help(format!("add {}", malformed::form(keyword)))
            });
        }
        if purpose == Purpose::Test && !self.has(Keyword::Expect) && !self.has(Keyword::Snapshot) {
            problems.push_with(Severity::Error, header, || {
                Problem::error(Code::ChecksNothing, "this puzzle checks nothing")
                    .at(header, "no `expect` and no `snapshot`")
                    .help(
                        "add `snapshot`, or a line such as `expect time = ?`, \
                         which `puzzle bless` fills in",
                    )
            });
        }
    }

    /// Sets the start and the goal from their statements or marks.
    fn place_ends(&self, map: &ReadMap, context: &mut Context<'_>, problems: &mut Problems) {
        for (keyword, mark) in [(Keyword::Start, map.start), (Keyword::Goal, map.goal)] {
            if let (Some(statement), Some((pos, span))) = (self.first[keyword as usize], mark) {
                let name = keyword.name();
                let mark = span.of(context.text);
                let problem = Problem::error(Code::Repeated, format!("the {name} is given twice"))
                    .at(statement, format!("the map has `{mark}` at {pos}"))
                    .help(format!("keep either this statement or the `{mark}`"));
                problems.push(problem);
            }
        }
        let point = |keyword| match self.entry.kind(keyword)? {
            Kind::Start(point) | Kind::Goal(point) => Some(*point),
            _ => None,
        };
        let start =
            point(Keyword::Start).and_then(|point| problems.note(context.standing_point(point)));
        let goal = point(Keyword::Goal).and_then(|point| problems.note(context.point(point)));
        context.start = start.or(map.start.map(|(pos, _)| pos)).unwrap_or(context.start);
        context.goal = goal.or(map.goal.map(|(pos, _)| pos)).unwrap_or(context.goal);

        let Some(whole) = context.map.filter(|_| !self.has(Keyword::Start)) else { return };
        let cells = whole.rules().cells();

        let is_default = cells.default_start.is_some() && map.start.is_none();
        if is_default && whole.is_blocked(context.start) {
            let message = format!("the start, {}, is on {}", context.start, cells.blocked_name);
            let problem = Problem::error(Code::BlockedStart, message)
                .at(map.first_cell, "the default start")
                .help("open this cell, or give another start with `start (ROW, COL)`");
            problems.push(problem);
        }
    }
}
