//! `--solver` and `puzzle hunt`, on shell scripts. `puzzle solve` stands in for a solution: with
//! other options it is a wrong one.

use std::process::Stdio;
use std::time::{Duration, Instant};

use insta::assert_snapshot;

use crate::sandbox::{PASSING, PUZZLE, Run, Sandbox, open_map, project};

const SOLVER: &str = "--solver 'sh solve.sh'";

/// In the script, `solve` stands for `puzzle solve --rules`.
fn with_script(script: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox
        .write("solve.sh", format!("solve() {{ '{PUZZLE}' solve --rules \"$@\"; }}\n{script}\n"));
    sandbox
}

fn tunnel(checks: &[(u32, u32)]) -> String {
    let checks =
        checks.iter().map(|(hours, count)| format!("expect reachable within {hours} = {count}\n"));
    format!(
        "rules tunnel\nstart (0, 0)\nmap {{\n33333\n{}}}\n{}",
        "00000\n".repeat(4),
        checks.collect::<String>()
    )
}

fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits for the process whose id a script has noted. Nobody may be there to reap it.
fn assert_has_ended(sandbox: &Sandbox) {
    let state = || {
        Run::of(sandbox.command("ps").args(["-o", "stat=", "-p", sandbox.read("pid").trim()])).out
    };
    wait_until("the process has ended", || {
        matches!(state().trim().chars().next(), None | Some('Z'))
    });
    assert_eq!(sandbox.list(".tmp"), [""; 0]);
}

#[test]
fn only_checks_that_the_judge_could_ask_are_sent() {
    let sandbox = with_script("solve warp", &[]);
    sandbox.copy(&project("puzzles"), "puzzles");
    sandbox.run(&format!("test {SOLVER}")).exits(2).says("--rules");
    sandbox
        .run(&format!("test {SOLVER} --rules warp"))
        .exits(0)
        .says("sent 10 of 21 checks")
        .says("5 not sent: the judge asks");
    sandbox
        .run(&format!("test {SOLVER} --rules warp --pads optional"))
        .exits(1)
        .says("add `--pads forced`");
    sandbox.run(&format!("test {SOLVER} --rules warp --deny-warnings")).exits(2);
    sandbox
        .run(&format!("test {SOLVER} --filter 'different kinds'"))
        .exits(2)
        .says("no check can be sent");
    sandbox.run("test --rules warp --solver ./missing").exits(2).says("cannot start `./missing`");
    sandbox.run("test --rules warp --solver './a.out < in.txt'").exits(2).says("no shell");
    sandbox.run("test --pads optional").exits(2);
}

#[test]
fn a_wrong_answer_shows_the_input_to_paste() {
    let text = tunnel(&[(2, 2), (9, 5)]) + "expect time = unreachable\n";
    let sandbox = with_script("echo 디버그 >&2; solve tunnel --clock 0", &[("a.puzzle", &text)]);
    assert_snapshot!(sandbox.run(&format!("test {SOLVER}")).exits(1).text());
    let check =
        &sandbox.run(&format!("test {SOLVER} --format json")).json()["puzzles"][0]["checks"][0];
    assert!(check["actual"] == 3 && check["seconds"].is_f64(), "{check}");
    sandbox.run(&format!("test {SOLVER} --clock 0")).exits(0).says("sent 1 of 3");
}

#[test]
fn programs_that_misbehave_get_their_verdicts() {
    let table = [
        ("printf '\\r\\n  3 \\r\\n\\n'", "passed"),
        ("echo 3; echo 3", "unreadable_output"),
        ("echo 03", "unreadable_output"),
        ("printf '3\\377\\033[2J'", "unreadable_output"),
        ("true", "unreadable_output"),
        ("echo -1", "wrong_answer"),
        ("echo 3; exit 1", "crash"),
        ("echo 3; kill -SEGV $$", "crash"),
        ("yes", "too_much_output"),
        ("yes >&2", "too_much_output"),
    ];
    for (script, verdict) in table {
        let run = with_script(script, &[("a.puzzle", PASSING)])
            .run(&format!("test {SOLVER} --timeout 60"));
        assert!(!run.out.contains('\u{1b}') && run.out.len() < 5000, "{script}");
        run.exits(i32::from(verdict != "passed")).says(verdict);
    }
    let hungry = with_script(
        "sleep 1 | awk 'BEGIN { s = \"x\"; while (length(s) < 2e8) s = s s; system(\"sleep 60\") }'",
        &[("a.puzzle", PASSING)],
    );
    hungry
        .run(&format!("test {SOLVER} --timeout 60 --memory-limit 64"))
        .exits(1)
        .says("out_of_memory");
    let unnumbered =
        with_script("solve tunnel | cut -d' ' -f2", &[("a.puzzle", &tunnel(&[(1, 1)]))]);
    unnumbered.run(&format!("test {SOLVER}")).exits(1).says("expected `#1`");
}

#[test]
fn children_end_with_the_program_and_on_a_timeout() {
    for (last, flags, code) in [("echo 3", "", 0), ("wait", "--timeout 1", 1)] {
        let sandbox = with_script(
            &format!("sleep 600 & echo $! > \"$TMPDIR/../pid\"; {last}"),
            &[("a.puzzle", PASSING)],
        );
        sandbox.run(&format!("test {SOLVER} --input-file in.txt {flags}")).exits(code);
        assert_has_ended(&sandbox);
    }
}

