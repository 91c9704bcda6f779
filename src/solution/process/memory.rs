//! Resident memory, by sampling. A cap on address space would keep a JVM from starting.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct Gauge(System);

impl Gauge {
    pub fn new() -> std::io::Result<Self> {
        System::new()
            .map(Self)
            .map_err(|error| std::io::Error::other(format!("cannot measure memory: {error}")))
    }

    /// The bytes that a process and its descendants hold now.
    pub fn resident(&mut self, root: u32) -> u64 {
        let refresh = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.0.refresh_processes_specifics(ProcessesToUpdate::All, true, refresh);
        let is_ours = |process: &&Process| {
            let ancestors =
                std::iter::successors(Some(*process), |child| self.0.process(child.parent()?));
            // Windows reuses the ids of parents that have ended, so the chain can be a loop.
            ancestors.take(64).any(|ancestor| ancestor.pid() == Pid::from_u32(root))
        };
        self.0.processes().values().filter(is_ours).map(Process::memory).sum()
    }
}
