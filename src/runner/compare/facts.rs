//! What differs between two versions of a puzzle, in words.

use std::collections::{BTreeMap, BTreeSet};

use crate::draw::{self, Panel};
use crate::grid::{Answer, Goal, Pos, Start};
use crate::model::Puzzle;
use crate::rules::{Map, Options, Query};
use crate::search::{self, Arrivals};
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
    start: Start,
    goal: Goal,
    options: Options,
    expectations: Expectations,
    has_snapshot: bool,
    skip: Option<String>,
}

pub fn statements(puzzle: &Puzzle) -> Statements {
    let mut expectations = Expectations::new();
    for check in &puzzle.checks {
        let expected = check.expected.map_or("?".to_owned(), |answer| answer.to_string());
        let expected = format!("{} {expected}", check.comparison);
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
fn written(puzzle: &Puzzle, query: Query) -> String {
    let rules = puzzle.layout.rules();
    query.written(&rules.cells, puzzle.start, puzzle.goal)
        + &query.walk.options.clause(puzzle.options, &rules.names)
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
    let mut facts = vec![Fact::from(size)];
    if let Some(reason) = &puzzle.skip {
        facts.push(Fact { words: "it is skipped:".to_owned(), quoted: Some(reason.clone()) });
    }
    facts
}

/// No facts if the two mean the same.
pub fn between(old: &Puzzle, new: &Puzzle) -> (Vec<Fact>, Option<Panel>) {
    let (mut words, panel) = cells(&old.layout.build(), &new.layout.build());
    let before = statements(old);
    let after = statements(new);
    note_change(&mut words, "the rule set", rule_set(old), rule_set(new));
    if rule_set(old) == rule_set(new) && old.layout.rules() != new.layout.rules() {
        words.push(format!("the rule set `{}` has changed", new.layout.rules()));
    }
    note_change(&mut words, "the start", old.start, new.start);
    let follows_the_corner =
        [old, new].iter().all(|puzzle| puzzle.goal == Goal::At(puzzle.layout.bottom_right()));
    if !follows_the_corner {
        note_change(&mut words, "the goal", old.goal, new.goal);
    }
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

fn rule_set(puzzle: &Puzzle) -> String {
    let rules = puzzle.layout.rules();
    format!("`{rules}{}`", puzzle.options.clause(rules.defaults, &rules.names))
}

fn note_change<T: PartialEq + std::fmt::Display>(
    facts: &mut Vec<String>,
    what: &str,
    old: T,
    new: T,
) {
    if old != new {
        facts.push(format!("{what} was {old} and is now {new}"));
    }
}

fn size(map: &Map) -> String {
    format!("{}×{}", map.rows(), map.cols())
}

fn glyph(map: &Map, pos: Pos) -> char {
    if map.contains(pos) { draw::glyphs::plain(&map.rules().cells, map.get(pos)) } else { ' ' }
}

fn cells(old: &Map, new: &Map) -> (Vec<String>, Option<Panel>) {
    let mut facts = Vec::new();
    note_change(&mut facts, "the size", size(old), size(new));
    let mut changed =
        new.positions().filter(|&pos| old.contains(pos) && glyph(old, pos) != glyph(new, pos));
    let listed: Vec<_> = changed.by_ref().take(MAX_LISTED).collect();
    let more = changed.count();
    facts.extend(listed.iter().map(|&pos| {
        format!("cell {pos} was `{}` and is now `{}`", glyph(old, pos), glyph(new, pos))
    }));
    if more > 0 {
        facts.push(format!("{} changed", count(more, "more cell")));
    }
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
            let [was, now] = [was, now].map(|answer| answer.trim_start_matches("= "));
            facts.push(format!("edited `expect {question}`: it was {was} and is now {now}"));
            continue;
        }
        for answer in dropped {
            facts.push(format!("dropped `expect {question} {answer}`"));
        }
        for answer in added {
            facts.push(format!("added `expect {question} {answer}`"));
        }
    }
    facts
}

/// The answers of its checks, and those that say most about it.
fn solved(puzzle: &Puzzle) -> BTreeMap<String, Answer> {
    let own = puzzle.own_queries().into_iter();
    let own =
        own.filter(|query| query.question.goal().is_none() || puzzle.layout.rules().goal_matters());
    let queries: Vec<_> = own.chain(puzzle.checks.iter().map(|check| check.query)).collect();
    queries
        .iter()
        .map(|&query| written(puzzle, query))
        .zip(search::answers(&puzzle.layout.build(), &queries))
        .collect()
}

fn answers(old: &Puzzle, new: &Puzzle) -> Vec<String> {
    let before = solved(old);
    let after = solved(new);
    let both =
        after.iter().filter_map(|(question, now)| Some((question, before.get(question)?, now)));
    let (changed, same): (Vec<_>, Vec<_>) = both.partition(|(_, was, now)| was != now);
    let mut facts = Vec::new();
    for (question, was, now) in changed.iter().take(MAX_LISTED) {
        note_change(&mut facts, &format!("the answer to `{question}`"), was, now);
    }
    if changed.len() > MAX_LISTED {
        facts.push(format!("{} changed", count(changed.len() - MAX_LISTED, "more answer")));
    }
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
    let (Some(before), Some(after)) = (route(old), route(new)) else { return Vec::new() };
    if before == after {
        if after.is_empty() {
            return Vec::new();
        }
        return vec!["the route is the same".to_owned()];
    }
    // Of a long route, only the part from the first difference on is of use.
    let same = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let skipped =
        if before.len().max(after.len()) > MAX_STRETCHES { same.saturating_sub(1) } else { 0 };
    vec![
        format!("the route was: {}", stretches(&before, skipped)),
        format!("the route is now: {}", stretches(&after, skipped)),
    ]
}

/// The moves to its goal, or else to the first cell whose time it asks for.
fn route(puzzle: &Puzzle) -> Option<Vec<String>> {
    let mut goals = puzzle.checks.iter().filter_map(|check| check.query.question.goal());
    let goal = if puzzle.layout.rules().goal_matters() { puzzle.goal } else { goals.next()? };
    let map = puzzle.layout.build();
    let arrivals = Arrivals::new(&map, puzzle.own_walk()?);
    Some(draw::moves(&arrivals, goal, usize::MAX))
}

fn stretches(moves: &[String], skipped: usize) -> String {
    let mut parts = Vec::new();
    if skipped > 0 {
        parts.push("...");
    }
    parts.extend(moves[skipped..].iter().take(MAX_STRETCHES).map(String::as_str));
    if moves.len() > skipped + MAX_STRETCHES {
        parts.push("...");
    }
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}
