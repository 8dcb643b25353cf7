//! A route: the moves that a player should have done, when to press each, and whether that is
//! something to ask of a person.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hindsight_data::command_inputs;
use hindsight_sim::data::MoveCommand;
use hindsight_sim::{Action, Facing, Frame, Input, Side, State};

use crate::MatchRecord;
use crate::opportunity::Situation;
use crate::play_out::{PlayOut, Progress};

/// Each direction of a motion is held for this long, as by a quick player.
const FRAMES_PER_DIRECTION: usize = 2;
/// A button is held for this long.
const HOLD_FRAMES: usize = 3;
/// A mistimed route still works if it keeps this many percent of its damage. A juggle that is a
/// frame late may lose one small hit.
const KEPT_DAMAGE_PERCENT: i32 = 90;
/// A press's window is followed for no more than this many frames to either side.
const MAX_WINDOW_REACH: i32 = 40;

/// Directions for a fighter who faces right.
pub(crate) const FORWARD: Input = Input::RIGHT;
pub(crate) const BACK: Input = Input::LEFT;
pub(crate) const DOWN_BACK: Input = Input::from_bits(Input::DOWN.bits() | BACK.bits());

/// A command as a person enters it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gesture {
    pub(crate) command: MoveCommand,
    /// One for each frame, for a fighter who faces right.
    inputs: Arc<[Input]>,
}

impl Gesture {
    pub(crate) fn of(command: &MoveCommand) -> Gesture {
        let mut inputs = Vec::new();
        let steps = command_inputs(command);
        for (index, &step) in steps.iter().enumerate() {
            let is_press = index + 1 == steps.len();
            let frames = if is_press { HOLD_FRAMES } else { FRAMES_PER_DIRECTION };
            inputs.extend(std::iter::repeat_n(step, frames));
        }
        Gesture { command: *command, inputs: inputs.into() }
    }

    /// The frames of its motion, which come before the press.
    pub(crate) fn lead(&self) -> Frame {
        (self.inputs.len() - HOLD_FRAMES) as Frame
    }
}

/// One move of a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    pub(crate) gesture: Gesture,
    /// The frame on which the button goes down.
    pub(crate) frame: Frame,
    pub(crate) facing: Facing,
}

impl Press {
    /// The frame on which the button is let go.
    pub(crate) fn release(&self) -> Frame {
        self.frame + HOLD_FRAMES as Frame
    }

    fn input_on(&self, frame: Frame) -> Option<Input> {
        let index = (frame + self.gesture.lead()).checked_sub(self.frame)?;
        self.gesture.inputs.get(index as usize).map(|input| input.facing(self.facing))
    }
}

/// What the opponent holds during a play-out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Opponent {
    /// What they really held.
    Recorded,
    /// They hold this to block, and break any throw, as soon as they can know of the danger.
    Defending(Input),
}

impl Opponent {
    fn input(self, record: &MatchRecord, play_out: &PlayOut) -> Input {
        let side = play_out.opportunity.by.other();
        let recorded = record.inputs_on(play_out.next_frame())[side];
        let Opponent::Defending(guard) = self else { return recorded };
        // They had committed to the jump, or to the next attack, before there was anything to see.
        let is_committed = play_out.progress == Progress::Open
            && matches!(play_out.opportunity.situation, Situation::Jump | Situation::Gap { .. });
        let fighter = play_out.state.fighter(side);
        if is_committed {
            recorded
        } else if fighter.action == Action::Thrown && fighter.held().buttons() == Input::NEUTRAL {
            Input::THROW
        } else {
            guard.facing(fighter.toward)
        }
    }
}

/// What a player holds from an opportunity's first frame on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    /// Held until the first move, for a fighter who faces right.
    pub(crate) before: Input,
    /// Held between the moves and after them.
    pub(crate) between: Input,
    pub(crate) presses: Vec<Press>,
}

impl Route {
    /// What `side` holds on the frame after `state`, in screen directions.
    fn input(&self, state: &State, side: Side) -> Input {
        let frame = state.frame() + 1;
        let pressed = self.presses.iter().rev().find_map(|press| press.input_on(frame));
        let has_begun = self.presses.first().is_some_and(|first| first.frame < frame);
        let waiting = if has_begun { self.between } else { self.before };
        pressed.unwrap_or(waiting.facing(state.fighter(side).toward))
    }

