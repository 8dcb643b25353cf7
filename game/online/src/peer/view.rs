//! What a screen, or a report, can read from a peer.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{LinkStats, SessionStats, StutterCause};
use hindsight_play::{Cue, Match, RenderFrame};
use hindsight_sim::data::Options;
use hindsight_sim::{Frame, Side};

use super::Peer;
use super::connection::ConnectionState;
use super::update::SETTLE_TIMEOUT;
use crate::join_address::join_addresses;
use crate::lobby::{Pick, worn_palettes};
use crate::online_match::OnlineMatch;
use crate::{
    Activity, Destination, DisconnectReason, JoinAddress, MatchResult, NetReport, Report, Sample,
};

/// A silence shorter than this is not worth a countdown.
const COUNTDOWN_AFTER: Duration = Duration::from_millis(500);

/// One player, as the lobby shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobbyPlayer<'a> {
    /// Their name, safe to show.
    pub name: &'a str,
    /// The id of their fighter, which this side may lack. It is empty while it is hidden. Once another
    /// version of a fighter has arrived, this is the id that it has on this side.
    pub fighter: &'a str,
    /// The colours that they will wear, from 0.
    pub palette: u8,
    /// Whether they are ready for the next match.
    pub ready: bool,
    /// Their input delay, in frames.
    pub delay: u32,
    /// Whether a blind pick hides their fighter and colours from this side.
    pub is_hidden: bool,
    /// Whether the other player lacks their fighter, or has only another version of it.
    pub is_fighter_missing: bool,
    /// Whether the other player has declined it, or cannot use it.
    pub is_fighter_declined: bool,
    /// The id of the stage that they ask for, which this side may lack.
    pub stage: Option<&'a str>,
    /// Whether the other player lacks that stage.
    pub is_stage_missing: bool,
    /// Whether they have yet to leave the last match's result. If they are ready, they want a rematch.
    pub is_at_result: bool,
    /// Whether a menu is open over their screen.
    pub is_in_menu: bool,
}

impl Peer {
    /// What this peer is doing.
    pub fn activity(&self) -> Activity {
        match &self.connection.state {
            _ if self.is_searching() => Activity::Listening,
            ConnectionState::Resolving(resolver) => resolver.activity(),
            ConnectionState::Waiting | ConnectionState::Connected => {
                if self.set.is_playing() {
                    Activity::Playing
                } else if self.lobby.has_opponent() {
                    Activity::Lobby
                } else if self.side() == Side::P1 && !self.rejoin.has_interrupted_set() {
                    Activity::Listening
                } else {
                    Activity::Connecting
                }
            }
            ConnectionState::Disconnected(_) if self.has_said_goodbye() => Activity::Ended,
            ConnectionState::Leaving(_) if self.has_told_everyone() => Activity::Ended,
            ConnectionState::Disconnected(_) | ConnectionState::Leaving(_) => Activity::Leaving,
        }
    }

    pub(super) fn is_disconnected(&self) -> bool {
        self.disconnect_reason().is_some()
    }

    /// Whether the goodbye to the opponent is over, and the referee has ruled.
    pub(super) fn has_said_goodbye(&self) -> bool {
        self.connection.is_endpoint_closed() && !self.awaits_ruling()
    }

    /// Whether the spectators, the server and the router have been told too.
    fn has_told_everyone(&self) -> bool {
        self.has_said_goodbye()
            && self.spectators() == 0
            && self.is_out_of_room()
            && self.reachability.is_closed()
    }

