//! Puts a judge's cases to the user's own solution, and judges what comes back.

mod batch;

pub mod process;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub use batch::{CaseOutcome, FailedCase, Sent, judge_batch};

use crate::judge_format;
use crate::rules::{Case, Map, Pads};
use crate::solution::process::{Control, End, Halt, Run};
use crate::source::Code;

/// A solution: a program, or a closure from the judge's input to its output.
pub trait Solver: Sync {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt>;
}

#[cfg(feature = "cli")]
impl Solver for crate::solution::process::Program {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        self.run(input, control)
    }
}

impl<F: Fn(&str) -> String + Sync> Solver for F {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        if control.says_stop() {
            return Err(Halt::Stopped);
        }
        let started = Instant::now();
        let (end, stdout, stderr) = match catch_unwind(AssertUnwindSafe(|| self(input))) {
            Ok(output) => (End::Finished, output, String::new()),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                (
                    End::Crashed("a panic".to_owned()),
                    String::new(),
                    message.unwrap_or_default().to_owned(),
                )
            }
        };
        Ok(Run { end, stdout: stdout.into(), stderr: stderr.into(), elapsed: started.elapsed() })
    }
}

/// The judgement on one run of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Right under just this reading.
    RightUnder(Pads),
    Wrong(Failure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    WrongAnswer,
    UnreadableOutput,
    Crash,
    Timeout,
    TooMuchOutput,
    OutOfMemory,
}

impl Failure {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::UnreadableOutput => "unreadable output",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::TooMuchOutput => "too much output",
            Self::OutOfMemory => "out of memory",
        }
    }

    /// The likely cause, if it takes several cases in one run.
    pub fn cause_in_batch(self) -> &'static str {
        match self {
            Self::Timeout => "the time limit is for all its cases together",
            Self::UnreadableOutput => "give each case a line of its own, with its own number",
            _ => "look for state that is left over from an earlier case",
        }
    }

    pub fn code(self) -> Code {
        match self {
            Self::WrongAnswer => Code::WrongAnswer,
            Self::UnreadableOutput => Code::UnreadableOutput,
            Self::Crash => Code::Crash,
            Self::Timeout => Code::Timeout,
            Self::TooMuchOutput => Code::TooMuchOutput,
            Self::OutOfMemory => Code::OutOfMemory,
        }
    }
}

/// A failure, and what the program did, in words.
#[derive(Clone, Debug)]
pub struct BadRun {
    pub failure: Failure,
    pub detail: String,
}

impl std::fmt::Display for BadRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.failure.name(), self.detail)
    }
}

/// One run on some cases, and the number that it gave for each.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub input: String,
    pub run: Run,
    pub numbers: Result<Vec<i64>, BadRun>,
}

/// `cases` are at least one, and no more than their judge sends in a run.
pub fn attempt(
    solver: &dyn Solver,
    cases: &[Case<&Map>],
    control: Control<'_>,
) -> Result<Attempt, Halt> {
    let judge = cases[0].map.rules().judge();
    let input = judge.input(cases);
    let run = solver.run(&input, control)?;
    let numbers = match &run.end {
        End::Finished => judge_format::read_output(&judge.format, cases.len(), &run.stdout)
            .map_err(|why| (Failure::UnreadableOutput, why)),
        End::Crashed(status) => Err((Failure::Crash, format!("the program ended with {status}"))),
        End::TimedOut(limit) => Err((
            Failure::Timeout,
            format!("the program was still running after {} s", limit.as_secs_f64()),
        )),
        End::Flooded(stream) => {
            Err((Failure::TooMuchOutput, format!("the program flooded {stream}")))
        }
        End::OutOfMemory(mib) => {
            Err((Failure::OutOfMemory, format!("the program used more than {mib} MiB")))
        }
    };
    Ok(Attempt {
        input,
        run,
        numbers: numbers.map_err(|(failure, detail)| BadRun { failure, detail }),
    })
}

impl Attempt {
    /// Whether it crashed in the way of a program that opens a file which is not there.
    pub fn missed_a_file(&self) -> bool {
        let signs =
            ["FileNotFound", "NoSuchFile", "No such file", "cannot find the file", "os error 2)"];
        let stderr = String::from_utf8_lossy(&self.run.stderr);
        matches!(self.run.end, End::Crashed(_)) && signs.iter().any(|sign| stderr.contains(sign))
    }
}

pub const INPUT_FILE_HINT: &str =
    "if the program opens a fixed file, give its name, as in `--input-file input.txt`";
