//! Tests that run the real binary.

mod cases;
mod diagnostics;
mod docs;
mod editing;
mod judge;
mod limits;
#[cfg(unix)]
mod own_solver;
#[cfg(unix)]
mod real_programs;
mod reports;
mod sandbox;
mod snapshots;
mod suites;
#[cfg(unix)]
mod unix_files;
