use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use super::memory::Gauge;
use super::pipes::{Drain, feed};
use super::{Control, End, Halt, Run};
use crate::files::folder_of;
use crate::source::text::quote;
use crate::source::{Code, Problem};

/// The longest right answer is under 1 KiB.
const MAX_STDOUT: usize = 1 << 20;
/// A right program may well trace each of a million cells here.
const MAX_STDERR: usize = 64 << 20;
const KEPT_STDERR: usize = 64 << 10;
/// How often limits are checked.
const TICK: Duration = Duration::from_millis(5);
/// How long to wait for the streams to close once the process group has ended.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    pub memory_mib: Option<u64>,
}

pub struct Program {
    words: Vec<OsString>,
    limits: Limits,
    input_file: Option<PathBuf>,
    interrupted: &'static AtomicBool,
}

impl Program {
    /// With an `input_file`, each run gets a scratch folder that holds the input under that name.
    pub fn new(
        words: &[String],
        limits: Limits,
        input_file: Option<PathBuf>,
        interrupted: &'static AtomicBool,
    ) -> Self {
        let words = words.iter().enumerate().map(|(index, word)| match &input_file {
            Some(input_file) => anchored(word, index == 0, input_file),
            None => word.into(),
        });
        Self { words: words.collect(), limits, input_file, interrupted }
    }

    pub fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        if self.must_stop(control) {
            return Err(Halt::Stopped);
        }
        let failed = |error| Halt::CannotStart(self.cannot_start(&error));
        // Declared first, so that it is removed after the program has ended.
        let scratch = self
            .input_file
            .as_deref()
            .map(|name| scratch_folder(name, input))
            .transpose()
            .map_err(|error| {
                let problem = Problem::error(
                    Code::Io,
                    format!("cannot make a scratch folder for --input-file: {error}"),
                );
                Halt::CannotStart(problem.help("check that the temporary folder can be written to"))
            })?;
        let started = Instant::now();
        let mut group = self.spawn(scratch.as_ref().map(TempDir::path)).map_err(failed)?;
        let (alive, streams) = mpsc::channel::<()>();
        let piped = "the stream is piped";
        let stdout = Drain::start(
            group.0.stdout().take().expect(piped),
            MAX_STDOUT,
            MAX_STDOUT,
            alive.clone(),
        )
        .map_err(failed)?;
        let stderr =
            Drain::start(group.0.stderr().take().expect(piped), KEPT_STDERR, MAX_STDERR, alive)
                .map_err(failed)?;
        feed(group.0.stdin().take().expect(piped), input).map_err(failed)?;

        let flood = || {
            let stream = [(&stdout, "standard output"), (&stderr, "standard error")]
                .into_iter()
                .find(|(drain, _)| drain.is_flooded());
            stream.map(|(_, name)| End::Flooded(name))
        };
        let timeout = self.limits.timeout;
        let allowed =
            if control.is_patient { timeout.saturating_add(timeout / 2) } else { timeout };
        let mut gauge = self
            .limits
            .memory_mib
            .map(|mib| Gauge::new().map(|gauge| (mib, gauge)))
            .transpose()
            .map_err(failed)?;
        let mut nap = Duration::from_micros(20);
        let end = loop {
            if streams.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) {
                // The streams close a moment before the status is there.
                thread::sleep(nap);
                nap = (nap * 2).min(TICK);
            }
            if self.must_stop(control) {
                return Err(Halt::Stopped);
            } else if let Some(status) = group.0.try_wait().map_err(failed)? {
                break if status.success() {
                    End::Finished
                } else {
                    End::Crashed(describe(status))
                };
            } else if let Some(flood) = flood() {
                break flood;
            } else if started.elapsed() > allowed {
                break End::TimedOut(timeout);
            } else if let Some((mib, gauge)) = &mut gauge
                && gauge.resident(group.0.id()) > mib.saturating_mul(1 << 20)
            {
                break End::OutOfMemory(*mib);
            }
        };
        let elapsed = started.elapsed();
        drop(group);
        let _ = streams.recv_timeout(GRACE);
        Ok(Run {
            end: flood().unwrap_or(end),
            stdout: stdout.take(),
            stderr: stderr.take(),
            elapsed,
        })
    }

    fn must_stop(&self, control: Control<'_>) -> bool {
        self.interrupted.load(Ordering::Relaxed) || control.says_stop()
    }

    fn spawn(&self, scratch: Option<&Path>) -> io::Result<Group> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = scratch {
            // So that `java Solution` still finds its class.
            let inherited = env::var_os("CLASSPATH").unwrap_or_default();
            let inherited =
                env::split_paths(&inherited).filter_map(|path| std::path::absolute(path).ok());
            let class_path = env::join_paths(inherited.chain([env::current_dir()?]))
                .map_err(io::Error::other)?;
            command.current_dir(folder).env("CLASSPATH", class_path);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group)
    }

    fn cannot_start(&self, error: &io::Error) -> Problem {
        let program = Path::new(&self.words[0]);
        let name = program.to_string_lossy();
        let help = match program.extension().and_then(|extension| extension.to_str()) {
            Some("py") => format!("name the interpreter too: --solver \"python3 {name}\""),
            Some("java") => format!("name Java too: --solver \"java {name}\""),
            Some("c" | "cc" | "cpp") => {
                format!("compile it first: g++ -O2 -o main {name}, then --solver ./main")
            }
            _ if error.kind() == io::ErrorKind::NotFound
                && program.is_file()
                && program.components().count() == 1 =>
            {
                format!("a program in this folder needs its path: --solver ./{name}")
            }
            _ => "check the command's first word: it must be a program on PATH, or the path of one"
                .to_owned(),
        };
        Problem::error(Code::SetUp, format!("cannot start {}: {error}", quote(&name))).help(help)
    }
}

/// A process with all that it starts. They end when this is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// The word made absolute, if it names something that the scratch folder would put out of reach.
fn anchored(word: &str, is_program: bool, input_file: &Path) -> OsString {
    let path = Path::new(word);
    let names_path = if is_program {
        path.components().count() > 1
            && (path.exists() || path.with_extension(env::consts::EXE_EXTENSION).exists())
    } else {
        // The input's own name must lead to the input, and `java Solution` names a class.
        path.exists()
            && !is_same_name(path, input_file)
            && !(path.is_dir() && path.with_extension("class").exists())
    };
    std::path::absolute(path)
        .ok()
        .filter(|_| names_path)
        .map_or_else(|| word.into(), PathBuf::into_os_string)
}

fn is_same_name(a: &Path, b: &Path) -> bool {
    std::path::absolute(a).ok() == std::path::absolute(b).ok()
}

fn scratch_folder(name: &Path, input: &str) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("puzzle-run-").tempdir()?;
    let file = folder.path().join(name);
    fs::create_dir_all(folder_of(&file))?;
    fs::write(file, input)?;
    Ok(folder)
}

fn describe(status: ExitStatus) -> String {
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_00FD) => "status 0xC00000FD (stack overflow)".to_owned(),
        Some(0xC000_0005) => "status 0xC0000005 (access violation)".to_owned(),
        Some(code @ 0x8000_0000..) => format!("status {code:#X}"),
        Some(code) => format!("exit status {code}"),
        None => status.to_string().replace(": ", " "),
    }
}
