//! A member's way to the host, which for the host itself is no way at all.

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::party::HostLink;

use super::MemberId;
use super::host::PartyHost;
use super::messages::{ToHost, ToMember, encode};
use crate::lobby::InvalidMessage;

pub(super) enum Role {
    Host(Box<PartyHost>),
    Member(HostLink),
}

impl Role {
    pub(super) fn send(&mut self, message: ToHost) {
        match self {
            Self::Host(host) => host.handle_message(MemberId::HOST, message),
            Self::Member(link) => link.send_message(&encode(&message)),
        }
    }

    pub(super) fn next_message(&mut self) -> Option<Result<ToMember, InvalidMessage>> {
        match self {
            Self::Host(host) => host.next_own_message().map(Ok),
            Self::Member(link) => Some(ToMember::decode(&link.next_message()?)),
        }
    }

    /// The other end of the link that a datagram for `opponent` takes, when the host relays it.
    pub(super) fn link_toward(&self, opponent: MemberId) -> Option<SocketAddr> {
        match self {
            Self::Host(host) => host.address_of(opponent),
            Self::Member(link) => link.host_address(),
        }
    }

    pub(super) fn poll_timeout(&self) -> Option<Duration> {
        match self {
            Self::Host(host) => host.links.poll_timeout(),
            Self::Member(link) => link.poll_timeout(),
        }
    }

    pub(super) fn host(&self) -> Option<&PartyHost> {
        match self {
            Self::Host(host) => Some(host),
            Self::Member(_) => None,
        }
    }

    pub(super) fn host_mut(&mut self) -> Option<&mut PartyHost> {
        match self {
            Self::Host(host) => Some(host),
            Self::Member(_) => None,
        }
    }

    pub(super) fn link(&self) -> Option<&HostLink> {
        match self {
            Self::Host(_) => None,
            Self::Member(link) => Some(link),
        }
    }
}
