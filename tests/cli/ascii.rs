//! `--ascii`.

use crate::sandbox::{Sandbox, project};

const PIPES: &str = "rules tunnel\nstart (0, 0)\nmap {\n5136\n2127\n4736\n}\nexpect reachable within 3 = 1\nsnapshot\n";

#[test]
fn all_that_we_add_is_ascii() {
    let wide = format!("rules warp\nmap {{ {}8x? }}\nexpect time to (9, 9) = 1", "0".repeat(200));
    let sandbox = Sandbox::new(&[("a.puzzle", PIPES), ("wide.puzzle", &wide), ("in.txt", "3 0 0")]);
    sandbox.copy(&project("tests/cases/fail"), "fail");
    sandbox.run("test");
    sandbox.run("review --accept").exits(0);
    sandbox.write("a.puzzle", PIPES.replace("2127", "2120") + "expect time = ?");
    for command in ["test -v", "review", "show .", "solve --rules warp in.txt", "fmt --check"] {
        assert!(!sandbox.run(command).text().is_ascii(), "{command}");
        let text = sandbox.run(&format!("{command} --ascii")).text();
        assert!(text.is_ascii(), "{text}");
    }
    insta::assert_snapshot!(sandbox.run("show a.puzzle --ascii").text());
}

#[test]
fn the_users_text_json_and_files_stay_as_they_are() {
    let text = format!(
        "puzzle \"미로 → 3×4\"\n{PIPES}puzzle \"b\"\nrules warp\nmap {{ · ┼ }}\nexpect time to (5, 5) = 1"
    );
    let run = |value: &str| {
        let mut sandbox = Sandbox::new(&[("a.puzzle", &text)]);
        sandbox.set("PUZZLE_ASCII", value);
        let printed = sandbox.run("test").says("미로 → 3×4").says("map { · ┼ }").says("`┼` is not");
        sandbox.run("show a.puzzle --svg a.svg");
        let files = ["a.svg", "snapshots/a@미로-3-4.snap.new"].map(|name| sandbox.read(name));
        (printed.has("╰──"), sandbox.run("test --format json").out, files)
    };
    let [(has_frames, json, files), ascii] = ["0", "1"].map(run);
    assert!(has_frames);
    assert_eq!(ascii, (false, json, files));
}
