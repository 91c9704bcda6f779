//! Defaults, tiles and patches in the commands.

use crate::sandbox::Sandbox;

fn run(text: &str, arguments: &str) -> crate::sandbox::Run {
    Sandbox::new(&[("a.puzzle", text)]).run(arguments)
}

#[test]
fn a_puzzle_has_the_snapshot_of_its_typed_out_twin() {
    let twin = "puzzle \"a\"\nrules warp\nmap {\n.a.2\n.#G#\n2a..\n}\nsnapshot\n";
    let mut sandbox = Sandbox::new(&[("a.puzzle", twin)]);
    sandbox.set("INSTA_UPDATE", "always").run("test --deny-warnings").exits(0);
    let short = "rules warp\ngoal (0, 0)\nmap tiled 3x4 {\n.a\n.#\n}\npatch (0, 3) { 2 }\n\
                 puzzle \"a\"\npatch (2, 0) { 2a.. }\npatch (1, 2) { G }\nsnapshot\n";
    sandbox.write("a.puzzle", short);
    sandbox.set("INSTA_UPDATE", "no").run("test --deny-warnings").exits(0).says("1 passed");
}

#[test]
fn a_bad_default_is_reported_once_and_spoils_only_the_puzzles_that_use_it() {
    let text = "rules warp\nmap { 0 ? }\npuzzle \"a\"\nexpect time = 2\npuzzle \"b\"\nexpect time = 2\n\
                puzzle \"own\"\nmap { 0 }\nexpect time = 1\n";
    let report = run(text, "test --format json").exits(2).json();
    let statuses: Vec<_> =
        report["puzzles"].as_array().unwrap().iter().map(|it| &it["status"]).collect();
    assert_eq!(statuses, ["invalid", "invalid", "invalid", "passed"]);
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1);
    run(text, "test").says("a.puzzle::b (it uses a default that has an error)");
    run(text, "test --filter own").exits(2).says("not a warp cell");
}

#[test]
fn a_warning_in_a_default_is_reported_once_and_only_if_a_puzzle_has_it() {
    let paired =
        "rules warp\nmap { 0 2 0 0 }\npuzzle \"paired\"\npatch (0, 2) { 2 }\nexpect time = 4\n";
    run(paired, "test --deny-warnings").exits(0);
    let text = format!("{paired}puzzle \"a\"\nexpect time = 4\npuzzle \"b\"\nexpect time = 4\n");
    assert_eq!(run(&text, "test").exits(0).out.matches("has no partner").count(), 1);
    run(&text, "test --deny-warnings").exits(2).says("1 passed, 2 invalid");
    run(&text, "test --filter ::b").exits(0).says("has no partner");
    let puzzles = puzzlerun::parse("a", &text).unwrap();
    assert_eq!(puzzles[2].ask("time").unwrap(), puzzlerun::Answer::Number(4));
}

#[test]
fn too_many_cells_in_all_are_one_error_and_nothing_runs() {
    let file = |puzzles: usize| {
        let each = (0..puzzles).map(|n| format!("puzzle \"{n}\"\nexpect time = 1\n"));
        format!("rules warp\nmap tiled 10000x10000 {{ 0 }}\n{}", each.collect::<String>())
    };
    let report = run(&file(11), "test --format json").exits(2).json();
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(report["diagnostics"][0]["code"], "puzzle::too_large");
    assert_eq!(report["diagnostics"][0]["line"], 23);
    run(&file(10), "check").exits(0);
}

#[test]
fn fmt_and_bless_keep_them() {
    let untidy =
        "RULES warp\nMAP Tiled 2 × 3{0,0}\nPatch(0,1){\n1\n0}\npuzzle \"a\"\nexpect time=?\n";
    let sandbox = Sandbox::new(&[("a.puzzle", untidy)]);
    sandbox.run("bless").exits(0);
    sandbox.run("fmt").exits(0);
    let tidy = "rules warp\nmap tiled 2x3 { 0 0 }\npatch (0, 1) {\n  1\n  0\n}\n\npuzzle \"a\"\nexpect time = 4\n";
    assert_eq!(sandbox.read("a.puzzle"), tidy);
}

#[test]
fn a_default_map_that_no_puzzle_uses_still_has_its_problems() {
    let own = "puzzle \"a\"\nmap { 0 0 0 }\nexpect time from (0, 0) = 3\n";
    for (defaults, code) in [
        ("map { 0 G 0 }\npatch (0, 1) { 0 }", "covered_mark"),
        ("map { 0 1 0 }\nstart (0, 1)", "blocked_start"),
        ("map { 0 2 0 }", "lone_pad"),
    ] {
        run(&format!("rules warp\n{defaults}\n{own}"), "test --deny-warnings").exits(2).says(code);
    }
}

#[test]
fn a_second_map_does_not_hide_the_size_of_the_first() {
    let puzzle = "puzzle \"a\"\nmap tiled 10000x10000 { 0 }\nmap { 0 }\n";
    run(&puzzle.repeat(11), "check").exits(2).says("too_large");
}

#[test]
fn without_default_rules_the_map_is_held_to_those_of_its_users() {
    for (rules, cell) in [("warp", 'A'), ("tunnel", '8')] {
        let puzzle = |name| format!("puzzle \"{name}\"\nrules {rules}\nsnapshot\n");
        let text = format!("start (0, 0)\nmap {{ 2 {cell} 2 }}\n{}{}", puzzle("a"), puzzle("b"));
        let report = run(&text, "check --format json").exits(2).json();
        let [error] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!(error["message"], format!("`{cell}` is not a {rules} cell"));
    }
}
