//! One player's whole side of online play, and what it does on each update.

mod choices;
mod company;
mod doors;
mod open;
mod view;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_data::Library;
use hindsight_netcode::{
    Audience, Closed, Endpoint, Phase, Player, Refusal, Status, Switchboard, Tape,
};
use hindsight_sim::{Input, RULES_VERSION, Side};
use rand_core::Rng;
use rand_pcg::Pcg32;

pub use self::company::RoomView;
use self::doors::Doors;
pub use self::view::{Activity, Seat};
use super::billing::Billing;
use super::destination::Approach;
use super::duel::{Duel, Terms};
use super::ending::{self, Ending};
use super::history::History;
use super::line::endpoint_config;
use super::lobby::{Card, Lobby, Start, Unusable};
use super::saboteur::Saboteur;
use super::{Address, Destination, EndKind, MatchResult, NetReport, PeerSettings};
use hindsight_play::replay::Mode;

/// Round trips to time before a match may start, so that an automatic delay has something to go by.
const ENOUGH_RTT_SAMPLES: u32 = 5;
/// How long a bot leaves the result on screen.
const RESULT_PAUSE: Duration = Duration::from_secs(2);
/// How long to wait for the opponent to learn how the last match ended, before leaving anyway.
const SETTLE_PATIENCE: Duration = Duration::from_secs(5);
const MAX_NOTICES: usize = 8;

/// One player's side of online play: connecting, the lobby, the matches and leaving.
///
/// Call [`Peer::update`] on every pass of the main loop, at any rate. No call blocks.
pub struct Peer {
    library: Arc<Library>,
    pub(super) settings: PeerSettings,
    side: Side,
    board: Switchboard,
    local_address: SocketAddr,
    /// What a guest is joining. A peer that began as a host has none.
    destination: Option<Destination>,
    server: Option<Address>,
    /// Until the host's addresses are known, or the room is open.
    pub(super) approach: Option<Approach>,
    secret: [u8; 16],
    endpoint: Endpoint<Card>,
    has_opponent: bool,
    tape: Tape,
    audience: Audience,
    doors: Doors,
    has_lost_room: bool,
    /// The place of a match that has no result yet, and the referee's words on it.
    ruling: Option<(usize, String)>,
    saboteur: Saboteur,
    /// For this side's half of the match seeds.
    luck: Pcg32,
    /// For the bot.
    seed: u64,
    pub(super) lobby: Lobby,
    /// The match under way, or the last one.
    pub(super) duel: Option<Duel>,
    results: Vec<MatchResult>,
    /// The figures of the matches before `duel`.
    earlier: NetReport,
    /// Set as soon as the end is known, which may be before the goodbye is over.
    ending: Option<Ending>,
    ended_at: Duration,
    /// There will be no other opponent, so spectators, room and router are being told.
    is_leaving: bool,
    history: History,
    notices: VecDeque<String>,
    turned_away: Option<Refusal>,
    smoothing: bool,
    deferral: bool,
    /// The lab's peers always ready up, and keep the inputs that they read for its checks.
    in_lab: bool,
}

impl Peer {
    /// Does all that is due at `now`, a time since any fixed moment.
    ///
    /// `read_input` is asked for the local input once for each tick of a match, unless a bot plays.
    pub fn update(&mut self, now: Duration, read_input: impl FnMut() -> Input) {
        let running = self.duel.as_ref().is_some_and(|duel| duel.session.phase() == Phase::Running);
        if !self.saboteur.tick(now, running) || !self.finish_approach() {
            return;
        }
        let (now, began) = (self.saboteur.now, Instant::now());
        self.endpoint.receive(
            now,
            &mut self.audience.sift(&mut self.board, &self.tape),
            self.duel.as_mut().map(|duel| &mut duel.session),
        );
        self.greet_opponent();
        let mut rollback_frames = 0;
        if self.ending.is_none() {
            if let Some(duel) = &mut self.duel {
                rollback_frames = duel.advance(
                    &mut self.saboteur,
                    &mut self.tape,
                    self.endpoint.stats().received_packets,
                    read_input,
                );
            }
            self.follow_match(now);
            if !self.is_playing() {
                self.tend_lobby(now);
            }
            self.follow_connection();
        }
        self.endpoint.send(now, &mut self.board, self.duel.as_mut().map(|duel| &mut duel.session));
        self.tend_doors(now);
        self.tend_company(now);
        if self.history.note(now, rollback_frames, began.elapsed()) {
            self.history.sample(now, &self.session_stats(), &self.link());
        }
    }

