//! Running somebody's program, and ending all that it started.

#[cfg(feature = "cli")]
mod group;
#[cfg(feature = "cli")]
mod memory;
#[cfg(feature = "cli")]
mod pipes;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod scratch;
#[cfg(feature = "cli")]
pub mod words;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[cfg(feature = "cli")]
pub use program::{Limits, Program};

use crate::source::Problem;

/// One run of a program.
#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// Only its end.
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    /// With its status or signal, in words.
    Crashed(String),
    TimedOut(Duration),
    /// On the stream of this name.
    Flooded(&'static str),
    /// Past this many MiB.
    OutOfMemory(u64),
}

/// Why there is no run to judge.
#[derive(Debug)]
pub enum Halt {
    CannotStart(Problem),
    /// By Ctrl-C, or through [`Control`].
    Stopped,
}

/// The caller's say in one run.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    pub unwanted: Option<&'a AtomicBool>,
    pub deadline: Option<Instant>,
    /// Allows 1.5 times the limit, to tell a sure timeout from a close one.
    pub is_patient: bool,
}

impl Control<'_> {
    pub fn says_stop(&self) -> bool {
        self.unwanted.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
