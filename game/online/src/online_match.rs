//! One online match: the netcode's session, joined to a [`Match`] and perhaps a bot.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hindsight_netcode::{FeedWriter, Phase, Player, Session, SessionConfig};
use hindsight_play::{Cpu, Level, Match, MatchSetup, RenderFrame};
use hindsight_sim::{Frame, Input, RULES_VERSION, Side};

use crate::desync_log::LogHeading;
use crate::rollback_game::{RollbackGame, SessionGame};

pub(crate) struct OnlineMatch {
    pub(crate) session: Session<Box<dyn SessionGame>>,
    game: Box<dyn SessionGame>,
    pub(crate) setup: MatchSetup,
    /// Which match of the set it is, from 1.
    pub(crate) number: u32,
    side: Side,
    bot: Option<Cpu>,
    progress: Progress,
    /// When `progress` last changed.
    progress_at: Duration,
    /// The connection's count of received packets, at the last update.
    packets_seen: u64,
}

/// A match that is getting anywhere keeps changing one of these.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    phase: Phase,
    confirmed: Frame,
}

impl OnlineMatch {
    /// `game` is what `setup` started.
    pub(crate) fn new(
        setup: MatchSetup,
        game: Match,
        number: u32,
        side: Side,
        now: Duration,
    ) -> Self {
        let config = SessionConfig::new(player_of(side), number);
        Self {
            session: Session::new(config, game.state().clone()),
            game: Box::new(RollbackGame::new(game, side)),
            setup,
            number,
            side,
            bot: None,
            progress: Progress { phase: Phase::Starting, confirmed: 0 },
            progress_at: now,
            packets_seen: 0,
        }
    }

    /// Corrects wrong predictions and runs the ticks that are due. Each tick's local input is the
    /// bot's or else `read_input`'s, and `on_input` is shown it. `read_input` is told how long ago the
    /// tick fell due.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        mut read_input: impl FnMut(Duration) -> Input,
        mut on_input: impl FnMut(Input),
    ) {
        // The session holds the game while it asks for inputs, so the bot needs its own handle on
        // the tables.
        let data = self.game().data().clone();
        self.session.advance_timed(now, &mut self.game, |tick, state| {
            let input = match &mut self.bot {
                Some(bot) => bot.input(&data, state),
                None => read_input(now.saturating_sub(tick.due_at)),
            };
            on_input(input);
            input.bits()
        });
        let progress =
            Progress { phase: self.session.phase(), confirmed: self.session.stats().confirmed };
        if progress != self.progress {
            self.progress = progress;
            self.progress_at = now;
        }
    }

    /// Passes the frames that have been confirmed since the last call to spectators and the referee.
    pub(crate) fn write_feed(&mut self, feed: &mut FeedWriter) {
        for frame in self.game.inner_mut().unsent.drain(..) {
            feed.push_frame(frame.inputs, frame.checksum);
        }
    }

    /// Notes in the desync log what came and what was corrected in this update.
    pub(crate) fn record_network(&mut self, now: Duration, received_packets: u64) {
        let arrived = received_packets - self.packets_seen;
        self.packets_seen = received_packets;
        if self.is_running() {
            self.game.inner_mut().log.record_network(now, arrived, &self.session.stats());
        }
    }

    /// Whether both sides have reached the first frame, and not yet the last.
    pub(crate) fn is_running(&self) -> bool {
        self.session.phase() == Phase::Running
    }

    /// How long ago a frame was last confirmed, or the phase last changed.
    pub(crate) fn idle_time(&self, now: Duration) -> Duration {
        now - self.progress_at
    }

    /// The frame by which the two sides' checksums differed, if they have.
    pub(crate) fn desync_frame(&self) -> Option<Frame> {
        match self.session.phase() {
            Phase::Desynced { frames } => Some(frames),
            _ => None,
        }
    }

    pub(crate) fn input_delay(&self) -> u32 {
        self.session.config().input_delay
    }

    pub(crate) fn write_log(&self, folder: &Path, reason: &str) -> io::Result<PathBuf> {
        let config = self.session.config();
        let heading = LogHeading {
            reason: reason.to_owned(),
            side: self.side,
            names: self.setup.names.clone(),
            fighters: self.setup.fighters.clone(),
            seed: format!("{:016x}", self.setup.seed),
            rules_version: RULES_VERSION,
            platform: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            input_delay: config.input_delay,
            max_rollback: config.max_rollback,
        };
        self.game.inner().log.write(folder, heading)
    }

    pub(crate) fn set_bot(&mut self, level: Option<Level>, seed: u64) {
        // The match's number goes in the high half, so that each match of a set is played differently.
        let seed = seed.wrapping_add(u64::from(self.number) << u32::BITS);
        let delay = self.input_delay() as u8;
        self.bot = level.map(|level| Cpu::new(level, self.side, seed).with_delay(delay));
    }

    pub(crate) fn game(&self) -> &Match {
        &self.game.inner().game
    }

    pub(crate) fn game_mut(&mut self) -> &mut Match {
        &mut self.game.inner_mut().game
    }

    pub(crate) fn render_frame(&mut self) -> RenderFrame {
        let blend = self.session.tick_fraction();
        self.game_mut().render_frame(blend)
    }

    /// Puts a wrapper between the session and the game.
    pub(crate) fn wrapped<W: SessionGame>(self, wrap: fn(Box<dyn SessionGame>) -> W) -> Self {
        Self { game: Box::new(wrap(self.game)), ..self }
    }

    /// The wrapper, if it is a `W`.
    pub(crate) fn wrapper<W: SessionGame>(&self) -> Option<&W> {
        (self.game.as_ref() as &dyn Any).downcast_ref()
    }

    pub(crate) fn wrapper_mut<W: SessionGame>(&mut self) -> Option<&mut W> {
        (self.game.as_mut() as &mut dyn Any).downcast_mut()
    }
}

/// The netcode's name for a side.
pub(crate) fn player_of(side: Side) -> Player {
    match side {
        Side::P1 => Player::One,
        Side::P2 => Player::Two,
    }
}
