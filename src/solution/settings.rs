//! What the user has said of how to run a solution, and the limits where they have said nothing.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::process::Limits;
use crate::rules::judge::Machine;

/// How many times the seconds a judge allows Python.
const PYTHON_FACTOR: u32 = 5;
const LEAST_TIMEOUT: Duration = Duration::from_secs(10);
const LEAST_MEMORY_MIB: u64 = 1024;

#[derive(Clone)]
pub struct Settings {
    pub timeout: Option<Duration>,
    pub memory_mib: Option<u64>,
    pub stack_mib: Option<u64>,
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    pub allows_undefined_behaviour: bool,
    pub jobs: usize,
    pub interrupted: &'static AtomicBool,
}

pub fn time_at_the_judge(machine: Machine, is_python: bool) -> Option<Duration> {
    let time = machine.time?;
    Some(if is_python { time * PYTHON_FACTOR } else { time })
}

impl Settings {
    /// A default never fails a program that the judge would let run.
    pub fn limits(&self, judge: Machine, is_python: bool) -> Limits {
        let timeout = LEAST_TIMEOUT.max(time_at_the_judge(judge, is_python).unwrap_or_default());
        let memory_mib = LEAST_MEMORY_MIB.max(2 * u64::from(judge.memory_mib.unwrap_or(0)));
        Limits {
            timeout: self.timeout.unwrap_or(timeout),
            memory_mib: self.memory_mib.unwrap_or(memory_mib),
            jobs: self.jobs,
            interrupted: self.interrupted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_is_never_below_the_judges_limit() {
        static INTERRUPTED: AtomicBool = AtomicBool::new(false);
        let settings = Settings {
            timeout: None,
            memory_mib: None,
            stack_mib: None,
            input_file: None,
            output_file: None,
            allows_undefined_behaviour: false,
            jobs: 1,
            interrupted: &INTERRUPTED,
        };
        let tunnel = crate::catalogue::tunnel().judge().machine;
        let roomy = Machine { memory_mib: Some(1000), ..tunnel };
        for (judge, is_python, expected) in [
            (Machine::default(), true, (10, 1024)),
            (tunnel, false, (10, 1024)),
            (tunnel, true, (15, 1024)),
            (roomy, false, (10, 2000)),
        ] {
            let limits = settings.limits(judge, is_python);
            assert_eq!((limits.timeout.as_secs(), limits.memory_mib), expected);
        }
    }
}
