//! Finds the frames on which the player pressed a step, whether or not it came out.

use hindsight_data::command_inputs;
use hindsight_sim::data::{MoveCommand, MoveId, StickMotion};
use hindsight_sim::{Frame, Input, Numpad};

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
        let since = self.press_before(step);
        let other_move = match self.fault.symptom {
            Symptom::OtherMove(id, frame) if step == self.fault.step => {
                let press = self.held.last_press(self.triggers_of(id), frame).unwrap_or(frame);
                Some((command_used(self.data, id, frame, self.held), press))
            }
            _ => None,
        };
        let end = other_move.map_or(self.held.end(), |(_, press)| press.saturating_sub(chord_gap));
        let first = since.or(self.trial.has_countdown.then_some(0)).map_or(end, |since| since + 1);
        let mut presses: Vec<Frame> =
            (first..end).filter(|&frame| self.is_pressed_on(wanted, frame)).collect();
        if let Some((used, press)) = other_move {
            // A follow-up that is pressed too late gives whatever its button gives by itself.
            let used = used.as_ref().map(command_inputs);
            let is_same_input =
                self.commands_for(wanted).any(|command| Some(command_inputs(command)) == used);
            // So may a whole motion or chord, at a time when only a part of it means anything.
            let is_whole = (self.commands_given(wanted, press))
                .any(|command| command.motion.is_some() || command.is_chord());
            if is_same_input || (is_whole && presses.is_empty()) {
                presses.push(press);
            }
        }
        // What comes after the first try is meant for later steps, once the combo is over.
        let in_combo = presses.partition_point(|&frame| frame < self.fault_frame);
        presses.truncate(in_combo.max(1));
        presses
    }

    /// The player's first press of `step`, and after it their first of the next step's whole command.
    pub(super) fn presses_with_next(&self, step: usize) -> Option<[Frame; 2]> {
        let (wanted, next) = (&self.trial.steps[step], self.trial.steps.get(step + 1)?);
        let first = self.press_before(step).map_or(self.held.first, |press| press + 1);
        let press = (first..self.held.end()).find(|&frame| self.is_pressed_on(wanted, frame))?;
        let is_next = |&frame: &Frame| match next.buttons() {
            Input::NEUTRAL => self.is_pressed_on(next, frame),
            _ => self.commands_given(next, frame).next().is_some(),
        };
        Some([press, (press + 1..self.held.end()).find(is_next)?])
    }

    /// The press of the last step before `step` that came out.
    fn press_before(&self, step: usize) -> Option<Frame> {
        let (last, _) = self.end.begun().rfind(|&(earlier, _)| earlier < step)?;
        self.press_that_began(last)
    }

    /// Every command that would do for `step`: of each version, and the easy input.
    fn commands_for(&self, step: &TrialStep) -> impl Iterator<Item = &MoveCommand> {
        let commands = self.data.move_tables[PLAYER].commands().iter();
        commands.filter(move |command| is_same_move(self.trial, step, command.starts))
    }

    /// Those of them that the player completes on `frame`, with every direction of their motion.
    fn commands_given(&self, step: &TrialStep, frame: Frame) -> impl Iterator<Item = &MoveCommand> {
        let motion_step = Frame::from(self.data.rules.input.motion_step);
        self.commands_for(step).filter(move |command| {
            let has_directions = match command.motion.map(StickMotion::directions) {
                None | Some([]) => command.directions.contains(self.direction_on(step, frame)),
                Some(motion) => {
                    let frames = frame.saturating_sub(motion.len() as Frame * motion_step)..=frame;
                    let mut held = frames.map(|frame| self.direction_on(step, frame).digit());
                    motion.iter().all(|&wanted| held.any(|digit| digit == wanted))
                }
            };
            has_directions && self.held.goes_down(command.buttons, frame)
        })
    }

    /// Where the stick is on `frame`, with 6 as forward for `step`.
    fn direction_on(&self, step: &TrialStep, frame: Frame) -> Numpad {
        self.held.on(frame).facing(self.turn()).numpad(step.facing())
    }

    /// Whether the last button or direction of `step` goes down on `frame`.
    fn is_pressed_on(&self, step: &TrialStep, frame: Frame) -> bool {
        let goes_down = |input, frame| self.held.goes_down(input, frame);
        if step.buttons() != Input::NEUTRAL {
            let direction = self.direction_on(step, frame);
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
