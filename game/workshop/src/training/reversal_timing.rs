//! Enters a reversal's inputs so that it starts on the frame that it should.
//!
//! An uppercut is `6 2 3L`. With 10 frames of blockstun left and no delay, the dummy waits for 8,
//! holds `6` and `2` on the last two, and presses `3L` on the first free frame.

use hindsight_data::{charge_before, command_inputs};
use hindsight_sim::data::{MatchData, MoveCommand, MoveId, Stance, StartStates};
use hindsight_sim::{Action, Facing, FullScene, Input, State};

use super::random::Random;
use super::{DUMMY, Recordings, Recovery, ReversalAction, TrainingSettings, reversals};

/// The command of the dummy's move `id`, if it can start that while free and on the floor.
pub(super) fn command_from_neutral(data: &MatchData, id: MoveId) -> Option<&MoveCommand> {
    let table = &data.move_tables[DUMMY];
    let starts_from_neutral = table[id].conditions.states.contains(StartStates::NEUTRAL)
        && data.fighters[DUMMY][id].stance != Stance::Air;
    table.command_of(id).filter(|command| starts_from_neutral && command.airborne != Some(true))
}

/// Whether the dummy's move `id` is a way to get up, such as a roll.
pub(super) fn is_wake_up(data: &MatchData, id: MoveId) -> bool {
    data.move_tables[DUMMY][id].conditions.states.contains(StartStates::KNOCKDOWN)
}

/// Whether the dummy has what `action` needs, such as meter or a gauge. Without it, a super's motion
/// would bring out some other move.
pub(super) fn is_available(action: &ReversalAction, data: &MatchData, state: &State) -> bool {
    let ReversalAction::Move(id) = action else { return true };
    let Some(id) = data.fighters[DUMMY].find_move(id) else { return false };
    let needs = &data.move_tables[DUMMY][id].conditions;
    let distances = [needs.closer_than, needs.further_than, needs.wall_within];
    if distances.iter().any(Option::is_some) || needs.moving.is_some() {
        // The fighters go on moving until the press, so it is too early to ask where they are.
        return state.fighter(DUMMY).meter >= data.fighters[DUMMY][id].cost;
    }
    data.conditions_hold(state, DUMMY, id)
}

/// The inputs of a [`ReversalAction`], for a fighter who faces right.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    inputs: Vec<Input>,
    /// How many of them come before the one that starts the action.
    lead: usize,
    needs_charge: bool,
}

impl Script {
    /// `None` if the move is gone, or the recording is empty.
    pub(super) fn of(
        action: &ReversalAction,
        data: &MatchData,
        recordings: &Recordings,
    ) -> Option<Script> {
        let plain = |inputs: Vec<Input>| Script { inputs, ..Script::default() };
        let motion = |inputs: Vec<Input>| Script { lead: inputs.len() - 1, ..plain(inputs) };
        let dash = |direction| motion(vec![direction, Input::NEUTRAL, direction]);
        // The direction that is held at take-off aims the jump.
        let jump_frames = usize::from(data.fighters[DUMMY].jump.startup) + 1;
        let jump = |direction| plain(vec![Input::UP | direction; jump_frames]);
        Some(match action {
            ReversalAction::Nothing => Script::default(),
            ReversalAction::Move(id) => {
                let command = command_from_neutral(data, data.fighters[DUMMY].find_move(id)?)?;
                let needs_charge = charge_before(command).is_some();
                Script { needs_charge, ..motion(command_inputs(command)) }
            }
            ReversalAction::Jump => jump(Input::NEUTRAL),
            ReversalAction::JumpForward => jump(Input::RIGHT),
            ReversalAction::JumpBack => jump(Input::LEFT),
            ReversalAction::DashForward => dash(Input::RIGHT),
            ReversalAction::DashBack => dash(Input::LEFT),
            ReversalAction::Recording(slot) => {
                plain(recordings.get(*slot).filter(|inputs| !inputs.is_empty())?.clone())
            }
        })
    }
}

