//! C and C++, with gcc or clang.
//!
//! The preprocessor runs each time, and its output is what gets compiled. So the cache goes by all
//! that the compiler reads, and absolute paths are redirected in headers and macros too.

mod dialect;
mod expanded;
mod findings;

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use dialect::{DIALECT_C, DIALECT_CPP, Dialect, compiler};

use super::built::SourceCopy;
use super::lexer::Syntax;
use super::redirect::Redirects;
use super::{Built, Job, Language, cache};
use crate::files::io_problem;
use crate::solution::process::launch::{Launch, Stack};
use crate::solution::process::{End, Halt, SANITIZER_STATUS};
use crate::source::Code;

pub static C: Language =
    Language { extensions: &["c"], build: |job| build(job, &DIALECT_C), ..CPP };

pub static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx"],
    syntax: Syntax::C,
    build: |job| build(job, &DIALECT_CPP),
    find_cause: findings::find_cause,
    find_undefined: Some(findings::find_undefined),
    time_factor: 1,
    start_up: Duration::ZERO,
};

const AS_A_JUDGE: &[&str] = &["-O2"];
const SANITIZED: &[&str] =
    &["-O0", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// For a compiler without sanitizers.
const WITH_ASSERTIONS: &[&str] = &["-O0", "-D_GLIBCXX_ASSERTIONS"];
/// Unoptimised and checked frames are larger, which must not pass for a stack overflow.
const CHECKED_STACK_MIB: u64 = 32;

fn build(job: &Job<'_>, dialect: &Dialect) -> Result<Built, Halt> {
    let compiler = compiler(job, dialect)?;
    if !job.is_checked {
        return build_under_any_standard(job, dialect, &compiler, AS_A_JUDGE);
    }
    let has_sanitizers = has_sanitizers(job, dialect, &compiler);
    let flags = if has_sanitizers { SANITIZED } else { WITH_ASSERTIONS };
    // In C, a plain `inline` function links only if it is inlined.
    let built = match build_under_any_standard(job, dialect, &compiler, flags) {
        Ok(built) => built,
        Err(_) => build_under_any_standard(job, dialect, &compiler, &[flags, AS_A_JUDGE].concat())?,
    };
    let stack = match job.stack_mib {
        Some(mib) => Stack::Exactly(mib),
        None => Stack::AtLeast(CHECKED_STACK_MIB.max(job.least_stack_mib)),
    };
    let launch = with_sanitizer_options(Launch { stack, ..built.launch });
    Ok(Built { launch, has_sanitizers, ..built })
}

fn with_sanitizer_options(launch: Launch) -> Launch {
    // `delete` for `delete[]` is of a kind with a leak: it changes no answer at any judge.
    let address = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
                   allocator_may_return_null=1:handle_abort=1";
    let common = format!("color=never:exitcode={SANITIZER_STATUS}");
    launch
        .with("ASAN_OPTIONS", format!("{address}:{common}"))
        .with("UBSAN_OPTIONS", format!("print_stacktrace=1:{common}"))
}

/// Whether an empty program builds with them, and then runs.
fn has_sanitizers(job: &Job<'_>, dialect: &Dialect, compiler: &[OsString]) -> bool {
    let copy = SourceCopy {
        name: format!("empty.{}", dialect.extension),
        bytes: b"int main(void) { return 0; }\n".to_vec(),
        redirects: Redirects::default(),
    };
    let compile = Launch::new(compiler).and(SANITIZED).and([&copy.name, "-o", &program_name()]);
    let Ok(build) = job.compile(&copy, &compile, || ()) else { return false };
    let launch = with_sanitizer_options(Launch::new([build.folder.join(program_name())]));
    job.run_tool(&launch, &build.folder).is_ok_and(|run| run.end == End::Finished)
}

fn program_name() -> String {
    format!("main{EXE_SUFFIX}")
}

fn build_under_any_standard(
    job: &Job<'_>,
    dialect: &Dialect,
    compiler: &[OsString],
    flags: &[&str],
) -> Result<Built, Halt> {
    // Without warnings, the first thing that a compiler prints is an error.
    let tool = Launch::new(compiler).and(flags).and(["-w"]);
    let tools = if compiler.iter().any(|word| word.to_string_lossy().starts_with("-std=")) {
        vec![tool]
    } else {
        dialect.standards.iter().map(|standard| tool.clone().and([standard])).collect()
    };
    let folder = BuildFolder::new(job, dialect)?;
    let mut errors = Vec::new();
    for tool in &tools {
        match folder.build(tool) {
            Err(Halt::CannotStart(error)) if error.code == Code::CompileError => errors.push(error),
            result => return result,
        }
    }
    // These errors quote the user's own lines. A linker's errors do not show here.
    let mut error = match folder.run(&tools[0], &["-fsyntax-only"]) {
        Err(Halt::CannotStart(error)) => error,
        Err(Halt::Stopped) => return Err(Halt::Stopped),
        Ok(()) => errors.swap_remove(0),
    };
    let habits: Vec<_> = findings::habits(error.output.as_deref().unwrap_or_default()).collect();
    if !habits.is_empty() {
        error.help = Some(habits.join("\n").into());
    }
    Err(Halt::CannotStart(error))
}

/// A folder with the source as the user wrote it, in which the preprocessor runs.
struct BuildFolder<'a> {
    job: &'a Job<'a>,
    dialect: &'a Dialect,
    source: SourceCopy,
    folder: tempfile::TempDir,
}

