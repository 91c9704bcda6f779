//! `puzzle solve`, `import` and `export`.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::process::Stdio;

use insta::assert_snapshot;

use crate::sandbox::{PUZZLE, Run, Sandbox};

const TUNNEL: &str = "2\n2 3 0 0 3\n5 3 6\n2 0 2\n1 2 0 1 20\n3 1\n";
const ANSWERS: &str = "#1 4\n#2 2\n";
const WARP: &str = "3\n0 2 0\n1 1 0\n2 1 0\n";

#[test]
fn input_is_read_as_people_save_and_paste_it() {
    let forms = [
        TUNNEL.to_owned(),
        format!("\u{FEFF}{}", TUNNEL.replace('\n', "  \r\n\r\n")),
        TUNNEL.replace('\n', "\r"),
        TUNNEL.replace('\n', " "),
        TUNNEL.replace(' ', "\n"),
        TUNNEL.replace(' ', "\t"),
        TUNNEL.replace(' ', "\u{A0}"),
        TUNNEL.replace(' ', ",").replace('\n', ",,,\n"),
        TUNNEL.replace("5 3 6\n", "536 // packed\n"),
        format!("예제 입력 1\n{TUNNEL}\nSample Output\n{ANSWERS}"),
    ];
    for form in forms {
        let sandbox = Sandbox::new(&[("in.txt", &form)]);
        assert_eq!(sandbox.run("solve --rules tunnel in.txt").exits(0).out, ANSWERS, "{form:?}");
    }
}

#[test]
fn solve_takes_standard_input_and_the_options() {
    let sandbox = Sandbox::new(&[("in.txt", WARP)]);
    for (flags, answer) in
        [("", "-1\n"), ("--pads optional", "5\n"), ("--pads optional --clock 0", "4\n")]
    {
        let mut command = sandbox.command(PUZZLE);
        command
            .args(["solve", "--rules", "warp"])
            .args(flags.split_whitespace())
            .stdin(File::open(sandbox.path("in.txt")).unwrap());
        assert_eq!(Run::of(&mut command).exits(0).out, answer);
    }
    sandbox.run("solve --rules tunnel --cost 2 in.txt").exits(2).says("options of warp");
    sandbox.run("solve --rules warp --cost 1001 in.txt").exits(2);
}

#[test]
fn a_long_input_is_read_again_with_care_if_its_end_is_not_plain() {
    let case = format!("50 50 0 0 3\n{}", (["1"; 50].join(" ") + "\n").repeat(50));
    let plain = format!("40\n{}", case.repeat(40));
    let answers: String = (1..=40).map(|case| format!("#{case} 6\n")).collect();
    let bad = format!("{}8\n", plain.strip_suffix("1\n").unwrap());
    let sandbox = Sandbox::new(&[]);
    for (text, status) in [(plain.clone(), 0), (plain + "// the end\n", 0), (bad, 2)] {
        // As after a shell's `read`, standard input starts below the file's first line.
        sandbox.write("in.txt", format!("9\n{text}"));
        let mut file = File::open(sandbox.path("in.txt")).unwrap();
        file.seek(SeekFrom::Start(2)).unwrap();
        let (pipe, mut writer) = std::io::pipe().unwrap();
        let writing = std::thread::spawn(move || writer.write_all(text.as_bytes()).unwrap());
        for input in [Stdio::from(file), Stdio::from(pipe)] {
            let run = Run::of(sandbox.puzzle("solve --rules tunnel").stdin(input)).exits(status);
            assert_eq!(run.out, if status == 0 { &answers } else { "" });
            assert_eq!(run.has("case 40") && run.has(":2041:99"), status == 2);
        }
        writing.join().unwrap();
    }
}

