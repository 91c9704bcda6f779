//! A run, for people.

use std::fmt::Write;

use std::time::Duration;

use super::evidence::same_crash;
use super::{diagnostic, finding, omitted};
use crate::paint::{self, Look};
use crate::runner::solution::Dispatch;
use crate::runner::{Evidence, FileOutcome, Finding, PuzzleOutcome, Status, Summary};
use crate::solution::INPUT_FILE_HINT;
use crate::source::Code;
use crate::source::text::{clip, count, visible};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only what is wrong.
    Failures,
    /// Warnings too.
    Problems,
    /// And a line for each file that passes.
    Files,
    /// A line for each puzzle.
    Puzzles,
    /// A line for each check.
    Checks,
}

pub fn file(file: &FileOutcome, detail: Detail, look: Look) -> String {
    let puzzles = file.puzzles.iter().map(|outcome| puzzle(&file.name, outcome, detail, look));
    file_from_parts(file, puzzles, detail, look)
}

/// For a caller that has the text of each [`puzzle`] already.
pub fn file_from_parts(
    file: &FileOutcome,
    puzzles: impl IntoIterator<Item = String>,
    detail: Detail,
    look: Look,
) -> String {
    let mut text = String::new();
    let passed = file.puzzles.iter().filter(|puzzle| puzzle.status == Status::Passed).count();
    if detail == Detail::Files
        && passed > 0
        && !file.puzzles.iter().any(|puzzle| puzzle.status.is_red())
    {
        let tally = look.paint(paint::DIM, format_args!("({})", count(passed, "puzzle")));
        let _ = writeln!(text, "{} {} {tally}", badge(Status::Passed, look), visible(&file.name));
    }
    text.extend(puzzles);
    if let Some(note) = omitted(&file.name, file.omitted)
        .filter(|_| detail > Detail::Failures || file.omitted.errors > 0)
    {
        let _ = writeln!(text, "{note}\n");
    }
    text
}

pub fn puzzle(file: &str, puzzle: &PuzzleOutcome, detail: Detail, look: Look) -> String {
    let mut text = String::new();
    let is_shown = |is_error: bool| is_error || detail > Detail::Failures;
    let findings: Vec<_> =
        puzzle.findings.iter().filter(|finding| is_shown(finding.diagnostic.is_error())).collect();
    let has_errors = findings.iter().any(|finding| finding.diagnostic.is_error());
    let shows_note = puzzle.note.is_some() && (detail == Detail::Files || puzzle.status.is_red());
    if has_errors || shows_note || detail >= Detail::Puzzles {
        let id = visible(&clip(&puzzle.id(file), 1000)).into_owned();
        let _ = write!(
            text,
            "{} {}",
            badge(puzzle.status, look),
            look.paint(if has_errors { paint::BOLD } else { paint::PLAIN }, id)
        );
        let time = (detail >= Detail::Puzzles && !puzzle.elapsed.is_zero())
            .then(|| duration(puzzle.elapsed));
        for aside in puzzle.note.iter().chain(&time) {
            let _ = write!(
                text,
                " {}",
                look.paint(paint::DIM, format_args!("({})", visible(&clip(aside, 1000))))
            );
        }
        text.push('\n');
    }
    for check in puzzle.checks.iter().filter(|_| detail == Detail::Checks) {
        let answer = check.actual.map_or(String::new(), |actual| format!(" = {actual}"));
        let time = check.run_time.map_or(String::new(), |time| format!(" in {}", duration(time)));
        let line = format!(
            "line {}: {}{answer}, {}{time}",
            check.line,
            check.question,
            check.status.name()
        );
        let _ = writeln!(text, "      {}", look.paint(paint::DIM, line));
    }
    // Most suites have many checks that a judge cannot ask, and they must not hide the failures.
    let mut full = Vec::new();
    for finding in findings {
        let Finding { diagnostic, evidence } = finding;
        let line = diagnostic.line().unwrap_or(0);
        if let Some(Evidence::SameCrashAs(id)) = evidence.as_deref() {
            let _ = writeln!(text, "      line {line}: {}", same_crash(id));
        } else if diagnostic.code == Code::NotSent && !diagnostic.is_error() {
            let why = look.own(diagnostic.help().unwrap_or_default());
            let _ = writeln!(
                text,
                "      {} line {line} not sent: {why}",
                look.paint(paint::YELLOW, "warning:")
            );
        } else {
            full.push(finding);
        }
    }
    for shown in &full {
        let _ = write!(text, "\n{}", finding(shown, look));
    }
    text + if full.is_empty() { "" } else { "\n" }
}

fn badge(status: Status, look: Look) -> String {
    let (word, style) = match status {
        Status::Passed => (" PASS", paint::GREEN),
        Status::Failed => (" FAIL", paint::RED),
        Status::Skipped => (" SKIP", paint::YELLOW),
        Status::Invalid => ("ERROR", paint::RED),
    };
    look.paint(style.bold(), word)
}

/// Errors of the run as a whole, then the counts. `passed` is the word for puzzles that did.
pub fn summary(
    summary: &Summary,
    passed: &str,
    before_counts: &str,
    elapsed: Duration,
    look: Look,
) -> String {
    let mut text: String =
        summary.errors.iter().map(|error| diagnostic(&error.diagnostic, look) + "\n").collect();
    text += before_counts;
    let elapsed = look.paint(paint::DIM, format!("({})", duration(elapsed)));
    text + &format!("{} {elapsed}\n", counts(summary, passed, look))
}

pub fn counts(summary: &Summary, passed: &str, look: Look) -> String {
    let counts = [
        (summary.passed, passed, paint::GREEN),
        (summary.failed, "failed", paint::RED),
        (summary.skipped, "skipped", paint::YELLOW),
        (summary.invalid - summary.nameless, "invalid", paint::RED),
    ];
    let counts = counts.into_iter().filter(|&(number, word, _)| number > 0 || word == passed);
    let counts = counts.map(|(number, word, style)| {
        look.paint(if number > 0 { style.bold() } else { paint::PLAIN }, format!("{number} {word}"))
    });
    let stopped = if summary.stopped_early { "; stopped at the first failure" } else { "" };
    let counts = counts.collect::<Vec<_>>().join(", ");
    let errors = |noun| look.paint(paint::RED.bold(), count(summary.nameless, noun));
    match summary.total() - summary.nameless {
        total if summary.nameless == 0 => format!("{}: {counts}{stopped}", count(total, "puzzle")),
        0 => format!("0 puzzles; {}{stopped}", errors("error")),
        total => {
            format!("{}: {counts}; {}{stopped}", count(total, "puzzle"), errors("other error"))
        }
    }
}

/// "sent 8 of 42 checks", and why not the others.
pub fn dispatch(dispatch: &Dispatch, look: Look) -> String {
    let mut text = format!("sent {} of {}\n", dispatch.sent, count(dispatch.total(), "check"));
    for (why, number) in &dispatch.unsent {
        let _ = writeln!(text, "  {number} not sent: {}", look.own(why));
    }
    for (id, cases) in dispatch.crashes.iter().filter(|&&(_, cases)| cases > 1) {
        let _ = writeln!(text, "{cases} cases have {}", same_crash(id));
    }
    if let Some(pads) = dispatch.follows {
        let _ = writeln!(text, "the first check that tells the readings apart shows `pads {pads}`");
    }
    if dispatch.ignores_input {
        let _ = writeln!(text, "different inputs got the same output: {INPUT_FILE_HINT}");
    }
    text
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}
