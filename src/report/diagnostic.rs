//! Diagnostics, through miette.

use std::fmt::{self, Display};

use miette::{
    LabeledSpan, MietteError, MietteSpanContents, ReportHandler, SourceCode, SourceSpan,
    SpanContents,
};
use unicode_width::UnicodeWidthStr;

use super::evidence;
use super::handler::{GLUE, Handler};
use crate::paint::Look;
use crate::runner::Finding;
use crate::source::text::visible;
use crate::source::{Diagnostic, Place, Severity};

/// A diagnostic with its evidence, which stands between the excerpt and the help line.
pub fn finding(Finding { diagnostic, evidence }: &Finding, look: Look) -> String {
    let evidence = evidence.as_ref().map(|evidence| evidence::render(evidence, look));
    render(diagnostic, &Handler { look, evidence })
}

pub fn diagnostic(diagnostic: &Diagnostic, look: Look) -> String {
    let output = diagnostic.output.as_deref();
    let evidence = output.map(|output| super::indent(evidence::quoted(output, look)));
    render(diagnostic, &Handler { look, evidence })
}

fn render(diagnostic: &Diagnostic, handler: &Handler) -> String {
    let snippet = diagnostic
        .place
        .as_deref()
        .map(|place| Snippet::new(&diagnostic.file, place, handler.look));
    let adapter = Adapter { diagnostic, snippet, look: handler.look };
    fmt::from_fn(|f| handler.debug(&adapter, f)).to_string()
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(diagnostic(self, Look::PLAIN).trim_end())
    }
}

impl std::error::Error for Diagnostic {}

/// Makes text safe to print, and keeps coordinates and short pieces of code on one line.
fn prose(text: &str, look: Look) -> String {
    let text = visible(text);
    let pieces = text.split('`').enumerate().map(|(index, piece)| {
        // The user's words stand between backticks.
        let piece = if index % 2 == 0 { look.own(piece) } else { piece.into() };
        let is_short_code = index % 2 == 1 && piece.len() <= 50;
        let is_in_point = |at: usize| {
            piece[..at].ends_with(',') && piece[at + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        let glued = piece
            .char_indices()
            .map(|(at, c)| if c == ' ' && (is_short_code || is_in_point(at)) { GLUE } else { c });
        glued.collect::<String>()
    });
    pieces.collect::<Vec<_>>().join("`")
}

/// Keeps miette's traits off the public [`Diagnostic`].
#[derive(Debug)]
struct Adapter<'a> {
    diagnostic: &'a Diagnostic,
    snippet: Option<Snippet<'a>>,
    look: Look,
}

impl Display for Adapter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagnostic { file, message, .. } = self.diagnostic;
        if self.snippet.is_none() && !file.is_empty() {
            write!(f, "{}: ", visible(file))?;
        }
        f.write_str(&prose(message, self.look))
    }
}

impl std::error::Error for Adapter<'_> {}

impl miette::Diagnostic for Adapter<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.diagnostic.code()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        let help = self.diagnostic.help()?;
        Some(Box::new(
            help.split('\n').map(|line| prose(line, self.look)).collect::<Vec<_>>().join("\n"),
        ))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.snippet.as_ref().map(|snippet| snippet as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.snippet.as_ref()?.label.clone())))
    }
}

/// An excerpt that reports the line and the column that it has in its file.
#[derive(Debug)]
struct Snippet<'a> {
    file: String,
    place: &'a Place,
    text: String,
    label: LabeledSpan,
}

impl<'a> Snippet<'a> {
    fn new(file: &str, place: &'a Place, look: Look) -> Self {
        let excerpt = &place.excerpt;
        let above = excerpt.above.as_ref().map_or(String::new(), |line| format!("{line}\n"));
        // miette does not wrap labels. One starts past the gutter and the middle of its text.
        let before = &excerpt.line[..excerpt.marked.start];
        let marked = &excerpt.line[excerpt.marked.clone()];
        let column = place.line.to_string().len() + 8 + before.width() + marked.width() / 2;
        let words =
            textwrap::Options::new(look.width.saturating_sub(column).max(12)).break_words(false);
        let label = textwrap::fill(&prose(&place.label, look), words);
        let span = (above.len() + before.len(), marked.len());
        Self {
            file: visible(file).into_owned(),
            place,
            text: above + &excerpt.line,
            label: LabeledSpan::new_primary_with_span(Some(label), span),
        }
    }
}

impl SourceCode for Snippet<'_> {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // miette asks without context for the header's line and column, and with it for the text.
        let above = usize::from(self.place.excerpt.above.is_some());
        let (line, column) = if lines_before == 0 {
            (self.place.line - 1, self.place.column - 1)
        } else {
            (self.place.line - 1 - above, 0)
        };
        let span = (0, self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            span,
            line,
            column,
            1 + above,
        )))
    }
}
