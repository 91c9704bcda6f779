//! Reads a judge's answers: lines of `#k V`, or bare values.

use std::collections::BTreeMap;

use super::output;
use super::words::Words;
use crate::grid::Answer;
use crate::rules::Rules;
use crate::source::text::{count, foreign_form, quote};
use crate::source::{Code, Problem, Problems, Source, Span};

/// Answers by the number of their case, from 1.
#[derive(Debug, Default)]
pub struct Answers(BTreeMap<usize, (Answer, Span)>);

impl Answers {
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

/// Reads a file of answers for this many cases.
pub fn read_answers(
    source: &Source,
    rules: &Rules,
    cases: usize,
    problems: &mut Problems,
) -> Answers {
    let mut words = Words::new(source.text());
    words.pass_titles(problems);
    let has_title = problems.total().warnings > 0;
    let Some(first) = words.clone().word() else {
        problems
            .push(Problem::error(Code::JudgeAnswers, "there is no answer in this file").help(FORM));
        return Answers::default();
    };
    let may_lack_marks = first.of(source.text()) == "1" && words.on_this_line(3) == 2;
    let answers = read_listed(&mut words, rules, problems);
    // Bare answers go by their place, so there must be no doubt where they start.
    let doubt = if may_lack_marks {
        Some("this line could be two answers, or `#1` without its `#`")
    } else if has_title
        && answers.0.len() < cases
        && !problems.has_errors()
        && !first.of(source.text()).starts_with('#')
    {
        Some("answers are missing, and a line above was passed over as a title")
    } else {
        None
    };
    if let Some(message) = doubt {
        problems.push(
            Problem::error(Code::JudgeAnswers, message).at(first, "case 1's answer?").help(FORM),
        );
        return Answers::default();
    }
    answers
}

const FORM: &str = "write one answer a line, either all as `#1 5` or all as `5`";

pub(super) fn read_listed(
    words: &mut Words<'_>,
    rules: &Rules,
    problems: &mut Problems,
) -> Answers {
    let mut answers = Answers::default();
    let numbered = words.peek().is_some_and(|word| word.starts_with('#'));
    // One error puts all that follows out of step.
    while words.peek().is_some()
        && problems.note(read_one(words, rules, numbered, &mut answers)).is_some()
    {}
    answers
}

fn read_one(
    words: &mut Words<'_>,
    rules: &Rules,
    numbered: bool,
    answers: &mut Answers,
) -> Result<(), Problem> {
    let text = words.text;
    let unexpected = |span: Span, wanted: &str| {
        let found = if span.is_empty() { "nothing".to_owned() } else { quote(span.of(text)) };
        Problem::error(Code::JudgeAnswers, format!("expected {wanted}, but found {found}"))
            .at(span, format!("expected {wanted}"))
            .help(foreign_form(span.of(text)).unwrap_or_else(|| FORM.to_owned()))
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
    let Some(answer) = value.of(text).parse().ok().and_then(|number| output::answer(rules, number))
    else {
        return Err(unexpected(value, &format!("the answer of case {case}")));
    };
    match answers.0.insert(case, (answer, first)) {
        None => Ok(()),
        Some(_) => Err(Problem::error(Code::JudgeAnswers, format!("case {case} has two answers"))
            .at(first, "repeated")
            .help("keep one of them")),
    }
}
