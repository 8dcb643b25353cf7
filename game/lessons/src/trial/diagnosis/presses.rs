//! Finds the frames on which the player pressed a step, whether or not it came out.

use hindsight_data::command_inputs;
use hindsight_sim::data::{MoveCommand, MoveId};
use hindsight_sim::{Frame, Input};

use super::Failure;
use crate::trial::judge::{Symptom, is_same_move};
use crate::trial::step::{ANY_DIRECTION, command_used};
use crate::trial::{PLAYER, StepAction, TrialStep};

impl Failure<'_> {
    /// The frames on which the player tried to do `step`. If it came out, there is only one.
    pub(super) fn presses(&self, step: usize) -> Vec<Frame> {
        if let Some(press) = self.press_that_began(step) {
            return vec![press];
        }
        let wanted = &self.trial.steps[step];
        let chord_gap = Frame::from(self.data.rules.input.throw_gap);
        let last_begun = self.end.begun().rfind(|&(earlier, _)| earlier < step);
        let since = last_begun.and_then(|(last, _)| self.press_that_began(last));
        let mut end = self.held.end();
        let mut gave_other_move = None;
        if let Symptom::OtherMove(id, frame) = self.fault.symptom
            && step == self.fault.step
        {
            // A follow-up that is pressed too late gives whatever its button gives by itself.
            let used = command_used(self.data, id, frame, self.held);
            let used = used.as_ref().map(command_inputs);
            let press = self.held.last_press(self.triggers_of(id), frame).unwrap_or(frame);
            let is_same_input =
                self.commands_for(wanted).any(|command| Some(command_inputs(command)) == used);
            gave_other_move = is_same_input.then_some(press);
            end = press.saturating_sub(chord_gap);
        }
        let first = since.or(self.trial.has_countdown.then_some(0)).map_or(end, |since| since + 1);
        let lost = (first..end).filter(|&frame| self.is_pressed_on(wanted, frame));
        let mut presses: Vec<Frame> = lost.chain(gave_other_move).collect();
        // What comes after the first try is meant for later steps, once the combo is over.
        let in_combo = presses.partition_point(|&frame| frame < self.fault_frame);
        presses.truncate(in_combo.max(1));
        presses
    }

    /// Every command that would do for `step`: of each version, and the easy input.
    fn commands_for(&self, step: &TrialStep) -> impl Iterator<Item = &MoveCommand> {
        let commands = self.data.move_tables[PLAYER].commands().iter();
        commands.filter(move |command| is_same_move(self.trial, step, command.starts))
    }

    /// Whether the last button or direction of `step` goes down on `frame`.
    fn is_pressed_on(&self, step: &TrialStep, frame: Frame) -> bool {
        let goes_down = |input: Input, frame| {
            self.held.presses(input, frame) && self.held.on(frame).holds(input)
        };
        if step.buttons() != Input::NEUTRAL {
            let direction = self.held.on(frame).facing(self.turn()).numpad(step.facing());
            return self.commands_for(step).any(|command| {
                goes_down(command.buttons, frame)
                    && (command.motion.is_some() || command.directions.contains(direction))
            });
        }
        match step.inputs()[..] {
            // A single tap may be part of any motion, so a dash must have both of its own.
            [tap, Input::NEUTRAL, _] => {
                let tap = tap.facing(self.turn());
                let reach = 2 * Frame::from(self.data.rules.input.dash_step);
                let is_tap =
                    |frame| goes_down(tap, frame) && self.held.on(frame - 1) == Input::NEUTRAL;
                is_tap(frame) && (frame.saturating_sub(reach).max(1)..frame).any(is_tap)
            }
            [.., last] => goes_down(last.facing(self.turn()), frame),
            [] => false,
        }
    }

    /// Whatever completes any of a move's commands: an easy input has a button of its own.
    fn triggers_of(&self, id: MoveId) -> Input {
        let commands = self.data.move_tables[PLAYER].commands().iter();
        let own = commands.filter(|command| command.starts == id);
        match own.fold(Input::NEUTRAL, |all, command| all | command.buttons) {
            Input::NEUTRAL => ANY_DIRECTION,
            buttons => buttons,
        }
    }

    pub(super) fn press_that_began(&self, step: usize) -> Option<Frame> {
        let performed = self.end.performed(step)?;
        let began = performed.frame;
        let press = match performed.action {
            // Holding up jumps on the first frame that it can, however long it has been held.
            StepAction::Jump(_) if self.held.on(began).holds(Input::UP) => Some(began),
            StepAction::Jump(_) => self.held.last_press(Input::UP, began),
            StepAction::Move(id) => self.held.last_press(self.triggers_of(id), began),
            _ => self.held.last_press(ANY_DIRECTION, began),
        };
        Some(press.unwrap_or(began))
    }
}
