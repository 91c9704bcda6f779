//! `expect` lines, and the coordinates in them.

use super::ends::{inside, standing};
use super::malformed;
use super::marks::Mark;
use super::options::{self, one_of};
use super::values::{self, number};
use crate::grid::{Answer, Pos, Question};
use crate::model::{Check, Puzzle};
use crate::rules::{Map, Options, Query, Rules};
use crate::source::{Code, Problem, Problems, Source, Span};
use crate::syntax::{self, Expect, Part, PartKind, Point};

/// What is known of the puzzle. Whatever is `None` has had its error already.
pub(super) struct Context<'a> {
    pub text: &'a str,
    pub rules: Option<&'a Rules>,
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub map: Option<&'a Map>,
    pub start: Pos,
    pub goal: Pos,
    pub options: Options,
}

impl Context<'_> {
    pub fn check(&self, expect: &Expect, problems: &mut Problems) -> Option<Check> {
        let query = self.query(expect, problems)?;
        let expected = problems.note(self.answer(expect.answer, query.question))?;
        Some(Check { query, expected, answer_span: expect.answer })
    }

    fn query(&self, expect: &Expect, problems: &mut Problems) -> Option<Query> {
        let options =
            options::apply(self.text, &expect.options, self.rules, self.options, problems);
        let questions = [Question::Time { to: self.goal }, Question::Reachable { within: None }];
        let names = questions.map(Question::name);
        let which = one_of(self.text, expect.question, &names, Code::UnknownQuestion, "question");
        let mut query =
            Query { from: self.start, options, question: questions[problems.note(which)?] };
        for (index, &part) in expect.parts.iter().enumerate() {
            let name = part.kind.name();
            if expect.parts[..index].iter().any(|earlier| earlier.kind.name() == name) {
                let problem = Problem::error(Code::Repeated, format!("`{name}` is given twice"));
                problems.push(problem.at(part.span, "repeated").help("keep one of them"));
            } else {
                problems.note(self.apply(part, &mut query));
            }
        }
        Some(query)
    }

    fn apply(&self, part: Part, query: &mut Query) -> Result<(), Problem> {
        match (part.kind, &mut query.question) {
            (PartKind::From(point), _) => query.from = self.standing_point(point)?,
            (PartKind::To(point), Question::Time { to }) => *to = self.point(point)?,
            (PartKind::Within(limit), Question::Reachable { within }) => {
                *within = Some(number(self.text, limit)?);
                if *within < Some(query.options.clock) {
                    return Err(Problem::error(
                        Code::OutOfRange,
                        "`within 0` is before the start, whose time is 1",
                    )
                    .at(limit, "below the clock")
                    .help(
                        "write `within 1` for the start alone, \
                         or add `with clock 0` to count moves",
                    ));
                }
            }
            (kind, question) => {
                let help = match question {
                    Question::Time { .. } => {
                        "remove it, or ask `reachable within N` for a count of cells"
                    }
                    Question::Reachable { .. } => {
                        "remove it, or ask `time to (R, C)` about one cell"
                    }
                };
                let message = format!("`{}` does not go with `{}`", kind.name(), question.name());
                return Err(Problem::error(Code::DoesNotApply, message)
                    .at(part.span, "does not apply")
                    .help(help));
            }
        }
        Ok(())
    }

    fn answer(&self, span: Span, question: Question) -> Result<Option<Answer>, Problem> {
        let word = span.of(self.text);
        if word == "?" {
            return Ok(None);
        }
        if word != "-1" {
            if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
                return Ok(Some(Answer::Number(number(self.text, span)?)));
            }
            one_of(self.text, span, &[Answer::UNREACHABLE], Code::Malformed, "answer").map_err(
                |problem| match problem.fix {
                    Some(_) => problem,
                    None => problem.help("an answer is a number, `unreachable` or `?`"),
                },
            )?;
        }
        match question {
            Question::Time { .. } => Ok(Some(Answer::Unreachable)),
            Question::Reachable { .. } => Err(Problem::error(
                Code::DoesNotApply,
                "a count cannot be `unreachable`",
            )
            .at(span, "not a count")
            .help("write a number, at least 1 for the start; only `time` can be `unreachable`")),
        }
    }

    fn point(&self, point: Point) -> Result<Pos, Problem> {
        let pos = values::pos(self.text, point)?;
        inside(Mark { pos, span: point.span }, self.size).map(|()| pos)
    }

    /// A point that one can start from.
    fn standing_point(&self, point: Point) -> Result<Pos, Problem> {
        let pos = self.point(point)?;
        standing(Mark { pos, span: point.span }, self.map).map(|()| pos)
    }
}

/// Reads a text such as `time to (2, 3) with clock 0`.
pub fn question(source: &Source, puzzle: &Puzzle, map: &Map) -> Result<Query, Problem> {
    let text = source.text();
    let expect = syntax::question(text).map_err(|stop| {
        let form = "a question such as `time to (2, 3) with clock 0`";
        malformed::explain(text, Span::new(0, text.len()), &stop, "question", form)
    })?;
    let Puzzle { start, goal, options, .. } = *puzzle;
    let size = Some((map.rows(), map.cols()));
    let context =
        Context { text, rules: Some(map.rules()), size, map: Some(map), start, goal, options };
    let mut problems = Problems::default();
    let query = context.query(&expect, &mut problems);
    problems.first().map_or_else(|| Ok(query.expect("only an error leaves no query")), Err)
}
