//! What a participant's thread sleeps on between updates.

use std::time::Duration;

/// How often a transport that cannot be waited for is asked for datagrams.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Waits for a participant's socket, without borrowing the participant.
#[derive(Clone, Debug, Default)]
pub struct Waiter {
    /// A simulated socket, or a transport of the caller's own, has none.
    pub(crate) udp: Option<hindsight_netcode::Waiter>,
}

impl Waiter {
    /// Returns when a datagram has arrived, [`Self::wake`] has been called, or `timeout` has passed.
    /// It may return sooner.
    pub fn wait(&self, timeout: Duration) {
        match &self.udp {
            Some(udp) => udp.wait(timeout),
            None => std::thread::sleep(timeout.min(POLL_INTERVAL)),
        }
    }

    /// Ends the wait that is under way, or else the next one.
    pub fn wake(&self) {
        if let Some(udp) = &self.udp {
            udp.wake();
        }
    }
}
