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
    #[cfg(unix)]
    pub fn of_descendants(&mut self, root: u32) -> u64 {
        self.refresh(ProcessesToUpdate::All);
        let is_ours = |process: &&Process| {
            let ancestors =
                std::iter::successors(Some(*process), |child| self.0.process(child.parent()?));
            // An id can be reused while the list is read, so the chain can be a loop.
            ancestors.take(64).any(|ancestor| ancestor.pid() == Pid::from_u32(root))
        };
        self.0.processes().values().filter(is_ours).map(Process::memory).sum()
    }

    /// Windows reuses the id of a parent that has ended, so there the job says which are ours.
    #[cfg(windows)]
    pub fn of_processes(&mut self, ids: &[u32]) -> u64 {
        let ids: Vec<_> = ids.iter().copied().map(Pid::from_u32).collect();
        self.refresh(ProcessesToUpdate::Some(&ids));
        ids.iter().filter_map(|&id| self.0.process(id)).map(Process::memory).sum()
    }

    fn refresh(&mut self, processes: ProcessesToUpdate<'_>) {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.0.refresh_processes_specifics(processes, true, memory);
    }
}
