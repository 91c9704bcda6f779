//! A user's own solution: building it, putting a judge's cases to it, and judging what comes back.

mod attempt;
mod batch;
#[cfg(feature = "cli")]
mod given;
#[cfg(feature = "cli")]
mod judge_limits;
mod mistaken;
mod oracle;
#[cfg(feature = "cli")]
mod prepared;
pub mod process;
pub mod set_up;
#[cfg(feature = "cli")]
mod toolchain;
mod transcript;
mod verdict;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub use attempt::{Attempt, INPUT_FILE_HINT, attempt};
pub use batch::{CaseOutcome, judge_after, judge_batch};
#[cfg(feature = "cli")]
pub use given::Given;
pub use mistaken::Mistaken;
pub use oracle::{Oracle, Sent};
#[cfg(feature = "cli")]
pub use prepared::{Settings, Solution};
use process::{Control, End, Halt, Run};
pub use transcript::Transcript;
pub use verdict::{BadRun, Failure, Verdict};

use crate::source::Diagnostic;

/// A solution: a program, or a closure from the judge's input to its output.
pub trait Solver: Sync {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt>;

    /// Why a run went wrong, on a line of the source if that is known.
    fn cause(&self, _attempt: &Attempt) -> Option<Diagnostic> {
        None
    }

    /// The line on which its source opens a file that we cannot give it.
    fn absolute_path(&self) -> Option<Diagnostic> {
        None
    }

    /// Whether it could be opening a fixed file that we know nothing of.
    fn may_need_input_file(&self) -> bool {
        false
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
