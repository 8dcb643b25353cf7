//! The CPU player.
//!
//! It sees the match as it was a reaction time ago, and knows what it has pressed since. To choose,
//! it lists a few plans (`candidates`), guesses what the opponent has been doing unseen
//! (`lookahead`), simulates each plan against each guess (`simulator`), and takes the one that
//! turns out best (`score`, `resources`). It knows no fighter or move by name: what a move is for
//! (`moveset`) and when it can start (`available`) come from its rules, so blocking, anti-airs,
//! punishes and combos all come from looking ahead.

mod available;
mod candidates;
mod level;
mod lookahead;
mod memory;
mod moveset;
mod plan;
mod queries;
mod rate;
mod recent_moves;
mod resources;
mod rng;
mod score;
mod simulator;

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hindsight_sim::data::MatchData;
use hindsight_sim::{Input, RoundPhase, Side, State};
pub(crate) use level::{Difficulty, Strength};
pub use level::{Level, Skill};
use lookahead::Lookahead;
use memory::Memory;
use rng::CpuRng;

/// For how many frames the masher holds each input.
const MASH_HOLD_FRAMES: RangeInclusive<usize> = 1..=5;

/// A seeded player for one side.
#[derive(Clone, Debug)]
pub struct Cpu {
    side: Side,
    /// A masher has none.
    difficulty: Option<Arc<Difficulty>>,
    rng: CpuRng,
    /// How many frames its inputs take to reach the simulation.
    input_delay: usize,
    /// The states of the last reaction time, oldest first. It may look only at the oldest.
    states: VecDeque<State>,
    /// What it has pressed since the oldest of `states`.
    own_inputs: VecDeque<Input>,
    /// What it has decided to press next, in screen directions.
    queued_inputs: VecDeque<Input>,
    memory: Memory,
}

impl Cpu {
    /// A CPU that plays the same way whenever it is given the same seed and the same match.
    pub fn with_skill(skill: Skill, side: Side, seed: u64) -> Cpu {
        Cpu::with_difficulty(Strength::of(skill).map(Difficulty::at), side, seed)
    }

    pub(crate) fn with_difficulty(difficulty: Option<Difficulty>, side: Side, seed: u64) -> Cpu {
        Cpu {
            side,
            difficulty: difficulty.map(Arc::new),
            rng: CpuRng::new(seed, side),
            input_delay: 0,
            states: VecDeque::new(),
            own_inputs: VecDeque::new(),
            queued_inputs: VecDeque::new(),
            memory: Memory::default(),
        }
    }

    /// [`with_skill`](Cpu::with_skill), for a [`Level`].
    pub fn new(level: Level, side: Side, seed: u64) -> Cpu {
        Cpu::with_skill(level.into(), side, seed)
    }

    /// Tells it that its inputs take `frames` to arrive, as online, so that it presses early.
    pub fn with_delay(self, frames: u8) -> Cpu {
        Cpu { input_delay: frames.into(), ..self }
    }

    /// Its input for the next step. Call once for each tick, with the newest state.
    pub fn next_input(&mut self, data: &MatchData, state: &State) -> Input {
        let input = match self.difficulty.clone() {
            Some(difficulty) => self.play(data, state, &difficulty),
            None => self.mash(),
        };
        self.own_inputs.push_back(input);
        self.keep_newest_inputs(self.states.len() + self.input_delay);
        input
    }

    /// Drops all that it has seen, when the match jumps to another state or to other data.
    pub fn forget(&mut self) {
        self.states.clear();
        self.own_inputs.clear();
        self.queued_inputs.clear();
        self.memory = Memory::default();
    }

    fn mash(&mut self) -> Input {
        if self.queued_inputs.is_empty() {
            let directions = Input::from_bits(self.rng.byte()).directions();
            // Both bytes must have a button's bit, so each button is down a quarter of the time.
            let buttons = Input::from_bits(self.rng.byte() & self.rng.byte()).buttons();
            let frames = self.rng.in_range(&MASH_HOLD_FRAMES);
            self.queued_inputs.extend(repeat_n(directions | buttons, frames));
        }
        self.queued_inputs.pop_front().unwrap_or_default()
    }

    fn play(&mut self, data: &MatchData, state: &State, difficulty: &Difficulty) -> Input {
        self.remember(state, difficulty.reaction_frames);
        // The start and end of a round need no reaction time, because they are announced.
        if state.round().phase != RoundPhase::Fight {
            self.queued_inputs.clear();
            return Input::NEUTRAL;
        }
        let seen = &self.states[0];
        self.memory.observe(seen, self.side, difficulty, &mut self.rng);

        if self.queued_inputs.is_empty() {
            let mut lookahead = Lookahead {
                data,
                side: self.side,
                seen,
                own_inputs: self.own_inputs.make_contiguous(),
                difficulty,
                memory: &mut self.memory,
                rng: &mut self.rng,
            };
            self.queued_inputs = lookahead.decide().into();
        }
        let input = self.queued_inputs.pop_front().unwrap_or_default();
        self.memory.charge.record(input.numpad(seen.fighter(self.side).toward));
        input
    }

    /// Adds the newest state, and drops whatever is now older than the reaction time.
    fn remember(&mut self, state: &State, reaction_frames: usize) {
        self.states.push_back(state.clone());
        if self.states.len() > reaction_frames + 1 {
            self.states.pop_front();
            self.keep_newest_inputs(reaction_frames + self.input_delay);
        }
    }

    fn keep_newest_inputs(&mut self, count: usize) {
        while self.own_inputs.len() > count {
            self.own_inputs.pop_front();
        }
    }
}
