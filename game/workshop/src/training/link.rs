//! A simulated connection to the dummy, with real rollback.
//!
//! The dummy plays on the true timeline, so its settings hold to the frame. The player sees what an
//! online player would: the dummy's inputs arrive late, are predicted until then, and a wrong
//! prediction runs the frames again. With no ping, each input arrives on its own frame.
//!
//! At 100 ms, the trip one way is 3 frames. Both players have the input delay, so a delay of 1 covers
//! one of those, and 2 are predicted. The dummy's jab begins on frame 50. Frames 50 and 51 are shown
//! with the dummy standing. On frame 52 the press arrives, and the jab is on its third frame.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use hindsight_play::Match;
use hindsight_sim::{CounterState, FRAMES_PER_SECOND, FullScene, Input, State};

use super::random::Random;
use super::{DUMMY, PLAYER, TrainingSettings};

impl TrainingSettings {
    /// For how many frames the dummy's inputs are predicted: without jitter, and with all of it.
    pub fn predicted_frames(&self) -> RangeInclusive<usize> {
        let one_way = usize::from(self.ping_ms.min(Self::MAX_PING_MS) / 2);
        let jitter = usize::from(self.jitter_ms.min(Self::MAX_JITTER_MS));
        let frames = |milliseconds: usize| {
            let trip = (milliseconds * FRAMES_PER_SECOND as usize).div_ceil(1000);
            trip.saturating_sub(self.delay.into())
        };
        frames(one_way)..=frames(one_way + jitter)
    }
}

/// All that decides one frame.
#[derive(Debug)]
pub(super) struct Step {
    /// The state that it starts from, with any refill or charge that training has put in.
    pub(super) before: State,
    pub(super) inputs: [Input; 2],
    /// What a plain first hit on the dummy counts as.
    pub(super) counter_state: CounterState,
}

/// A frame of the true timeline, whose input from the dummy is still on its way.
#[derive(Debug)]
struct InFlight {
    step: Step,
    after: State,
    /// Whether `step.before` is not simply the state after the frame before.
    is_edited: bool,
    /// Frames until it arrives.
    arrives_in: usize,
    /// The dummy's input with which the match has run this frame, if it has.
    prediction: Option<Input>,
}

#[derive(Debug)]
pub(super) struct Link {
    /// Oldest first.
    in_flight: VecDeque<InFlight>,
    random: Random,
    /// How many predictions have been wrong.
    pub(super) rollbacks: u32,
}

impl Link {
    pub(super) fn new(seed: u64) -> Link {
        Link { in_flight: VecDeque::new(), random: Random::new(seed), rollbacks: 0 }
    }

    /// The newest state of the true timeline.
    pub(super) fn true_state<'a>(&'a self, game: &'a Match) -> &'a State {
        self.in_flight.back().map_or(game.confirmed_state(), |frame| &frame.after)
    }

    /// Drops the frames in flight, as the match jumps to another state.
    pub(super) fn clear(&mut self) {
        self.in_flight.clear();
    }

    /// Runs `step` on the true timeline, and returns its scene. `game` learns of the dummy's input
    /// some number of frames later, which is drawn from `lag`.
    pub(super) fn run(
        &mut self,
        game: &mut Match,
        step: Step,
        lag: RangeInclusive<usize>,
    ) -> FullScene {
        let mut after = step.before.clone();
        force_counter(game, step.counter_state);
        let events = game.match_data().step(&mut after, step.inputs);
        let scene = game.match_data().scene(&after, events);

        for frame in &mut self.in_flight {
            frame.arrives_in = frame.arrives_in.saturating_sub(1);
        }
        let is_edited = step.before != *self.true_state(game);
        let arrives_in = lag.start() + self.random.below(lag.clone().count());
        self.in_flight.push_back(InFlight { step, after, is_edited, arrives_in, prediction: None });
        self.receive(game);
        self.predict(game);
        // Others measure moves with this data, and must find them as they are in a match.
        force_counter(game, CounterState::Plain);
        scene
    }

    /// Confirms the frames whose inputs have arrived, and rolls back those that were run wrongly.
    fn receive(&mut self, game: &mut Match) {
        // Each packet repeats the inputs before it, so one that overtakes another brings both.
        let newest = self.in_flight.iter().rposition(|frame| frame.arrives_in == 0);
        for _ in 0..newest.map_or(0, |index| index + 1) {
            let Some(frame) = self.in_flight.pop_front() else { return };
            let Step { mut before, inputs, counter_state } = frame.step;
            let was_right = frame.prediction == Some(inputs[DUMMY]);
            if frame.prediction.is_some() && !was_right {
                self.rollbacks = self.rollbacks.saturating_add(1);
            }
            if !was_right || frame.is_edited {
                force_counter(game, counter_state);
                game.simulate(&mut before, inputs);
                for later in &mut self.in_flight {
                    later.prediction = None;
                }
            }
            game.confirm(inputs, &frame.after);
        }
    }

    /// Runs the frames in flight that the match lacks, as if the dummy still held its last input.
    fn predict(&mut self, game: &mut Match) {
        let prediction = game.confirmed_state().fighter(DUMMY).held();
        let mut state = game.state().clone();
        for frame in self.in_flight.iter_mut().filter(|frame| frame.prediction.is_none()) {
            force_counter(game, frame.step.counter_state);
            game.simulate(&mut state, DUMMY.pair(prediction, frame.step.inputs[PLAYER]));
            frame.prediction = Some(prediction);
        }
    }
}

fn force_counter(game: &mut Match, on_dummy: CounterState) {
    game.force_counters(DUMMY.pair(on_dummy, CounterState::Plain));
}
