//! `--solver` and `puzzle hunt` on commands. This program is also the solution that they test, so
//! the tests need no compiler and no shell.

#[macro_use]
#[path = "../common/trials.rs"]
mod trials;

mod hunt;
mod processes;
mod puppet;
#[path = "../common/sandbox.rs"]
mod sandbox;
mod test;
#[cfg(windows)]
mod windows;

use std::process::ExitCode;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let Some((puppet::FIRST_WORD, steps)) =
        words.split_first().map(|(first, rest)| (&**first, rest))
    {
        return puppet::main(steps);
    }
    let trials = [
        test::all(),
        hunt::all(),
        processes::all(),
        #[cfg(windows)]
        windows::all(),
    ]
    .into_iter()
    .flatten()
    .collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}