    /// False while a name is being looked up, or a server has not given a seat.
    fn finish_approach(&mut self) -> bool {
        let Some(approach) = &mut self.approach else { return true };
        let config = endpoint_config(&self.settings);
        match approach.poll(self.saboteur.now, &mut self.board, &config, self.secret) {
            None => return false,
            Some(Ok(_)) if self.destination.is_none() => {}
            Some(Ok(host)) => self.endpoint = Endpoint::join(config, self.secret, &host),
            Some(Err(ending)) => self.end(ending),
        }
        self.approach = None;
        true
    }

    /// Takes the side that the handshake has given, which after a call may be the guest's.
    fn greet_opponent(&mut self) {
        if self.endpoint.status() == Status::Connected && !self.has_opponent {
            self.set_opponent(self.endpoint.peer_address());
        }
    }

    fn set_opponent(&mut self, address: Option<SocketAddr>) {
        self.has_opponent = address.is_some();
        self.side = if self.endpoint.player() == Player::One { Side::P1 } else { Side::P2 };
        self.lobby.take_side(self.side, &self.settings.name);
        self.board.room.iter_mut().for_each(|room| room.set_opponent(address, &self.tape));
    }

    fn follow_match(&mut self, now: Duration) {
        let Some(duel) = &mut self.duel else { return };
        let (phase, idle) = (duel.session.phase(), now - duel.progress_at);
        let settled = duel.session.is_settled() || idle >= SETTLE_PATIENCE;
        if let Some(problem) = duel.take_problem() {
            self.notify(problem);
        }
        match phase {
            Phase::Finished => {
                self.close_match();
                if self.has_played_enough() && settled {
                    self.end(Ending::finished());
                }
            }
            Phase::Desynced { frames } if settled => self.end(Ending::desync(frames)),
            // The connection is alive, yet no input comes. Silence has a timeout of its own.
            _ if idle >= self.settings.timeout + SETTLE_PATIENCE => {
                self.end(Ending::stuck(self.settings.timeout))
            }
            _ => {}
        }
    }

    fn tend_lobby(&mut self, now: Duration) {
        let unattended = self.settings.headless || self.settings.bot.is_some() || self.in_lab;
        let rested = self.settings.headless
            || self.duel.as_ref().is_none_or(|duel| now >= duel.progress_at + RESULT_PAUSE);
        self.lobby.ready =
            (self.lobby.ready || (unattended && rested)) && !self.has_played_enough();
        self.lobby.mine.input_delay = self.next_delay();
        let heard = self.endpoint.remote_lobby().map_or(Ok(()), |card| self.lobby.hear(card));
        let measured = self.endpoint.status() == Status::Connected
            && self.link().rtt_samples >= ENOUGH_RTT_SAMPLES
            && self.routes().is_none_or(|routes| routes.is_settled);
        match heard.and_then(|()| self.lobby.next_match(measured)) {
            Ok(Some((start, seed))) => self.begin(start, seed, now),
            Ok(None) => {}
            Err(Unusable) => self.end(Ending::unreadable()),
        }
        self.endpoint
            .set_lobby(&self.lobby.mine)
            .expect("names and ids are short enough for a card");
        if let Some(obstacle) =
            self.lobby.obstacle().filter(|obstacle| unattended || !obstacle.avoidable)
        {
            self.end(Ending::new(EndKind::Refused, obstacle.sentence));
        }
    }

