//! What can stand at the cursor. The line is half typed, so this goes by the words before it.

use super::Buffer;
use crate::catalogue;
use crate::draw::glyphs;
use crate::grid::{Answer, Question};
use crate::rules::{OptionName, Pads, Rules};
use crate::source::Span;
use crate::source::text::is_blank;
use crate::syntax::{Document, Keyword, Kind, SyntaxError};
use crate::validate::{self, Entry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Value,
}

pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    pub detail: Option<String>,
}

impl Buffer {
    /// The word at the cursor, and what can take its place.
    pub fn complete(&self, offset: usize) -> (Span, Vec<Completion>) {
        let text = self.text();
        let line = &text[text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)..offset];
        let entry = self.entry_at(offset);
        if let Some(rows) = rows_at(text, offset, line) {
            let user = self.pieces.get(&rows.start).map(|used| &self.entries[used.entry]);
            // After a letter the editor asks by itself, and Enter would then add a cell.
            let is_welcome = !line.contains("//") && !line.ends_with(char::is_alphanumeric);
            return match user.or(entry).and_then(|entry| entry.rules.as_ref()) {
                Some(rules) if is_welcome => (Span::new(offset, offset), cells(rules)),
                _ => (Span::new(offset, offset), Vec::new()),
            };
        }
        let before = line.trim_end_matches(char::is_alphanumeric);
        let after = text[offset..].trim_start_matches(char::is_alphanumeric);
        let typed = Span::new(offset - (line.len() - before.len()), text.len() - after.len());
        let completions = if before.contains(['#', '/', '"']) || before.ends_with(['?', '-']) {
            Vec::new()
        } else if before.chars().all(is_blank) {
            self.statements(entry, typed)
        } else {
            let rules = entry.and_then(|entry| entry.rules.as_ref());
            let set_apart = |line: String, sign: char| line.replace(sign, &format!(" {sign} "));
            let before = "(),=".chars().fold(before.to_ascii_lowercase(), set_apart);
            let words: Vec<_> = before.split(is_blank).filter(|word| !word.is_empty()).collect();
            let plain = |text: &str| Completion {
                text: text.to_owned(),
                kind: CompletionKind::Value,
                detail: None,
            };
            next_words(&words, rules).into_iter().map(plain).collect()
        };
        (typed, completions)
    }

    fn statements(&self, entry: Option<&Entry>, typed: Span) -> Vec<Completion> {
        let is_in_defaults = entry.is_none_or(|entry| !entry.titled)
            && self.entries.iter().any(|entry| entry.titled);
        let is_given = |keyword| {
            entry
                .and_then(|entry| entry.statement(keyword))
                .is_some_and(|it| it.span.start != typed.start)
        };
        let fits = |&keyword: &Keyword| {
            keyword == Keyword::Puzzle
                || (keyword.may_be_default() || !is_in_defaults)
                    && (keyword.may_repeat() || !is_given(keyword))
        };
        let completion = |keyword: Keyword| Completion {
            text: keyword.name().to_owned(),
            kind: CompletionKind::Keyword,
            detail: Some(validate::form(keyword).replace('`', "")),
        };
        Keyword::ALL.into_iter().filter(fits).map(completion).collect()
    }
}

/// The rows among which the cursor stands. `line` is the text before it on its line.
fn rows_at(text: &str, offset: usize, line: &str) -> Option<Span> {
    let statements = Document::new(text).filter_map(|line| line.statement);
    let statement = statements.take_while(|it| it.span.start < offset).last()?;
    match statement.kind {
        // While a map is typed from the top, it has no `}` yet.
        Kind::Broken { error: SyntaxError::Unclosed(..), .. } => {
            let is_row = offset > statement.span.end && !line.contains('{');
            is_row.then_some(Span::new(statement.span.end, offset))
        }
        kind => kind.body().filter(|body| body.start <= offset && offset <= body.end),
    }
}

/// Drawn cells are not on the keyboard.
fn cells(rules: &Rules) -> Vec<Completion> {
    let completion = |cell| Completion {
        text: glyphs::plain(&rules.cells, cell).to_string(),
        kind: CompletionKind::Value,
        detail: Some(rules.cells.describe(cell)),
    };
    rules.cells.all().filter(|&cell| rules.sends(cell)).map(completion).collect()
}

fn next_words(words: &[&str], rules: Option<&Rules>) -> Vec<&'static str> {
    let is_new = |word: &&str| !words.contains(word);
    let has = |word| words.contains(&word);
    match *words {
        ["rules"] => catalogue::NAMES.into(),
        ["map"] => vec!["tiled"],
        ["expect"] => Question::NAMES.into(),
        ["rules" | "expect", .., "with" | ","] if has("with") => {
            let named = if words[0] == "rules" { catalogue::find(words[1]) } else { None };
            let options =
                named.as_ref().or(rules).map_or(OptionName::ALL.into(), |rules| rules.options());
            options.iter().map(|option| option.as_str()).filter(is_new).collect()
        }
        ["rules" | "expect", .., "pads"] => Pads::ALL.map(Pads::name).into(),
        ["rules" | "expect", .., "clock"] => vec!["0", "1"],
        ["rules", _] | ["expect", .., "=", _] => vec!["with"],
        ["expect", "time", .., "="] => vec!["?", Answer::UNREACHABLE],
        ["expect", .., "="] => vec!["?"],
        ["expect", question, ..] if matches!(*words, [_, _] | [.., ")"] | [.., "within", _]) => {
            Question::parts(question).iter().copied().filter(is_new).chain(["="]).collect()
        }
        _ => Vec::new(),
    }
}
