//! The steps of a trial, worked out from what its file's inputs did.

use hindsight_data::command_inputs;
use hindsight_sim::data::{BranchOn, MatchData, MoveCommand, MoveId};
use hindsight_sim::{Facing, Frame, Input, Numpad};

use super::PLAYER;
use super::log::{Log, Performed};

/// What a step asks for. Only moves are required: a combo that is landed without one of its
/// file's jumps, dashes or walks still passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepAction {
    /// This move, or another version of the same special.
    Move(MoveId),
    /// A jump: 7, 8 or 9.
    Jump(Numpad),
    /// A dash toward the dummy.
    DashForward,
    /// A dash away from it.
    DashBack,
    /// A walk toward it.
    WalkForward,
}

/// How a step follows the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepTiming {
    /// No combo is under way, or it is only movement.
    Free,
    /// It cuts short a move that has hit.
    Cancel,
    /// It cuts short a move that has not, such as a run or a stance.
    FollowUp,
    /// It comes once the move before has ended, while the dummy is still stunned.
    Link,
    /// The same, while the dummy is in the air.
    Juggle,
}

/// One thing that a trial asks the player to do.
#[derive(Clone, Debug)]
pub struct TrialStep {
    /// Such as "Low Kick" or "Jump forward".
    pub name: String,
    /// For a move, the command with which the file does it.
    pub command: Option<MoveCommand>,
    /// Whether its button, or its last direction, must be kept held.
    pub is_held: bool,
    /// What the file did.
    pub(super) shown: Performed,
    /// The frame on which the file completes its command.
    pub(super) press: Frame,
    /// The directions that it holds then.
    directions: Input,
}

impl TrialStep {
    /// What it asks for.
    pub fn action(&self) -> StepAction {
        self.shown.action
    }

    /// How it follows the step before.
    pub fn timing(&self) -> StepTiming {
        self.shown.timing
    }

    /// Which way is forward for its command, if the player begins on the left.
    pub fn facing(&self) -> Facing {
        self.shown.facing
    }

    pub(super) fn is_required(&self) -> bool {
        matches!(self.action(), StepAction::Move(_))
    }

    /// The buttons of its command, if it has any.
    pub(super) fn buttons(&self) -> Input {
        self.command.map_or(Input::NEUTRAL, |command| command.buttons)
    }

    /// The shortest inputs that do it, one for each frame, in screen directions.
    pub(super) fn inputs(&self) -> Vec<Input> {
        let forward = match (self.command, self.action()) {
            // A direction that the command does not need may still matter, as forward does to a run.
            (Some(command), _) if command.motion.is_none() => {
                return vec![self.directions | command.buttons];
            }
            (Some(command), _) => command_inputs(&command),
            (_, StepAction::Jump(direction)) => vec![direction.input()],
            (_, StepAction::DashForward) => vec![Input::RIGHT, Input::NEUTRAL, Input::RIGHT],
            (_, StepAction::DashBack) => vec![Input::LEFT, Input::NEUTRAL, Input::LEFT],
            _ => vec![Input::RIGHT],
        };
        forward.into_iter().map(|input| input.facing(self.facing())).collect()
    }

    /// A rough measure of how hard it is, by which trials are sorted.
    pub(super) fn effort(&self) -> usize {
        const PRESS: usize = 2;
        const CHARGE: usize = 3;
        // Nothing on the screen says when to press a link, as the hit does for a cancel.
        const LINK: usize = 4;
        let motion = match self.command.and_then(|command| command.motion) {
            Some(motion) if motion.is_charge() => CHARGE,
            Some(motion) => motion.directions().len(),
            None => 0,
        };
        let is_link = matches!(self.timing(), StepTiming::Link | StepTiming::Juggle);
        PRESS + motion + if is_link { LINK } else { 0 }
    }
}

/// What a player holds on a run of frames.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    /// The frame of the first of `inputs`.
    pub(super) first: Frame,
    pub(super) inputs: &'a [Input],
}

