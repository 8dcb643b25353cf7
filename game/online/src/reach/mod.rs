//! The ways for a host to be reached with no server: the local network, its router, and STUN.
//! Each starts only when the player asks.

mod finder;
mod lan;
mod search;
mod upnp;

use std::net::SocketAddr;

pub use finder::DEFAULT_STUN_SERVERS;
pub(super) use finder::Finder;
pub(super) use lan::Advert;
#[cfg(feature = "fuzzing")]
pub use lan::fuzz_advert;
pub use search::{Listed, Search};
pub(super) use upnp::PortOpener;

/// How a question about this side's internet address is going.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Errand {
    /// The player has not asked.
    #[default]
    NotAsked,
    /// No answer yet.
    Working,
    /// This is the address to give a friend.
    Found(SocketAddr),
    /// This is the address, but it is unlikely to work, for the reason in this sentence.
    Doubtful(SocketAddr, String),
    /// There is none. The sentence says why, and what to try next.
    Failed(String),
}

impl Errand {
    /// The address, if one was found.
    pub fn address(&self) -> Option<SocketAddr> {
        match *self {
            Self::Found(address) | Self::Doubtful(address, _) => Some(address),
            _ => None,
        }
    }

    /// What is wrong, if anything is.
    pub fn problem(&self) -> Option<&str> {
        match self {
            Self::Doubtful(_, sentence) | Self::Failed(sentence) => Some(sentence),
            _ => None,
        }
    }
}
