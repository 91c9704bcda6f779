use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::group::Group;
use super::memory::Gauge;
use super::scratch::{Scratch, anchored};
use super::{Control, End, Halt, Run};
use crate::parallel;
use crate::source::text::quote;
use crate::source::{Code, Problem};

/// On Windows, Ctrl-C reaches the program too, and can end it before we have heard of it.
const ENDED_BY_CTRL_C: u32 = 0xC000_013A;

#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    pub memory_mib: Option<u64>,
    /// How many runs there may be at once.
    pub jobs: usize,
}

pub struct Program {
    words: Vec<OsString>,
    limits: Limits,
    input_file: Option<PathBuf>,
    interrupted: &'static AtomicBool,
    /// Runs share this, but for one that must have the machine to itself.
    machine: RwLock<()>,
    has_timed_out_alone: AtomicBool,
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
        let words = words.collect();
        Self {
            words,
            limits,
            input_file,
            interrupted,
            machine: RwLock::default(),
            has_timed_out_alone: false.into(),
        }
    }

    /// Runs slow each other down, so a timeout is tried again with nothing beside it. Once one has
    /// held up, and each run has a core, the others are believed: a program that loops would
    /// otherwise take several times as long to judge.
    pub fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let run = self.run_once(input, control)?;
        drop(shared);
        let is_believed =
            || self.has_timed_out_alone.load(Relaxed) && self.limits.jobs <= parallel::cores();
        if !matches!(run.end, End::TimedOut(_)) || self.limits.jobs == 1 || is_believed() {
            return Ok(run);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        let run = if is_believed() { run } else { self.run_once(input, control)? };
        self.has_timed_out_alone.fetch_or(matches!(run.end, End::TimedOut(_)), Relaxed);
        Ok(run)
    }

    fn run_once(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        if self.must_stop(control) {
            return Err(Halt::Stopped);
        }
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        // Declared before the group, so that it is removed after the program has ended.
        let scratch = self.input_file.as_deref().map(|name| Scratch::new(name, input));
        let scratch =
            scratch.transpose().map_err(|error| Halt::CannotStart(no_scratch_folder(&error)))?;
        scratch.iter().for_each(|scratch| scratch.host(&mut command));

        let failed = |error| Halt::CannotStart(self.cannot_start(&error));
        let started = Instant::now();
        let mut group = Group::start(command, input).map_err(failed)?;
        let end = self.watch(&mut group, started, control).map_err(failed)?.ok_or(Halt::Stopped)?;
        let elapsed = started.elapsed();
        let [stdout, stderr] = group.end();
        let end = match (stdout.is_flooded(), stderr.is_flooded()) {
            (true, _) => End::Flooded("standard output"),
            (_, true) => End::Flooded("standard error"),
            _ => end,
        };
        Ok(Run { end, stdout: stdout.take(), stderr: stderr.take(), elapsed })
    }

    /// Waits until the program ends or passes a limit. `None` if the run is to stop first.
    fn watch(
        &self,
        group: &mut Group,
        started: Instant,
        control: Control<'_>,
    ) -> io::Result<Option<End>> {
        let Limits { timeout, memory_mib, .. } = self.limits;
        let allowed =
            if control.is_patient { timeout.saturating_add(timeout / 2) } else { timeout };
        let mut gauge = memory_mib.map(|_| Gauge::new()).transpose()?;
        loop {
            let status = group.wait_a_moment()?;
            if self.must_stop(control)
                || status.and_then(|status| status.code()) == Some(ENDED_BY_CTRL_C.cast_signed())
            {
                return Ok(None);
            } else if let Some(status) = status.filter(|status| !status.success()) {
                return Ok(Some(End::Crashed(describe(status))));
            } else if status.is_some() || group.is_flooded() {
                return Ok(Some(End::Finished));
            } else if started.elapsed() > allowed {
                return Ok(Some(End::TimedOut(timeout)));
            } else if let (Some(mib), Some(gauge)) = (memory_mib, &mut gauge)
                && gauge.resident(group.id()) > mib.saturating_mul(1 << 20)
            {
                return Ok(Some(End::OutOfMemory(mib)));
            }
        }
    }

    fn must_stop(&self, control: Control<'_>) -> bool {
        self.interrupted.load(Relaxed) || control.says_stop()
    }

    fn cannot_start(&self, error: &io::Error) -> Problem {
        let program = Path::new(&self.words[0]);
        let name = program.to_string_lossy();
        let is_here = error.kind() == io::ErrorKind::NotFound
            && program.is_file()
            && program.components().count() == 1;
        let help = match program.extension().and_then(|extension| extension.to_str()) {
            Some("py") => format!("name the interpreter too: `--solver \"python3 {name}\"`"),
            Some("java") => format!("name Java too: `--solver \"java {name}\"`"),
            Some("c" | "cc" | "cpp") => {
                format!("compile it first: `g++ -O2 -o main {name}`, then `--solver ./main`")
            }
            _ if is_here => format!("a program in this folder needs its path: `--solver ./{name}`"),
            _ => {
                "the command's first word must be a program on PATH, or the path of one".to_owned()
            }
        };
        Problem::error(Code::SetUp, format!("cannot start {}: {error}", quote(&name))).help(help)
    }
}

fn no_scratch_folder(error: &io::Error) -> Problem {
    Problem::error(Code::Io, format!("cannot make a scratch folder for --input-file: {error}"))
        .help("check that the temporary folder can be written to")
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
