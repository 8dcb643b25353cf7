//! Prints on a thread of its own, so that a reader who has stopped cannot hold up a match or a relay.

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use crate::{print_message, print_result};

/// Lines that wait to be printed. If nobody reads them, more are dropped.
const MAX_QUEUED_LINES: usize = 16_384;
/// How long a program that is ending waits for its last lines to be read.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);
const FLUSH_RETRY_INTERVAL: Duration = Duration::from_millis(5);

enum Job {
    Result(String),
    Message(String),
    /// Answered once all that came before it has been printed.
    Flush(SyncSender<()>),
}

/// [`print_result`] and [`print_message`], but they never wait.
pub struct BackgroundPrinter(SyncSender<Job>);

impl BackgroundPrinter {
    /// Starts the thread, which ends when this is dropped.
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::sync_channel(MAX_QUEUED_LINES);
        std::thread::spawn(move || {
            for job in queue {
                match job {
                    Job::Result(line) => print_result(line),
                    Job::Message(line) => print_message(line),
                    Job::Flush(done) => _ = done.send(()),
                }
            }
        });
        Self(jobs)
    }

    /// Queues a line for standard output.
    pub fn print_result(&self, line: String) {
        _ = self.0.try_send(Job::Result(line));
    }

    /// Queues a line for standard error.
    pub fn print_message(&self, line: String) {
        _ = self.0.try_send(Job::Message(line));
    }

    /// Waits until the queued lines are printed, but no longer than a second.
    pub fn flush(&self) {
        let deadline = Instant::now() + FLUSH_TIMEOUT;
        let (done, is_done) = mpsc::sync_channel(1);
        while self.0.try_send(Job::Flush(done.clone())).is_err() && Instant::now() < deadline {
            std::thread::sleep(FLUSH_RETRY_INTERVAL);
        }
        _ = is_done.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}
