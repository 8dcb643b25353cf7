//! What a server and its clients say to each other.
//!
//! A client with no seat sends a [`Request`] and gets a [`Response`]. Once it has a seat it is a
//! member, which sends a [`Heartbeat`] and gets a [`HeartbeatReply`].

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::trailer::Timestamp;
use super::{RoomCode, Ruling, SEATS, Seat};
use crate::RejoinToken;
use crate::feed::Chunk;
use crate::wire::{Cookie, Key, Nonce};

/// Requests are padded to these sizes, so that no response is the longer.
pub(super) const REQUEST_BYTES: usize = 256;
pub(super) const LIST_REQUEST_BYTES: usize = crate::MAX_DATAGRAM_BYTES;
/// A heartbeat is padded too, since one from a forged address gets a challenge in reply.
pub(super) const HEARTBEAT_BYTES: usize = 40;
/// This many listings fit in a datagram, even with the longest titles.
pub(super) const LISTINGS_PER_PAGE: usize = 8;
pub(super) const MAX_TITLE_BYTES: usize = 96;

pub(super) const MAX_LOCAL_ADDRESSES: usize = 3;
/// The addresses that a player has besides the one that the server sees. ICE calls them host
/// candidates.
pub(super) type LocalAddresses = [Option<SocketAddr>; MAX_LOCAL_ADDRESSES];

/// What a host asks of its room.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoomOptions {
    /// The code by which others join. With none, the server generates one.
    pub code: Option<RoomCode>,
    /// Puts the room in the server's public list, under this name. Only 96 bytes of it are used.
    pub title: Option<String>,
    /// Whether the server is to referee the matches.
    pub referee: bool,
    /// If a room that was opened with this token is still there, this side becomes its host again,
    /// and its members keep their seats. Only the server is told it.
    pub rejoin_token: Option<RejoinToken>,
    /// Asks for a Quick match. If someone with the same game version and the same number here is
    /// waiting, this side gets a seat in their room, and otherwise it waits in an unlisted room of
    /// its own. [`Room::is_host`](crate::Room::is_host) says which. The code and title are not used.
    pub quick_match: Option<u64>,
}

/// What to ask a server for.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    /// A new room, with this side as its host.
    Open(RoomOptions),
    /// A seat in this room, to play or to watch.
    Enter(RoomCode),
}

/// Why a server denied a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Denial {
    /// The server has this other [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    Version(u32),
    /// The server has reached its limit of rooms.
    ServerFull,
    /// This address has reached its limit of rooms.
    TooManyRooms,
    /// This address has asked too often.
    TooFast,
    /// A room has the chosen code already.
    CodeTaken,
    /// No room has that code.
    NoSuchRoom,
    /// The room has no seat left.
    RoomFull,
}

/// A room in the public list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The code by which to join it.
    pub code: RoomCode,
    /// Its name, as its host wrote it. It may hold any characters, so clean it before showing it.
    pub title: String,
    /// The host's [`EndpointConfig::version`](crate::EndpointConfig::version).
    pub version: u32,
    /// Whether the host has set a password.
    pub is_locked: bool,
    /// Whether the server referees it.
    pub has_referee: bool,
    /// Whether the host has an opponent.
    pub is_taken: bool,
    /// The round trip between the host and the server, as the host reports it.
    #[serde(skip)]
    pub host_ping_ms: Option<u16>,
    /// What the host gave to [`Room::set_details`](crate::Room::set_details), which may be any bytes.
    #[serde(skip)]
    pub details: Vec<u8>,
}

/// What comes before each [`Request`]. It keeps its layout in every version of the protocol, and so
/// does the response that the versions differ.
#[derive(Serialize, Deserialize)]
pub(super) struct RequestHeader {
    pub(super) nonce: Nonce,
    pub(super) protocol: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request<'a> {
    /// The next page of public rooms.
    List {
        after: Option<RoomCode>,
        /// Asks for a trailer. Release 0.1.0 ends the request before this.
        sent_at: Option<Timestamp>,
    },
    /// A seat. It is given only with the cookie from a challenge.
    Seat {
        cookie: Option<Cookie>,
        addresses: LocalAddresses,
        #[serde(borrow)]
        join: JoinRequest<'a>,
    },
}

