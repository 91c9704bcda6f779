//! A child's streams. Each has its own thread, so that a full pipe never blocks another.

use std::io::{self, Read, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

/// A pipe takes this much without a reader.
const PIPE_BUFFER: usize = 4096;

/// Writes the input and closes the stream. A program may stop reading, so errors mean nothing.
pub fn feed(mut stdin: impl Write + Send + 'static, input: &str) -> io::Result<()> {
    if input.len() <= PIPE_BUFFER {
        let _ = stdin.write_all(input.as_bytes());
        return Ok(());
    }
    let input = input.to_owned();
    thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes())).map(drop)
}

/// What has come from a stream so far. It is shared and not returned by its thread, because a
/// process that has left the group can keep the stream open for ever.
pub struct Drain(Arc<Mutex<Captured>>);

#[derive(Default)]
struct Captured {
    bytes: Vec<u8>,
    is_flooded: bool,
}

impl Drain {
    /// Keeps `keep` bytes, half from each end, and gives up after `limit`. Drops `alive` when it ends.
    pub fn start(
        mut stream: impl Read + Send + 'static,
        keep: usize,
        limit: usize,
        alive: Sender<()>,
    ) -> io::Result<Self> {
        let drain = Self(Arc::default());
        let shared = Self(drain.0.clone());
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 16 << 10];
            let mut total = 0;
            loop {
                let length = match stream.read(&mut chunk) {
                    Ok(length @ 1..) => length,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    _ => break,
                };
                let mut captured = shared.lock();
                total += length;
                if total > limit {
                    captured.is_flooded = true;
                    break;
                }
                captured.bytes.extend_from_slice(&chunk[..length]);
                let excess = captured.bytes.len().saturating_sub(keep);
                if excess > 0 {
                    captured.bytes.drain(keep / 2..keep / 2 + excess);
                }
            }
            drop(alive);
        })?;
        Ok(drain)
    }

    fn lock(&self) -> MutexGuard<'_, Captured> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_flooded(&self) -> bool {
        self.lock().is_flooded
    }

    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.lock().bytes)
    }
}
