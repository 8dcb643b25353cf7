//! What a screen, or a report, can read from a peer.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{LinkStats, MAX_INPUT_DELAY, Phase, SessionStats, Stutter};
use hindsight_sim::{FRAMES_PER_SECOND, Outcome, Side, data::Options};

use super::{Peer, SETTLE_PATIENCE};
use crate::duel::Duel;
use crate::{
    Delay, Destination, Ending, Invitation, MatchResult, NetReport, Report, Sample, invitation,
};
use hindsight_play::{Cue, Match, RenderFrame};

/// A silence shorter than this is not worth a countdown.
const COUNTDOWN_AFTER: Duration = Duration::from_millis(500);

/// What a peer is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It is finding the address of a host's name, or a server's.
    LookingUp,
    /// It is calling the host, or a server.
    Connecting,
    /// A host is waiting for a guest.
    Listening,
    /// Both are here, before a match or after one.
    Lobby,
    /// A match is under way.
    Playing,
    /// Saying goodbye.
    Leaving,
    /// It is over; see [`Peer::ending`].
    Ended,
}

/// One player, as the lobby shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat<'a> {
    /// Safe to show.
    pub name: &'a str,
    /// The id of their choice, which this side may lack.
    pub fighter: &'a str,
    /// Whether they are ready for the next match.
    pub ready: bool,
    /// Their input delay, in frames.
    pub delay: u32,
}

impl Peer {
    /// What this peer is doing.
    pub fn activity(&self) -> Activity {
        match &self.approach {
            _ if self.ending.is_some() && self.has_parted() && self.has_wound_up() => {
                Activity::Ended
            }
            _ if self.ending.is_some() => Activity::Leaving,
            Some(approach) if approach.is_looking_up() => Activity::LookingUp,
            Some(_) => Activity::Connecting,
            _ if self.is_playing() => Activity::Playing,
            _ if self.lobby.theirs.is_some() => Activity::Lobby,
            _ if self.side == Side::P1 => Activity::Listening,
            _ => Activity::Connecting,
        }
    }

    /// How the connection ended, from the moment that is known.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The host is P1.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The address to which this side's socket is bound.
    pub fn local_address(&self) -> SocketAddr {
        self.local_address
    }

    /// What a guest is joining.
    pub fn destination(&self) -> Option<&Destination> {
        self.destination.as_ref()
    }

    /// The addresses to give a friend, the most useful first. It asks the system, so keep the answer.
    pub fn invitations(&self) -> Vec<Invitation> {
        invitation::invitations(self.local_address)
    }

