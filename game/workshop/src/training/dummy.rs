//! The training dummy. Like any player, it acts only through inputs.

use std::collections::VecDeque;

use hindsight_data::{charge_before, command_inputs};
use hindsight_play::{Cpu, Skill};
use hindsight_sim::data::{MatchData, MoveCommand, MoveId, Stance, StartStates};
use hindsight_sim::{Action, EventKind, Facing, Input, Side, State};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{Blocking, DummyMode, RECORDING_SLOTS, TrainingSettings};

pub(super) const DUMMY: Side = Side::P2;
/// After this many frames out of stun, the next attack is a new string.
const STRING_GAP_FRAMES: u32 = 30;

#[derive(Debug)]
pub(super) struct Dummy {
    /// Each is written for a fighter who faces right, so it plays on either side.
    pub(super) recordings: [Vec<Input>; RECORDING_SLOTS],
    /// The rest of a recording or a reversal, in screen directions.
    queued_inputs: VecDeque<Input>,
    is_reversal_queued: bool,
    /// The CPU that plays it, and the skill that this was made for.
    cpu: Option<(Skill, Cpu)>,
    rng: Pcg32,
    frames_since_stun: u32,
    /// Whether it has been hit during the current string.
    was_hit: bool,
    /// The coin toss for [`Blocking::Random`].
    blocks_this_string: bool,
}

impl Dummy {
    pub(super) fn new(seed: u64) -> Dummy {
        Dummy {
            recordings: Default::default(),
            queued_inputs: VecDeque::new(),
            is_reversal_queued: false,
            cpu: None,
            rng: Pcg32::seed_from_u64(seed),
            frames_since_stun: STRING_GAP_FRAMES,
            was_hit: false,
            blocks_this_string: false,
        }
    }

    /// Drops whatever it was in the middle of.
    pub(super) fn forget(&mut self) {
        self.queued_inputs.clear();
        self.cpu = None;
        self.frames_since_stun = STRING_GAP_FRAMES;
    }

    /// Its input for the step on which the player holds `player`.
    pub(super) fn input(
        &mut self,
        settings: &TrainingSettings,
        data: &MatchData,
        state: &State,
        player: Input,
    ) -> Input {
        if let Some(skill) = settings.dummy_skill() {
            return self.cpu_input(skill, data, state);
        }
        self.cpu = None;
        self.track_string(state);
        let me = state.fighter(DUMMY);
        // A break needs a new press, so buttons that are already down are let go first.
        if settings.breaks_throws && me.action == Action::Thrown && !me.held().holds(Input::THROW) {
            return Input::THROW;
        }
        // A direction that is held on landing would choose a roll or a late rise.
        if matches!(me.action, Action::AirHit { .. } | Action::Knockdown) {
            self.queued_inputs.clear();
            return reversal_charge(settings, data, state).unwrap_or_default();
        }
        self.queue_next(settings, data, state);
        let idle = reversal_charge(settings, data, state).unwrap_or(settings.habit.held());
        let wanted = self.queued_inputs.pop_front().unwrap_or(idle);
        let blocks = match settings.blocking {
            Blocking::Never => false,
            Blocking::All => true,
            Blocking::AfterFirstHit => self.was_hit,
            Blocking::Random => self.blocks_this_string,
        };
        if blocks { block_if_needed(data, state, player, wanted) } else { wanted }
    }

    fn cpu_input(&mut self, skill: Skill, data: &MatchData, state: &State) -> Input {
        let seed = self.rng.next_u64();
        if self.cpu.as_ref().is_some_and(|(current, _)| *current != skill) {
            self.cpu = None;
        }
        let (_, cpu) = self.cpu.get_or_insert_with(|| (skill, Cpu::with_skill(skill, DUMMY, seed)));
        cpu.next_input(data, state)
    }

    /// Notes whether the player's string goes on, and starts a new one after a gap.
    fn track_string(&mut self, state: &State) {
        let me = state.fighter(DUMMY);
        self.frames_since_stun =
            if me.action.is_stunned() { 0 } else { self.frames_since_stun.saturating_add(1) };
        self.was_hit |= me.combo.hits > 0;
        if self.frames_since_stun >= STRING_GAP_FRAMES {
            self.was_hit = false;
            self.blocks_this_string = self.rng.next_u32().is_multiple_of(2);
        }
    }

