//! Tests that run the real binary.

mod cases;
mod diagnostics;
mod docs;
mod editing;
mod judge;
mod limits;
#[cfg(unix)]
mod real_programs;
mod reports;
mod sandbox;
mod snapshots;
#[cfg(unix)]
mod solution;
mod suites;
#[cfg(unix)]
mod unix_files;
