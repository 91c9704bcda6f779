//! What the user has said of how to run a solution, and the limits where they have said nothing.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::process::Limits;
use crate::rules::JudgeLimits;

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

impl Settings {
    /// A default never fails a program that the judge would let run.
    pub fn limits(&self, judge: Option<&JudgeLimits>, is_python: bool) -> Limits {
        let mut timeout = LEAST_TIMEOUT;
        let mut memory_mib = LEAST_MEMORY_MIB;
        if let Some(judge) = judge {
            timeout = timeout.max(judge.time_for(is_python));
            memory_mib = memory_mib.max(2 * judge.memory_mib);
        }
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
        let tunnel = crate::rules::Rules::Tunnel.inputs().judge_limits.as_ref().unwrap();
        let roomy = JudgeLimits { memory_mib: 1000, ..*tunnel };
        for (judge, is_python, expected) in [
            (None, true, (10, 1024)),
            (Some(tunnel), false, (10, 1024)),
            (Some(tunnel), true, (15, 1024)),
            (Some(&roomy), false, (10, 2000)),
        ] {
            let limits = settings.limits(judge, is_python);
            assert_eq!((limits.timeout.as_secs(), limits.memory_mib), expected);
        }
    }
}
