//! What a run found. Every report reads just this, and it holds no grid and no file's text.

use std::time::Duration;

use crate::draw::Picture;
use crate::grid::Answer;
use crate::snapshot::Diff;
use crate::solution::process::Run;
use crate::source::text::clip;
use crate::source::{Counts, Diagnostic};

/// From best to worst, so a puzzle's status is the highest of its checks'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Skipped,
    Passed,
    Failed,
    Invalid,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
        }
    }

    pub fn is_red(self) -> bool {
        self >= Self::Failed
    }
}

#[derive(Debug)]
pub struct FileOutcome {
    pub name: String,
    pub puzzles: Vec<PuzzleOutcome>,
    /// Problems of validity past those that are shown.
    pub omitted: Counts,
}

impl FileOutcome {
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.puzzles.iter().flat_map(|puzzle| &puzzle.findings).map(|finding| &finding.diagnostic)
    }
}

/// A puzzle, or a file or a part of one that is none.
#[derive(Clone, Debug)]
pub struct PuzzleOutcome {
    pub name: Option<String>,
    pub line: Option<usize>,
    pub status: Status,
    pub checks: Vec<CheckOutcome>,
    pub findings: Vec<Finding>,
    /// Why it was skipped, or that its snapshot was stored.
    pub note: Option<String>,
    pub elapsed: Duration,
    /// Whether the user's program fails it only in a batch with other cases.
    pub fails_only_in_batch: bool,
}

impl PuzzleOutcome {
    pub fn id(&self, file: &str) -> String {
        id(file, self.name.as_deref())
    }
}

pub fn id(file: &str, name: Option<&str>) -> String {
    name.map_or_else(|| file.to_owned(), |name| format!("{file}::{name}"))
}

#[derive(Clone, Debug)]
pub struct CheckOutcome {
    pub line: usize,
    /// `time`, `reachable` or `snapshot`.
    pub question: &'static str,
    pub expected: Option<Answer>,
    pub actual: Option<Answer>,
    pub status: Status,
    /// How long the user's program ran.
    pub run_time: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub evidence: Option<Box<Evidence>>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, evidence: None }
    }
}

#[derive(Clone, Debug)]
pub enum Evidence {
    Picture(Picture),
    /// With a picture of the new solution, if a report will show it.
    Diff(Diff, Option<Picture>),
    /// With a picture of the right answer, if the program gave a wrong one.
    Run(Transcript, Option<Picture>),
}

/// What went into a run of the user's program, and what came out.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub input: String,
    /// Where the input is, if it is too long to show.
    pub saved_as: Option<String>,
    pub expected: String,
    pub stdout: String,
    pub stderr: String,
}

impl Transcript {
    /// The start of what a run printed, and both ends of its standard error: Java names the
    /// exception first, and Python last.
    pub fn of(run: &Run) -> Self {
        let shorten = |bytes: &[u8], first: usize, last: usize| {
            let text = String::from_utf8_lossy(bytes);
            let mut lines: Vec<_> = text.trim_end().lines().map(|line| clip(line, 200)).collect();
            if lines.len() > first + last + 1 {
                lines.splice(first..lines.len() - last, ["…".into()]);
            }
            lines.join("\n")
        };
        let stdout = shorten(&run.stdout, 50, 0);
        let stderr = shorten(&run.stderr, 4, 10);
        Self { input: String::new(), saved_as: None, expected: String::new(), stdout, stderr }
    }
}

#[derive(Debug, Default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub invalid: usize,
    /// Errors of the run as a whole, such as having nothing to run.
    pub errors: Vec<Diagnostic>,
    pub stopped_early: bool,
}

impl Summary {
    /// A run that could not begin.
    pub fn of_error(error: Diagnostic) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    pub fn count(&mut self, status: Status) {
        *match status {
            Status::Passed => &mut self.passed,
            Status::Failed => &mut self.failed,
            Status::Skipped => &mut self.skipped,
            Status::Invalid => &mut self.invalid,
        } += 1;
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.skipped + self.invalid
    }

    /// The run's own status, which is never `Skipped`.
    pub fn status(&self) -> Status {
        match self {
            _ if self.invalid > 0 || !self.errors.is_empty() => Status::Invalid,
            _ if self.failed > 0 => Status::Failed,
            _ => Status::Passed,
        }
    }
}
