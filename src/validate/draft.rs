//! One puzzle's statements, gathered in any order and then validated together.

use super::expect::Context;
use super::map::{self, ReadMap};
use super::{Entry, Purpose, options, values};
use crate::grid::Pos;
use crate::model::Puzzle;
use crate::rules::{Options, Rules};
use crate::source::{Code, Problem, Problems, Severity, Source, Span};
use crate::syntax::{Expect, Keyword, Kind, Point, Setting, Statement};

pub(super) struct Draft<'a> {
    source: &'a Source,
    pub entry: Entry,
    /// The first statement of each keyword, sound or not.
    seen: [Option<Span>; Keyword::ALL.len()],
    /// The sound statements, while a later `puzzle` line could still leave them outside.
    untitled: Vec<Span>,
    rules: Option<(Span, Vec<Setting>)>,
    map: Option<(Span, Span)>,
    start: Option<Point>,
    goal: Option<Point>,
    expects: Vec<Expect>,
    skip: Option<String>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            entry: Entry::default(),
            seen: Default::default(),
            untitled: Vec::new(),
            rules: None,
            map: None,
            start: None,
            goal: None,
            expects: Vec::new(),
            skip: None,
        }
    }

    pub fn add(&mut self, Statement { span, kind }: Statement) {
        self.entry.span.get_or_insert(span);
        let keyword = kind.keyword();
        let first =
            keyword.map_or(span, |keyword| *self.seen[keyword as usize].get_or_insert(span));
        let problems = &mut self.entry.problems;
        if !self.entry.titled && !matches!(kind, Kind::Broken { .. }) {
            self.untitled.push(span);
        }
        match kind {
            Kind::Broken { fault, .. } => {
                problems.push_with(Severity::Error, || fault.problem(self.source.text(), span))
            }
            Kind::Expect(expect) => self.expects.push(expect),
            _ if first != span => problems.push_with(Severity::Error, || {
                let (name, line) =
                    (keyword.map_or("", Keyword::name), self.source.line_of(first.start));
                Problem::error(Code::Repeated, format!("this puzzle has a second `{name}`"))
                    .at(span, "repeated")
                    .help(format!(
                        "keep this one or the one on line {line}; \
                         a new puzzle begins with `puzzle \"NAME\"`"
                    ))
            }),
            Kind::Rules { name, options } => self.rules = Some((name, options)),
            Kind::Map(body) => self.map = Some((span, body)),
            Kind::Start(point) => self.start = Some(point),
            Kind::Goal(point) => self.goal = Some(point),
            Kind::Snapshot => self.entry.snapshot = Some(span),
            Kind::Skip(quoted) => {
                self.skip = problems.note(values::unquote(self.source.text(), quoted))
            }
            Kind::Puzzle(_) => unreachable!("a `puzzle` line begins a new draft"),
        }
    }

    /// The statements above the first `puzzle` line.
    pub fn into_strays(mut self) -> Entry {
        for span in self.untitled {
            self.entry.problems.push_with(Severity::Error, || {
                Problem::error(
                    Code::OutsidePuzzle,
                    "this statement is above the first `puzzle` line",
                )
                .at(span, "belongs to no puzzle")
                .help("move it below a `puzzle \"NAME\"` line; puzzles inherit nothing")
            });
        }
        Entry { snapshot: None, ..self.entry }
    }

    pub fn finish(mut self, purpose: Purpose) -> Entry {
        let text = self.source.text();
        let mut problems = std::mem::take(&mut self.entry.problems);
        let problems = &mut problems;
        let (rules, options) =
            self.rules.as_ref().map_or((None, Options::default()), |(name, settings)| {
                let rules = problems.note(options::rules(text, *name));
                (rules, options::apply(text, settings, rules, Options::default(), problems))
            });
        self.report_missing(rules, purpose, problems);
        let map = self
            .map
            .map(|(opening, body)| map::read(text, rules, opening, body, problems))
            .unwrap_or_default();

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
        let checks =
            self.expects.iter().filter_map(|expect| context.check(expect, problems)).collect();
        let Context { start, goal, .. } = context;

        let Self { entry, skip, .. } = self;
        let map = map.map.filter(|_| !problems.has_errors());
        let puzzle = map.map(|map| Puzzle {
            map,
            start,
            goal,
            options,
            checks,
            snapshot: entry.snapshot,
            skip,
        });
        Entry { rules, puzzle: puzzle.map(Box::new), problems: std::mem::take(problems), ..entry }
    }

    fn has(&self, keyword: Keyword) -> bool {
        self.seen[keyword as usize].is_some()
    }

    fn report_missing(&self, rules: Option<Rules>, purpose: Purpose, problems: &mut Problems) {
        let header = self.entry.span.unwrap_or_default();
        let start = rules
            .is_some_and(|rules| rules.cells().default_start.is_none())
            .then_some(Keyword::Start);
        for keyword in
            [Keyword::Rules, Keyword::Map].into_iter().chain(start).filter(|&k| !self.has(k))
        {
            problems.push_with(Severity::Error, || {
                Problem::error(Code::Missing, format!("this puzzle has no `{}`", keyword.name()))
                    .at(header, format!("`{}` is missing", keyword.name()))
                    .help(format!("add {}", keyword.form()))
            });
        }
        if purpose == Purpose::Test && !self.has(Keyword::Expect) && !self.has(Keyword::Snapshot) {
            problems.push_with(Severity::Error, || {
                Problem::error(Code::ChecksNothing, "this puzzle checks nothing")
                    .at(header, "no `expect` and no `snapshot`")
                    .help(
                        "add `snapshot`, or a line such as `expect time = ?`, \
                         which `puzzle bless` fills in",
                    )
            });
        }
    }

    /// Sets the start and the goal from their statements or markers.
    fn place_ends(&self, map: &ReadMap, context: &mut Context<'_>, problems: &mut Problems) {
        for (keyword, marker) in [(Keyword::Start, map.start), (Keyword::Goal, map.goal)] {
            if let (Some(statement), Some((pos, span))) = (self.seen[keyword as usize], marker) {
                let (name, marker) = (keyword.name(), span.of(context.text));
                let problem = Problem::error(Code::Repeated, format!("the {name} is given twice"))
                    .at(statement, format!("the map has `{marker}` at {pos}"))
                    .help(format!("keep either this statement or the `{marker}`"));
                problems.push(problem);
            }
        }
        let start = self.start.and_then(|point| problems.note(context.standing_point(point)));
        let goal = self.goal.and_then(|point| problems.note(context.point(point)));
        context.start = start.or(map.start.map(|(pos, _)| pos)).unwrap_or(context.start);
        context.goal = goal.or(map.goal.map(|(pos, _)| pos)).unwrap_or(context.goal);

        let Some(whole) = context.map.filter(|_| !self.has(Keyword::Start)) else { return };
        let cells = whole.rules().cells();
        if cells.default_start.is_some() && whole.is_blocked(context.start) {
            let message = format!("the start, {}, is on {}", context.start, cells.blocked_name);
            let problem = Problem::error(Code::BlockedStart, message)
                .at(map.first_cell, "the default start")
                .help("open this cell, or give another start with `start (ROW, COL)`");
            problems.push(problem);
        }
    }
}
