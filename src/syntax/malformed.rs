//! Says, in the language's words and not the grammar's, why a line does not parse.

use super::parse::{Rule, Stop};
use super::{Keyword, Line, first_word};
use crate::source::text::{closest, either, lookalike, quote};
use crate::source::{Code, Problem, Span};

pub(super) fn line(text: &str, line: Span, stop: &Stop) -> Line {
    let Some(keyword) = Keyword::starting(line.of(text)) else { return unknown(text, line) };
    let what = format!("`{}` statement", keyword.name());
    Line::broken(Some(keyword), line, explain(text, line, stop, &what, keyword.form()))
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

pub(super) fn after_map(text: &str, rest: Span) -> Line {
    let problem =
        Problem::error(Code::Malformed, format!("{} follows the map's `}}`", quote(rest.of(text))))
            .at(rest, "unexpected")
            .help("write one statement a line");
    // A `puzzle` here must not begin a puzzle, nor a second `map` count as one.
    let meant =
        Keyword::starting(rest.of(text)).filter(|k| !matches!(k, Keyword::Puzzle | Keyword::Map));
    Line::broken(meant, rest, problem)
}

fn unknown(text: &str, line: Span) -> Line {
    let found = token(text, line);
    let word = found.of(text);
    let slip = closest(word, Keyword::ALL.map(Keyword::name)).and_then(Keyword::starting);
    let run_on = || {
        let begins =
            |name: &str| word.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
        Keyword::ALL.into_iter().find(|keyword| begins(keyword.name()))
    };
    let meant = slip.or_else(run_on);
    let help = match (meant, word.chars().next().and_then(lookalike)) {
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
    let problem =
        Problem::error(Code::UnknownStatement, format!("unknown statement {}", quote(word)))
            .at(found, "not a statement")
            .help(help);
    let opens_map = line.of(text).ends_with('{').then_some(Keyword::Map);
    Line::broken(opens_map.or(meant), line, problem)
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