/// A [`RoomRequest`] on the wire, with what the listing needs to say about the host.
#[derive(Serialize, Deserialize)]
pub(super) enum JoinRequest<'a> {
    Enter(RoomCode),
    Open {
        code: Option<RoomCode>,
        title: Option<&'a str>,
        version: u32,
        is_locked: bool,
        has_referee: bool,
        /// Release 0.1.0 ends the request before this, and its padding reads as `None`.
        token: Option<RejoinToken>,
        quick_match: Option<u64>,
    },
}

/// Its MAC's key is the request's nonce.
#[derive(Serialize, Deserialize)]
pub(super) enum Response {
    Denied(Denial),
    Challenge(Cookie),
    Seated { ticket: Ticket, key: [u8; 16], has_referee: bool },
    Page { after: Option<RoomCode>, rooms: Vec<Listing> },
}

/// Identifies a member. The server derives the member's key from it, and so can still authenticate
/// its reply to one whom it has forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ticket {
    pub(super) code: RoomCode,
    pub(super) seat: Seat,
    /// Tells this member from anyone who had the seat before.
    pub(super) serial: u64,
}

/// Keeps a member's seat, and holds all that it has to say, so any one that arrives is enough.
#[derive(Serialize, Deserialize)]
pub(super) struct Heartbeat<'a> {
    pub(super) ticket: Ticket,
    pub(super) sequence: u32,
    /// Shows that a member whose address has changed is really at the new one.
    pub(super) cookie: Option<Cookie>,
    pub(super) is_leaving: bool,
    /// From the host: the members whose handshakes it has accepted.
    pub(super) accepted: SeatSet,
    /// From the host: which of them it plays against.
    pub(super) opponent: Option<Seat>,
    pub(super) wants_introduction: bool,
    /// Acknowledges this many rulings.
    pub(super) rulings_received: u32,
    #[serde(borrow)]
    pub(super) referee_feed: Chunk<'a>,
}

/// It is sent after the sequence number of the heartbeat that it answers.
#[derive(Serialize, Deserialize)]
pub(super) enum HeartbeatReply {
    /// The member no longer has its seat.
    NotSeated,
    /// The heartbeat came from a new address, and must be sent again with this cookie.
    Challenge(Cookie),
    Seated {
        host_has_left: bool,
        introduction: Option<Introduction>,
        /// Acknowledges this many bytes of the feed for the referee.
        feed_received: u64,
        /// The oldest that the member has not acknowledged.
        ruling: Option<NumberedRuling>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NumberedRuling {
    /// Which of this pair's matches it is for, from 0.
    pub(super) index: u32,
    pub(super) ruling: Ruling,
}

/// Where the other player may be reached.
#[derive(Serialize, Deserialize)]
pub(super) struct Introduction {
    /// For the pair's probes.
    pub(super) key: [u8; 16],
    /// The address at which the server sees the player.
    pub(super) public_address: SocketAddr,
    pub(super) local_addresses: LocalAddresses,
}

/// A bit for each seat.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SeatSet(u16);

impl SeatSet {
    pub(super) fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::bit(seat))
    }

    pub(super) fn contains(self, seat: Seat) -> bool {
        self.0 & Self::bit(seat) != 0
    }

    fn bit(seat: Seat) -> u16 {
        const { assert!(SEATS <= u16::BITS as usize) };
        debug_assert!(usize::from(seat) < SEATS, "a seat from the wire is checked first");
        1 << seat
    }
}

/// One key for each direction between a member and the server.
#[derive(Clone, Copy)]
pub(super) struct MemberKeys {
    pub(super) heartbeat: Key,
    pub(super) reply: Key,
}

impl MemberKeys {
    pub(super) fn new(key: [u8; 16]) -> Self {
        // These labels are part of the wire format.
        Self { heartbeat: Key(key).derive(&[b"visit"]), reply: Key(key).derive(&[b"news"]) }
    }
}

/// As much of `text` as fits in `max_bytes`, in whole characters.
pub(super) fn truncate(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
