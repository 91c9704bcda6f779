//! A puzzle's statements and its file's defaults, validated together.

use super::defaults::Defaults;
use super::draft::Draft;
use super::ends::{BadDefault, Ends};
use super::expect::Context;
use super::marks::Endpoint;
use super::terrain::Terrain;
use super::{Entry, Purpose, malformed, values};
use crate::grid::Pos;
use crate::model::{Layout, Puzzle};
use crate::rules::Rules;
use crate::source::{Code, Problem, Problems, Severity, Span};
use crate::syntax::{Keyword, Kind};

pub(super) fn finish(mut draft: Draft<'_>, defaults: &mut Defaults, purpose: Purpose) -> Entry {
    let text = draft.source.text();
    let mut problems = std::mem::take(&mut draft.entry.problems);
    let header = draft.entry.span.unwrap_or_default();

    let has_own_rules = draft.has(Keyword::Rules);
    let (rules, options) =
        if has_own_rules { draft.rules(&mut problems) } else { defaults.rules() };
    let mut has_bad_default = !has_own_rules && defaults.has_bad_rules;
    report_missing(&draft, defaults, rules.as_ref(), &mut problems);

    let unpatched = unpatched_terrain(&draft, defaults, rules.as_ref(), &mut problems);
    has_bad_default |= unpatched.is_err();
    let mut terrain = unpatched.unwrap_or_default().patch(
        text,
        rules.as_ref(),
        &draft.entry.statements,
        &mut problems,
    );
    if draft.is_spoiled(Keyword::Patch) {
        terrain.layout = None;
    }
    let map = terrain.layout.as_ref().map(Layout::build);
    let map = map.as_deref();
    if let Some(map) = map {
        terrain.warn(text, map, &mut problems);
    }

    let ends = Ends { text, terrain: &terrain, map, own_text: header.start };
    let mut placed = [None; 2];
    for end in Endpoint::ALL {
        let own = draft.stated(end, &mut problems);
        match ends.place(end, own, defaults.stated[end as usize], &mut problems) {
            Ok(pos) => placed[end as usize] = pos,
            Err(BadDefault) => has_bad_default = true,
        }
    }
    let [start, goal] = placed;
    let start = start.unwrap_or_default();
    let corner = terrain.size.map(|(rows, cols)| Pos::new(rows - 1, cols - 1));
    let goal = goal.or(corner).unwrap_or_default();

    let context =
        Context { text, rules: rules.as_ref(), size: terrain.size, map, start, goal, options };
    let mut checks = Vec::new();
    let mut skip = None;
    for statement in &draft.entry.statements {
        match &statement.kind {
            Kind::Expect(expect) => checks.extend(context.check(expect, &mut problems)),
            Kind::Skip(quoted) => skip = problems.note(values::unquote(text, *quoted)),
            _ => {}
        }
    }

    let mut is_valid = !problems.has_errors() && !has_bad_default;
    if purpose != Purpose::Look && !draft.has(Keyword::Expect) && !draft.has(Keyword::Snapshot) {
        report_no_checks(header, &mut problems);
        is_valid &= purpose == Purpose::Edit;
    }
    let mut puzzle = None;
    if is_valid && let Some(layout) = terrain.layout {
        let snapshot = draft.entry.snapshot();
        puzzle = Some(Box::new(Puzzle { layout, start, goal, options, checks, snapshot, skip }));
    }
    Entry { rules, puzzle, origins: terrain.origins, has_bad_default, problems, ..draft.entry }
}

/// The puzzle's own map, or else the default one.
fn unpatched_terrain(
    draft: &Draft<'_>,
    defaults: &mut Defaults,
    rules: Option<&Rules>,
    problems: &mut Problems,
) -> Result<Terrain, BadDefault> {
    let text = draft.source.text();
    if draft.has(Keyword::Map) || !defaults.has(Keyword::Map) {
        return Ok(Terrain::read(text, rules, &draft.entry.statements, problems));
    }
    let header = draft.entry.span.unwrap_or_default();
    let named = draft.entry.statement(Keyword::Rules).map_or(header, |rules| rules.span);
    defaults.terrain(text, rules, named, problems)
}

fn report_missing(
    draft: &Draft<'_>,
    defaults: &Defaults,
    rules: Option<&Rules>,
    problems: &mut Problems,
) {
    let header = draft.entry.span.unwrap_or_default();
    let mut needed = vec![Keyword::Rules, Keyword::Map];
    if rules.is_some_and(|rules| rules.default_start().is_none()) {
        needed.push(Keyword::Start);
    }
    for keyword in
        needed.into_iter().filter(|&keyword| !draft.has(keyword) && !defaults.has(keyword))
    {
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