#[test]
fn an_error_in_one_long_map_is_shown_on_its_own_line() {
    let row = "0,".repeat(399) + "0\n";
    let late = format!("400\n{}0,x,{}{}", row.repeat(300), &row[4..], row.repeat(99));
    let first = format!("400\n1{}{}", &row[1..], row.repeat(399));
    let marked = format!("\u{feff}400\n{}", row.repeat(400));
    let sandbox = Sandbox::new(&[("late", &late), ("first", &first), ("marked", &marked)]);
    sandbox.run("solve --rules warp late").exits(2).says("late:302:3").says("302 │ 0,x,0");
    sandbox.run("solve --rules warp first").exits(2).says("first:2:1").says("2 │ 1,0,0");
    assert_eq!(sandbox.run("solve --rules warp marked").exits(0).out, "799\n");
}

#[test]
fn bad_input_names_the_case_and_the_line() {
    let inputs = [
        ("tunnel", String::new()),
        ("tunnel", TUNNEL.replacen('2', "3", 1)),
        ("tunnel", TUNNEL.replacen('2', "1", 1)),
        ("tunnel", TUNNEL.replace("5 3 6", "5 3")),
        ("tunnel", TUNNEL.replace("5 3 6", "5 8 6").replace("3 1\n", "3,,1\n")),
        ("tunnel", TUNNEL.replace("0 0 3", "1 1 3").replace("0 1 20", "1 2 0")),
        ("tunnel", TUNNEL.replace("5 3 6", "5 36")),
        ("tunnel", TUNNEL.replace(' ', ";")),
        ("tunnel", TUNNEL[2..].to_owned()),
        ("warp", WARP.replace("1 1 0", "1.0 1.0 0.0")),
        ("warp", format!("{WARP}```\n")),
        ("warp", format!("Input\n{}", WARP.replace("0 2 0", "1 2 0"))),
        ("warp", WARP.replacen('3', "4", 1)),
        ("warp", format!("{WARP}5\n")),
        ("warp", "4000000000\n0\n".to_owned()),
    ];
    let printed = inputs.map(|(rules, text)| {
        let run = Sandbox::new(&[("in.txt", &text)])
            .run(&format!("solve --rules {rules} in.txt"))
            .exits(2);
        assert_eq!(run.out, "");
        run.err
    });
    assert_snapshot!(printed.concat());
}

#[test]
fn an_empty_field_is_never_passed_over() {
    for (old, new) in [
        ("5 3 6", "5,,3,6"),
        ("5 3 6", ",5,3,6"),
        ("2 3 0", "2, ,3 0"),
        ("6\n2", "6,,2"),
        ("3 1\n", "3 1,,7"),
    ] {
        Sandbox::new(&[("in.txt", &TUNNEL.replace(old, new))])
            .run("solve --rules tunnel in.txt")
            .exits(2);
    }
}

#[test]
fn import_takes_answers_from_a_file_or_from_the_end_of_the_input() {
    let sandbox = Sandbox::new(&[
        ("in.txt", TUNNEL),
        ("both.txt", &format!("{TUNNEL}{ANSWERS}")),
        ("bare.txt", "4 2"),
        ("second.txt", "#2 7"),
    ]);
    sandbox.run("import --rules tunnel both.txt -o a.puzzle").exits(0);
    assert_eq!(
        sandbox.run("import --rules tunnel in.txt --answers bare.txt").out,
        sandbox.read("a.puzzle")
    );
    sandbox.run("test").exits(0).says("2 passed");
    sandbox.run("fmt --check").exits(0);

    sandbox
        .run("import --rules tunnel in.txt --answers second.txt -o a.puzzle")
        .exits(2)
        .says("--force");
    sandbox
        .run("import --rules tunnel in.txt --answers second.txt -o a.puzzle --force")
        .exits(0)
        .says("no answer was given for 1 case");
    sandbox.run("test").exits(1).says("within 3 = ?").says("[a.puzzle:16:30]");
    sandbox.run("import --rules tunnel both.txt --answers second.txt").exits(2).says("two answers");
    sandbox.run("import --rules tunnel in.txt -o ./in.txt --force").exits(2);
    assert_eq!(sandbox.read("in.txt"), TUNNEL);
    for answers in ["", "4 2 9", "#1 4\n#1 4", "#1 4\n2", "#0 4", "#1", "4.0", "-1", "1 7", "l\n2"]
    {
        sandbox.write("bad.txt", answers);
        sandbox
            .run("import --rules tunnel in.txt --answers bad.txt")
            .exits(2)
            .says("puzzle::judge_answers");
    }
}

