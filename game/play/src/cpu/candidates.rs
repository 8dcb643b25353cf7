//! Lists the plans that the CPU will compare: waiting, a few attacks, and a few ways to move.
//!
//! Simulating a plan is the expensive part, so each decision looks at only a random few.

use std::ops::RangeInclusive;

use hindsight_sim::data::{MatchData, Trigger};
use hindsight_sim::{Action, Fx, Input, Side, State};

use super::level::Difficulty;
use super::plan::{BACK, FORWARD, LeadIn, Plan};
use super::queries;
use super::rng::CpuRng;
use super::score::Score;

/// The CPU decides this many frames before it can act, which is time for the longest motion.
const DECIDE_AHEAD_FRAMES: usize = 6;
/// While there is an opening, waiting lasts only this long, so that the CPU soon decides again.
const SHORT_WAIT_FRAMES: usize = 3;
/// It tries this many times its usual number of attacks when it has noticed an opening.
const OPENING_ATTACK_FACTOR: usize = 2;

/// Coming closer earns a point for each this many units between the fighters, up to a limit.
/// Simulating shows no gain in it, so without this two CPUs would stay apart.
const UNITS_PER_APPROACH_POINT: i32 = 6;
const MAX_APPROACH_BIAS: Fx = Fx::lit("55");
/// Walking in is preferred to dashing in, because it can turn into a block at any time.
const WALK_FORWARD_BIAS: Score = 10;
/// A back dash gives up ground, which simulating does not count.
const DASH_BACK_BIAS: Score = -20;
/// No guess has the opponent anti-air, so the risk of a jump is charged here.
const JUMP_IN_BIAS: Score = -170;

/// When a jump-in's button is pressed, counted from the start of the jump: on the way down.
const JUMP_IN_PRESS_FRAME: RangeInclusive<usize> = 26..=34;
const JUMP_IN_BUTTONS: [Trigger; 2] = [Trigger::Medium, Trigger::Heavy];

/// A way to move that is considered only now and then.
#[derive(Clone, Copy)]
enum Movement {
    WalkBack,
    DashForward,
    DashBack,
    JumpIn,
    WalkUpAndThrow,
}

/// Each decision draws one entry, so a movement that is listed twice comes up twice as often.
const OCCASIONAL_MOVEMENTS: [Option<Movement>; 8] = [
    Some(Movement::WalkBack),
    Some(Movement::WalkBack),
    Some(Movement::DashForward),
    Some(Movement::DashBack),
    Some(Movement::JumpIn),
    Some(Movement::WalkUpAndThrow),
    Some(Movement::WalkUpAndThrow),
    None,
];

/// What the list of plans is made from.
pub(super) struct Candidates<'a> {
    pub(super) data: &'a MatchData,
    pub(super) side: Side,
    /// The CPU's estimate of the present.
    pub(super) state: &'a State,
    pub(super) difficulty: &'a Difficulty,
    pub(super) rng: &'a mut CpuRng,
}

