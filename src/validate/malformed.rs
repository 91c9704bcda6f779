//! Says, in the language's words and not the grammar's, why a line does not parse.

use crate::catalogue;
use crate::source::text::{closest, either, quote};
use crate::source::{Code, Fix, Problem, Span, line_end};
use crate::syntax::{Keyword, Stop, SyntaxError, first_word};

pub fn problem(error: &SyntaxError, text: &str, line: Span) -> Problem {
    match error {
        SyntaxError::Unknown => unknown(text, line),
        SyntaxError::Malformed(keyword, stop) => {
            let what = format!("`{}` statement", keyword.name());
            explain(text, line, stop, &what, &form(*keyword))
        }
        SyntaxError::Unclosed(keyword, rows_end) => {
            let brace = format!("{}}}", line_end(text));
            Problem::error(Code::UnclosedMap, format!("this {} is never closed", keyword.name()))
                .at(line, "opened here")
                .fix(Fix::insert(*rows_end, brace, "after its last row"))
        }
        SyntaxError::AfterRows(keyword) => Problem::error(
            Code::Malformed,
            format!("{} follows the {}'s `}}`", quote(line.of(text)), keyword.name()),
        )
        .at(line, "unexpected")
        .help("write one statement a line"),
    }
}

/// How a statement is written, for a help line.
pub fn form(keyword: Keyword) -> String {
    let options = "then optionally `with OPTION, OPTION`";
    let rows = "on one line, then a row a line, then `}`";
    match keyword {
        Keyword::Puzzle => "`puzzle \"NAME\"`".to_owned(),
        Keyword::Rules => {
            format!(
                "{}, {options}",
                either(&catalogue::NAMES.map(|rules| format!("`rules {rules}`")))
            )
        }
        Keyword::Map => format!("`map {{` or `map tiled ROWSxCOLS {{` {rows}"),
        Keyword::Patch => format!("`patch (ROW, COL) {{` {rows}"),
        Keyword::Start => "`start (ROW, COL)`".to_owned(),
        Keyword::Goal => "`goal (ROW, COL)`".to_owned(),
        Keyword::Expect => format!(
            "`expect time [from (R, C)] [to (R, C)] = N` or \
             `expect reachable [from (R, C)] [within N] = N`, {options}"
        ),
        Keyword::Snapshot => "`snapshot`, alone on its line".to_owned(),
        Keyword::Skip => "`skip \"REASON\"`".to_owned(),
    }
}

pub fn explain(text: &str, line: Span, stop: &Stop, what: &str, form: &str) -> Problem {
    let found = token(text, Span::new(stop.at, line.end).trim(text));
    let label = match stop.expected.as_slice() {
        [] => "unexpected".to_owned(),
        expected => format!("expected {}", either(expected)),
    };
    let problem = Problem::error(Code::Malformed, format!("malformed {what}: {label}"))
        .at(found, label)
        .help(format!("write {form}"));
    Problem { fix: fix_at(text, line, found, &stop.expected).map(Box::new), ..problem }
}

fn fix_at(text: &str, line: Span, found: Span, expected: &[&str]) -> Option<Fix> {
    let keywords = expected.iter().filter_map(|phrase| phrase.strip_prefix('`')?.strip_suffix('`'));
    // `with` is close to `within`, but here it is in the wrong place, not misspelt.
    let keywords =
        keywords.filter(|word| word.len() > 1 && !found.of(text).eq_ignore_ascii_case("with"));
    if let Some(word) = closest(found.of(text), keywords) {
        return Some(Fix::misspelled(found, word));
    }
    let mut suspects: Vec<_> =
        found.of(text).chars().take(1).map(|first| (found.start, first)).collect();
    // A quote that is never closed takes in the rest of the line, with its curly closing quote.
    if expected == ["a closing quote"] {
        suspects.extend(text[..line.end].char_indices().next_back());
    }
    if let Some(fix) =
        suspects.into_iter().find_map(|(at, character)| Fix::lookalike(at, character))
    {
        return Some(fix);
    }
    if !found.is_empty() {
        return None;
    }
    let missing = match expected {
        [.., "`{`"] if !text[line.end..].trim_start().starts_with('{') => " {",
        ["`)`"] => ")",
        ["a closing quote"] => "\"",
        _ => return None,
    };
    Some(Fix::insert(line.end, missing, "at the end of the line"))
}

/// The keyword that a word is a misspelling of, or the two words that it joins.
fn meant_by(word: &str) -> Option<String> {
    if let Some(keyword) = Keyword::misspelled_as(word) {
        return Some(keyword.name().to_owned());
    }
    let name = Keyword::joined_to(word)?.name();
    if word.len() > 40 { None } else { Some(format!("{name} {}", &word[name.len()..])) }
}

fn unknown(text: &str, line: Span) -> Problem {
    let found = token(text, line);
    let word = found.of(text);
    let problem =
        Problem::error(Code::UnknownStatement, format!("unknown statement {}", quote(word)))
            .at(found, "not a statement");
    // A statement has a number, a quote or a brace, unless it is `rules` or `snapshot` alone.
    let is_sentence = line.of(text).split_whitespace().nth(3).is_some()
        && line
            .of(text)
            .chars()
            .all(|c| c.is_alphabetic() || c.is_whitespace() || ".'".contains(c))
        && Keyword::misspelled_as(word) != Some(Keyword::Rules);
    let fix = match meant_by(word) {
        _ if is_sentence => Some(Fix::insert(line.start, "# ", "before it, if it is a comment")),
        Some(meant) => Some(Fix::misspelled(found, meant)),
        None => word.chars().next().and_then(|first| Fix::lookalike(found.start, first)),
    };
    match fix {
        Some(fix) => problem.fix(fix),
        None if word.starts_with(|first: char| first.is_ascii_digit() || first == '}') => {
            problem.help("a map's rows stand between `map {` and one `}`")
        }
        None => problem.help(format!(
            "a statement starts with {}, and a comment with `#`",
            either(&Keyword::ALL.map(|keyword| quote(keyword.name())))
        )),
    }
}

/// The word, or else the character, that `rest` starts with.
fn token(text: &str, rest: Span) -> Span {
    let rest_text = rest.of(text);
    let character = rest_text.chars().next().map_or(0, char::len_utf8);
    Span::new(rest.start, rest.start + first_word(rest_text).len().max(character))
}
