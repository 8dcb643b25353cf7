//! What a fighter's current move has done so far, and what it interrupted.

use serde::{Deserialize, Serialize};

use crate::data::{Effect, Gauge, Move};
use crate::{Action, ContactResult, CounterState, Frame, Input, Vec2};

const _: () = assert!(Move::MAX_HITS <= u32::BITS as usize, "`used_hits` has a bit for each hit");
const _: () = assert!(Effect::MAX_COUNT <= u16::BITS as usize, "and `used_effects` likewise");

/// What the current move has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MoveState {
    /// The frame on which it began, which tells it from other uses of the same move.
    pub(crate) began: Frame,
    /// Whether it was done by its shortcut.
    pub(crate) shortcut: bool,
    #[serde(rename = "connection")]
    pub(crate) contact: ContactResult,
    /// A bit for each hit that has connected, and so cannot connect again. A throw uses the first.
    #[serde(rename = "spent")]
    pub(crate) used_hits: u32,
    /// How many hits its armour has absorbed.
    pub(crate) armor_used: u8,
    /// Frames of landing recovery to come, once the move has ended in the air.
    pub(crate) landing: u16,
    /// A bit for each effect that has happened.
    pub(crate) used_effects: u16,
    /// The buttons or the direction that started it, for as long as they are held.
    pub(crate) holding: Option<Input>,
    pub(crate) has_parried: bool,
    /// Whether it came down from the air on its last frame.
    pub(crate) has_landed: bool,
    /// What the opponent was doing when its throw caught them.
    pub(crate) caught: Option<CounterState>,
    /// Whether they were in a parry, and so cannot break it.
    pub(crate) caught_parrying: bool,
    /// Where a rewind would go back to. A committed move has none.
    pub(crate) origin: Option<Origin>,
    /// The situation in which the player started it. A move that a branch started has none.
    pub(crate) interrupted: Option<Situation>,
}

impl MoveState {
    pub(crate) fn has_used_hit(&self, index: u8) -> bool {
        self.used_hits & (1 << index) != 0
    }

    pub(crate) fn use_hit(&mut self, index: u8) {
        debug_assert!(!self.has_used_hit(index), "a hit connects only once");
        self.used_hits |= 1 << index;
    }
}

/// Where a move began, and how the fighter was moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
}

/// All about a fighter that decides which moves it can start, and that starting one changes.
///
/// A move keeps the situation that it interrupted. If its button turns out to be the first of a
/// chord, the choice is made again from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Situation {
    pub(crate) action: Action,
    pub(crate) frame: u16,
    pub(crate) contact: ContactResult,
    /// The frame on which the move or the stun began.
    pub(crate) since: Frame,
    pub(crate) origin: Option<Origin>,
    pub(crate) is_airborne: bool,
    pub(crate) meter: i32,
    pub(crate) gauges: [u16; Gauge::MAX_COUNT],
}
