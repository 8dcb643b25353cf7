//! One step of a lesson, set up in the sim: where it starts, and what the opponent does.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use hindsight_data::lesson::{Block, Step, Who};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Frame, Input, Side, State};

use super::judge::{Try, Verdict};
use super::{OPPONENT, PLAYER};

/// A list of inputs gets this long after its end to be judged, which any move or projectile fits in.
const FRAMES_TO_PLAY_OUT: usize = 300;
/// The moments at which a press works are looked for this far on each side of the demonstration's.
const MAX_TIMING_SHIFT: usize = 90;

#[derive(Clone, Debug)]
pub(super) struct Exercise {
    pub(super) step: Step,
    pub(super) data: MatchData,
    pub(super) start: State,
}

impl Exercise {
    pub(super) fn new(step: Step, data: MatchData) -> Exercise {
        let mut start = data.start_without_intro(0);
        let distance = step.distance().unwrap_or(data.rules.stage.start_distance);
        let corner = step.corner.map(|who| if who == Who::Player { PLAYER } else { OPPONENT });
        data.place(&mut start, distance, corner);
        if step.left == Some(Who::Opponent) {
            let mirrored = Side::BOTH.map(|side| -start.fighter(side).position.x);
            data.place_at(&mut start, mirrored);
        }
        data.set_meter(&mut start, PLAYER, step.meter());
        data.set_meter(&mut start, OPPONENT, step.opponent.meter());
        for (id, value) in step.gauges() {
            let gauges = data.move_tables[PLAYER].gauges();
            if let Some(index) = gauges.iter().position(|gauge| gauge.id == id) {
                data.set_gauge(&mut start, PLAYER, index, value);
            }
        }
        Exercise { step, data, start }
    }

    /// What `side` holds on the frame after `state`, in screen directions, if it follows `inputs`.
    pub(super) fn scripted(&self, side: Side, inputs: &[Input], state: &State) -> Option<Input> {
        let written = inputs.get(state.frame() as usize)?;
        Some(written.facing(self.start.fighter(side).facing))
    }

    /// What the opponent holds on the frame after `state`. `unblocked_at` is the frame on which its
    /// first blockstun ended, if one has.
    pub(super) fn opponent_input(&self, state: &State, unblocked_at: Option<Frame>) -> Input {
        let opponent = &self.step.opponent;
        let toward = state.fighter(OPPONENT).toward;
        let answer = unblocked_at
            .and_then(|frame| opponent.after_block.get((state.frame() - frame) as usize));
        let guard = match opponent.blocks {
            None => Input::NEUTRAL,
            Some(Block::Standing) => Input::LEFT,
            Some(_) => Input::DOWN | Input::LEFT,
        };
        match answer {
            Some(input) => input.facing(toward),
            None => {
                self.scripted(OPPONENT, &opponent.inputs, state).unwrap_or(guard.facing(toward))
            }
        }
    }

    /// Whether `held` is how the demonstration begins, in a step that has no moment to wait for.
    pub(super) fn opens_with(&self, held: Input) -> bool {
        let first = self.step.demonstration.iter().find(|&&input| input != Input::NEUTRAL);
        let is_first = first.is_some_and(|&first| first == first.buttons() && first.holds(held));
        is_first && !self.step.timed && self.step.opponent.inputs.is_empty()
    }

    /// How a try ends in which the player follows `inputs`, if it ends at all.
    pub(super) fn play(&self, inputs: &[Input]) -> Option<Verdict> {
        let mut current = Try::new(self);
        let opponent = &self.step.opponent;
        let scripted = inputs.len().max(opponent.inputs.len()) + opponent.after_block.len();
        for _ in 0..scripted + FRAMES_TO_PLAY_OUT {
            let held = self.scripted(PLAYER, inputs, current.state());
            current.step(self, held.unwrap_or_default());
            if let Some(verdict) = current.verdict(self, None) {
                return Some(verdict);
            }
        }
        None
    }

    /// For how many frames the demonstration holds its first input, and on which frame after that,
    /// from 1, it presses a button.
    pub(super) fn timed_press(&self) -> Option<(usize, usize)> {
        let inputs = &self.step.demonstration;
        let wait = inputs.iter().take_while(|&input| input == &inputs[0]).count();
        let press = inputs[wait..].iter().position(|input| input.buttons() != Input::NEUTRAL)?;
        Some((wait, press + 1))
    }

    /// In a timed step, the frames on which the demonstration's first press may come.
    ///
    /// Take `1*70 5M`: it presses on frame 71. If it also passes as `1*64 5M` and as `1*79 5M`, and
    /// not as `1*63 5M` or `1*80 5M`, the window is from 65 to 80.
    pub(super) fn press_window(&self) -> Option<RangeInclusive<Frame>> {
        if !self.step.timed {
            return None;
        }
        let inputs = &self.step.demonstration;
        let (wait, press) = self.timed_press()?;
        let (waiting, rest) = (inputs[0], &inputs[wait..]);
        let passes = |wait: &usize| {
            let shifted: Vec<Input> =
                repeat_n(waiting, *wait).chain(rest.iter().copied()).collect();
            self.play(&shifted) == Some(Ok(()))
        };
        let shortest = (0..=wait).rev().take(MAX_TIMING_SHIFT).take_while(passes).last()?;
        let longest = (wait..).take(MAX_TIMING_SHIFT).take_while(passes).last()?;
        Some((shortest + press) as Frame..=(longest + press) as Frame)
    }
}
