//! What a server and its visitors say to each other.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::{RoomCode, Ruling, Seat};
use crate::feed::Chunk;
use crate::wire::{Cookie, Key, Nonce};

/// A stranger's requests are padded to these sizes, so that no reply is the longer.
pub(super) const REQUEST_BYTES: usize = 256;
pub(super) const LIST_REQUEST_BYTES: usize = crate::MAX_DATAGRAM_BYTES;
/// So are a member's, which may come from a forged address.
pub(super) const VISIT_BYTES: usize = 40;
pub(super) const LISTINGS_PER_PAGE: usize = 8;
pub(super) const MAX_TITLE_BYTES: usize = 96;

/// The addresses that a player has besides the one that the server sees.
pub(super) type OwnAddresses = [Option<SocketAddr>; 3];

/// What a host asks of its room.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoomOptions {
    /// With none, the server makes one up.
    pub code: Option<RoomCode>,
    /// Puts the room in the server's public list, under this name. Only 96 bytes of it are used.
    pub title: Option<String>,
    /// Whether the server is to referee the matches.
    pub referee: bool,
}

/// What to ask a server for.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    /// A new room, with this side as its host.
    Open(RoomOptions),
    /// A seat in this room, to play or to watch.
    Enter(RoomCode),
}

/// Why a server said no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Denial {
    /// It has this other [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
    Version(u32),
    /// It has all the rooms that it may.
    ServerFull,
    /// This address has all the rooms that one may.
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

/// A public room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// What to enter it by.
    pub code: RoomCode,
    /// As a stranger wrote it.
    pub title: String,
    /// The host's [`EndpointConfig::version`](crate::EndpointConfig::version).
    pub version: u32,
    /// Whether the host has set a password.
    pub is_locked: bool,
    /// Whether the server referees it.
    pub has_referee: bool,
    /// Whether the host has an opponent.
    pub is_taken: bool,
}

/// The front of a stranger's request. It keeps its layout in every version, as does a denial for one.
#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) nonce: Nonce,
    pub(super) protocol: u32,
}

/// The rest of it.
#[derive(Serialize, Deserialize)]
pub(super) enum Ask<'a> {
    List {
        after: Option<RoomCode>,
    },
    Seat {
        cookie: Option<Cookie>,
        addresses: OwnAddresses,
        #[serde(borrow)]
        wish: Wish<'a>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Wish<'a> {
    Enter(RoomCode),
    Open {
        code: Option<RoomCode>,
        title: Option<&'a str>,
        version: u32,
        is_locked: bool,
        referee: bool,
    },
}

/// The reply to a stranger, tagged with the request's nonce.
#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Denied(Denial),
    Challenge(Cookie),
    Seated { ticket: Ticket, key: [u8; 16], has_referee: bool },
    Page { after: Option<RoomCode>, rooms: Vec<Listing> },
}

/// Names a member. The server makes the member's key from it, so it can still tag a goodbye to one
/// whom it has forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ticket {
    pub(super) code: RoomCode,
    pub(super) seat: Seat,
    pub(super) serial: u64,
}

/// All that a member has to say. Any one that arrives is enough.
#[derive(Serialize, Deserialize)]
pub(super) struct Visit<'a> {
    pub(super) ticket: Ticket,
    pub(super) sequence: u32,
    /// Shows that a member whose address has changed is really at the new one.
    pub(super) cookie: Option<Cookie>,
    pub(super) is_leaving: bool,
    /// From the host: a bit for each seat that it has accepted, and which of them is its opponent.
    pub(super) accepted: u16,
    pub(super) opponent: Option<Seat>,
    pub(super) wants_introduction: bool,
    pub(super) rulings_heard: u32,
    /// For the referee.
    #[serde(borrow)]
    pub(super) testimony: Chunk<'a>,
}

/// The reply to a visit. It is sent with that visit's sequence number.
#[derive(Serialize, Deserialize)]
pub(super) enum News {
    /// The seat is no more.
    Gone,
    Challenge(Cookie),
    Here {
        host_has_left: bool,
        introduction: Option<Introduction>,
        testimony_received: u64,
        /// The oldest that the member has not heard, and which of the pair's matches it is of.
        ruling: Option<(u32, Ruling)>,
    },
}

/// Where the other player may be reached.
#[derive(Serialize, Deserialize)]
pub(super) struct Introduction {
    /// For the pair's probes.
    pub(super) key: [u8; 16],
    pub(super) seen_at: SocketAddr,
    pub(super) addresses: OwnAddresses,
}

/// The keys for a member's visits and for the server's news.
pub(super) fn member_keys(key: [u8; 16]) -> [Key; 2] {
    [b"visit".as_slice(), b"news"].map(|direction| Key(key).derive(&[direction]))
}

/// As much of `text` as fits in `bytes`.
pub(super) fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
