//! A newcomer's first mistakes. Each gets one message, with its cause and what to do next.

use std::fs::File;

use crate::sandbox::{Run, Sandbox};

const GOOD: &str = "rules warp\nmap {\n  0 0\n}\nexpect time = 2\n";
const ROW: &str = "1 1 1 1 1\n";

fn only_code(run: Run) -> String {
    let report = run.json();
    let [diagnostic] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
    diagnostic["code"].as_str().unwrap().to_owned()
}

fn piped(text: &str, arguments: &str) -> Run {
    let sandbox = Sandbox::new(&[("piped", text)]);
    Run::of(sandbox.puzzle(arguments).stdin(File::open(sandbox.path("piped")).unwrap()))
}

#[test]
fn a_first_row_is_a_pasted_header_only_if_it_fits_the_rest() {
    let map = |rows| {
        format!("rules tunnel\nstart (1, 1)\nmap {{\n5 5 2 2 3\n{}}}\nsnapshot\n", ROW.repeat(rows))
    };
    assert_eq!(
        only_code(piped(&map(5), "check - --format json").exits(2)),
        "puzzle::pasted_header"
    );
    piped(&map(5).replace("2 3", "2 8"), "check -").exits(2).says("the judge's header");
    piped(&map(4), "check - --deny-warnings").exits(0);
}

#[test]
fn a_judges_input_and_a_git_conflict_get_one_error() {
    let input = format!("1\n5 5 2 2 3\n{}", ROW.repeat(5));
    piped(&input, "test -").exits(2).says("puzzle import --rules tunnel");
    assert_eq!(only_code(piped(&input, "test - --format json")), "puzzle::no_puzzle");
    let conflict = GOOD.replace("  0 0\n", "<<<<<<< HEAD\n0 0\n=======\n0 1\n>>>>>>> other\n");
    assert_eq!(only_code(piped(&conflict, "test - --format json").exits(2)), "puzzle::conflict");
}

#[test]
fn a_file_that_notepad_has_named_is_not_passed_over_in_silence() {
    let sandbox = Sandbox::new(&[("b.puzzle.txt", GOOD)]);
    let advice = "rename `b.puzzle.txt` to `b.puzzle`";
    sandbox.run("test").exits(2).says(advice);
    sandbox.run("test b.puzzle").exits(2).says(advice);
    sandbox.write("a.puzzle", GOOD);
    sandbox.run("test").exits(2).says(advice);
    sandbox.run("check").exits(2).says("wrong_extension");
    sandbox.run("test --allow wrong_extension").exits(0).omits(advice);
    sandbox.run("test . b.puzzle.txt").exits(0).omits(advice).says("2 passed");
}

#[test]
fn an_empty_folder_is_no_puzzle() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("test").exits(2).says("0 puzzles; 1 error").says("puzzle init");
    assert_eq!(sandbox.run("test --format json").json()["summary"]["invalid"], 1);
    sandbox.write("a.puzzle", GOOD);
    sandbox.run("test a.puzzle b.puzzle").exits(2).says("1 puzzle: 1 passed; 1 other error");
}

#[test]
fn a_dash_is_standard_input() {
    piped(GOOD, "test -").exits(0).says("1 passed");
    piped(&GOOD.replace("= 2", "= 3"), "test -").exits(1).says("standard input:5").omits("rerun");
    piped(&format!("{GOOD}snapshot"), "test -").exits(2).says("no folder for a snapshot");
    let untidy = "RULES warp\nmap { 0,0 }\nexpect time=2";
    assert_eq!(piped(untidy, "fmt -").exits(0).out, GOOD);
    assert_eq!(piped(GOOD, "fmt -").exits(0).out, GOOD);
    assert_eq!(piped("rules", "fmt -").exits(2).out, "");
    piped(untidy, "fmt - --check").exits(1);
    for command in ["bless -", "review -", "diff -", "test - --watch"] {
        piped(GOOD, command).exits(2).says("cannot work on standard input");
    }
}

#[test]
fn the_case_that_lacks_a_row_is_named() {
    for header in ["5 5 2 2 20", "5 5 2 2 3"] {
        let case = |rows| format!("{header}\n{}", ROW.repeat(rows));
        let input = format!("3\n{}{}{}", case(5), case(4), case(5));
        piped(&input, "solve --rules tunnel")
            .exits(2)
            .says("case 2 is short: it has 4 rows, but its header says 5")
            .omits("not a tunnel cell");
    }
}

#[test]
fn answers_may_share_a_line_with_their_title() {
    let case = format!("5 5 2 2 2\n{}", ROW.repeat(5));
    let run = piped(&format!("2\n{case}{case}output#1 5\n#2 6\n"), "import --rules tunnel -");
    run.exits(0).says("within 2 = 5").says("within 2 = 6");
}