    /// A player; the opponent only once they have arrived.
    pub fn player(&self, side: Side) -> Option<Seat<'_>> {
        let card = self.lobby.card_of(side)?;
        let ready = if side == self.side { self.lobby.ready } else { self.lobby.they_are_ready() };
        Some(Seat { name: &card.name, fighter: &card.fighter.id, ready, delay: card.input_delay })
    }

    /// Both players' names. The opponent's is empty until they have arrived.
    pub fn names(&self) -> [String; 2] {
        Side::BOTH
            .map(|side| self.player(side).map(|seat| seat.name.to_owned()).unwrap_or_default())
    }

    /// The id of the host's stage, which a guest may lack. During a match, that match's.
    pub fn stage(&self) -> &str {
        match self.duel.as_ref().filter(|_| self.is_playing()) {
            Some(duel) => &duel.start.stage,
            None => &self.lobby.card_of(Side::P1).unwrap_or(&self.lobby.mine).stage,
        }
    }

    /// The host's options.
    pub fn options(&self) -> Options {
        self.lobby.card_of(Side::P1).unwrap_or(&self.lobby.mine).options
    }

    /// Why no match can start with the present fighters, as a sentence that names the file.
    pub fn obstacle(&self) -> Option<String> {
        self.lobby.obstacle().map(|obstacle| obstacle.sentence)
    }

    /// Ping, jitter, loss and traffic.
    pub fn link(&self) -> LinkStats {
        self.endpoint.stats()
    }

    /// The input delay that suits the link now.
    pub fn suggested_delay(&self) -> u32 {
        hindsight_netcode::suggested_delay(
            &self.link(),
            FRAMES_PER_SECOND,
            self.settings.max_rollback,
        )
    }

    /// The delay that was asked for.
    pub fn delay(&self) -> Delay {
        self.settings.delay
    }

    /// The input delay of the match under way, or else of one that would start now.
    pub fn input_delay(&self) -> u32 {
        let playing = self.duel.as_ref().filter(|_| self.is_playing());
        playing.map_or_else(|| self.next_delay(), |duel| duel.session.config().input_delay)
    }

    pub(crate) fn next_delay(&self) -> u32 {
        match self.settings.delay {
            Delay::Auto => self.suggested_delay(),
            Delay::Frames(frames) => frames.min(MAX_INPUT_DELAY),
        }
    }

    /// Which match of the set is under way or was last played, from 1; 0 before the first.
    pub fn match_number(&self) -> u32 {
        self.duel.as_ref().map_or(0, |duel| duel.start.number)
    }

    /// The match under way, or the last one.
    pub fn current_match(&self) -> Option<&Match> {
        self.duel.as_ref().map(Duel::game)
    }

    /// What to draw. Ask once for each displayed frame.
    pub fn render_frame(&mut self) -> Option<RenderFrame> {
        self.duel.as_mut().map(Duel::render_frame)
    }

    /// The sounds and effects to start or cancel. Ask once for each displayed frame.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.duel.as_mut().map(Duel::cues).unwrap_or_default()
    }

    /// The counts of the match under way, or the last one.
    pub fn session_stats(&self) -> SessionStats {
        self.duel.as_ref().map(|duel| duel.session.stats()).unwrap_or_default()
    }

    /// While the opponent is silent or stuck, the time until this side gives up.
    pub fn countdown(&self) -> Option<Duration> {
        let (now, timeout) = (self.saboteur.now, self.settings.timeout);
        let silence = self.endpoint.silence(now);
        let idle =
            self.duel.as_ref().filter(|_| self.is_playing()).map(|duel| now - duel.progress_at);
        let stuck = idle.unwrap_or_default().saturating_sub(SETTLE_PATIENCE);
        let waited = silence.max(stuck);
        (self.ending.is_none() && waited >= COUNTDOWN_AFTER).then(|| timeout.saturating_sub(waited))
    }

    /// Why the match is not smooth, if it is not.
    pub fn stutter(&self) -> Option<Stutter> {
        let duel = self
            .duel
            .as_ref()
            .filter(|duel| !duel.is_closed && duel.session.phase() == Phase::Running)?;
        Stutter::diagnose(&duel.session.stats(), &self.link())
    }

    /// The last ten seconds, oldest first.
    pub fn history(&self) -> &VecDeque<Sample> {
        &self.history.samples
    }

    /// The matches of this set.
    pub fn results(&self) -> &[MatchResult] {
        &self.results
    }

    /// Each side's wins in this set.
    pub fn score(&self) -> [u32; 2] {
        let wins = |side| {
            self.results.iter().filter(|result| result.winner == Some(Outcome::Win(side))).count()
        };
        Side::BOTH.map(|side| wins(side) as u32)
    }

    /// This side's figures, over the whole set.
    pub fn net_report(&self) -> NetReport {
        let mut net = self.earlier;
        net.add_match(&self.session_stats());
        net.set_link(&self.link());
        net.input_delay = self
            .duel
            .as_ref()
            .map_or_else(|| self.next_delay(), |duel| duel.session.config().input_delay);
        net.route = self.routes().map(|routes| routes.chosen);
        net.desyncs = self.duel.as_ref().and_then(Duel::desync).is_some().into();
        net
    }

    /// The report of the run. Before its end, it reads as if the player had just left.
    pub fn report(&self) -> Report {
        Report::new(
            self.ending.as_ref().unwrap_or(&Ending::left()),
            self.results.clone(),
            self.net_report(),
        )
    }

    pub(crate) fn duel(&self) -> Option<&Duel> {
        self.duel.as_ref()
    }
}
