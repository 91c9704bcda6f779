//! Just enough of each language to tell its code from its comments and its strings.

#[derive(Clone, Copy)]
pub struct Syntax {
    line_comment: &'static str,
    has_block_comments: bool,
    /// Longer ones first. A string ends at the same mark, and `true` lets it span lines.
    quotes: &'static [(&'static str, bool)],
}

impl Syntax {
    pub const C: Self = Self {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[("\"", false), ("'", false)],
    };
    pub const JAVA: Self =
        Self { quotes: &[("\"\"\"", true), ("\"", false), ("'", false)], ..Self::C };
    pub const JAVASCRIPT: Self =
        Self { quotes: &[("`", true), ("\"", false), ("'", false)], ..Self::C };
    pub const PYTHON: Self = Self {
        line_comment: "#",
        has_block_comments: false,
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
    /// From 1.
    pub line: usize,
    /// The code in front of it, back to the last string or the start of its statement.
    pub before: String,
}

pub fn scan(text: &str, syntax: &Syntax) -> Scanned {
    let mut code = String::with_capacity(text.len());
    let mut literals = Vec::new();
    let mut line = 1;
    let mut context = 0;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = comment_length(rest, syntax) {
            code.push(' ');
            length
        } else if let Some((value, length)) = string_at(rest, syntax, code.ends_with(['r', 'R'])) {
            literals.push(Literal { value, line, before: code[context..].trim().to_owned() });
            code += "\"\"";
            context = code.len();
            length
        } else {
            // A line that ends in `(` or `,` goes on below.
            let goes_on = first == '\n' && code.trim_end().ends_with(['(', ',']);
            code.push(first);
            if first == ';' || (first == '\n' && !goes_on) {
                context = code.len();
            }
            first.len_utf8()
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Scanned { code, literals }
}

fn comment_length(rest: &str, syntax: &Syntax) -> Option<usize> {
    if rest.starts_with(syntax.line_comment) {
        return Some(rest.find(['\n', '\r']).unwrap_or(rest.len()));
    }
    let inside = rest.strip_prefix("/*").filter(|_| syntax.has_block_comments)?;
    Some(inside.find("*/").map_or(rest.len(), |end| end + 4))
}

/// A string's value and its length with the quotes. A quote that is never closed is no string:
/// it may be a Rust lifetime, or stand between the digits of a C++ number.
fn string_at(rest: &str, syntax: &Syntax, is_raw: bool) -> Option<(String, usize)> {
    let &(quote, spans_lines) = syntax.quotes.iter().find(|(quote, _)| rest.starts_with(quote))?;
    let inside = &rest[quote.len()..];
    let mut value = String::new();
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            _ if inside[at..].starts_with(quote) => {
                let bare = value.strip_prefix('(').and_then(|value| value.strip_suffix(')'));
                let value = bare.filter(|_| is_raw).unwrap_or(&value).to_owned();
                return Some((value, at + 2 * quote.len()));
            }
            '\n' if !spans_lines => return None,
            '\\' => {
                let (_, escaped) = characters.next()?;
                value.extend((is_raw || !"\\\"'/".contains(escaped)).then_some('\\'));
                value.push(escaped);
            }
            _ => value.push(character),
        }
    }
    None
}
