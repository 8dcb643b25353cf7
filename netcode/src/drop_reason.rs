//! Why a packet was dropped. Whatever reads a packet returns one of these in place of a bare
//! `None`, and the caller that knows the sender's address logs it.

use std::fmt;
use std::net::SocketAddr;

/// The log target of every dropped packet, so that a filter can select or silence them all.
const TARGET: &str = "hindsight_netcode::drop";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DropReason {
    // Any datagram.
    #[error("it is truncated")]
    Truncated,
    #[error("it is longer than a datagram may be")]
    TooLong,
    #[error("it lacks the transport's header")]
    BadFraming,
    #[error("its first byte names no kind of packet that is read here")]
    UnknownKind,
    #[error("unknown sender: it has not completed a handshake")]
    UnknownSender,
    #[error("bad MAC: it is damaged or forged, or of another game or connection")]
    BadMac,
    #[error("its message does not decode")]
    Malformed,

    // Requests and their replies.
    #[error("the request is not padded to its full size")]
    Unpadded,
    #[error("the reply would be longer than the request")]
    WouldAmplify,
    #[error("it repeats a handshake that was already accepted")]
    ReplayedHandshake,
    #[error("this side is not accepting handshakes")]
    NotListening,
    #[error("both sides are dialling, and this side is to be the guest")]
    YieldedToPeer,
    #[error("another address answered first")]
    OtherAddressAnswered,
    #[error("it answers no request that is still open")]
    Unsolicited,

    // An established connection.
    #[error("duplicate: its sequence number was already accepted")]
    Duplicate,
    #[error("its sequence number is outside the replay window")]
    OutsideWindow,
    #[error("a newer packet has already arrived")]
    Stale,

    // A match.
    #[error("it is a match packet, and no match is running here")]
    NoMatch,
    #[error("it is of a match that has not begun here, or is over")]
    OtherMatch,
    #[error("bad MAC: it is damaged, forged or very late, or of another match")]
    BadMatchMac,
    #[error("it refers to frames before the match began")]
    NegativeFrame,
    #[error("its inputs do not join up with those already received")]
    InputGap,
    #[error("its inputs run further ahead than any rollback limit allows")]
    TooFarAhead,
    #[error("it acknowledges inputs that were never sent")]
    AckOfUnsent,
    #[error("it changes an input that was already received")]
    ChangedInput,

    // The feed, and reliable messages.
    #[error("its chunk of the stream is too long")]
    ChunkTooLong,
    #[error("its chunk of the stream is out of order, and the buffer for those is full")]
    ReorderBufferFull,

    // A party.
    #[error("it is to be relayed, or has been, and is not from one of the pair or their relay")]
    NotPaired,

    // Rooms.
    #[error("unknown sender: it has no seat in any room")]
    NotAMember,
    #[error("the seat that it is to be relayed to is empty")]
    EmptySeat,
    #[error("the relay runs only to and from a host, and between the pair that it names")]
    RelayForbidden,
    #[error("the sender is over its rate limit")]
    RateLimited,
    #[error("it claims to be relayed, and is not from the server")]
    NotFromServer,
    #[error("its sender's address is one of those that stand for seats")]
    ReservedAddress,
    #[error("it is for a pair, and this side has not met its opponent yet")]
    NotIntroduced,
    #[error("there is no room or relay to send it through")]
    NoRoute,
}

impl DropReason {
    /// Logs that `receiver` dropped a packet that came from `sender`.
    #[cold]
    pub(crate) fn log(self, receiver: &str, sender: impl fmt::Display) {
        log::debug!(target: TARGET, "{receiver} dropped a packet from {sender}: {self}");
    }

    /// Logs that `transport` dropped a packet that it was asked to send.
    #[cold]
    pub(crate) fn log_outgoing(self, transport: &str, to: SocketAddr) {
        log::debug!(target: TARGET, "{transport} dropped a packet for {to}: {self}");
    }
}
