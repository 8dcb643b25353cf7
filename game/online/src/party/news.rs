//! What a party's host announces, and the words in which each member is told.

use serde::{Deserialize, Serialize};

use super::{MemberId, PARTY_SIZES};
use crate::{DisconnectReason, EndKind};

/// Something that has happened to one member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct News {
    pub(super) member: MemberId,
    /// They may be gone from the party's state by the time that this is read.
    pub(super) name: String,
    pub(super) event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Event {
    Joined,
    CameBack,
    Left,
    WasLost,
    WasRemoved,
    WasNotReady,
    /// Their matches keep failing to start or to finish.
    CannotPlay,
    WonSet {
        streak: u16,
    },
    /// It is news of the match, so it names nobody, and goes under the host's id.
    NoContest,
    /// The same, for a set that has ended level.
    LevelSet,
    /// The referee could not get their fighter, so their match was stopped.
    FighterDidNotArrive,
}

impl News {
    /// A line for everyone's chat.
    pub(super) fn sentence(&self) -> String {
        let name = &self.name;
        match self.event {
            Event::Joined => format!("{name} joined."),
            Event::CameBack => format!("{name} is back."),
            Event::Left => format!("{name} left."),
            Event::WasLost => format!("{name} lost the connection."),
            Event::WasRemoved => format!("The host removed {name}."),
            Event::WasNotReady => format!("{name} was not ready, and is sitting out."),
            Event::CannotPlay => {
                format!("{name} could not keep a match going, and is sitting out.")
            }
            Event::WonSet { streak: 0 | 1 } => format!("{name} wins the set."),
            Event::WonSet { streak } => format!("{name} wins the set: {streak} in a row."),
            Event::LevelSet => "The set ends level, so nobody wins it.".into(),
            Event::NoContest => "The match was cut short, and is no contest.".into(),
            Event::FighterDidNotArrive => {
                format!("The host could not get {name}'s fighter, so that match is not played.")
            }
        }
    }

    /// What its own member is told besides, if they have something to do about it.
    pub(super) fn notice(&self) -> Option<&'static str> {
        match self.event {
            Event::WasNotReady => Some("You were not ready in time, so you are sitting out."),
            Event::CannotPlay => {
                Some("Your game could not keep a match going, so you are sitting out.")
            }
            Event::FighterDidNotArrive => {
                Some("The host could not get your fighter. Choose another.")
            }
            _ => None,
        }
    }
}

/// Why the host is closing a member's link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum GoodbyeCause {
    HostLeft,
    Removed,
    Full {
        players: u8,
    },
    /// Another game has shown this member's token.
    Replaced,
    Misbehaved,
}

impl GoodbyeCause {
    pub(super) fn reason(self) -> DisconnectReason {
        let refused = |sentence: &str| DisconnectReason::new(EndKind::Refused, sentence);
        match self {
            Self::HostLeft => {
                DisconnectReason::new(EndKind::PeerLeft, "The host left, so the party is over.")
            }
            Self::Removed => refused("The host has removed you from the party."),
            Self::Full { players } => {
                let players = players.min(*PARTY_SIZES.end());
                refused(&format!("That party is full: it is for {players} players."))
            }
            Self::Replaced => refused("Another game of yours has taken your place in the party."),
            Self::Misbehaved => DisconnectReason::new(
                EndKind::Failed,
                "The host's game could not use what yours sent, or yours fell too far behind.",
            ),
        }
    }
}
