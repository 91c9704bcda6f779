//! Hostile files, under a cap of 1 GiB of address space. Each must end as it should within 5 s.

use std::fs::File;

use crate::inputs::Grid;
use crate::measure::{Bench, PUZZLE, row, time};

const MILLION: usize = 1_000_000;

pub fn run(bench: &Bench) {
    let capped = |what: &str, command: &str, status: i32| {
        let script = format!("ulimit -v 1048576; {command} > /dev/null");
        let mut code = None;
        let seconds =
            time(|| code = bench.output(&["sh", "-c", &script, PUZZLE], None).status.code())
                .as_secs_f64();
        let measured =
            format!("exit {}", code.map_or("by signal".to_owned(), |code| code.to_string()));
        row(
            what,
            &measured,
            &format!("{seconds:.2} s"),
            ("5 s", code == Some(status) && seconds <= 5.0),
            None,
        );
    };
    let numbered =
        |count: usize, text: &dyn Fn(usize) -> String| (0..count).map(text).collect::<String>();
    let puzzles = |count, answer: &str| {
        numbered(count, &|n| {
            format!("puzzle \"{n}\"\nrules warp\nmap {{ 0 0 }}\nexpect time = {answer}\n")
        })
    };
    let open = Grid::open(1000);
    let files = [
        (
            "1000×1000 of nothing but pads",
            Grid::from_fn(1000, |_, _| 2).puzzle("expect time = 3"),
            0,
        ),
        (
            "A million rows of one cell",
            format!("rules warp\nmap {{\n{}}}\nexpect time = {MILLION}", "0\n".repeat(MILLION)),
            0,
        ),
        ("100,000 puzzles in a file", puzzles(100_000, "2"), 0),
        ("100,000 failing puzzles in a file", puzzles(100_000, "3"), 1),
        (
            "10,000 wrong checks on 1000×1000",
            open.puzzle(&numbered(10_000, &|n| format!("expect reachable within {} = 2\n", n + 1))),
            1,
        ),
        ("A million unknown statements", "nonsense here\n".repeat(MILLION), 2),
        ("A million malformed statements", "expect time to (1 2) = 3\n".repeat(MILLION), 2),
        ("A million unclosed maps", "map {\n".repeat(MILLION), 2),
        ("A million empty puzzles", "puzzle \"a\"\n".repeat(MILLION), 2),
        (
            "A million short rows below a long one",
            format!("rules warp\nmap {{\n{}\n{}}}", "0".repeat(MILLION), "0\n".repeat(MILLION)),
            2,
        ),
        (
            "A drawn row of 10,000,000 cells",
            format!("rules warp\nmap {{ {} }}\nexpect time = 10000000", "· ".repeat(10 * MILLION)),
            0,
        ),
        (
            "A row of a million cells with uneven gaps",
            format!(
                "rules warp\nmap {{ {} }}\nexpect time = {MILLION}",
                "0,0 ".repeat(MILLION / 2)
            ),
            0,
        ),
        (
            "An error at column 140,000",
            format!("rules warp\nmap {{ {}? }}\nexpect time = 1", "0 ".repeat(70_000)),
            2,
        ),
        (
            "A map of 100,000,000 cells",
            format!(
                "rules warp\nmap {{\n{}}}\nexpect time = 19999",
                ("0".repeat(10_000) + "\n").repeat(10_000)
            ),
            0,
        ),
        (
            "A million puzzles on a tiled map of 100,000,000 cells",
            "rules warp\nmap tiled 10000x10000 { 0 }\n".to_owned()
                + &"puzzle \"a\"\n".repeat(MILLION),
            2,
        ),
        (
            "100,000 patches on a default map, and 900 puzzles",
            format!(
                "rules warp\nmap tiled 1000x1000 {{ 0 }}\n{}{}",
                "patch (5, 5) { 1 }\n".repeat(100_000),
                numbered(900, &|n| format!("puzzle \"{n}\"\nexpect reachable within 1 = 1\n"))
            ),
            0,
        ),
    ];
    for (what, text, status) in files {
        bench.write("a.puzzle", text);
        capped(what, "\"$0\" test a.puzzle", status);
    }
    File::create(bench.folder.join("a.puzzle")).unwrap().set_len(300 << 20).unwrap();
    capped("A file of 300 MiB", "\"$0\" test a.puzzle", 2);
    capped("Endless standard input", "yes 0 | \"$0\" solve --rules warp", 2);
    capped("A header that promises billions of cells", "echo 99999 | \"$0\" solve --rules warp", 2);
    capped(
        "A million stray commas",
        "{ echo 1000; yes , | head -n 1000000 | tr -d '\\n'; echo 0; } | \"$0\" solve --rules warp",
        2,
    );
    capped(
        "A FIFO and a loop of links",
        "mkdir odd && mkfifo odd/a.puzzle && ln -s . odd/loop && \"$0\" test odd",
        2,
    );
}
