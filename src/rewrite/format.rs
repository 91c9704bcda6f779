//! The one layout of `.puzzle` files.

use crate::source::text::is_blank;
use crate::source::{Span, line_at};
use crate::syntax::{self, Document, Expect, Kind, PartKind, Point, Setting};

/// Formats a text that has no errors. Lines end as its first line does.
pub fn format(text: &str) -> String {
    let (first, second) = line_at(text, 0);
    let newline = Some(&text[first.end..second]).filter(|end| !end.is_empty()).unwrap_or("\n");
    let mut printer = Printer {
        text,
        newline,
        out: String::with_capacity(text.len()),
        comments_start: 0,
        gap: false,
    };
    for line in Document::new(text) {
        match line.statement {
            Some(statement) => printer.statement(&statement.kind, statement.span, line.comment),
            None if line.comment.is_some() => printer.line("", line.comment),
            None => printer.gap = !printer.out.is_empty(),
        }
    }
    printer.out
}

struct Printer<'a> {
    text: &'a str,
    newline: &'a str,
    out: String,
    /// Where the comments begin that would belong to the next statement.
    comments_start: usize,
    /// Whether a blank line is due.
    gap: bool,
}

impl Printer<'_> {
    fn statement(&mut self, kind: &Kind, span: Span, comment: Option<Span>) {
        let text = self.text;
        let code = match kind {
            Kind::Puzzle(name) => {
                self.set_apart();
                format!("puzzle {}", name.of(text))
            }
            Kind::Rules { name, options } => {
                format!("rules {}{}", self.word(*name), self.options(options))
            }
            Kind::Map(body) => {
                self.map(*body);
                "}".to_owned()
            }
            Kind::Start(point) => format!("start {}", self.point(point)),
            Kind::Goal(point) => format!("goal {}", self.point(point)),
            Kind::Expect(expect) => self.expect(expect),
            Kind::Snapshot => "snapshot".to_owned(),
            Kind::Skip(reason) => format!("skip {}", reason.of(text)),
            Kind::Broken { .. } => span.of(text).to_owned(),
        };
        self.line(&code, comment);
        self.comments_start = self.out.len();
    }

    /// Puts a blank line above a `puzzle` line and the comments that touch it.
    fn set_apart(&mut self) {
        let before = &self.out[..self.comments_start];
        if !self.gap && !before.is_empty() && !before.ends_with(&self.newline.repeat(2)) {
            self.out.insert_str(self.comments_start, self.newline);
        }
    }

    fn line(&mut self, code: &str, comment: Option<Span>) {
        if std::mem::take(&mut self.gap) {
            self.out += self.newline;
            self.comments_start = self.out.len();
        }
        self.out += code;
        if let Some(comment) = comment {
            self.out += if code.trim_start().is_empty() { "" } else { "  " };
            self.out += comment.of(self.text);
        }
        self.out += self.newline;
    }

    fn map(&mut self, body: Span) {
        let mut rows = syntax::rows(self.text, body).peekable();
        let after_brace = rows.next_if(|first| first.cells.is_empty());
        self.line("map {", after_brace.and_then(|row| row.comment));
        let mut code = String::new();
        for row in rows.filter(|row| !row.cells.is_empty() || row.comment.is_some()) {
            code.clear();
            for word in row
                .cells
                .of(self.text)
                .split(|c| c == ',' || is_blank(c))
                .filter(|word| !word.is_empty())
            {
                code += if code.is_empty() { "  " } else { " " };
                code += word;
            }
            self.line(if code.is_empty() { "  " } else { &code }, row.comment);
        }
    }

    fn expect(&self, expect: &Expect) -> String {
        let mut code = format!("expect {}", self.word(expect.question));
        for part in &expect.parts {
            let argument = match &part.kind {
                PartKind::From(point) | PartKind::To(point) => self.point(point),
                PartKind::Within(limit) => self.word(*limit),
            };
            code += &format!(" {} {argument}", part.kind.name());
        }
        format!("{code} = {}{}", self.word(expect.answer), self.options(&expect.options))
    }

    fn options(&self, settings: &[Setting]) -> String {
        let mut code = String::new();
        for setting in settings {
            code += if code.is_empty() { " with" } else { "," };
            for word in [setting.name].into_iter().chain(setting.value) {
                code += &format!(" {}", self.word(word));
            }
        }
        code
    }

    fn point(&self, point: &Point) -> String {
        format!("({}, {})", point.row.of(self.text), point.col.of(self.text))
    }

    fn word(&self, span: Span) -> String {
        span.of(self.text).to_ascii_lowercase()
    }
}
