//! A spectator's whole side: finding the host, and showing match after match.

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::{
    Closed, LinkStats, Room, RoomStatus, Showing, Spectator, Status, Switchboard,
};
use hindsight_sim::{FRAMES_PER_SECOND, Outcome, State};

use super::billing::Billing;
use super::destination::Approach;
use super::line::endpoint_config;
use super::lobby::Digests;
use super::{
    Activity, Destination, EndKind, Ending, Line, MatchResult, NetReport, OnlineError,
    PeerSettings, Report,
};
use hindsight_play::replay::{Header, Mode};
use hindsight_play::{Cue, Match, RenderFrame};

/// The host speaks four times a second, so a silence this long is worth a countdown.
const COUNTDOWN_AFTER: Duration = Duration::from_secs(1);

/// The match on show, or the last one.
struct Show {
    billing: Billing,
    game: Match,
    state: State,
    showing: Showing,
}

impl Show {
    fn is_running(&self) -> bool {
        matches!(self.showing, Showing::Live | Showing::CatchingUp)
    }
}

/// Watches a host's matches. Call [`Onlooker::update`] on every pass of the main loop, at any rate.
///
/// Of its settings it uses the password, the timeout, the number of matches and the replay folder.
pub struct Onlooker {
    library: Arc<Library>,
    digests: Digests,
    settings: PeerSettings,
    destination: Destination,
    board: Switchboard,
    secret: [u8; 16],
    approach: Option<Approach>,
    spectator: Option<Spectator<u8>>,
    show: Option<Show>,
    results: Vec<MatchResult>,
    score: [u32; 2],
    ending: Option<Ending>,
    now: Duration,
}

impl Onlooker {
    /// Begins to watch the game at `destination`.
    pub fn watch(
        library: Arc<Library>,
        settings: PeerSettings,
        destination: Destination,
    ) -> Result<Self, OnlineError> {
        let line = Line::udp(None, 0, &settings)?;
        Ok(Self::open(library, settings, line, destination))
    }

    pub(super) fn open(
        library: Arc<Library>,
        settings: PeerSettings,
        line: Line,
        destination: Destination,
    ) -> Self {
        Self {
            digests: Digests::of(&library),
            library,
            settings,
            board: line.board,
            secret: line.secret,
            approach: Some(Approach::to(&destination, None)),
            destination,
            spectator: None,
            show: None,
            results: Vec::new(),
            score: [0; 2],
            ending: None,
            now: Duration::ZERO,
        }
    }

