//! NAT traversal with no server: a port mapping from the router, and this side's internet address
//! from STUN. Each starts only when the player asks.

mod port_mapping;
mod stun;

use std::net::SocketAddr;

#[cfg(feature = "fuzzing")]
pub use port_mapping::fuzz_router_answer;
pub(crate) use port_mapping::{Nonce, PortMapper, nonce_from};
pub use stun::DEFAULT_STUN_SERVERS;
pub(crate) use stun::StunLookup;

/// How the search for this side's internet address is going, by STUN or from the router.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LookupStatus {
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

impl LookupStatus {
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
