//! Runs a player or a spectator on a thread of its own, so that it keeps time whatever the window does.
//!
//! The thread sleeps until a tick is due or a datagram comes. The window takes the lock only to copy
//! what it is about to draw, or to give a command. So it may draw slowly, or not at all: some drivers
//! block while a window is hidden, and Windows stops one that is being dragged.
//!
//! A panic on either thread ends both, once the opponent has been told.

use std::ops::{Deref, DerefMut};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use hindsight_sim::Input;

use crate::{Activity, Participant, Waiter, crash};

/// Once the window has drawn nothing for this long, its cues are dropped. They would otherwise all
/// play together when it came back.
const DROP_CUES_AFTER: Duration = Duration::from_millis(400);

/// A [`Participant`], shared between the window and the thread that runs it.
pub struct NetSession<P: Participant> {
    shared: Arc<Mutex<Shared<P>>>,
    thread: Option<JoinHandle<()>>,
    /// What the thread sleeps on.
    waiter: Waiter,
}

/// The participant, locked. No tick runs while this is held, so do not draw with it.
pub struct SessionGuard<'a, P> {
    shared: MutexGuard<'a, Shared<P>>,
    waiter: &'a Waiter,
    /// A command may give the thread something to send, so it is then woken.
    may_have_changed: bool,
}

struct Shared<P> {
    participant: P,
    read_input: Box<dyn FnMut(Instant) -> Input + Send>,
    /// The zero of the participant's clock.
    opened: Instant,
    /// The time of the last update. Two threads read the clock, and it must never run backward.
    latest: Instant,
    last_frame: Instant,
    is_stopping: bool,
}

impl<P: Participant> NetSession<P> {
    /// A session that runs only in [`update`](Self::update) until its thread is started. Its clock
    /// begins at `now`, and `read_input` gives what the player held at the instant of a tick.
    pub fn new(
        participant: P,
        now: Instant,
        read_input: impl FnMut(Instant) -> Input + Send + 'static,
    ) -> Self {
        let waiter = participant.waiter();
        let shared = Shared {
            participant,
            read_input: Box::new(read_input),
            opened: now,
            latest: now,
            last_frame: now,
            is_stopping: false,
        };
        NetSession { shared: Arc::new(Mutex::new(shared)), thread: None, waiter }
    }

    /// Starts the thread, which follows the real clock until this is closed or dropped.
    pub fn start_thread(&mut self) {
        if self.thread.is_some() {
            return;
        }
        let shared = Arc::clone(&self.shared);
        let waiter = self.waiter.clone();
        match thread::Builder::new().name("network".into()).spawn(move || run(&shared, &waiter)) {
            Ok(thread) => self.thread = Some(thread),
            Err(error) => {
                log::warn!("with no thread, the game runs only while it is drawn: {error}")
            }
        }
    }

    /// Brings the participant up to a frame that is about to be drawn, and gives it, still locked.
    pub fn update(&self, now: Instant) -> SessionGuard<'_, P> {
        let mut guard = self.lock();
        guard.shared.update(now);
        guard.shared.last_frame = now;
        guard
    }

    /// The participant, to read or to steer.
    pub fn lock(&self) -> SessionGuard<'_, P> {
        SessionGuard { shared: lock(&self.shared), waiter: &self.waiter, may_have_changed: false }
    }

    /// When the next tick of a running match is due.
    pub fn next_tick(&self) -> Option<Instant> {
        let shared = lock(&self.shared);
        shared.opened.checked_add(shared.participant.next_tick()?)
    }

    /// Says goodbye and waits for the answers, which are given up on within a few seconds.
    pub fn close(&mut self) {
        self.stop_thread();
        let mut shared = lock(&self.shared);
        shared.participant.leave();
        // The clock goes on from the last update, which a test may have put far from the real time.
        let (left_at, began) = (shared.latest, Instant::now());
        loop {
            shared.update(left_at + began.elapsed());
            if shared.participant.activity() == Activity::Ended {
                return;
            }
            self.waiter.wait(shared.until_due(shared.latest));
        }
    }

    fn stop_thread(&mut self) {
        let Some(thread) = self.thread.take() else { return };
        lock_after_panic(&self.shared).is_stopping = true;
        self.waiter.wake();
        // It catches its own panics.
        _ = thread.join();
    }
}