impl<'a> BuildFolder<'a> {
    fn new(job: &'a Job<'a>, dialect: &'a Dialect) -> Result<Self, Halt> {
        let source = job.plain_copy(dialect.extension);
        let folder = cache::new_folder_in(&env::temp_dir())?;
        fill(folder.path(), &source).map_err(|error| io_problem("copy the source", &error))?;
        Ok(Self { job, dialect, source, folder })
    }

    fn run(&self, tool: &Launch, flags: &[&str]) -> Result<(), Halt> {
        let tool = tool
            .clone()
            .and(["-DONLINE_JUDGE", "-idirafter", "supplied", "-iquote"])
            .and([&self.job.source.folder])
            .and(flags)
            .and([&self.source.name]);
        self.job.run_compiler(&self.source, &tool, self.folder.path())
    }

    fn build(&self, tool: &Launch) -> Result<Built, Halt> {
        let job = self.job;
        let name = format!("expanded.{}", self.dialect.expanded_extension);
        self.run(tool, &["-E", "-o", &name])?;
        let mut bytes = fs::read(self.folder.path().join(&name))
            .map_err(|error| io_problem("read the preprocessor's output", &error))?;
        let mut redirects = Redirects::default();
        redirects.apply(&mut bytes, &Syntax::EXPANDED_C);
        let (active_code, headers) = expanded::own_code(&bytes, &self.source.name);

        let mut compile = tool.clone().and([&name, "-o", &program_name(), "-lm"]);
        if job.is_checked {
            compile = compile.and(["-g"]);
        }
        if cfg!(windows) {
            let usual = if job.is_checked {
                CHECKED_STACK_MIB.max(job.least_stack_mib)
            } else {
                job.stack_mib()
            };
            let stack = job.stack_mib.unwrap_or(usual) << 20;
            // MinGW's DLLs are often not on PATH, or are those of another version.
            compile = compile.and(["-static", &format!("-Wl,--stack,{stack}")]);
        }
        let expanded = SourceCopy { name, bytes, redirects };
        let build = job.compile(&expanded, &compile, || ())?;

        // Its errors and its traces name the source, and not the expanded text.
        let copy = SourceCopy { redirects: expanded.redirects, ..self.source.clone() };
        let program = build.folder.join(program_name());
        let launch = Launch { stack: job.stack(), ..Launch::new([program]) };
        Ok(Built {
            also_read: headers.iter().map(|header| job.source.folder.join(header)).collect(),
            stray_status: findings::void_main(&active_code),
            active_code,
            ..Built::new(launch, copy, compile, build)
        })
    }
}

fn fill(folder: &Path, source: &SourceCopy) -> std::io::Result<()> {
    fs::write(folder.join(&source.name), &source.bytes)?;
    fs::create_dir_all(folder.join("supplied/bits"))?;
    fs::write(folder.join("supplied/bits/stdc++.h"), include_str!("stdc++.h"))
}
