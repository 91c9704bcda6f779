//! Paths as cmd and PowerShell pass them.

use crate::sandbox::{FAILING, PASSING, Sandbox};

#[test]
fn wildcards_are_expanded_in_paths_and_nowhere_else() {
    let starred = format!("puzzle \"a * b\"\n{PASSING}");
    let sandbox = Sandbox::new(&[
        ("[1] a.puzzle", &starred),
        ("[1] B.PUZZLE", PASSING),
        ("c.puzzle", FAILING),
    ]);
    sandbox.run("test [1]*.puzzle").exits(0).says("2 passed");
    sandbox.run("test --filter *").exits(0).says("1 passed");
    sandbox.run("test none*.puzzle").exits(2).says("no file matches").omits("os error");
}

#[test]
fn a_filter_may_have_backslashes() {
    let sandbox = Sandbox::new(&[("warp/pads.puzzle", PASSING), ("other.puzzle", FAILING)]);
    sandbox.run(r"test --filter 'warp\pads'").exits(0).says("1 passed");
    sandbox.run(r"test --exact --filter '.\warp\pads.puzzle::pads'").exits(0);
}

#[test]
fn a_file_with_a_long_path_can_be_replaced() {
    let path = format!("{}a.puzzle", "a-folder-with-a-long-name/".repeat(12));
    let sandbox = Sandbox::new(&[(&path, &PASSING.replace('3', "?"))]);
    sandbox.run("bless").exits(0);
    assert_eq!(sandbox.read(&path), PASSING);
}
