//! One run through a moment, from its run-up to its end: watched, or tried by the player.

use std::time::Duration;

use hindsight_play::{LocalMatch, Match};
use hindsight_review::{Attempt, MatchRecord, Verdict};
use hindsight_sim::{Facing, Frame, Input, Side};

use super::analysis::TurningPoint;
use super::moment::Mode;
use crate::context::Context;
use crate::input::InputSource;

/// A try goes on for this many frames after it has failed: long enough to see what went wrong.
const FRAMES_AFTER_FAILURE: Frame = 40;
/// And for this many after it has passed, to enjoy it.
const FRAMES_AFTER_PASS: Frame = 70;

/// Where the inputs come from.
enum Driver {
    Recording(Box<MatchRecord>),
    Player(Box<Attempt>),
}

pub(super) struct Run {
    pub(super) game: LocalMatch,
    driver: Driver,
    side: Side,
    is_mirrored: bool,
    /// What `side` has held on each frame so far, as the player sees left and right.
    pub(super) held: Vec<Input>,
    /// Whether the player has held anything since they got control.
    pub(super) was_played: bool,
    /// How many frames are left, once that is known.
    frames_left: Option<Frame>,
}

impl Run {
    pub(super) fn new(point: &TurningPoint, mode: Mode, is_mirrored: bool) -> Run {
        let watched = |record: &MatchRecord| {
            let frames = record.inputs.len() as Frame;
            (record.start.clone(), Driver::Recording(Box::new(record.clone())), Some(frames))
        };
        let (start, driver, frames_left) = match mode {
            Mode::Happened => watched(&point.happened),
            Mode::WouldWork => watched(&point.would_work),
            Mode::Try => {
                let attempt = Box::new(point.attempt.clone());
                (attempt.state().clone(), Driver::Player(attempt), None)
            }
        };
        let game = Match::with_data(point.happened.data.clone(), start);
        Run {
            game: LocalMatch::new(game, [None, None]),
            driver,
            side: point.finding.by,
            is_mirrored,
            held: Vec::new(),
            was_played: false,
            frames_left,
        }
    }

    pub(super) fn frame(&self) -> Frame {
        self.game.game().state().frame()
    }

    pub(super) fn is_over(&self) -> bool {
        self.frames_left == Some(0)
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        match &self.driver {
            Driver::Player(attempt) => attempt.verdict(),
            Driver::Recording(_) => None,
        }
    }

    /// Runs the ticks that are due, at one `slowdown`th of full speed. As in a real match, each gets
    /// what the player held at its own instant.
    pub(super) fn update(&mut self, slowdown: u32, context: &mut Context) {
        for ago in self.game.due_timed(context.elapsed / slowdown) {
            if self.is_over() {
                return;
            }
            self.tick(ago * slowdown, context);
        }
    }

    fn tick(&mut self, ago: Duration, context: &mut Context) {
        let frame = self.frame() + 1;
        let inputs = match &mut self.driver {
            Driver::Recording(record) => {
                let inputs = record.inputs_on(frame);
                self.held.push(as_seen(inputs[self.side], self.is_mirrored));
                inputs
            }
            Driver::Player(attempt) => {
                let held = context.devices.sample_ago(InputSource::Any, ago);
                self.held.push(held);
                self.was_played |= held != Input::NEUTRAL && attempt.frames_until_control() == 0;
                attempt.step(as_seen(held, self.is_mirrored))
            }
        };
        self.game.tick(|side| inputs[side]);
        self.frames_left = match (self.frames_left, self.verdict()) {
            (Some(left), _) => Some(left - 1),
            (None, Some(verdict)) if verdict.is_pass() => Some(FRAMES_AFTER_PASS),
            (None, Some(_)) => Some(FRAMES_AFTER_FAILURE),
            (None, None) => None,
        };
    }
}

/// Turns the match's left and right into the player's, or the player's into the match's.
pub(super) fn as_seen(input: Input, is_mirrored: bool) -> Input {
    if is_mirrored { input.facing(Facing::Left) } else { input }
}
