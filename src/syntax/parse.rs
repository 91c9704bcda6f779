//! One line, through pest, to a statement.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::{Expect, Kind, Line, Part, PartKind, Point, Setting, Statement, malformed};
use crate::source::{Problem, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puzzle.pest"]
pub(super) struct Grammar;

pub(super) fn line(text: &str, line: Span) -> Line {
    match Grammar::parse(Rule::line, line.of(text)) {
        Ok(pairs) => Builder { text, offset: line.start }.line(pairs),
        Err(error) => malformed::line(text, line, &Stop::new(error, line.start)),
    }
}

/// Parses the part of an `expect` line that asks, followed by any options.
pub fn question(text: &str) -> Result<Expect, Problem> {
    let pairs = &mut fragment(
        text,
        Rule::question,
        "question",
        "a question such as `time to (2, 3) with clock 0`",
    )?;
    let builder = Builder { text, offset: 0 };
    let question = builder.next_span(pairs);
    let is_part =
        |pair: &Pair<'_, Rule>| matches!(pair.as_rule(), Rule::from | Rule::to | Rule::within);
    let parts = pairs.clone().filter(is_part).map(|pair| builder.part(pair)).collect();
    Ok(Expect { question, parts, answer: Span::default(), options: builder.options(pairs) })
}

/// Parses what follows the keyword of a `rules` line.
pub fn rule_set(text: &str) -> Result<(Span, Vec<Setting>), Problem> {
    let pairs = &mut fragment(
        text,
        Rule::rule_set,
        "rule set",
        "a rule set such as `warp with pads optional`",
    )?;
    let builder = Builder { text, offset: 0 };
    Ok((builder.next_span(pairs), builder.options(pairs)))
}

fn fragment<'a>(
    text: &'a str,
    rule: Rule,
    what: &str,
    form: &str,
) -> Result<Pairs<'a, Rule>, Problem> {
    Grammar::parse(rule, text).map_err(|error| {
        malformed::explain(text, Span::new(0, text.len()), &Stop::new(error, 0), what, form)
    })
}

/// Where parsing stopped, and what could have come there.
pub(super) struct Stop {
    pub at: usize,
    pub expected: Vec<Rule>,
}

impl Stop {
    fn new(error: Error<Rule>, offset: usize) -> Self {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        Self { at: offset + at, expected }
    }
}

struct Builder<'a> {
    text: &'a str,
    offset: usize,
}

fn next<'i>(pairs: &mut Pairs<'i, Rule>) -> Pair<'i, Rule> {
    pairs.next().expect("the grammar has this part")
}

/// The parts of a statement or a clause, after its keyword.
fn arguments(pair: Pair<'_, Rule>) -> Pairs<'_, Rule> {
    let mut parts = pair.into_inner();
    parts.next();
    parts
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let span = pair.as_span();
        Span::new(self.offset + span.start(), self.offset + span.end())
    }

    fn next_span(&self, pairs: &mut Pairs<'_, Rule>) -> Span {
        self.span(&next(pairs))
    }

    fn line(&self, pairs: Pairs<'_, Rule>) -> Line {
        let mut line = Line { statement: None, comment: None };
        for pair in pairs {
            match pair.as_rule() {
                Rule::end => line.comment = Some(self.span(&pair)).filter(|span| !span.is_empty()),
                _ => line.statement = Some(self.statement(pair)),
            }
        }
        line
    }

    fn statement(&self, pair: Pair<'_, Rule>) -> Statement {
        // A rule that ends in something optional takes the blanks after it.
        let span = self.span(&pair).trim(self.text);
        let rule = pair.as_rule();
        let parts = &mut arguments(pair);
        let kind = match rule {
            Rule::puzzle => Kind::Puzzle(self.next_span(parts)),
            Rule::rules => {
                Kind::Rules { name: self.next_span(parts), options: self.options(parts) }
            }
            Rule::map => Kind::Map(Span::new(span.end, span.end)),
            Rule::start => Kind::Start(self.point(parts)),
            Rule::goal => Kind::Goal(self.point(parts)),
            Rule::expect => Kind::Expect(self.expect(parts)),
            Rule::snapshot => Kind::Snapshot,
            Rule::skip => Kind::Skip(self.next_span(parts)),
            _ => unreachable!("{rule:?} is not a statement"),
        };
        Statement { span, kind }
    }

    fn expect(&self, pairs: &mut Pairs<'_, Rule>) -> Expect {
        let question = self.next_span(pairs);
        let before_equals = pairs.take_while(|pair| pair.as_rule() != Rule::equals);
        let parts = before_equals.map(|pair| self.part(pair)).collect();
        Expect { question, parts, answer: self.next_span(pairs), options: self.options(pairs) }
    }

    fn part(&self, pair: Pair<'_, Rule>) -> Part {
        let (span, rule) = (self.span(&pair), pair.as_rule());
        let parts = &mut arguments(pair);
        let kind = match rule {
            Rule::from => PartKind::From(self.point(parts)),
            Rule::to => PartKind::To(self.point(parts)),
            _ => PartKind::Within(self.next_span(parts)),
        };
        Part { span, kind }
    }

    fn point(&self, pairs: &mut Pairs<'_, Rule>) -> Point {
        let [open, row, _comma, col, close] = std::array::from_fn(|_| self.next_span(pairs));
        Point { span: Span::new(open.start, close.end), row, col }
    }

    fn options(&self, pairs: &mut Pairs<'_, Rule>) -> Vec<Setting> {
        let options = pairs.filter(|pair| pair.as_rule() == Rule::option);
        options
            .map(|option| {
                let words = &mut option.into_inner();
                Setting {
                    name: self.next_span(words),
                    value: words.next().map(|value| self.span(&value)),
                }
            })
            .collect()
    }
}
