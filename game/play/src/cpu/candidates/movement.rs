//! Plans to get about: walks, dashes and jumps, and the walk up to a throw.

use std::ops::RangeInclusive;

use hindsight_sim::data::MoveCommand;
use hindsight_sim::{Fx, Input};

use super::Candidates;
use crate::cpu::moveset::Role;
use crate::cpu::plan::{BACK, FORWARD, LeadIn, Plan};
use crate::cpu::queries;
use crate::cpu::score::Score;

/// Simulating shows no gain in coming closer, so without a bias two CPUs would stay apart. Nearer
/// than this the bias turns against it, since a fighter who is walking in is not blocking. One
/// whose normals reach further keeps to their range.
const FIGHTING_DISTANCE: i32 = 170;
const UNITS_PER_APPROACH_POINT: i32 = 2;
const MAX_APPROACH_BIAS: Score = 55;
/// Walking in is preferred to dashing in, because it can turn into a block at any time.
const WALK_FORWARD_BIAS: Score = 10;
/// No guess has the opponent see a dash and stop it, so that risk is charged here.
const DASH_IN_BIAS: Score = -150;
/// A back dash gives up ground, which simulating does not count.
const DASH_BACK_BIAS: Score = -20;
/// What a jump is worth as a change of pace, less the anti-air that no guess includes.
const JUMP_BIAS: Score = 160;
/// What a throw is worth, beyond its damage, for unsettling an opponent who always blocks.
const THROW_BIAS: Score = 400;

/// When a jump-in's button is pressed, in percent of the time in the air: on the way down.
const JUMP_IN_PRESS_PERCENT: RangeInclusive<usize> = 58..=80;
/// The same against an opponent in the air: on the way up.
const AIR_TO_AIR_PRESS_PERCENT: RangeInclusive<usize> = 5..=40;
/// The most frames for which the CPU walks up to throw.
const MAX_THROW_WALK_FRAMES: usize = 28;
/// It walks this much longer than the distance needs, to be well inside the throw's range.
const THROW_WALK_MARGIN_FRAMES: usize = 3;

/// A way to move that is considered only now and then.
#[derive(Clone, Copy)]
enum Movement {
    WalkBack,
    DashForward,
    DashBack,
    JumpIn,
    JumpUp,
    WalkUpAndThrow,
}

/// Each decision draws one entry, so a movement that is listed twice comes up twice as often.
const OCCASIONAL_MOVEMENTS: [Movement; 11] = [
    Movement::WalkBack,
    Movement::WalkBack,
    Movement::DashForward,
    Movement::DashBack,
    Movement::JumpIn,
    Movement::JumpIn,
    Movement::JumpUp,
    Movement::WalkUpAndThrow,
    Movement::WalkUpAndThrow,
    Movement::WalkUpAndThrow,
    Movement::WalkUpAndThrow,
];

impl<'a> Candidates<'a> {
    /// Walking forward, and usually one other way to move, once `busy_frames` have passed.
    pub(super) fn movements(&mut self, busy_frames: usize, pause: usize) -> Vec<Plan> {
        let poke_range = self.own().poke_range();
        let too_far_by = queries::distance(self.present()) - FIGHTING_DISTANCE.max(poke_range);
        let approach_bias =
            (too_far_by / UNITS_PER_APPROACH_POINT).clamp(-MAX_APPROACH_BIAS, MAX_APPROACH_BIAS);
        let walk = |direction| Plan::hold(direction, busy_frames + pause);
        let mut plans = vec![walk(FORWARD).with_bias(approach_bias + WALK_FORWARD_BIAS)];
        let outranges = poke_range > FIGHTING_DISTANCE;
        let retreat_bias = if outranges { (-approach_bias).max(0) } else { 0 };
        match OCCASIONAL_MOVEMENTS[self.rng.below(OCCASIONAL_MOVEMENTS.len())] {
            Movement::WalkBack => plans.push(walk(BACK).with_bias(retreat_bias)),
            Movement::DashForward => {
                let dash = Plan::dash(FORWARD, busy_frames).with_bias(approach_bias);
                plans.extend(self.followed_through(&dash.clone().with_bias(DASH_IN_BIAS)));
                plans.push(dash);
            }
            Movement::DashBack => {
                plans.push(Plan::dash(BACK, busy_frames).with_bias(DASH_BACK_BIAS + retreat_bias));
            }
            Movement::JumpIn => plans.push(self.jump(FORWARD, busy_frames)),
            Movement::JumpUp => plans.push(self.jump(Input::NEUTRAL, busy_frames)),
            Movement::WalkUpAndThrow => plans.extend(self.walk_up_and_throw(busy_frames)),
        }
        plans
    }

