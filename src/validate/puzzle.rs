//! A puzzle's statements and its file's defaults, validated together.

use super::defaults::Defaults;
use super::draft::Draft;
use super::ends::Ends;
use super::expect::Context;
use super::marks::Endpoint;
use super::terrain::Terrain;
use super::{Entry, Purpose, malformed, values};
use crate::grid::Pos;
use crate::model::Puzzle;
use crate::rules::Rules;
use crate::source::{Code, Problem, Problems, Severity, Span};
use crate::syntax::{Keyword, Kind};

pub(super) fn finish(mut draft: Draft<'_>, defaults: &mut Defaults, purpose: Purpose) -> Entry {
    let text = draft.source.text();
    let problems = &mut std::mem::take(&mut draft.entry.problems);
    let header = draft.entry.span.unwrap_or_default();
    let statements = &draft.entry.statements;

    let has_own_rules = draft.has(Keyword::Rules);
    let (rules, options) = if has_own_rules { draft.rules(problems) } else { defaults.rules() };
    let mut has_bad_default = !has_own_rules && defaults.has_bad_rules;
    report_missing(&draft, defaults, rules, problems);

    let base = if draft.has(Keyword::Map) || !defaults.has(Keyword::Map) {
        Ok(Terrain::read(text, rules, statements, problems))
    } else {
        let named = draft.entry.statement(Keyword::Rules).map_or(header, |rules| rules.span);
        defaults.terrain(text, rules, named, problems)
    };
    has_bad_default |= base.is_err();
    let mut terrain = base.unwrap_or_default().patch(text, rules, statements, problems);
    terrain.layout.take_if(|_| draft.is_spoiled(Keyword::Patch));
    let map = terrain.layout.as_ref().map(|layout| layout.build());
    let map = map.as_deref();
    map.inspect(|map| terrain.warn(text, map, problems));

    let ends = Ends { text, terrain: &terrain, map, own_text: header.start };
    let [start, goal] = Endpoint::ALL.map(|end| {
        let placed =
            ends.place(end, draft.stated(end, problems), defaults.stated[end as usize], problems);
        has_bad_default |= placed.is_err();
        placed.unwrap_or_default()
    });
    let start = start.unwrap_or_default();
    let corner = terrain.size.map(|(rows, cols)| Pos::new(rows - 1, cols - 1));
    let goal = goal.or(corner).unwrap_or_default();

    let context = Context { text, rules, size: terrain.size, map, start, goal, options };
    let mut checks = Vec::new();
    let mut skip = None;
    for statement in statements {
        match &statement.kind {
            Kind::Expect(expect) => checks.extend(context.check(expect, problems)),
            Kind::Skip(quoted) => skip = problems.note(values::unquote(text, *quoted)),
            _ => {}
        }
    }
    let snapshot = draft.entry.snapshot();
    let mut layout = terrain.layout.filter(|_| !problems.has_errors() && !has_bad_default);
    if purpose != Purpose::Look && !draft.has(Keyword::Expect) && !draft.has(Keyword::Snapshot) {
        report_no_checks(header, problems);
        layout.take_if(|_| purpose == Purpose::Test);
    }
    let puzzle =
        layout.map(|layout| Puzzle { layout, start, goal, options, checks, snapshot, skip });
    Entry {
        rules,
        puzzle: puzzle.map(Box::new),
        origins: terrain.origins,
        has_bad_default,
        problems: std::mem::take(problems),
        ..draft.entry
    }
}

fn report_missing(
    draft: &Draft<'_>,
    defaults: &Defaults,
    rules: Option<Rules>,
    problems: &mut Problems,
) {
    let header = draft.entry.span.unwrap_or_default();
    let needs_start = rules.is_some_and(|rules| rules.cells().default_start.is_none());
    let needed =
        [Keyword::Rules, Keyword::Map].into_iter().chain(needs_start.then_some(Keyword::Start));
    for keyword in needed.filter(|&keyword| !draft.has(keyword) && !defaults.has(keyword)) {
        problems.push_with(Severity::Error, header, || {
            Problem::error(Code::Missing, format!("this puzzle has no `{}`", keyword.name()))
                .at(header, format!("`{}` is missing", keyword.name()))
                .help(format!("add {}", malformed::form(keyword)))
        });
    }
}

fn report_no_checks(header: Span, problems: &mut Problems) {
    problems.push_with(Severity::Error, header, || {
        Problem::error(Code::ChecksNothing, "this puzzle checks nothing")
            .at(header, "no `expect` and no `snapshot`")
            .help("add `snapshot`, or a line such as `expect time = ?`, which `puzzle bless` fills in")
    });
}