    /// Does all that is due at `now`, a time since any fixed moment.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        if let Some(approach) = &mut self.approach {
            let config = endpoint_config(&self.settings);
            let Some(arrival) = approach.poll(now, &mut self.board, &config, self.secret) else {
                return;
            };
            self.approach = None;
            match arrival {
                Ok(host) => {
                    self.spectator =
                        Some(Spectator::new(config, self.secret, &host, FRAMES_PER_SECOND))
                }
                Err(ending) => self.end(ending),
            }
        }
        let Some(mut spectator) = self.spectator.take() else { return };
        spectator.receive(now, &mut self.board);
        if self.ending.is_none()
            && let Err(ending) = self.follow(&mut spectator)
        {
            self.end(ending);
        }
        if self.ending.is_some() {
            spectator.leave();
        }
        spectator.send(now, &mut self.board);
        self.spectator = Some(spectator);
        self.board.send_due(now, None);
    }

    fn follow(&mut self, spectator: &mut Spectator<u8>) -> Result<(), Ending> {
        if let Some(RoomStatus::Over(_)) = self.board.room.as_ref().map(Room::status) {
            spectator.leave();
        }
        if let Some(show) = self.show.as_mut().filter(|show| show.is_running()) {
            show.showing = spectator.advance(self.now, &mut show.game, &mut show.state);
            return match show.showing {
                Showing::Live | Showing::CatchingUp => Ok(()),
                Showing::Over { finished } => self.close_match(finished),
                Showing::Desynced(frame) => {
                    self.close_match(false).and(Err(Ending::lost_the_thread(frame)))
                }
            };
        }
        if let Some(header) = spectator.next_match() {
            return self.begin(&header);
        }
        let Status::Closed(closed) = spectator.status() else { return Ok(()) };
        let has_lost_server = self.board.room.as_ref().is_some_and(|room| room.is_silent(self.now));
        Err(match closed {
            Closed::Left | Closed::TimedOut if has_lost_server => Ending::server_lost(),
            _ => Ending::of_watching(closed, &self.destination, self.settings.timeout),
        })
    }

    fn begin(&mut self, header: &[u8]) -> Result<(), Ending> {
        let billing = Billing::read(header).ok_or_else(Ending::unwatchable)?;
        let data = billing.data(&self.library, &self.digests).map_err(Ending::cannot_watch)?;
        let state = State::new(&data, billing.seed);
        let game = match &self.settings.replays {
            Some(folder) => {
                let names = billing.names.each_ref().map(String::as_str);
                let header =
                    Header::new(Mode::Online, names, &billing.start.stage, billing.seed, &data);
                Match::recorded(data, &header, self.library.files(), folder)
            }
            None => Match::new(data, state.clone()),
        };
        self.score = billing.score;
        self.show = Some(Show { billing, game, state, showing: Showing::Live });
        Ok(())
    }

    /// Enters the match in the results. It is an ending if that was the last one asked for.
    fn close_match(&mut self, finished: bool) -> Result<(), Ending> {
        let Some(show) = &mut self.show else { return Ok(()) };
        show.showing = Showing::Over { finished };
        let result = MatchResult::of(&mut show.game, finished);
        if let Some(Outcome::Win(side)) = result.winner {
            self.score[side] += 1;
        }
        self.results.push(result);
        if MatchResult::are_enough(&self.results, self.settings.matches) {
            return Err(Ending::finished());
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) {
        if self.show.as_ref().is_some_and(Show::is_running) {
            _ = self.close_match(false);
        }
        self.ending.get_or_insert(ending);
        self.approach = None;
        self.spectator.iter_mut().for_each(Spectator::leave);
        // The goodbye to the host goes through the relay, so it must leave before the seat does.
        self.spectator.iter_mut().for_each(|it| it.send(self.now, &mut self.board));
        self.board.room.iter_mut().for_each(Room::leave);
    }

    /// Says goodbye, or stops waiting. Keep updating until [`Activity::Ended`], at most a second.
    pub fn leave(&mut self) {
        self.end(Ending::left());
    }

    /// What it is doing. [`Activity::Lobby`] is the wait for the next match.
    pub fn activity(&self) -> Activity {
        let room = self.board.room.as_ref().map(Room::status);
        match (&self.approach, self.spectator.as_ref().map(Spectator::status)) {
            _ if self.ending.is_some() && room == Some(RoomStatus::Leaving) => Activity::Leaving,
            _ if self.ending.is_some() => Activity::Ended,
            (Some(approach), _) if approach.is_looking_up() => Activity::LookingUp,
            (_, None | Some(Status::Connecting)) => Activity::Connecting,
            _ if self.show.as_ref().is_some_and(Show::is_running) => Activity::Playing,
            _ => Activity::Lobby,
        }
    }

    /// Whether it is running through frames that are too old to show.
    pub fn is_catching_up(&self) -> bool {
        self.show.as_ref().is_some_and(|show| show.showing == Showing::CatchingUp)
    }

    /// How it ended, from the moment that is known.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// What it watches.
    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    /// The match on show or the last one, with its stage's id and its players' names.
    pub fn current_match(&self) -> Option<(&Match, &str, &[String; 2])> {
        self.show.as_ref().map(|it| (&it.game, it.billing.start.stage.as_str(), &it.billing.names))
    }

    /// What to draw. Ask once for each displayed frame.
    pub fn render_frame(&mut self) -> Option<RenderFrame> {
        let blend = self.spectator.as_ref()?.tick_fraction();
        Some(self.show.as_mut()?.game.render_frame(blend))
    }

    /// The sounds and effects to start. Ask once for each displayed frame.
    pub fn cues(&mut self) -> Vec<Cue> {
        let cues = self.show.as_mut().map(|show| show.game.cues()).unwrap_or_default();
        if self.is_catching_up() { Vec::new() } else { cues }
    }

    /// A sentence for the spectator, once, if the recording has failed.
    pub fn take_notice(&mut self) -> Option<String> {
        self.show.as_mut()?.game.take_notice()
    }

    /// The matches that have been watched to their end.
    pub fn results(&self) -> &[MatchResult] {
        &self.results
    }

    /// Each side's wins in the players' set.
    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    /// How many frames are held back, to hide an uneven link.
    pub fn buffer_frames(&self) -> u32 {
        self.spectator.as_ref().map_or(0, Spectator::buffer_frames)
    }

    /// Ping, jitter, loss and traffic.
    pub fn link(&self) -> LinkStats {
        self.spectator.as_ref().map(Spectator::stats).unwrap_or_default()
    }

    /// While the host is silent, the time until this side gives up.
    pub fn countdown(&self) -> Option<Duration> {
        let silence = self
            .spectator
            .as_ref()
            .filter(|it| it.status() == Status::Connected)?
            .silence(self.now);
        (silence >= COUNTDOWN_AFTER).then(|| self.settings.timeout.saturating_sub(silence))
    }

    /// The report of the run. Before its end, it reads as if the spectator had just left.
    pub fn report(&self) -> Report {
        let mut net = NetReport::default();
        net.set_link(&self.link());
        net.desyncs = self.ending.as_ref().is_some_and(|it| it.kind == EndKind::Desync).into();
        Report::new(self.ending.as_ref().unwrap_or(&Ending::left()), self.results.clone(), net)
    }
}
