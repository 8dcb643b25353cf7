//! One online match: the netcode's session, joined to a [`Match`], a log and perhaps a bot.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::{Game, Phase, Session, SessionConfig, Tape};
use hindsight_sim::{Frame, Input, RULES_VERSION, Side, State};

use super::MatchResult;
use super::lobby::Start;
use super::log::{Heading, Log};
use super::referee::player_of;
use super::saboteur::Saboteur;
use hindsight_play::replay::{Header, Mode};
use hindsight_play::{Cpu, Cue, Level, Match, RenderFrame};

/// Hindsight, as the netcode sees it.
pub(crate) struct Fight {
    game: Match,
    log: Log,
    /// Confirmed inputs and checksums, on their way to the tape.
    fresh: Vec<([u8; 2], u64)>,
    mispredict: bool,
    /// The frame after which this side's state is damaged, however often that frame runs.
    damage_at: Option<Frame>,
}

impl Game for Fight {
    type State = State;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut State, inputs: [u8; 2]) {
        let inputs = inputs.map(Input::from_bits);
        self.game.simulate(state, inputs);
        self.log.simulated(state.frame(), inputs);
        if self.damage_at == Some(state.frame()) {
            let meter = state.fighter(Side::P1).meter;
            state.set_meter(self.game.data(), Side::P1, if meter > 0 { meter - 1 } else { 1 });
        }
    }

    fn checksum(&self, state: &State) -> u64 {
        state.checksum()
    }

    /// Repeats the last input, which `examples/predictors.rs` finds better than letting it decay.
    fn predict(&self, last: u8, _: u32) -> u8 {
        // Even a neutral input then differs, as left and right together.
        if self.mispredict { last ^ (Input::LEFT | Input::RIGHT).bits() } else { last }
    }

    fn is_over(&self, state: &State) -> bool {
        state.outcome().is_some()
    }

    fn confirm(&mut self, _: Frame, inputs: [u8; 2], state: &State) {
        self.fresh.push((inputs, state.checksum()));
        let inputs = inputs.map(Input::from_bits);
        self.game.confirm(inputs, state);
        self.log.confirmed(inputs, state);
    }
}

/// All that is settled before a match begins.
pub(super) struct Terms {
    pub(super) mode: Mode,
    pub(super) start: Start,
    pub(super) seed: u64,
    pub(super) side: Side,
    pub(super) names: [String; 2],
    pub(super) input_delay: u32,
    pub(super) max_rollback: u32,
}

pub(crate) struct Duel {
    pub(crate) session: Session<Fight>,
    fight: Fight,
    pub(super) start: Start,
    pub(crate) seed: u64,
    side: Side,
    names: [String; 2],
    bot: Option<Cpu>,
    /// The local inputs since the lab last took them. Only the lab keeps any.
    pub(crate) inputs_read: Option<Vec<Input>>,
    /// When a frame was last confirmed, or the phase last changed.
    pub(super) progress_at: Duration,
    progress: (Phase, Frame),
    packets_seen: u64,
    /// Its result has been entered.
    pub(super) is_closed: bool,
}

impl Duel {
    pub(super) fn new(
        library: &Library,
        terms: Terms,
        replays: Option<&Path>,
        now: Duration,
    ) -> Self {
        let Terms { mode, start, seed, side, names, input_delay, max_rollback } = terms;
        let fighters = start.fighters.each_ref().map(|pick| pick.id.as_str());
        let data = library
            .game(fighters, start.options)
            .expect("the lobby starts only fighters that it has");
        let state = State::new(&data, seed);
        let mut session =
            Session::new(SessionConfig::new(player_of(side), start.number), state.clone());
        session.set_limits(input_delay, max_rollback);
        let game = match replays {
            Some(folder) => {
                let header = Header::new(
                    mode,
                    names.each_ref().map(String::as_str),
                    &start.stage,
                    seed,
                    &data,
                );
                Match::recorded(data, &header, library.files(), folder)
            }
            None => Match::new(data, state),
        };
        Self {
            session,
            fight: Fight {
                game,
                log: Log::new(side.other()),
                fresh: Vec::new(),
                mispredict: false,
                damage_at: None,
            },
            start,
            seed,
            side,
            names,
            bot: None,
            inputs_read: None,
            progress_at: now,
            progress: (Phase::Starting, 0),
            packets_seen: 0,
            is_closed: false,
        }
    }

