//! Spectators: the messages between them and a host. They get the feed of confirmed inputs, so they
//! never roll back, and they have no way to affect the match.

mod connection;
mod feed_player;
mod host;
mod jitter_buffer;
mod playback;
mod spectator;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::connection::SpectatorId;
pub use self::feed_player::FeedPlayer;
pub use self::host::{MAX_SPECTATORS, SpectatorHost};
pub use self::playback::PlaybackStatus;
pub use self::spectator::Spectator;
use crate::connection::Channel;
use crate::feed::Chunk;
use crate::stream::MAX_SEGMENT_BYTES;
use crate::wire::codec;

/// How often either side sends while it has something new: three frames go in each datagram.
const SEND_INTERVAL: Duration = Duration::from_millis(50);
/// How often it sends otherwise.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(250);
/// Enough for a message's fields besides its chunk or its segment, and the bytes of its status.
const MAX_OVERHEAD_BYTES: usize = 32;
/// The longest that [`SpectatorHost::set_status`] takes.
const MAX_STATUS_BYTES: usize = 128;

/// Why a host is closing a spectator's connection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum HostCloseReason {
    /// The feed will get no longer. The spectator may stay until it has all of it.
    HostIsLeaving,
    /// The host no longer wants spectators.
    NoSpectators,
    /// The host has forgotten a part of the feed that the spectator still needs.
    FellBehind,
}

/// What a host sends.
#[derive(Serialize, Deserialize)]
struct FeedChunk<'a> {
    /// How long the feed is by now, which tells a spectator whether it is behind.
    feed_length: u64,
    closing: Option<HostCloseReason>,
    #[serde(borrow)]
    chunk: Chunk<'a>,
}

/// What follows a [`FeedChunk`], once the game has set a status or if a segment of reliable messages
/// follows in turn. Release 0.1.0 neither sends nor reads them.
#[derive(Serialize, Deserialize)]
struct HostStatus<'a> {
    /// It rises with each change, so that a late datagram cannot bring back an old status.
    revision: u32,
    bytes: &'a [u8],
}

/// What a spectator sends. A segment of reliable messages may follow it.
#[derive(Serialize, Deserialize)]
struct Ack {
    /// How many bytes of the feed it has, with no gap.
    received: u64,
    is_leaving: bool,
}

fn seal<'a>(channel: &'a mut Channel, now: Duration, message: &impl Serialize) -> &'a [u8] {
    let mut body = [0; MAX_SEGMENT_BYTES + MAX_STATUS_BYTES + MAX_OVERHEAD_BYTES];
    let length = codec::encode(message, &mut body).expect("a chunk and its fields fit");
    channel.seal_control(now, &body[..length])
}
