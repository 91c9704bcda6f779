//! Just enough of each language to tell its code from its comments and its strings.
//!
//! It reads bytes, since a source may be in CP949, where no letter holds a quote or a backslash.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Syntax {
    line_comment: &'static str,
    has_block_comments: bool,
    /// Longer ones first. A string ends at the same mark, and `true` lets it span lines.
    quotes: &'static [(&'static str, bool)],
    /// Whether `'` is only for one character. It may then be a Rust lifetime too, or stand between
    /// the digits of a C++ number.
    has_characters: bool,
    /// Whether `/…/` can be a regular expression, which may hold a quote.
    has_patterns: bool,
    /// Calls that put each later argument below the first, even if it begins with `/`.
    joins: &'static [&'static str],
}

impl Syntax {
    pub const C: Self = Self {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[("\"", false), ("'", false)],
        has_characters: true,
        has_patterns: false,
        joins: &[],
    };
    /// The preprocessor's output, whose `#` lines are no code.
    pub const EXPANDED_C: Self = Self { line_comment: "#", ..Self::C };
    pub const JAVA: Self = Self {
        quotes: &[("\"\"\"", true), ("\"", false), ("'", false)],
        joins: &["Paths.get", "Path.of", "File"],
        ..Self::C
    };
    pub const JAVASCRIPT: Self = Self {
        quotes: &[("`", true), ("\"", false), ("'", false)],
        has_characters: false,
        has_patterns: true,
        joins: &["join"],
        ..Self::C
    };
    pub const PYTHON: Self = Self {
        line_comment: "#",
        has_block_comments: false,
        has_characters: false,
        has_patterns: false,
        joins: &[],
        quotes: &[("\"\"\"", true), ("'''", true), ("\"", false), ("'", false)],
    };
}

pub struct Scanned {
    /// The text without its comments, and with `""` for each string.
    pub code: String,
    pub literals: Vec<Literal>,
}

pub struct Literal {
    pub value: String,
    /// Its bytes, without the quotes.
    pub inside: Range<usize>,
    /// From 1.
    pub line: usize,
    /// The code in front of it, back to the last string or the start of its statement.
    pub before: String,
    /// Whether it is added to the end of something, by `+`, by a call or by standing after a string.
    pub is_ending: bool,
}

pub fn scan(text: &[u8], syntax: &Syntax) -> Scanned {
    let mut code = Vec::with_capacity(text.len());
    let mut literals = Vec::new();
    let mut line = 1;
    let mut context = 0;
    let mut at = 0;
    while let Some(&first) = text.get(at) {
        let rest = &text[at..];
        let length = if let Some(length) = comment_length(rest, syntax) {
            code.push(b' ');
            length
        } else if let Some(length) = pattern_length(rest, syntax, &code) {
            code.extend(b"/./");
            length
        } else if let Some(string) = string_at(rest, syntax, &code) {
            let operand = code[..code.len() - prefix(&code).len()].trim_ascii_end();
            literals.push(Literal {
                value: String::from_utf8_lossy(&string.value).into_owned(),
                inside: at + string.inside.start..at + string.inside.end,
                line,
                before: String::from_utf8_lossy(code[context..].trim_ascii()).into_owned(),
                is_ending: matches!(operand, [.., b'+' | b'"'] | [.., b'+', b'='])
                    || is_joined(operand, syntax),
            });
            code.extend(b"\"\"");
            context = code.len();
            string.length
        } else {
            // A line that ends in `(` or `,` goes on below.
            let ends_line = first == b'\n' && !matches!(code.trim_ascii_end(), [.., b'(' | b',']);
            code.push(first);
            if first == b';' || ends_line {
                context = code.len();
            }
            1
        };
        line += rest[..length].iter().filter(|&&byte| byte == b'\n').count();
        at += length;
    }
    Scanned { code: String::from_utf8_lossy(&code).into_owned(), literals }
}

