//! What differs between two versions of a puzzle, in words.

use std::collections::{BTreeMap, BTreeSet};

use crate::draw::{self, Panel};
use crate::grid::{Answer, Pos, Question};
use crate::interpret;
use crate::model::Puzzle;
use crate::rules::{Map, Options, Query};
use crate::search::Arrivals;
use crate::source::text::count;

/// Of cells, and of answers. Expectations are all listed, since each is the author's own edit.
const MAX_LISTED: usize = 10;
const MAX_STRETCHES: usize = 12;

pub struct Fact {
    /// Our own words, with code between backticks.
    pub words: String,
    /// Text of the user's that follows them.
    pub quoted: Option<String>,
}

impl From<String> for Fact {
    fn from(words: String) -> Self {
        Self { words, quoted: None }
    }
}

/// Each question as it would be written, with its expected answers.
type Expectations = BTreeMap<String, BTreeSet<String>>;

/// All that a puzzle says, but for its map and its name.
#[derive(PartialEq, Eq, Hash)]
pub struct Statements {
    start: Pos,
    goal: Pos,
    options: Options,
    expectations: Expectations,
    has_snapshot: bool,
    skip: Option<String>,
}

pub fn statements(puzzle: &Puzzle) -> Statements {
    let mut expectations = Expectations::new();
    for check in &puzzle.checks {
        let expected = check.expected.map_or("?".to_owned(), |answer| answer.to_string());
        expectations.entry(written(puzzle, check.query)).or_default().insert(expected);
    }
    let Puzzle { start, goal, options, .. } = *puzzle;
    Statements {
        start,
        goal,
        options,
        expectations,
        has_snapshot: puzzle.snapshot.is_some(),
        skip: puzzle.skip.clone(),
    }
}

/// Without what the puzzle itself says, so that a new start does not change every question.
fn written(puzzle: &Puzzle, Query { from, options, question }: Query) -> String {
    let mut text = if question == (Question::Time { to: puzzle.goal }) {
        question.name().to_owned()
    } else {
        question.to_string()
    };
    if from != puzzle.start {
        text += &format!(" from {from}");
    }
    text + &options.clause(puzzle.options)
}

/// For a puzzle that was added or removed.
pub fn of_one(puzzle: &Puzzle) -> Vec<Fact> {
    let (rows, cols) = puzzle.layout.size();
    let snapshot = if puzzle.snapshot.is_some() { " and a snapshot" } else { "" };
    let size = format!(
        "{}, {rows}×{cols}, with {}{snapshot}",
        puzzle.layout.rules(),
        count(puzzle.checks.len(), "expectation")
    );
    let skip = puzzle
        .skip
        .clone()
        .map(|reason| Fact { words: "it is skipped:".to_owned(), quoted: Some(reason) });
    [size.into()].into_iter().chain(skip).collect()
}

/// No facts if the two mean the same.
pub fn between(old: &Puzzle, new: &Puzzle) -> (Vec<Fact>, Option<Panel>) {
    let (mut words, panel) = cells(&old.layout.build(), &new.layout.build());
    let before = statements(old);
    let after = statements(new);
    let options = |puzzle: &Puzzle| {
        format!(
            "`{}{}`",
            puzzle.layout.rules(),
            puzzle.options.clause(puzzle.layout.rules().defaults)
        )
    };
    words.extend(change("the rule set", options(old), options(new)));
    words.extend(change("the start", old.start, new.start));
    let follows_the_corner =
        [old, new].iter().all(|puzzle| puzzle.goal == puzzle.layout.bottom_right());
    words.extend(change("the goal", old.goal, new.goal).filter(|_| !follows_the_corner));
    let solution_may_differ = !words.is_empty();
    words.extend(expectations(&before.expectations, &after.expectations));
    if before.has_snapshot != after.has_snapshot {
        words.push(format!("{} `snapshot`", if after.has_snapshot { "added" } else { "dropped" }));
    }
    let mut facts: Vec<Fact> = words.into_iter().map(Fact::from).collect();
    if before.skip != after.skip {
        let words = match (&before.skip, &after.skip) {
            (None, _) => "it is now skipped, by a new `skip`:",
            (_, None) => "it is no longer skipped",
            _ => "the reason of its `skip` is now:",
        };
        facts.push(Fact { words: words.to_owned(), quoted: after.skip });
    }
    if !facts.is_empty() {
        facts.extend(answers(old, new).into_iter().map(Fact::from));
    }
    if solution_may_differ {
        facts.extend(routes(old, new).into_iter().map(Fact::from));
    }
    (facts, panel)
}

fn change<T: PartialEq + std::fmt::Display>(what: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} was {old} and is now {new}"))
}

