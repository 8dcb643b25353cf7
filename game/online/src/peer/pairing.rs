//! A peer inside a party, which says who the players are and when they may begin a match.

use hindsight_data::{Library, printable};
use hindsight_netcode::{CloseReason, FeedWriter, Refusal, Status};

use super::Peer;
use crate::lobby::DataMismatch;
use crate::measure::{SetTotals, Tracer};
use crate::{DisconnectReason, NetReport, OnlineError, Party, PartyRoute};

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
        Some(Party::join(self.library.clone(), self.current_settings(), destination))
    }

    /// Whether this peer plays a turn in a party, whose host decides the options.
    pub fn is_in_party(&self) -> bool {
        self.pairing.is_some()
    }

    /// In a party, the route to the opponent once one works.
    pub fn party_route(&self) -> Option<PartyRoute> {
        self.pairing.as_ref()?.route
    }

    /// Why a party's host, who has the fighters with these digests, cannot referee this side's.
    pub(crate) fn objection_of_host(&self, digests: &[u64]) -> Option<String> {
        let id = self.player(self.side())?.fighter;
        let is_known =
            self.lobby.digests().of_fighter(id).is_some_and(|own| digests.contains(&own));
        (!is_known).then(|| {
            let file = printable(&Library::moves_path(id));
            format!("The party's host does not have your {file}, so choose another fighter.")
        })
    }

    /// Why this side cannot play the opponent's fighter, though the party's host could.
    pub(crate) fn lack_of_opponents_fighter(&self, host_digests: &[u64]) -> Option<String> {
        let fighter = &self.lobby.pick_of(self.side().other())?.fighter;
        let is_the_hosts = fighter.digest.is_some_and(|digest| host_digests.contains(&digest));
        let mismatch =
            DataMismatch::of_fighter(&self.lobby.digests().choice(&fighter.id), fighter)?;
        // An opponent who is only looking through the roster has not chosen it.
        let is_chosen = self.is_blind_pick() || self.lobby.is_ready(self.side().other());
        (is_the_hosts && is_chosen).then(|| mismatch.to_string())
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
