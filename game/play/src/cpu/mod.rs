//! The CPU player.
//!
//! It sees the match as it was a reaction time ago, and knows what it has pressed since. To choose,
//! it guesses what the opponent has been doing unseen, plays a few plans against each guess in the
//! simulation, and takes the one that turns out best. No fighter or move is known to it by name, so
//! blocking, anti-airs, punishes and combos all come from looking ahead.

mod dice;
mod foresight;
mod habits;
mod level;
mod plan;

use std::collections::VecDeque;

use hindsight_sim::data::GameData;
use hindsight_sim::{Input, RoundPhase, Side, State};

use dice::Dice;
use foresight::Foresight;
use habits::Habits;
pub use level::Level;
use level::Temper;

/// A seeded player for one side.
#[derive(Clone, Debug)]
pub struct Cpu {
    side: Side,
    level: Level,
    dice: Dice,
    /// How many frames its inputs take to reach the simulation.
    delay: usize,
    /// The last states, of which it may look only at the oldest.
    states: VecDeque<State>,
    /// What it has pressed since that one.
    pressed: VecDeque<Input>,
    /// What it has decided to press next, in screen directions.
    script: VecDeque<Input>,
    /// How much of the time the opponent has been seen holding back, from 0 to 1000.
    opponent_caution: u32,
    habits: Habits,
}

impl Cpu {
    /// A CPU that plays the same way whenever it is given the same seed and the same match.
    pub fn new(level: Level, side: Side, seed: u64) -> Cpu {
        Cpu {
            side,
            level,
            dice: Dice::new(seed, side),
            delay: 0,
            states: VecDeque::new(),
            pressed: VecDeque::new(),
            script: VecDeque::new(),
            opponent_caution: 500,
            habits: Habits::default(),
        }
    }

    /// Tells it that its inputs take `frames` to arrive, as online, so that it presses early.
    pub fn with_delay(self, frames: u8) -> Cpu {
        Cpu { delay: frames.into(), ..self }
    }

    /// Its input for the next step. Call once for each tick, with the newest state.
    pub fn input(&mut self, data: &GameData, state: &State) -> Input {
        let input = match self.level.temper() {
            Some(temper) => self.play(data, state, temper),
            None => self.mash(),
        };
        self.pressed.push_back(input);
        while self.pressed.len() > self.states.len() + self.delay {
            self.pressed.pop_front();
        }
        input
    }

    /// Drops all that it has seen, when the match jumps to another state or to other data.
    pub fn forget(&mut self) {
        self.states.clear();
        self.pressed.clear();
        self.script.clear();
        self.habits = Habits::default();
    }

    fn mash(&mut self) -> Input {
        if self.script.is_empty() {
            let [stick, some, others] = [(); 3].map(|()| self.dice.below(256) as u8);
            let input =
                Input::from_bits(stick).directions() | Input::from_bits(some & others).buttons();
            self.script.extend(std::iter::repeat_n(input, self.dice.between(1, 5)));
        }
        self.script.pop_front().unwrap_or_default()
    }

    fn play(&mut self, data: &GameData, state: &State, temper: &Temper) -> Input {
        self.states.push_back(state.clone());
        if self.states.len() > temper.reaction + 1 {
            self.states.pop_front();
            let unseen = self.states.len() - 1 + self.delay;
            self.pressed.drain(..self.pressed.len().saturating_sub(unseen));
        }
        // Everyone hears the round start and stop.
        if state.round().phase != RoundPhase::Fight {
            self.script.clear();
            return Input::NEUTRAL;
        }
        let seen = &self.states[0];
        let opponent = seen.fighter(self.side.other());
        let holds_back = opponent.held().numpad(opponent.toward).is_back();
        self.opponent_caution = (self.opponent_caution * 127 + u32::from(holds_back) * 1064) / 128;

        if self.script.is_empty() {
            let mut foresight = Foresight {
                data,
                side: self.side,
                seen,
                pressed: self.pressed.make_contiguous(),
                temper,
                opponent_caution: self.opponent_caution.min(1000),
                habits: &mut self.habits,
                dice: &mut self.dice,
            };
            self.script = foresight.decide().into();
        }
        self.script.pop_front().unwrap_or_default()
    }
}