impl<P: Participant> Drop for NetSession<P> {
    /// Waits for the thread, so that the port is free and the replay finished when this returns.
    fn drop(&mut self) {
        self.stop_thread();
        if thread::panicking() {
            lock_after_panic(&self.shared).announce_crash();
        }
    }
}

impl<P: Participant> Shared<P> {
    fn update(&mut self, now: Instant) {
        self.latest = self.latest.max(now);
        self.participant
            .update(self.latest - self.opened, |tick| (self.read_input)(self.opened + tick));
        if self.latest - self.last_frame > DROP_CUES_AFTER {
            self.participant.cues();
        }
    }

    fn announce_crash(&mut self) {
        crash::announce(&mut self.participant, self.latest - self.opened);
    }

    /// How long after `now` the next update is needed, if no datagram comes first.
    fn until_due(&self, now: Instant) -> Duration {
        self.participant.poll_timeout().saturating_sub(now - self.opened)
    }
}

fn run(shared: &Mutex<Shared<impl Participant>>, waiter: &Waiter) {
    // A hidden window may not look for a long time, so the opponent is told from here.
    if panic::catch_unwind(AssertUnwindSafe(|| run_until_stopped(shared, waiter))).is_err() {
        lock_after_panic(shared).announce_crash();
    }
}

fn run_until_stopped(shared: &Mutex<Shared<impl Participant>>, waiter: &Waiter) {
    loop {
        let mut session = lock(shared);
        if session.is_stopping {
            return;
        }
        session.update(Instant::now());
        let timeout = session.until_due(Instant::now());
        drop(session);
        waiter.wait(timeout);
    }
}

/// A panic under the lock leaves a match that cannot be trusted, so this thread unwinds too. The
/// panic has been printed and logged where it happened.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|_| panic::resume_unwind(Box::new("another thread panicked")))
}

fn lock_after_panic<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P> Deref for SessionGuard<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.shared.participant
    }
}

impl<P> DerefMut for SessionGuard<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        self.may_have_changed = true;
        &mut self.shared.participant
    }
}

impl<P> Drop for SessionGuard<'_, P> {
    fn drop(&mut self) {
        if self.may_have_changed {
            self.waiter.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use hindsight_data::shipped;
    use hindsight_play::Level;

    use super::*;
    use crate::{Destination, Peer, PeerSettings};

    const STEP: Duration = Duration::from_millis(10);

    /// Two bots on loopback, whose threads and clock the test stands in for.
    struct Pair {
        sessions: [NetSession<Peer>; 2],
        now: Instant,
    }

    impl Pair {
        fn new() -> Pair {
            let bot = || PeerSettings {
                bot: Some(Level::Masher),
                seed: Some(1),
                ..PeerSettings::default()
            };
            let host = Peer::host(shipped(), bot(), Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
            let address = Destination::host(&host.local_address().to_string()).unwrap();
            let guest = Peer::join(shipped(), bot(), address).unwrap();
            let now = Instant::now();
            Pair {
                sessions: [host, guest].map(|peer| NetSession::new(peer, now, |_| Input::NEUTRAL)),
                now,
            }
        }

        /// Lets `time` pass, and then draws one of the host's frames. Gives its number of cues.
        fn frame_after(&mut self, time: Duration) -> usize {
            let end = self.now + time;
            while self.now < end {
                self.now += STEP;
                for session in &self.sessions {
                    lock(&session.shared).update(self.now);
                }
            }
            self.sessions[0].update(self.now).cues().len()
        }

        fn confirmed_frames(&self) -> u32 {
            self.sessions[1].lock().session_stats().confirmed
        }
    }

    #[test]
    fn a_slow_window_gets_its_cues_and_a_stopped_one_does_not() {
        let mut pair = Pair::new();
        let slow: usize = (0..40).map(|_| pair.frame_after(Duration::from_millis(250))).sum();
        assert!(slow > 10, "{slow}");

        let before = pair.confirmed_frames();
        let stopped: usize = (0..10).map(|_| pair.frame_after(Duration::from_secs(1))).sum();
        assert_eq!(stopped, 0);
        assert!(pair.confirmed_frames() - before > 550, "the opponent plays on");
    }
}
