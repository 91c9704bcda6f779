use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use super::{io_problem, is_standard_input};
use crate::source::{Code, Problem};

pub const MAX_BYTES: usize = 256 << 20;

/// Reads a regular file. Anything else could keep a whole suite waiting.
pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_opened(open(path))
}

fn open(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    // Without this flag, opening a FIFO waits for a writer.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    options.read(true).open(path)
}

fn read_opened(opened: io::Result<File>) -> Result<Vec<u8>, Problem> {
    let failed = |error| io_problem("read the file", &error);
    let file = opened.map_err(failed)?;
    let metadata = file.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(Problem::error(Code::Io, "this is not a regular file").help(
            "a FIFO, a device or a folder cannot stand for a file here; remove or rename it",
        ));
    }
    read_stream(file, metadata.len())
}

/// `None` if there is no such file.
pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    // Another run may make or remove it at any moment, so asking first would not do.
    match open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => read_opened(opened).map(Some),
    }
}

/// A file, a pipe or the keyboard, in a form that can be read twice.
pub enum Incoming {
    /// A regular file, and how many bytes it has.
    File(File, u64),
    Bytes(Vec<u8>),
}

impl Incoming {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if is_standard_input(path) {
            return Self::standard_input();
        }
        let file = File::open(path).map_err(|error| io_problem("read the file", &error))?;
        match size_on_disk(&file) {
            Some(size) => Self::on_disk(file, size),
            None => read_stream(file, 0).map(Self::Bytes),
        }
    }

    fn standard_input() -> Result<Self, Problem> {
        if let Ok(file) = standard_input_as_file()
            && let Some(size) = size_on_disk(&file)
        {
            return Self::on_disk(file, size);
        }
        // Only `Stdin` can decode what is typed in a Windows console.
        read_stream(io::stdin(), 0).map(Self::Bytes)
    }

    fn on_disk(file: File, size: u64) -> Result<Self, Problem> {
        if size > MAX_BYTES as u64 {
            return Err(too_large("the input is"));
        }
        Ok(Self::File(file, size))
    }

    /// Lets `read` have a try at the stream, and tells it the size. If that gives `None`, the input is as it was before.
    pub fn try_reading<T>(
        &mut self,
        read: impl FnOnce(&mut dyn Read, usize) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let failed = |error| io_problem("read the input", &error);
        match self {
            Self::Bytes(bytes) => Ok(read(&mut bytes.as_slice(), bytes.len())),
            Self::File(file, size) => {
                let start = file.stream_position().map_err(failed)?;
                let result = read(file, *size as usize);
                if result.is_none() {
                    file.seek(SeekFrom::Start(start)).map_err(failed)?;
                }
                Ok(result)
            }
        }
    }

    pub fn read_all(self) -> Result<Vec<u8>, Problem> {
        match self {
            Self::File(file, size) => read_stream(file, size),
            Self::Bytes(bytes) => Ok(bytes),
        }
    }
}

/// `None` unless it is a regular file.
fn size_on_disk(file: &File) -> Option<u64> {
    // There, the metadata of a pipe says that it is a file.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).ok()?.is_disk() {
        return None;
    }
    let metadata = file.metadata().ok()?;
    if metadata.is_file() { Some(metadata.len()) } else { None }
}

fn standard_input_as_file() -> io::Result<File> {
    #[cfg(unix)]
    let input = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let input = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    input.map(File::from)
}

/// Reads to the end, or to the limit. `size` is what to expect, if anything is known.
fn read_stream(stream: impl Read, size: u64) -> Result<Vec<u8>, Problem> {
    if size > MAX_BYTES as u64 {
        return Err(too_large("the input is"));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let mut limited = stream.take(MAX_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|error| io_problem("read the input", &error))?;
    if bytes.len() > MAX_BYTES { Err(too_large("the input is")) } else { Ok(bytes) }
}

pub fn too_large(subject: &str) -> Problem {
    Problem::error(
        Code::TooLarge,
        format!("{subject} larger than the limit of {} MiB", MAX_BYTES >> 20),
    )
    .help("split it into several files, or pack its rows (`0102` for `0 1 0 2`)")
}
