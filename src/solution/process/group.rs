//! A process with all that it starts: a process group, or on Windows a job.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::memory::Gauge;
use super::pipes::{Drain, feed};

/// The longest right answer is under 1 KiB.
pub const MAX_STDOUT: usize = 1 << 20;
/// A right program may well trace each of a million cells here.
pub const MAX_STDERR: usize = 64 << 20;
const KEPT_STDERR: usize = 64 << 10;
/// The longest that [`Group::wait_a_moment`] takes, and so how often limits are checked.
const TICK: Duration = Duration::from_millis(5);
/// How long to wait for the streams to close once the processes have ended.
const GRACE: Duration = Duration::from_millis(500);

pub struct Group {
    leader: Leader,
    stdout: Drain,
    stderr: Drain,
    /// Disconnects when both streams have closed.
    streams: Receiver<()>,
    nap: Duration,
    #[cfg(windows)]
    job: super::job::Job,
}

/// Ends the whole group when it is dropped.
///
/// Waiting goes to the plain child inside. The wrapper's own waits lose the status if orphans are
/// ours to reap, as in a container, and on Windows they can block on a message already taken.
struct Leader(Box<dyn ChildWrapper>);

impl Drop for Leader {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        // It may have moved itself to another group.
        let _ = self.0.inner_mut().start_kill();
        #[cfg(unix)]
        super::guard::note_group(self.0.id(), false);
        let _ = self.0.inner_mut().wait();
    }
}

impl Group {
    pub fn start(mut command: Command, input: &str) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        super::guard::watch(&mut command);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        let job = super::job::Job::new()?;
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(job.clone());
        let mut leader = Leader(command.spawn()?);
        #[cfg(unix)]
        super::guard::note_group(leader.0.id(), true);

        let child = &mut leader.0;
        let piped = "the stream is piped";
        let (alive, streams) = mpsc::channel();
        let stdout = Drain::start(
            child.stdout().take().expect(piped),
            MAX_STDOUT,
            MAX_STDOUT,
            alive.clone(),
        )?;
        let stderr =
            Drain::start(child.stderr().take().expect(piped), KEPT_STDERR, MAX_STDERR, alive)?;
        feed(child.stdin().take().expect(piped), input)?;
        Ok(Self {
            leader,
            stdout,
            stderr,
            streams,
            nap: Duration::from_micros(20),
            #[cfg(windows)]
            job,
        })
    }

    /// The bytes that its processes hold now.
    pub fn resident(&self, gauge: &mut Gauge) -> u64 {
        #[cfg(windows)]
        return gauge.of_processes(&self.job.process_ids());
        #[cfg(unix)]
        gauge.of_descendants(self.leader.0.id())
    }

    /// The first process's status, if it has ended.
    pub fn wait_a_moment(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.streams.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) {
            // The streams close a moment before the status is there.
            thread::sleep(self.nap);
            self.nap = (self.nap * 2).min(TICK);
        }
        self.leader.0.inner_mut().try_wait()
    }

    pub fn is_flooded(&self) -> bool {
        self.stdout.is_flooded() || self.stderr.is_flooded()
    }

    /// Ends whatever still runs, and returns standard output and standard error.
    pub fn end(self) -> [Drain; 2] {
        drop(self.leader);
        let _ = self.streams.recv_timeout(GRACE);
        [self.stdout, self.stderr]
    }
}
