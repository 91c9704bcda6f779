//! What a reader finds wrong, while it still has the text at hand.

use std::ops::AddAssign;

use super::{Code, Diagnostic, Fix, Span, Warnings};

/// How many errors, and how many warnings, are shown for one file.
pub const MAX_SHOWN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: Option<Span>,
    pub label: String,
    pub help: Option<String>,
    pub fix: Option<Box<Fix>>,
    /// A second place that has a part in it, on another line, with its label.
    pub also: Option<Box<(Span, String)>>,
    /// Whether this warning says that a file was very likely misread or missed.
    pub is_misreading: bool,
}

impl Problem {
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity: Severity::Error,
            code,
            message,
            span: None,
            label: String::new(),
            help: None,
            fix: None,
            also: None,
            is_misreading: false,
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub fn misreading(code: Code, message: impl Into<String>) -> Self {
        Self { is_misreading: true, ..Self::warning(code, message) }
    }

    pub fn at(self, span: Span, label: impl Into<String>) -> Self {
        Self { span: Some(span), label: label.into(), ..self }
    }

    pub fn also_at(self, span: Span, label: impl Into<String>) -> Self {
        Self { also: Some(Box::new((span, label.into()))), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn fix(self, fix: Fix) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    fn position(&self) -> usize {
        self.span.map_or(0, |span| span.start)
    }

    /// A diagnostic on a file as a whole.
    pub fn about(self, file: &str) -> Diagnostic {
        let help = self.full_help().map(Into::into);
        let Self { severity, code, message, .. } = self;
        Diagnostic {
            file: file.into(),
            severity,
            code,
            message,
            help,
            places: Box::default(),
            output: None,
        }
    }

    /// Its fix in words, and then its advice.
    pub fn full_help(&self) -> Option<String> {
        self.fix.as_ref().map(|fix| fix.help(self.help.as_deref())).or_else(|| self.help.clone())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub errors: usize,
    pub warnings: usize,
}

impl Counts {
    pub fn of(&mut self, severity: Severity) -> &mut usize {
        match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        }
    }

    pub fn is_zero(self) -> bool {
        self == Self::default()
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.errors += other.errors;
        self.warnings += other.warnings;
    }
}

/// Keeps the problems that come first in the text and counts the rest, so that a million bad lines
/// take no memory.
#[derive(Debug, Default)]
pub struct Problems {
    /// In the order of the text.
    kept: Vec<Problem>,
    total: Counts,
    /// Set where no more errors will be shown.
    pub only_counts_errors: bool,
    pub warnings: Warnings,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        self.push_with(problem.severity, problem.span.unwrap_or_default(), || problem);
    }

    /// For loops over rows and cells: the problem is worded only if it may be shown.
    pub fn push_with(&mut self, severity: Severity, span: Span, problem: impl FnOnce() -> Problem) {
        if severity == Severity::Error {
            self.count_and_keep(severity, span, problem);
        } else if let Some(warning) = self.warnings.apply(problem()) {
            self.count_and_keep(warning.severity, span, || warning);
        }
    }

    fn count_and_keep(
        &mut self,
        severity: Severity,
        span: Span,
        problem: impl FnOnce() -> Problem,
    ) {
        let count = self.total.of(severity);
        *count += 1;
        if self.only_counts_errors && severity == Severity::Error {
            return;
        }
        if *count > MAX_SHOWN {
            match self.kept.iter().rposition(|kept| kept.severity == severity) {
                Some(last) if span.start < self.kept[last].position() => self.kept.remove(last),
                _ => return,
            };
        }
        let problem = problem();
        let place = self.kept.partition_point(|kept| kept.position() <= problem.position());
        self.kept.insert(place, problem);
    }

    pub fn append(&mut self, other: Self) {
        let (problems, omitted) = other.finish();
        problems.into_iter().for_each(|problem| self.push(problem));
        self.total += omitted;
    }

    /// The value, or `None` once its problem is noted.
    pub fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn total(&self) -> Counts {
        self.total
    }

    pub fn has_errors(&self) -> bool {
        self.total.errors > 0
    }

    pub fn first(self) -> Option<Problem> {
        self.finish().0.into_iter().next()
    }

    /// The problems in the order of the text, and how many more there were.
    pub fn finish(self) -> (Vec<Problem>, Counts) {
        let mut omitted = self.total;
        self.kept.iter().for_each(|problem| *omitted.of(problem.severity) -= 1);
        (self.kept, omitted)
    }
}
