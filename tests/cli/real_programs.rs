//! Hunts on the programs in `tests/programs`, right and with a line changed.

use crate::sandbox::{Run, Sandbox, project};

/// `build` and `solver` are commands, and each mistake replaces some of the source's text.
fn hunt(source: &str, rules: &str, build: &str, solver: &str, mistakes: &[(&str, &str)]) {
    let right = std::fs::read_to_string(project("tests/programs").join(source)).unwrap();
    for mistake in [None].into_iter().chain(mistakes.iter().map(Some)) {
        let text = mistake.map_or(right.clone(), |(old, new)| right.replace(old, new));
        let sandbox = Sandbox::new(&[(source, &text)]);
        Run::of(sandbox.command("sh").args(["-c", build])).exits(0);
        let run = sandbox.run(&format!(
            "hunt --rules {rules} {solver} --seed 1 --budget 0 --timeout 120 -o found.puzzle"
        ));
        run.exits(mistake.is_some().into());
        if mistake.is_some() {
            sandbox.run("test").exits(0);
            sandbox.run(&format!("test {solver}")).exits(1).says("wrong answer");
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    let mistakes = [("int d = 0", "int d = 1"), ("printf(\"-1\\n\")", "printf(\"0\\n\")")];
    hunt("warp.cpp", "warp", "g++ -O2 -std=c++17 warp.cpp", "--solver ./a.out", &mistakes);
    let mistakes =
        [("if (r >= n || c >= m) continue;", ""), ("memset(arrival, 0, sizeof arrival);", "")];
    hunt("tunnel.cpp", "tunnel", "g++ -O2 -std=c++17 tunnel.cpp", "--solver ./a.out", &mistakes);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let solver = "--solver 'java Solution' --input-file res/input.txt";
    hunt("Solution.java", "tunnel", "javac Solution.java", solver, &[("pollFirst", "pollLast")]);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    hunt("warp.py", "warp", "true", "--solver 'python3 warp.py'", &[("(row, col - 1), ", "")]);
}
