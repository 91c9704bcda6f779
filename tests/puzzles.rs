//! The example suite, with a test for each puzzle.

fn main() -> std::process::ExitCode {
    puzzlerun::Harness::new("puzzles").run()
}
