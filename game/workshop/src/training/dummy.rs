//! The training dummy. Like any player, it acts only through inputs.

use std::collections::VecDeque;

use hindsight_data::{charge_for, spell};
use hindsight_play::{Cpu, Level};
use hindsight_sim::data::{Binding, GameData};
use hindsight_sim::{Action, EventKind, Input, Side, State, step};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{Blocking, DummyMode, RECORDING_SLOTS, TrainingSettings};
use crate::rig;

pub(super) const DUMMY: Side = Side::P2;
/// After this many frames of peace, the next attack is a new string.
const STRING_GAP: u32 = 30;

#[derive(Debug)]
pub(super) struct Dummy {
    /// Each is written for a fighter who faces right, so it plays on either side.
    pub(super) recordings: [Vec<Input>; RECORDING_SLOTS],
    /// The rest of a recording or a reversal, in screen directions.
    script: VecDeque<Input>,
    is_reversing: bool,
    cpu: Option<(Level, Cpu)>,
    luck: Pcg32,
    frames_at_peace: u32,
    was_hit: bool,
    blocks_this_string: bool,
}

impl Dummy {
    pub(super) fn new(seed: u64) -> Dummy {
        Dummy {
            recordings: Default::default(),
            script: VecDeque::new(),
            is_reversing: false,
            cpu: None,
            luck: Pcg32::seed_from_u64(seed),
            frames_at_peace: STRING_GAP,
            was_hit: false,
            blocks_this_string: false,
        }
    }

    /// Drops whatever it was in the middle of.
    pub(super) fn forget(&mut self) {
        self.script.clear();
        self.cpu = None;
        self.frames_at_peace = STRING_GAP;
    }

    /// Its input for the step on which the player holds `player`.
    pub(super) fn input(
        &mut self,
        drill: &TrainingSettings,
        data: &GameData,
        state: &State,
        player: Input,
    ) -> Input {
        if let DummyMode::Cpu(level) = drill.habit {
            self.cpu.take_if(|(playing, _)| *playing != level);
            let seed = self.luck.next_u64();
            return self
                .cpu
                .get_or_insert_with(|| (level, Cpu::new(level, DUMMY, seed)))
                .1
                .input(data, state);
        }
        self.cpu = None;
        self.watch(state);
        let me = state.fighter(DUMMY);
        if drill.breaks_throws && me.action == Action::Thrown && !me.held().holds(Input::THROW) {
            return Input::THROW;
        }
        self.plan(drill, data, state);
        let charge = reversal(drill, data).and_then(|binding| charge_for(&binding.command));
        let habit = charge.map_or(drill.habit.held(), |held| held.facing(me.toward));
        let wanted = self.script.pop_front().unwrap_or(habit);
        let blocks = match drill.blocking {
            Blocking::Never => false,
            Blocking::All => true,
            Blocking::AfterFirstHit => self.was_hit,
            Blocking::Random => self.blocks_this_string,
        };
        if blocks { guard(data, state, player, wanted) } else { wanted }
    }

    fn watch(&mut self, state: &State) {
        let me = state.fighter(DUMMY);
        self.frames_at_peace =
            if me.action.is_stunned() { 0 } else { self.frames_at_peace.saturating_add(1) };
        self.was_hit |= me.combo.hits > 0;
        if self.frames_at_peace >= STRING_GAP {
            self.was_hit = false;
            self.blocks_this_string = self.luck.next_u32().is_multiple_of(2);
        }
    }

    fn plan(&mut self, drill: &TrainingSettings, data: &GameData, state: &State) {
        let me = state.fighter(DUMMY);
        self.is_reversing &= !self.script.is_empty();
        let command =
            reversal(drill, data).map(|binding| spell(&binding.command)).unwrap_or_default();
        let recovers =
            matches!(me.action, Action::Hitstun(_) | Action::Blockstun { .. } | Action::WakeUp);
        let frames_left = usize::from(me.length.saturating_sub(me.frame)) + usize::from(me.hitstop);
        let filled: Vec<&Vec<Input>> =
            self.recordings.iter().filter(|slot| !slot.is_empty()).collect();
        let next = match drill.habit {
            _ if recovers && frames_left < command.len() && !self.is_reversing => {
                self.is_reversing = true;
                &command
            }
            _ if !self.script.is_empty() || !me.action.is_free() => return,
            DummyMode::Recording => &self.recordings[drill.slot % RECORDING_SLOTS],
            DummyMode::AnyRecording if !filled.is_empty() => {
                filled[self.luck.next_u32() as usize % filled.len()]
            }
            _ => return,
        };
        self.script = next.iter().map(|input| input.facing(me.toward)).collect();
    }
}

fn reversal<'a>(drill: &TrainingSettings, data: &'a GameData) -> Option<&'a Binding> {
    let own = &data.fighters[DUMMY];
    Some(rig::binding(own, own.find_move(drill.reversal.as_ref()?)?))
}

/// `wanted`, unless that would be hit on this very step and some block would not. Trying the step
/// gets highs, lows, cross-ups and projectiles right, and never walks the dummy out of range.
fn guard(data: &GameData, state: &State, player: Input, wanted: Input) -> Input {
    let is_hit = |held: Input| {
        let events = step(data, &mut state.clone(), DUMMY.pair(held, player));
        events
            .iter()
            .any(|event| event.by != Some(DUMMY) && matches!(event.kind, EventKind::Hit { .. }))
    };
    // A reversal that loses is not swapped for a block.
    if wanted.buttons() != Input::NEUTRAL {
        return wanted;
    }
    let heights = if wanted.holds(Input::DOWN) {
        [Input::DOWN, Input::NEUTRAL]
    } else {
        [Input::NEUTRAL, Input::DOWN]
    };
    let back = Input::LEFT.facing(state.fighter(DUMMY).toward);
    let ways = [back, back.facing(hindsight_sim::Facing::Left)];
    let blocks = ways.into_iter().flat_map(|way| heights.map(|height| way | height));
    [wanted].into_iter().chain(blocks).find(|&held| !is_hit(held)).unwrap_or(wanted)
}
