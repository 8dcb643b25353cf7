//! The lists of what the dummy may do as it recovers, and the weighted choice from them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, de};

use super::TrainingSettings;
use super::random::Random;
use super::setup::within;

/// What the dummy is recovering from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recovery {
    /// A knockdown.
    WakeUp,
    /// Blockstun.
    Block,
    /// Hitstun, or a hit in the air after which it lands on its feet.
    Hit,
}

/// Something that the dummy can do as it recovers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReversalAction {
    /// No reversal this time: it stands or blocks as it is set to.
    Nothing,
    /// The move of this id: see [`Training::reversals`](super::Training::reversals).
    Move(String),
    /// A jump straight up.
    Jump,
    /// A jump toward the player.
    JumpForward,
    /// A jump away.
    JumpBack,
    /// A dash toward the player.
    DashForward,
    /// A dash away.
    DashBack,
    /// The recording in this slot, from its first frame.
    Recording(#[serde(deserialize_with = "super::setup::slot")] usize),
}

/// One entry of a list of reversals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reversal {
    /// What the dummy does.
    pub action: ReversalAction,
    /// How often it is chosen, against the others in its list. With 0 it never is.
    #[serde(deserialize_with = "within::<_, _, 0, { Reversal::MAX_WEIGHT as u16 }>")]
    pub weight: u8,
    /// How many frames after the first possible one it starts.
    #[serde(deserialize_with = "within::<_, _, 0, { Reversal::MAX_DELAY as u16 }>")]
    pub delay: u8,
}

impl Reversal {
    /// The greatest weight that can be stored.
    pub const MAX_WEIGHT: u8 = 10;
    /// The longest delay that can be stored, in frames.
    pub const MAX_DELAY: u8 = 30;

    /// `action` on the first possible frame, with a weight of 1.
    pub fn new(action: ReversalAction) -> Reversal {
        Reversal { action, weight: 1, delay: 0 }
    }
}

/// A list of reversals for each [`Recovery`], by which it is indexed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reversals {
    #[serde(deserialize_with = "short_list", skip_serializing_if = "Vec::is_empty")]
    wake_up: Vec<Reversal>,
    #[serde(deserialize_with = "short_list", skip_serializing_if = "Vec::is_empty")]
    block: Vec<Reversal>,
    #[serde(deserialize_with = "short_list", skip_serializing_if = "Vec::is_empty")]
    hit: Vec<Reversal>,
}

impl Reversals {
    /// The longest list that can be stored.
    pub const MAX_LENGTH: usize = 8;
}

impl Index<Recovery> for Reversals {
    type Output = Vec<Reversal>;

    fn index(&self, recovery: Recovery) -> &Vec<Reversal> {
        match recovery {
            Recovery::WakeUp => &self.wake_up,
            Recovery::Block => &self.block,
            Recovery::Hit => &self.hit,
        }
    }
}

impl IndexMut<Recovery> for Reversals {
    fn index_mut(&mut self, recovery: Recovery) -> &mut Vec<Reversal> {
        match recovery {
            Recovery::WakeUp => &mut self.wake_up,
            Recovery::Block => &mut self.block,
            Recovery::Hit => &mut self.hit,
        }
    }
}

fn short_list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Reversal>, D::Error> {
    let list = Vec::deserialize(from)?;
    if list.len() > Reversals::MAX_LENGTH {
        let limit = Reversals::MAX_LENGTH;
        return Err(de::Error::custom(format!("a list has at most {limit} reversals")));
    }
    Ok(list)
}

/// Draws the reversal for one `recovery` by weight, from those whose action `is_possible`.
pub(super) fn choose(
    settings: &TrainingSettings,
    recovery: Recovery,
    is_possible: impl Fn(&ReversalAction) -> bool,
    random: &mut Random,
) -> Option<Reversal> {
    let list = &settings.reversals[recovery];
    if list.is_empty() {
        return settings.reversal.clone().map(|id| Reversal::new(ReversalAction::Move(id)));
    }
    let possible = list.iter().filter(|reversal| is_possible(&reversal.action));
    let tickets: Vec<&Reversal> = possible
        .flat_map(|reversal| std::iter::repeat_n(reversal, reversal.weight.into()))
        .collect();
    tickets.get(random.below(tickets.len())).copied().cloned()
}
