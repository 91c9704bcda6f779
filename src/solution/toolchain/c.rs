//! C and C++, with gcc or clang.

use std::collections::BTreeSet;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::job::SourceCopy;
use super::lexer::{self, Syntax};
use super::{Built, Cause, Job, Language, line_numbers};
use crate::files::io_problem;
use crate::solution::process::launch::{Launch, Stack};
use crate::solution::process::{Halt, words};
use crate::source::text::quote;

pub static C: Language =
    Language { extensions: &["c"], build: |job| build(job, &DIALECT_C), ..CPP };

pub static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx"],
    syntax: Syntax::C,
    build: |job| build(job, &DIALECT_CPP),
    find_cause,
    has_checked_build: true,
    gets_python_time: false,
};

struct Dialect {
    name: &'static str,
    extension: &'static str,
    /// Names the compiler, if it is set.
    variable: &'static str,
    compilers: [&'static str; 3],
    standard: &'static str,
}

const DIALECT_C: Dialect = Dialect {
    name: "C",
    extension: "c",
    variable: "CC",
    compilers: ["gcc", "clang", "cc"],
    standard: "-std=gnu11",
};
const DIALECT_CPP: Dialect = Dialect {
    name: "C++",
    extension: "cpp",
    variable: "CXX",
    compilers: ["g++", "clang++", "c++"],
    standard: "-std=gnu++17",
};

const AS_A_JUDGE: &[&str] = &["-O2"];
const SANITIZED: &[&str] = &[
    "-g",
    "-O0",
    "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
];
/// For a compiler without sanitizers.
const WITH_ASSERTIONS: &[&str] = &["-O0", "-D_GLIBCXX_ASSERTIONS"];
/// Unoptimised and checked frames are larger, which must not pass for a stack overflow.
const CHECKED_STACK_MIB: u64 = 32;
const ACTIVE_CODE: &str = "active.txt";

fn build(job: &Job<'_>, dialect: &Dialect) -> Result<Built, Halt> {
    if !job.is_checked {
        return build_with(job, dialect, AS_A_JUDGE);
    }
    let mut built = build_with(job, dialect, SANITIZED)
        .or_else(|_| build_with(job, dialect, WITH_ASSERTIONS))?;

    let stack = job.stack_mib.map_or(Stack::AtLeast(CHECKED_STACK_MIB), Stack::Exactly);
    built.launch = Launch { stack, ..built.launch }
        .with("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:color=never")
        .with("UBSAN_OPTIONS", "print_stacktrace=1:color=never");
    Ok(built)
}

fn build_with(job: &Job<'_>, dialect: &Dialect, flags: &[&str]) -> Result<Built, Halt> {
    let copy = job.copy(dialect.extension);
    let mut common = compiler(job, dialect)?;
    if !common.iter().any(|word| word.to_string_lossy().starts_with("-std=")) {
        common.push(dialect.standard.into());
    }
    // Without warnings, the first thing that a compiler prints is an error.
    common.extend(flags.iter().chain(&["-DONLINE_JUDGE", "-w", "-iquote"]).map(OsString::from));
    common.extend([job.source.folder.clone().into(), copy.name.clone().into()]);
    let with =
        |more: &[&str]| Launch::new(common.iter().cloned().chain(more.iter().map(Into::into)));

    let program = format!("main{EXE_SUFFIX}");
    let mut compile = with(&["-o", &program, "-lm"]);
    if cfg!(windows) {
        // MinGW's DLLs are often not on PATH, or are those of another version.
        let stack = job.stack_mib.unwrap_or(if job.is_checked {
            CHECKED_STACK_MIB
        } else {
            job.stack_mib()
        }) << 20;
        compile.words.extend(["-static".into(), format!("-Wl,--stack,{stack}").into()]);
    }
    let search_paths = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
    let build = job.compile(&copy, &compile, search_paths, |folder| {
        job.run_tool(&with(&["-E", "-o", "expanded.txt"]), folder)?;
        inspect(job, &copy, folder)
    })?;
    let launch = Launch { stack: job.stack(), ..Launch::new([build.folder.join(program)]) };
    let active_code = fs::read_to_string(build.folder.join(ACTIVE_CODE)).ok();
    Ok(Built { active_code, ..Built::new(launch, copy, compile, build) })
}

/// The compiler's path, and any flags that come with it.
fn compiler(job: &Job<'_>, dialect: &Dialect) -> Result<Vec<OsString>, Halt> {
    let Dialect { name, variable, compilers, .. } = dialect;
    let Some(given) = env::var(variable).ok().filter(|given| !given.trim().is_empty()) else {
        let help = match env::consts::OS {
            "windows" => {
                "install MinGW-w64 (from MSYS2 or WinLibs) and put its `bin` folder on PATH"
            }
            "macos" => "install clang, with `xcode-select --install`",
            _ => "install gcc and g++, on Debian or Ubuntu with `sudo apt install g++`",
        };
        let what = format!("a {name} compiler ({} or {})", compilers[0], compilers[1]);
        let help = format!("{help}, or set {variable}");
        return Ok(vec![job.find_tool(compilers, &what, &help)?.into()]);
    };
    let is_one_word = Path::new(&given).is_file();
    let split = words::split(&given).ok().filter(|_| !is_one_word);
    let words = split.map_or_else(|| vec![given.clone()], |split| split.words);
    let what = format!("the {name} compiler {} that {variable} names", quote(&words[0]));
    let help = format!("correct {variable}, or unset it and install {}", compilers[0]);
    let path = job.find_tool(&words[..1], &what, &help)?;
    Ok([path.into()].into_iter().chain(words[1..].iter().map(Into::into)).collect())
}

/// Notes which of the user's code is compiled, and returns the user's headers.
fn inspect(job: &Job<'_>, copy: &SourceCopy, folder: &Path) -> Result<Vec<PathBuf>, Halt> {
    let failed = |error| io_problem("read the preprocessor's output", &error);
    let expanded = folder.join("expanded.txt");
    let (code, headers) = own_code(&fs::read(&expanded).map_err(failed)?, &copy.name);
    fs::remove_file(expanded)
        .and_then(|()| fs::write(folder.join(ACTIVE_CODE), code))
        .map_err(failed)?;
    // A header that is not beside the source now may be there next time.
    let text = job.source.text();
    let literals = lexer::scan(&text, &Syntax::C).literals.into_iter();
    let wanted =
        literals.filter(|literal| literal.before.contains("include")).map(|literal| literal.value);
    let all: BTreeSet<_> =
        headers.into_iter().chain(wanted).map(|path| job.source.folder.join(path)).collect();
    Ok(all.into_iter().collect())
}

/// From the preprocessor's output: the source's own lines in their places, followed by those of
/// its headers, and the paths of those headers. The system's headers are left out.
fn own_code(expanded: &[u8], source: &str) -> (String, BTreeSet<String>) {
    let mut lines: Vec<String> = Vec::new();
    let mut header_lines = Vec::new();
    let mut headers = BTreeSet::new();
    let mut file = String::new();
    let mut number = 0;
    for line in String::from_utf8_lossy(expanded).lines() {
        if let Some((next, name, flags)) = line_marker(line) {
            let is_users_header = flags == " 1" && !name.starts_with('<');
            headers.extend(is_users_header.then(|| name.clone()));
            number = next;
            file = name;
            continue;
        }
        // `#line` can set any number.
        if file == source && (1..1_000_000).contains(&number) {
            lines.resize(lines.len().max(number), String::new());
            lines[number - 1] += line;
        } else if headers.contains(&file) {
            header_lines.push(line.to_owned());
        }
        number += 1;
    }
    ([lines, header_lines].concat().join("\n"), headers)
}

/// The parts of `# 12 "main.cpp" 1 3`.
fn line_marker(line: &str) -> Option<(usize, String, &str)> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
    let (name, flags) = rest.rsplit_once('"')?;
    let mut bytes = Vec::new();
    let mut rest = name.as_bytes();
    loop {
        // clang writes the bytes of a Korean name in octal.
        let (byte, length) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
            }
            [b'\\', escaped, ..] => (escaped, 2),
            [byte, ..] => (byte, 1),
            [] => {
                return Some((
                    number.parse().ok()?,
                    String::from_utf8_lossy(&bytes).into_owned(),
                    flags,
                ));
            }
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

fn find_cause(stderr: &str, file: &str) -> Option<Cause> {
    static FINDING: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"runtime error: ([^\r\n]+)",
            r"ERROR: (AddressSanitizer: [\w-]+)",
            r"(Assertion [^\r\n]+)",
            r"(terminate called [^\r\n]+)",
        ];
        Regex::new(&format!("(?m)^.*?(?:{})", forms.join("|"))).expect("the pattern is valid")
    });
    let found = FINDING.captures(stderr)?;
    let message = found.iter().skip(1).flatten().next()?.as_str().to_owned();
    let line = line_numbers(&stderr[found.get(0)?.start()..], file, ":").first().copied();
    Some(Cause { message, line })
}
