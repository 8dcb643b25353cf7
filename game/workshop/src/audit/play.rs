//! A stretch of play, from a start to some frame, with every state on the way.

use std::rc::Rc;

use hindsight_data::Scenario;
use hindsight_sim::data::{Guard, MatchData, MoveId};
use hindsight_sim::{Action, Fighter, Frame, Input, Side, State};

use super::start::Start;
use crate::harness::{ATTACKER, DEFENDER};

/// A list of frames, linked from the newest back. A search tries many ways on from one frame, and
/// they share all that came before it.
#[derive(Clone)]
pub(super) struct Play(Rc<PlayedFrame>);

pub(super) struct PlayedFrame {
    pub(super) start: Rc<Start>,
    pub(super) previous: Option<Play>,
    /// What both held on this frame, in screen directions.
    pub(super) inputs: [Input; 2],
    /// The state after it.
    pub(super) state: State,
    /// The attacker's move that made contact on this frame.
    pub(super) contact: Option<MoveId>,
    /// How many contacts there have been. The string begins with the first.
    pub(super) contacts: u32,
    /// The latest high or low that was blocked, its move, and when.
    pub(super) last_guard: Option<(Guard, MoveId, Frame)>,
}

impl std::ops::Deref for Play {
    type Target = PlayedFrame;

    fn deref(&self) -> &PlayedFrame {
        &self.0
    }
}

impl Drop for PlayedFrame {
    /// Frees a long list in a loop. The usual recursion could overflow the stack.
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some(mut play) = previous {
            previous = Rc::get_mut(&mut play.0).and_then(|frame| frame.previous.take());
        }
    }
}

impl Play {
    pub(super) fn new(frame: PlayedFrame) -> Play {
        Play(Rc::new(frame))
    }

    pub(super) fn attacker(&self) -> &Fighter {
        self.state.fighter(ATTACKER)
    }

    pub(super) fn defender(&self) -> &Fighter {
        self.state.fighter(DEFENDER)
    }

    pub(super) fn frame(&self) -> Frame {
        self.state.frame()
    }

    /// The most moves that a combo in it has had.
    pub(super) fn most_combo_moves(&self) -> u16 {
        self.history().map(|play| play.defender().combo.moves).max().unwrap_or(0)
    }

    /// This play, and each shorter one, back to the start.
    pub(super) fn history(&self) -> impl Iterator<Item = &Play> {
        std::iter::successors(Some(self), |play| play.previous.as_ref())
    }

    /// The frames after `frame`, oldest first.
    pub(super) fn since(&self, frame: Frame) -> Vec<&Play> {
        let mut frames: Vec<_> = self.history().take_while(|play| play.frame() > frame).collect();
        frames.reverse();
        frames
    }

    /// The action that the attacker began on this frame.
    pub(super) fn action_begun(&self) -> Option<Action> {
        let before = self.previous.as_ref()?;
        let was_paused = before.attacker().hitstop > 0 || before.state.is_frozen();
        let action = match self.attacker().action {
            _ if self.attacker().frame != 1 || was_paused => return None,
            // To catch is a part of the move, which may have begun on this same frame.
            Action::Throwing(id) if before.attacker().action == Action::Move(id) => return None,
            Action::Throwing(id) => Action::Move(id),
            action => action,
        };
        Some(action)
    }

    /// The moves that the attacker began after `frame`.
    pub(super) fn moves_since(&self, frame: Frame) -> Vec<MoveId> {
        let begun = self.since(frame).into_iter().filter_map(Play::action_begun);
        begun
            .filter_map(|action| if let Action::Move(id) = action { Some(id) } else { None })
            .collect()
    }

    /// What the attacker did after `frame`, as a player would list it: moves, jumps, dashes and walks.
    pub(super) fn steps_since<'a>(&self, data: &'a MatchData, frame: Frame) -> Vec<&'a str> {
        let frames = self.since(frame);
        let mut steps = Vec::new();
        for (index, play) in frames.iter().enumerate() {
            // A step that stops at once is only a part of a motion, or a tap of a dash.
            let next = frames.get(index + 1).map(|next| next.attacker().action);
            let stops_at_once = matches!(next, Some(Action::Stand | Action::Crouch));
            let step = match play.action_begun() {
                Some(Action::Move(id)) => data.fighters[ATTACKER][id].id.as_str(),
                Some(Action::JumpSquat) => "jump",
                Some(Action::DashForward) => "dash",
                Some(Action::DashBack) => "back dash",
                Some(Action::WalkForward | Action::WalkBack) if !stops_at_once => "walk",
                _ => continue,
            };
            if step != "walk" || steps.last() != Some(&"walk") {
                steps.push(step);
            }
        }
        steps
    }

    /// A scenario that plays the same frames.
    pub(super) fn to_scenario(&self, data: &MatchData) -> Scenario {
        let inputs: Vec<_> = self.since(0).iter().map(|play| play.inputs).collect();
        self.scenario_with(data, &inputs)
    }

    /// A scenario that starts as this does, and plays `inputs`, which are in screen directions.
    pub(super) fn scenario_with(&self, data: &MatchData, inputs: &[[Input; 2]]) -> Scenario {
        let mut scenario = self.start.to_scenario(data);
        for side in Side::BOTH {
            let held: Vec<Input> =
                inputs.iter().map(|pair| pair[side].facing(side.starting_facing())).collect();
            // A defender who does nothing needs no inputs in the file.
            if side == ATTACKER || held.iter().any(|&input| input != Input::NEUTRAL) {
                scenario.parts[side].inputs = held;
            }
        }
        scenario
    }
}