#[test]
fn a_timeout_among_other_runs_is_tried_alone_and_a_program_that_always_hangs_is_given_up() {
    let six = format!("{PASSING}{}", "expect time = 3\n".repeat(5));
    let slow_at_first =
        with_script("mkdir once 2> /dev/null && sleep 600; echo 3", &[("a.puzzle", &six)]);
    slow_at_first.run(&format!("test {SOLVER} --timeout 2 -j 2")).exits(0);
    let looping = with_script("sleep 600", &[("a.puzzle", &six)]);
    looping
        .run(&format!("test {SOLVER} --timeout 0.1"))
        .exits(1)
        .says("sent 4 of 6 checks 2 not sent: the program had timed out");
}

#[test]
fn ctrl_c_ends_the_program_too() {
    for command in ["test", "hunt --rules warp -j 1"] {
        let sandbox = with_script(
            "sleep 600 & echo $! > \"$TMPDIR/../new\"; mv \"$TMPDIR/../new\" \"$TMPDIR/../pid\"; wait",
            &[("a.puzzle", PASSING)],
        );
        let arguments =
            shlex::split(&format!("{command} {SOLVER} --input-file in.txt --timeout 600")).unwrap();
        let mut child = sandbox
            .command(PUZZLE)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the program has started", || sandbox.path("pid").exists());
        Run::of(sandbox.command("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_has_ended(&sandbox);
    }
}

#[test]
fn a_program_may_leave_a_long_input_unread_and_it_is_saved() {
    let text = open_map(400, 799);
    let sandbox = with_script("echo 1", &[("a.puzzle", &text)]);
    sandbox.run(&format!("test {SOLVER}")).exits(1).says("input is saved as");
    assert_eq!(
        sandbox.run(&format!("solve --rules warp .tmp/{}", sandbox.list(".tmp")[0])).out,
        "799\n"
    );
}

#[test]
fn state_left_over_is_found_within_and_across_files() {
    for second_case in ["sed 's/^#2 .*/#2 99/'", "awk '/^#2 / { exit 1 } { print }'"] {
        let script = format!("solve tunnel | {second_case}");
        let within = with_script(&script, &[("a.puzzle", &tunnel(&[(1, 1), (2, 2), (3, 3)]))]);
        let across = with_script(
            &script,
            &[("a.puzzle", &tunnel(&[(1, 1)])), ("b.puzzle", &tunnel(&[(2, 2)]))],
        );
        for sandbox in [within, across] {
            let run = sandbox
                .run(&format!("test {SOLVER}"))
                .exits(1)
                .says("passes alone, and fails as case 2")
                .says("1 failed");
            sandbox.run(run.rerun()).exits(1).says("passes alone");
        }
    }
    let sandbox =
        with_script("tee -a seen | solve tunnel", &[("a.puzzle", &tunnel(&[(1, 1); 53]))]);
    sandbox.run(&format!("test {SOLVER} -j 1")).exits(0);
    assert_eq!(
        sandbox.read("seen").lines().filter(|line| !line.contains(' ')).collect::<Vec<_>>(),
        ["50", "3"]
    );
}

#[test]
fn a_program_that_opens_a_fixed_file_is_told_of_input_file() {
    let files = [("a.puzzle", PASSING), ("b.puzzle", "rules warp\nmap { 0 }\nexpect time = 1")];
    let sandbox = with_script("solve warp res/in.txt", &files);
    sandbox
        .run(&format!("test {SOLVER}"))
        .exits(1)
        .says("--input-file")
        .says("outside the judge's limits");
    sandbox.write("res/in.txt", "1 0");
    sandbox.run(&format!("test {SOLVER}")).exits(1).says("different inputs got the same output");
    sandbox
        .run(&format!("hunt --rules warp {SOLVER}"))
        .exits(2)
        .says("printed the same")
        .says("--input-file");
    sandbox.run(&format!("test {SOLVER} --input-file res/in.txt")).exits(0);
    assert_eq!(sandbox.read("res/in.txt"), "1 0");
    sandbox.run(&format!("test {SOLVER} --input-file ../in.txt")).exits(2);
}

#[test]
fn a_hunt_gives_a_file_that_fails_the_program_and_passes_alone() {
    for (rules, mistake) in [("warp", "--cost 0"), ("tunnel", "--clock 0")] {
        let sandbox = with_script(&format!("solve {rules} {mistake}"), &[]);
        let hunt = format!("hunt --rules {rules} {SOLVER} --seed 5");
        let found = sandbox.run(&format!("{hunt} -j 1")).exits(1).says("--seed 5").out;
        sandbox.run(&format!("{hunt} -j 3 -o found.puzzle")).exits(1);
        assert_eq!(sandbox.read("found.puzzle"), found.replace("FILE", "found.puzzle"));
        sandbox.run("test --deny-warnings").exits(0);
        sandbox.run("fmt --check").exits(0);
        sandbox.run(&format!("test {SOLVER}")).exits(1).says("wrong answer");
        sandbox.run(&format!("{hunt} -o found.puzzle")).exits(2).says("exists already");
    }
}

#[test]
fn a_hunt_that_finds_nothing_says_what_it_tried() {
    let sandbox = with_script("solve warp --pads optional", &[]);
    let run = sandbox
        .run(&format!("hunt --rules warp {SOLVER} --cases 160 --budget 600 --timeout 600"))
        .exits(0);
    assert_eq!(
        run.says("tried 160 inputs, up to 1000×1000").says("pads optional").omits("flaky").out,
        ""
    );
    sandbox.run(&format!("hunt --rules tunnel {SOLVER}")).exits(2).says("set-up");
}
