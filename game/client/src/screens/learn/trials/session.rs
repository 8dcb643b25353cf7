//! One trial being practised: the attempts that follow one another, and the demonstration.

use std::sync::Arc;
use std::time::Duration;

use hindsight_lessons::trial::{Trial, TrialAttempt, TrialVerdict};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::data::InputStyle;
use hindsight_sim::{Input, Side};

/// After a verdict the picture runs on for at least this many frames, so that the player sees it.
const MIN_ENDING_FRAMES: u32 = 40;
/// A player who is still pressing the rest of a failed combo would begin the next with a wrong move.
/// So it waits until they have stopped for this long, or until the longest wait is over.
const QUIET_FRAMES: u32 = 25;
const MAX_FAILED_FRAMES: u32 = 180;
/// A combo that has passed may play out for this long, which is more than any super takes.
const MAX_PASSED_FRAMES: u32 = 420;
/// The demonstration waits this long to begin, so that its first move is not missed.
const DEMONSTRATION_WAIT_FRAMES: u32 = 40;

/// What a frame has led to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Nothing,
    /// The player has just passed.
    Passed,
    /// The combo that passed has played out.
    Finished,
    /// The fighters are back at the start.
    Restarted,
}

pub(super) struct Session {
    pub(super) trial: Arc<Trial>,
    pub(super) attempt: TrialAttempt,
    /// Runs the same frames as `attempt`, for their picture and their sound.
    pub(super) game: LocalMatch,
    style: InputStyle,
    /// While the demonstration plays, how many frames have gone by since it was asked for.
    demonstrated: Option<u32>,
    /// The last attempt, if it failed. It stays on show until the next has begun.
    failed: Option<TrialAttempt>,
    has_pressed: bool,
    frames_since_verdict: u32,
    frames_since_press: u32,
}

impl Session {
    pub(super) fn new(trial: Arc<Trial>, style: InputStyle) -> Session {
        let attempt = TrialAttempt::new(trial.clone(), style);
        Session::of(trial, attempt, style)
    }

    fn of(trial: Arc<Trial>, attempt: TrialAttempt, style: InputStyle) -> Session {
        let game = Match::with_data(attempt.match_data().clone(), attempt.state().clone());
        Session {
            trial,
            attempt,
            game: LocalMatch::new(game, [None, None]),
            style,
            demonstrated: None,
            failed: None,
            has_pressed: false,
            frames_since_verdict: 0,
            frames_since_press: 0,
        }
    }

    pub(super) fn demonstration(trial: Arc<Trial>, style: InputStyle) -> Session {
        let attempt = TrialAttempt::of_demonstration(trial.clone());
        Session { demonstrated: Some(0), ..Session::of(trial, attempt, style) }
    }

    pub(super) fn is_demonstrating(&self) -> bool {
        self.demonstrated.is_some()
    }

    /// Whether the player, and not the demonstration, has passed in this attempt.
    pub(super) fn is_passed(&self) -> bool {
        !self.is_demonstrating() && self.attempt.verdict() == Some(&TrialVerdict::Passed)
    }

    /// The attempt whose ticks and verdict the player should see.
    pub(super) fn shown(&self) -> &TrialAttempt {
        self.failed.as_ref().unwrap_or(&self.attempt)
    }

    /// For each tick that is due after `elapsed`, how long ago it fell.
    pub(super) fn due(&mut self, elapsed: Duration) -> impl Iterator<Item = Duration> + use<> {
        self.game.due_timed(elapsed)
    }

    /// Runs one tick, on which the player holds `held` in the sim's directions.
    pub(super) fn tick(&mut self, held: Input) -> Outcome {
        let is_pressing = held.buttons() != Input::NEUTRAL;
        self.frames_since_press = if is_pressing { 0 } else { self.frames_since_press + 1 };
        let held = match &mut self.demonstrated {
            Some(frames) => {
                *frames += 1;
                let Some(index) = frames.checked_sub(DEMONSTRATION_WAIT_FRAMES) else {
                    return Outcome::Nothing;
                };
                self.trial.demonstration().nth(index as usize).unwrap_or_default()
            }
            None => held,
        };
        let inputs = self.attempt.step(held);
        self.game.tick(|side| inputs[side]);
        // A player who is still reading may let a countdown go by, and that is no new attempt.
        self.has_pressed |= is_pressing;
        if self.attempt.has_begun() || (self.attempt.verdict().is_some() && self.has_pressed) {
            self.failed = None;
        }
        if self.attempt.verdict().is_none() {
            return Outcome::Nothing;
        }
        self.frames_since_verdict += 1;
        if self.is_passed() && self.frames_since_verdict == 1 {
            return Outcome::Passed;
        }
        if !self.has_played_out() {
            return Outcome::Nothing;
        }
        if self.is_passed() {
            return Outcome::Finished;
        }
        let has_tried = !self.is_demonstrating() && (self.has_pressed || self.attempt.has_begun());
        let failed = if has_tried { Some(self.attempt.clone()) } else { self.failed.take() };
        *self = Session { failed, ..Session::new(self.trial.clone(), self.style) };
        Outcome::Restarted
    }

    fn has_played_out(&self) -> bool {
        let state = self.attempt.state();
        let is_quiet = self.frames_since_press >= QUIET_FRAMES;
        let (is_ready, longest) = match self.attempt.verdict() {
            Some(TrialVerdict::Passed) => {
                let is_combo_over = state.fighter(Side::P2).combo.hits == 0;
                (is_combo_over && (is_quiet || self.is_demonstrating()), MAX_PASSED_FRAMES)
            }
            _ => (is_quiet, MAX_FAILED_FRAMES),
        };
        let frames = self.frames_since_verdict;
        frames >= longest || (frames >= MIN_ENDING_FRAMES && is_ready)
    }
}
