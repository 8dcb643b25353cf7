//! Work that would hold up a match or a relay: making a pack, or loading one.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// The work's result, or why there is none.
pub(crate) type Outcome<T> = Result<T, String>;

pub(crate) struct Job<T>(Receiver<Outcome<T>>);

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a thread of its own, or else here and now.
    pub(crate) fn start(
        uses_thread: bool,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> Self {
        let (sender, receiver) = channel();
        // Nobody may want the result by then.
        let run = move || _ = sender.send(work());
        if !uses_thread {
            run();
        } else if let Err(error) = std::thread::Builder::new().name("packs".into()).spawn(run) {
            log::warn!("there is no thread for a pack: {error}");
        }
        Self(receiver)
    }

    /// The outcome, once. Drop the job after that.
    pub(crate) fn poll(&self) -> Option<Outcome<T>> {
        match self.0.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the game failed while reading it".into())),
        }
    }
}
