//! The training dummy. Like any player it acts through inputs, with one exception: it is given the
//! charge for a reversal, because holding one would make it crouch and block.

use std::collections::VecDeque;

use hindsight_data::command_inputs;
use hindsight_play::{Cpu, Skill};
use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, CounterState, Events, Input, State};

use super::defence::{block_if_needed, parry_if_due};
use super::random::Random;
use super::reversal_timing::{ReversalStep, ReversalTimer, is_wake_up};
use super::{
    Blocking, DUMMY, DummyMode, FirstHit, RECORDING_SLOTS, Recordings, TrainingSettings, WakeUp,
};

/// After this many frames out of stun, the next attack is a new string.
const STRING_GAP_FRAMES: u32 = 30;

#[derive(Debug)]
pub(super) struct Dummy {
    pub(super) recordings: Recordings,
    pub(super) progress: Progress,
    /// The CPU that plays it, and the skill that this was made for.
    cpu: Option<(Skill, Cpu)>,
    random: Random,
}

/// What the dummy is in the middle of. A step back restores it along with the state.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    /// The rest of the recording that it is playing, in screen directions.
    playback: VecDeque<Input>,
    reversal: ReversalTimer,
    frames_since_stun: u32,
    /// Whether it has been hit during the current string.
    was_hit: bool,
    /// The coin toss for [`Blocking::Random`].
    blocks_this_string: bool,
    breaks_this_throw: bool,
    /// The move with which it gets up from this knockdown.
    wake_up: Option<MoveId>,
}

impl Dummy {
    pub(super) fn new(seed: u64) -> Dummy {
        let progress = Progress {
            playback: VecDeque::new(),
            reversal: ReversalTimer::default(),
            frames_since_stun: STRING_GAP_FRAMES,
            was_hit: false,
            blocks_this_string: false,
            breaks_this_throw: true,
            wake_up: None,
        };
        Dummy { recordings: Default::default(), progress, cpu: None, random: Random::new(seed) }
    }

    /// Drops whatever it was in the middle of.
    pub(super) fn forget(&mut self) {
        self.cpu = None;
        self.progress.playback.clear();
        self.progress.reversal = ReversalTimer::default();
        self.progress.frames_since_stun = STRING_GAP_FRAMES;
        self.progress.wake_up = None;
    }

    /// What a plain first hit on it counts as, if one lands on this step.
    pub(super) fn counter_state(&mut self, settings: &TrainingSettings) -> CounterState {
        match settings.first_hit {
            FirstHit::Counter => CounterState::Counter,
            FirstHit::Random if self.random.coin_toss() => CounterState::Counter,
            FirstHit::Punish => CounterState::Punish,
            FirstHit::Plain | FirstHit::Random => CounterState::Plain,
        }
    }

    /// Its input for the step from `state` on which the player holds `player`. All that it may
    /// change in `state` is its own charge.
    pub(super) fn input(
        &mut self,
        settings: &TrainingSettings,
        data: &MatchData,
        state: &mut State,
        player: Input,
    ) -> Input {
        if let Some(skill) = settings.dummy_skill() {
            return self.cpu_input(skill, data, state);
        }
        self.cpu = None;
        self.track_string(state);
        let scene = data.scene(state, Events::new());
        let reversal = self.progress.reversal.step(
            settings,
            data,
            state,
            &scene,
            &self.recordings,
            &mut self.random,
        );
        let helpless_input = self.throw_break_input(settings, state).or(self.knockdown_input(
            settings,
            data,
            state,
            scene.is_crumpling[DUMMY],
        ));
        if reversal.is_some() || helpless_input.is_some() {
            self.progress.playback.clear();
        }
        if let Some(input) = helpless_input {
            return input;
        }
        let wanted = match reversal {
            Some(ReversalStep::Enter { input, is_press, needs_charge }) => {
                if needs_charge {
                    data.give_charge(state, DUMMY);
                }
                // A reversal that loses is not swapped for a block.
                if is_press {
                    return input;
                }
                input
            }
            Some(ReversalStep::Wait) => settings.habit.held().without(Input::UP),
            None => self.idle_input(settings, state),
        };
        self.defend(settings, data, state, player, wanted)
    }

    fn cpu_input(&mut self, skill: Skill, data: &MatchData, state: &State) -> Input {
        let seed = self.random.seed();
        if self.cpu.as_ref().is_some_and(|(current, _)| *current != skill) {
            self.cpu = None;
        }
        let (_, cpu) = self.cpu.get_or_insert_with(|| (skill, Cpu::with_skill(skill, DUMMY, seed)));
        cpu.next_input(data, state)
    }

