//! A peer inside a party, which says who the players are and when they may begin a match.

use hindsight_netcode::{CloseReason, FeedWriter, Refusal, Status};

use super::Peer;
use crate::measure::{SetTotals, Tracer};
use crate::sharing::Item;
use crate::{DisconnectReason, NetReport, OnlineError, Party, PartyRoute};

/// What a party has told the peer of one of its paired members.
#[derive(Default)]
pub(crate) struct Pairing {
    /// As the party's host knows them, so that neither player can pass for another member.
    pub(crate) names: [String; 2],
    /// The one match that may begin. With none, being ready has no effect yet.
    pub(crate) permit: Option<Permit>,
    /// What the player has declined, or cannot use. The party does the fetching.
    pub(crate) declined: Option<Item>,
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

/// What a member's peers hand on from turn to turn, so that its report and its trace cover them all.
#[derive(Default)]
pub(crate) struct EarlierTurns {
    totals: SetTotals,
    tracer: Option<Tracer>,
    /// The report as the last turn ended. There is none until one has had a match.
    report: Option<NetReport>,
    pub(crate) route: Option<PartyRoute>,
}

impl EarlierTurns {
    /// The figures so far, with those of the `present` turn.
    pub(crate) fn report(&self, present: Option<&Peer>) -> Option<NetReport> {
        let Some(peer) = present.filter(|peer| peer.match_number() > 0) else { return self.report };
        let (mut net, earlier) = (peer.net_report(), self.report.unwrap_or_default());
        net.sent_packets += earlier.sent_packets;
        net.sent_bytes += earlier.sent_bytes;
        net.desyncs += earlier.desyncs;
        Some(net)
    }
}

impl Peer {
    /// If this guest's host has turned out to have a party, begins to join that. Ask once the peer
    /// has ended, and go on with the party in its place.
    pub fn follow_to_party(&mut self) -> Option<Result<Party, OnlineError>> {
        let refused = Status::Closed(CloseReason::Refused(Refusal::Party));
        let destination =
            self.destination().filter(|_| self.connection.endpoint.status() == refused)?;
        let destination = destination.clone();
        // After a crash it holds the token by which the party's host knows this player.
        self.rejoin.file = None;
        Some(Party::join(self.sharing.own_library().clone(), self.current_settings(), destination))
    }

    /// Whether this peer plays a turn in a party, whose host decides the options.
    pub fn is_in_party(&self) -> bool {
        self.pairing.is_some()
    }

    /// In a party, the route to the opponent once one works.
    pub fn party_route(&self) -> Option<PartyRoute> {
        self.pairing.as_ref()?.route
    }

    pub(crate) fn feed(&self) -> &FeedWriter {
        &self.spectators.feed
    }

    /// Goes on with the figures and the trace of the turns before.
    pub(crate) fn follow(&mut self, earlier: &mut EarlierTurns) {
        self.totals = std::mem::take(&mut earlier.totals);
        self.totals.change_link();
        self.tracer = earlier.tracer.take().or(self.tracer.take());
    }

    /// Ends the match under way where it stands, with no goodbye.
    pub(crate) fn abandon(&mut self) {
        self.finish_match();
        self.disconnect(DisconnectReason::left());
    }

    /// Hands the figures and the trace on to the next turn.
    pub(crate) fn retire(mut self, earlier: &mut EarlierTurns) {
        earlier.report = earlier.report(Some(&self));
        earlier.route = self.party_route().or(earlier.route);
        self.retire_match();
        earlier.totals = self.totals;
        earlier.tracer = self.tracer;
    }

    /// Outside a party, the players need nobody's leave.
    pub(super) fn may_start_match(&self) -> bool {
        self.pairing.as_ref().is_none_or(|pairing| {
            let next = self.lobby.matches_started + 1;
            pairing.permit.is_some_and(|permit| permit.number == next)
        })
    }

    /// A pair who play several sets in a row keep their connection, and each set has its own score.
    pub(super) fn take_score_from_party(&mut self) {
        if let Some(permit) = self.pairing.as_ref().and_then(|pairing| pairing.permit) {
            self.set.score = permit.score.map(u32::from);
        }
    }
}
