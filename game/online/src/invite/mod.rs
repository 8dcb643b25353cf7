//! An invite: one short text that holds every known way to reach a host.
//!
//! `ways.rs` chooses what goes into it, `payload.rs` packs that into bits, `text.rs` writes the bits
//! so that they survive a chat, and `search.rs` tries the ways for a guest.

mod payload;
mod search;
#[cfg(test)]
mod tests;
mod text;
mod ways;

use std::fmt;
use std::net::SocketAddr;

use hindsight_netcode::RoomCode;

pub use self::search::InviteSearch;
pub(crate) use self::text::is_rest_of_invite;
pub use self::ways::InviteReach;
use crate::Address;

/// As many as the payload's count can say.
const MAX_ADDRESSES: usize = 7;

/// What a host gives a friend, such as `HS+092QV-QJ812-GGVF1`. It never holds the password.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// Tells this host from another that has the same address on the guest's network.
    game_id: u16,
    needs_password: bool,
    addresses: Vec<SocketAddr>,
    room: Option<(Address, RoomCode)>,
}

/// Why a text that was meant as an invite cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InviteError {
    /// It has fewer characters than it says.
    #[error("That invite is cut short, or has a typo near its start; copy all of it again.")]
    CutShort,
    /// Its check characters do not fit the rest.
    #[error("That invite has a typo, or is cut short; copy all of it again.")]
    Typo,
    /// It is undamaged, and of a later format.
    #[error("That invite is from a newer version of the game, so you need to update.")]
    Newer,
    /// It is more than 4,096 bytes, with the words around it.
    #[error("That is not an address or an invite: it is too long.")]
    TooLong,
}

impl Invite {
    /// The invite in `text`, which may have other words around it. With `Ok(None)` the text is not
    /// meant as one, and may be an address.
    pub fn find_in(text: &str) -> Result<Option<Self>, InviteError> {
        text::find(text, payload::unpack)
    }

    /// Whether the host has set a password.
    pub fn needs_password(&self) -> bool {
        self.needs_password
    }

    /// The host's own addresses.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// The host's server and room, if it has one.
    pub fn room(&self) -> Option<(&Address, RoomCode)> {
        self.room.as_ref().map(|(server, code)| (server, *code))
    }

    /// Its ways in a few words, such as "2 addresses and room K7QX2M on play.example.org:7475".
    pub fn describe_ways(&self) -> String {
        let direct = match self.addresses[..] {
            [] => None,
            [address] => Some(address.to_string()),
            _ => Some(format!("{} addresses", self.addresses.len())),
        };
        let room = self.room().map(|(server, code)| format!("room {code} on {server}"));
        direct.into_iter().chain(room).collect::<Vec<_>>().join(" and ")
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::write(&payload::pack(self)))
    }
}

/// Reads arbitrary bytes as a pasted text, and as the payload of an undamaged invite.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(feature = "fuzzing"), expect(unreachable_pub))]
pub fn fuzz_invite(data: &[u8]) {
    let digits: Vec<u8> =
        data.iter().take(text::MAX_PAYLOAD_DIGITS).map(|byte| byte % 32).collect();
    for text in [String::from_utf8_lossy(data).into_owned(), text::write(&digits)] {
        if let Ok(Some(invite)) = Invite::find_in(&text) {
            assert!(invite.addresses.len() <= MAX_ADDRESSES);
            assert_eq!(Invite::find_in(&invite.to_string()), Ok(Some(invite)));
        }
    }
}
