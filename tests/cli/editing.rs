//! `puzzle fmt`, `puzzle bless` and `puzzle test --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::sandbox::{FAILING, PASSING, PUZZLE, Sandbox};

const UNTIDY: &str = "\n\n  PUZZLE\"a\"# one\nRules Warp With Clock 0 ,PADS optional\n\n\nmap{0,1, 0,// two\n\n\t.#· }//three\n\
                      # about b\npuzzle \"b\"\nexpect  TIME to(0,1)from( 0,0 )=-1\nrules warp\nmap { // four\n// five\n01\n}";
const TIDY: &str = "puzzle \"a\"  # one\nrules warp with clock 0, pads optional\n\nmap {\n  0 1 0  // two\n  .#·\n}  //three\n\n\
                    # about b\npuzzle \"b\"\nexpect time to (0, 1) from (0, 0) = -1\nrules warp\nmap {  // four\n  // five\n  01\n}\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn fmt_gives_one_layout_and_keeps_the_encoding() {
    let sandbox = Sandbox::new(&[("a.puzzle", UNTIDY)]);
    sandbox.write("b.puzzle", utf16(UNTIDY));
    sandbox.run("fmt --check").exits(1).says("a.puzzle is not formatted");
    assert_eq!(sandbox.read("a.puzzle"), UNTIDY);
    sandbox.run("fmt").exits(0);
    assert_eq!(sandbox.read("a.puzzle"), TIDY);
    assert_eq!(fs::read(sandbox.path("b.puzzle")).unwrap(), utf16(TIDY));
    sandbox.run("fmt --check").exits(0);
}

#[test]
fn fmt_keeps_the_end_of_each_line() {
    let sandbox = Sandbox::new(&[("a.puzzle", "rules warp\nmap { 0\r\n0 }\rsnapshot")]);
    sandbox.run("fmt --check").exits(1).says("the last line has no line end");
    sandbox.run("fmt").exits(0);
    assert_eq!(sandbox.read("a.puzzle"), "rules warp\nmap {\r\n  0\r\n  0\r}\rsnapshot\r");
}

#[test]
fn bless_writes_unknown_answers_and_wrong_ones_only_when_told() {
    let text = |first: &str, second: &str| {
        format!(
            "rules warp # ?\nmap {{ 0 0 1 }}\nexpect  time={first}#?\nexpect reachable = {second}\nexpect time = -1"
        )
    };
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.puzzle", utf16(&text("?", "9")));
    sandbox
        .run("bless")
        .exits(0)
        .says("a.puzzle:3: time to (0, 2): ? -> unreachable")
        .says("left 1 wrong answer");
    assert_eq!(fs::read(sandbox.path("a.puzzle")).unwrap(), utf16(&text("unreachable", "9")));
    sandbox.run("bless --overwrite").exits(0).says("a.puzzle:4: reachable: 9 -> 2");
    assert_eq!(fs::read(sandbox.path("a.puzzle")).unwrap(), utf16(&text("unreachable", "2")));
}

#[test]
fn bless_keeps_to_selected_puzzles_that_are_not_skipped() {
    let puzzle = |name: &str, rest: &str| {
        format!("puzzle \"{name}\"\nrules warp\nmap {{ 0 }}\nexpect time = {rest}\n")
    };
    let file =
        |first: &str| puzzle("x1", first) + &puzzle("x2", "?\nskip \"later\"") + &puzzle("y", "?");
    let sandbox = Sandbox::new(&[("a.puzzle", &file("?"))]);
    sandbox.run("bless --filter nope").exits(2);
    sandbox.run("bless --filter x").exits(0);
    assert_eq!(sandbox.read("a.puzzle"), file("1"));
}

#[test]
fn a_file_with_errors_or_a_read_only_one_is_left_alone() {
    let untidy = "RULES warp\nmap { 0 }\nexpect time = ?\n";
    let broken = format!("puzzle \"a\"\n{untidy}puzzle \"b\"\nrules wrap\n");
    for command in ["fmt", "bless", "bless --filter ::a"] {
        let sandbox = Sandbox::new(&[
            ("broken.puzzle", &broken),
            ("a-locked.puzzle", untidy),
            ("a.puzzle", untidy),
        ]);
        let mut permissions = fs::metadata(sandbox.path("a-locked.puzzle")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path("a-locked.puzzle"), permissions).unwrap();
        sandbox.run(command).exits(2).says("broken.puzzle has errors").says("read-only");
        assert_eq!(
            [sandbox.read("broken.puzzle"), sandbox.read("a-locked.puzzle")],
            [&broken, untidy]
        );
        assert_ne!(sandbox.read("a.puzzle"), untidy);
    }
}

#[test]
fn watch_runs_again_for_edits_and_not_for_its_own_output() {
    let mut sandbox = Sandbox::new(&[("puzzles/a.puzzle", &format!("{PASSING}snapshot\n"))]);
    let mut command = sandbox.set("INSTA_UPDATE", "always").command(PUZZLE);
    let mut child = command
        .args(["test", "puzzles", "--watch", "-q", "--html", "puzzles/r.html"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, runs) = mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.contains(" passed")).try_for_each(|line| sender.send(line))
    });
    let next = |seconds| {
        runs.recv_timeout(Duration::from_secs(seconds))
            .ok()
            .map(|line| crate::sandbox::without_times(&line))
    };

    let first = [next(60), next(1)];
    let sees = |counts: &str| std::iter::from_fn(|| next(60)).any(|line| line.contains(counts));
    sandbox.write("puzzles/new/b.puzzle", FAILING);
    let sees_new_file = sees("1 passed, 1 failed");
    // As when another branch is checked out.
    fs::rename(sandbox.path("puzzles"), sandbox.path("old")).unwrap();
    sandbox.write("puzzles/c.puzzle", PASSING);
    let sees_new_folder = sees("1 puzzle: 1 passed");
    sandbox.write("puzzles/c.puzzle", FAILING);
    let sees_edit_there = sees("1 puzzle: 0 passed, 1 failed");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(first, [Some("1 puzzle: 1 passed\n".to_owned()), None]);
    assert_eq!([sees_new_file, sees_new_folder, sees_edit_there], [true; 3]);
}
