//! A spectator's side of online play: finding the host, and showing match after match.

mod rejoin;
mod sharing;

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::{
    CloseReason, LinkStats, PlaybackStatus, Room, RoomStatus, Spectator, Status,
};
use hindsight_play::replay::Mode;
use hindsight_play::{Cue, Match, RenderFrame};
use hindsight_sim::{FRAMES_PER_SECOND, RULES_VERSION};

use crate::absence::{Absence, AbsenceDetector};
use crate::departure::Departure;
use crate::feed_header::FeedHeader;
use crate::match_set::MatchSet;
use crate::participant::HOUSEKEEPING_INTERVAL;
use crate::resolver::Resolver;
use crate::watched_match::WatchedMatch;
use crate::{
    Activity, Destination, DisconnectReason, EndKind, MatchResult, NetReport, OnlineError,
    PeerSettings, Report, Sharing, Socket,
};

/// The host sends four times a second, so a silence this long is worth a countdown.
const COUNTDOWN_AFTER: Duration = Duration::from_secs(1);

/// Watches a host's matches. Call [`SpectatorClient::update`] on every pass of the main loop, at any rate.
///
/// Of its settings it uses the password, the timeout, the number of matches, the replay folder, and
/// whether to accept fighters.
pub struct SpectatorClient {
    pub(crate) sharing: Sharing,
    /// The next match, while something that it needs is being fetched.
    awaited: Option<FeedHeader>,
    settings: PeerSettings,
    destination: Destination,
    pub(crate) socket: Socket,
    state: ClientState,
    /// The netcode's link to the host, once its addresses are known. It outlives the disconnection,
    /// to finish the goodbye and to give its figures.
    link: Option<Spectator<u8>>,
    pub(crate) set: MatchSet<WatchedMatch>,
    now: Duration,
    absences: AbsenceDetector,
    /// A time for which this side was away, until it has heard from the host again.
    absence: Option<Absence>,
    /// When the host was last heard, while this side is joining again because of its silence.
    host_heard_at: Option<Duration>,
    /// Why the host has no guest, if it has said.
    departure: Option<Departure>,
    notice: Option<String>,
}

enum ClientState {
    Resolving(Resolver),
    Watching,
    Disconnected(DisconnectReason),
}

impl SpectatorClient {
    /// Begins to watch the game at `destination`.
    pub fn watch(
        library: Arc<Library>,
        settings: PeerSettings,
        destination: Destination,
    ) -> Result<Self, OnlineError> {
        let socket = Socket::udp(None, 0, &settings)?;
        Ok(Self::open(library, settings, socket, destination))
    }

