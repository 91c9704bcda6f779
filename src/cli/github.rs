//! What a run adds under GitHub Actions.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::files::{display_name, io_problem};
use crate::report::github::{Annotations, MAX_SUMMARY_BYTES, StepSummary};
use crate::runner::{FileOutcome, Summary};
use crate::source::{Diagnostic, Severity};

pub fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

pub struct Step {
    annotations: Annotations,
    summary: Option<(PathBuf, StepSummary)>,
}

impl Step {
    pub fn find() -> Option<Self> {
        let path =
            env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()).map(PathBuf::from);
        // The limit is for all that the step's commands write.
        let summary = |path: PathBuf| {
            let used = path.metadata().map_or(0, |metadata| metadata.len() as usize);
            (path, StepSummary::new(MAX_SUMMARY_BYTES.saturating_sub(used)))
        };
        is_running().then(|| Self {
            annotations: Annotations::new(folder_in_workspace().unwrap_or_default()),
            summary: path.map(summary),
        })
    }

    pub fn add(&mut self, file: &FileOutcome) {
        self.annotations.add(file);
        self.summary.iter_mut().for_each(|(_, summary)| summary.add(file));
    }

    /// Appends the summary. Returns the annotations, and a warning if that has failed.
    pub fn finish(self, run: &Summary, passed: &str) -> (String, Option<Diagnostic>) {
        let warning = self.summary.and_then(|(path, summary)| {
            let file = File::options().append(true).create(true).open(&path);
            let error = file
                .and_then(|mut file| file.write_all(summary.finish(run, passed).as_bytes()))
                .err()?;
            let diagnostic =
                io_problem("write the step's summary", &error).about(&display_name(&path));
            Some(Diagnostic { severity: Severity::Warning, ..diagnostic })
        });
        (self.annotations.finish(run), warning)
    }
}

/// GitHub reads an annotation's path from the repository's root, whatever a step's folder is.
fn folder_in_workspace() -> Option<Vec<String>> {
    let here = env::current_dir().ok()?.canonicalize().ok()?;
    let root = PathBuf::from(env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
    Some(
        here.strip_prefix(root)
            .ok()?
            .iter()
            .map(|part| part.to_string_lossy().into_owned())
            .collect(),
    )
}