    fn begin(&mut self, start: Start, seed: u64, now: Duration) {
        let (names, score, rules) = (self.names(), self.score(), self.lobby.digests.rules);
        let billing = Billing { rules_version: RULES_VERSION, rules, start, seed, names, score };
        self.tape.begin(&billing.to_bytes());
        let Billing { start, names, .. } = billing;
        let (input_delay, max_rollback) = (self.next_delay(), self.settings.max_rollback);
        let mode = if self.in_lab { Mode::Lab } else { Mode::Online };
        let terms = Terms { mode, start, seed, side: self.side, names, input_delay, max_rollback };
        let mut duel = Duel::new(&self.library, terms, self.settings.replays.as_deref(), now);
        duel.set_bot(self.settings.bot, self.seed);
        duel.set_concealment(self.smoothing, self.deferral);
        duel.inputs_read = self.in_lab.then(Vec::new);
        if let Some(last) = self.duel.replace(duel) {
            self.earlier.add_match(&last.session.stats());
        }
    }

    fn follow_connection(&mut self) {
        let turned_away = self.endpoint.turned_away();
        if std::mem::replace(&mut self.turned_away, turned_away) != turned_away
            && self.endpoint.status() == Status::Listening
            && let Some(notice) = turned_away.and_then(ending::turned_away)
        {
            self.notify(notice);
        }
        let Status::Closed(closed) = self.endpoint.status() else { return };
        self.close_match();
        let phase = self.duel.as_ref().map(|duel| duel.session.phase());
        self.end(match (closed, phase, self.lobby.obstacle()) {
            (_, Some(Phase::Desynced { frames }), _) => Ending::desync(frames),
            _ if self.has_played_enough() => Ending::finished(),
            (Closed::PeerLeft, _, Some(obstacle)) => {
                Ending::new(EndKind::Refused, obstacle.sentence)
            }
            (Closed::PeerLeft, ..) => Ending::peer_left(),
            (Closed::TimedOut, ..) if self.has_lost_relay() => Ending::server_lost(),
            (Closed::TimedOut, ..) => Ending::silent(self.settings.timeout),
            (Closed::NoAnswer, ..) => self.unanswered(),
            (Closed::Refused(refusal), ..) => Ending::refused(refusal),
            (Closed::Left, ..) => Ending::left(),
            _ => Ending::unreadable(),
        });
    }

    /// Enters the match in the results, once, however far it got.
    fn close_match(&mut self) {
        if let Some(result) = self.duel.as_mut().and_then(Duel::close) {
            self.tape.end(result.winner.is_some());
            self.results.push(result);
        }
    }

    fn has_played_enough(&self) -> bool {
        MatchResult::are_enough(&self.results, self.settings.matches)
    }

    /// The first ending stands.
    pub(crate) fn end(&mut self, mut ending: Ending) {
        if self.ending.is_some() {
            return;
        }
        self.close_match();
        let cut_short = self.results.last().is_some_and(|result| result.winner.is_none());
        if cut_short && ending.kind != EndKind::Left {
            ending.log = self.write_log(&ending.sentence);
        }
        self.is_leaving |= ending.kind == EndKind::Finished || !self.can_listen_again();
        (self.ending, self.ended_at, self.approach) = (Some(ending), self.saboteur.now, None);
        self.endpoint.leave();
    }

    fn write_log(&mut self, reason: &str) -> Option<PathBuf> {
        let folder = self.settings.logs.clone()?;
        let written = self.duel.as_ref()?.write_log(&folder, reason);
        written
            .map_err(|error| {
                self.notify(format!("No log could be written in {}: {error}.", folder.display()))
            })
            .ok()
    }

    fn notify(&mut self, notice: String) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push_back(notice);
        }
    }

    fn is_playing(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| !duel.is_closed)
    }

    fn reset_lobby(&mut self) {
        self.lobby.reset(self.luck.next_u64());
    }
}