    /// Runs what is due, and returns the depth of the correction, if there was one.
    pub(super) fn advance(
        &mut self,
        saboteur: &mut Saboteur,
        tape: &mut Tape,
        packets: u64,
        mut read_input: impl FnMut() -> Input,
    ) -> u32 {
        let now = saboteur.now;
        self.fight.mispredict = saboteur.mispredict;
        if self.session.phase() == Phase::Running && std::mem::take(&mut saboteur.damage_owed) {
            self.fight.damage_at.get_or_insert(self.session.state().frame() + 1);
        }
        // The session holds the match while it asks for inputs, so the bot gets tables of its own.
        let mut bot = self.bot.as_mut().map(|bot| (bot, self.fight.game.data().clone()));
        self.session.advance(now, &mut self.fight, |_, state| {
            let input =
                bot.as_mut().map_or_else(&mut read_input, |(bot, data)| bot.input(data, state));
            self.inputs_read.iter_mut().for_each(|inputs| inputs.push(input));
            input.bits()
        });
        self.fight.fresh.drain(..).for_each(|(inputs, checksum)| tape.frame(inputs, checksum));
        let stats = self.session.stats();
        let progress = (self.session.phase(), stats.confirmed);
        if std::mem::replace(&mut self.progress, progress) != progress {
            self.progress_at = now;
        }
        let arrived = packets - std::mem::replace(&mut self.packets_seen, packets);
        if progress.0 == Phase::Running {
            self.fight.log.network(now, arrived, &stats);
        }
        stats.last_rollback_frames
    }

    /// The result as it stands, the first time that it is asked for.
    pub(super) fn close(&mut self) -> Option<MatchResult> {
        if std::mem::replace(&mut self.is_closed, true) {
            return None;
        }
        let counts = self.desync().is_none();
        Some(MatchResult::of(&mut self.fight.game, counts))
    }

    pub(super) fn take_problem(&mut self) -> Option<String> {
        self.fight.game.take_notice()
    }

    pub(super) fn desync(&self) -> Option<Frame> {
        match self.session.phase() {
            Phase::Desynced { frames } => Some(frames),
            _ => None,
        }
    }

    pub(crate) fn is_damaged(&self) -> bool {
        self.fight.damage_at.is_some()
    }

    pub(super) fn write_log(&self, folder: &Path, reason: &str) -> io::Result<PathBuf> {
        let config = self.session.config();
        let heading = Heading {
            reason: reason.to_owned(),
            side: self.side,
            names: self.names.clone(),
            fighters: self.start.fighters.each_ref().map(|pick| pick.id.clone()),
            seed: format!("{:016x}", self.seed),
            rules_version: RULES_VERSION,
            platform: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            input_delay: config.input_delay,
            max_rollback: config.max_rollback,
        };
        self.fight.log.write(folder, heading)
    }

    pub(super) fn set_bot(&mut self, level: Option<Level>, seed: u64) {
        let seed = seed.wrapping_add(u64::from(self.start.number) << 32);
        let delay = self.session.config().input_delay as u8;
        self.bot = level.map(|level| Cpu::new(level, self.side, seed).with_delay(delay));
    }

    pub(super) fn set_concealment(&mut self, smoothing: bool, deferral: bool) {
        self.fight.game.set_smoothing(smoothing);
        self.fight.game.set_deferral(deferral);
    }

    pub(crate) fn game(&self) -> &Match {
        &self.fight.game
    }

    pub(super) fn render_frame(&mut self) -> RenderFrame {
        self.fight.game.render_frame(self.session.tick_fraction())
    }

    pub(super) fn cues(&mut self) -> Vec<Cue> {
        self.fight.game.cues()
    }
}
