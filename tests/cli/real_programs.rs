//! Source files in each language. They need the compilers, so they run only with `--ignored`.

use std::fs;

use crate::sandbox::{PASSING, Running, Sandbox, open_map, project};

fn program(name: &str) -> String {
    fs::read_to_string(project("tests/programs").join(name)).unwrap()
}

/// With one of `tests/solutions`, and an `input.txt` of its author's.
pub fn with_solution(name: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("input.txt", "mine"), ("output.txt", "mine")]);
    sandbox.copy(&project("tests/solutions").join(name), name);
    sandbox
}

/// Two warp puzzles, whose answer is twice the first number, less one.
pub fn with_suite(name: &str, text: &str) -> Sandbox {
    Sandbox::new(&[("a.puzzle", PASSING), ("b.puzzle", &open_map(3, 5)), (name, text)])
}

/// Each mistake replaces some of the source's text.
fn hunt(source: &str, mistakes: &[(&str, &str)]) {
    let right = program(source);
    for mistake in [None].into_iter().chain(mistakes.iter().map(Some)) {
        let text = mistake.map_or(right.clone(), |(old, new)| right.replace(old, new));
        let sandbox = Sandbox::new(&[(source, &text)]);
        let run = sandbox
            .run(&format!("hunt {source} --seed 1 --budget 0 --timeout 120 -o found.puzzle"));
        run.exits(mistake.is_some().into());
        if mistake.is_some() {
            sandbox.run("test").exits(0);
            sandbox.run(&format!("test --solver {source}")).exits(1).says("wrong answer");
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_mistakes_are_found() {
    hunt("warp.cpp", &[("int d = 0", "int d = 1"), ("printf(\"-1\\n\")", "printf(\"0\\n\")")]);
    hunt(
        "tunnel.cpp",
        &[("if (r >= n || c >= m) continue;", ""), ("memset(arrival, 0, sizeof arrival);", "")],
    );
}

#[test]
#[ignore = "needs g++"]
fn cpp_solutions_as_people_keep_them() {
    let sandbox = with_solution("two_files.cpp");
    sandbox
        .run("hunt two_files.cpp --budget 0")
        .exits(0)
        .says("opens `input.txt` and `output.txt`");
    assert_eq!(sandbox.list("."), [".cache", ".tmp", "input.txt", "output.txt", "two_files.cpp"]);
    assert_eq!([sandbox.read("input.txt"), sandbox.read("output.txt")], ["mine"; 2]);
    with_solution("small_ring.c").run("hunt small_ring.c --budget 0").exits(1).says("wrong answer");
    with_solution("narrow_pads.cpp")
        .run("hunt narrow_pads.cpp --budget 0")
        .exits(1)
        .says("wrong answer");
}

#[test]
#[ignore = "needs g++"]
fn cpp_with_large_locals_passes_only_with_our_stack() {
    let sandbox = with_solution("big_locals.cpp");
    sandbox.run("hunt big_locals.cpp --budget 0").exits(0).says("judge_limit").says("stack");
    sandbox.run("hunt big_locals.cpp --stack-limit 1").exits(1).says("crash");
}

#[test]
#[ignore = "needs g++"]
fn cpp_builds_are_cached_until_the_source_or_a_header_changes() {
    let text = "#include <cstdio>\n#include \"less.h\"\n#ifdef ONLINE_JUDGE\n\
                int main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n - LESS); }\n#endif\n";
    let sandbox = with_suite("my dir/풀이 1.CPP", text);
    let test = || sandbox.run("test -v --solver 'my dir/풀이 1.CPP'");
    test().exits(2).says("compile_error").says("1.CPP:2").says("less.h");
    sandbox.write("my dir/less.h", "#define LESS 1\n");
    test().exits(0).says("built: ").says("-O2");
    test().exits(0).says("built earlier");
    sandbox.write("my dir/less.h", "#define LESS 2\n");
    test().exits(1);

    let watching = Running::start(sandbox.puzzle("test --watch --solver 'my dir/풀이 1.CPP'"));
    watching.prints("2 failed");
    sandbox.write("my dir/풀이 1.CPP", text.replace("2 * n", "1 + 2 * n"));
    watching.prints("2 passed");
}

#[test]
#[ignore = "needs g++"]
fn cpp_absolute_paths_are_blamed_only_where_they_are_compiled() {
    let text = "#include <cstdio>\nint main() {\n// freopen(\"/a/in.txt\", \"r\", stdin);\n#ifndef ONLINE_JUDGE\n\
                freopen(\"/b/in.txt\", \"r\", stdin);\n#endif\nputs(\"1\"); }\n";
    let hunt = |text: &str| with_suite("a.cpp", text).run("hunt a.cpp").exits(2);
    hunt(text).omits("absolute");
    hunt(&text.replace("#ifndef", "#ifdef")).says("a.cpp:5").says("/b/in.txt");
}

#[test]
#[ignore = "needs g++ with sanitizers"]
fn undefined_behaviour_is_shown_on_its_line() {
    let text = "#include <stdio.h>\nint n, a[3] = {0, 0, 3}, b[9];\nint main(void) { scanf(\"%d\", &n);\n\
                printf(\"%d\", a[n]);\n}\n";
    let run = with_suite("a.c", text).run("test --solver a.c").exits(1);
    run.says("a second finding")
        .omits("puzzle::cause")
        .says("[a.c:4:1]")
        .says("index 3 out of bounds");
}

#[test]
fn a_missing_compiler_is_named_with_what_to_install() {
    for (file, tool) in [
        ("a.c", "gcc"),
        ("a.cc", "g++"),
        ("A.java", "JDK"),
        ("a.py", "Python"),
        ("a.js", "Node"),
        ("a.rs", "rustup"),
    ] {
        let mut sandbox = Sandbox::new(&[(file, "")]);
        sandbox.set("PATH", "");
        sandbox
            .set("JAVA_HOME", "")
            .run(&format!("hunt {file}"))
            .exits(2)
            .says(tool)
            .says("install");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    hunt("Solution.java", &[("pollFirst", "pollLast")]);
    let name = "1953 탈주범 검거.java";
    let mut sandbox = with_solution(name);
    sandbox
        .set("LC_ALL", "C")
        .run(&format!("hunt '{name}' --budget 0"))
        .exits(0)
        .says("`res/input1953.txt`");

    let text = "\u{FEFF}package a.b;\nclass 풀이 { public static void main(String[] a) {\n\
                int n = new java.util.Scanner(풀이.class.getResourceAsStream(\"in.txt\")).nextInt();\n\
                System.err.println(\"한글\"); System.out.println(new int[] {0, 0, 3}[n]); } }";
    let run = with_suite("A.java", text).run("test --solver A.java").exits(1);
    run.says("1 passed")
        .says("[A.java:4:1]")
        .says("ArrayIndexOutOfBounds")
        .says("standard error 한글");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    hunt("warp.py", &[("(row, col - 1), ", "")]);
    for opened in [
        "'../sample_input.txt'",
        r"'src\\data\\a.txt'",
        "os.path.dirname(os.path.abspath(__file__)) + '/input.txt'",
        "os.path.join('res', 'in' + 'put')",
        "os.path.abspath(os.pardir) + os.sep + 'in' + 'put'",
    ] {
        let text = format!("import os, helper\nprint(helper.time(int(open({opened}).readline())))");
        let sandbox = with_suite("x/a.py", &text);
        sandbox.write("x/helper.py", "def time(n): return 2 * n - 1");
        sandbox.write("x/input.txt", "9");
        sandbox.run("test --solver x/a.py").exits(0);
        assert_eq!((sandbox.list("x").len(), sandbox.list(".tmp").len()), (3, 0));
    }
    let test = |text| with_suite("a.py", text).run("test --solver a.py");
    test("\nprint([0][int(input())])")
        .exits(1)
        .says("[a.py:2:1]")
        .says("IndexError")
        .says("2 cases have the same crash");
    test("OUT = 'o.txt'\nopen(OUT, 'a').write(str(2 * int(input()) - 1))").exits(0);
    test("print(").exits(2).says("SyntaxError");
}

#[test]
#[ignore = "needs Python"]
fn no_module_reaches_the_users_files() {
    let sandbox = with_suite("x/a.py", "import first\nprint(2 * int(input()) - 1)");
    sandbox.write("x/first.py", "from tools import files");
    sandbox.write("x/tools/files.py", "import os, sys\nhere = os.path.dirname(__file__)\nsys.stdout = open(here + '/../output.txt', 'w')");
    sandbox.write("x/output.txt", "mine");
    sandbox.run("test --solver x/a.py").exits(0);

    assert_eq!(sandbox.read("x/output.txt"), "mine");
}

#[test]
#[ignore = "needs Python"]
fn python_that_takes_exponential_time_gets_a_timeout() {
    // How far it shrinks before the deadline depends on the machine, so the benchmark checks that.
    with_solution("every_path.py").run("hunt every_path.py --timeout 2").exits(1).says("timeout");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let text = "const n = parseInt(require('fs').readFileSync(__dirname + '/input.txt', 'utf8'));\n\
                const deep = (left) => left && 1 + deep(left - 1);\nconsole.log(deep(40000) && [0, 0, 3][n].toString());";
    let run = with_suite("a.js", text).run("test --solver a.js").exits(1);
    run.says("1 passed").says("[a.js:3:1]").says("TypeError");
    let sandbox = with_suite("a.js", "console.log(require('./lib').time());");
    sandbox.write(
        "lib.js",
        "exports.time = () => 2 * parseInt(require('fs').readFileSync(0, 'utf8')) - 1;",
    );
    sandbox.run("test --solver a.js").exits(0);
}

#[test]
#[ignore = "needs rustc on PATH"]
fn rust() {
    let text = "fn main() {\nlet n: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\n\
                println!(\"{}\", [0, 0, 3][n]); }";
    with_suite("a.rs", text).run("test --solver a.rs").exits(1).says("1 passed").says("[a.rs:3:1]");
}
