//! One thing that a fighter might do next, written out as an input for each frame.

use std::iter::repeat_n;

use hindsight_data::command_inputs;
use hindsight_sim::Input;
use hindsight_sim::data::MoveCommand;

use super::recent_moves::Tactic;
use super::score::Score;

pub(super) const FORWARD: Input = Input::RIGHT;
pub(super) const BACK: Input = Input::LEFT;

/// A course of action, and what it is worth apart from what simulating it shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// One for each frame, for a fighter who faces right.
    pub(super) inputs: Vec<Input>,
    /// How many of the last inputs only show what it could lead to. The CPU decides again there.
    pub(super) tentative_frames: usize,
    /// Added to its score whatever happens.
    pub(super) bias: Score,
    /// Added to its score if it hits, for the combo that can follow.
    pub(super) combo_bonus: Score,
    /// Taken from its score if it touches nothing.
    pub(super) miss_penalty: Score,
    /// What it begins with, unless that is only to wait, walk or dash.
    pub(super) tactic: Option<Tactic>,
}

/// What a fighter does before a move's button is pressed.
#[derive(Clone, Copy)]
pub(super) struct LeadIn {
    /// The press comes no sooner than this. The move's motion takes up the last of these frames.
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

    /// A double tap, which ends no sooner than after `frames`.
    pub(super) fn dash(direction: Input, frames: usize) -> Plan {
        let taps = [Input::NEUTRAL, direction, Input::NEUTRAL, direction];
        let mut inputs = vec![Input::NEUTRAL; frames.saturating_sub(taps.len())];
        inputs.extend(taps);
        Plan::from_inputs(inputs)
    }

    /// Up and `direction`, held for `frames`.
    pub(super) fn jump(direction: Input, frames: usize) -> Plan {
        Plan { tactic: Some(Tactic::Jump), ..Plan::hold(Input::UP | direction, frames) }
    }

    /// A move, with each direction of its motion held for `frames_per_direction`, and its button
    /// for `press_frames`.
    pub(super) fn command(
        command: &MoveCommand,
        lead_in: LeadIn,
        frames_per_direction: usize,
        press_frames: usize,
    ) -> Plan {
        let mut motion = command_inputs(command);
        let press = motion.pop().unwrap_or_default();
        if command.buttons == Input::NEUTRAL {
            // A direction that is already held is not a tap.
            motion.insert(0, Input::NEUTRAL);
        }
        let waiting = lead_in.frames.saturating_sub(motion.len() * frames_per_direction);
        let mut inputs = vec![lead_in.held; waiting];
        for direction in motion {
            inputs.extend(repeat_n(direction, frames_per_direction));
        }
        inputs.extend(repeat_n(press, press_frames));
        inputs.push(press.directions());
        Plan { tactic: Some(Tactic::Move(command.starts)), ..Plan::from_inputs(inputs) }
    }

    pub(super) fn with_bias(mut self, bias: Score) -> Plan {
        self.bias += bias;
        self
    }

    /// This plan and then `next`, to which the CPU is not committed.
    pub(super) fn then(mut self, next: Plan) -> Plan {
        self.tentative_frames += next.inputs.len();
        self.inputs.extend(next.inputs);
        self.bias += next.bias;
        self.combo_bonus = next.combo_bonus;
        self
    }

    /// What the CPU presses if it chooses this plan.
    pub(super) fn committed_inputs(&self) -> &[Input] {
        &self.inputs[..self.inputs.len() - self.tentative_frames]
    }
}
