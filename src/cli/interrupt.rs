//! Ctrl-C. A user's program runs in a process group of its own, which the terminal's signal does
//! not reach, so the signal is caught and the run is ended from here.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, SIGTERM and SIGHUP set this flag in place of ending the process.
pub fn catch() -> &'static AtomicBool {
    static HANDLER: Once = Once::new();
    // If this fails, the signals still end this process as they would have.
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))));
    &INTERRUPTED
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
