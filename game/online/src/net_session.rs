//! Keeps a player or a spectator running whether or not the window draws.
//!
//! Some drivers block for as long as a window is minimised, and Windows stops a window that is being
//! dragged. While frames come, the window's thread does the updates, so that a press is never handed
//! between threads. When they stop, a background thread takes over.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use hindsight_sim::Input;

use crate::{Activity, Participant};

/// A window that has not drawn for this long is not merely slow, so the background thread takes over.
const TAKE_OVER_AFTER: Duration = Duration::from_millis(70);
/// Through a hitch the player still holds what they held. After this long they have let go, and
/// the sounds that they missed are no longer worth playing.
const RELEASE_INPUT_AFTER: Duration = Duration::from_millis(600);
/// A quarter of a tick, so that the background thread is never late by much.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// A [`Participant`], shared between the window's thread and a background one.
pub struct NetSession<P>(Arc<Mutex<SharedSession<P>>>);

/// The participant, locked. The background thread waits for as long as this is held.
pub struct SessionGuard<'a, P>(MutexGuard<'a, SharedSession<P>>);

struct SharedSession<P> {
    participant: P,
    opened: Instant,
    /// The time of the last update. Two threads read the clock, and it must never run backward.
    latest: Duration,
    last_frame: Instant,
    last_input: Input,
}

impl<P: Participant> NetSession<P> {
    /// Starts the background thread, which ends when this is dropped.
    pub fn new(participant: P) -> Self {
        let opened = Instant::now();
        let shared = Arc::new(Mutex::new(SharedSession {
            participant,
            opened,
            latest: Duration::ZERO,
            last_frame: opened,
            last_input: Input::NEUTRAL,
        }));
        let weak = Arc::downgrade(&shared);
        // Without the thread, the game still plays for as long as the window draws.
        _ = thread::Builder::new().name("network".into()).spawn(move || run_in_background(&weak));
        NetSession(shared)
    }

    /// Updates the participant for a frame that is about to be drawn, and gives it, still locked.
    pub fn update(&self, now: Instant, read_input: impl FnMut() -> Input) -> SessionGuard<'_, P> {
        let mut shared = lock(&self.0);
        shared.update(now, read_input);
        shared.last_frame = now;
        SessionGuard(shared)
    }

    /// The participant, to read or to steer.
    pub fn lock(&self) -> SessionGuard<'_, P> {
        SessionGuard(lock(&self.0))
    }

    /// Says goodbye and waits for the answers, which are given up on within a few seconds.
    pub fn close(&self) {
        let mut shared = lock(&self.0);
        shared.participant.leave();
        let mut now = shared.opened + shared.latest;
        while shared.participant.activity() != Activity::Ended {
            thread::sleep(POLL_INTERVAL);
            now += POLL_INTERVAL;
            shared.update(now, || Input::NEUTRAL);
        }
    }
}

impl<P: Participant> SharedSession<P> {
    fn update(&mut self, now: Instant, mut read_input: impl FnMut() -> Input) {
        self.latest = self.latest.max(now.saturating_duration_since(self.opened));
        self.participant.update(self.latest, |_| {
            self.last_input = read_input();
            self.last_input
        });
    }

    fn update_if_window_has_stopped(&mut self, now: Instant) {
        let since_frame = now.saturating_duration_since(self.last_frame);
        if since_frame > RELEASE_INPUT_AFTER {
            self.participant.cues();
            self.last_input = Input::NEUTRAL;
        }
        if since_frame > TAKE_OVER_AFTER {
            let held = self.last_input;
            self.update(now, || held);
        }
    }
}

fn run_in_background(shared: &Weak<Mutex<SharedSession<impl Participant>>>) {
    loop {
        thread::sleep(POLL_INTERVAL);
        let Some(shared) = shared.upgrade() else { return };
        lock(&shared).update_if_window_has_stopped(Instant::now());
    }
}

/// A panic on one thread has been reported there, and need not take the other thread with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P> Deref for SessionGuard<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.0.participant
    }
}

impl<P> DerefMut for SessionGuard<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        &mut self.0.participant
    }
}
