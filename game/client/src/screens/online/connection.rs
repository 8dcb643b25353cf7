//! Keeps a connection running whether or not the window draws.
//!
//! Some drivers block for as long as a window is minimised, and Windows stops a window that is being
//! dragged. While frames come, they update the peer, so that a press is never handed between
//! threads; when they stop, a second thread takes over.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use hindsight_online::{Activity, Onlooker, Peer};
use hindsight_sim::Input;

/// A window that has not drawn for this long is not merely slow.
const AWAY_AFTER: Duration = Duration::from_millis(70);
/// Through a hitch the player still holds what they held. After this long they have let go, and
/// the sounds that they missed are no longer worth playing.
const GONE_AFTER: Duration = Duration::from_millis(600);
const NAP: Duration = Duration::from_millis(4);

/// A player's side of a connection, or a spectator's.
pub(super) trait Party: Send + 'static {
    fn update(&mut self, now: Duration, input: impl FnMut() -> Input);
    fn drop_cues(&mut self);
    /// Begins or goes on leaving. True when that is done.
    fn take_leave(&mut self) -> bool;
}

impl Party for Peer {
    fn update(&mut self, now: Duration, input: impl FnMut() -> Input) {
        Peer::update(self, now, input);
    }

    fn drop_cues(&mut self) {
        self.cues();
    }

    fn take_leave(&mut self) -> bool {
        self.leave();
        self.activity() == Activity::Ended
    }
}

impl Party for Onlooker {
    fn update(&mut self, now: Duration, _: impl FnMut() -> Input) {
        Onlooker::update(self, now);
    }

    fn drop_cues(&mut self) {
        self.cues();
    }

    fn take_leave(&mut self) -> bool {
        self.leave();
        self.activity() == Activity::Ended
    }
}

pub(super) struct Line<P> {
    pub(super) party: P,
    opened: Instant,
    /// Both threads read the clock, and the peer's time must never run backward.
    latest: Duration,
    last_frame: Instant,
    last_input: Input,
}

impl<P: Party> Line<P> {
    fn update(&mut self, now: Instant, mut input: impl FnMut() -> Input) {
        self.latest = self.latest.max(now.saturating_duration_since(self.opened));
        self.party.update(self.latest, || {
            self.last_input = input();
            self.last_input
        });
    }

    /// Updates the peer for a frame that is about to be drawn.
    pub(super) fn frame(&mut self, now: Instant, input: impl FnMut() -> Input) {
        self.update(now, input);
        self.last_frame = now;
    }

    fn stand_in(&mut self, now: Instant) {
        let away = now.saturating_duration_since(self.last_frame);
        if away > GONE_AFTER {
            self.party.drop_cues();
            self.last_input = Input::NEUTRAL;
        }
        if away > AWAY_AFTER {
            let held = self.last_input;
            self.update(now, || held);
        }
    }
}

pub(super) struct Connection<P>(Arc<Mutex<Line<P>>>);

impl<P: Party> Connection<P> {
    pub(super) fn new(party: P) -> Self {
        let (opened, last_input) = (Instant::now(), Input::NEUTRAL);
        let line = Line { party, opened, latest: Duration::ZERO, last_frame: opened, last_input };
        let line = Arc::new(Mutex::new(line));
        let watched = Arc::downgrade(&line);
        // Without the thread, the game still plays for as long as the window draws.
        _ = thread::Builder::new().name("connection".into()).spawn(move || watch(&watched));
        Connection(line)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Line<P>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says goodbye and waits for the answers, which are given up on within a few seconds.
    pub(super) fn hang_up(&self) {
        let mut line = self.lock();
        let mut now = line.opened + line.latest;
        while !line.party.take_leave() {
            thread::sleep(NAP);
            now += NAP;
            line.frame(now, || Input::NEUTRAL);
        }
    }
}

fn watch(line: &Weak<Mutex<Line<impl Party>>>) {
    loop {
        thread::sleep(NAP);
        let Some(line) = line.upgrade() else { return };
        line.lock().unwrap_or_else(PoisonError::into_inner).stand_in(Instant::now());
    }
}
