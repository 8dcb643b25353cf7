//! What a player and a spectator have in common, so that one loop and one screen can follow either.

use std::time::Duration;

use hindsight_play::{Cue, Match, MatchSetup, RenderFrame};
use hindsight_sim::Input;

use crate::{DisconnectReason, MatchResult, Peer, Report, Sharing, SpectatorClient, Waiter};

/// A participant is updated at least this often. That is often enough for the parts that name no
/// time of their own: the graphs, spectators, a room, STUN, and lookups on other threads.
pub(crate) const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(20);

/// What a player or a spectator is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It is finding the address of a host's name, or a server's.
    LookingUp,
    /// It is shaking hands with the host, or asking a server for a seat.
    Connecting,
    /// A host is waiting for a guest.
    Listening,
    /// Both are here, before a match or after one.
    Lobby,
    /// A match is under way.
    Playing,
    /// It is saying goodbye.
    Leaving,
    /// It is over; see [`Peer::disconnect_reason`].
    Ended,
}

/// A [`Peer`] or a [`SpectatorClient`].
pub trait Participant: Send + 'static {
    /// Does all that is due at `now`. `read_input` is given each tick's own time, on the same clock.
    /// A spectator never calls it.
    fn update(&mut self, now: Duration, read_input: impl FnMut(Duration) -> Input);
    /// When `update` is next needed, unless a datagram or a command comes first.
    fn poll_timeout(&self) -> Duration;
    /// When the next tick of a running match is due.
    fn next_tick(&self) -> Option<Duration>;
    /// What to sleep on until then.
    fn waiter(&self) -> Waiter;
    /// The match under way or the last one, and its setup.
    fn latest_match(&self) -> Option<(&Match, &MatchSetup)>;
    /// Says goodbye, or stops waiting. Keep updating until [`Activity::Ended`].
    fn leave(&mut self);
    /// Queues the news that this game has panicked, for [`crash::announce`](crate::crash::announce).
    /// It is false if there is no opponent left to tell.
    fn begin_crash_notice(&mut self) -> bool {
        false
    }
    /// What it is doing.
    fn activity(&self) -> Activity;
    /// Why it ended, from the moment that is known.
    fn disconnect_reason(&self) -> Option<&DisconnectReason>;
    /// What to draw. Ask once for each displayed frame.
    fn render_frame(&mut self) -> Option<RenderFrame>;
    /// Whether it must be drawn with left and right swapped, because of the side that a player chose.
    fn is_mirrored(&self) -> bool {
        false
    }
    /// The sounds and effects to start or cancel. Ask once for each displayed frame.
    fn cues(&mut self) -> Vec<Cue>;
    /// The oldest message that has not been shown.
    fn take_notice(&mut self) -> Option<String>;
    /// The results so far, in the order played.
    fn results(&self) -> &[MatchResult];
    /// Each side's wins in the set.
    fn score(&self) -> [u32; 2];
    /// The report of the run.
    fn report(&self) -> Report;
    /// The fighters and rules that its connection has brought, and those on their way.
    fn sharing(&self) -> &Sharing;
    /// The same, to answer an offer.
    fn sharing_mut(&mut self) -> &mut Sharing;
}

impl Participant for Peer {
    fn update(&mut self, now: Duration, read_input: impl FnMut(Duration) -> Input) {
        self.update_timed(now, read_input);
    }

    fn poll_timeout(&self) -> Duration {
        Peer::poll_timeout(self)
    }

    fn next_tick(&self) -> Option<Duration> {
        Peer::next_tick(self)
    }

    fn waiter(&self) -> Waiter {
        self.connection.socket.waiter.clone()
    }

    fn latest_match(&self) -> Option<(&Match, &MatchSetup)> {
        self.set.latest().map(|latest| (latest.game(), &latest.setup))
    }

    fn leave(&mut self) {
        Peer::leave(self);
    }

    fn begin_crash_notice(&mut self) -> bool {
        Peer::begin_crash_notice(self)
    }

    fn activity(&self) -> Activity {
        Peer::activity(self)
    }

    fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        Peer::disconnect_reason(self)
    }

    fn render_frame(&mut self) -> Option<RenderFrame> {
        Peer::render_frame(self)
    }

    fn is_mirrored(&self) -> bool {
        Peer::is_mirrored(self)
    }

    fn cues(&mut self) -> Vec<Cue> {
        Peer::cues(self)
    }

    fn take_notice(&mut self) -> Option<String> {
        Peer::take_notice(self)
    }

    fn results(&self) -> &[MatchResult] {
        Peer::results(self)
    }

    fn score(&self) -> [u32; 2] {
        Peer::score(self)
    }

    fn report(&self) -> Report {
        Peer::report(self)
    }

    fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    fn sharing_mut(&mut self) -> &mut Sharing {
        &mut self.sharing
    }
}

impl Participant for SpectatorClient {
    fn update(&mut self, now: Duration, _: impl FnMut(Duration) -> Input) {
        SpectatorClient::update(self, now);
    }

    fn poll_timeout(&self) -> Duration {
        SpectatorClient::poll_timeout(self)
    }

    fn next_tick(&self) -> Option<Duration> {
        SpectatorClient::next_tick(self)
    }

    fn waiter(&self) -> Waiter {
        self.socket.waiter.clone()
    }

    fn latest_match(&self) -> Option<(&Match, &MatchSetup)> {
        self.set.latest().map(|latest| (&latest.game, &latest.setup))
    }

    fn leave(&mut self) {
        SpectatorClient::leave(self);
    }

    fn activity(&self) -> Activity {
        SpectatorClient::activity(self)
    }

    fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        SpectatorClient::disconnect_reason(self)
    }

    fn render_frame(&mut self) -> Option<RenderFrame> {
        SpectatorClient::render_frame(self)
    }

    fn cues(&mut self) -> Vec<Cue> {
        SpectatorClient::cues(self)
    }

    fn take_notice(&mut self) -> Option<String> {
        SpectatorClient::take_notice(self)
    }

    fn results(&self) -> &[MatchResult] {
        SpectatorClient::results(self)
    }

    fn score(&self) -> [u32; 2] {
        SpectatorClient::score(self)
    }

    fn report(&self) -> Report {
        SpectatorClient::report(self)
    }

    fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    fn sharing_mut(&mut self) -> &mut Sharing {
        &mut self.sharing
    }
}
