//! Explains wrong expectations: a label, a picture, and any variation that would make them right.

use super::{Evidence, Finding};
use crate::draw::Picture;
use crate::grid::{Answer, Question};
use crate::interpret::{self, Variation};
use crate::model::{Check, Puzzle};
use crate::rules::{Map, Query};
use crate::search::Arrivals;
use crate::source::{Code, Problem, Source};

/// A picture takes time in proportion to its map. A puzzle gets them for this many cells, and
/// always gets one, so a thousand mismatches on a large map are reported as quickly as ten.
const CELLS_TO_DRAW: usize = 10_000_000;
const MAX_PICTURES: usize = 20;

pub fn pictures_allowed(puzzle: &Puzzle) -> usize {
    (CELLS_TO_DRAW / puzzle.layout.area()).clamp(1, MAX_PICTURES)
}

/// A finding for each check and its actual answer.
pub fn explain(source: &Source, puzzle: &Puzzle, wrong: &[(Check, Answer)]) -> Vec<Finding> {
    let map = &*puzzle.layout.build();
    let mut findings: Vec<Finding> = problems(map, wrong, &mut || true)
        .into_iter()
        .map(|problem| source.locate(problem).into())
        .collect();
    let drawn = &wrong[..wrong.len().min(pictures_allowed(puzzle))];
    let searches = interpret::groups(drawn, |(check, _)| (check.query.from, check.query.options));
    for ((from, options), group) in searches {
        let arrivals = Arrivals::new(map, from, options);
        for index in group {
            let picture = Picture::new(&arrivals, drawn[index].0.query.question);
            findings[index].evidence = Some(Box::new(Evidence::Picture(picture)));
        }
    }
    findings
}

/// A problem for each check and its actual answer.
pub fn problems(
    map: &Map,
    wrong: &[(Check, Answer)],
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<Problem> {
    let stated: Vec<_> =
        wrong.iter().filter_map(|(check, _)| Some((check.query, check.expected?))).collect();
    let mut variations = interpret::variations(map, &stated, is_wanted).into_iter();
    let problem = |&(check, actual): &(Check, Answer)| match check.expected {
        Some(expected) => mismatch(check, expected, actual, &variations.next().unwrap_or_default()),
        None => not_known(check, actual),
    };
    wrong.iter().map(problem).collect()
}

pub fn not_known(check: Check, actual: Answer) -> Problem {
    Problem::error(
        Code::NotKnown,
        format!("{}: no answer is written yet, got {actual}", asked(check.query)),
    )
    .at(check.answer_span, fact(check.query.question, actual))
    .help(format!("if {actual} is right, `puzzle bless` writes it in"))
}

fn mismatch(check: Check, expected: Answer, actual: Answer, variations: &[Variation]) -> Problem {
    let Query { question, options, .. } = check.query;
    let phrases = variations.iter().map(|variation| match variation {
        Variation::Within(limit) => format!("within {limit}"),
        Variation::Options(other) => other.clause(options).trim_start().to_owned(),
        Variation::From(pos) => format!("from {pos} (the row comes first)"),
        Variation::To(pos) => format!("to {pos} (the row comes first)"),
        Variation::WithoutStart => "without the start".to_owned(),
    });
    let help = match (phrases.collect::<Vec<_>>().join(", or "), expected) {
        (phrases, _) if phrases.is_empty() => {
            format!("if {actual} is right, `puzzle bless --overwrite` writes it in")
        }
        (phrases, Answer::Unreachable) => format!("the goal is unreachable {phrases}"),
        (phrases, _) => format!("{expected} is the {} {phrases}", question.noun()),
    };
    Problem::error(
        Code::Mismatch,
        format!("{}: expected {expected}, got {actual}", asked(check.query)),
    )
    .at(check.answer_span, format!("expected {expected}, but {}", fact(question, actual)))
    .help(help)
}

pub fn asked(Query { from, question, .. }: Query) -> String {
    question.to_string().replacen(question.name(), &format!("{} from {from}", question.name()), 1)
}

fn fact(question: Question, actual: Answer) -> String {
    match actual {
        Answer::Number(number) => format!("the {} is {number}", question.noun()),
        Answer::Unreachable => "the goal is unreachable".to_owned(),
    }
}
