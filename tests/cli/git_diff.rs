//! `puzzle diff`.

use crate::sandbox::{PASSING, Run, Sandbox, open_map};

fn committed(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    for words in [
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m first",
    ] {
        Run::of(sandbox.command("git").args(words.split(' '))).exits(0);
    }
    sandbox
}

fn named(name: &str, row: &str, more: &str) -> String {
    format!("puzzle \"{name}\"\nrules warp\nmap {{\n{row}\n}}\n{more}\n")
}

#[test]
#[ignore = "needs git"]
fn each_kind_of_difference_is_named() {
    let moved = named("moved", "0 0 0 0 0 0", "expect time = 6");
    let before = [
        named("edited", "0 2 0 0 2", "expect time = 3\nexpect reachable = 3"),
        named("old name", "0 0", "expect time = 2"),
        named("gone", "0", "expect time = 1"),
        moved.clone(),
    ];
    let sandbox = committed(&[("a.puzzle", &before.concat()), ("layout.puzzle", PASSING)]);
    sandbox.run("diff").exits(0).says("no differences since HEAD; 5 puzzles the same");
    let after = [
        named(
            "edited",
            "0 0 0 0 2",
            "expect time = 5\nexpect reachable within 2 = 9\nskip \"<b>`later`\"",
        ),
        named("new | name", "0 0", "expect time = 2"),
    ];
    sandbox.write("a.puzzle", after.concat());
    sandbox.write("b.puzzle", moved + &named("added", "0 0 0", "expect time = 3"));
    sandbox.write("layout.puzzle", format!("// a note\n{}", PASSING.replace("0 0", ".,.")));
    insta::assert_snapshot!("for_people", sandbox.run("diff").exits(0).text());
    insta::assert_snapshot!("as_markdown", sandbox.run("diff --format markdown").exits(0).text());
}

#[test]
#[ignore = "needs git"]
fn it_shows_what_a_digest_cannot() {
    let text = open_map(100, 199) + "snapshot\n";
    let mut sandbox = committed(&[("a.puzzle", &text)]);
    sandbox.set("INSTA_UPDATE", "unseen").run("test").exits(0);
    let last = text.rfind('0').unwrap();
    sandbox.write("a.puzzle", format!("{}1{}", &text[..last], &text[last + 1..]));
    sandbox.run("test").exits(1).says("puzzle diff");
    sandbox.run("diff").exits(0).says("cell (99, 99)").says("was 199 and is now unreachable");
}

#[test]
#[ignore = "needs git"]
fn a_removed_file_is_seen_from_any_folder() {
    let sandbox = committed(&[("a/b/x.puzzle", PASSING), ("a/c/y.puzzle", PASSING)]);
    std::fs::remove_file(sandbox.path("a/c/y.puzzle")).unwrap();
    Run::of(sandbox.puzzle("diff ../..").current_dir(sandbox.path("a/b")))
        .exits(0)
        .says("removed ../c/y.puzzle");
}

#[test]
#[ignore = "needs git"]
fn a_revision_must_exist_and_is_never_an_option() {
    let sandbox = committed(&[("a.puzzle", PASSING)]);
    for base in ["nothing", "--output=x", "--all", "HEAD:a.puzzle"] {
        sandbox.run(&format!("diff --base={base}")).exits(2).says(base);
    }
    assert!(!sandbox.path("x").exists());
    Sandbox::new(&[("a.puzzle", PASSING)]).run("diff").exits(2).says("repository");
}

#[test]
#[ignore = "needs git"]
fn named_files_are_read_from_the_base_revision() {
    let puzzle = "rules \"../game.rules\"\nmap \"1.txt\"\nexpect time = 2\n";
    let rules = "cell \".\" is floor\ncell \"~\" is floor\n";
    let sandbox = committed(&[("game.rules", rules), ("p/1.txt", ".~."), ("p/a.puzzle", puzzle)]);
    sandbox.run("diff").exits(0).says("no differences");
    sandbox.write("game.rules", "cell \"~\" is floor, takes 5\ncell \".\" is floor\n");
    sandbox.run("diff p").exits(0).says("was 2 and is now 6").omits("cell (");
    sandbox.write("game.rules", rules);
    sandbox.write("p/1.txt", "...");
    sandbox.run("diff").exits(0).says("cell (0, 1)");
}
