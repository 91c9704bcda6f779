//! A declarative language for grid puzzles, and its test runner.
//!
//! - [`parse`] turns text into [`Puzzle`]s or [`Diagnostic`]s, and [`Puzzle::ask`] answers a question.
//! - [`load`] does the same for a file, and reads the rule sets and maps that it names.
//! - [`run`] tests a suite, as `puzzle test` does.
//! - [`Harness`] makes each puzzle a test of its own under `cargo test`, for the built-in solvers
//!   or for yours.
//!
//! ```
//! let text = "
//!     rules tunnel
//!     start (0, 0)
//!     map {
//!       ┌ ─ ┐
//!       │ . │
//!     }";
//! let puzzles = puzzlerun::parse("arch.puzzle", text)?;
//! assert_eq!(puzzles[0].name(), "arch");
//! assert_eq!(puzzles[0].ask("reachable within 2")?, puzzlerun::Answer::Number(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the `puzzle` binary. A library's user can turn it off.
//!
//! # Architecture
//!
//! ```text
//! path ─files→ Source ─syntax→ Document ─validate→ Puzzle ─interpret→ Answers ─runner→ Outcome ─report→ text
//!              └────────── analyze: pure ──────────────┘       └─search→ Arrivals
//! ```
//!
//! A module imports only from rows above its own, and only `cli` prints.
//!
//! | Modules | Job | Knows nothing of |
//! |---|---|---|
//! | `source`, `paint`, `parallel` | decoded text, spans, problems and their fixes; colour; ordered threads | puzzles |
//! | `grid`, `files`, `syntax` | grids and the waves of a search; finding, reading and replacing files; pest | any one rule set |
//! | `rules` | a rule set as plain data: cells, moves, defaults, and its judge's description | how it is searched |
//! | `search` | the searches and their routes, chosen by what a rule set needs | names of rule sets, judges |
//! | `judge` | reading and writing a judge's cases from its description; its limits | processes |
//! | `declare` | the text of a `.rules` file to a rule set | files |
//! | `catalogue` | the rule sets that we ship, by name | puzzles |
//! | `model` | a valid puzzle | how it was written |
//! | `validate`, `draw`, `rewrite` | `analyze`; pictures; `fmt`, `bless` and `import` as text | files, processes |
//! | `interpret` | hands a puzzle's questions to a search | printing |
//! | `change` | how two versions of a puzzle differ, and which was renamed | files |
//! | `library` | the rule sets and maps that files name, from the disk or elsewhere | puzzles |
//! | `mistakes` | typical mistakes, as wrong solvers | processes |
//! | `snapshot`, `solution` | insta files and diffs; running and judging a user's program | reports |
//! | `runner`, `hunt` | running suites; searching and shrinking inputs | formats of reports |
//! | `audit`, `ide` | which typical mistakes a suite catches; hovers and hints as plain data | formats of reports, the protocol |
//! | `report` | outcomes as text, JSON, JUnit, annotations and HTML | how they were computed |
//! | `lsp` | the language server protocol | puzzle logic |
//! | `cli`, `harness`, `api`, `invariants` | one file a command; the `cargo test` adapter; the public functions; what fuzzing asserts | puzzle logic |
//!
//! # Words for how it went
//!
//! | Word | Is |
//! |---|---|
//! | outcome | all that some work found, as data for a report: `PuzzleOutcome`, `HuntOutcome` |
//! | status | an outcome in one word: passed, failed, skipped or invalid |
//! | verdict | the judgement on one run of a user's program: right, or wrong with a *failure* such as a crash |
//! | summary | the counts of a run's statuses, which decide the command's *exit* status |
//! | end | how a process stopped, before anything is judged |
//! | problem | an error or a warning at a span. It becomes a *diagnostic* when it gets its line, and a *finding* with its evidence. |

// The commands that use the rest are compiled only with `cli`, and that build does check this.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod audit;
mod catalogue;
mod change;
#[cfg(feature = "cli")]
mod cli;
mod declare;
mod draw;
mod files;
mod grid;
mod harness;
#[cfg(feature = "cli")]
mod hunt;
mod ide;
mod interpret;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod judge;
mod library;
#[cfg(feature = "cli")]
mod lsp;
mod mistakes;
mod model;
mod paint;
mod parallel;
mod report;
mod rewrite;
mod rules;
mod runner;
mod search;
mod snapshot;
mod solution;
mod source;
mod syntax;
mod validate;

pub use api::{ParseError, Puzzle, Report, load, parse, run};
pub use grid::Answer;
pub use harness::Harness;
pub use source::Diagnostic;

/// The `puzzle` binary's way in. It is no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
