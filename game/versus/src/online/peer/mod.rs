//! One player's whole side of online play, and what it does on each update.

mod choices;
mod open;
mod view;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hindsight_data::Library;
use hindsight_netcode::{Closed, Endpoint, Phase, Refusal, Status, Transport};
use hindsight_sim::{Input, Side};
use rand_core::Rng;
use rand_pcg::Pcg32;

pub(crate) use self::open::{Line, Role};
pub use self::view::{Activity, Seat};
use super::address::LookUp;
use super::duel::{Duel, Terms};
use super::ending::{self, Ending};
use super::history::History;
use super::lobby::{Card, Lobby, Start, Unusable};
use super::saboteur::Saboteur;
use super::{EndKind, MatchResult, NetReport, PeerSettings};
use crate::replay::Mode;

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
    transport: Box<dyn Transport + Send>,
    local_address: SocketAddr,
    /// The host's address as the guest gave it.
    target: String,
    pub(super) look_up: Option<LookUp>,
    secret: [u8; 16],
    endpoint: Endpoint<Card>,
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
        if !self.saboteur.tick(now, running) || !self.finish_look_up() {
            return;
        }
        let (now, began) = (self.saboteur.now, Instant::now());
        self.endpoint.receive(
            now,
            &mut *self.transport,
            self.duel.as_mut().map(|duel| &mut duel.session),
        );
        let mut rollback_frames = 0;
        if self.ending.is_none() {
            if let Some(duel) = &mut self.duel {
                rollback_frames = duel.advance(
                    &mut self.saboteur,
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
        self.endpoint.send(
            now,
            &mut *self.transport,
            self.duel.as_mut().map(|duel| &mut duel.session),
        );
        if self.history.note(now, rollback_frames, began.elapsed()) {
            self.history.sample(now, &self.session_stats(), &self.link());
        }
    }

    /// False while a name is still being looked up.
    fn finish_look_up(&mut self) -> bool {
        let Some(look_up) = &self.look_up else { return true };
        match look_up.poll() {
            None if self.saboteur.now < self.settings.timeout => return false,
            Some(addresses) if !addresses.is_empty() => {
                self.endpoint =
                    Endpoint::join(open::endpoint_config(&self.settings), self.secret, &addresses);
            }
            _ => self.end(Ending::unknown_host(
                self.target.rsplit_once(':').map_or(&self.target, |(name, _)| name),
            )),
        }
        self.look_up = None;
        true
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
            && self.link().rtt_samples >= ENOUGH_RTT_SAMPLES;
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
        let names = Side::BOTH
            .map(|side| self.lobby.card_of(side).map(|card| card.name.clone()).unwrap_or_default());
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
            (Closed::TimedOut, ..) => Ending::silent(self.settings.timeout),
            (Closed::NoAnswer, ..) => Ending::no_answer(&self.target),
            (Closed::Refused(refusal), ..) => Ending::refused(refusal),
            (Closed::Left, ..) => Ending::left(),
            _ => Ending::unreadable(),
        });
    }

    /// Enters the match in the results, once, however far it got.
    fn close_match(&mut self) {
        self.results.extend(self.duel.as_mut().and_then(Duel::close));
    }

    fn has_played_enough(&self) -> bool {
        let decided = || self.results.iter().filter(|result| result.winner.is_some()).count();
        self.settings.matches.is_some_and(|wanted| {
            self.results.len() >= wanted as usize && decided() >= wanted as usize
        })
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
        self.ending = Some(ending);
        self.look_up = None;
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
