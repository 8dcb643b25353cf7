//! One online match: the netcode's session, joined to a [`Match`] and perhaps a bot.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hindsight_netcode::{FeedWriter, MAX_INPUT_DELAY, Phase, Player, Session, SessionConfig};
use hindsight_play::{Cpu, Match, MatchSetup, RenderFrame, Skill};
use hindsight_sim::{Facing, Frame, Input, RULES_VERSION, RoundPhase, Side};

use crate::MatchResult;
use crate::desync_log::LogHeading;
use crate::rollback_game::{RollbackGame, SessionGame};

/// An opponent who is heard a round trip and this much after the deciding frame, and still lacks it,
/// is not getting it.
const ACK_MARGIN: Duration = Duration::from_millis(250);

pub(crate) struct OnlineMatch {
    pub(crate) session: Session<Box<dyn SessionGame>>,
    game: Box<dyn SessionGame>,
    pub(crate) setup: MatchSetup,
    /// Which match of the set it is, from 1.
    pub(crate) number: u32,
    side: Side,
    bot: Option<Cpu>,
    /// The player sees left and right swapped, so they are swapped in what the player presses.
    pub(crate) is_mirrored: bool,
    /// The time of the latest [`Self::advance`].
    pub(crate) advanced_at: Duration,
    progress: Progress,
    /// When `progress` last changed.
    progress_at: Duration,
    /// When the frame that decided the match was confirmed.
    decided_at: Option<Duration>,
    /// The connection's count of received packets, at the last update.
    packets_seen: u64,
    /// When that count last rose.
    heard_at: Duration,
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
            is_mirrored: false,
            progress: Progress { phase: Phase::Starting, confirmed: 0 },
            advanced_at: now,
            progress_at: now,
            decided_at: None,
            packets_seen: 0,
            heard_at: now,
        }
    }

    /// Corrects wrong predictions and runs the ticks that are due. Each tick's local input is the
    /// bot's or else `read_input`'s, and `on_input` is shown it. Both are told how long ago the tick
    /// fell due.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        mut read_input: impl FnMut(Duration) -> Input,
        mut on_input: impl FnMut(Input, Duration),
    ) {
        // The session holds the game while it asks for inputs, so the bot needs its own handle on
        // the tables.
        let data = self.game().match_data().clone();
        let is_decided = self.game().is_decided();
        self.session.advance_timed(now, &mut self.game, |tick, state| {
            let overdue = now.saturating_sub(tick.due_at);
            let held = match &mut self.bot {
                Some(bot) => bot.next_input(&data, state),
                None if self.is_mirrored => read_input(overdue).facing(Facing::Left),
                None => read_input(overdue),
            };
            // If a player leaves now, everyone plays the rest out with nothing pressed. They reach the
            // same last state only if nothing was being pressed already.
            let input = if is_decided { Input::NEUTRAL } else { held };
            on_input(input, overdue);
            input.bits()
        });
        self.advanced_at = now;
        if self.game().is_decided() {
            self.decided_at.get_or_insert(now);
        }
        let progress =
            Progress { phase: self.session.phase(), confirmed: self.session.stats().confirmed };
        if progress != self.progress {
            self.progress = progress;
            self.progress_at = now;
        }
    }

    /// Ends the match where it stands, or if it is decided, at its end.
    pub(crate) fn close(&mut self, round_trip: Duration) -> MatchResult {
        self.session.confirm_received(&mut self.game);
        let counts =
            self.desync_frame().is_none() && !self.opponent_lacks_deciding_frame(round_trip);
        if counts {
            self.game.inner_mut().play_out();
        }
        MatchResult::close(&mut self.game.inner_mut().game, &self.setup, counts)
    }

    /// Whether this side's packets stopped getting through just before the match was decided. For the
    /// opponent it never was, and a lag switch must not win it.
    fn opponent_lacks_deciding_frame(&self, round_trip: Duration) -> bool {
        let Some(frames) = self.game.inner().decided_after else { return false };
        // If it was confirmed only on closing, this side's input for it had left by the last tick.
        let sent_by = self.decided_at.unwrap_or(self.advanced_at);
        self.session.stats().acknowledged < frames
            && self.heard_at >= sent_by + round_trip + ACK_MARGIN
    }

    /// Whether nobody is fighting, in the newest state or the confirmed one.
    pub(crate) fn is_between_rounds(&self) -> bool {
        let states = [self.session.state(), self.session.confirmed_state()];
        states.iter().all(|state| state.round().phase != RoundPhase::Fight)
    }

    /// `input_delay` may be more than a player can choose.
    pub(crate) fn set_limits(&mut self, input_delay: u32, max_rollback: u32) {
        let before = self.session.input_delay();
        self.session.set_limits(input_delay, max_rollback);
        self.session.set_added_delay(input_delay.saturating_sub(MAX_INPUT_DELAY));
        let delay = self.session.input_delay();
        if delay != before {
            self.bot = self.bot.take().map(|bot| bot.with_delay(delay as u8));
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
        if arrived > 0 {
            self.heard_at = now;
        }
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
            input_delay: self.session.input_delay(),
            max_rollback: config.max_rollback,
        };
        self.game.inner().log.write(folder, heading)
    }

    pub(crate) fn set_bot(&mut self, skill: Option<Skill>, seed: u64) {
        // The match's number goes in the high half, so that each match of a set is played differently.
        let seed = seed.wrapping_add(u64::from(self.number) << u32::BITS);
        let delay = self.session.input_delay() as u8;
        self.bot = skill.map(|skill| Cpu::with_skill(skill, self.side, seed).with_delay(delay));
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

/// The side that the netcode's player has.
pub(crate) fn side_of(player: Player) -> Side {
    match player {
        Player::One => Side::P1,
        Player::Two => Side::P2,
    }
}

/// The netcode's name for a side.
pub(crate) fn player_of(side: Side) -> Player {
    match side {
        Side::P1 => Player::One,
        Side::P2 => Player::Two,
    }
}
