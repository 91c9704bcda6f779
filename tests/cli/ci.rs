//! What a CI system gets: annotations, a summary, and flags that narrow a run.

use crate::sandbox::{FAILING, PASSING, Running, Sandbox};

fn on_github(files: &[(&str, &str)]) -> Sandbox {
    let mut sandbox = Sandbox::new(files);
    sandbox.set("GITHUB_ACTIONS", "true");
    sandbox.set("GITHUB_STEP_SUMMARY", "summary.md");
    sandbox
}

#[test]
fn annotations_go_to_distinct_failures_and_the_rest_are_counted() {
    let many = FAILING.to_owned()
        + &(5..20).map(|time| format!("expect time = {time}\n")).collect::<String>();
    let run =
        on_github(&[("s/a.puzzle", &many), ("s/z.puzzle", FAILING)]).run("test s/../s").exits(1);
    assert_eq!(run.out.matches("\n::error file=s/a.puzzle,").count(), 9, "{}", run.out);
    run.says("::error file=s/z.puzzle,line=6").says("::notice title=puzzle::7 more errors");
}

#[test]
fn the_summary_is_appended_and_stays_within_its_limit() {
    let sandbox = on_github(&[("a.puzzle", FAILING), ("summary.md", "earlier\n")]);
    sandbox.run("test").exits(1);
    insta::assert_snapshot!(sandbox.read("summary.md"));

    sandbox.write("summary.md", "x".repeat((1 << 20) - 5000));
    sandbox.write(
        "a.puzzle",
        (0..40).map(|name| format!("puzzle \"{name}\"\n{FAILING}")).collect::<String>(),
    );
    sandbox.run("test").exits(1);
    let summary = sandbox.read("summary.md");
    assert!(
        summary.len() <= 1 << 20
            && summary.contains("40 failed")
            && summary.contains("did not fit")
    );
}

#[test]
fn a_name_cannot_issue_a_command() {
    let text = format!("puzzle \"##[error]x\"\n{FAILING}// ##[group]\n");
    for command in ["test -v", "test --list", "test --format json", "show ."] {
        on_github(&[("a.puzzle", &text)]).run(command).says("error]x").omits("##[");
    }
    let sandbox = Sandbox::new(&[("a.puzzle", &text)]);
    sandbox.run("test --junit j.xml --html r.html").exits(1);
    assert!(!(sandbox.read("j.xml") + &sandbox.read("r.html")).contains("##["));
}

#[test]
fn allow_silences_one_kind_of_warning() {
    let sandbox = Sandbox::new(&[("a.puzzle", &PASSING.replacen("0 0", "0 2", 1))]);
    for command in ["test", "check"] {
        let run = |flags| sandbox.run(&format!("{command} --deny-warnings {flags}"));
        run("--allow hidden_line").exits(2).says("lone_pad");
        run("--allow lone_pad").exits(0).omits("lone_pad");
        run("--allow puzzle::lone_pad").exits(0);
        run("--allow mismatch").exits(2).says("not_sent");
    }
}

#[test]
fn skip_leaves_out_ids_and_never_makes_an_empty_run_green() {
    let sandbox = Sandbox::new(&[("good.puzzle", PASSING), ("slow.puzzle", FAILING)]);
    sandbox.run("test --skip slow").exits(0).says("1 passed");
    sandbox.run("test --skip slow --skip good").exits(2).says("nothing_to_run");
}

#[test]
fn poll_sees_an_edit() {
    let sandbox = Sandbox::new(&[("a.puzzle", PASSING)]);
    let watch = Running::start(sandbox.puzzle("test --watch --poll"));
    watch.prints("1 passed");
    sandbox.write("a.puzzle", FAILING);
    watch.prints("1 failed");
}