impl Candidates<'_> {
    /// The plans to compare. The first is always to wait, and is the only one if the CPU is busy.
    pub(super) fn list(mut self) -> Vec<Plan> {
        let idle = if self.rng.chance(self.difficulty.block_percent) {
            queries::block_input(self.data, self.state, self.side)
        } else {
            Input::NEUTRAL
        };
        let me = self.state.fighter(self.side);
        let is_cancelling = queries::can_cancel(me, &self.data.fighters[self.side]);
        let Some(busy_frames) = self.frames_until_press(is_cancelling) else {
            // Look again after half of the shortest pause.
            return vec![Plan::hold(idle, self.difficulty.pause_frames.start() / 2)];
        };

        let pause = self.rng.in_range(&self.difficulty.pause_frames);
        let sees_opening =
            self.is_opponent_open() && self.rng.chance(self.difficulty.opening_percent);
        let wait =
            if sees_opening || is_cancelling { busy_frames + SHORT_WAIT_FRAMES } else { pause };

        let mut plans = vec![Plan::hold(idle, wait)];
        plans.extend(self.attacks(LeadIn { frames: busy_frames, held: idle }, sees_opening));
        if !is_cancelling && !me.is_airborne() {
            plans.extend(self.movements(busy_frames, pause));
        }
        plans
    }

    /// In how many frames the CPU should press its next button, if that is soon enough to plan.
    fn frames_until_press(&self, is_cancelling: bool) -> Option<usize> {
        let me = self.state.fighter(self.side);
        let frames = if is_cancelling {
            // Putting off a cancel to the end of hitstop lets it see more before it commits.
            usize::from(me.hitstop)
        } else if self.state.is_frozen() {
            return None;
        } else {
            queries::frames_until_free(self.data, me)?
        };
        (frames <= DECIDE_AHEAD_FRAMES).then_some(frames)
    }

    /// Whether the opponent cannot block now.
    fn is_opponent_open(&self) -> bool {
        let opponent = self.state.fighter(self.side.other());
        matches!(opponent.action, Action::Hitstun(_) | Action::Move(_) | Action::Fall)
            || opponent.is_airborne()
    }

    fn attacks(&mut self, lead_in: LeadIn, sees_opening: bool) -> Vec<Plan> {
        let mut count = self.difficulty.attacks_tried;
        if sees_opening {
            count *= OPENING_ATTACK_FACTOR;
        }
        let mut bindings = queries::usable_attacks(self.data, self.state, self.side);
        self.rng.keep_random(&mut bindings, count);

        let own = &self.data.fighters[self.side];
        let frames_per_direction = self.difficulty.frames_per_direction;
        let plan = |binding| Plan::attack(own, binding, lead_in, frames_per_direction);
        bindings.into_iter().map(plan).collect()
    }

    /// Walking forward, and usually one other way to move.
    fn movements(&mut self, busy_frames: usize, pause: usize) -> Vec<Plan> {
        let approach_bias: Score = (queries::distance(self.state) / UNITS_PER_APPROACH_POINT)
            .min(MAX_APPROACH_BIAS)
            .to_num();
        let walk = |direction| Plan::hold(direction, busy_frames + pause);
        let mut plans = vec![walk(FORWARD).with_bias(approach_bias + WALK_FORWARD_BIAS)];

        // All three are drawn every time, so that a seed keeps giving the match that it gave.
        let press_after = self.rng.in_range(&JUMP_IN_PRESS_FRAME);
        let button = JUMP_IN_BUTTONS[self.rng.below(JUMP_IN_BUTTONS.len())];
        let movement = OCCASIONAL_MOVEMENTS[self.rng.below(OCCASIONAL_MOVEMENTS.len())];

        // Only a walk can be started early. The others are timed from their first frame.
        let is_free = busy_frames == 0;
        match movement {
            Some(Movement::WalkBack) => plans.push(walk(BACK)),
            Some(Movement::DashForward) if is_free => {
                plans.push(Plan::dash(FORWARD).with_bias(approach_bias));
            }
            Some(Movement::DashBack) if is_free => {
                plans.push(Plan::dash(BACK).with_bias(DASH_BACK_BIAS));
            }
            Some(Movement::JumpIn) if is_free => {
                plans.push(Plan::jump_in(press_after, button).with_bias(JUMP_IN_BIAS));
            }
            Some(Movement::WalkUpAndThrow) if is_free => plans.extend(self.walk_up_throws()),
            _ => {}
        }
        plans
    }

    fn walk_up_throws(&self) -> impl Iterator<Item = Plan> {
        let own = &self.data.fighters[self.side];
        let gap = queries::gap_to_opponent(self.data, self.state, self.side);
        self.data.move_tables[self.side]
            .commands()
            .iter()
            .filter(|binding| binding.buttons == Input::THROW && binding.motion.is_none())
            .filter_map(move |throw| Plan::walk_up_and_throw(own, gap, throw))
    }
}