    /// Notes whether the player's string goes on, and starts a new one after a gap.
    fn track_string(&mut self, state: &State) {
        let me = state.fighter(DUMMY);
        self.progress.frames_since_stun = if me.action.is_stunned() {
            0
        } else {
            self.progress.frames_since_stun.saturating_add(1)
        };
        self.progress.was_hit |= me.combo.hits > 0;
        if self.progress.frames_since_stun >= STRING_GAP_FRAMES {
            self.progress.was_hit = false;
            self.progress.blocks_this_string = self.random.coin_toss();
        }
    }

    /// What it holds while it is being thrown.
    fn throw_break_input(&mut self, settings: &TrainingSettings, state: &State) -> Option<Input> {
        let me = state.fighter(DUMMY);
        if me.action != Action::Thrown {
            self.progress.breaks_this_throw = self.random.chance(settings.throw_break_percent);
            return None;
        }
        // A break needs a new press, so buttons that are already down are let go first.
        let presses = settings.breaks_throws
            && self.progress.breaks_this_throw
            && !me.held().holds(Input::THROW);
        Some(if presses { Input::THROW } else { Input::NEUTRAL })
    }

    /// What it holds while it falls or lies down. Any stray direction would choose a way to get up.
    fn knockdown_input(
        &mut self,
        settings: &TrainingSettings,
        data: &MatchData,
        state: &State,
        is_crumpling: bool,
    ) -> Option<Input> {
        let me = state.fighter(DUMMY);
        if me.action != Action::Knockdown {
            let is_falling = is_crumpling || matches!(me.action, Action::AirHit { .. });
            return is_falling.then_some(Input::NEUTRAL);
        }
        if me.frame == 1 {
            self.progress.wake_up = self.choose_wake_up(settings, data);
        }
        let command = self.progress.wake_up.and_then(|id| data.move_tables[DUMMY].command_of(id));
        let inputs = command.map(command_inputs).unwrap_or_default();
        let input = inputs.get(usize::from(me.frame) - 1).or(inputs.last());
        Some(input.map_or(Input::NEUTRAL, |input| input.facing(me.toward)))
    }

    fn choose_wake_up(&mut self, settings: &TrainingSettings, data: &MatchData) -> Option<MoveId> {
        let moves = wake_ups(data);
        match &settings.wake_up {
            WakeUp::Normal => None,
            WakeUp::Move(id) => data.fighters[DUMMY].find_move(id).filter(|id| moves.contains(id)),
            // One past the last move stands for the normal way.
            WakeUp::Random => moves.get(self.random.below(moves.len() + 1)).copied(),
        }
    }

    /// What its mode has it hold, with nothing happening to it.
    fn idle_input(&mut self, settings: &TrainingSettings, state: &State) -> Input {
        let me = state.fighter(DUMMY);
        if self.progress.playback.is_empty() && me.action.is_free() {
            let recording = self.choose_recording(settings);
            self.progress.playback =
                recording.iter().map(|input| input.facing(me.toward)).collect();
        }
        self.progress.playback.pop_front().unwrap_or(settings.habit.held())
    }

    /// The recording to play next, which is empty if the mode plays none.
    fn choose_recording(&mut self, settings: &TrainingSettings) -> &[Input] {
        match settings.habit {
            DummyMode::Recording => &self.recordings[settings.slot % RECORDING_SLOTS],
            DummyMode::AnyRecording => {
                let filled: Vec<_> =
                    self.recordings.iter().filter(|slot| !slot.is_empty()).collect();
                filled.get(self.random.below(filled.len())).map_or(&[], |slot| slot.as_slice())
            }
            _ => &[],
        }
    }

    /// `wanted`, or the parry or the block that its settings put in its place.
    fn defend(
        &mut self,
        settings: &TrainingSettings,
        data: &MatchData,
        state: &State,
        player: Input,
        wanted: Input,
    ) -> Input {
        // A parry is due on only one frame of an attack, so this is the chance for each attack.
        if self.random.chance(settings.parry_percent)
            && let Some(press) = parry_if_due(data, state, player)
        {
            self.progress.playback.clear();
            return press;
        }
        let blocks = match settings.blocking {
            Blocking::Never => false,
            Blocking::All => true,
            Blocking::AfterFirstHit => self.progress.was_hit,
            Blocking::Random => self.progress.blocks_this_string,
        };
        if blocks { block_if_needed(data, state, player, wanted) } else { wanted }
    }
}

/// The moves with which the dummy can get up.
pub(super) fn wake_ups(data: &MatchData) -> Vec<MoveId> {
    let ids = data.fighters[DUMMY].each_move().map(|(id, _)| id);
    ids.filter(|&id| is_wake_up(data, id) && data.move_tables[DUMMY].command_of(id).is_some())
        .collect()
}
