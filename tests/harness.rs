//! `Harness` as its users run it. This program starts itself again in a scratch folder, and is
//! then a test target like theirs.

#[macro_use]
#[path = "common/trials.rs"]
mod trials;

use std::fs;
use std::process::{Command, ExitCode};

use libtest_mimic::Arguments;
use puzzlerun::Harness;

/// Set in the second process: to `built-in`, to `allow CODE`, or to the answer that its solver always gives.
const ROLE: &str = "PUZZLE_TEST_HARNESS";
const MAZE: &str = "rules warp\nmap {\n  0 0\n  0 0\n}\n";

fn main() -> ExitCode {
    match std::env::var(ROLE) {
        Ok(role) if role == "built-in" => return Harness::new("puzzles").run(),
        Ok(role) if role.starts_with("allow ") => {
            return Harness::new("puzzles").allow(&role["allow ".len()..]).run();
        }
        Ok(answer) => return Harness::new("puzzles").solver("warp", move |_| answer.clone()).run(),
        Err(_) => {}
    }
    let trials = trials![
        a_wrong_answer_fails_its_own_test_only,
        an_invalid_file_fails,
        a_misread_or_missed_file_fails_unless_it_is_allowed,
        a_changed_snapshot_fails,
        a_wrong_solver_fails,
        a_suite_with_nothing_to_run_fails,
        the_users_insta_settings_count,
        every_live_snapshot_is_listed_for_cargo_insta,
        a_check_that_is_never_sent_does_not_pass,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

struct Project(tempfile::TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.0.path().join("puzzles")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join("puzzles").join(name), text).unwrap();
    }

    fn command(&self, role: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.current_dir(&self.0).env(ROLE, role).env("INSTA_UPDATE", "no");
        command.env("INSTA_WORKSPACE_ROOT", self.0.path());
        command
    }
}

#[track_caller]
fn assert_ends(command: &mut Command, is_green: bool, phrases: &[&str]) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), is_green, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

fn a_wrong_answer_fails_its_own_test_only() {
    let text =
        format!("puzzle \"a\"\n{MAZE}expect time = 3\npuzzle \"b\"\n{MAZE}expect time = 4\n");
    let project = Project::new(&[("x.puzzle", &text)]);
    let phrases = ["1 passed; 1 failed", "puzzles/x.puzzle::b", "expected 4, got 3"];
    assert_ends(&mut project.command("built-in"), false, &phrases);
    let only_a = ["--exact", "puzzles/x.puzzle::a"];
    assert_ends(project.command("built-in").args(only_a), true, &["1 passed; 0 failed"]);
}

fn a_misread_or_missed_file_fails_unless_it_is_allowed() {
    let valid = format!("{MAZE}expect time = 3\n");
    let hiding = format!("{valid}# note\u{2028}expect time = 4\n");
    for (name, text, code) in
        [("b.puzzle", &hiding, "hidden_line"), ("b.puzzle.txt", &valid, "wrong_extension")]
    {
        let project = Project::new(&[("a.puzzle", &valid), (name, text)]);
        for role in ["built-in", "3", "allow lone_pad"] {
            assert_ends(&mut project.command(role), false, &["1 passed; 1 failed", code]);
        }
        assert_ends(&mut project.command(&format!("allow {code}")), true, &["0 failed"]);
        assert_ends(&mut project.command("allow all"), false, &["only these can be allowed"]);
    }
}

fn an_invalid_file_fails() {
    let valid = format!("{MAZE}expect time = 3\n");
    for text in [&valid.replace("warp", "wrap"), "\0", ""] {
        let project = Project::new(&[("a.puzzle", &valid), ("b.puzzle", text)]);
        for role in ["built-in", "3"] {
            assert_ends(&mut project.command(role), false, &["1 passed; 1 failed", "b.puzzle"]);
        }
    }
}

fn a_changed_snapshot_fails() {
    let project = Project::new(&[("a.puzzle", &format!("{MAZE}snapshot\n"))]);
    assert_ends(&mut project.command("built-in"), false, &["1 failed"]);
    assert_ends(project.command("built-in").env("INSTA_UPDATE", "always"), true, &[]);
    assert_ends(&mut project.command("built-in"), true, &["1 passed"]);
    project.write("a.puzzle", &format!("{}snapshot\n", MAZE.replacen("0 0", "0 1", 1)));
    assert_ends(&mut project.command("built-in"), false, &["1 failed", ". #"]);
}

fn a_wrong_solver_fails() {
    let project = Project::new(&[("a.puzzle", &format!("{MAZE}expect time = 3\n"))]);
    assert_ends(&mut project.command("3"), true, &["1 passed"]);
    assert_ends(&mut project.command("4"), false, &["the program printed 4"]);
}

fn a_suite_with_nothing_to_run_fails() {
    let project = Project::new(&[("a.puzzle", &format!("{MAZE}expect time = 3\nskip \"later\""))]);
    assert_ends(&mut project.command("built-in"), false, &["nothing to run"]);
}

fn the_users_insta_settings_count() {
    let project = Project::new(&[("a.puzzle", &format!("{MAZE}snapshot\n"))]);
    let root = project.0.path();
    let command = || {
        let mut command = project.command("built-in");
        command
            .env_remove("INSTA_WORKSPACE_ROOT")
            .env_remove("INSTA_UPDATE")
            .env_remove("CI")
            .arg("--no-capture");
        command
    };
    assert_ends(command().env("INSTA_PENDING_DIR", root.join("pending")), false, &["1 failed"]);
    assert!(root.join("pending/puzzles/snapshots/a.snap.new").exists());
    fs::write(root.join("insta.yaml"), "behavior:\n  update: always\n").unwrap();
    assert_ends(&mut command(), true, &["1 passed"]);
}

fn every_live_snapshot_is_listed_for_cargo_insta() {
    let text = format!("{MAZE}expect time = 3\nsnapshot\n");
    let project = Project::new(&[("a.puzzle", &text), ("b.puzzle", &text), ("c.puzzle", &text)]);
    assert_ends(project.command("built-in").env("INSTA_UPDATE", "always"), true, &[]);
    project.write("b.puzzle", &format!("{text}skip \"later\"\n"));
    project.write("c.puzzle", &text.replace("snapshot", ""));
    for role in ["built-in", "3"] {
        let list = project.0.path().join(role);
        assert_ends(project.command(role).env("INSTA_SNAPSHOT_REFERENCES_FILE", &list), true, &[]);
        let list = fs::read_to_string(list).unwrap();
        assert_eq!(
            ["a.snap", "b.snap", "c.snap"].map(|name| list.contains(name)),
            [true, true, false]
        );
    }
}

fn a_check_that_is_never_sent_does_not_pass() {
    let project =
        Project::new(&[("a.puzzle", &format!("puzzle \"a\"\n{MAZE}expect reachable = 4\n"))]);
    let as_nextest = ["--exact", "puzzles/a.puzzle::a", "--ignored"];
    assert_ends(project.command("3").args(as_nextest), false, &["no check was sent"]);
}