fn cells(old: &Map, new: &Map) -> (Vec<String>, Option<Panel>) {
    let size = |map: &Map| format!("{}×{}", map.rows(), map.cols());
    let mut facts: Vec<_> = change("the size", size(old), size(new)).into_iter().collect();
    let glyph = |map: &Map, pos| {
        if map.contains(pos) { draw::glyphs::plain(&map.rules().cells, map.get(pos)) } else { ' ' }
    };
    let mut changed =
        new.positions().filter(|&pos| old.contains(pos) && old.get(pos) != new.get(pos));
    let listed: Vec<_> = changed.by_ref().take(MAX_LISTED).collect();
    let more = changed.count();
    facts.extend(listed.iter().map(|&pos| {
        format!("cell {pos} was `{}` and is now `{}`", glyph(old, pos), glyph(new, pos))
    }));
    facts.extend((more > 0).then(|| format!("{} changed", count(more, "more cell"))));
    let panel = listed.first().map(|&first| {
        let [before, after] = [old, new].map(|map| move |pos| format!("{} ", glyph(map, pos)));
        Panel::new("map", (new.rows(), new.cols()), first, listed.len() + more, &[&before, &after])
    });
    (facts, panel)
}

fn expectations(old: &Expectations, new: &Expectations) -> Vec<String> {
    let none = BTreeSet::new();
    let mut facts = Vec::new();
    for question in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let [old, new] = [old, new].map(|side| side.get(question).unwrap_or(&none));
        let dropped: Vec<_> = old.difference(new).collect();
        let added: Vec<_> = new.difference(old).collect();
        if let ([was], [now]) = (&dropped[..], &added[..]) {
            facts.push(format!("edited `expect {question}`: it was {was} and is now {now}"));
            continue;
        }
        let each = dropped
            .iter()
            .map(|answer| ("dropped", answer))
            .chain(added.iter().map(|answer| ("added", answer)));
        facts.extend(each.map(|(verb, answer)| format!("{verb} `expect {question} = {answer}`")));
    }
    facts
}

/// The answers of its checks, and those that say most about it.
fn solved(puzzle: &Puzzle) -> BTreeMap<String, Answer> {
    let has_goal = puzzle.layout.rules().goal_matters();
    let own = has_goal
        .then_some(Question::Time { to: puzzle.goal })
        .into_iter()
        .chain([Question::Reachable { within: None }]);
    let own = own.map(|question| Query { from: puzzle.start, options: puzzle.options, question });
    let queries: Vec<_> = own.chain(puzzle.checks.iter().map(|check| check.query)).collect();
    queries
        .iter()
        .map(|&query| written(puzzle, query))
        .zip(interpret::answers(&puzzle.layout.build(), &queries))
        .collect()
}

fn answers(old: &Puzzle, new: &Puzzle) -> Vec<String> {
    let before = solved(old);
    let after = solved(new);
    let both =
        after.iter().filter_map(|(question, now)| Some((question, before.get(question)?, now)));
    let (changed, same): (Vec<_>, Vec<_>) = both.partition(|(_, was, now)| was != now);
    let changes = changed.iter().filter_map(|(question, was, now)| {
        change(&format!("the answer to `{question}`"), was, now)
    });
    let mut facts: Vec<_> = changes.take(MAX_LISTED).collect();
    facts.extend(
        (changed.len() > MAX_LISTED)
            .then(|| format!("{} changed", count(changed.len() - MAX_LISTED, "more answer"))),
    );
    let added =
        after.iter().filter(|(question, _)| !before.contains_key(*question)).take(MAX_LISTED);
    facts.extend(added.map(|(question, answer)| format!("the answer to `{question}` is {answer}")));
    let kept = same.iter().rev().take(MAX_LISTED.saturating_sub(changed.len()).min(3));
    facts.extend(
        kept.map(|(question, answer, _)| format!("the answer to `{question}` is still {answer}")),
    );
    facts
}

fn routes(old: &Puzzle, new: &Puzzle) -> Vec<String> {
    let route = |puzzle: &Puzzle| {
        let mut goals = puzzle.checks.iter().filter_map(|check| match check.query.question {
            Question::Time { to } => Some(to),
            Question::Reachable { .. } => None,
        });
        let goal = if puzzle.layout.rules().goal_matters() { puzzle.goal } else { goals.next()? };
        let map = puzzle.layout.build();
        let arrivals = Arrivals::new(&map, puzzle.start, puzzle.options);
        Some(draw::moves(&arrivals, goal, usize::MAX))
    };
    let (Some(before), Some(after)) = (route(old), route(new)) else { return Vec::new() };
    if before == after {
        return (!after.is_empty())
            .then(|| "the route is the same".to_owned())
            .into_iter()
            .collect();
    }
    // Of a long route, only the part from the first difference on is of use.
    let same = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let skipped =
        if before.len().max(after.len()) > MAX_STRETCHES { same.saturating_sub(1) } else { 0 };
    let words = |moves: &[String]| {
        let shown = moves[skipped..].iter().take(MAX_STRETCHES).map(String::as_str);
        let parts = (skipped > 0).then_some("...").into_iter().chain(shown);
        let parts: Vec<_> =
            parts.chain((moves.len() > skipped + MAX_STRETCHES).then_some("...")).collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
    };
    vec![
        format!("the route was: {}", words(&before)),
        format!("the route is now: {}", words(&after)),
    ]
}