#[test]
fn import_reads_whatever_solve_prints() {
    let start =
        "cell \".\" is floor\ncell \"x\" is wall\ncases 3\ninput {\nrows cols T\nmap packed\n}\n";
    // The first line has letters, and is no title.
    let input = "1 2 1 .x\n1 2 9 ..\n1 2 1 ..\n";
    for (print, written) in [
        ("print \"#{case}:\", time", "= 2"),
        ("print \"#\", time", "= 2"),
        ("print \"#{case}\", \"#\", time", "= 2"),
        ("print case, time", "= 2"),
        ("print time within T\notherwise \"too late\"", "within 9 = 2"),
    ] {
        let sandbox = Sandbox::new(&[("a.rules", &format!("{start}{print}\n")), ("in", input)]);
        sandbox.write("out", sandbox.run("solve --rules a.rules --clock 1 in").exits(0).out);
        sandbox.run("import --rules a.rules --clock 1 in --answers out -o a.puzzle").exits(0);
        assert!(sandbox.read("a.puzzle").contains(written), "{print}");
        sandbox.run("test").exits(0).says("3 passed");
    }
    let rules = format!("{start}print case, time\n");
    Sandbox::new(&[("a.rules", &rules), ("in", input), ("out", "-1\n1\n1\n")])
        .run("import --rules a.rules in --answers out")
        .exits(2)
        .says("expected `1`");
}

#[test]
fn export_writes_what_the_format_can_express() {
    let sandbox = Sandbox::new(&[("in.txt", WARP), ("out.txt", "-1")]);
    let imported = sandbox.run("import --rules warp in.txt --answers out.txt").out;
    sandbox.write(
        "미로.puzzle",
        imported + "expect time = 5 with pads optional\nexpect reachable = 3\nexpect time = ?\n",
    );
    sandbox
        .run("export -o t")
        .exits(0)
        .says("exported 1 of 4 checks")
        .says("미로.puzzle:10: not exported");
    assert_eq!(sandbox.list("t"), ["미로-case-1-1.in", "미로-case-1-1.out"]);
    assert_eq!(
        [sandbox.read("t/미로-case-1-1.in"), sandbox.read("t/미로-case-1-1.out")],
        [WARP, "-1\n"]
    );
    sandbox.run("export -o t --pads optional").exits(2).says("--force");
    sandbox.run("export -o t --pads optional --force").exits(0);
    assert_eq!(sandbox.read("t/미로-case-1-1.out"), "5\n");
}

#[test]
fn a_long_input_gives_the_same_answers_and_lines_wherever_the_fast_path_stops() {
    let case = "5 5 0 0 3\n".to_owned() + &"1 1 1 1 1\n".repeat(5);
    let cases = format!("6000\n{}", case.repeat(6000));
    let answers: String = (1..=6000).map(|number| format!("#{number} 6\n")).collect();
    let solve = |text: String| Sandbox::new(&[("in", &text)]).run("solve --rules tunnel in");
    assert_eq!(solve(cases.clone()).exits(0).out, answers);
    assert_eq!(solve(cases.clone() + &answers).exits(0).out, answers);
    assert_eq!(solve(format!("Sample Input\n{cases}")).exits(0).out, answers);
    let bad = format!("6000\n{}{}", case.repeat(5999), case.replace("1\n1", "1\n9"));
    assert_eq!(solve(bad).exits(2).says("case 6000").says("in:35998:1").out, "");
}
