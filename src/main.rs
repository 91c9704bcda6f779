//! The `puzzle` command.

fn main() -> std::process::ExitCode {
    puzzlerun::__main()
}
