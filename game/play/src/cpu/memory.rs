//! What the CPU keeps from one decision to the next, besides the states that it has seen.

use std::ops::RangeInclusive;

use hindsight_sim::data::{InputRules, StickMotion};
use hindsight_sim::{Action, Numpad, Side, State};

use super::level::Difficulty;
use super::rate::Rate;
use super::recent_moves::RecentMoves;
use super::rng::CpuRng;

/// How often, having spent meter, it saves up for a super. Otherwise single stocks would take it
/// all.
const SAVING_PERCENT: usize = 55;
/// For how long it stays patient, or eager, before it draws again.
const MOOD_FRAMES: RangeInclusive<usize> = 25..=60;

#[derive(Clone, Debug)]
pub(super) struct Memory {
    /// How much of the time the opponent holds back.
    pub(super) opponent_blocking: Rate,
    /// How much of the time the CPU is in blockstun.
    pub(super) pressure: Rate,
    pub(super) recent_moves: RecentMoves,
    pub(super) charge: Charge,
    pub(super) is_saving_meter: bool,
    /// Whether it is leaving the first move to the opponent. Taken alone, each decision favours
    /// attacking, and a player who always attacks is easy to counter.
    pub(super) is_patient: bool,
    mood_frames_left: usize,
    /// Its meter when it last looked.
    meter: Option<i32>,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            opponent_blocking: Rate::HALF,
            pressure: Rate::NEVER,
            recent_moves: RecentMoves::default(),
            charge: Charge::default(),
            is_saving_meter: false,
            is_patient: false,
            mood_frames_left: 0,
            meter: None,
        }
    }
}

impl Memory {
    /// Takes in the frame that `side` has just had time to see.
    pub(super) fn observe(
        &mut self,
        seen: &State,
        side: Side,
        difficulty: &Difficulty,
        rng: &mut CpuRng,
    ) {
        let me = seen.fighter(side);
        let opponent = seen.fighter(side.other());
        self.opponent_blocking.observe(opponent.held().numpad(opponent.toward).is_back());
        self.pressure.observe(matches!(me.action, Action::Blockstun { .. }));
        if me.action.is_free() && !opponent.action.is_stunned() {
            self.recent_moves.idle();
        }
        if self.meter.is_none_or(|before| me.meter < before) {
            self.is_saving_meter = rng.chance(SAVING_PERCENT);
        }
        self.meter = Some(me.meter);
        if self.mood_frames_left == 0 {
            self.is_patient = rng.chance(difficulty.patience_percent);
            self.mood_frames_left = rng.in_range(&MOOD_FRAMES);
        }
        self.mood_frames_left -= 1;
    }
}

/// For how many frames the CPU has been holding back, and down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Charge {
    back: u8,
    down: u8,
}

impl Charge {
    pub(super) fn record(&mut self, held: Numpad) {
        self.back = if held.is_back() { self.back.saturating_add(1) } else { 0 };
        self.down = if held.is_down() { self.down.saturating_add(1) } else { 0 };
    }

    /// Whether `motion` has all the charge that it needs, which may be none.
    pub(super) fn allows(self, motion: Option<StickMotion>, rules: &InputRules) -> bool {
        match motion {
            Some(StickMotion::ChargeForward | StickMotion::ChargedBack) => {
                self.back >= rules.charge
            }
            Some(StickMotion::ChargeUp | StickMotion::ChargedDown) => self.down >= rules.charge,
            _ => true,
        }
    }
}
