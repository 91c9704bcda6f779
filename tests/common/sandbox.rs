//! Running the real binary in a folder of its own.

// Each test target uses some of this.
#![allow(dead_code)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PUZZLE: &str = env!("CARGO_BIN_EXE_puzzle");
pub const PASSING: &str = "rules warp\nmap {\n  0 0\n  0 0\n}\nexpect time = 3\n";
pub const FAILING: &str = "rules warp\nmap {\n  0 0\n  0 0\n}\nexpect time = 4\n";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A square warp map of nothing but floor, and the time that it expects.
pub fn open_map(side: usize, time: usize) -> String {
    let rows = ("0".repeat(side) + "\n").repeat(side);
    format!("rules warp\nmap {{\n{rows}}}\nexpect time = {time}\n")
}

/// FNV-1a 64 from its definition, so that it shares nothing with the product's.
pub fn fnv(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// An empty folder in which to run `puzzle`.
pub struct Sandbox {
    folder: tempfile::TempDir,
    variables: Vec<(String, String)>,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self { folder: tempfile::tempdir().unwrap(), variables: Vec::new() };
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        fs::create_dir(sandbox.path(".tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn copy(&self, from: &Path, to: &str) {
        if from.is_file() {
            return self.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().display()));
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn set(&mut self, name: &str, value: &str) -> &Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for name in [
            "CI",
            "TF_BUILD",
            "INSTA_UPDATE",
            "GITHUB_ACTIONS",
            "GITHUB_STEP_SUMMARY",
            "GITHUB_WORKSPACE",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "PUZZLE_ASCII",
            "CC",
            "CXX",
        ] {
            command.env_remove(name);
        }
        command
            .current_dir(self.folder.path())
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.path(".tmp"))))
            .envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, self.path(".cache"))))
            .envs(self.variables.clone());
        command
    }

    /// The arguments are split as a POSIX shell would.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.puzzle(arguments))
    }

    /// Runs the command that a run has offered, split as the system's shell would.
    pub fn rerun(&self, run: &Run) -> Run {
        let mut command = self.command(PUZZLE);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut command, run.rerun());
        #[cfg(unix)]
        command.args(shlex::split(run.rerun()).unwrap());
        Run::of(&mut command)
    }

    pub fn puzzle(&self, arguments: &str) -> Command {
        let mut command = self.command(PUZZLE);
        command.args(shlex::split(arguments).unwrap());
        command
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}{}", self.out, self.err);
        self
    }

    /// On either stream, wherever its lines were wrapped.
    pub fn has(&self, phrase: &str) -> bool {
        let words = |text: &str| {
            text.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ")
        };
        words(&format!("{}{}", self.out, self.err)).contains(&words(phrase))
    }

    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.has(phrase), "{phrase:?} is not in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn omits(self, phrase: &str) -> Self {
        assert!(!self.has(phrase), "{phrase:?} is in:\n{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// Both streams, without what differs from run to run or from system to system.
    pub fn text(&self) -> String {
        without_times(&format!("{}{}", self.err, self.out))
    }

    pub fn rerun(&self) -> &str {
        self.out.lines().find_map(|line| line.strip_prefix("rerun: puzzle ")).unwrap()
    }
}

pub fn without_times(text: &str) -> String {
    let line = |line: &str| {
        let is_timed = [" ms)", " s)", " ms", " s"].iter().any(|unit| line.ends_with(unit));
        let cut = is_timed.then(|| line.rfind(" (").max(line.rfind(" in "))).flatten();
        let cut = cut.or_else(|| line.ends_with("s in all").then(|| line.rfind(" and ")).flatten());
        let line = &line[..cut.unwrap_or(line.len())];
        (if line.starts_with("rerun:") { line.replace('"', "'") } else { line.to_owned() }) + "\n"
    };
    text.lines().map(line).collect()
}

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A running command whose output is read a line at a time. It is killed when this is dropped.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    pub fn prints(&self, phrase: &str) {
        let mut lines =
            std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(120)).ok());
        assert!(lines.any(|line| line.contains(phrase)), "{phrase:?} was not printed");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
