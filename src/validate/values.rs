//! Numbers, coordinates and quoted text.

use crate::grid::Pos;
use crate::source::text::{is_blank, quote};
use crate::source::{Code, Problem, Span};
use crate::syntax::Point;

pub fn number(text: &str, span: Span) -> Result<u32, Problem> {
    span.of(text).parse().map_err(|_| {
        Problem::error(
            Code::OutOfRange,
            format!("the number {} is out of range", quote(span.of(text))),
        )
        .at(span, "out of range")
        .help(format!("numbers go from 0 to {}", u32::MAX))
    })
}

pub fn pos(text: &str, point: Point) -> Result<Pos, Problem> {
    Ok(Pos::new(number(text, point.row)? as usize, number(text, point.col)? as usize))
}

pub fn unquote(text: &str, quoted: Span) -> Result<String, Problem> {
    let inside = Span::new(quoted.start + 1, quoted.end - 1);
    let mut characters = inside.of(text).char_indices();
    let mut plain = String::new();
    while let Some((at, character)) = characters.next() {
        let escaped =
            if character == '\\' { characters.next().map(|(_, next)| next) } else { None };
        if let Some(unknown) = escaped.filter(|next| !matches!(next, '"' | '\\')) {
            let escape = Span::new(inside.start + at, inside.start + at + 1 + unknown.len_utf8());
            return Err(Problem::error(
                Code::Malformed,
                format!("unknown escape {}", quote(escape.of(text))),
            )
            .at(escape, "not an escape")
            .help("the only escapes are `\\\"` and `\\\\`; write a backslash as `\\\\`"));
        }
        plain.push(escaped.unwrap_or(character));
    }
    Ok(plain)
}

pub fn name(text: &str, quoted: Span) -> Result<String, Problem> {
    if let Some((at, control)) =
        quoted.of(text).char_indices().find(|(_, character)| character.is_control())
    {
        return Err(Problem::error(Code::BadName, "this name holds a control character")
            .at(Span::of_char(quoted.start + at, control), format!("U+{:04X}", u32::from(control)))
            .help("remove it, or put a space in its place"));
    }
    let name = unquote(text, quoted)?;
    if name.chars().all(is_blank) {
        return Err(Problem::error(Code::BadName, "this name is empty")
            .at(quoted, "empty")
            .help("name the puzzle, say for the mistake that it catches"));
    }
    Ok(name)
}
