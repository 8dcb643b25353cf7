//! What follows a room's messages, where release 0.1.0 stops reading.
//!
//! A server sends a trailer only to a client that has sent one, so release 0.1.0 gets the very
//! bytes that it always did. A client that gets none knows that its server is of that release.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Seat;

/// The most that a host can say about its room in the public list. It fits in a heartbeat beside a
/// whole chunk of the feed.
pub const MAX_DETAILS_BYTES: usize = 104;

/// A time by a client's clock. The server sends it back, which times the round trip.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Timestamp(u32);

impl Timestamp {
    /// In milliseconds, which wrap after 49 days.
    pub(super) fn new(now: Duration) -> Self {
        Self(now.as_millis() as u32)
    }

    /// `None` for a time so long ago that it cannot be that of a round trip.
    pub(super) fn elapsed_ms(self, now: Duration) -> Option<u16> {
        Self::new(now).0.wrapping_sub(self.0).try_into().ok()
    }
}

/// After a [`Heartbeat`](super::message::Heartbeat). All but the time counts only from the host.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct HeartbeatTrailer<'a> {
    pub(super) sent_at: Timestamp,
    /// The room is not idle, although the server may see no opponent in it.
    pub(super) is_in_use: bool,
    /// The host has an opponent, who may have come by another way and have no seat.
    pub(super) has_opponent: bool,
    /// The two of a party whose turn it is.
    pub(super) pair: Option<[Seat; 2]>,
    #[serde(borrow)]
    pub(super) listing: ListingTrailer<'a>,
}

/// After the reply to a heartbeat, if that says that the member is seated.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ReplyTrailer {
    /// The heartbeat's.
    pub(super) sent_at: Timestamp,
    /// Where the server sees the member.
    pub(super) public_address: SocketAddr,
    /// The next to ask for a Quick match will be sent to this room.
    pub(super) is_queued: bool,
}

/// What a host adds to its room's [`Listing`](super::Listing).
#[derive(Default, Serialize, Deserialize)]
pub(super) struct ListingTrailer<'a> {
    /// The host's round trip to the server.
    pub(super) host_ping_ms: Option<u16>,
    pub(super) details: &'a [u8],
}

/// After a [`Response`](super::message::Response).
#[derive(Serialize, Deserialize)]
pub(super) enum ResponseTrailer<'a> {
    /// The server has understood that the request is for a Quick match.
    QuickMatch,
    Page {
        /// The request's.
        sent_at: Timestamp,
        /// A page holds only as many rooms as fit, so a short one need not be the last.
        is_last: bool,
        /// One for each room on the page.
        #[serde(borrow)]
        listings: Vec<ListingTrailer<'a>>,
    },
}
