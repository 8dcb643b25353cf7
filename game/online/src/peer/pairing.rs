//! A peer inside a party, which says who the players are and when they may begin a match.

use super::Peer;
use crate::PartyRoute;

/// What a party has told the peer of one of its paired members.
#[derive(Default)]
pub(crate) struct Pairing {
    /// As the party's host knows them, so that neither player can pass for another member.
    pub(crate) names: [String; 2],
    /// The one match that may begin. With none, being ready has no effect yet.
    pub(crate) permit: Option<Permit>,
    /// Why this side's choice cannot be played in this party.
    pub(crate) objection: Option<String>,
    pub(crate) route: Option<PartyRoute>,
}

/// The host's leave to play one match.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Permit {
    /// Which of this pair's matches it is, from 1.
    pub(crate) number: u32,
    /// Each side's wins in the set before it.
    pub(crate) score: [u8; 2],
}

impl Peer {
    /// Whether this peer plays a turn in a party, whose host decides the options.
    pub fn is_in_party(&self) -> bool {
        self.pairing.is_some()
    }

    /// In a party, the route to the opponent once one works.
    pub fn party_route(&self) -> Option<PartyRoute> {
        self.pairing.as_ref()?.route
    }

    /// Outside a party, the players need nobody's leave.
    pub(super) fn may_start_match(&self) -> bool {
        self.pairing.as_ref().is_none_or(|pairing| {
            let next = self.lobby.matches_started + 1;
            pairing.objection.is_none()
                && pairing.permit.is_some_and(|permit| permit.number == next)
        })
    }

    /// A pair who play several sets in a row keep their connection, and each set has its own score.
    pub(super) fn take_score_from_party(&mut self) {
        if let Some(permit) = self.pairing.as_ref().and_then(|pairing| pairing.permit) {
            self.set.score = permit.score.map(u32::from);
        }
    }
}
