//! Spectators: the host's side and theirs. They get the feed, and have no way to touch the match.

mod host;
mod playout;
mod spectator;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::host::{MAX_SPECTATORS, SpectatorHost};
pub use self::spectator::{PlaybackStatus, Spectator};
use crate::connection::{Body, Channel};
use crate::feed::{CHUNK_BYTES, Chunk};
use crate::wire::codec;

/// How often either side speaks while it has news.
const NEWS_EVERY: Duration = Duration::from_millis(50);
/// How often it does otherwise.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// Why a spectator is to go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Farewell {
    /// The feed will get no longer. The spectator may stay until it has all of it.
    HostIsLeaving,
    Dismissed,
    FellBehind,
}

/// From the host.
#[derive(Serialize, Deserialize)]
struct Instalment<'a> {
    /// How long the feed is by now.
    length: u64,
    farewell: Option<Farewell>,
    #[serde(borrow)]
    chunk: Chunk<'a>,
}

/// From a spectator.
#[derive(Serialize, Deserialize)]
struct Receipt {
    received: u64,
    is_leaving: bool,
}

fn seal<'a>(channel: &'a mut Channel, now: Duration, message: &impl Serialize) -> &'a [u8] {
    let mut body = [0; CHUNK_BYTES + 32];
    let length =
        codec::encode(message, &mut body).expect("there is room for a chunk and its fields");
    channel.seal_control(now, &body[..length])
}

fn control_message(body: Body<'_>) -> Option<&[u8]> {
    if let Body::Control(message) = body { Some(message) } else { None }
}
