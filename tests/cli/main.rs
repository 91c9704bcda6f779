//! Tests that run the real binary.

mod ascii;
mod cases;
mod diagnostics;
mod docs;
mod editing;
mod judge;
mod limits;
mod real_programs;
mod reports;
#[path = "../common/sandbox.rs"]
mod sandbox;
mod snapshots;

mod suites;
#[cfg(unix)]
mod unix_files;
#[cfg(windows)]
mod windows_paths;