/// What a reversal asks of the dummy on one frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum ReversalStep {
    /// Its time has not come, and the dummy must start nothing else.
    Wait,
    Enter {
        /// In screen directions.
        input: Input,
        /// Whether this input starts the action.
        is_press: bool,
        needs_charge: bool,
    },
}

/// A reversal that has been chosen, and is not yet all entered.
#[derive(Clone, Debug)]
struct Plan {
    script: Script,
    delay: i32,
    /// Frames until the dummy is free, which is negative once it is.
    free_in: i32,
    /// How many of the script's inputs have been entered.
    entered: usize,
    /// The way that the dummy faced at the first of them.
    facing: Facing,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ReversalTimer {
    plan: Option<Plan>,
    /// Whether the dummy is falling or landing from a hit that does not knock it down.
    was_hit_in_air: bool,
}

impl ReversalTimer {
    /// What to do on the frame after `state`, which `scene` shows, if a reversal is under way.
    pub(super) fn step(
        &mut self,
        settings: &TrainingSettings,
        data: &MatchData,
        state: &State,
        scene: &FullScene,
        recordings: &Recordings,
        random: &mut Random,
    ) -> Option<ReversalStep> {
        let me = state.fighter(DUMMY);
        if let Some(recovery) = self.recovery(data, scene) {
            let own_frames = i32::from(me.length.saturating_sub(me.frame)) + i32::from(me.hitstop);
            let free_in = own_frames + i32::from(scene.freeze.left);
            // If the time has moved, there has been another hit or a super freeze.
            if self.plan.as_ref().is_none_or(|plan| plan.free_in != free_in) {
                let script_of = |action: &ReversalAction| Script::of(action, data, recordings);
                let is_possible = |action: &ReversalAction| {
                    script_of(action).is_some() && is_available(action, data, state)
                };
                let chosen = reversals::choose(settings, recovery, is_possible, random);
                self.plan = chosen.and_then(|reversal| {
                    let script = script_of(&reversal.action)?;
                    let delay = reversal.delay.into();
                    Some(Plan { script, delay, free_in, entered: 0, facing: Facing::Right })
                });
            }
        } else if me.action.is_stunned() || me.action == Action::ThrowBreak {
            self.plan = None;
        }
        self.plan.take_if(|plan| plan.free_in < 0 && plan.entered == plan.script.inputs.len());
        Some(self.plan.as_mut()?.advance(me.toward))
    }

    /// What the dummy is recovering from, if its current action is the last before it is free.
    fn recovery(&mut self, data: &MatchData, scene: &FullScene) -> Option<Recovery> {
        let action = scene.fighters[DUMMY].action;
        let is_landing = matches!(action, Action::Land { .. });
        self.was_hit_in_air =
            action == Action::AirHit { knockdown: false } || (self.was_hit_in_air && is_landing);
        match action {
            Action::WakeUp => Some(Recovery::WakeUp),
            Action::Move(id) if is_wake_up(data, id) => Some(Recovery::WakeUp),
            Action::Blockstun { .. } => Some(Recovery::Block),
            Action::Hitstun(_) if !scene.is_crumpling[DUMMY] => Some(Recovery::Hit),
            Action::Land { .. } if self.was_hit_in_air => Some(Recovery::Hit),
            _ => None,
        }
    }
}

impl Plan {
    fn advance(&mut self, toward: Facing) -> ReversalStep {
        let Script { ref inputs, lead, needs_charge } = self.script;
        let is_due = self.free_in + self.delay <= lead as i32;
        self.free_in -= 1;
        let Some(input) = inputs.get(self.entered).filter(|_| is_due) else {
            return ReversalStep::Wait;
        };
        if self.entered == 0 {
            self.facing = toward;
        }
        let is_press = self.entered == lead;
        self.entered += 1;
        ReversalStep::Enter { input: input.facing(self.facing), is_press, needs_charge }
    }
}
