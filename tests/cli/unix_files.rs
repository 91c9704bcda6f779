//! Links, permissions, FIFOs, devices and pipes.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::{FAILING, PASSING, PUZZLE, Run, Sandbox};

fn shell(sandbox: &Sandbox, script: &str) -> Run {
    Run::of(sandbox.command("sh").args(["-c", script, PUZZLE]))
}

#[test]
fn links_are_followed_but_not_in_loops_and_a_fifo_is_one_error() {
    let sandbox =
        Sandbox::new(&[("suite/real.puzzle", PASSING), ("elsewhere/far.puzzle", PASSING)]);
    for (target, link) in [
        ("real.puzzle", "alias.puzzle"),
        (".", "loop"),
        ("../elsewhere", "out"),
        ("nowhere", "dangling.txt"),
        ("self", "self"),
    ] {
        symlink(target, sandbox.path("suite").join(link)).unwrap();
    }
    assert_eq!(
        sandbox.run("test suite --list").exits(0).out,
        "suite/out/far.puzzle::far\nsuite/real.puzzle::real\n"
    );
    symlink("nowhere", sandbox.path("suite/dangling.puzzle")).unwrap();
    shell(&sandbox, "mkfifo suite/fifo.puzzle; \"$0\" test suite")
        .exits(2)
        .says("not a regular file")
        .says("2 passed; 2 other errors");
}

#[test]
fn rewriting_keeps_links_and_permissions() {
    let sandbox = Sandbox::new(&[("real.txt", "RULES warp\nmap { 0 }\nexpect time = ?\n")]);
    fs::set_permissions(sandbox.path("real.txt"), Permissions::from_mode(0o751)).unwrap();
    symlink("real.txt", sandbox.path("a.puzzle")).unwrap();
    sandbox.run("fmt").exits(0);
    sandbox.run("bless").exits(0);
    assert_eq!(sandbox.read("real.txt"), "rules warp\nmap {\n  0\n}\nexpect time = 1\n");
    assert!(sandbox.path("a.puzzle").is_symlink());
    assert_eq!(fs::metadata(sandbox.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o751);
}

#[test]
fn an_interrupted_write_leaves_the_old_file() {
    let text = format!("RULES warp\nmap {{ {} }}\n", "0 ".repeat(5000));
    let sandbox = Sandbox::new(&[("a.puzzle", &text)]);
    shell(&sandbox, "trap '' XFSZ; ulimit -f 1; \"$0\" fmt").exits(2).says("cannot write");
    assert_eq!((sandbox.read("a.puzzle"), sandbox.list(".").len()), (text, 2));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let sandbox = Sandbox::new(&[("z.puzzle", FAILING)]);
    (0..3000)
        .for_each(|number| sandbox.write(&format!("a-rather-long-name-{number}.puzzle"), PASSING));
    let run = shell(&sandbox, "{ \"$0\" test -v --junit /dev/null; echo $? > status; } | true");
    assert_eq!((run.err.as_str(), sandbox.read("status").as_str()), ("", "1\n"));
    assert!(!fs::metadata("/dev/null").unwrap().is_file());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_endless_input_are_errors() {
    let sandbox = Sandbox::new(&[("a.puzzle", PASSING)]);
    shell(&sandbox, "\"$0\" test > /dev/full").exits(2).says("cannot write the output");
    shell(&sandbox, "\"$0\" solve --rules warp < /dev/zero").exits(2).says("256 MiB");
}

#[test]
#[cfg(target_os = "linux")]
fn files_that_differ_only_in_letter_case_cannot_share_a_snapshot() {
    let text = format!("{PASSING}snapshot\n");
    let sandbox = Sandbox::new(&[("a.puzzle", &text), ("A.puzzle", &text)]);
    sandbox.run("test a.puzzle").exits(2).says("a puzzle in A.puzzle");
}

#[test]
fn review_sees_through_a_linked_folder_and_prune_leaves_it() {
    let text = format!("{PASSING}snapshot\n");
    let sandbox = Sandbox::new(&[("a/snapshots/.keep", ""), ("b/x.puzzle", &text)]);
    symlink("../a/snapshots", sandbox.path("b/snapshots")).unwrap();
    sandbox.run("test").exits(1);
    sandbox.run("review --prune --accept").exits(0).says("1 accepted");
    sandbox.run("review --prune").exits(0);
    sandbox.run("test").exits(0);
}

#[test]
fn an_id_is_the_same_through_a_link_to_the_working_folder() {
    let sandbox = Sandbox::new(&[("real/a.puzzle", PASSING)]);
    symlink("real", sandbox.path("link")).unwrap();
    assert_eq!(
        shell(&sandbox, "cd link && \"$0\" test --list \"$PWD/a.puzzle\"").out,
        "a.puzzle::a\n"
    );
}

#[test]
fn prune_keeps_a_snapshot_that_is_owned_through_a_link() {
    let mut sandbox = Sandbox::new(&[("old.puzzle", &format!("{PASSING}snapshot\n"))]);
    sandbox.set("INSTA_UPDATE", "always").run("test").exits(0);
    fs::rename(sandbox.path("old.puzzle"), sandbox.path("new.puzzle")).unwrap();
    symlink("old.snap", sandbox.path("snapshots/new.snap")).unwrap();
    sandbox.run("review --prune").exits(0);
    assert_eq!(sandbox.list("snapshots"), ["new.snap", "old.snap"]);
}