    /// Queues the reversal if it is time to enter it, or else a recording if the dummy is idle.
    fn queue_next(&mut self, settings: &TrainingSettings, data: &MatchData, state: &State) {
        let me = state.fighter(DUMMY);
        if self.queued_inputs.is_empty() {
            self.is_reversal_queued = false;
        }
        let next = if !self.is_reversal_queued
            && let Some(command) = due_reversal(settings, data, state)
        {
            self.is_reversal_queued = true;
            command
        } else if self.queued_inputs.is_empty() && me.action.is_free() {
            self.choose_recording(settings).to_vec()
        } else {
            return;
        };
        self.queued_inputs = next.iter().map(|input| input.facing(me.toward)).collect();
    }

    /// The recording to play next, which is empty if the mode plays none.
    fn choose_recording(&mut self, settings: &TrainingSettings) -> &[Input] {
        match settings.habit {
            DummyMode::Recording => &self.recordings[settings.slot % RECORDING_SLOTS],
            DummyMode::AnyRecording => {
                let filled: Vec<_> =
                    self.recordings.iter().filter(|slot| !slot.is_empty()).collect();
                if filled.is_empty() {
                    return &[];
                }
                filled[self.rng.next_u32() as usize % filled.len()]
            }
            _ => &[],
        }
    }
}

fn reversal_command<'a>(
    settings: &TrainingSettings,
    data: &'a MatchData,
) -> Option<&'a MoveCommand> {
    let own = &data.fighters[DUMMY];
    let id = own.find_move(settings.reversal.as_ref()?)?;
    command_from_neutral(data, id)
}

/// The command of the dummy's move `id`, if it can start that while free and on the floor.
pub(super) fn command_from_neutral(data: &MatchData, id: MoveId) -> Option<&MoveCommand> {
    let table = &data.move_tables[DUMMY];
    let starts_from_neutral = table[id].conditions.states.contains(StartStates::NEUTRAL)
        && data.fighters[DUMMY][id].stance != Stance::Air;
    table.command_of(id).filter(|command| starts_from_neutral && command.airborne != Some(true))
}

/// What to hold all the time, if the reversal needs a charge. It is down and back, which chooses no
/// way to get up.
fn reversal_charge(settings: &TrainingSettings, data: &MatchData, state: &State) -> Option<Input> {
    let held = charge_before(reversal_command(settings, data)?)?;
    Some(held.facing(state.fighter(DUMMY).toward))
}

/// The reversal's inputs, if they must begin now for the press to come on the first free frame.
fn due_reversal(
    settings: &TrainingSettings,
    data: &MatchData,
    state: &State,
) -> Option<Vec<Input>> {
    let me = state.fighter(DUMMY);
    let is_recovering =
        matches!(me.action, Action::Hitstun(_) | Action::Blockstun { .. } | Action::WakeUp);
    let frames_left = usize::from(me.length.saturating_sub(me.frame)) + usize::from(me.hitstop);
    let command = command_inputs(reversal_command(settings, data)?);
    (is_recovering && frames_left < command.len()).then_some(command)
}

/// `wanted`, unless that would be hit on this step and some block would not. Simulating the step
/// gets highs, lows, cross-ups and projectiles right, and never walks the dummy out of range.
fn block_if_needed(data: &MatchData, state: &State, player: Input, wanted: Input) -> Input {
    let is_hit = |held: Input| {
        let events = data.step(&mut state.clone(), DUMMY.pair(held, player));
        events
            .iter()
            .any(|event| event.by != Some(DUMMY) && matches!(event.kind, EventKind::Hit { .. }))
    };
    // A reversal that loses is not swapped for a block.
    let is_attacking = wanted.buttons() != Input::NEUTRAL;
    if is_attacking || !is_hit(wanted) {
        return wanted;
    }
    // The dummy keeps its stance if it can.
    let stances = if wanted.holds(Input::DOWN) {
        [Input::DOWN, Input::NEUTRAL]
    } else {
        [Input::NEUTRAL, Input::DOWN]
    };
    let back = Input::LEFT.facing(state.fighter(DUMMY).toward);
    let against_cross_up = back.facing(Facing::Left);
    for direction in [back, against_cross_up] {
        for stance in stances {
            if !is_hit(direction | stance) {
                return direction | stance;
            }
        }
    }
    wanted
}