    /// A jump or a dash out of the current move, if it allows one, and an attack after it.
    pub(super) fn movement_cancels(&mut self) -> Vec<Plan> {
        let mut plans = Vec::new();
        if self.me().is_airborne() {
            return plans;
        }
        if let Some(frames) = self.situation().cancel_rule_in(|rule| rule.jump) {
            let direction = if self.rng.chance(50) { FORWARD } else { Input::NEUTRAL };
            plans.extend(self.followed_through(&self.take_off(direction, frames)));
        }
        if let Some(frames) = self.situation().cancel_rule_in(|rule| rule.dash) {
            plans.extend(self.followed_through(&Plan::dash(FORWARD, frames + 1)));
        }
        plans
    }

    fn take_off(&self, direction: Input, busy_frames: usize) -> Plan {
        Plan::jump(direction, busy_frames + usize::from(self.own().fighter.jump.startup) + 1)
    }

    /// A jump, with a random attack. The real one is chosen in the air.
    fn jump(&mut self, direction: Input, busy_frames: usize) -> Plan {
        let own = self.own();
        let jump = self.take_off(direction, busy_frames).with_bias(JUMP_BIAS);
        let air_attacks = self.free_commands(|command| {
            command.airborne != Some(false) && own.role(command.starts) == Role::Attack
        });
        let is_air_to_air = self.opponent().is_airborne();
        let timing = if is_air_to_air { AIR_TO_AIR_PRESS_PERCENT } else { JUMP_IN_PRESS_PERCENT };
        let percent = self.rng.in_range(&timing);
        let frames = usize::from(own.fighter.jump.frames) * percent / 100;
        match self.rng.pick(&air_attacks) {
            Some(attack) => {
                jump.then(Plan::command(attack, LeadIn { frames, held: Input::NEUTRAL }, 1, 1))
            }
            None => jump,
        }
    }

    /// A short walk, and then a random throw or command grab.
    fn walk_up_and_throw(&mut self, busy_frames: usize) -> Option<Plan> {
        let own = self.own();
        let throws = self.free_commands(|command| {
            command.airborne != Some(true) && own.fighter[command.starts].throw.is_some()
        });
        let throw = self.rng.pick(&throws)?;
        let gap = queries::gap_to_opponent(self.data, self.present(), self.side);
        let out_of_range_by = Fx::saturating_from_num((gap - own.reach(throw.starts)).max(0));
        let walk: usize =
            out_of_range_by.checked_div(own.fighter.walk_forward)?.checked_to_num()?;
        let motion_frames = throw.motion.map_or(0, |motion| motion.directions().len());
        let frames = walk + THROW_WALK_MARGIN_FRAMES + motion_frames;
        let bias = self.memory.opponent_blocking.share_of(THROW_BIAS);
        let lead_in = LeadIn { frames: busy_frames + frames, held: FORWARD };
        (frames <= MAX_THROW_WALK_FRAMES)
            .then(|| Plan::command(throw, lead_in, 1, 1).with_bias(bias))
    }

    /// The `wanted` commands among those that cost nothing, and need no other move before them.
    fn free_commands(&self, wanted: impl Fn(&MoveCommand) -> bool) -> Vec<&'a MoveCommand> {
        let own = self.own();
        let is_free = |command: &&MoveCommand| {
            let id = command.starts;
            !command.shortcut && own.fighter[id].cost == 0 && own.starts_in_neutral(id)
        };
        own.table.commands().iter().filter(is_free).filter(|command| wanted(command)).collect()
    }
}
