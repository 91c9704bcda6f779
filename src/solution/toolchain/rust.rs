//! Rust, with rustc alone.

use std::env::consts::EXE_SUFFIX;

use super::lexer::Syntax;
use super::{Built, Cause, Job, Language, line_numbers};
use crate::solution::process::Halt;
use crate::solution::process::launch::Launch;

pub static RUST: Language = Language {
    extensions: &["rs"],
    syntax: Syntax::C,
    build,
    find_cause,
    has_checked_build: false,
    gets_python_time: false,
};

fn build(job: &Job<'_>) -> Result<Built, Halt> {
    let rustc =
        job.find_tool(&["rustc"], "a Rust compiler (rustc)", "install Rust from rustup.rs")?;
    let copy = job.copy("rs");
    let program = format!("main{EXE_SUFFIX}");
    let mut compile = Launch::new([&rustc]);
    let flags =
        ["-O", "--edition=2021", "--cfg=ONLINE_JUDGE", "-Awarnings", &copy.name, "-o", &program];
    compile.words.extend(flags.map(Into::into));
    if cfg!(windows) {
        let version =
            job.run_tool(&Launch::new([rustc.as_os_str(), "-vV".as_ref()]), &job.source.folder)?;
        let is_msvc = String::from_utf8_lossy(&version.stdout).contains("-msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        compile.words.push(format!("-Clink-arg={flag}{}", job.stack_mib() << 20).into());
    }
    let build =
        job.compile(&copy, &compile, std::env::var_os("RUSTUP_TOOLCHAIN"), |_| Ok(Vec::new()))?;
    let launch = Launch { stack: job.stack(), ..Launch::new([build.folder.join(program)]) };
    Ok(Built::new(launch.with("RUST_BACKTRACE", "0"), copy, compile, build))
}

fn find_cause(stderr: &str, file: &str) -> Option<Cause> {
    let (_, panic) = stderr.split_once(" panicked at ")?;
    let message = panic.lines().nth(1)?.to_owned();
    Some(Cause { message, line: line_numbers(panic, file, ":").first().copied() })
}