    pub(crate) fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        socket: Socket,
        destination: Destination,
    ) -> Self {
        Self {
            sharing: Sharing::new(library, &settings, socket.is_real()),
            awaited: None,
            settings,
            absences: AbsenceDetector::new(socket.is_real()),
            absence: None,
            host_heard_at: None,
            departure: None,
            notice: None,
            socket,
            state: ClientState::Resolving(Resolver::for_spectator(&destination)),
            destination,
            link: None,
            set: MatchSet::new(),
            now: Duration::ZERO,
        }
    }

    /// Does all that is due at `now`, a time since any fixed moment.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        self.check_absence();
        self.check_rejoin_timeout();
        self.poll_resolver();
        let Some(link) = &mut self.link else { return };
        link.receive(now, &mut self.socket.transport);
        if self.was_dropped_while_away() || self.has_lost_host() {
            return self.rejoin();
        }
        self.follow_host();
        self.receive_responses();
        if matches!(self.state, ClientState::Watching)
            && let Err(reason) = self.follow_feed()
        {
            self.disconnect(reason);
        }
        self.send_requests();
        if let Some(link) = &mut self.link {
            link.send(now, &mut self.socket.transport);
        }
        self.socket.transport.send_due(now, None);
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.set.playing().and(self.link.as_ref()?.next_tick())
    }

    pub(crate) fn poll_timeout(&self) -> Duration {
        let housekeeping = self.now + HOUSEKEEPING_INTERVAL;
        self.next_tick().map_or(housekeeping, |tick| tick.min(housekeeping))
    }

    /// Tells the spectator when the host's guest has gone.
    fn follow_host(&mut self) {
        let Some(link) = &self.link else { return };
        let is_connected = link.status() == Status::Connected;
        // The news waits for the match to end, as the picture is a little behind the host.
        if self.set.is_playing() {
            return;
        }
        let departure = Departure::decode(link.host_status());
        if departure != self.departure && is_connected {
            self.notice = departure.as_ref().map(Departure::sentence);
        }
        self.departure = departure;
    }

    fn poll_resolver(&mut self) {
        let ClientState::Resolving(resolver) = &mut self.state else { return };
        let config = self.settings.endpoint_config();
        match resolver.poll(self.now, &mut self.socket, &config) {
            Some(Ok(host)) => {
                let secret = self.socket.secret;
                self.link = Some(Spectator::new(config, secret, &host, FRAMES_PER_SECOND));
                self.state = ClientState::Watching;
            }
            Some(Err(reason)) => self.disconnect(reason),
            None => {}
        }
    }

    /// Plays the match under way, or starts the next. An error is the reason to stop watching.
    fn follow_feed(&mut self) -> Result<(), DisconnectReason> {
        let link = self.link.as_mut().expect("a spectator who is watching has a link");
        let room = self.socket.transport.room.as_ref();
        if let Some(RoomStatus::Over(_)) = room.map(Room::status) {
            link.leave();
        }
        if let Some(watched) = self.set.playing_mut().filter(|watched| !watched.is_interrupted) {
            let status = watched.advance(|game, state| link.advance(self.now, game, state));
            let was_cut_off = link.was_cut_off();
            return self.follow_playback(status, was_cut_off);
        }
        if let Some(header) = link.next_match() {
            let header = FeedHeader::decode(&header).filter(|it| it.rules_version == RULES_VERSION);
            self.awaited = Some(header.ok_or_else(DisconnectReason::invalid_feed)?);
        }
        if let Some(header) = self.fetch_for_awaited_match()? {
            return self.start_match(&header);
        }
        let link = self.link.as_ref().expect("a spectator who is watching has a link");
        let room = self.socket.transport.room.as_ref();
        let Status::Closed(close_reason) = link.status() else {
            if link.is_up_to_date() {
                // The host has no match under way, so one that was interrupted has ended.
                self.leave_missed_match();
                return self.check_set_complete();
            }
            return Ok(());
        };
        if let (CloseReason::PeerLeft | CloseReason::Left, Some(departure)) =
            (close_reason, &self.departure)
        {
            return Err(DisconnectReason::guest_gone(departure));
        }
        let has_lost_server = room.is_some_and(|room| room.is_silent(self.now));
        if has_lost_server && matches!(close_reason, CloseReason::Left | CloseReason::TimedOut) {
            return Err(DisconnectReason::server_lost());
        }
        let timeout = self.settings.timeout;
        Err(DisconnectReason::spectator_closed(close_reason, &self.destination, timeout))
    }

    fn follow_playback(
        &mut self,
        status: PlaybackStatus,
        was_cut_off: bool,
    ) -> Result<(), DisconnectReason> {
        match status {
            PlaybackStatus::Live | PlaybackStatus::CatchingUp => {}
            PlaybackStatus::Over { finished } => self.finish_match(finished || was_cut_off),
            PlaybackStatus::Desynced(frame) => {
                return Err(DisconnectReason::spectator_desync(frame));
            }
        }
        self.check_set_complete()
    }

    fn check_set_complete(&self) -> Result<(), DisconnectReason> {
        if !self.set.is_playing() && self.set.is_complete(self.settings.matches) {
            return Err(DisconnectReason::finished());
        }
        Ok(())
    }

    fn start_match(&mut self, header: &FeedHeader) -> Result<(), DisconnectReason> {
        let setup = header.setup(Mode::Online, &self.sharing.catalog().digests);
        let setup = setup.map_err(|_| DisconnectReason::invalid_feed())?;
        log::info!("spectator {}: {header}", self.socket.address);
        self.end_interrupted_match(&setup);
        self.set.score = header.score;
        let replays = self.settings.replays.as_deref();
        self.set.start_match(WatchedMatch::start(setup, self.sharing.library(), replays));
        Ok(())
    }

    /// If it `counts`, a match that is decided is played out.
    fn finish_match(&mut self, counts: bool) {
        self.set.finish_match(|watched| watched.close(counts));
    }

    /// The first reason stands.
    fn disconnect(&mut self, mut reason: DisconnectReason) {
        if self.disconnect_reason().is_some() {
            return;
        }
        if let Some(absence) = self.absence
            && matches!(reason.kind, EndKind::TimedOut | EndKind::Refused | EndKind::Failed)
        {
            reason = reason.after_absence(absence.length);
        }
        log::info!("spectator {}: disconnected ({})", self.socket.address, reason.sentence);
        self.finish_match(reason.kind != EndKind::Desync);
        self.state = ClientState::Disconnected(reason);
        self.sharing.restart_download();
        // The goodbye to the host goes through the relay, so it is sent before the seat is given up.
        if let Some(link) = &mut self.link {
            link.leave();
            link.send(self.now, &mut self.socket.transport);
        }
        if let Some(room) = &mut self.socket.transport.room {
            room.leave();
        }
    }

    /// Says goodbye, or stops waiting. Keep updating until [`Activity::Ended`], at most a second.
    pub fn leave(&mut self) {
        self.disconnect(DisconnectReason::left());
    }

    /// What it is doing. [`Activity::Lobby`] is the wait for the next match.
    pub fn activity(&self) -> Activity {
        match &self.state {
            ClientState::Resolving(resolver) => resolver.activity(),
            ClientState::Watching => {
                if self.link.as_ref().is_none_or(|link| link.status() == Status::Connecting) {
                    Activity::Connecting
                } else if self.set.is_playing() {
                    Activity::Playing
                } else {
                    Activity::Lobby
                }
            }
            ClientState::Disconnected(_) => {
                match self.socket.transport.room.as_ref().map(Room::status) {
                    Some(RoomStatus::Leaving) => Activity::Leaving,
                    _ => Activity::Ended,
                }
            }
        }
    }

    /// Whether it is running through frames that are too old to show.
    pub fn is_catching_up(&self) -> bool {
        self.set.playing().is_some_and(|watched| watched.is_catching_up)
    }

    /// Why it ended, from the moment that is known.
    pub fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        match &self.state {
            ClientState::Disconnected(reason) => Some(reason),
            ClientState::Resolving(_) | ClientState::Watching => None,
        }
    }

    /// The game that it watches.
    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    /// The match on show or the last one, with its stage's id and its players' names.
    pub fn current_match(&self) -> Option<(&Match, &str, &[String; 2])> {
        let WatchedMatch { game, setup, .. } = self.set.latest()?;
        Some((game, &setup.stage, &setup.names))
    }

    /// What to draw. Ask once for each displayed frame.
    pub fn render_frame(&mut self) -> Option<RenderFrame> {
        let blend = self.link.as_ref()?.tick_fraction();
        Some(self.set.latest_mut()?.game.render_frame(blend))
    }

    /// The sounds and effects to start. Ask once for each displayed frame.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.set.latest_mut().map(WatchedMatch::cues).unwrap_or_default()
    }

    /// A message that the spectator has not been shown.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take().or_else(|| self.set.latest_mut()?.game.take_notice())
    }

    /// The results of the matches that have been watched to their end.
    pub fn results(&self) -> &[MatchResult] {
        &self.set.results
    }

    /// Each side's wins in the players' set.
    pub fn score(&self) -> [u32; 2] {
        self.set.score
    }

    /// How many frames are held back, to hide an uneven link.
    pub fn buffer_frames(&self) -> u32 {
        self.link.as_ref().map_or(0, Spectator::buffer_frames)
    }

    /// Ping, jitter, loss and traffic.
    pub fn link(&self) -> LinkStats {
        self.link.as_ref().map(Spectator::stats).unwrap_or_default()
    }

    /// While the host is silent, the time until this side gives up.
    pub fn countdown(&self) -> Option<Duration> {
        let silence = match self.host_heard_at {
            Some(heard_at) if self.disconnect_reason().is_none() => self.now - heard_at,
            _ => self
                .link
                .as_ref()
                .filter(|link| link.status() == Status::Connected)?
                .silence(self.now),
        };
        (silence >= COUNTDOWN_AFTER).then(|| self.settings.timeout.saturating_sub(silence))
    }

    /// The report of the run. Before its end, it reads as if the spectator had just left.
    pub fn report(&self) -> Report {
        let reason = self.disconnect_reason();
        let mut net = NetReport::default();
        net.set_link(&self.link());
        net.desyncs = reason.is_some_and(|reason| reason.kind == EndKind::Desync).into();
        Report::new(reason, self.results(), net)
    }
}
