//! A program's three streams. As at a judge they are files, so a program may ask for the size of
//! its input, map it, or take all of it in one `read`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;

/// The longest right answer is under 1 KiB.
pub const MAX_STDOUT: u64 = 1 << 20;
/// A right program may well trace each of a million cells here.
pub const MAX_STDERR: u64 = 64 << 20;
/// Of standard error, this much is kept from each end.
const KEPT_END: u64 = 32 << 10;

pub struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
}

impl Streams {
    pub fn new(input: &str) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        Ok(Self { stdin, stdout: tempfile::tempfile()?, stderr: tempfile::tempfile()? })
    }

    pub fn connect(&self, command: &mut Command) -> io::Result<()> {
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?);
        command.stderr(self.stderr.try_clone()?);
        Ok(())
    }

    /// The name of the stream that has passed its limit, if one has.
    pub fn flooded(&self) -> io::Result<Option<&'static str>> {
        if self.stdout.metadata()?.len() > MAX_STDOUT {
            return Ok(Some("standard output"));
        }
        if self.stderr.metadata()?.len() > MAX_STDERR {
            return Ok(Some("standard error"));
        }
        Ok(None)
    }

    /// The program shares our position in the file.
    pub fn has_read_input(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0)
    }

    pub fn stdout(&self) -> io::Result<Vec<u8>> {
        read_part(&self.stdout, 0, MAX_STDOUT)
    }

    /// Only its two ends, if it is long.
    pub fn stderr(&self) -> io::Result<Vec<u8>> {
        let length = self.stderr.metadata()?.len();
        let mut bytes = read_part(&self.stderr, 0, KEPT_END)?;
        let tail = length.saturating_sub(KEPT_END).max(KEPT_END);
        bytes.extend(read_part(&self.stderr, tail, KEPT_END)?);
        Ok(bytes)
    }
}

fn read_part(mut file: &File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
