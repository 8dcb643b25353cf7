//! The feed of confirmed inputs, and the spectators to whom a host sends it.

use std::time::Duration;

use hindsight_netcode::{EndpointConfig, FeedWriter, MuxTransport, SpectatorHost, Transport};
use hindsight_sim::Side;

use super::Peer;

pub(super) struct Spectators {
    /// Both players keep one, since the referee reads each's.
    pub(super) feed: FeedWriter,
    pub(super) host: SpectatorHost,
}

/// Whether spectators may come and stay.
enum Admission {
    Open,
    /// This side is a guest, or a host who allows none.
    Refused,
    /// The host is leaving. Those who are here get the end of the feed first.
    Closing,
}

impl Spectators {
    pub(super) fn new(config: EndpointConfig, secret: [u8; 16]) -> Self {
        Self { feed: FeedWriter::new(), host: SpectatorHost::new(config, secret) }
    }

    /// `transport`, with the spectators' packets taken out and answered.
    pub(super) fn intercept<'a>(
        &'a mut self,
        transport: &'a mut MuxTransport,
    ) -> impl Transport + 'a {
        self.host.intercept(transport, &self.feed)
    }

    fn send(&mut self, now: Duration, admission: Admission, transport: &mut MuxTransport) {
        match admission {
            Admission::Open => self.host.set_open(true),
            Admission::Refused => self.host.set_open(false),
            Admission::Closing => self.host.close(),
        }
        self.host.send(now, transport, &self.feed);
    }
}

impl Peer {
    /// Lets spectators in, or refuses them and sends away those who are here.
    pub fn set_allows_spectators(&mut self, allows: bool) {
        self.settings.allows_spectators = allows;
    }

    /// Whether a host lets spectators in.
    pub fn allows_spectators(&self) -> bool {
        self.settings.allows_spectators
    }

    /// How many are watching through this side.
    pub fn spectators(&self) -> usize {
        self.spectators.host.addresses().len()
    }

    pub(super) fn update_spectators(&mut self, now: Duration) {
        let admission = if !self.settings.allows_spectators || self.side() != Side::P1 {
            Admission::Refused
        } else if self.connection.is_leaving() && !self.set.is_playing() {
            // A match that is being left still gets its last frames, and they are in the feed by now.
            Admission::Closing
        } else {
            Admission::Open
        };
        self.spectators.send(now, admission, &mut self.connection.socket.transport);
    }
}
