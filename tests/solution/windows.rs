//! What is different on Windows.

use crate::puppet::solver;
use crate::sandbox::{PASSING, Sandbox};

pub fn all() -> Vec<libtest_mimic::Trial> {
    trials![statuses_are_named, a_program_is_found_as_cmd_would_find_it]
}

fn statuses_are_named() {
    let sandbox = Sandbox::new(&[("a.puzzle", PASSING)]);
    for (status, code, words) in [
        (0xFFFF_FFFF_u32, 1, "exit status -1"),
        (0xC000_0005, 1, "access violation"),
        (0xC000_00FD, 1, "stack overflow"),
        (0xC000_0135, 2, "a DLL is missing"),
    ] {
        let steps = format!("exit={}", status.cast_signed());
        sandbox.run(&format!("test {}", solver(&steps))).exits(code).says(words);
    }
}

fn a_program_is_found_as_cmd_would_find_it() {
    let sandbox = Sandbox::new(&[
        ("a.puzzle", PASSING),
        ("run.bat", "@echo 3"),
        ("my dir/풀이.cmd", "@echo 3"),
    ]);
    sandbox.copy(&std::env::current_exe().unwrap(), "my dir/main.exe");
    for command in ["run", "run.bat", r".\run", r"my dir\풀이.cmd", r"my dir\main puppet text=3"]
    {
        for flags in ["", "--input-file in.txt"] {
            sandbox.run(&format!("test --solver '{command}' {flags}")).exits(0);
        }
    }
}
