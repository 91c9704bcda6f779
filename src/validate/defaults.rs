//! The statements above a file's first `puzzle` line.
//!
//! What is wrong with them whatever a puzzle says is found here, once.

use std::collections::HashMap;

use super::Entry;
use super::draft::Draft;
use super::ends::{self, BadDefault, Ends, Stated};
use super::marks::Endpoint;
use super::terrain::Terrain;
use crate::catalogue;
use crate::rules::{Options, Rules};
use crate::source::{Code, Problem, Problems, Severity, Span};
use crate::syntax::{Keyword, Statement};

#[derive(Default)]
pub(super) struct Defaults {
    statements: Vec<Statement>,
    given: Vec<Keyword>,
    rules: Option<Rules>,
    options: Options,
    pub has_bad_rules: bool,
    has_bad_map: bool,
    /// For each [`Endpoint`].
    pub stated: [Stated; 2],
    /// The map as each rule set reads it, and its first error under that rule set.
    terrains: HashMap<Option<Rules>, (Terrain, Option<Problem>)>,
}

impl Defaults {
    /// `users` has the own rule set of each puzzle that uses the map. The entry holds the problems.
    pub fn new(mut draft: Draft<'_>, users: &[Option<Rules>]) -> (Self, Entry) {
        let text = draft.source.text();
        let problems = &mut std::mem::take(&mut draft.entry.problems);
        let errors_before = problems.total().errors;
        let (rules, options) = draft.rules(problems);
        let has_bad_rules =
            problems.total().errors > errors_before || draft.is_spoiled(Keyword::Rules);
        let mut defaults = Self {
            given: Keyword::ALL.into_iter().filter(|&keyword| draft.has(keyword)).collect(),
            rules,
            options,
            has_bad_rules,
            stated: Endpoint::ALL.map(|end| match draft.stated(end, problems) {
                _ if draft.is_spoiled(end.keyword()) => Stated::Badly,
                stated => stated,
            }),
            statements: std::mem::take(&mut draft.entry.statements),
            ..Self::default()
        };
        defaults.report_misplaced(problems);
        defaults.validate_map(text, users, problems);
        defaults.has_bad_map |= draft.is_spoiled(Keyword::Map) || draft.is_spoiled(Keyword::Patch);
        if users.is_empty() {
            defaults.check_unused_map(text, problems);
        }
        (defaults, Entry { problems: std::mem::take(problems), ..draft.entry })
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.given.contains(&keyword)
    }

    pub fn rules(&self) -> (Option<Rules>, Options) {
        (self.rules.clone(), self.options)
    }

    /// The default map with its patches, for a puzzle whose rule set is named at `named`.
    pub fn terrain(
        &mut self,
        text: &str,
        rules: Option<&Rules>,
        named: Span,
        problems: &mut Problems,
    ) -> Result<Terrain, BadDefault> {
        if self.has_bad_map {
            return Err(BadDefault);
        }
        let key = rules.cloned();
        if !self.terrains.contains_key(&key) {
            let mut found = Problems::default();
            let terrain = self.read(text, rules, &mut found);
            let error = found.finish().0.into_iter().find(|it| it.severity == Severity::Error);
            self.terrains.insert(key.clone(), (terrain, error));
        }
        let (terrain, Some(error)) = &self.terrains[&key] else {
            return Ok(self.terrains[&key].0.clone());
        };
        let problem = Problem::error(
            error.code,
            format!("the default map is not for this rule set: {}", error.message),
        )
        .at(named, "this puzzle's rule set")
        .also_at(error.span.unwrap_or(terrain.opening), &error.label)
        .help("give this puzzle its own `map`, or the rule set of the default one");
        problems.push(problem);
        Ok(Terrain::default())
    }

    /// Finds what a puzzle would, when none uses the default map.
    fn check_unused_map(&self, text: &str, problems: &mut Problems) {
        if self.has_bad_map {
            return;
        }
        let Some((terrain, _)) = self.terrains.values().next() else { return };
        let Some(layout) = &terrain.layout else { return };
        let map = &*layout.build();
        terrain.warn(text, map, problems);
        let ends = Ends { text, terrain, map: Some(map), own_text: text.len() };
        for end in Endpoint::ALL {
            let _ = ends.place(end, Stated::No, self.stated[end as usize], problems);
        }
    }

    fn report_misplaced(&self, problems: &mut Problems) {
        for Statement { span, kind } in &self.statements {
            let (message, help) = match kind.keyword() {
                Some(Keyword::Patch) if !self.has(Keyword::Map) => (
                    "this patch is above the first `puzzle` line, where there is no map",
                    "add a default `map`, or move the patch into a puzzle",
                ),
                Some(keyword) if !keyword.may_be_default() => (
                    "this statement is above the first `puzzle` line",
                    "move it into a puzzle; only `rules`, `map`, `patch`, `start` and `goal` can be defaults",
                ),
                _ => continue,
            };
            problems.push_with(Severity::Error, *span, || {
                Problem::error(Code::OutsidePuzzle, message)
                    .at(*span, "belongs to no puzzle")
                    .help(help)
            });
        }
    }

    fn validate_map(&mut self, text: &str, users: &[Option<Rules>], problems: &mut Problems) {
        let rules =
            if self.has(Keyword::Rules) { self.rules.clone() } else { self.best_fit(text, users) };
        let errors_before = problems.total().errors;
        let terrain = self.read(text, rules.as_ref(), problems);
        self.has_bad_map = self.has(Keyword::Map) && problems.total().errors > errors_before;
        for stated in self.stated {
            if let Stated::At(point, _) = stated {
                problems.note(ends::inside(point, terrain.size));
            }
        }
        self.terrains.insert(rules, (terrain, None));
    }

    /// The rule set under which the map has the fewest errors: if it has users, one of theirs.
    fn best_fit(&self, text: &str, users: &[Option<Rules>]) -> Option<Rules> {
        let mut candidates = Vec::new();
        for rules in users.iter().flatten() {
            if !candidates.contains(rules) {
                candidates.push(rules.clone());
            }
        }
        if candidates.is_empty() && self.has(Keyword::Map) {
            candidates.extend(catalogue::all());
        }
        candidates.into_iter().min_by_key(|rules| {
            let mut found = Problems::default();
            self.read(text, Some(rules), &mut found);
            found.total().errors
        })
    }

    fn read(&self, text: &str, rules: Option<&Rules>, problems: &mut Problems) -> Terrain {
        let mut terrain = Terrain::read(text, rules, &self.statements, problems).patch(
            text,
            rules,
            &self.statements,
            problems,
        );
        for end in Endpoint::ALL {
            ends::report_repeats(
                end,
                self.stated[end as usize],
                &terrain.marks[end as usize],
                problems,
            );
        }
        terrain.hand_down(|end| self.has(end.keyword()));
        terrain
    }
}
