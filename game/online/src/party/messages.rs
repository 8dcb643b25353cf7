//! What a party's host and its members say to each other. The order of fields and variants is the
//! wire format.
//!
//! No message names its sender: the host knows which link it came on. Whatever is decoded here is
//! within its bounds, and its names are safe to show.

use std::net::SocketAddr;

use hindsight_data::clean_name;
use hindsight_netcode::party::is_seat;
use hindsight_netcode::{MAX_MESSAGE_BYTES, RejoinToken};
use hindsight_sim::{Frame, Outcome, Side};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::addresses::{MAX_CANDIDATES, OwnAddresses};
use super::news::{GoodbyeCause, News};
use super::{MemberId, PARTY_SIZES, PartyRoute, PartyState};
use crate::encoding::limited;
use crate::lobby::InvalidMessage;
use crate::peer::Permit;
use crate::sharing::{Request, Response};

/// The most of a feed that one message carries, so that it fits a datagram.
pub(super) const MAX_FEED_BYTES: usize = 850;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ToHost {
    /// The first message on a link.
    Hello(Hello),
    SitOut(bool),
    Say(String),
    /// From a paired member, whenever it changes.
    Status {
        pairing: u32,
        status: PlayerStatus,
    },
    /// The next bytes of a paired member's feed.
    Feed {
        pairing: u32,
        bytes: Vec<u8>,
    },
    /// The pair's connection has ended, or was never made.
    PairingFailed {
        pairing: u32,
    },
    Goodbye,
    /// The sender has accepted the rules that have this digest.
    Rules(u64),
    Request(Request),
    Response(Response),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) name: String,
    /// Whoever shows it again is the same member, come back.
    pub(super) token: RejoinToken,
    pub(super) rules_digest: u64,
    pub(super) addresses: OwnAddresses,
    /// A message of its own would come too late, since the host pairs a newcomer at once.
    pub(super) is_sitting_out: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerStatus {
    pub(super) is_ready: bool,
    /// There is none until the pair have met in their lobby.
    pub(super) route: Option<PartyRoute>,
    pub(super) ping_ms: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ToMember {
    /// The answer to a hello.
    Welcome {
        /// Another number each time that the host's game is started.
        evening: u64,
        id: MemberId,
        rules_digest: u64,
    },
    State(PartyState),
    News(News),
    Line {
        speaker: MemberId,
        name: String,
        text: String,
    },
    /// It is the receiver's turn.
    Pair(Introduction),
    /// The receiver and its opponent may play a match.
    Permit(Permit),
    /// The receiver's turn is over.
    Unpair,
    /// The next bytes of the party's feed, after which the host has `backlog` more.
    Feed {
        bytes: Vec<u8>,
        backlog: u32,
    },
    Result(MatchRecord),
    /// The last message on a link.
    Goodbye(GoodbyeCause),
    /// For a member in a room: where the host may be reached, should the server stop.
    HostAddresses(Vec<SocketAddr>),
    Request(Request),
    Response(Response),
}

/// All that a member needs to connect to its opponent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Introduction {
    pub(super) pairing: u32,
    pub(super) side: Side,
    pub(super) opponent: MemberId,
    pub(super) names: [String; 2],
    /// Only the host and the pair have it, so no other member can join in.
    pub(super) key: [u8; 16],
    /// Where the opponent may be reached directly.
    pub(super) candidates: Vec<SocketAddr>,
    /// The opponent's seat, if the room's server is the relay. Otherwise the host is.
    pub(super) seat: Option<SocketAddr>,
}

/// The host's ruling on a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MatchRecord {
    /// Which match of the evening it is, from 1.
    pub(super) number: u32,
    /// By this, a member who has played or watched the match knows it.
    pub(super) seed: u64,
    pub(super) players: [String; 2],
    pub(super) frames: Frame,
    pub(super) winner: Option<Outcome>,
    pub(super) checksum: u64,
}

const DECODE_LIMIT: usize = 8 * MAX_MESSAGE_BYTES;

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, limited::<DECODE_LIMIT>())
        .expect("a message is plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InvalidMessage> {
    match bincode::serde::decode_from_slice(bytes, limited::<DECODE_LIMIT>()) {
        Ok((message, _)) => Ok(message),
        Err(_) => Err(InvalidMessage("it does not decode")),
    }
}

fn require(is_valid: bool, otherwise: &'static str) -> Result<(), InvalidMessage> {
    if is_valid { Ok(()) } else { Err(InvalidMessage(otherwise)) }
}

fn clean(name: &mut String) {
    *name = clean_name(name);
}

impl ToHost {
    /// A line of chat is left to the chat's own limits.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, InvalidMessage> {
        let mut message = decode(bytes)?;
        match &mut message {
            Self::Hello(hello) => clean(&mut hello.name),
            Self::Feed { bytes, .. } => {
                require(bytes.len() <= MAX_FEED_BYTES, "its piece of the feed is too long")?;
            }
            _ => {}
        }
        Ok(message)
    }
}

impl ToMember {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, InvalidMessage> {
        let mut message = decode(bytes)?;
        match &mut message {
            Self::State(state) => {
                let longest_list =
                    state.members.len().max(state.departed.len()).max(state.queue.len());
                require(longest_list <= usize::from(*PARTY_SIZES.end()), "too many members")?;
                require(state.rules.is_valid(), "the party's rules are out of range")?;
                require(state.options.is_playable(), "the options are out of range")?;
                for member in state.members.iter_mut().chain(&mut state.departed) {
                    clean(&mut member.name);
                }
            }
            Self::News(News { name, .. }) | Self::Line { name, .. } => clean(name),
            Self::Pair(introduction) => {
                require(introduction.candidates.len() <= MAX_CANDIDATES, "too many addresses")?;
                require(introduction.seat.is_none_or(is_seat), "its relay is not a seat")?;
                introduction.names.iter_mut().for_each(clean);
            }
            Self::Feed { bytes, .. } => {
                require(bytes.len() <= MAX_FEED_BYTES, "its piece of the feed is too long")?;
            }
            Self::HostAddresses(addresses) => {
                require(addresses.len() <= MAX_CANDIDATES, "too many addresses")?;
            }
            Self::Result(record) => record.players.iter_mut().for_each(clean),
            Self::Welcome { .. } | Self::Permit(_) | Self::Unpair | Self::Goodbye(_) => {}
            // These are checked as they are acted on.
            Self::Request(_) | Self::Response(_) => {}
        }
        Ok(message)
    }
}