    /// Runs one frame of the route. Returns what the player held.
    pub(crate) fn step(
        &self,
        record: &MatchRecord,
        play_out: &mut PlayOut,
        opponent: Opponent,
    ) -> Input {
        let by = play_out.opportunity.by;
        let mut inputs = [opponent.input(record, play_out); 2];
        inputs[by] = self.input(&play_out.state, by);
        play_out.step(&record.data, inputs);
        inputs[by]
    }

    /// Plays the route from `start`, which is just before the opportunity's first frame. Returns the
    /// end, if each of its moves came out and hit, and no other did.
    pub(crate) fn play(
        &self,
        record: &MatchRecord,
        start: &PlayOut,
        opponent: Opponent,
    ) -> Option<PlayOut> {
        let mut play_out = start.clone();
        let mut expected = self.presses.iter().map(|press| press.gesture.command.starts);
        while !play_out.is_over() {
            self.step(record, &mut play_out, opponent);
            let started = play_out.latest.filter(|latest| latest.began == play_out.state.frame());
            if started.is_some_and(|started| expected.next() != Some(started.id)) {
                return None;
            }
        }
        let is_whole = play_out.moves_hit == self.presses.len();
        (play_out.progress == Progress::Succeeded && is_whole).then_some(play_out)
    }

    /// Whether the route, which led to `end`, is safe to recommend: the opponent could not have
    /// defended, and its timing is lenient.
    pub(crate) fn is_reliable(&self, record: &MatchRecord, start: &PlayOut, end: &PlayOut) -> bool {
        self.is_lenient(record, start, end)
            && [BACK, DOWN_BACK].into_iter().all(|guard| {
                let defended = self.play(record, start, Opponent::Defending(guard));
                defended.is_some_and(|defended| defended.damage == end.damage)
            })
    }

    /// Whether any one press, or all of them, may come a frame early or late.
    pub(crate) fn is_lenient(&self, record: &MatchRecord, start: &PlayOut, end: &PlayOut) -> bool {
        let count = self.presses.len();
        let each_press = (0..count).rev().map(|index| index..=index);
        let all_presses = (count > 1).then(|| 0..=count - 1);
        each_press.chain(all_presses).all(|moved| {
            let works = |frames| self.works_shifted(moved.clone(), frames, record, start, end);
            works(-1) && works(1)
        })
    }

    /// How many frames early (negative) and late the move at `index` may be pressed, and still hit.
    pub(crate) fn window(
        &self,
        index: usize,
        record: &MatchRecord,
        start: &PlayOut,
    ) -> RangeInclusive<i32> {
        let mut so_far = self.clone();
        so_far.presses.truncate(index + 1);
        let works = |&frames: &i32| {
            let shifted = so_far.shifted(index..=index, frames);
            shifted.play(record, start, Opponent::Recorded).is_some()
        };
        let earliest = (-MAX_WINDOW_REACH..0).rev().take_while(works).last();
        let latest = (1..=MAX_WINDOW_REACH).take_while(works).last();
        earliest.unwrap_or(0)..=latest.unwrap_or(0)
    }

    fn works_shifted(
        &self,
        moved: RangeInclusive<usize>,
        frames: i32,
        record: &MatchRecord,
        start: &PlayOut,
        end: &PlayOut,
    ) -> bool {
        let shifted = self.shifted(moved, frames).play(record, start, Opponent::Recorded);
        shifted.is_some_and(|shifted| {
            i64::from(shifted.damage) * 100
                >= i64::from(end.damage) * i64::from(KEPT_DAMAGE_PERCENT)
                && (shifted.is_ko() || !end.is_ko())
        })
    }

    fn shifted(&self, moved: RangeInclusive<usize>, frames: i32) -> Route {
        let mut shifted = self.clone();
        for press in &mut shifted.presses[moved] {
            press.frame = press.frame.saturating_add_signed(frames);
        }
        shifted
    }
}
