//! Says, in the language's words and not the grammar's, why a line does not parse.

use super::grammar::Rule;
use super::parse::Stop;
use super::{Keyword, first_word};
use crate::source::text::{closest, either, lookalike, quote};
use crate::source::{Code, Problem, Span};

/// Why a line is no statement. It is put into words only if it will be shown.
#[derive(Debug)]
pub enum Fault {
    Unknown,
    Malformed(Keyword, Stop),
    UnclosedMap,
    AfterMap,
}

impl Fault {
    pub fn problem(&self, text: &str, line: Span) -> Problem {
        match self {
            Self::Unknown => unknown(text, line),
            Self::Malformed(keyword, stop) => explain(
                text,
                line,
                stop,
                &format!("`{}` statement", keyword.name()),
                keyword.form(),
            ),
            Self::UnclosedMap => Problem::error(Code::UnclosedMap, "this map is never closed")
                .at(line, "opened here")
                .help("put a `}` after its last row"),
            Self::AfterMap => Problem::error(
                Code::Malformed,
                format!("{} follows the map's `}}`", quote(line.of(text))),
            )
            .at(line, "unexpected")
            .help("write one statement a line"),
        }
    }
}

pub(super) fn explain(text: &str, line: Span, stop: &Stop, what: &str, form: &str) -> Problem {
    let found = token(text, Span::new(stop.at, line.end).trim(text));
    let mut wanted: Vec<&str> = Vec::new();
    for phrase in stop.expected.iter().copied().filter_map(phrase) {
        if !wanted.contains(&phrase) {
            wanted.push(phrase);
        }
    }
    let label = match wanted.as_slice() {
        [] => "unexpected".to_owned(),
        _ => format!("expected {}", either(&wanted)),
    };
    let keywords = wanted.iter().filter_map(|phrase| phrase.strip_prefix('`')?.strip_suffix('`'));
    let slip = closest(found.of(text), keywords.filter(|word| word.len() > 1));
    let mut unread = text[found.start..line.end].chars().chain(line.of(text).chars().next_back());
    let help = match (slip, unread.find_map(lookalike)) {
        (Some(word), _) => format!("did you mean `{word}`? Write {form}"),
        (None, Some(plain)) => format!("{plain}, and write {form}"),
        (None, None) => format!("write {form}"),
    };
    Problem::error(Code::Malformed, format!("malformed {what}: {label}"))
        .at(found, label)
        .help(help)
}

/// The statement that a line with an unknown first word was most likely meant to be.
pub(super) fn meant(line: &str) -> Option<Keyword> {
    let word = first_word(line);
    line.ends_with('{').then_some(Keyword::Map).or_else(|| misspelt(word)).or_else(|| run_on(word))
}

fn misspelt(word: &str) -> Option<Keyword> {
    closest(word, Keyword::ALL.map(Keyword::name)).and_then(Keyword::starting)
}

fn run_on(word: &str) -> Option<Keyword> {
    let begins =
        |name: &str| word.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
    Keyword::ALL.into_iter().find(|keyword| begins(keyword.name()))
}

fn unknown(text: &str, line: Span) -> Problem {
    let found = token(text, line);
    let word = found.of(text);
    let slip = misspelt(word);
    let help = match (slip.or_else(|| run_on(word)), word.chars().next().and_then(lookalike)) {
        (Some(keyword), _) if slip.is_some() => format!("did you mean `{}`?", keyword.name()),
        (Some(keyword), _) => format!("did you mean `{}`, with a blank after it?", keyword.name()),
        (None, Some(plain)) => plain,
        (None, None) if word.starts_with(|c: char| c.is_ascii_digit() || c == '}') => {
            "a map's rows stand between `map {` and one `}`".to_owned()
        }
        (None, None) => {
            "a statement starts with `puzzle`, `rules`, `map`, `start`, `goal`, `expect`, \
                         `snapshot` or `skip`, and a comment with `#`"
                .to_owned()
        }
    };
    Problem::error(Code::UnknownStatement, format!("unknown statement {}", quote(word)))
        .at(found, "not a statement")
        .help(help)
}

/// The word, or else the character, that `rest` starts with.
fn token(text: &str, rest: Span) -> Span {
    let rest_text = rest.of(text);
    let character = rest_text.chars().next().map_or(0, char::len_utf8);
    Span::new(rest.start, rest.start + first_word(rest_text).len().max(character))
}

fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::quoted => "text in double quotes",
        Rule::close_quote => "a closing quote",
        Rule::number => "a number",
        Rule::word => "a word",
        Rule::option => "an option",
        Rule::unknown => "`?`",
        Rule::open_brace => "`{`",
        Rule::open_paren => "`(`",
        Rule::close_paren => "`)`",
        Rule::comma => "`,`",
        Rule::equals => "`=`",
        Rule::kw_with => "`with`",
        Rule::from | Rule::kw_from => "`from`",
        Rule::to | Rule::kw_to => "`to`",
        Rule::within | Rule::kw_within => "`within`",
        Rule::end | Rule::EOI => "the end of the line",
        _ => return None,
    })
}
