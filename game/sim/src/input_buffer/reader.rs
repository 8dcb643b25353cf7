//! Finds the motions that a press completes, and scores how well each was made.
//!
//! Several motions often match at once. A player who walks forward and then rolls 236 has also made
//! 623, so the score decides:
//!
//! | the stick | as 236 | as 623 | gives |
//! |---|---|---|---|
//! | 6 held, 2, 3, 6 | three steps: 24 | a walk, two steps, and a stray 6: 4 + 16 - 3 = 17 | 236 |
//! | 6 tapped, 2, 3, 6 | three steps after an unexplained tap: 24 - 4 = 20 | three steps and a stray 6: 21 | 623 |

use serde::{Deserialize, Serialize};

use super::stick::{Charge, HISTORY_LENGTH, Hold, StickHistory};
use crate::data::{InputRules, MotionSet, Shape, StickMotion};
use crate::{Facing, Numpad};

type Score = i32;

/// Each direction of a motion that was passed through.
const STEP: Score = 8;
/// Taken off when the first direction was held for long, since that was a walk or a crouch.
const HELD_FIRST_STEP: Score = 4;
/// Taken off for a tap just before the motion, which a longer motion would explain.
const TAP_BEFORE: Score = 4;
/// Taken off for each direction that has no place in the motion.
const STRAY: Score = 3;
/// Taken off for each direction that was missed, and for a short form such as 323.
const SHORTENED: Score = 2;
/// Taken off for each direction that counts only as it was meant before the sides switched.
const SIDE_SWITCHED: Score = 1;
/// A point is taken off for each this many frames between the end of a motion and the press.
const FRAMES_PER_LATE_POINT: i32 = 3;
/// A charge that is rolled from down-back to forward passes through 236, and must beat it. Any
/// other charge loses to a 236 that was made on purpose.
const ROLLED_CHARGE: Score = 26;
const CHARGE: Score = 19;

/// A direction that is held for no longer than this was tapped.
const TAP_FRAMES: u8 = 7;
/// Format 1 kept this many changes of direction.
const FORMAT_1_HISTORY: usize = 12;
/// How many eighths of a circle each digit, from 1 to 9, is from forward, by way of down.
const ANGLES: [Option<i32>; 9] =
    [Some(3), Some(2), Some(1), Some(4), None, Some(0), Some(5), Some(6), Some(7)];

/// The motions that one press completed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reading {
    pub(super) motions: MotionSet,
    /// The two that were made best, the better first.
    pub(super) best: [Option<StickMotion>; 2],
    /// Whether the best was made whole and afresh, and not by rising from a crouch.
    pub(super) is_deliberate: bool,
}

impl Reading {
    /// How many motions were made better than this one, as far as is known.
    pub(super) fn rank(&self, motion: StickMotion) -> usize {
        self.best.iter().position(|&best| best == Some(motion)).unwrap_or(self.best.len())
    }
}

/// How well a motion was made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    score: Score,
    is_deliberate: bool,
}

impl Match {
    fn deliberate(score: Score) -> Match {
        Match { score, is_deliberate: true }
    }

    fn plus(self, points: Score) -> Match {
        Match { score: self.score + points, ..self }
    }
}