    /// Why the connection ended, from the moment that is known.
    pub fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        Some(&self.connection.disconnect_state()?.reason)
    }

    /// The side that this peer plays. The host is P1.
    pub fn side(&self) -> Side {
        self.lobby.side()
    }

    /// The address to which this side's socket is bound.
    pub fn local_address(&self) -> SocketAddr {
        self.connection.socket.address
    }

    /// What a guest is joining.
    pub fn destination(&self) -> Option<&Destination> {
        self.connection.destination.as_ref()
    }

    /// The addresses to give a friend, the most useful first. It asks the system, so keep the answer.
    pub fn join_addresses(&self) -> Vec<JoinAddress> {
        join_addresses(self.local_address())
    }

    /// A player; the opponent only once they have arrived.
    pub fn player(&self, side: Side) -> Option<LobbyPlayer<'_>> {
        let state = self.lobby.state_of(side)?;
        let is_blind = self.is_blind_pick() && !self.set.is_playing();
        let picks = Side::BOTH
            .map(|each| self.lobby.pick_of(each).filter(|_| each == self.side() || !is_blind));
        Some(LobbyPlayer {
            name: self.pairing.as_ref().map_or(&state.name, |pairing| &pairing.names[side]),
            fighter: picks[side].map_or("", |Pick { fighter, .. }| {
                self.lobby.digests().local_id(fighter).unwrap_or(&fighter.id)
            }),
            palette: worn_palettes(picks)[side],
            ready: self.lobby.is_ready(side),
            delay: state.input_delay,
            is_hidden: picks[side].is_none(),
            is_fighter_missing: picks[side].is_some() && self.lobby.is_fighter_missing(side),
            is_fighter_declined: picks[side].is_some() && self.lobby.is_fighter_declined(side),
            stage: self.lobby.stage_asked_for(side),
            is_stage_missing: self.lobby.is_stage_missing(side),
            is_at_result: self.lobby.choices_of(side)?.is_at_result,
            is_in_menu: state.is_in_menu,
        })
    }

    /// Both players' names. The opponent's is empty until they have arrived.
    pub fn names(&self) -> [String; 2] {
        Side::BOTH.map(|side| self.player(side).map_or("", |player| player.name).to_owned())
    }

    /// The id of the next match's stage, which a guest may lack. During a match, that match's.
    pub fn stage(&self) -> &str {
        match self.set.playing() {
            Some(playing) => &playing.setup.stage,
            None => self.lobby.next_stage(),
        }
    }

    /// The host's options.
    pub fn options(&self) -> Options {
        self.lobby.choices.options
    }

    /// Why no match can start with the present fighters, as a sentence that names the file.
    pub fn data_mismatch(&self) -> Option<String> {
        let mismatch = self.lobby.data_mismatch()?;
        Some(self.failed_transfer().map_or_else(|| mismatch.to_string(), |reason| reason.sentence))
    }

    /// Ping, jitter, loss and traffic.
    pub fn link(&self) -> LinkStats {
        self.connection.endpoint.stats()
    }

    /// Which match of the set is under way or was last played, from 1; 0 before the first.
    pub fn match_number(&self) -> u32 {
        self.set.latest().map_or(0, |latest| latest.number)
    }

    /// The match under way, or the last one.
    pub fn current_match(&self) -> Option<&Match> {
        self.set.latest().map(OnlineMatch::game)
    }

    /// What to draw. Ask once for each displayed frame.
    pub fn render_frame(&mut self) -> Option<RenderFrame> {
        self.set.latest_mut().map(OnlineMatch::render_frame)
    }

    /// The sounds and effects to start or cancel. Ask once for each displayed frame.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.set.latest_mut().map(|latest| latest.game_mut().cues()).unwrap_or_default()
    }

    /// The counts of the match under way, or the last one.
    pub fn session_stats(&self) -> SessionStats {
        self.set.latest().map(|latest| latest.session.stats()).unwrap_or_default()
    }

    pub(super) fn desync_frame(&self) -> Option<Frame> {
        self.set.latest()?.desync_frame()
    }

    /// While the opponent is silent or stalled, the time until this side gives up.
    pub fn countdown(&self) -> Option<Duration> {
        let now = self.clock.now();
        let idle =
            self.set.playing().map_or(self.reveal_wait(now), |playing| playing.idle_time(now));
        let stalled = idle.saturating_sub(SETTLE_TIMEOUT);
        let waited = self.connection.endpoint.silence(now).max(stalled);
        if self.is_disconnected() || waited < COUNTDOWN_AFTER {
            return None;
        }
        Some(self.settings.timeout.saturating_sub(waited))
    }

    /// Why the match is not smooth, if it is not.
    pub fn stutter(&self) -> Option<StutterCause> {
        let running = self.set.playing().filter(|playing| playing.is_running())?;
        StutterCause::diagnose(&running.session.stats(), &self.link())
    }

    /// The last ten seconds, oldest first.
    pub fn history(&self) -> &VecDeque<Sample> {
        &self.history.samples
    }

    /// The results of this set's matches.
    pub fn results(&self) -> &[MatchResult] {
        &self.set.results
    }

    /// Each side's wins in this set.
    pub fn score(&self) -> [u32; 2] {
        self.set.score
    }

    /// This side's figures, over the whole set.
    pub fn net_report(&self) -> NetReport {
        let mut net = self.totals.report(&self.session_stats(), &self.link());
        net.input_delay = match self.set.latest() {
            Some(latest) => latest.session.input_delay(),
            None => self.input_delay(),
        };
        net.forced_delay = self.forced_delay();
        net.rollback_limit = self.settings.max_rollback;
        net.route = self.routes().map(|routes| routes.chosen);
        net.desyncs = self.desync_frame().is_some().into();
        net
    }

    /// The report of the run. Before its end, it reads as if the player had just left.
    pub fn report(&self) -> Report {
        Report::new(self.disconnect_reason(), self.results(), self.net_report())
    }
}
