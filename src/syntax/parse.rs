//! One line, through pest, to a statement.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::grammar::{Grammar, Rule, span_of};
use super::{
    Expect, Fault, Keyword, Kind, Line, Part, PartKind, Point, Setting, Statement, malformed,
};
use crate::source::{Problem, Span};

/// `line` is trimmed, and is neither empty nor a comment.
pub(super) fn line(text: &str, line: Span) -> Line {
    let Some(keyword) = Keyword::starting(line.of(text)) else {
        return Line::broken(malformed::meant(line.of(text)), line, Fault::Unknown);
    };
    let rule = match keyword {
        Keyword::Puzzle => Rule::puzzle,
        Keyword::Rules => Rule::rules,
        Keyword::Map => Rule::map,
        Keyword::Start => Rule::start,
        Keyword::Goal => Rule::goal,
        Keyword::Expect => Rule::expect,
        Keyword::Snapshot => Rule::snapshot,
        Keyword::Skip => Rule::skip,
    };
    match Grammar::parse(rule, line.of(text)) {
        Ok(mut pairs) => Builder { text, offset: line.start }.line(keyword, &mut pairs),
        Err(error) => Line::broken(
            Some(keyword),
            line,
            Fault::Malformed(keyword, Stop::new(error, line.start)),
        ),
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
#[derive(Debug)]
pub struct Stop {
    pub(super) at: usize,
    pub(super) expected: Vec<Rule>,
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

impl Builder<'_> {
    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        span_of(pair, self.offset)
    }

    fn next_span(&self, pairs: &mut Pairs<'_, Rule>) -> Span {
        self.span(&next(pairs))
    }

    fn line(&self, keyword: Keyword, parts: &mut Pairs<'_, Rule>) -> Line {
        // That is the end of the line with any comment, or else a map's opening brace.
        let last = self.span(&parts.next_back().expect("every statement has an end"));
        let (end, comment) = match keyword {
            Keyword::Map => (last.end, None),
            _ => (last.start, Some(last).filter(|comment| !comment.is_empty())),
        };
        let kind = match keyword {
            Keyword::Puzzle => Kind::Puzzle(self.next_span(parts)),
            Keyword::Rules => {
                Kind::Rules { name: self.next_span(parts), options: self.options(parts) }
            }
            Keyword::Map => Kind::Map(Span::new(end, end)),
            Keyword::Start => Kind::Start(self.point(parts)),
            Keyword::Goal => Kind::Goal(self.point(parts)),
            Keyword::Expect => Kind::Expect(self.expect(parts)),
            Keyword::Snapshot => Kind::Snapshot,
            Keyword::Skip => Kind::Skip(self.next_span(parts)),
        };
        Line {
            statement: Some(Statement { span: Span::new(self.offset, end).trim(self.text), kind }),
            comment,
        }
    }

    fn expect(&self, pairs: &mut Pairs<'_, Rule>) -> Expect {
        let question = self.next_span(pairs);
        let before_equals = pairs.take_while(|pair| pair.as_rule() != Rule::equals);
        let parts = before_equals.map(|pair| self.part(pair)).collect();
        Expect { question, parts, answer: self.next_span(pairs), options: self.options(pairs) }
    }

    fn part(&self, pair: Pair<'_, Rule>) -> Part {
        let (span, rule) = (self.span(&pair), pair.as_rule());
        let parts = &mut pair.into_inner();
        let _keyword = parts.next();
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