pub(super) struct Reader<'a> {
    stick: &'a StickHistory,
    rules: &'a InputRules,
    forward: Facing,
    /// Whether to forgive only what format 1 did, and to rank nothing.
    is_format_1: bool,
    /// The direction of each hold, with 6 toward `forward`.
    digits: [u8; HISTORY_LENGTH],
    /// What each also counts as, because the sides have switched. A motion may be finished either way.
    digits_before_switch: [Option<u8>; HISTORY_LENGTH],
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        stick: &'a StickHistory,
        rules: &'a InputRules,
        forward: Facing,
        is_format_1: bool,
    ) -> Reader<'a> {
        let mut elapsed = 0;
        let mut recent = stick.path.iter().take_while(|hold| {
            elapsed += u16::from(hold.frames);
            elapsed <= 2 * u16::from(rules.motion_step)
        });
        let switched_during_motion =
            recent.any(|hold| hold.direction != Numpad::NEUTRAL && hold.forward != forward);
        let digits = stick.path.map(|hold| hold.direction.facing(forward).digit());
        let digits_before_switch = stick.path.map(|hold| {
            let counts = !is_format_1 && (hold.forward != forward || switched_during_motion);
            counts.then(|| hold.direction.facing(forward.flipped()).digit())
        });
        Reader { stick, rules, forward, is_format_1, digits, digits_before_switch }
    }

    /// Looks for each of `wanted`.
    pub(super) fn read(&self, wanted: MotionSet) -> Reading {
        let mut reading = Reading::default();
        let mut scores = [Score::MIN; 2];
        for motion in wanted.iter() {
            let Some(found) = self.find(motion) else { continue };
            reading.motions.insert(motion);
            if self.is_format_1 {
                reading.is_deliberate = true;
            } else if found.score > scores[0] {
                scores = [found.score, scores[0]];
                reading.best = [Some(motion), reading.best[0]];
                reading.is_deliberate = found.is_deliberate;
            } else if found.score > scores[1] {
                scores[1] = found.score;
                reading.best[1] = Some(motion);
            }
        }
        reading
    }

    fn find(&self, motion: StickMotion) -> Option<Match> {
        match motion.shape() {
            Shape::Path(paths) => {
                let found = paths.iter().enumerate().filter_map(|(index, steps)| {
                    let found = self.follow(steps, steps.len() - 1, 0)?;
                    Some(if index == 0 { found } else { found.plus(-SHORTENED) })
                });
                found.max()
            }
            Shape::Rotation(eighths) => {
                let eighths = i32::from(eighths);
                let has_turned = self.rotation(1) >= eighths || self.rotation(-1) >= eighths;
                has_turned.then_some(Match::deliberate(STEP * (eighths + 1)))
            }
            Shape::DoubleTap(digit) => {
                let is_forward = self.stick.double_tap(self.rules)? == self.forward;
                (is_forward == (digit == 6)).then_some(Match::deliberate(3 * STEP))
            }
            Shape::Charge => self.find_charge(motion),
        }
    }

    fn find_charge(&self, motion: StickMotion) -> Option<Match> {
        let held = self.stick.path[0].direction.facing(self.forward);
        let back = self.stick.back(self.forward);
        let is_fired = |charge: Charge, holding_opposite: bool| {
            (charge.is_ready() && holding_opposite)
                || (charge.was_just_fired() && !self.is_format_1)
        };
        let (is_made, score) = match motion {
            StickMotion::ChargeForward if self.has_rolled_from_down_back() => {
                (is_fired(back, held.is_forward()), ROLLED_CHARGE)
            }
            StickMotion::ChargeForward => (is_fired(back, held.is_forward()), CHARGE),
            StickMotion::ChargeUp => (is_fired(self.stick.down, held.is_up()), ROLLED_CHARGE),
            StickMotion::ChargedBack => (back.is_ready(), 0),
            _ => (self.stick.down.is_ready(), 0),
        };
        // Blocking charges by itself, so a walk forward after it may be only a walk.
        let is_deliberate =
            (held.is_forward() || held.is_up()) && self.stick.path[0].frames <= TAP_FRAMES;
        is_made.then_some(Match { score, is_deliberate })
    }

    /// Whether the stick left back by way of down-back and down.
    fn has_rolled_from_down_back(&self) -> bool {
        let left_back = self.digits.windows(2).find(|pair| matches!(pair, [_, 1 | 4 | 7]));
        matches!(left_back, Some([2 | 3, 1]))
    }

    /// Matches `steps[..=step]` against the holds from `start` on, going back in time.
    ///
    /// Each step, with any stray directions after it, may take `motion_step` frames. If that is 11,
    /// then 2, 3 held for 11 frames, and 6 make a quarter circle, but with 3 held for 12 they do not.
    fn follow(&self, steps: &[u8], step: usize, start: usize) -> Option<Match> {
        let passed = self.pass_through(steps, step, start);
        let missed = self.miss(steps, step, start);
        passed.max(missed)
    }

    fn pass_through(&self, steps: &[u8], step: usize, start: usize) -> Option<Match> {
        let allowed = i32::from(self.rules.motion_step);
        let end = if self.is_format_1 { FORMAT_1_HISTORY } else { self.stick.path.len() };
        let next_step = steps.get(step + 1).copied();
        // The newest hold includes the frame of the press, which does not count.
        let mut elapsed = if start == 0 { -1 } else { 0 };
        let mut points = STEP;
        for index in start..end {
            let hold = &self.stick.path[index];
            if let Some(penalty) = self.counts_as(index, steps[step]) {
                if next_step.is_none() {
                    points -= elapsed.max(0) / FRAMES_PER_LATE_POINT;
                }
                // The first direction may have been held for any time, as when crouching or walking.
                elapsed += if step == 0 { 1 } else { i32::from(hold.frames) };
                if elapsed > allowed {
                    return None;
                }
                let earlier = match step {
                    0 => self.first_step(index),
                    _ => self.follow(steps, step - 1, index + 1)?,
                };
                // A quarter circle with a pause in it may be only a crouch, and then a walk.
                let has_paused = matches!(steps, [2, 1 | 3, _]) && hold.frames > TAP_FRAMES;
                let is_deliberate = earlier.is_deliberate && !has_paused;
                return Some(Match { is_deliberate, ..earlier.plus(points - penalty) });
            }
            if elapsed >= allowed {
                return None;
            }
            elapsed += i32::from(hold.frames);
            let digit = self.digits[index];
            let is_on_the_way = next_step.is_some_and(|next| is_between(steps[step], digit, next));
            if hold.direction != Numpad::NEUTRAL && !is_on_the_way {
                points -= STRAY;
            }
        }
        None
    }

    /// A quick roll can cross a direction between two frames. Then the directions on each side of
    /// it must be next to each other in the history.
    fn miss(&self, steps: &[u8], step: usize, start: usize) -> Option<Match> {
        let before = *steps.get(step.checked_sub(1)?)?;
        let after = *steps.get(step + 1)?;
        let hold = self.stick.path.get(start)?;
        self.counts_as(start, before)?;
        // Standing up from a crouch into a walk is not a quarter circle.
        let was_at_rest = step == 1 && hold.frames > TAP_FRAMES;
        if self.is_format_1 || was_at_rest || !is_between(before, steps[step], after) {
            return None;
        }
        let earlier = self.pass_through(steps, step - 1, start)?;
        Some(Match { score: earlier.score - SHORTENED, is_deliberate: false })
    }

    /// What the hold at `index`, and the one before it, say of a motion that starts there.
    fn first_step(&self, index: usize) -> Match {
        let first = &self.stick.path[index];
        if first.frames > TAP_FRAMES {
            return Match { score: -HELD_FIRST_STEP, is_deliberate: true };
        }
        let mut earlier = self.stick.path[index + 1..].iter().take(2);
        let is_brief = |hold: &&Hold| hold.frames <= TAP_FRAMES;
        let follows_tap =
            earlier.by_ref().take_while(is_brief).any(|hold| hold.direction != Numpad::NEUTRAL);
        Match::deliberate(if follows_tap { -TAP_BEFORE } else { 0 })
    }

    /// If the hold at `index` counts as `digit`, the points that it loses.
    fn counts_as(&self, index: usize, digit: u8) -> Option<Score> {
        if self.digits[index] == digit {
            return Some(0);
        }
        (self.digits_before_switch[index] == Some(digit)).then_some(SIDE_SWITCHED)
    }

    /// The most eighths of a circle through which the stick has just turned, one way (`1`) or the
    /// other (`-1`).
    fn rotation(&self, way: i32) -> i32 {
        let allowed = i32::from(self.rules.motion_step);
        let mut later = None;
        let mut turned = 0;
        let mut elapsed = -1;
        for hold in &self.stick.path {
            if elapsed > allowed {
                break;
            }
            let digit = hold.direction.digit();
            let turn = later.map_or(Some(0), |later| Some(turn(digit, later)? * way));
            // Anything but a quarter turn onward or less is a stray direction.
            if hold.direction != Numpad::NEUTRAL
                && let Some(eighths @ 0..=2) = turn
            {
                turned += eighths;
                elapsed = if later.is_some() { 0 } else { elapsed };
                later = Some(digit);
            }
            elapsed += i32::from(hold.frames);
        }
        turned
    }
}

/// The eighths of a circle from one direction to another, from -3 to 4. Neutral has no angle.
fn turn(from: u8, to: u8) -> Option<i32> {
    let angle = |digit: u8| ANGLES[usize::from(digit) - 1];
    let eighths = (angle(to)? - angle(from)?).rem_euclid(8);
    Some(if eighths > 4 { eighths - 8 } else { eighths })
}

/// Whether a stick that rolls a quarter turn from `from` to `to` passes `digit`.
fn is_between(from: u8, digit: u8, to: u8) -> bool {
    let first = turn(from, digit);
    matches!(first, Some(1 | -1)) && first == turn(digit, to)
}
