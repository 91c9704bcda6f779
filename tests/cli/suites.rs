//! Finding, selecting and running puzzles.

use serde_json::json;

use crate::sandbox::{FAILING, PASSING, PUZZLE, Run, Sandbox, fnv, open_map};

fn named(name: &str, body: &str) -> String {
    format!("puzzle \"{name}\"\n{body}")
}

#[test]
fn files_are_found_sorted_and_once() {
    let files = [
        "b.puzzle",
        "a/z.PUZZLE",
        "a.b/c.puzzle",
        ".hidden/h.puzzle",
        ".h.puzzle",
        "target/t.puzzle",
        "Cargo.toml",
        "notes.txt",
    ];
    let sandbox = Sandbox::new(&files.map(|name| (name, PASSING)));
    assert_eq!(
        sandbox.run("test --list").exits(0).out,
        "a/z.PUZZLE::z\na.b/c.puzzle::c\nb.puzzle::b\n"
    );
    let listed =
        sandbox.run("test --list target ./b.puzzle .hidden a/../b.puzzle a a/z.PUZZLE").out;
    assert_eq!(listed, ".hidden/h.puzzle::h\na/z.PUZZLE::z\nb.puzzle::b\ntarget/t.puzzle::t\n");
    let absolute = Run::of(sandbox.command(PUZZLE).args(["test", "--list"]).arg(sandbox.path("a")));
    assert_eq!(absolute.out, "a/z.PUZZLE::z\n");
    sandbox.write("puzzles/p.puzzle", PASSING);
    assert!(sandbox.run("test --list").out.ends_with("b.puzzle::b\npuzzles/p.puzzle::p\n"));
}

#[test]
fn a_run_in_which_nothing_ran_is_not_green() {
    let sandbox = Sandbox::new(&[
        ("ok/a.puzzle", PASSING),
        ("skipped/a.puzzle", &format!("{FAILING}skip \"later\"")),
        ("empty/a.txt", ""),
    ]);
    for arguments in [
        "empty",
        "ok empty",
        "ok missing",
        "ok --filter nope",
        "ok --rules tunnel",
        "skipped",
        "ok --exact --filter a",
    ] {
        sandbox.run(&format!("test {arguments}")).exits(2);
        let report = sandbox.run(&format!("test {arguments} --format json")).exits(2).json();
        assert_eq!(report["diagnostics"][0]["severity"], "error", "{arguments}");
    }
    sandbox
        .run("test ok skipped")
        .exits(0)
        .says("SKIP skipped/a.puzzle::a (later)")
        .says("1 passed, 1 skipped");
    sandbox.run("check skipped").exits(0);
}

#[test]
fn a_broken_puzzle_hides_no_other_and_outranks_a_failure() {
    let text = named("broken", "rules warp\nmap {\n")
        + &named("wrong", FAILING)
        + &named("right", PASSING);
    let sandbox = Sandbox::new(&[("a.puzzle", &text)]);
    sandbox.write("b.puzzle", b"\xb9\xcc");
    let report = sandbox.run("test --format json").exits(2).json();
    assert_eq!(report["summary"], json!({"passed": 1, "failed": 1, "skipped": 0, "invalid": 2}));
    sandbox.run("test a.puzzle --filter right").exits(0);
    sandbox.run("check a.puzzle --filter wrong").exits(0).says("1 valid");
}

#[test]
fn the_rerun_command_runs_just_the_failure() {
    let text = named("it's $1", PASSING) + &named("it's", FAILING);
    let sandbox = Sandbox::new(&[("-내 퍼즐.puzzle", &text)]);
    let first = sandbox.run("test").exits(1);
    sandbox.run(first.rerun()).exits(1).says("1 puzzle: 0 passed, 1 failed");
}

#[test]
fn output_does_not_depend_on_the_number_of_jobs() {
    let mut sandbox = Sandbox::new(&[]);
    // Only where nothing is written does --fail-fast use threads.
    sandbox.set("CI", "true");
    for number in 0..120 {
        let large = open_map(400, 799);
        let body = if number % 40 == 0 {
            &large
        } else {
            [PASSING, PASSING, PASSING, FAILING, "nonsense\n"][number % 5]
        };
        sandbox.write(
            &format!("{number:03}.puzzle"),
            named("a", PASSING) + &named("b", body) + &named("c", body),
        );
    }
    for flags in ["", "--format json", "--fail-fast", "040.puzzle -v"] {
        let [one, others @ ..] =
            [1, 2, 7].map(|jobs| sandbox.run(&format!("test -j {jobs} {flags}")).text());
        assert!(others.iter().all(|other| *other == one), "{flags}");
    }
    sandbox.run("test --fail-fast").exits(1).says("11 puzzles: 10 passed, 1 failed; stopped");
}

#[test]
fn shards_split_files_by_their_hash_and_an_empty_one_is_green() {
    let sandbox = Sandbox::new(&["a.puzzle", "b.puzzle", "c.puzzle"].map(|name| (name, PASSING)));
    for shard in 1..=5 {
        let ids = ["a", "b", "c"]
            .into_iter()
            .filter(|stem| fnv(format!("{stem}.puzzle").bytes()) % 5 == shard - 1);
        let ids: String = ids.map(|stem| format!("{stem}.puzzle::{stem}\n")).collect();
        assert_eq!(sandbox.run(&format!("test --list --partition {shard}/5")).out, ids);
        sandbox.run(&format!("test --partition {shard}/5")).exits(0);
        sandbox.run(&format!("test --partition {shard}/5 --filter nope")).exits(2);
    }
    for partition in ["0/2", "3/2", "2"] {
        sandbox.run(&format!("test --partition {partition}")).exits(2).says("K/N");
    }
}

#[test]
fn quiet_and_verbose() {
    let sandbox = Sandbox::new(&[("a.puzzle", PASSING)]);
    assert_eq!(sandbox.run("test -q").text(), "1 puzzle: 1 passed\n");
    assert_eq!(
        sandbox.run("test -v").text(),
        " PASS a.puzzle::a\n      line 6: time = 3, passed\n\n1 puzzle: 1 passed\n"
    );
}

#[test]
fn every_help_ends_with_an_example_and_completions_know_the_commands() {
    let sandbox = Sandbox::new(&[]);
    let script = sandbox.run("completions bash").exits(0).out;
    for command in [
        "test",
        "check",
        "hunt",
        "review",
        "bless",
        "fmt",
        "show",
        "solve",
        "import",
        "export",
        "completions",
    ] {
        let help = sandbox.run(&format!("{command} --help")).exits(0).out;
        assert!(help.lines().last().unwrap().starts_with(&format!("  puzzle {command}")), "{help}");
        assert!(script.contains(command));
    }
}
