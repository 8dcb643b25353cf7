//! What a screen, or a report, can read from a party.

use std::time::Duration;

use hindsight_netcode::Route;
use hindsight_play::{Cue, Match, MatchSetup, RenderFrame};
use hindsight_sim::Input;

use super::{Member, MemberId, Party, PartyRoute, PartyState, Stage};
use crate::watched_match::WatchedMatch;
use crate::{
    Activity, Destination, DisconnectReason, MatchResult, NetReport, Participant, Peer,
    PeerSettings, Report, Sharing, Waiter,
};

/// The host sends ten times a second, so a silence this long is worth a countdown.
const COUNTDOWN_AFTER: Duration = Duration::from_secs(1);

impl Party {
    /// The party as its host last described it. After the end, it has the final standings.
    pub fn state(&self) -> Option<&PartyState> {
        self.state.as_ref()
    }

    /// Which member this side is, once it has been let in.
    pub fn me(&self) -> Option<MemberId> {
        self.me
    }

    pub(super) fn own_member(&self) -> Option<&Member> {
        self.state.as_ref()?.member(self.me?)
    }

    /// Whether this side hosts the party.
    pub fn is_host(&self) -> bool {
        self.destination.is_none()
    }

    /// What a member has joined.
    pub fn destination(&self) -> Option<&Destination> {
        self.destination.as_ref()
    }

    /// This member's peer, while it is their turn and the connection to the opponent lasts.
    pub fn peer(&self) -> Option<&Peer> {
        self.turn.as_ref().map(|turn| &turn.peer).filter(|it| it.disconnect_reason().is_none())
    }

    /// A number that changes whenever [`Self::peer`] is another peer.
    pub fn pairing(&self) -> Option<u32> {
        self.peer().and(self.turn.as_ref()).map(|turn| turn.pairing)
    }

    /// See [`Self::preferences_mut`].
    pub fn preferences(&self) -> &PeerSettings {
        &self.settings
    }

    /// Whether a match between two others is on show.
    pub fn is_watching(&self) -> bool {
        self.peer().is_none() && self.watching.set.is_playing()
    }

    /// Which match of the evening is being watched, or was last, from 1; 0 before the first.
    pub fn watched_match(&self) -> u32 {
        self.watching.number
    }

    /// Whether it is running through frames that are too old to show.
    pub fn is_catching_up(&self) -> bool {
        self.watching.set.playing().is_some_and(|watched| watched.is_catching_up)
    }

    /// While the host is silent, the time until this side gives up on it.
    pub fn countdown(&self) -> Option<Duration> {
        let silence = self.role.link().filter(|_| self.is_joined())?.silence(self.now);
        (silence >= COUNTDOWN_AFTER).then(|| self.settings.timeout.saturating_sub(silence))
    }

    /// The figures of the matches that this member has played, or with none, of its link to the host.
    pub fn net_report(&self) -> NetReport {
        let own = self.turn.as_ref().map(|turn| &turn.peer);
        let mut net = self.earlier_turns.report(own).unwrap_or_else(|| {
            let mut net = NetReport::default();
            net.set_link(&self.role.link().map(|link| link.stats()).unwrap_or_default());
            net
        });
        let route = own.and_then(Peer::party_route).or(self.earlier_turns.route);
        net.route =
            route.map(|it| if it == PartyRoute::Direct { Route::Direct } else { Route::Relay });
        net.desyncs += self.results.disagreements;
        net
    }
}

impl Participant for Party {
    fn update(&mut self, now: Duration, read_input: impl FnMut(Duration) -> Input) {
        self.run(now, read_input);
    }

    fn poll_timeout(&self) -> Duration {
        self.next_timeout()
    }

    fn next_tick(&self) -> Option<Duration> {
        match self.peer() {
            Some(peer) => peer.next_tick(),
            None => self.watching.next_tick(),
        }
    }

    fn waiter(&self) -> Waiter {
        self.socket.waiter.clone()
    }

    fn latest_match(&self) -> Option<(&Match, &MatchSetup)> {
        match self.peer() {
            Some(peer) => peer.latest_match(),
            None => self.watching.set.latest().map(|watched| (&watched.game, &watched.setup)),
        }
    }

    fn leave(&mut self) {
        self.end(DisconnectReason::left());
    }

    fn begin_crash_notice(&mut self) -> bool {
        self.turn.as_mut().is_some_and(|turn| turn.peer.begin_crash_notice())
    }

    fn activity(&self) -> Activity {
        match &self.stage {
            Stage::Resolving(resolver) => resolver.activity(),
            Stage::Leaving { .. } if self.has_told_everyone() => Activity::Ended,
            Stage::Leaving { .. } => Activity::Leaving,
            _ if self.me.is_none() || self.state.is_none() => Activity::Connecting,
            _ if self.is_in_match() => Activity::Playing,
            _ if self.role.host().is_some_and(|host| host.member_count() == 1) => {
                Activity::Listening
            }
            _ => Activity::Lobby,
        }
    }

    fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        match &self.stage {
            Stage::Leaving { reason, .. } => Some(reason),
            _ => None,
        }
    }

    fn render_frame(&mut self) -> Option<RenderFrame> {
        if let Some(peer) = self.peer_mut() {
            return peer.render_frame();
        }
        let blend = self.watching.player.tick_fraction();
        Some(self.watching.set.latest_mut()?.game.render_frame(blend))
    }

    fn is_mirrored(&self) -> bool {
        self.peer().is_some_and(Peer::is_mirrored)
    }

    fn cues(&mut self) -> Vec<Cue> {
        let watched = self.watching.set.latest_mut().map(WatchedMatch::cues).unwrap_or_default();
        self.peer_mut().map_or(watched, Peer::cues)
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notices.pop_front()
    }

    fn results(&self) -> &[MatchResult] {
        &self.results.list
    }

    fn score(&self) -> [u32; 2] {
        self.peer().map_or(self.watching.set.score, Peer::score)
    }

    fn report(&self) -> Report {
        let mut report = Report::new(self.disconnect_reason(), self.results(), self.net_report());
        report.log.clone_from(&self.newest_log);
        report
    }

    fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    fn sharing_mut(&mut self) -> &mut Sharing {
        &mut self.sharing
    }
}
