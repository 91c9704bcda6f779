//! Ctrl-C. On Unix a user's program runs in a process group of its own, which the terminal's
//! signal does not reach, so the signal is caught and the run is ended from here.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Exit;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, SIGTERM and SIGHUP set this flag, and only a second one ends the process.
pub fn catch() -> &'static AtomicBool {
    static HANDLER: Once = Once::new();
    let on_signal = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            // We may be stuck on a full pipe. This is time enough for the runs to end.
            std::thread::sleep(Duration::from_secs(1));
            std::process::exit(Exit::Interrupted as i32);
        }
    };
    // If this fails, the signals still end this process as they would have.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_signal)));
    &INTERRUPTED
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
