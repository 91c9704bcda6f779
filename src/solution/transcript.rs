use std::sync::Arc;

use super::process::Run;
use crate::source::Diagnostic;
use crate::source::text::clip;

/// What went into a run of the user's program, and what came out.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub input: Arc<str>,
    /// Where the input is, if it is too long to show.
    pub saved_as: Option<String>,
    pub expected: String,
    pub stdout: String,
    pub stderr: String,
    pub finding: Option<Diagnostic>,
}

impl Transcript {
    /// Without an input that would make a page of several programs too large to pass around.
    pub fn for_a_shared_page(mut self) -> Self {
        const MAX_INPUT: usize = 100_000;
        if self.input.len() > MAX_INPUT {
            self.input = "".into();
        }
        self
    }
    /// The start of what a run printed, and both ends of its standard error: Java names the
    /// exception first, and Python last.
    pub fn of(run: &Run) -> Self {
        let shorten = |bytes: &[u8], first: usize, last: usize| {
            let text = String::from_utf8_lossy(bytes);
            let mut lines: Vec<_> = text.trim_end().lines().map(|line| clip(line, 200)).collect();
            if lines.len() > first + last + 1 {
                lines.splice(first..lines.len() - last, ["...".into()]);
            }
            lines.join("\n")
        };
        let stdout = shorten(&run.stdout, 50, 0);
        let stderr = shorten(&run.stderr, 4, 10);
        Self { stdout, stderr, ..Self::default() }
    }
}
