//! Keeps the audio graph connected to a device that may come, go or hang, and tells the player.
//!
//! Time is counted in checks, not read from a clock. So a process that was suspended does not take
//! its own absence for the device's.

use std::sync::mpsc::Sender;
use std::time::Duration;

use hindsight_data::Files;

use super::{Device, Stream};
use crate::command::Command;
use crate::graph::AudioGraph;

pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// Opening a device is tried once in this many checks.
const RETRY_CHECKS: u32 = 10;
/// A stream is known to work once it has taken samples in this many checks. Opening proves little:
/// a suspended device opens, and takes one buffer.
const PROVEN_CHECKS: u32 = 5;
/// After this many checks with no request, effects are dropped, or they would all play at once later.
const PAUSED_CHECKS: u32 = 2;
/// After this many, the stream is closed. A wireless headset can take two seconds to wake.
const STALLED_CHECKS: u32 = 30;
/// An effect that has waited this long, behind a load or a slow device, no longer fits the picture.
const MAX_EFFECT_WAIT: Duration = Duration::from_millis(200);

enum State<S> {
    Closed { checks_until_retry: u32 },
    Open(Watched<S>),
}

/// A stream, and how it has been doing.
struct Watched<S> {
    stream: S,
    requests: u64,
    /// How many checks have found new requests.
    active_checks: u32,
    /// How many of the latest checks have found none.
    idle_checks: u32,
}

impl<S: Stream> Watched<S> {
    fn count_requests(&mut self) {
        let requests = self.stream.requests();
        if requests == self.requests {
            self.idle_checks += 1;
        } else {
            self.requests = requests;
            self.active_checks = self.active_checks.saturating_add(1);
            self.idle_checks = 0;
        }
    }
}

pub(super) struct Output<D: Device> {
    device: D,
    state: State<D::Stream>,
    graph: AudioGraph,
    /// Files wait here for a device, so that a machine with none does not synthesise them.
    unloaded: Option<Files>,
    notices: Sender<String>,
    /// Whether the last that the player heard from us is that there is no sound.
    is_reported_silent: bool,
}

impl<D: Device> Output<D> {
    /// The first check opens the device.
    pub(super) fn new(device: D, graph: AudioGraph, notices: Sender<String>) -> Self {
        let state = State::Closed { checks_until_retry: 0 };
        Self { device, state, graph, unloaded: None, notices, is_reported_silent: false }
    }

    pub(super) fn execute(&mut self, command: Command, waited: Duration) {
        let is_playing = match &self.state {
            State::Open(watched) => watched.idle_checks < PAUSED_CHECKS,
            State::Closed { .. } => false,
        };
        if command.starts_effect() && (!is_playing || waited > MAX_EFFECT_WAIT) {
            return;
        }
        match (command, &self.state) {
            (Command::Load(files), State::Closed { .. }) => self.unloaded = Some(files),
            (command, _) => self.graph.execute(command),
        }
    }

    /// To be called once in each [`CHECK_INTERVAL`].
    pub(super) fn check(&mut self) {
        let watched = match &mut self.state {
            State::Closed { checks_until_retry: 0 | 1 } => return self.open(),
            State::Closed { checks_until_retry } => {
                *checks_until_retry -= 1;
                return;
            }
            State::Open(watched) => watched,
        };
        watched.count_requests();
        let is_proven = watched.active_checks >= PROVEN_CHECKS;
        match watched.stream.failure() {
            // Another device may have taken over, as when headphones are plugged in. That is no news.
            Some(_) if is_proven => {
                self.close();
                self.open();
            }
            Some(cause) => self.give_up(&format!("the device failed ({cause})")),
            None if watched.idle_checks >= STALLED_CHECKS => {
                self.give_up("the device has stopped playing");
            }
            None if is_proven && self.is_reported_silent => {
                self.is_reported_silent = false;
                _ = self.notices.send("The sound device is working now.".to_owned());
            }
            None => {}
        }
    }

    fn open(&mut self) {
        match self.device.open(|sample_rate| self.graph.connect(sample_rate)) {
            Ok(stream) => {
                let watched = Watched { stream, requests: 0, active_checks: 0, idle_checks: 0 };
                self.state = State::Open(watched);
                if let Some(files) = self.unloaded.take() {
                    self.graph.execute(Command::Load(files));
                }
            }
            Err(cause) => self.give_up(&format!("no device could be opened ({cause})")),
        }
    }

    /// Goes without sound until the next retry.
    fn give_up(&mut self, reason: &str) {
        // The player is told first, because a server that hangs makes closing hang too.
        if !self.is_reported_silent {
            self.is_reported_silent = true;
            _ = self.notices.send(format!("There is no sound, because {reason}."));
        }
        self.close();
    }

    fn close(&mut self) {
        self.state = State::Closed { checks_until_retry: RETRY_CHECKS };
        self.graph.disconnect();
    }
}
