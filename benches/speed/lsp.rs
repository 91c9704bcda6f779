//! From an edit to its diagnostics.

use std::process::Command;
use std::time::Duration;

use fastrand::Rng;

use crate::editor::{Editor, URI, range};
use crate::inputs::Grid;
use crate::measure::{Bench, PUZZLE, as_long, row, side_by_side};

pub fn run(bench: &Bench) {
    let rng = &mut Rng::with_seed(4);
    let small = |number| {
        let grid = Grid::walls(50, rng);
        let answer = puzzlerun::parse("", &grid.puzzle("")).unwrap()[0].ask("time").unwrap();
        format!("puzzle \"{number}\"\n{}", grid.puzzle(&format!("expect time = {answer}")))
    };
    let [edit, _] = against_test(bench, &(0..100).map(small).collect::<String>());
    row(
        "`lsp`, an edit to 100 puzzles of 50×50",
        "until its diagnostics",
        &format!("{:.1} ms", edit.as_secs_f64() * 1e3),
        ("50 ms", edit <= Duration::from_millis(50)),
        None,
    );
    let large = Grid::open(1000).puzzle("expect time = 1999");
    as_long("`lsp`, an edit to 1000×1000; against `test`", against_test(bench, &large), 3.0, None);
}

fn against_test(bench: &Bench, text: &str) -> [Duration; 2] {
    bench.write("a.puzzle", text);
    let mut command = Command::new(PUZZLE);
    command.arg("lsp");
    let mut editor = Editor::start(command);
    assert!(editor.open(URI, text).is_empty());
    let edit = || {
        let version = editor.edit(&range((0, 0), (0, 0)), " ");
        assert_eq!(editor.notification()["version"], version);
    };
    side_by_side(31, edit, || bench.run(&[PUZZLE, "test", "a.puzzle"], None))
}
