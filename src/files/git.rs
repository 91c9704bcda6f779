//! Files as a git revision has them. No shell runs git, and no text of the user's is an option.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::{MAX_BYTES, io_problem, too_large};
use crate::source::text::quote;
use crate::source::{Code, Problem};

pub struct Revision {
    /// The id of its commit.
    commit: String,
    reader: Mutex<Reader>,
}

/// A `git cat-file` that keeps running.
struct Reader {
    process: Child,
    objects: BufReader<ChildStdout>,
}

fn git() -> Command {
    let mut command = Command::new("git");
    command.arg("--literal-pathspecs").stdin(Stdio::null()).stderr(Stdio::piped());
    command
}

fn cannot_run(error: std::io::Error) -> Problem {
    io_problem("run git", &error).help("install git, and put it on PATH")
}

/// What git prints, or else the first line of its error.
fn ask<A: AsRef<OsStr>>(
    arguments: impl IntoIterator<Item = A>,
) -> Result<Result<String, String>, Problem> {
    let output = git().args(arguments).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(Ok(String::from_utf8_lossy(&output.stdout).into_owned()));
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Ok(Err(errors.lines().next().unwrap_or_default().to_owned()))
}

/// The id of the commit that a name stands for, if git knows one.
fn commit_of(name: &str) -> Result<Option<String>, Problem> {
    if name.starts_with(['-', '^']) {
        return Ok(None);
    }
    let Some(object) = resolve(name)? else { return Ok(None) };
    resolve(&format!("{object}^{{commit}}"))
}

fn resolve(name: &str) -> Result<Option<String>, Problem> {
    let answer = ask(["rev-parse", "--verify", "--quiet", name])?;
    Ok(answer.ok().map(|id| id.trim().to_owned()))
}

fn cannot_read(error: std::io::Error) -> Problem {
    io_problem("read from git", &error).help("check the repository with `git fsck`")
}

impl Revision {
    /// Of the repository that holds the working folder.
    pub fn open(name: &str) -> Result<Self, Problem> {
        ask(["rev-parse", "--show-toplevel"])?.map_err(|error| {
            Problem::error(
                Code::Usage,
                format!("this folder is not in a git repository that can be read ({error})"),
            )
            .help("run `puzzle diff` inside the repository that holds the puzzles")
        })?;
        let Some(commit) = commit_of(name)? else {
            let message = format!("git knows no revision {}", quote(name));
            return Err(Problem::error(Code::Usage, message)
                .help("give a branch, a tag or a commit; in CI, fetch it first"));
        };
        let mut command = git();
        command
            .args(["cat-file", "--batch", "--follow-symlinks"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut reader = command.stderr(Stdio::null()).spawn().map_err(cannot_run)?;
        let objects = BufReader::new(reader.stdout.take().expect("the stream is piped"));
        Ok(Self { commit, reader: Mutex::new(Reader { process: reader, objects }) })
    }

    /// The regular files at or under a path, relative to the working folder.
    pub fn files(&self, path: &Path) -> Result<Vec<PathBuf>, Problem> {
        let arguments = ["ls-tree", "-r", "-z", &self.commit, "--"].map(OsStr::new);
        let listing = ask(arguments.into_iter().chain([path.as_os_str()]))?.map_err(|error| {
            Problem::error(Code::Usage, format!("git cannot list this path ({error})"))
                .help("name a path inside the repository")
        })?;
        let regular = listing.split('\0').filter(|entry| entry.starts_with("100"));
        Ok(regular.filter_map(|entry| Some(entry.split_once('\t')?.1.into())).collect())
    }

    /// `name` is relative to the working folder. `None` if the revision has no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner).read(&self.commit, name)
    }
}

impl Reader {
    fn read(&mut self, commit: &str, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        if name.contains(['\n', '\r']) {
            return Ok(None);
        }
        let Some(requests) = &mut self.process.stdin else { return Ok(None) };
        requests.write_all(format!("{commit}:./{name}\n").as_bytes()).map_err(cannot_read)?;
        let mut header = String::new();
        if self.objects.read_line(&mut header).map_err(cannot_read)? == 0 {
            return Err(cannot_read(std::io::ErrorKind::UnexpectedEof.into()));
        }
        // Anything that exists has a size and content, even a link that leads nowhere.
        let mut words = header.split_whitespace().rev();
        let Some(size) = words.next().and_then(|size| size.parse::<u64>().ok()) else {
            return Ok(None);
        };
        let mut content = (&mut self.objects).take(size + 1);
        if size > MAX_BYTES as u64 {
            std::io::copy(&mut content, &mut std::io::sink()).map_err(cannot_read)?;
            return Err(too_large("in that revision, the file is"));
        }
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes).map_err(cannot_read)?;
        bytes.pop();
        if words.next() == Some("blob") { Ok(Some(bytes)) } else { Ok(None) }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
