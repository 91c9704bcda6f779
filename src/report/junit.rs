//! `--junit`: a suite for each file, and a case for each puzzle.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{diagnostic, finding, omitted};
use crate::paint::Look;
use crate::runner::{FileOutcome, PuzzleOutcome, Status, Summary};
use crate::source::Diagnostic;
use crate::source::text::visible;

pub fn render(files: &[FileOutcome], summary: &Summary, elapsed: Duration) -> String {
    let mut report = Report::new("puzzle");
    report.set_time(elapsed);
    for file in files.iter().filter(|file| !file.puzzles.is_empty()) {
        let mut suite = TestSuite::new(visible(&file.name));
        suite.add_test_cases(file.puzzles.iter().map(|puzzle| case(file, puzzle)));
        if let Some(note) = omitted(&file.name, file.omitted) {
            suite.set_system_err(note);
        }
        report.add_test_suite(suite);
    }
    // A report without cases would pass for green.
    for error in &summary.errors {
        let mut status = non_success(NonSuccessKind::Error, error);
        status.set_description(diagnostic(error, Look::PLAIN));
        let mut suite = TestSuite::new("puzzle");
        suite.add_test_case(TestCase::new(error.code(), status));
        report.add_test_suite(suite);
    }
    report.to_string().expect("XML can be written to memory")
}

fn case(file: &FileOutcome, puzzle: &PuzzleOutcome) -> TestCase {
    let details: Vec<_> = puzzle.findings.iter().map(|shown| finding(shown, Look::PLAIN)).collect();
    let first_error =
        puzzle.findings.iter().map(|shown| &shown.diagnostic).find(|shown| shown.is_error());
    let kind = if puzzle.status == Status::Invalid {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    };
    let mut status = match (puzzle.status, first_error) {
        (Status::Passed, _) => TestCaseStatus::success(),
        (Status::Skipped, _) => TestCaseStatus::skipped(),
        (_, Some(error)) => non_success(kind, error),
        (_, None) => TestCaseStatus::non_success(kind),
    };
    if puzzle.status == Status::Skipped {
        status.set_message(visible(puzzle.note.as_deref().unwrap_or_default()));
    } else if first_error.is_some() {
        status.set_description(details.join("\n"));
    } else if let Some(note) = omitted(&file.name, file.omitted) {
        status.set_message(note);
    }
    let mut case = TestCase::new(visible(puzzle.name.as_deref().unwrap_or(&file.name)), status);
    case.set_classname(visible(&file.name)).set_time(puzzle.elapsed);
    if first_error.is_none() && !details.is_empty() {
        case.set_system_out(details.join("\n"));
    }
    case
}

fn non_success(kind: NonSuccessKind, error: &Diagnostic) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(error.code()).set_message(visible(error.message()));
    status
}
