//! Reads a judge's answers: lines of `#k V`, or bare values.

use std::collections::BTreeMap;

use super::words::Words;
use crate::model::{Answer, Rules};
use crate::source::text::{count, lookalike, quote};
use crate::source::{Code, Problem, Problems, Source, Span};

/// Answers by the number of their case, from 1.
#[derive(Debug, Default)]
pub struct Answers(BTreeMap<usize, (Answer, Span)>);

impl Answers {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fills in the answers of a list that has a place for each case. It is an error to answer a
    /// case that does not exist, or one that has another answer.
    pub fn merge_into(&self, answers: &mut [Option<Answer>], problems: &mut Problems) {
        let cases = answers.len();
        if let Some((case, &(_, span))) = self.0.range(cases + 1..).next() {
            let message = format!(
                "there is an answer for case {case}, but the input has {}",
                count(cases, "case")
            );
            let problem = Problem::error(Code::JudgeAnswers, message).at(span, "no such case");
            problems.push(problem.help("check that these answers belong to this input"));
        }
        for (&case, &(answer, span)) in self.0.range(..=cases) {
            if let Some(pasted) =
                answers[case - 1].replace(answer).filter(|&pasted| pasted != answer)
            {
                let problem =
                    Problem::error(Code::JudgeAnswers, format!("case {case} has two answers"));
                let problem = problem.at(span, format!("the input file says {pasted}"));
                problems.push(problem.help(
                    "remove the answers after the input's last case, or leave --answers out",
                ));
            }
        }
    }
}

pub fn read_answers(source: &Source, rules: Rules, problems: &mut Problems) -> Answers {
    let mut words = Words::new(source.text());
    words.pass_titles(problems);
    if words.peek().is_none() {
        problems
            .push(Problem::error(Code::JudgeAnswers, "there is no answer in this file").help(FORM));
    }
    read_listed(&mut words, rules, problems)
}

const FORM: &str = "write one answer a line, either all as `#1 5` or all as `5`";

pub(super) fn read_listed(words: &mut Words<'_>, rules: Rules, problems: &mut Problems) -> Answers {
    let mut answers = Answers::new();
    let numbered = words.peek().is_some_and(|word| word.starts_with('#'));
    // One error puts all that follows out of step.
    while words.peek().is_some()
        && problems.note(read_one(words, rules, numbered, &mut answers)).is_some()
    {}
    answers
}

fn read_one(
    words: &mut Words<'_>,
    rules: Rules,
    numbered: bool,
    answers: &mut Answers,
) -> Result<(), Problem> {
    let text = words.text;
    let unexpected = |span: Span, wanted: &str| {
        let found = if span.is_empty() { "nothing".to_owned() } else { quote(span.of(text)) };
        Problem::error(Code::JudgeAnswers, format!("expected {wanted}, but found {found}"))
            .at(span, format!("expected {wanted}"))
            .help(span.of(text).chars().find_map(lookalike).unwrap_or_else(|| FORM.to_owned()))
    };
    let first = words.word().unwrap_or_else(|| words.end());
    let (case, value) = if numbered {
        let case = first
            .of(text)
            .strip_prefix('#')
            .and_then(|case| case.parse().ok())
            .filter(|&case| case > 0);
        (
            case.ok_or_else(|| unexpected(first, "`#` and a case's number"))?,
            words.word().unwrap_or_else(|| words.end()),
        )
    } else {
        (answers.0.len() + 1, first)
    };
    let answer = match value.of(text) {
        "-1" if rules == Rules::Warp => Answer::Unreachable,
        word => Answer::Number(
            word.parse().map_err(|_| unexpected(value, &format!("the answer of case {case}")))?,
        ),
    };
    match answers.0.insert(case, (answer, first)) {
        None => Ok(()),
        Some(_) => Err(Problem::error(Code::JudgeAnswers, format!("case {case} has two answers"))
            .at(first, "repeated")
            .help("keep one of them")),
    }
}
