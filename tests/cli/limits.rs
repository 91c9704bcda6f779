//! Extreme files give their right result or a short refusal. The benchmark times them.

use std::fs::File;

use crate::sandbox::Sandbox;

fn test(text: &str) -> crate::sandbox::Run {
    let run = Sandbox::new(&[("a.puzzle", text)]).run("test");
    assert!(run.out.len() < 50_000, "{} bytes of output", run.out.len());
    run
}

#[test]
fn extreme_maps_get_their_answers() {
    let pads = ("2".repeat(1000) + "\n").repeat(1000);
    test(&format!("rules warp\nmap {{\n{pads}}}\nexpect time = 3\nexpect time = 2 with pads optional\nexpect reachable within 3 = 1000000")).exits(0);
    test(&format!("rules warp\nmap {{\n{}}}\nexpect time = 9", "0\n".repeat(1_000_000)))
        .exits(1)
        .says("the time is 1000000");
}

#[test]
fn an_error_far_to_the_right_is_clipped_and_keeps_its_column() {
    test(&format!("rules warp\nmap {{{}?}}\nexpect time = 1", "0 ".repeat(69_997)))
        .exits(2)
        .says("[a.puzzle:2:140000]");
    test(&format!("puzzle \"{}\"\n{}", "가".repeat(100_000), "x".repeat(100_000))).exits(2);
}

#[test]
fn every_format_shows_50_errors_of_a_file_and_counts_the_rest() {
    let bad = |name: &str| {
        format!("puzzle \"{name}\"\nrules warp\nmap {{ 0 }}\nsnapshot\n{}", "oops\n".repeat(1000))
    };
    let mut sandbox = Sandbox::new(&[("a.puzzle", &(bad("a") + &bad("b")))]);
    let out =
        sandbox.set("GITHUB_ACTIONS", "true").run("test --junit j.xml --html r.html").exits(2).out;
    let annotations: String = out.lines().filter(|line| line.starts_with("::")).collect();
    let human: String = out.lines().filter(|line| !line.starts_with("::")).collect();
    assert_eq!(annotations.matches("::error ").count(), 10);
    assert!(annotations.contains("1990 more errors"), "{annotations}");
    for report in [human, sandbox.read("j.xml"), sandbox.read("r.html")] {
        assert!(
            (50..=51).contains(&report.matches("unknown statement").count())
                && report.contains("1950 more errors"),
            "{report}"
        );
    }
    let report = sandbox.run("test --format json").json();
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 50);
    assert_eq!(
        (&report["omitted"][0]["errors"], &report["summary"]["invalid"]),
        (&1950.into(), &2.into())
    );
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let sandbox = Sandbox::new(&[]);
    File::create(sandbox.path("a.puzzle")).unwrap().set_len(300 << 20).unwrap();
    sandbox.run("test").exits(2).says("256 MiB");
    sandbox.run("solve --rules warp a.puzzle").exits(2).says("256 MiB");
}