fn comment_length(rest: &[u8], syntax: &Syntax) -> Option<usize> {
    if rest.starts_with(syntax.line_comment.as_bytes()) {
        return Some(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    }
    if syntax.has_block_comments && rest.starts_with(b"/*") {
        return Some(memchr::memmem::find(&rest[2..], b"*/").map_or(rest.len(), |end| end + 4));
    }
    None
}

fn pattern_length(rest: &[u8], syntax: &Syntax, code: &[u8]) -> Option<usize> {
    if !syntax.has_patterns || rest[0] != b'/' {
        return None;
    }
    // After a value, it divides.
    if code.trim_ascii_end().last().is_some_and(|last| !b"(,=:[!&|?{;>".contains(last)) {
        return None;
    }
    let mut is_in_class = false;
    let mut at = 1;
    loop {
        match *rest.get(at)? {
            b'\n' => return None,
            b'/' if !is_in_class => return Some(at + 1),
            b'\\' => at += 1,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            _ => {}
        }
        at += 1;
    }
}

/// Whether a later argument of one of [`Syntax::joins`] follows this code.
fn is_joined(code: &[u8], syntax: &Syntax) -> bool {
    if syntax.joins.is_empty() || !code.ends_with(b",") {
        return false;
    }
    let mut depth = 0;
    for (at, byte) in code.iter().enumerate().rev().take(500) {
        match byte {
            b')' => depth += 1,
            b'(' if depth > 0 => depth -= 1,
            b'(' => return syntax.joins.iter().any(|call| code[..at].ends_with(call.as_bytes())),
            _ => {}
        }
    }
    false
}

/// The letters that touch a string's opening quote, as in `r"…"`, `u8R"(…)"` or `r#"…"#`.
fn prefix(code: &[u8]) -> &[u8] {
    let is_in_prefix = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
    let length = code.iter().rev().take_while(is_in_prefix).count();
    if length <= 3 { &code[code.len() - length..] } else { &[] }
}

struct Quoted {
    value: Vec<u8>,
    inside: Range<usize>,
    /// With the quotes.
    length: usize,
}

/// `code` is what stands before it. A quote that is never closed is no string.
fn string_at(rest: &[u8], syntax: &Syntax, code: &[u8]) -> Option<Quoted> {
    let &(quote, spans_lines) =
        syntax.quotes.iter().find(|(quote, _)| rest.starts_with(quote.as_bytes()))?;
    if quote == "'" && syntax.has_characters && !matches!(rest, [_, b'\\', ..] | [_, _, b'\'', ..])
    {
        return None;
    }
    let is_raw = prefix(code).iter().any(|letter| letter.eq_ignore_ascii_case(&b'r'));
    let mut value = Vec::new();
    let mut end = quote.len();
    while !rest[end..].starts_with(quote.as_bytes()) {
        match rest[end..] {
            [] => return None,
            [b'\n', ..] if !spans_lines => return None,
            // Only in Python does a backslash keep a quote from ending a raw string.
            [b'\\', escaped, ..] if !(is_raw && syntax.has_characters) => {
                push_escape(&mut value, escaped, is_raw);
                end += 2;
            }
            [byte, ..] => {
                value.push(byte);
                end += 1;
            }
        }
    }
    let mut inside = quote.len()..end;
    if code.ends_with(b"R") && value.starts_with(b"(") && value.ends_with(b")") {
        value = value[1..value.len() - 1].to_vec();
        inside = inside.start + 1..inside.end - 1;
    }
    Some(Quoted { value, inside, length: end + quote.len() })
}

fn push_escape(value: &mut Vec<u8>, escaped: u8, is_raw: bool) {
    match escaped {
        b'n' if !is_raw => value.push(b'\n'),
        b't' if !is_raw => value.push(b'\t'),
        b'\\' | b'"' | b'\'' | b'/' if !is_raw => value.push(escaped),
        _ => value.extend([b'\\', escaped]),
    }
}
