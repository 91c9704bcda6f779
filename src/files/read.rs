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

/// A file, a pipe or the keyboard. It ends one byte past the limit.
pub struct Incoming {
    stream: io::Take<Stream>,
}

enum Stream {
    /// A regular file, and where in it the input begins.
    File(File, u64),
    Kept(io::Cursor<Vec<u8>>),
    Pipe(Box<dyn Read>),
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file, _) => file.read(buffer),
            Self::Kept(bytes) => bytes.read(buffer),
            Self::Pipe(pipe) => pipe.read(buffer),
        }
    }
}

fn cannot_read(error: io::Error) -> Problem {
    io_problem("read the input", &error)
}

impl Incoming {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let opened =
            if is_standard_input(path) { standard_input_as_file() } else { File::open(path) };
        let stream = match opened {
            Ok(mut file) if let Some(size) = size_on_disk(&file) => {
                if size > MAX_BYTES as u64 {
                    return Err(too_large("the input is"));
                }
                let start = file.stream_position().map_err(cannot_read)?;
                Stream::File(file, start)
            }
            // Only `Stdin` can decode what is typed in a Windows console.
            _ if is_standard_input(path) => Stream::Pipe(Box::new(io::stdin())),
            opened => {
                Stream::Pipe(Box::new(opened.map_err(|error| io_problem("read the file", &error))?))
            }
        };
        Ok(Self::new(stream))
    }

    fn new(stream: Stream) -> Self {
        Self { stream: stream.take(MAX_BYTES as u64 + 1) }
    }

    pub fn stream(&mut self) -> &mut dyn Read {
        &mut self.stream
    }

    /// Reads a pipe to its end, so that [`Self::read_again`] has all of it.
    pub fn kept(self) -> Result<Self, Problem> {
        if !matches!(self.stream.get_ref(), Stream::Pipe(_)) {
            return Ok(self);
        }
        Ok(Self::new(Stream::Kept(io::Cursor::new(self.read_rest(Vec::new())?))))
    }

    pub fn read_again(self) -> Result<Vec<u8>, Problem> {
        match self.stream.into_inner() {
            Stream::File(mut file, start) => {
                file.seek(SeekFrom::Start(start)).map_err(cannot_read)?;
                read_opened(Ok(file))
            }
            Stream::Kept(bytes) => Ok(bytes.into_inner()),
            pipe => Self::new(pipe).read_rest(Vec::new()),
        }
    }

    /// Adds what is left to these bytes.
    pub fn read_rest(mut self, mut bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
        self.stream.read_to_end(&mut bytes).map_err(cannot_read)?;
        if self.is_too_large() { Err(too_large("the input is")) } else { Ok(bytes) }
    }

    pub fn is_too_large(&self) -> bool {
        self.stream.limit() == 0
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
