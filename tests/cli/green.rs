//! Green means that everything ran, and was read as it was meant.

use crate::sandbox::{FAILING, PASSING, Sandbox};

/// Each with a `?`, and the code that it draws.
const MISREAD: [(&str, &str); 5] = [
    (
        "rules tunnel\nstart (1, 1)\nmap {\n  2 5 1 1 3\n  1 1 1 1 1\n  1 1 1 1 1\n}\nexpect reachable = ?\n",
        "pasted_header",
    ),
    ("rules warp\nmap {\n  00000\n  #todo\n  00000\n}\nexpect time = ?\n", "comment_in_map"),
    ("rules warp\nmap {\n  00000\n  #todo,\n  00000\n}\nexpect time = ?\n", "comment_in_map"),
    ("rules warp\nmap {\n  0 0\n}\n# a\u{2028}goal (0, 0)\nexpect time = ?\n", "hidden_line"),
    ("rules warp\nmap {\n  0 s g 0\n}\nexpect time = ?\n", "lone_pad"),
];

#[test]
fn with_no_path_the_whole_working_folder_runs() {
    let sandbox = Sandbox::new(&[("puzzles/a.puzzle", PASSING), ("found.puzzle", FAILING)]);
    sandbox.run("test").exits(1).says("found.puzzle").says("1 passed, 1 failed");
}

#[test]
fn only_the_folders_of_tools_are_passed_over() {
    let sandbox = Sandbox::new(&[
        ("a.puzzle", PASSING),
        ("node_modules/x/b.puzzle", FAILING),
        ("crate/Cargo.toml", ""),
        ("crate/target/c.puzzle", FAILING),
    ]);
    sandbox.run("test").exits(0).says("1 passed");
    sandbox.run("test crate/target").exits(1);
    sandbox.write("levels/target/d.puzzle", FAILING);
    sandbox.run("test").exits(1).says("levels/target/d.puzzle");
}

#[test]
fn a_likely_misreading_fails_and_stops_bless_until_it_is_allowed() {
    for (text, code) in MISREAD {
        let sandbox = Sandbox::new(&[("a.puzzle", text)]);
        for command in ["test", "check", "bless"] {
            sandbox.run(command).exits(2).says(code).says(&format!("--allow {code}"));
        }
        assert_eq!(sandbox.read("a.puzzle"), text);
        sandbox.run(&format!("bless --allow {code}")).exits(0).says("wrote 1 answer");
        sandbox.run(&format!("test --allow {code}")).exits(0).omits(code);
        sandbox.run("test").exits(2);
        for command in ["show a.puzzle", "fmt"] {
            sandbox.run(command).exits(0).says(code);
        }
        for command in ["audit", "export -o out"] {
            sandbox.run(command).says(code).omits("--allow");
        }
    }
}

#[test]
fn a_misreading_is_not_lost_behind_other_warnings() {
    let lone = "rules warp\nmap { 0 2 0 }\nexpect time = 3\n";
    let mut text: String = (0..60).map(|nth| format!("puzzle \"{nth}\"\n{lone}")).collect();
    text += &format!("puzzle \"last\"\n{}", MISREAD[1].0);
    Sandbox::new(&[("a.puzzle", &text)]).run("check").exits(2).says("comment_in_map");
}

#[test]
fn one_lone_pad_is_only_a_warning_which_bless_shows() {
    for row in ["0 s 0", "0 g 0", "0 2 0", "s s g"] {
        let text = format!("rules warp\nmap {{ {row} }}\nexpect time = ?\n");
        let sandbox = Sandbox::new(&[("a.puzzle", &text)]);
        sandbox.run("bless").exits(0).says("lone_pad").says("wrote 1 answer");
        sandbox.run("test").exits(0).says("lone_pad");
    }
}

#[test]
fn a_file_with_a_wrong_extension_fails_the_run_and_keeps_its_snapshot() {
    let text = format!("puzzle \"x\"\n{PASSING}snapshot\n");
    let mut sandbox = Sandbox::new(&[("a.puzzle", &text), ("b.puzzle", PASSING)]);
    sandbox.set("INSTA_UPDATE", "always").run("test").exits(0);
    std::fs::rename(sandbox.path("a.puzzle"), sandbox.path("a.puzzle.txt")).unwrap();
    for command in ["test", "check", "bless"] {
        sandbox.run(command).exits(2).says("rename `a.puzzle.txt` to `a.puzzle`");
        sandbox.run(&format!("{command} --allow wrong_extension")).exits(0).omits("a.puzzle.txt");
    }
    sandbox.run("fmt").exits(0).says("wrong_extension");
    for text in [text.as_str(), "rules wrap"] {
        sandbox.write("a.puzzle.txt", text);
        sandbox.run("review --prune").exits(0);
        assert_eq!(sandbox.list("snapshots"), ["a@x.snap"]);
    }
}

#[test]
fn each_filter_must_match() {
    let unknown = PASSING.replace("= 3", "= ?");
    let sandbox = Sandbox::new(&[("one.puzzle", PASSING), ("two.puzzle", &unknown)]);
    for command in ["test", "check", "bless", "show .", "review", "audit", "export -o out"] {
        let run = sandbox.run(&format!("{command} --filter two --filter three"));
        run.exits(2).says("no puzzle matches --filter `three`");
    }
    assert_eq!(sandbox.read("two.puzzle"), unknown);
    for shard in ["1/2", "2/2"] {
        sandbox.write("two.puzzle", PASSING);
        sandbox.run(&format!("test --filter one --filter two --partition {shard}")).exits(0);
    }
}
