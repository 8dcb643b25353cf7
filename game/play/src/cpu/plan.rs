//! One thing that a fighter might do next, written out as an input for each frame.

use std::iter::repeat_n;

use hindsight_data::command_inputs;
use hindsight_sim::data::{FighterData, MoveCommand, MoveId, Trigger};
use hindsight_sim::{Fx, Input};

use super::score::{self, Score};

pub(super) const FORWARD: Input = Input::RIGHT;
pub(super) const BACK: Input = Input::LEFT;

/// How long up is held for a jump, so that it lasts through the jump squat.
const JUMP_HOLD_FRAMES: usize = 6;
/// The most frames for which the CPU walks up to throw.
const MAX_THROW_WALK_FRAMES: usize = 22;
/// It walks this much longer than the distance needs, to be well inside the throw's range.
const THROW_WALK_MARGIN_FRAMES: usize = 3;

/// A course of action, and what it is worth apart from what simulating it shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// One for each frame, for a fighter who faces right.
    pub(super) inputs: Vec<Input>,
    /// Added to its score whatever happens.
    pub(super) bias: Score,
    /// Added to its score if it hits, for the combo that can follow.
    pub(super) combo_bonus: Score,
    /// The move that it starts, if it is an attack.
    pub(super) attack: Option<MoveId>,
}

/// What a fighter does before an attack's button is pressed.
#[derive(Clone, Copy)]
pub(super) struct LeadIn {
    /// The press comes no sooner than this. The attack's motion takes up the last of these frames.
    pub(super) frames: usize,
    /// What is held until the motion begins.
    pub(super) held: Input,
}

impl Plan {
    fn from_inputs(inputs: Vec<Input>) -> Plan {
        Plan { inputs, ..Plan::default() }
    }

    pub(super) fn hold(input: Input, frames: usize) -> Plan {
        Plan::from_inputs(vec![input; frames])
    }

    pub(super) fn dash(direction: Input) -> Plan {
        Plan::from_inputs(vec![Input::NEUTRAL, direction, Input::NEUTRAL, direction])
    }

    /// A forward jump, with `button` pressed `press_after` frames after it begins.
    pub(super) fn jump_in(press_after: usize, button: Trigger) -> Plan {
        let mut inputs = vec![Input::UP | FORWARD; JUMP_HOLD_FRAMES];
        inputs.resize(press_after.max(JUMP_HOLD_FRAMES), Input::NEUTRAL);
        inputs.push(button.input());
        Plan::from_inputs(inputs)
    }

    /// A move, with each direction of its motion held for `frames_per_direction`.
    pub(super) fn attack(
        own: &FighterData,
        binding: &MoveCommand,
        lead_in: LeadIn,
        frames_per_direction: usize,
    ) -> Plan {
        let command = command_inputs(binding);
        let (&press, motion) = command.split_last().expect("a command ends with a press");
        let waiting = lead_in.frames.saturating_sub(motion.len() * frames_per_direction);
        let mut inputs = vec![lead_in.held; waiting];
        for &direction in motion {
            inputs.extend(repeat_n(direction, frames_per_direction));
        }
        let release = press.directions();
        inputs.extend([press, release]);

        let attack = &own[binding.starts];
        Plan {
            inputs,
            bias: -score::meter_spent(attack),
            combo_bonus: score::combo_bonus(attack),
            attack: Some(binding.starts),
        }
    }

    /// A walk across `gap` and then a throw, if `binding` is a throw and the walk is short.
    pub(super) fn walk_up_and_throw(
        own: &FighterData,
        gap: Fx,
        binding: &MoveCommand,
    ) -> Option<Plan> {
        let out_of_range_by = gap - own[binding.starts].throw?.area.right;
        let walk: usize = out_of_range_by.checked_div(own.walk_forward)?.checked_to_num()?;
        let frames = walk + THROW_WALK_MARGIN_FRAMES;
        if frames > MAX_THROW_WALK_FRAMES {
            return None;
        }
        Some(Plan::attack(own, binding, LeadIn { frames, held: FORWARD }, 1))
    }

    pub(super) fn with_bias(mut self, bias: Score) -> Plan {
        self.bias += bias;
        self
    }
}