impl Held<'_> {
    pub(super) fn on(self, frame: Frame) -> Input {
        let index = frame.checked_sub(self.first);
        index.and_then(|index| self.inputs.get(index as usize)).copied().unwrap_or_default()
    }

    /// The frame after the last.
    pub(super) fn end(self) -> Frame {
        self.first + self.inputs.len() as Frame
    }

    /// The buttons and directions that go down on `frame`.
    pub(super) fn pressed_on(self, frame: Frame) -> Input {
        self.on(frame).without(self.on(frame.saturating_sub(1)))
    }

    /// The last frame, up to `frame`, on which any of `wanted` went down.
    pub(super) fn last_press(self, wanted: Input, frame: Frame) -> Option<Frame> {
        (self.first..=frame).rev().find(|&frame| self.presses(wanted, frame))
    }

    /// Whether the last of `wanted` goes down on `frame`.
    pub(super) fn goes_down(self, wanted: Input, frame: Frame) -> bool {
        self.presses(wanted, frame) && self.on(frame).holds(wanted)
    }

    fn presses(self, wanted: Input, frame: Frame) -> bool {
        self.pressed_on(frame).bits() & wanted.bits() != 0
    }
}

const ANY_BUTTON: Input = Input::from_bits(u8::MAX).buttons();
pub(super) const ANY_DIRECTION: Input = Input::from_bits(u8::MAX).directions();

/// The steps in `log`, which `inputs` gave. What was done after the last hit is left out.
pub(super) fn steps_of(data: &MatchData, log: &Log, inputs: &[Input]) -> Vec<TrialStep> {
    let held = Held { first: 1, inputs };
    let hits = log.performed.iter().filter_map(|performed| performed.hit);
    let last_hit = hits.map(|hit| hit.frame).max().unwrap_or(0);
    let needed = log.performed.iter().filter(|performed| performed.frame <= last_hit);
    needed.map(|&shown| step_of(data, shown, held)).collect()
}

fn step_of(data: &MatchData, shown: Performed, held: Held) -> TrialStep {
    let command = match shown.action {
        StepAction::Move(id) => command_used(data, id, shown.frame, held),
        _ => None,
    };
    let name = match shown.action {
        StepAction::Move(id) => &data.fighters[PLAYER][shown.variant.unwrap_or(id)].name,
        StepAction::Jump(direction) if direction.is_forward() => "Jump forward",
        StepAction::Jump(direction) if direction.is_back() => "Jump back",
        StepAction::Jump(_) => "Jump",
        StepAction::DashForward => "Dash",
        StepAction::DashBack => "Dash back",
        StepAction::WalkForward => "Walk forward",
    };
    let trigger = match command {
        Some(command) if command.buttons != Input::NEUTRAL => command.buttons,
        _ if matches!(shown.action, StepAction::Jump(_)) => Input::UP,
        _ => ANY_DIRECTION,
    };
    let press = held.last_press(trigger, shown.frame).unwrap_or(shown.frame);
    let directions = held.on(press).directions();
    let is_held =
        shown.is_held || command.is_some_and(|command| is_kept_going(data, &command, press, held));
    TrialStep { name: name.to_owned(), command, is_held, shown, press, directions }
}

/// Whether it is a move such as a run, which letting go would end, and the file does not let go.
fn is_kept_going(data: &MatchData, command: &MoveCommand, press: Frame, held: Held) -> bool {
    /// Longer than anybody's tap.
    const HELD_FRAMES: Frame = 10;
    let mut branches = data.move_tables[PLAYER][command.starts].branches.iter();
    branches.any(|branch| branch.on == BranchOn::Release)
        && (press..press + HELD_FRAMES).all(|frame| held.on(frame) == held.on(press))
}

/// Of a move's commands, the one whose buttons were pressed for the move that began on `frame`.
pub(super) fn command_used(
    data: &MatchData,
    id: MoveId,
    frame: Frame,
    held: Held,
) -> Option<MoveCommand> {
    let press = held.last_press(ANY_BUTTON, frame).unwrap_or(frame);
    let chord = press.saturating_sub(data.rules.input.throw_gap.into())..=press;
    let pressed = chord.fold(Input::NEUTRAL, |all, frame| all | held.pressed_on(frame));
    let table = &data.move_tables[PLAYER];
    let commands = table.commands().iter().filter(|command| command.starts == id);
    let given = commands.filter(|command| pressed.holds(command.buttons));
    // Special with Heavy is the shortcut, though Heavy alone may end the move's motion.
    given.min_by_key(|command| !command.shortcut).or(table.command_of(id)).copied()
}
