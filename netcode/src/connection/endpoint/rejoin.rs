//! Lets a peer that has crashed connect again, before its old connection has timed out.
//!
//! A guest that comes back shows its token, and the host drops the old connection for the new one. A
//! host that comes back is listening as any new host is, so its guest dials whenever it is silent. A
//! host that was there all along answers that it is full, which is ignored.

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

use super::Endpoint;
use crate::Player;
use crate::connection::{Dialer, RejoinToken, Status};
use crate::wire::kind::HANDSHAKE;

/// A shorter silence is more likely the link's than a crash.
const REDIAL_AFTER: Duration = Duration::from_secs(1);

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    /// Lets the present peer come back after a crash, for as long as this connection lasts. `token`
    /// is what it would give as its [`rejoin_token`](crate::EndpointConfig::rejoin_token).
    ///
    /// Watch [`Self::connections`]: the new connection has no match, and a new lobby state.
    pub fn keep_seat_for(&mut self, token: RejoinToken) {
        if self.status != Status::Connected {
            return;
        }
        match (self.player, &mut self.listener) {
            (Player::One, Some(listener)) => listener.seat_token = Some(token),
            _ => self.redials = true,
        }
    }

    /// How many handshakes this side has completed.
    pub fn connections(&self) -> u32 {
        self.connections
    }

    pub(super) fn give_up_seat(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener.seat_token = None;
        }
        self.redials = false;
        self.dialer = None;
    }

    /// Dials for as long as the host is silent.
    pub(super) fn update_redial(&mut self, silence: Duration) {
        let Some(host) = self.peer_address() else { return };
        if silence < REDIAL_AFTER {
            self.dialer = None;
        } else if self.dialer.is_none() {
            log::info!("guest: dialling {host} again, in case it has crashed and come back");
            self.entropy = self.entropy.derive(&[b"redial"]);
            let dialer = Dialer::new(HANDSHAKE, self.entropy, &[host], Duration::MAX);
            self.dialer = Some(Box::new(dialer));
        }
    }
}
