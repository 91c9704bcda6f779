//! One build, and the steps that all languages share.

use std::ffi::OsStr;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::cache::{self, Build};
use super::{SourceFile, modules};
use crate::files::io_problem;
use crate::solution::process::launch::{Folder, Launch, Stack};
use crate::solution::process::{Control, End, Halt, Limits, Program, Run};
use crate::source::text::{clip, quote};
use crate::source::{Code, Diagnostic, Problem};

/// Linux gives this much, and Windows and Java much less.
pub const DEFAULT_STACK_MIB: u64 = 8;
const TOOL_TIMEOUT: Duration = Duration::from_secs(300);
const SHOWN_ERROR_LINES: usize = 20;

pub struct Job<'a> {
    pub source: &'a SourceFile,
    /// `None` for at least the default.
    pub stack_mib: Option<u64>,
    /// Whether the build should stop at undefined behaviour, and say where.
    pub is_checked: bool,
    pub interrupted: &'static AtomicBool,
}

/// The source as a tool gets it.
#[derive(Clone, Hash)]
pub struct SourceCopy {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Built {
    pub launch: Launch,
    pub copy: SourceCopy,
    /// The copy and its modules, if the program runs from them. They lie in its scratch folder,
    /// so that the folder of the script is ours too.
    pub scripts: Vec<(PathBuf, Vec<u8>)>,
    /// The text that was compiled, line for line, if that is less than the source.
    pub active_code: Option<String>,
    /// Where, besides its working folder, the program may look for a file.
    pub resource_folder: Option<PathBuf>,
    pub compile: Launch,
    pub build: Build,
}

impl Built {
    pub fn new(launch: Launch, copy: SourceCopy, compile: Launch, build: Build) -> Self {
        Self {
            launch,
            copy,
            scripts: Vec::new(),
            active_code: None,
            resource_folder: None,
            compile,
            build,
        }
    }
}

impl Job<'_> {
    pub fn stack_mib(&self) -> u64 {
        self.stack_mib.unwrap_or(DEFAULT_STACK_MIB)
    }

    /// The limit for a process whose own stack is the one that counts.
    pub fn stack(&self) -> Stack {
        self.stack_mib.map_or(Stack::AtLeast(DEFAULT_STACK_MIB), Stack::Exactly)
    }

    /// A copy under a name that no tool has trouble with.
    pub fn copy(&self, extension: &str) -> SourceCopy {
        SourceCopy { name: format!("puzzle_source.{extension}"), bytes: self.source.bytes.clone() }
    }

    /// The same for a script. Windows has no `/dev/stdin`, so there it opens a file of ours.
    pub fn script_copy(&self, extension: &str) -> SourceCopy {
        let copy = self.copy(extension);
        match str::from_utf8(&copy.bytes) {
            Ok(text) if cfg!(windows) => {
                SourceCopy { bytes: text.replace("/dev/stdin", "stdin.txt").into(), ..copy }
            }
            _ => copy,
        }
    }

    /// A script's copy, and then the modules with these extensions that it imports.
    pub fn scripts(&self, copy: &SourceCopy, extensions: &[&str]) -> Vec<(PathBuf, Vec<u8>)> {
        let mut scripts =
            modules::imported_by(&self.source.text(), &self.source.folder, extensions);
        scripts.insert(0, (copy.name.clone().into(), copy.bytes.clone()));
        scripts
    }

    /// The first of these programs that is installed.
    pub fn find_tool<N: AsRef<OsStr>>(
        &self,
        names: &[N],
        what: &str,
        help: &str,
    ) -> Result<PathBuf, Halt> {
        let found =
            names.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
        found.ok_or_else(|| self.missing_tool(what, help))
    }

    pub fn missing_tool(&self, what: &str, help: &str) -> Halt {
        let problem = Problem::error(Code::SetUp, format!("it needs {what}, and none was found"));
        Halt::CannotStart(problem.help(help).about(&self.source.name))
    }

    /// Runs `compile` on the copy, unless the cache has the result. `key` is whatever else the
    /// result depends on, and `inspect` returns the other files that went in.
    pub fn compile(
        &self,
        copy: &SourceCopy,
        compile: &Launch,
        key: impl Hash,
        inspect: impl FnOnce(&Path) -> Result<Vec<PathBuf>, Halt>,
    ) -> Result<Build, Halt> {
        let tools: Vec<_> = compile
            .words
            .iter()
            .take(2)
            .map(|word| which::which(word).ok().map(|tool| cache::identity(&tool)))
            .collect();
        cache::cached((copy, &compile.words, tools, key), |folder| {
            std::fs::write(folder.join(&copy.name), &copy.bytes)
                .map_err(|error| io_problem("copy the source", &error))?;
            // A compiler that is stopped leaves its temporary files, which then go with this folder.
            let run = self.run_tool(&compile.clone().with("TMPDIR", folder), folder)?;
            if run.end != End::Finished {
                return Err(Halt::CannotStart(self.compile_error(copy, compile, &run)));
            }
            inspect(folder)
        })
    }

    pub fn run_tool(&self, tool: &Launch, folder: &Path) -> Result<Run, Halt> {
        let launch = Launch { folder: Folder::Given(folder.to_owned()), ..tool.clone() };
        let limits = Limits {
            timeout: TOOL_TIMEOUT,
            memory_mib: None,
            jobs: 1,
            interrupted: self.interrupted,
        };
        Program::new(launch, limits)?.run("", Control::default())
    }

    fn compile_error(&self, copy: &SourceCopy, compile: &Launch, run: &Run) -> Diagnostic {
        let printed =
            String::from_utf8_lossy(&[&run.stderr[..], &run.stdout].concat()).into_owned();
        let printed = printed.replace(&copy.name, &self.source.name);
        let lines: Vec<_> = printed
            .trim_end()
            .lines()
            .take(SHOWN_ERROR_LINES)
            .map(|line| clip(line, 300))
            .collect();
        let first =
            lines.iter().find(|line| line.to_lowercase().contains("error")).or(lines.first());
        let message = match (&run.end, first) {
            (End::TimedOut(limit), _) => format!("the build did not end in {} s", limit.as_secs()),
            (_, Some(first)) => format!("it does not compile: {}", first.trim()),
            (_, None) => "it does not compile".to_owned(),
        };
        let tool = Path::new(&compile.words[0]).file_stem().unwrap_or_default().to_string_lossy();
        let help = format!(
            "fix the first error from {}; as at the judge, the file is built alone",
            quote(&tool)
        );
        let problem = Problem::error(Code::CompileError, message).help(help);
        Diagnostic { output: Some(lines.join("\n").into()), ..problem.about(&self.source.name) }
    }
}
