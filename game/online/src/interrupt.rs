//! Turns Ctrl+C and SIGTERM into a request to stop, so that a connection can say goodbye, and
//! reports and replays are written whole.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// What a second signal does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SecondSignal {
    /// It ends the process at once. A window may be stuck in its driver, and never see the request.
    Exit,
    /// Nothing more. `timeout` signals a command twice, and its report must still be written.
    Ignore,
}

/// From now on a signal only makes [`is_requested`] true. Only a process's first call counts.
pub fn catch(second_signal: SecondSignal) {
    // Without a handler the signal still ends the process, only with no goodbye.
    _ = ctrlc::set_handler(move || {
        let is_second = IS_INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_second && second_signal == SecondSignal::Exit {
            std::process::exit(1);
        }
    });
}

/// Whether a signal has come.
pub fn is_requested() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
